"""Route queries on two statements: which comes first, whether one reader meets both, and what lies between."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from storybible.continuity import english
from storybible.continuity.passage_dates import PassageDates
from storybible.continuity.statements import Statement
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.queries import Routes
from storybible.story.model import Story
from storybible.story.script.conditions import exclude_each_other
from storybible.story.script.ir import Spot
from storybible.text.sentences import sentences

MOST_CHANGES_TRIED = 200

Position = tuple[str, int]
"""A passage's name, and an offset in its prose."""


class Cooccurrence(Enum):
    TOGETHER = auto()
    """One reader can meet both."""
    APART = auto()
    UNKNOWN = auto()
    """There is no story, or no walkthrough has been found that shows both."""


class PairQueries:
    def __init__(self, story: Story | None, routes: Routes | None, dating: PassageDates) -> None:
        self.dating = dating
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

    def changes_between(self, first: Statement, second: Statement, stems: frozenset[str]) -> bool:
        """Whether a sentence with one of the stems tells of a change between the two, or on the way to only one."""
        start, end = _position(first), _position(second)
        is_apart = not self._precedes(start, end)
        positions = (position for stem in sorted(stems) for position in self._changes.get(stem, ()))
        for position in islice(positions, MOST_CHANGES_TRIED):
            if is_apart:
                lies_between = self._precedes(position, start) != self._precedes(position, end)
            else:
                lies_between = self._precedes(start, position) and self._precedes(position, end)
            if lies_between:
                return True
        return False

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

    @cached_property
    def _changes(self) -> dict[str, list[Position]]:
        index: dict[str, list[Position]] = defaultdict(list)
        for text, position in self._sentences_of_change():
            for stem in set(english.stems(text)):
                index[stem].append(position)
                if stem.startswith("un"):
                    index[stem.removeprefix("un")].append(position)
        return index

    def _sentences_of_change(self) -> Iterator[tuple[str, Position]]:
        for passage in self._story.passages.values() if self._story else ():
            for start, end in sentences(passage.prose):
                text = passage.prose[start:end].lower()
                if english.TRANSFORMATION.search(text) or english.LIFE_EVENT.search(text):
                    yield text, (passage.name, start)


def _position(statement: Statement) -> Position:
    return statement.passage, statement.start
