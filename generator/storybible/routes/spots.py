"""Route queries at the level of spots: which routes show a piece of conditional text, and in what order."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from storybible.grouping import grouped
from storybible.play.exploration import PageState, Transition
from storybible.play.play import Reachability
from storybible.play.walkthroughs import OnwardSearch, Walkthrough
from storybible.routes.analysis import RouteAnalysis
from storybible.routes.reaching_definitions import Definition, ReachingDefinitions
from storybible.story.model import Story
from storybible.story.script.ir import ALWAYS, Spot
from storybible.story.traversal import walk

SEARCHES_KEPT = 32


class SpotOrder:
    """Searches the state graph for the spots that can follow a given one without a restart."""

    def __init__(self, analysis: RouteAnalysis) -> None:
        self._play, self._graph = analysis.play, analysis.graph
        self._later: dict[Spot, set[Spot]] = {}
        self.searches_after = lru_cache(maxsize=SEARCHES_KEPT)(self._search_after)

    @cached_property
    def states_showing(self) -> dict[Spot, list[PageState]]:
        pages = self._play.states.pages if self._play.states else ()
        return grouped((spot, page) for page in pages for spot in set(page.all_spots()))

    def spots_after(self, spot: Spot) -> set[Spot]:
        def successors(page: PageState) -> Iterable[PageState]:
            return (edge.page for edge in page.edges if self._is_no_restart(page, edge))

        if spot not in self._later:
            pages = walk(self.states_showing[spot], successors)
            self._later[spot] = {each for page in pages for each in page.all_spots()}
        return self._later[spot]

    def _search_after(self, first: Spot, avoiding: frozenset[Spot]) -> list[OnwardSearch]:
        return self._play.after(first, self._is_no_restart, lambda page: avoiding.isdisjoint(page.spots))

    def _is_no_restart(self, page: PageState, edge: Transition) -> bool:
        """A restart is a transition between two screens that the screen graph has dropped."""
        moves, source, target = self._graph.moves, page.screen, edge.page.screen
        is_on_routes = source in moves and target in moves and source != target
        return not is_on_routes or target in moves[source] or target in self._graph.interruptions


class SpotQueries:
    def __init__(self, story: Story, analysis: RouteAnalysis, order: SpotOrder) -> None:
        self._story, self._order, self._play, self._asides = story, order, analysis.play, analysis.asides
        self._graph, self._counter = analysis.route_graph, analysis.counter

    def count(self, spots: Iterable[Spot]) -> int | None:
        """Count the routes that show at least one of the spots, if that is known."""
        nodes: set[str] = set()
        for spot in spots:
            if self._play.answer(spot) is Reachability.NO:
                continue
            if spot[0] in self._asides:
                return None if spot[1] else self._counter.total
            showing = {n: not spot[1] or self._shows(n, spot) for n in self._graph.hosts.get(spot[0], ())}
            if None in showing.values():
                return None
            nodes.update(node for node, shows in showing.items() if shows)
        return self._counter.count(frozenset(nodes))

    def is_shown_on(self, nodes: Collection[str], spot: Spot) -> bool:
        return any(self._shows(node, spot) for node in nodes)

    def are_apart(self, one: Spot, other: Spot) -> bool:
        """Tell whether it is proved that no reader is shown both."""
        if Reachability.NO in (self._play.answer(one), self._play.answer(other)):
            return True
        if not self._play.states or not self._asides.isdisjoint((one[0], other[0])):
            return False
        first, second = (self._order.states_showing.get(spot, []) for spot in (one, other))
        # An undo is no edge of the state graph, yet the reader remembers the page that it undid.
        if not first or not second or any(page.has_hidden_exit for page in (*first, *second)):
            return False
        return other not in self._order.spots_after(one) and one not in self._order.spots_after(other)

    def walkthrough(
        self, first: Spot, second: Spot, avoiding: frozenset[Spot] = frozenset()
    ) -> Walkthrough | None:
        """Return clicks that show one spot and then the other, with no restart and none of `avoiding` between."""
        found = filter(None, (each.to_spot(second) for each in self._order.searches_after(first, avoiding)))
        return min(found, key=lambda way: (way.needs_luck, len(way.steps)), default=None)

    def follow(self, definitions: Sequence[Definition]) -> ReachingDefinitions:
        """Compute which of the definitions reach each passage."""

        def shows(node: str, spot: Spot) -> bool | None:
            if not spot[1] or self._story.passages[spot[0]].test_for(spot) is ALWAYS:
                return spot[0] in self._graph.sure[node] or None
            return self._play.answer(spot) is not Reachability.NO and self._shows(node, spot)

        return ReachingDefinitions(self._graph, definitions, shows)

    def _shows(self, node: str, spot: Spot) -> bool | None:
        """Return True if a node always shows a spot, False if never, and None if sometimes or not known."""
        spots = self._graph.spots
        return None if spots is None else spots[node][spot] or None if spot in spots[node] else False
