"""The clicks that surely take a reader somewhere."""

import heapq
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from storybible.story.script.language import Spot
from storybible.story.states.exploration import Edge, Exploration, Page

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
    steps: tuple[Step, ...]
    needs_luck: bool

    @property
    def passages(self) -> tuple[str, ...]:
        """The route that it takes, in which clicks that stay on a page do not show."""
        return tuple(
            step.passage
            for at, step in enumerate(self.steps)
            if not at or step.passage != self.steps[at - 1].passage
        )


class Walkthroughs:
    """The shortest sure ways through an exploration. One that needs no luck comes before any that does."""

    def __init__(self, exploration: Exploration) -> None:
        self._roots = exploration.roots
        self._came_by: dict[Page, tuple[Page, Edge] | None] = {}
        self._first: dict[Spot, tuple[Page, tuple[str, ...]]] = {}
        tie = count()
        queue: list[tuple[int, int, Page, tuple[Page, Edge] | None]] = [
            (0, next(tie), p, None) for p in exploration.roots
        ]
        while queue:
            cost, _, page, step = heapq.heappop(queue)
            if page in self._came_by:
                continue
            self._came_by[page] = step
            for clicks, is_sure, spots in (((), True, page.spots), *page.asides):
                for spot in (spot for spot, is_shown in spots.items() if is_shown and is_sure):
                    self._first.setdefault(spot, (page, clicks))
            for edge in page.edges:
                if edge.is_sure and edge.page not in self._came_by:
                    price = (
                        1
                        + _CLICK_COST * len(edge.clicks)
                        + _FRAME_COST * edge.is_frame
                        + _LUCK_COST * edge.is_lucky
                    )
                    heapq.heappush(queue, (cost + price, next(tie), edge.page, (page, edge)))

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

    def _outcomes(self, last: Page) -> set[Page]:
        """Return every page that the clicks which lead to one can end on, or none if dice can spoil the way."""
        path, page = [], last
        while step := self._came_by[page]:
            page, edge = step
            path.append(edge)
        pages = set(self._roots)
        for taken in reversed(path):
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
        steps = [Step(page.screen, None), *(Step(page.screen, label) for label in reversed(clicks))]
        needs_luck = False
        while step := self._came_by[page]:
            page, edge = step
            needs_luck |= edge.is_lucky
            made = [Step(page.screen, label) for label in reversed(edge.clicks)]
            is_followed_by_click = steps[-1] == Step(page.screen, None) and len(steps) > 1
            if made and not edge.is_move and is_followed_by_click:
                steps.pop()
            steps += made or ([Step(page.screen, None)] if edge.is_move else [])
        return Walkthrough(
            tuple(step for step in reversed(steps) if step.passage), needs_luck or page.is_lucky
        )
