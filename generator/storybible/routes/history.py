"""Must and may dataflow over the route graph: what readers have met and chosen before a passage. Sets are bit masks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import TypeVar

from storybible.grouping import grouped
from storybible.routes.route_graph import RouteGraph

MemberT = TypeVar("MemberT")

MASKS_KEPT = 16_384
_EVERYTHING = -1
_DIGITS = bytes.maketrans(b"01", b"\0\1")


@dataclass(frozen=True)
class ForkChoice:
    """A link taken at a fork. The label is empty where the story itself decides."""

    passage: str
    label: str
    target: str
    condition: str | None = None


def members(bits: int, universe: Sequence[MemberT]) -> tuple[MemberT, ...]:
    """Return the members of `universe` whose bits are set."""
    return tuple(compress(universe, f"{bits:b}"[::-1].encode().translate(_DIGITS)))


class RouteHistory:
    """Passages are numbered as in `order`, and `bit` gives each one's mask.

    Attributes:
        certain: For each passage on a route, its dominators: the passages that every reader has met first.
        possible: The passages that at least one reader has met first.
        chosen: The members of `choices` that every reader has made.
    """

    def __init__(self, graph: RouteGraph, components: list[list[str]], order: Sequence[str]) -> None:
        self._graph = graph
        self.bit = {name: 1 << index for index, name in enumerate(order)}
        self.mask_of = lru_cache(MASKS_KEPT)(self._bits)
        self.choices: list[ForkChoice] = []
        sure = {node: self._bits(graph.sure[node]) for node in graph.nodes}
        met = self._on_all_paths({(s, t): sure[s] for s in graph.nodes for t in graph.moves[s]})
        made = self._on_all_paths(self._number_choices())
        earlier = self._on_any_path(components)
        self.certain: dict[str, int] = {}
        self.possible: dict[str, int] = {}
        self.chosen: dict[str, int] = {}
        for node in graph.nodes:
            above = 0
            for name in graph.shown[node]:
                self.certain[name] = self.certain.get(name, _EVERYTHING) & (met[node] | above & sure[node])
                self.possible[name] = self.possible.get(name, 0) | earlier[node] | above
                self.chosen[name] = self.chosen.get(name, _EVERYTHING) & made[node]
                above |= self.bit[name]

    def _bits(self, names: Iterable[str]) -> int:
        return sum(self.bit.get(name, 0) for name in set(names))

    def _number_choices(self) -> dict[tuple[str, str], int]:
        """Give each edge from a fork a bit. The nodes of one screen share theirs."""
        graph, screen_of, bits = self._graph, self._graph.screen_of, {}
        edges = [(node, t) for node in graph.nodes for t in graph.moves[node] if t not in graph.interruptions]
        options = grouped((screen_of[node], (screen_of[t], graph.moves[node][t].label)) for node, t in edges)
        forks = {screen for screen, found in options.items() if len(set(found)) > 1}
        numbers: dict[tuple[str, str, str], int] = {}
        for node, target in edges:
            if (screen := screen_of[node]) in forks:
                link = graph.moves[node][target]
                if (key := (screen, screen_of[target], link.label)) not in numbers:
                    numbers[key] = len(self.choices)
                    self.choices.append(ForkChoice(screen, link.label, screen_of[target], link.condition))
                bits[node, target] = 1 << numbers[key]
        return bits

    def _on_all_paths(self, gains: dict[tuple[str, str], int]) -> dict[str, int]:
        """For each node, return the bits that every path to it collects. `gains` has each edge's bits."""
        graph = self._graph
        facts = dict.fromkeys(graph.nodes, _EVERYTHING) | dict.fromkeys(graph.starts, 0)
        graph.propagate(
            facts, lambda node, target: facts[target] & (facts[node] | gains.get((node, target), 0))
        )
        return facts

    def _on_any_path(self, components: list[list[str]]) -> dict[str, int]:
        graph = self._graph
        shown = {node: self._bits(graph.shown[node]) for node in graph.nodes}
        earlier: dict[str, int] = {}
        for component in components:
            bits = 0
            for node in component:
                for source in graph.predecessors[node]:
                    bits |= earlier.get(source, 0) | shown[source]
            earlier.update(dict.fromkeys(component, bits))
        return earlier
