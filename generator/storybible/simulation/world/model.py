"""A whole world, with its layers merged and every id known."""

from collections.abc import Mapping
from dataclasses import dataclass

from storybible.simulation.world.clock import DAY_TICKS, MAX_DAYS, tick_at
from storybible.simulation.world.export import Relation
from storybible.simulation.world.geography import Geography
from storybible.simulation.world.schema import AnyHappening, Character, Narrative, Place, Tension, Tuning

DEFAULT_DAYS = 7


@dataclass(frozen=True)
class World:
    """Every mapping is in order of its keys, so nothing depends on the order of a file.

    Attributes:
        beliefs: Strengths by (character, narrative).
        links: Strengths by (source, target, relation). A relation that runs both ways is here once.
        notes: What the author should hear about, though the world can run.
        unused_keys: For each file that has keys which play no part, a sentence that lists them.
    """

    name: str
    tagline: str
    start_minute: int
    tuning: Tuning
    player: str
    characters: Mapping[str, Character]
    places: Mapping[str, Place]
    narratives: Mapping[str, Narrative]
    tensions: Mapping[str, Tension]
    beliefs: Mapping[tuple[str, str], float]
    locations: Mapping[str, str]
    links: Mapping[tuple[str, str, Relation], float]
    geography: Geography
    timeline: tuple[AnyHappening, ...]
    notes: tuple[str, ...]
    unused_keys: tuple[str, ...]

    def tick_at(self, minute: int) -> int:
        return tick_at(minute, self.start_minute)

    @property
    def natural_length(self) -> int:
        """A week of ticks, or enough whole days to see one day past the last thing that is planned."""
        planned = [happening.at for happening in self.timeline]
        planned += [minute for tension in self.tensions.values() for minute, _ in tension.checkpoints]
        days = self.tick_at(max(planned, default=0)) // DAY_TICKS + 2
        return min(MAX_DAYS, max(DEFAULT_DAYS, days)) * DAY_TICKS
