"""The state on entry to each passage, from a reaching-definitions analysis of the changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from storybible.continuity.pair_queries import PairQueries
from storybible.continuity.state.changes import ALIVE, StateChange, Track
from storybible.grouping import grouped
from storybible.routes.queries import Routes
from storybible.routes.reaching_definitions import Definition


@dataclass(frozen=True)
class TrackValue:
    """A possible value of a track, with a change that sets it. It `is_certain` if it holds on every route."""

    change: StateChange
    is_certain: bool


class StateTracker:
    def __init__(self, routes: Routes, changes: Sequence[StateChange], meetings: PairQueries) -> None:
        self.changes = changes
        self._meetings = meetings
        spots = (change.statement.spot or (change.statement.passage, 0) for change in changes)
        self._latest = routes.texts.follow(
            [Definition(c.track, spot, c.statement.start) for c, spot in zip(changes, spots, strict=True)]
        )

    @property
    def deaths(self) -> list[StateChange]:
        return [change for change in self.changes if change.is_a_death]

    def _reaching(self, passage: str) -> dict[Track, list[StateChange]]:
        """Return, for each track, the changes that can be the last that a reader has met."""
        return grouped((self.changes[n].track, self.changes[n]) for n in self._latest.before(passage))

    def at(self, passage: str) -> list[TrackValue]:
        """List deaths first, and then the most recent changes."""
        states, unmarked = [], self._latest.unmarked(passage)
        for track, changes in self._reaching(passage).items():
            by_result = grouped((change.holds, change) for change in changes)
            is_certain = len(by_result) == 1 and track not in unmarked
            for same in by_result.values():
                states += [TrackValue(change, is_certain) for change in same if change.outcome][:1]

        def order(state: TrackValue) -> tuple[bool, int, int]:
            passage, start = self._meetings.reading_order(state.change.statement)
            return state.change.track.matter != ALIVE, -passage, -start

        return sorted(states, key=order)
