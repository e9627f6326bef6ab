"""Reaching definitions over the route graph, for story facts that change, such as who is alive. Sets are bit masks."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from storybible.grouping import grouped
from storybible.routes.history import members
from storybible.routes.route_graph import RouteGraph
from storybible.story.script.ir import Spot


class Definition(NamedTuple):
    """A place in the prose that kills every earlier definition on its `track`. `start` orders those in one passage."""

    track: Hashable
    spot: Spot
    start: int


class ReachingDefinitions:
    """Which definitions can be the last on their tracks when a reader reaches a passage.

    Args:
        shows: Whether a node shows a spot to all its readers, to none, or (None) to some.
    """

    def __init__(
        self, graph: RouteGraph, definitions: Sequence[Definition], shows: Callable[[str, Spot], bool | None]
    ) -> None:
        self._graph, self._definitions = graph, definitions
        tracks = grouped((definition.track, index) for index, definition in enumerate(definitions))
        # Each track has a pseudo-definition at the starts, which stands for “not yet defined”.
        self._undefined = {track: 1 << (len(definitions) + number) for number, track in enumerate(tracks)}
        whole = {track: sum(1 << n for n in own) | self._undefined[track] for track, own in tracks.items()}
        in_order = sorted(range(len(definitions)), key=lambda index: definitions[index].start)
        by_passage = grouped((definitions[index].spot[0], index) for index in in_order)
        effects = {}
        for node in graph.nodes if definitions else ():
            gen = kill = 0
            for index in (index for name in graph.shown[node] for index in by_passage.get(name, ())):
                is_shown = shows(node, definitions[index].spot)
                if is_shown:
                    gen &= ~whole[definitions[index].track]
                    kill |= whole[definitions[index].track]
                gen |= (is_shown is not False) << index
            effects[node] = gen, kill
        self._facts = self._solve(effects) if definitions else {}

    def before(self, passage: str) -> tuple[int, ...]:
        """Return the indexes of the definitions that reach a passage."""
        return members(self._bits(passage), range(len(self._definitions)))

    def unmarked(self, passage: str) -> set[Hashable]:
        """Return the tracks on which some reader has met no definition yet."""
        return set(members(self._bits(passage) >> len(self._definitions), list(self._undefined)))

    def _bits(self, passage: str) -> int:
        bits = 0
        for node in self._graph.hosts.get(passage, ()):
            bits |= self._facts.get(node, 0)
        return bits

    def _solve(self, effects: dict[str, tuple[int, int]]) -> dict[str, int]:
        graph = self._graph
        facts = dict.fromkeys(graph.nodes, 0) | dict.fromkeys(graph.starts, sum(self._undefined.values()))

        def transfer(node: str, target: str) -> int:
            gen, kill = effects[node]
            return facts[target] | facts[node] & ~kill | gen

        graph.propagate(facts, transfer)
        return facts
