"""The clicks that surely take a reader somewhere."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from storybible.play.exploration import Edge, Exploration, Page
from storybible.story.script.language import Spot, Stop

MAX_OUTCOMES = 500

_CLICK_COST = 1000
_FRAME_COST = 10**6
_LUCK_COST = 10**9


class Step(NamedTuple):
    """A passage, and the label that is clicked there. None means that the story moves on, or that this is the end."""

    passage: str
    choice: str | None


@dataclass(frozen=True)
class Walkthrough:
    """`runs_out` is the place in the source at which its last page has nothing more written, if that is so."""

    steps: tuple[Step, ...]
    needs_luck: bool
    runs_out: Stop | None = None

    @property
    def passages(self) -> tuple[str, ...]:
        """The route that it takes, in which clicks that stay on a page do not show."""
        return tuple(
            step.passage
            for at, step in enumerate(self.steps)
            if not at or step.passage != self.steps[at - 1].passage
        )


_Leg = tuple[Page, Edge]
MayTake = Callable[[Page, Edge], bool]


class Walkthroughs:
    """The shortest sure ways through an exploration. One that needs no luck comes before any that does."""

    def __init__(self, exploration: Exploration) -> None:
        self._roots = exploration.roots
        self._came_by, self._costs = _search(dict.fromkeys(exploration.roots, 0), lambda page, edge: True)
        self._first = _first_showings(self._came_by)
        self._written: dict[tuple[Page, tuple[str, ...]], Walkthrough] = {}

    @property
    def pages(self) -> list[Page]:
        """The pages that a reader can surely come to, the nearest first."""
        return list(self._came_by)

    @property
    def spots(self) -> set[Spot]:
        return set(self._first)

    def to_spot(self, spot: Spot) -> Walkthrough | None:
        if spot not in self._first:
            return None
        page, clicks = self._first[spot]
        way = self.to_page(page, clicks)
        if way.needs_luck and (outcomes := self._outcomes(page)):
            return replace(way, needs_luck=not all(each.spots.get(spot) for each in outcomes))
        return way

    def after(self, first: Spot, may_take: MayTake, may_leave: Callable[[Page], bool]) -> "Onward":
        """Search on from wherever a spot is surely shown. Those pages may always be left."""
        showings = ((page, *shown) for page in self._came_by for shown in reversed(list(_showings(page))))
        starts = {page: clicks for page, spot, clicks in showings if spot == first}

        def is_allowed(page: Page, edge: Edge) -> bool:
            return may_take(page, edge) and (page in starts or may_leave(page))

        came_by, _ = _search({page: self._costs[page] for page in starts}, is_allowed)
        return Onward(first, starts, self._came_by, came_by)

    def _outcomes(self, last: Page) -> set[Page]:
        """Return every page that the clicks which lead to one can end on, or none if dice can spoil the way."""
        pages = set(self._roots)
        for _, taken in _legs(last, self._came_by):
            ways = [[edge for edge in page.edges if edge.clicks == taken.clicks] for page in pages]
            edges = [edge for way in ways for edge in way]
            is_alike = all(
                e.is_sure and (e.page.screen, e.is_move) == (taken.page.screen, taken.is_move) for e in edges
            )
            if not all(ways) or not is_alike or len(edges) > MAX_OUTCOMES:
                return set()
            pages = {edge.page for edge in edges}
        return pages

    def to_page(self, page: Page, clicks: tuple[str, ...] = ()) -> Walkthrough:
        if (page, clicks) not in self._written:
            self._written[page, clicks] = _written(_legs(page, self._came_by), page, clicks)
        return self._written[page, clicks]


class Onward:
    """The sure ways on which a reader is shown one spot, and then another."""

    def __init__(
        self,
        first: Spot,
        starts: Mapping[Page, tuple[str, ...]],
        there: Mapping[Page, _Leg | None],
        onward: Mapping[Page, _Leg | None],
    ) -> None:
        self._starts, self._there, self._onward = starts, there, onward
        self._first: dict[Spot, tuple[Page, tuple[str, ...]]] = {}
        for page, leg in onward.items():
            showings = list(_showings(page))
            # On the page that shows the first spot, other passages count only if they stand below it.
            begins = 0 if leg else [spot for spot, _ in showings].index(first)
            for at, (spot, clicks) in enumerate(showings):
                if at >= begins or spot[0] == first[0]:
                    self._first.setdefault(spot, (page, clicks))

    def to_spot(self, second: Spot) -> Walkthrough | None:
        if second not in self._first:
            return None
        last, clicks = self._first[second]
        later = _legs(last, self._onward)
        start = later[0][0] if later else last
        revealing = self._starts[start] if later or self._starts[start] != clicks else ()
        reveal = [(start, Edge(start, revealing, False, True, False, False))] if revealing else []
        return _written([*_legs(start, self._there), *reveal, *later], last, clicks)


def _search(starts: Mapping[Page, int], may_take: MayTake) -> tuple[dict[Page, _Leg | None], dict[Page, int]]:
    """Return the last leg of the cheapest way to each page, and its cost. The nearest pages come first."""
    came_by: dict[Page, _Leg | None] = {}
    costs, tie = {}, count()
    queue: list[tuple[int, int, Page, _Leg | None]] = [
        (cost, next(tie), page, None) for page, cost in starts.items()
    ]
    heapq.heapify(queue)
    while queue:
        cost, _, page, leg = heapq.heappop(queue)
        if page in came_by:
            continue
        came_by[page], costs[page] = leg, cost
        for edge in page.edges:
            if edge.is_sure and edge.page not in came_by and may_take(page, edge):
                price = (
                    1
                    + _CLICK_COST * len(edge.clicks)
                    + _FRAME_COST * (edge.is_frame or edge.is_namesake)
                    + _LUCK_COST * edge.is_lucky
                )
                heapq.heappush(queue, (cost + price, next(tie), edge.page, (page, edge)))
    return came_by, costs


def _showings(page: Page) -> Iterator[tuple[Spot, tuple[str, ...]]]:
    """Yield what a page surely shows, each with the clicks that reveal it."""
    for clicks, is_sure, spots in (((), True, page.spots), *page.asides):
        yield from ((spot, clicks) for spot, is_shown in spots.items() if is_shown and is_sure)


def _first_showings(pages: Iterable[Page]) -> dict[Spot, tuple[Page, tuple[str, ...]]]:
    first: dict[Spot, tuple[Page, tuple[str, ...]]] = {}
    for page in pages:
        for spot, clicks in _showings(page):
            first.setdefault(spot, (page, clicks))
    return first


def _legs(page: Page, came_by: Mapping[Page, _Leg | None]) -> list[_Leg]:
    legs = []
    while leg := came_by[page]:
        legs.append(leg)
        page = leg[0]
    return legs[::-1]


def _written(legs: list[_Leg], last: Page, clicks: tuple[str, ...]) -> Walkthrough:
    steps = [Step(last.screen, None), *(Step(last.screen, label) for label in reversed(clicks))]
    for page, edge in reversed(legs):
        made = [Step(page.screen, label) for label in reversed(edge.clicks)]
        stays = made and not edge.is_move
        if stays and len(steps) > 1 and steps[-1] == Step(page.screen, None):  # Another click follows there.
            steps.pop()
        steps += made or ([Step(page.screen, None)] if edge.is_move else [])
    needs_luck = any(edge.is_lucky for _, edge in legs) or (legs[0][0] if legs else last).is_lucky
    return Walkthrough(tuple(step for step in reversed(steps) if step.passage), needs_luck, last.runs_out)
