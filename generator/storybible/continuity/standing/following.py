"""How things stand when a reader comes to each passage."""

from collections.abc import Sequence
from dataclasses import dataclass

from storybible.continuity.meetings import Meetings
from storybible.continuity.standing.changes import ALIVE, Change, Track
from storybible.grouping import grouped
from storybible.routes.following import Mark
from storybible.routes.queries import Routes


@dataclass(frozen=True)
class State:
    """How one thing stands, with a change that makes it so. It `is_certain` if every reader finds it so."""

    change: Change
    is_certain: bool


class Standings:
    def __init__(self, routes: Routes, changes: Sequence[Change], meetings: Meetings) -> None:
        self.changes = changes
        self._meetings = meetings
        spots = (change.statement.spot or (change.statement.passage, 0) for change in changes)
        self._latest = routes.texts.follow(
            [Mark(c.track, spot, c.statement.start) for c, spot in zip(changes, spots, strict=True)]
        )

    @property
    def deaths(self) -> list[Change]:
        return [change for change in self.changes if change.is_a_death]

    def latest(self, passage: str) -> dict[Track, list[Change]]:
        """Return, for each track, the changes of which one is the last that a reader has met."""
        return grouped((self.changes[n].track, self.changes[n]) for n in self._latest.before(passage))

    def at(self, passage: str) -> list[State]:
        """List deaths first, and then the most recent changes."""
        states, unmarked = [], self._latest.unmarked(passage)
        for track, changes in self.latest(passage).items():
            by_result = grouped((change.holds, change) for change in changes)
            is_certain = len(by_result) == 1 and track not in unmarked
            for same in by_result.values():
                states += [State(change, is_certain) for change in same if change.outcome][:1]

        def order(state: State) -> tuple[bool, int, int]:
            passage, start = self._meetings.reading_order(state.change.statement)
            return state.change.track.matter != ALIVE, -passage, -start

        return sorted(states, key=order)
