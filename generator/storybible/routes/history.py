"""What a reader has behind them on reaching a passage. Sets are integers, one bit a member."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TypeVar

from storybible.grouping import grouped
from storybible.routes.network import Network

MemberT = TypeVar("MemberT")

_EVERYTHING = -1
_DIGITS = bytes.maketrans(b"01", b"\0\1")


@dataclass(frozen=True)
class Choice:
    """A link taken where there were others. The label is empty where the story itself decides."""

    passage: str
    label: str
    target: str
    condition: str | None = None


def members(bits: int, universe: Sequence[MemberT]) -> tuple[MemberT, ...]:
    return tuple(compress(universe, f"{bits:b}"[::-1].encode().translate(_DIGITS)))


class History:
    """What readers have met, and chosen, before each passage.

    Attributes:
        certain: For each passage on a route, the passages that every reader has met first.
        possible: The passages that at least one reader has met first.
        chosen: The members of `choices` that every reader has made.
    """

    def __init__(self, graph: Network, stages: list[list[str]], order: Sequence[str]) -> None:
        self._graph = graph
        self.bit = {name: 1 << index for index, name in enumerate(order)}
        self.choices: list[Choice] = []
        sure = {screen: self._bits(graph.sure[screen]) for screen in graph.screens}
        met = self._on_every_way({(s, t): sure[s] for s in graph.screens for t in graph.moves[s]})
        made = self._on_every_way(self._number_choices())
        earlier = self._on_some_way(stages)
        self.certain: dict[str, int] = {}
        self.possible: dict[str, int] = {}
        self.chosen: dict[str, int] = {}
        for screen in graph.screens:
            above = 0
            for name in graph.shown[screen]:
                self.certain[name] = self.certain.get(name, _EVERYTHING) & (
                    met[screen] | above & sure[screen]
                )
                self.possible[name] = self.possible.get(name, 0) | earlier[screen] | above
                self.chosen[name] = self.chosen.get(name, _EVERYTHING) & made[screen]
                above |= self.bit[name]

    def _bits(self, names: Iterable[str]) -> int:
        return sum(self.bit[name] for name in names)

    def _number_choices(self) -> dict[tuple[str, str], int]:
        """Give each choice a bit. The states of one screen share theirs."""
        graph, screen_of, bits = self._graph, self._graph.screen_of, {}
        ways = [
            (node, t) for node in graph.screens for t in graph.moves[node] if t not in graph.interruptions
        ]
        options = grouped(
            (screen_of[node], (screen_of[t], graph.moves[node][t][1].label)) for node, t in ways
        )
        forks = {screen for screen, found in options.items() if len(set(found)) > 1}
        numbers: dict[tuple[str, str, str], int] = {}
        for node, target in ways:
            if (screen := screen_of[node]) in forks:
                link = graph.moves[node][target][1]
                if (key := (screen, screen_of[target], link.label)) not in numbers:
                    numbers[key] = len(self.choices)
                    self.choices.append(Choice(screen, link.label, screen_of[target], link.condition))
                bits[node, target] = 1 << numbers[key]
        return bits

    def _on_every_way(self, gains: dict[tuple[str, str], int]) -> dict[str, int]:
        """For each screen, return the bits that every way to it collects. `gains` gives each move's bits."""
        graph = self._graph
        held = dict.fromkeys(graph.screens, _EVERYTHING) | dict.fromkeys(graph.starts, 0)
        graph.settle(
            held, lambda screen, target: held[target] & (held[screen] | gains.get((screen, target), 0))
        )
        return held

    def _on_some_way(self, stages: list[list[str]]) -> dict[str, int]:
        graph = self._graph
        shown = {screen: self._bits(graph.shown[screen]) for screen in graph.screens}
        earlier: dict[str, int] = {}
        for stage in stages:
            bits = 0
            for screen in stage:
                for source in graph.sources[screen]:
                    bits |= earlier.get(source, 0) | shown[source]
            earlier.update(dict.fromkeys(stage, bits))
        return earlier
