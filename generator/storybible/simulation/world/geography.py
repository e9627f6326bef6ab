"""The proximity of two places, from 0 to 1, by containment, borders and the shortest road."""

import math
from collections.abc import Iterable, Mapping

import networkx as nx

from storybible.simulation.world.clock import DAY_MINUTES, Distance

SAME_PLACE = 1.0
SAME_REGION = 0.7
ADJACENT_REGION = 0.4
# (maximum days of travel, proximity)
BY_ROAD = ((1, 0.2), (2, 0.1))
FAR = 0.05


class Geography:
    """Roads are undirected. For a place in no declared region, its outermost container acts as the region."""

    def __init__(
        self, nesting: "nx.DiGraph[str]", regions: Iterable[str], roads: Mapping[tuple[str, str], Distance]
    ) -> None:
        """`nesting` holds every place, with an edge from each container to what it contains."""
        declared = set(regions)
        self._regions: dict[str, set[str]] = {}
        self._roads: nx.Graph[str] = nx.Graph()
        self._roads.add_nodes_from(nesting)
        self._roads.add_edges_from((a, b, {"minutes": road.minutes}) for (a, b), road in roads.items())
        for place in nx.topological_sort(nesting):
            parents = [] if place in declared else list(nesting.predecessors(place))
            self._regions[place] = {region for p in parents for region in self._regions[p]} or {place}
            # Moving between a town and its rooms takes no time. Crossing a region does, so it gets no edge.
            self._roads.add_edges_from((p, place, {"minutes": 0}) for p in parents if p not in declared)

        same_spot = nx.Graph([ends for ends, road in roads.items() if road == Distance(0)])
        self._spot = {p: n for n, places in enumerate(nx.connected_components(same_spot)) for p in places}
        self._borders: dict[str, set[str]] = {place: set() for place in nesting}
        for ends in (ends for ends, road in roads.items() if road.is_border):
            for here, there in (ends, ends[::-1]):
                for region in self._regions[here]:
                    self._borders[region] |= self._regions[there]
        self._minutes_from: dict[str, dict[str, float]] = {}

    def proximity(self, here: str | None, there: str | None) -> float:
        if here == there:
            return SAME_PLACE
        if here is None or there is None:
            return FAR
        if here in self._spot and self._spot[here] == self._spot.get(there):
            return SAME_PLACE
        if self._regions[here] & self._regions[there]:
            return SAME_REGION
        if any(self._borders[region] & self._regions[there] for region in self._regions[here]):
            return ADJACENT_REGION
        minutes = self._minutes(here, there)
        return next((proximity for days, proximity in BY_ROAD if minutes <= days * DAY_MINUTES), FAR)

    def _minutes(self, here: str, there: str) -> float:
        if here not in self._minutes_from:
            self._minutes_from[here] = nx.multi_source_dijkstra_path_length(
                self._roads, {here, *self._regions[here]}, BY_ROAD[-1][0] * DAY_MINUTES, "minutes"
            )
        return min(self._minutes_from[here].get(place, math.inf) for place in (there, *self._regions[there]))
