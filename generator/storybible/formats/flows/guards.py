"""Rewriting the guards on stretches of prose, once every edge of the graph is known."""

from collections import defaultdict
from collections.abc import Mapping

from storybible.formats.flows.control_flow import ANY_OTHER_RETURN, ControlFlow, dominators, target_of
from storybible.formats.flows.graph import FlowEdge, FlowGraph, GuardedSpan, enclosing
from storybible.grouping import grouped
from storybible.story.script.conditions import described
from storybible.story.script.ir import ALWAYS, Constant, GoTo, Halt, Operation, Stop, Variable, literal
from storybible.story.script.values import TRUE

_OUTSIDE = "outside"

Region = GuardedSpan | str
"""The text of a choice, or a whole passage by its name."""


def describe_guards(graph: FlowGraph, analysis: ControlFlow, loop_ids: Mapping[str, int]) -> None:
    """Make sibling choices exclusive, weaken the guards that a jump bypasses, and drop those that always hold."""
    for number, option in enumerate(graph.options):
        if option.stretch and option.offered_in not in loop_ids:
            # As tests of one pseudo-variable, the choices of a block are provably mutually exclusive.
            chosen = (Variable(f"#chosen:{option.offered_in}"), Constant(number))
            option.stretch.test = Operation("is", chosen, text=option.stretch.test.text)
    entered: dict[GuardedSpan, None] = {}
    entries: defaultdict[Region, list[str]] = defaultdict(list)
    for edge in graph.edges:
        if edge.node.line and (label := target_of(edge)) in graph.blocks:
            here = set(_regions(graph, edge.block, edge.stretch))
            for region in _regions(graph, label, graph.stretches[label]):
                if region not in here:
                    entries[region].append(label)
                    entered |= (
                        {region: None} if isinstance(region, GuardedSpan) and not region.is_sequel else {}
                    )
    for stretch in entered:
        stretch.test = Constant(TRUE, text=f"{described(stretch.test)}, or the story leads here")
    _drop_needless_guards(graph, analysis, entries)


def _regions(graph: FlowGraph, block: str, stretch: GuardedSpan | None) -> list[Region]:
    return [*enclosing(stretch), graph.blocks[block].passage]


def _drop_needless_guards(
    graph: FlowGraph, analysis: ControlFlow, entries: Mapping[Region, list[str]]
) -> None:
    """A block that dominates its region's exit is seen by every reader of that region."""
    exits = {edge.block for edge in graph.edges if _may_leave(edge, graph)}
    members = grouped(
        (region, label)
        for label, stretch in graph.stretches.items()
        for region in _regions(graph, label, stretch)
        if isinstance(region, str) or (region.first_block and not region.is_sequel)
    )
    for region, labels in members.items():
        inside, around = set(labels), region if isinstance(region, GuardedSpan) else None
        successors = {}
        for label in labels:
            targets = [target for target in analysis.successors[label] if target != ANY_OTHER_RETURN]
            successors[label] = [target if target in inside else _OUTSIDE for target in targets]
            successors[label] += [_OUTSIDE] if label in exits or not targets else []
        first = region if isinstance(region, str) else region.first_block or ""
        for label in dominators([first, *entries.get(region, ())], successors, _OUTSIDE) & inside:
            stretch = graph.stretches[label]
            if stretch and stretch.is_sequel and stretch.outer is around:
                stretch.test = ALWAYS


def _may_leave(edge: FlowEdge, graph: FlowGraph) -> bool:
    node = edge.node
    if isinstance(node, Stop):
        return node.kind is Halt.END or (node.kind is Halt.DONE and not edge.has_pending_choices)
    if isinstance(node, GoTo):
        called = graph.blocks.get(literal(node.target) or "")
        return node.unwinds or bool(node.back and not (called and called.can_return))
    return True
