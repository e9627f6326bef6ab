"""Witnesses: shortest paths over the sure transitions of a state graph, written as the clicks that a reader makes."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from storybible.play.exploration import Exploration, PageState, Transition
from storybible.story.script.ir import Spot, Stop

MAX_OUTCOMES = 500

_CLICK_COST = 1000
_FRAME_COST = 10**6
_LUCK_COST = 10**9


class WalkthroughStep(NamedTuple):
    """A passage, and the label clicked there. None marks an automatic jump, or the last step."""

    passage: str
    choice: str | None


@dataclass(frozen=True)
class Walkthrough:
    """`runs_out` is the stop at which the last page runs out of content, if it does."""

    steps: tuple[WalkthroughStep, ...]
    needs_luck: bool
    runs_out: Stop | None = None

    @property
    def passages(self) -> tuple[str, ...]:
        """The passages visited, without the repeats that clicks within a page make."""
        return tuple(
            step.passage
            for at, step in enumerate(self.steps)
            if not at or step.passage != self.steps[at - 1].passage
        )


_Hop = tuple[PageState, Transition]
EdgeFilter = Callable[[PageState, Transition], bool]


class Walkthroughs:
    """A shortest-path tree from the roots. It minimises luck, then frame and ambiguous links, then clicks.

    `pages` are the surely reachable states, nearest first, and `spots` are those that they surely show.
    """

    def __init__(self, exploration: Exploration) -> None:
        self._roots = exploration.roots
        self._tree, self._costs = _dijkstra(dict.fromkeys(exploration.roots, 0), lambda page, edge: True)
        self._first = _first_states(self._tree)
        self._cache: dict[tuple[PageState, tuple[str, ...]], Walkthrough] = {}
        self.pages, self.spots = self._tree.keys(), self._first.keys()

    def to_spot(self, spot: Spot) -> Walkthrough | None:
        if spot not in self._first:
            return None
        page, clicks = self._first[spot]
        way = self.to_page(page, clicks)
        if way.needs_luck and (outcomes := self._outcomes(page)):
            return replace(way, needs_luck=not all(each.spots.get(spot) for each in outcomes))
        return way

    def after(
        self, first: Spot, may_take: EdgeFilter, may_leave: Callable[[PageState], bool]
    ) -> "OnwardSearch":
        """Search onward from every state that surely shows a spot. `may_leave` does not apply to those states."""
        sure_spots = ((page, *shown) for page in self._tree for shown in reversed(list(_sure_spots(page))))
        starts = {page: clicks for page, spot, clicks in sure_spots if spot == first}

        def is_allowed(page: PageState, edge: Transition) -> bool:
            return may_take(page, edge) and (page in starts or may_leave(page))

        tree, _ = _dijkstra({page: self._costs[page] for page in starts}, is_allowed)
        return OnwardSearch(first, starts, self._tree, tree)

    def _outcomes(self, last: PageState) -> set[PageState]:
        """Replay the clicks to a state under all rolls. Return the end states, or none if a roll can divert them."""
        pages = set(self._roots)
        for _, taken in _path_to(last, self._tree):
            ways = [[edge for edge in page.edges if edge.clicks == taken.clicks] for page in pages]
            edges = [edge for way in ways for edge in way]
            is_alike = all(
                e.is_sure and (e.page.screen, e.is_move) == (taken.page.screen, taken.is_move) for e in edges
            )
            if not all(ways) or not is_alike or len(edges) > MAX_OUTCOMES:
                return set()
            pages = {edge.page for edge in edges}
        return pages

    def to_page(self, page: PageState, clicks: tuple[str, ...] = ()) -> Walkthrough:
        if (page, clicks) not in self._cache:
            self._cache[page, clicks] = _walkthrough(_path_to(page, self._tree), page, clicks)
        return self._cache[page, clicks]


class OnwardSearch:
    """Walkthroughs that show one given spot, and then any other."""

    def __init__(
        self,
        first: Spot,
        starts: Mapping[PageState, tuple[str, ...]],
        tree: Mapping[PageState, _Hop | None],
        onward: Mapping[PageState, _Hop | None],
    ) -> None:
        self._starts, self._tree, self._onward = starts, tree, onward
        self._first: dict[Spot, tuple[PageState, tuple[str, ...]]] = {}
        for page, hop in onward.items():
            sure_spots = list(_sure_spots(page))
            # On the starting page, other passages' spots count only if they are shown after the first.
            begins = 0 if hop else [spot for spot, _ in sure_spots].index(first)
            for at, (spot, clicks) in enumerate(sure_spots):
                if at >= begins or spot[0] == first[0]:
                    self._first.setdefault(spot, (page, clicks))

    def to_spot(self, second: Spot) -> Walkthrough | None:
        if second not in self._first:
            return None
        last, clicks = self._first[second]
        later = _path_to(last, self._onward)
        start = later[0][0] if later else last
        revealing = self._starts[start] if later or self._starts[start] != clicks else ()
        reveal = [(start, Transition(start, revealing, False, True, False, False))] if revealing else []
        return _walkthrough([*_path_to(start, self._tree), *reveal, *later], last, clicks)


def _dijkstra(
    starts: Mapping[PageState, int], may_take: EdgeFilter
) -> tuple[dict[PageState, _Hop | None], dict[PageState, int]]:
    """Return each state's incoming hop on its cheapest path, and that path's cost, nearest first."""
    tree: dict[PageState, _Hop | None] = {}
    costs, tie = {}, count()
    queue: list[tuple[int, int, PageState, _Hop | None]] = [
        (cost, next(tie), page, None) for page, cost in starts.items()
    ]
    heapq.heapify(queue)
    while queue:
        cost, _, page, hop = heapq.heappop(queue)
        if page in tree:
            continue
        tree[page], costs[page] = hop, cost
        for edge in page.edges:
            if edge.is_sure and edge.page not in tree and may_take(page, edge):
                weight = 1 + _CLICK_COST * len(edge.clicks) + _LUCK_COST * edge.needs_luck
                weight += _FRAME_COST * (edge.is_frame or edge.is_ambiguous)
                heapq.heappush(queue, (cost + weight, next(tie), edge.page, (page, edge)))
    return tree, costs


def _sure_spots(page: PageState) -> Iterator[tuple[Spot, tuple[str, ...]]]:
    """Yield the spots that a state surely shows, each with the clicks that reveal it."""
    for clicks, is_sure, spots in (((), True, page.spots), *page.reveals):
        yield from ((spot, clicks) for spot, is_shown in spots.items() if is_shown and is_sure)


def _first_states(pages: Iterable[PageState]) -> dict[Spot, tuple[PageState, tuple[str, ...]]]:
    first: dict[Spot, tuple[PageState, tuple[str, ...]]] = {}
    for page in pages:
        for spot, clicks in _sure_spots(page):
            first.setdefault(spot, (page, clicks))
    return first


def _path_to(page: PageState, tree: Mapping[PageState, _Hop | None]) -> list[_Hop]:
    hops = []
    while hop := tree[page]:
        hops.append(hop)
        page = hop[0]
    return hops[::-1]


def _walkthrough(hops: list[_Hop], last: PageState, clicks: tuple[str, ...]) -> Walkthrough:
    steps = [
        WalkthroughStep(last.screen, None),
        *(WalkthroughStep(last.screen, label) for label in reversed(clicks)),
    ]
    for page, edge in reversed(hops):
        made = [WalkthroughStep(page.screen, label) for label in reversed(edge.clicks)]
        stays = made and not edge.is_move
        if (
            stays and len(steps) > 1 and steps[-1] == WalkthroughStep(page.screen, None)
        ):  # Another click follows there.
            steps.pop()
        steps += made or ([WalkthroughStep(page.screen, None)] if edge.is_move else [])
    needs_luck = any(edge.needs_luck for _, edge in hops) or (hops[0][0] if hops else last).needs_luck
    return Walkthrough(tuple(step for step in reversed(steps) if step.passage), needs_luck, last.runs_out)
