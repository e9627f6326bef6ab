"""Route queries on two statements: which comes first, whether one reader meets both, and what lies between."""

from collections.abc import Collection
from enum import Enum, auto
from itertools import islice

from storybible.continuity.passage_dates import PassageDates
from storybible.continuity.statements import Statement
from storybible.continuity.told_changes import Position, ToldChanges
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.queries import Routes
from storybible.story.model import Story
from storybible.story.script.conditions import exclude_each_other
from storybible.story.script.ir import Spot

MOST_CHANGES_TRIED = 200


class Cooccurrence(Enum):
    TOGETHER = auto()
    """One reader can meet both."""
    APART = auto()
    UNKNOWN = auto()
    """There is no story, or no walkthrough has been found that shows both."""


class PairQueries:
    def __init__(
        self, story: Story | None, routes: Routes | None, dating: PassageDates, changes: ToldChanges
    ) -> None:
        self.dating = dating
        self._changes = changes
        self._story = story
        self._routes = routes
        self._rank = {name: index for index, name in enumerate(routes.order if routes else ())}

    def reading_order(self, statement: Statement) -> tuple[int, int]:
        return self._rank.get(statement.passage, 0), statement.start

    def in_order(self, one: Statement, other: Statement) -> tuple[Statement, Statement]:
        first, second = sorted((one, other), key=self.reading_order)
        start, end = _position(first), _position(second)
        is_backward = self._precedes(end, start) and not self._precedes(start, end)
        return (second, first) if is_backward else (first, second)

    def cooccurrence(self, first: Statement, second: Statement) -> Cooccurrence:
        if self._are_alternatives(first.spot, second.spot):
            return Cooccurrence.APART
        if self._routes is None:
            return Cooccurrence.UNKNOWN
        if first.passage == second.passage or self._routes.can_meet(first.passage, second.passage):
            return Cooccurrence.TOGETHER if self.walkthrough(first, second) else Cooccurrence.UNKNOWN
        is_known = {first.passage, second.passage} <= self._routes.reachable
        is_known &= not (self._story and self._story.entries)
        return Cooccurrence.APART if is_known else Cooccurrence.UNKNOWN

    def walkthrough(self, first: Statement, second: Statement) -> Walkthrough | None:
        """Return the clicks that show both, in this order if that can be."""
        if not (self._routes and first.spot and second.spot):
            return None
        texts = self._routes.texts
        return texts.walkthrough(first.spot, second.spot) or texts.walkthrough(second.spot, first.spot)

    def route(self, first: Statement, second: Statement) -> tuple[str, ...]:
        """Return a way from the start through both, as far as the later one."""
        passages = (first.passage, second.passage)
        if (way := self.walkthrough(first, second)) and set(passages) <= set(way.passages):
            return way.passages
        route = (self._routes and self._routes.route_through(*passages)) or ()
        return route[: max(map(route.index, passages)) + 1] if set(passages) <= set(route) else route

    def changes_between(
        self, first: Statement, second: Statement, stems: frozenset[str], about: Collection[str]
    ) -> bool:
        """Whether a change, with one of the stems and to one of `about`, is told between the two."""
        changes = (change for stem in sorted(stems) for change in self._changes.of(stem, about))
        return any(self._lies_between(first, each, second) for each in islice(changes, MOST_CHANGES_TRIED))

    def are_in_different_books(self, first: Statement, second: Statement) -> bool:
        passages = self._story.passages if self._story else {}
        return len({passages[s.passage].book for s in (first, second) if s.passage in passages} - {""}) > 1

    def years_between(self, first: Statement, second: Statement) -> float:
        """Return the most years that the narration skips between the two."""
        skips = islice(self._changes.skips, MOST_CHANGES_TRIED)
        return sum(
            years
            for position, years in skips
            if position == _position(second) or self._lies_between(first, position, second)
        )

    def _lies_between(self, first: Statement, position: Position, second: Statement) -> bool:
        """If no route joins the two, it is enough to be on the way to only one."""
        start, end = _position(first), _position(second)
        if self._precedes(start, end):
            return self._precedes(start, position) and self._precedes(position, end)
        return self._precedes(position, start) != self._precedes(position, end)

    def _are_alternatives(self, one: Spot | None, other: Spot | None) -> bool:
        """Whether the conditions on two statements are mutually exclusive, by their logic or in play."""
        if not (self._story and self._routes and one and other and (one[1] or other[1])):
            return False
        tests = (self._story.passages[spot[0]].test_for(spot) for spot in (one, other))
        return exclude_each_other(*tests) or (
            not self._story.entries and self._routes.texts.are_apart(one, other)
        )

    def _precedes(self, first: Position, second: Position) -> bool:
        if first[0] == second[0]:
            return first[1] < second[1]
        return self._routes is not None and self._routes.leads_to(first[0], second[0])


def _position(statement: Statement) -> Position:
    return statement.passage, statement.start
