"""The grammar of an arc: the types of beat, their order, and the rules that a valid arc obeys."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise

from storybible.wording import counted

MIN_BEATS = 4
MAX_BEATS = 20
PROTAGONIST_PERCENT = 60
SPAN_SHARE = 0.15
SPAN_MINUTES_IF_TOTAL_UNKNOWN = 10.0
_ROUNDING = 1e-9


class BeatType(StrEnum):
    SETUP = "setup"
    COMPLICATION = "complication"
    ESCALATION = "escalation"
    TURNING_POINT = "turning_point"
    CONSEQUENCE = "consequence"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


PHASE = {
    BeatType.SETUP: 0,
    BeatType.COMPLICATION: 1,
    BeatType.ESCALATION: 1,
    BeatType.TURNING_POINT: 2,
    BeatType.CONSEQUENCE: 3,
}
_MISSING_PHASES = (
    ("setup", "Missing SETUP beat: nothing introduces the story before it turns."),
    ("development", "Missing COMPLICATION or ESCALATION beat: nothing builds towards the turning point."),
    ("turning-point", "Missing TURNING_POINT beat: nothing changes for good."),
    ("consequence", "Missing CONSEQUENCE beat: nothing follows the turning point."),
)


@dataclass(frozen=True, slots=True)
class ArcMoment:
    """A potential beat: an event of a simulation, or a passage of a story.

    Attributes:
        tension: From 0 to 1.
        kind: An event type, such as `conflict`.
        causes: The ids of the moments that led to it.
        collapses_irony: Whether dramatic irony falls sharply here.
    """

    id: str
    tension: float
    cast: frozenset[str] = frozenset()
    kind: str = ""
    causes: frozenset[str] = frozenset()
    time: float | None = None
    significance: float = 0.0
    irony: float = 0.0
    themes: Mapping[str, float] = field(default_factory=dict)
    collapses_irony: bool = False


@dataclass(frozen=True)
class Violation:
    """A broken rule. `at` is the index in the arc of the moment at fault, if there is one."""

    rule: str
    message: str
    at: int | None = None


def min_span(total_time: float | None) -> float:
    """Return the minutes that an arc must cover."""
    return (SPAN_SHARE * total_time if total_time else SPAN_MINUTES_IF_TOTAL_UNKNOWN) - _ROUNDING


def is_protagonist(appearances: int, length: int) -> bool:
    return 100 * appearances >= PROTAGONIST_PERCENT * length


def most_present(moments: Sequence[ArcMoment]) -> tuple[str, int]:
    """Return the character who is in the most moments, and the count. The first to appear wins a tie."""
    counts = Counter(name for moment in moments for name in sorted(moment.cast))
    return counts.most_common(1)[0] if counts else ("", 0)


def is_well_formed(beats: Sequence[BeatType]) -> bool:
    """Tell whether the labels run setup, development, one turning point, consequence."""
    phases = [PHASE[beat] for beat in beats]
    return (
        len(set(phases)) == len(_MISSING_PHASES)
        and phases == sorted(phases)
        and beats.count(BeatType.TURNING_POINT) == 1
    )


def violations(
    moments: Sequence[ArcMoment],
    beats: Sequence[BeatType],
    *,
    protagonist: str | None = None,
    total_time: float | None = None,
    name_of: Callable[[str], str] = str,
) -> list[Violation]:
    """List every rule that an arc breaks. `protagonist` defaults to the character who appears most."""
    found = [*_label_violations(beats)]
    length = len(moments)
    if not MIN_BEATS <= length <= MAX_BEATS:
        amount = "few" if length < MIN_BEATS else "many"
        message = f"Too {amount} beats: an arc has {MIN_BEATS} to {MAX_BEATS}, and this has {length}."
        found.append(Violation("length", message))
    if not moments:
        return found

    lead = protagonist or most_present(moments)[0]
    if not is_protagonist(present := sum(lead in moment.cast for moment in moments), length):
        message = (
            f"No protagonist: {name_of(lead)} is in {present} of {counted(length, 'event')}, "
            f"and must be in at least {PROTAGONIST_PERCENT}%."
        )
        found.append(Violation("protagonist", message))

    earlier = {moments[0].id}
    for at, (before, moment) in enumerate(pairwise(moments), 1):
        if not moment.causes & earlier and not moment.cast & before.cast:
            message = (
                f"Causal gap at {moment.id}: it follows from no earlier event of the arc, "
                f"and shares nobody with {before.id}."
            )
            found.append(Violation("connection", message, at))
        earlier.add(moment.id)

    start, end = moments[0].time, moments[-1].time
    if start is not None and end is not None and end - start < min_span(total_time):
        message = f"Arc too short: its time span is {end - start:g} minutes, and must be at least "
        found.append(Violation("span", f"{message}{round(min_span(total_time), 2):g}."))
    return found


def _label_violations(beats: Sequence[BeatType]) -> Iterator[Violation]:
    phases = {PHASE[beat] for beat in beats}
    for phase, (rule, message) in enumerate(_MISSING_PHASES):
        if phase not in phases:
            yield Violation(rule, message)
    if (turns := beats.count(BeatType.TURNING_POINT)) > 1:
        yield Violation("turning-point", f"An arc has one TURNING_POINT beat, and this has {turns}.")
    for at, (before, beat) in enumerate(pairwise(beats), 1):
        if PHASE[beat] < PHASE[before]:
            yield Violation("order", f"Out of order: {beat.name} comes after {before.name}.", at)
            break
