"""Static analysis of the control-flow graph: successors, loops, dominators and tunnels.

A tunnel (in Yarn, a detour) is a subroutine call: a `GoTo` with a `back` label, which a `Resume` returns to.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from storybible.formats.flows.graph import FlowEdge, FlowGraph
from storybible.grouping import grouped
from storybible.story.script.ir import AMONG, GoTo, Operation, Resume, Thread, expressions_in, literal
from storybible.story.traversal import reading_order, stages_of, walk, way_to

_ANY_LABEL, ANY_OTHER_RETURN = "*", "**"
"""Hub nodes for indirect jumps and redirected returns, which would otherwise need an edge for every pair."""


def target_of(edge: FlowEdge) -> str | None:
    """Return an edge's target label, if that is a constant."""
    return literal(next(iter(expressions_in(edge.node)), None))


def targets_of(edge: FlowEdge) -> list[str]:
    """Return an edge's possible targets. The list is empty if it may be any of `FlowGraph.labels`."""
    target = next(iter(expressions_in(edge.node)), None)
    labels = target.operands[1:] if isinstance(target, Operation) and target.operator == AMONG else (target,)
    return list(filter(None, map(literal, labels)))


class ControlFlow:
    """Analyses a graph, and stores the results that the interpreter needs in its `Block` and `GoTo` nodes.

    Attributes:
        successors: The blocks that can follow each block. A call is followed by its return point, not by its callee.
        in_degree: How many edges lead to each block, counting those from outside the story.
        returns: For each `Resume` that takes the reader to another screen, the passage that it returns to.
    """

    def __init__(self, graph: FlowGraph) -> None:
        self._graph, self._blocks = graph, graph.blocks
        self._edges = grouped((edge.block, edge) for edge in graph.edges)
        self._calls = [
            (edge, edge.node) for edge in graph.edges if isinstance(edge.node, GoTo) and edge.node.back
        ]
        self.successors: defaultdict[str, list[str]] = defaultdict(list, {_ANY_LABEL: list(graph.labels)})
        self.in_degree = Counter([*graph.parts, *graph.labels, *graph.labels])
        self.returns: dict[Resume, str] = {}
        for option in graph.options:
            self._connect(option.offered_in, literal(option.goto.target))
        for edge in graph.edges:
            self._add(edge)
        self._predecessors = grouped(
            (target, label) for label, targets in self.successors.items() for target in targets
        )
        leaving = (edge.block for edge in graph.edges if _leaves_a_tunnel(edge))
        self._returning = walk(leaving, lambda label: self._predecessors.get(label, ())).keys()
        named = {*graph.parts, *graph.labels}
        for label, block in self._blocks.items():
            block.is_junction = self.in_degree[label] > 1 or block.is_way_back
            block.can_return = label in self._returning
            block.is_way_in |= label in named
        self._classify_tunnels()

    def loop_ids(self) -> dict[str, int]:
        """Map each block that can run twice to its strongly connected component, or to -1 if it is in a tunnel."""
        after = defaultdict(list, {label: list(targets) for label, targets in self.successors.items()})
        for edge, _ in self._calls:
            after[edge.block] += targets_of(edge) or [_ANY_LABEL]
        order = reading_order(list(self._blocks), after)
        predecessors = grouped((target, label) for label in order for target in after[label])
        stages = stages_of(order, {label: predecessors.get(label, []) for label in order})
        loops = {label: n for n, stage in enumerate(stages) for label in stage if stage[1:]}
        return loops | dict.fromkeys(self._tunnel_blocks(target_of(edge) for edge, _ in self._calls), -1)

    def _connect(self, block: str, label: str | None) -> None:
        self.successors[block].append(label or _ANY_LABEL)
        self.in_degree[label or _ANY_LABEL] += 1

    def _add(self, edge: FlowEdge) -> None:
        node, label, labels = edge.node, target_of(edge), targets_of(edge) or [_ANY_LABEL]
        if isinstance(node, GoTo) and node.back:
            self._connect(edge.block, node.back)
            self.successors[edge.block].append(ANY_OTHER_RETURN)
            self.in_degree[label or _ANY_LABEL] += 1
        elif isinstance(node, Resume) and node.instead:
            for each in labels:
                self._connect(ANY_OTHER_RETURN, each)
        elif isinstance(node, GoTo) and node.unwinds:
            self.in_degree[label or _ANY_LABEL] += 1
        elif isinstance(node, GoTo | Thread):
            for each in labels:
                self._connect(edge.block, each)
        if (block := self._blocks.get(label or "")) and block.passage != self._blocks[edge.block].passage:
            block.is_way_in = True
            if isinstance(node, GoTo):
                node.passage = block.passage

    def _tunnel_blocks(self, entries: Iterable[str | None], *, deep: bool = False) -> list[str]:
        """Return the blocks reachable from `entries` that can still return. With `deep`, follow nested calls too."""

        def after(label: str) -> Iterator[str]:
            called = (target_of(e) or _ANY_LABEL for e in self._edges.get(label, ()) if deep and _is_call(e))
            return filter(self._returning.__contains__, (*self.successors.get(label, ()), *called))

        roots = filter(self._returning.__contains__, (first or _ANY_LABEL for first in entries))
        return [label for label in walk(roots, after) if label in self._blocks]

    def _classify_tunnels(self) -> None:
        """A tunnel is shown within its caller's screen, unless it has one caller and spans several passages."""
        callers = Counter(target_of(edge) for edge, _ in self._calls)
        moving: dict[GoTo, Sequence[str]] = {}
        claimed: set[str] = set()
        for edge, call in self._calls:
            if (label := target_of(edge)) and callers[label] == 1 and label not in claimed and not call.stays:
                claimed.update(tunnel := self._tunnel_blocks([label]))
                if not tunnel or len({self._blocks[each].passage for each in tunnel}) > 1:
                    moving[call] = tunnel
        staying = (target_of(edge) for edge, call in self._calls if call not in moving)
        included = set(self._tunnel_blocks(staying, deep=True))
        for edge, call in self._calls:
            assert call.back
            if call in moving and edge.block not in included and target_of(edge) not in included:
                ends = (each.node for label in moving[call] for each in self._edges.get(label, ()))
                self.returns |= {
                    end: self._blocks[call.back].passage for end in ends if isinstance(end, Resume)
                }
            else:
                self._blocks[call.back].stays = True
                call.stays |= (target_of(edge) or _ANY_LABEL) in self._returning
        for edge in self._graph.edges:
            if isinstance(node := edge.node, GoTo) and not (node.back or node.unwinds):
                node.stays = edge.block in included and target_of(edge) in included


def _is_call(edge: FlowEdge) -> bool:
    return isinstance(edge.node, GoTo) and bool(edge.node.back)


def _leaves_a_tunnel(edge: FlowEdge) -> bool:
    return isinstance(edge.node, Resume) or (isinstance(edge.node, GoTo) and edge.node.unwinds)


def dominators(entries: Sequence[str], successors: Mapping[str, Sequence[str]], last: str) -> set[str]:
    """Return the blocks on every path from one of `entries` to `last`.

    It takes one path, and keeps the blocks on it that no detour from an earlier block bypasses.
    """
    after = {**successors, "": entries}
    came_from: dict[str, str] = {}
    for label in walk([""], lambda label: after.get(label, ())):
        came_from |= {target: label for target in after.get(label, ()) if target not in came_from}
    place = {label: index for index, label in enumerate(way_to(last, came_from))}
    found, seen, furthest = set(), set(place), 0
    for label, index in place.items():
        if index >= furthest:
            found.add(label)
        pending = [label]
        while pending:
            for target in after.get(pending.pop(), ()):
                furthest = max(furthest, place.get(target, 0))
                if target not in seen:
                    seen.add(target)
                    pending.append(target)
    return found
