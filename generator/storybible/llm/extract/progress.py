"""How far a run has got, and how long the rest may take."""

import time
from dataclasses import dataclass, field

from storybible.wording import counted

# SmolLM3-3B on two cores. It stands in until a run has been timed.
USUAL_WORDS_PER_MINUTE = 130
# Loading the model and its examples outweighs the reading in a shorter run.
FEWEST_WORDS_TIMED = 1000
_MINUTES_SHOWN = 90


@dataclass
class Progress:
    """Counts words. Paces are in words a minute.

    Attributes:
        done: A piece counts as half read once its notes have been taken.
        replayed: The part of `done` that came from an earlier run's journal, and so took no time.
    """

    total: int = 0
    done: float = 0
    replayed: float = 0
    last_pace: int | None = None
    started: float = field(default_factory=time.monotonic)

    @property
    def measured_pace(self) -> int | None:
        minutes, timed = (time.monotonic() - self.started) / 60, self.done - self.replayed
        return max(round(timed / minutes), 1) if timed >= FEWEST_WORDS_TIMED else None

    @property
    def time_left(self) -> str:
        pace = self.measured_pace or self.last_pace or USUAL_WORDS_PER_MINUTE
        minutes = max(round((self.total - self.done) / pace), 1)
        return (
            f"about {counted(minutes, 'minute') if minutes < _MINUTES_SHOWN else f'{minutes / 60:.1f} hours'}"
        )

    def __str__(self) -> str:
        read = f"{round(self.done):,} of {counted(self.total, 'word')} read"
        return f"{read}, {self.time_left} left" if self.done < self.total else read
