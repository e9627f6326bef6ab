"""Which routes show a stretch of text that stands inside a condition."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from storybible.grouping import grouped
from storybible.play.exploration import PageState
from storybible.play.play import Answer, Play
from storybible.play.walkthroughs import OnwardSearch, Walkthrough
from storybible.routes.counting import Tally
from storybible.routes.following import Latest, Mark
from storybible.routes.graph import Graph
from storybible.routes.network import Network
from storybible.story.script.language import ALWAYS, Spot
from storybible.story.traversal import walk

SEARCHES_KEPT = 32


class Texts:
    def __init__(self, play: Play, graph: Graph, network: Network, tally: Tally) -> None:
        self._play, self._graph, self._network, self._tally = play, graph, network, tally
        self._asides = frozenset(graph.asides)
        self._later: dict[Spot, set[Spot]] = {}
        self._after = lru_cache(maxsize=SEARCHES_KEPT)(self._search_after)

    def count(self, spots: Iterable[Spot]) -> int | None:
        """Count the routes that show at least one of the spots, if that is known."""
        nodes: set[str] = set()
        for spot in spots:
            if self._play.answer(spot) is Answer.NO:
                continue
            if spot[0] in self._asides:
                return None if spot[1] else self._tally.total
            showing = {
                node: not spot[1] or self._shows(node, spot) for node in self._network.hosts.get(spot[0], ())
            }
            if None in showing.values():
                return None
            nodes.update(node for node, shows in showing.items() if shows)
        return self._tally.count(frozenset(nodes))

    def is_shown_on(self, nodes: Collection[str], spot: Spot) -> bool:
        return any(self._shows(node, spot) for node in nodes)

    def are_apart(self, one: Spot, other: Spot) -> bool:
        """Tell whether playing has proved that no reader is shown both."""
        if Answer.NO in (self._play.answer(one), self._play.answer(other)):
            return True
        if not self._play.states or not self._asides.isdisjoint((one[0], other[0])):
            return False
        first, second = self._pages.get(one, []), self._pages.get(other, [])
        # A reader who undoes a turn remembers it, and goes on from a page that this one does not lead to.
        if not first or not second or any(page.has_hidden_exit for page in (*first, *second)):
            return False
        return other not in self._spots_from(one, first) and one not in self._spots_from(other, second)

    def walkthrough(
        self, first: Spot, second: Spot, avoiding: frozenset[Spot] = frozenset()
    ) -> Walkthrough | None:
        """Return clicks that show one spot and then the other, with no restart and none of `avoiding` between."""
        found = filter(None, (onward.to_spot(second) for onward in self._after(first, avoiding)))
        return min(found, key=lambda way: (way.needs_luck, len(way.steps)), default=None)

    def follow(self, marks: Sequence[Mark]) -> Latest:
        def shows(node: str, spot: Spot) -> bool | None:
            if not spot[1] or self._graph.passages[spot[0]].test_for(spot) is ALWAYS:
                return spot[0] in self._network.sure[node] or None
            return self._play.answer(spot) is not Answer.NO and self._shows(node, spot)

        return Latest(self._network, marks, shows)

    def _search_after(self, first: Spot, avoiding: frozenset[Spot]) -> list[OnwardSearch]:
        return self._play.after(
            first,
            lambda page, edge: not self._restarts(page, edge.page),
            lambda page: avoiding.isdisjoint(page.spots),
        )

    @cached_property
    def _pages(self) -> dict[Spot, list[PageState]]:
        pages = self._play.states.pages if self._play.states else ()
        return grouped((spot, page) for page in pages for spot in set(page.all_spots()))

    def _shows(self, node: str, spot: Spot) -> bool | None:
        spots = self._network.spots
        return None if spots is None else spots[node][spot] or None if spot in spots[node] else False

    def _spots_from(self, spot: Spot, pages: list[PageState]) -> set[Spot]:
        if spot not in self._later:
            met = walk(pages, lambda page: (e.page for e in page.edges if not self._restarts(page, e.page)))
            self._later[spot] = {each for page in met for each in page.all_spots()}
        return self._later[spot]

    def _restarts(self, page: PageState, later: PageState) -> bool:
        moves = self._graph.moves
        is_on_routes = page.screen in moves and later.screen in moves and page.screen != later.screen
        return is_on_routes and later.screen not in (*moves[page.screen], *self._graph.interruptions)
