"""`World`: the merged layers, with every id reference checked."""

from collections.abc import Mapping
from dataclasses import dataclass

from storybible.simulation.world.clock import DAY_TICKS, MAX_DAYS, tick_at
from storybible.simulation.world.export import Relation
from storybible.simulation.world.geography import Geography
from storybible.simulation.world.schema import AnyTimelineEntry, Character, Narrative, Place, Tension, Tuning

DEFAULT_DAYS = 7


@dataclass(frozen=True)
class World:
    """Every mapping is sorted by key, so results do not depend on the order of entries in a file.

    Attributes:
        beliefs: Strengths by (character, narrative).
        links: Strengths by (source, target, relation). A mutual relation is stored once.
        notes: Warnings for the author.
        unused_keys: One warning for each file that has unknown keys.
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
    timeline: tuple[AnyTimelineEntry, ...]
    notes: tuple[str, ...]
    unused_keys: tuple[str, ...]

    def tick_at(self, minute: int) -> int:
        return tick_at(minute, self.start_minute)

    @property
    def default_ticks(self) -> int:
        """A week, or enough whole days to run one day past the last timeline entry or checkpoint."""
        planned = [entry.at for entry in self.timeline]
        planned += [minute for tension in self.tensions.values() for minute, _ in tension.checkpoints]
        days = self.tick_at(max(planned, default=0)) // DAY_TICKS + 2
        return min(MAX_DAYS, max(DEFAULT_DAYS, days)) * DAY_TICKS
