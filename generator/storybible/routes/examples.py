"""Example routes: shortest paths in the route graph, by number of choices and then of passages.

The searches are our own, since importing networkx adds 0.2 seconds to a build.
"""

import heapq
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, groupby, pairwise

from storybible.grouping import grouped
from storybible.routes.analysis import RouteAnalysis
from storybible.routes.terminals import Route
from storybible.story.model import has_tag
from storybible.story.traversal import way_to

DEFAULT_TAG = "default"

_CHOICE_COST = 10**6
_INTERRUPTION_COST = 10**12

NodePath = tuple[str, ...]
_SearchState = tuple[str, int]
"""A node, and how many goals have been met on reaching it."""


class ExampleRoutes:
    def __init__(self, analysis: RouteAnalysis) -> None:
        self._analysis, self._graph = analysis, analysis.route_graph

    @cached_property
    def trunk(self) -> NodePath:
        """The nodes of the default route, which meets as many of the author's chosen passages as it can."""
        analysis, passages = self._analysis, self._analysis.story.passages
        tagged = [name for name in analysis.order if has_tag(passages[name].tags, DEFAULT_TAG)]
        wanted = [n for n in dict.fromkeys((*analysis.options.default, *tagged)) if n in analysis.graph.hosts]
        path = self._path_through(wanted) or self._path_through(self._compatible(wanted))
        return path or self._path_through([]) or ()

    @cached_property
    def default_route(self) -> Route:
        return tuple(self._graph.screen_of[node] for node in self.trunk)

    def route_through(self, *passages: str) -> Route | None:
        """Return a route that meets all the passages, in whichever order it can, and goes on to an ending."""
        names = [name for name in dict.fromkeys(passages) if name in self._analysis.story.passages]
        path = self._path_through(names)
        return path and self._as_route(path, names)

    def route_to(self, passage: str, avoiding: Iterable[str] = ()) -> Route | None:
        """Return a route from the start as far as a passage, meeting none of `avoiding`."""
        analysis = self._analysis
        if passage in analysis.asides:
            return (analysis.graph.starts[0], passage)
        barred = analysis.nodes_showing(name for name in avoiding if name != passage)
        path = self._witnessed_path(passage, [passage])
        if not path or not barred.isdisjoint(path):
            path = self._shortest_path([analysis.nodes_showing([passage])], barred)
        return path and self._as_route(path, [passage])

    def branch_to(self, passage: str) -> Route:
        """Return a route as far as a passage that leaves the default route as late as it can."""
        graph, trunk = self._graph, self.trunk
        path = self._witnessed_path(passage, [passage])
        if not path:
            nodes = [node for node in graph.hosts.get(passage, ()) if graph.screen_of[node] == passage]
            if not nodes:
                return (passage,)
            last = min(nodes, key=lambda node: (node not in trunk, self._branch_order.get(node, 0)))
            branch = way_to(last, self._branch_parents)
            path = (
                trunk[: max((at for at, node in enumerate(trunk) if node == branch[0]), default=0)] + branch
            )
        return tuple(graph.screen_of[node] for node in path)

    def _path_through(self, names: Sequence[str]) -> NodePath | None:
        analysis = self._analysis
        goals = [analysis.nodes_showing([name]) for name in names if name not in analysis.asides]
        if not analysis.reachable.issuperset(names) or not all(goals):
            return None
        witnessed = (self._witnessed_path(ending, names) for ending in analysis.terminals.endings)
        if not analysis.follows_state and (path := min(filter(None, witnessed), key=len, default=None)):
            return path
        in_order = sorted(goals, key=lambda goal: min(map(analysis.counter.component_of.__getitem__, goal)))
        for sequence in dict.fromkeys(map(tuple, (goals, in_order, in_order[::-1]))):
            for last in self._finishes:
                if path := self._shortest_path((*sequence, last)):
                    return path
        return None

    def _witnessed_path(self, last: str, names: Sequence[str]) -> NodePath | None:
        """If the graph ignores state, its shortest path may be infeasible. Return a walkthrough's path instead."""
        analysis, graph = self._analysis, self._analysis.graph
        walkthrough = None if analysis.follows_state else analysis.play.walkthrough((last, 0))
        if not walkthrough:
            return None
        path = tuple(
            name for name, _ in groupby(name for name in walkthrough.passages if name in graph.moves)
        )
        shown = analysis.asides.union(*(graph.shown[screen] for screen in path))
        is_connected = all(later in graph.moves[screen] for screen, later in pairwise(path))
        return path if path and path[0] in graph.starts and is_connected and shown.issuperset(names) else None

    def _shortest_path(
        self, goals: Sequence[Collection[str]], avoiding: Collection[str] = ()
    ) -> NodePath | None:
        """Dijkstra's search from a start through one node of each goal in turn, pruned by topological order."""
        component_of = self._analysis.counter.component_of
        last_chance = [max(map(component_of.__getitem__, goal), default=-1) for goal in goals]
        parents: dict[_SearchState, _SearchState] = {}
        tie = count()
        queue = [(0, next(tie), start, 0, ("", 0)) for start in self._graph.starts]
        while queue:
            cost, _, node, met, parent = heapq.heappop(queue)
            while met < len(goals) and node in goals[met]:
                met += 1
            state = (node, met)
            if state in parents or node in avoiding:
                continue
            parents[state] = parent
            if met == len(goals):
                return tuple(name for name, _ in way_to(state, parents)[1:])
            for target, weight in self._weighted_edges(node):
                if (target, met) not in parents and component_of[target] <= last_chance[met]:
                    heapq.heappush(queue, (cost + weight, next(tie), target, met, state))
        return None

    @cached_property
    def _branch_parents(self) -> dict[str, str]:
        """A shortest-path forest over the nodes off the trunk, grown from the trunk's last node first."""
        parents: dict[str, str] = {}
        reached, tie = {*self.trunk, *self._graph.starts}, count()
        for root in (*reversed(self.trunk), *self._graph.starts):
            queue = [(0, next(tie), root, root)]
            while queue:
                cost, _, node, parent = heapq.heappop(queue)
                if cost and node in reached:
                    continue
                if cost:
                    reached.add(node)
                    parents[node] = parent
                for target, weight in self._weighted_edges(node):
                    heapq.heappush(queue, (cost + weight, next(tie), target, node))
        return parents

    @cached_property
    def _branch_order(self) -> dict[str, int]:
        return {node: index for index, node in enumerate(self._branch_parents)}

    def _weighted_edges(self, node: str) -> Iterator[tuple[str, int]]:
        moves, interruptions = self._graph.moves[node], self._graph.interruptions
        weight = 1 + _CHOICE_COST * (len(moves.keys() - interruptions) > 1)
        return ((target, weight + _INTERRUPTION_COST * (target in interruptions)) for target in moves)

    @cached_property
    def _finishes(self) -> list[frozenset[str]]:
        """The sets of nodes at which an example may finish, the most preferred first."""
        graph, terminals = self._graph, self._analysis.terminals
        states = grouped((screen, node) for node, screen in graph.screen_of.items())
        stops = {node for node in graph.nodes if graph.moves[node].keys() <= {node}}.union(graph.finishing)
        endings = [n for name in terminals.endings for n in stops.intersection(states[name]) or states[name]]
        closed = [node for loop in terminals.closed_loops for screen in loop for node in states[screen]]
        return [frozenset(nodes) for nodes in (endings, stops, closed, graph.nodes[-1:]) if nodes]

    def _compatible(self, names: Iterable[str]) -> list[str]:
        """Drop each passage that no reader can meet together with those kept before it."""
        kept: list[str] = []
        for name in names:
            if all(self._analysis.can_meet(name, other) for other in kept):
                kept.append(name)
        return kept

    def _as_route(self, path: NodePath, names: Sequence[str]) -> Route:
        """Return a path's screens, and insert those of `names` that it shows only as inclusions or asides."""
        screens = [self._graph.screen_of[node] for node in path]
        unseen = set(names) - set(screens)
        route = [screens[0], *(name for name in names if name in self._analysis.asides)]
        for index, (node, screen) in enumerate(zip(path, screens, strict=True)):
            included = [name for name in self._graph.shown[node] if name in unseen]
            unseen.difference_update(included)
            route += [screen, *included] if index else included
        return tuple(route)
