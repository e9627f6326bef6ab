"""Counts routes without listing them, by dynamic programming over the strongly connected components.

A loop has infinitely many paths, so by convention each pair of an entry and an exit counts as two routes: one that
meets only what it cannot avoid, and one that meets all of the loop. A passage is then on every counted route
exactly when no reader can miss it.
"""

from collections import Counter, defaultdict

from storybible.routes.route_graph import RouteGraph
from storybible.story.traversal import stages_of, walk

ROUTES_THROUGH_A_LOOP = 2
_SINK = ""
"""A virtual successor of each node at which the story can end though other readers go on."""


class RouteCounter:
    """`components` are in topological order. `_arrivals` counts the paths into each node from earlier components."""

    def __init__(self, graph: RouteGraph) -> None:
        self._graph = graph
        self.components = stages_of(graph.nodes, graph.predecessors)
        self.component_of = {
            node: index for index, component in enumerate(self.components) for node in component
        }
        self._exits = {
            node: [target for target in moves if self.component_of[target] != self.component_of[node]]
            for node, moves in graph.moves.items()
        }
        for node in graph.finishing:
            self._exits[node].append(_SINK)
        self._arrivals = Counter(graph.starts)
        for component in self.components:
            leaving = _multiplicity(component) * sum(self._arrivals[node] for node in component)
            for node in component:
                for target in self._exits[node]:
                    self._arrivals[target] += leaving
        self._routes_from = [0] * len(self.components)
        for index, component in reversed(list(enumerate(self.components))):
            beyond = sum(self._from(target) for node in component for target in self._exits[node])
            self._routes_from[index] = _multiplicity(component) * (beyond or 1)
        self.total = sum(map(self._from, graph.starts))
        self._counts: dict[frozenset[str], int] = {}

    def count(self, nodes: frozenset[str]) -> int:
        """Count the routes that meet at least one of the nodes."""
        if nodes not in self._counts:
            self._counts[nodes] = self._count(nodes) if nodes else 0
        return self._counts[nodes]

    def _from(self, node: str) -> int:
        return 1 if node == _SINK else self._routes_from[self.component_of[node]]

    def _count(self, nodes: frozenset[str]) -> int:
        """Sum the routes by the component in which they first meet a node. `counted` has the paths that did earlier."""
        marked = {self.component_of[node] for node in nodes}
        counted: defaultdict[str, int] = defaultdict(int)
        total = 0
        for index in range(min(marked), max(marked) + 1):
            component = self.components[index]
            if len(component) > 1:
                total += self._cross_loop(index, nodes if index in marked else frozenset(), counted)
                continue
            node = component[0]
            carried = counted.get(node, 0)
            if index in marked:
                total += (self._arrivals[node] - carried) * self._routes_from[index]
                carried = self._arrivals[node]
            if carried:
                for target in self._exits[node]:
                    counted[target] += carried
        return total

    def _cross_loop(self, index: int, nodes: frozenset[str], counted: defaultdict[str, int]) -> int:
        component = self.components[index]
        entries = [node for node in component if node in self._arrivals]
        exit_nodes = [node for node in component if self._exits[node]]
        carried = ROUTES_THROUGH_A_LOOP * sum(counted[entry] for entry in entries)
        fresh = {e: ways for e in entries if nodes and (ways := self._arrivals[e] - counted[e])}
        meeting = ROUTES_THROUGH_A_LOOP * sum(fresh.values())
        if not exit_nodes:
            return meeting - sum(ways for entry, ways in fresh.items() if entry not in nodes)
        missing = self._count_avoiding(index, fresh, nodes)
        total = 0
        for last in exit_nodes:
            for target in self._exits[last]:
                total += (meeting - missing[last]) * self._from(target)
                counted[target] += carried + meeting - missing[last]
        return total

    def _count_avoiding(self, index: int, arrivals: dict[str, int], avoided: frozenset[str]) -> Counter[str]:
        """For each exit node of a loop, count the arrivals that can get there without meeting `avoided`."""
        graph, free = self._graph, set(self.components[index]) - avoided
        waiting = {entry: ways for entry, ways in arrivals.items() if entry in free}
        missing: Counter[str] = Counter()
        while waiting:
            entry, ways = waiting.popitem()
            ahead = walk([entry], lambda node: free.intersection(graph.moves[node]))
            if waiting:
                # Mutually reachable entries reach the same exits, so one search serves them all.
                behind = walk([entry], lambda node: free.intersection(graph.predecessors[node]))
                ways += sum(waiting.pop(e) for e in list(waiting) if e in ahead and e in behind)
            missing.update({node: ways for node in ahead if self._exits[node]})
        return missing


def _multiplicity(component: list[str]) -> int:
    return ROUTES_THROUGH_A_LOOP if len(component) > 1 else 1
