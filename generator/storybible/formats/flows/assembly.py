"""Turning a finished `FlowGraph` into a `Story`: passages, links and a program."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from storybible.formats.flows.control_flow import ControlFlow, target_of, targets_of
from storybible.formats.flows.graph import FlowEdge, FlowGraph, FlowPassage, GuardedSpan, enclosing
from storybible.formats.flows.guards import describe_guards
from storybible.grouping import grouped
from storybible.story.model import Conditional, Link, LinkKind, Passage, Role, Story, VariableUse
from storybible.story.script import ir
from storybible.story.script.conditions import all_of, described

MAX_LIKELY_TARGETS = 200


def build_story(
    graph: FlowGraph,
    title: str,
    format: str,
    start: str | None,
    setup: Sequence[ir.Node],
    routines: Sequence[ir.Routine],
    *,
    is_played_once: bool,
) -> Story:
    """It `is_played_once` if no game can enter it again, so that only its own loops can repeat a block."""
    analysis = ControlFlow(graph)
    loop_ids = analysis.loop_ids()
    if is_played_once:
        _drop_needless_counts(graph, analysis, loop_ids)
    describe_guards(graph, analysis, loop_ids)
    _inline_empty_choices(graph, analysis)
    edges = grouped((graph.blocks[edge.block].passage, edge) for edge in graph.edges)
    shown = {name for name, part in graph.parts.items() if part.role is Role.STORY or part.prose.length}
    passages = {
        name: _passage(part, edges.get(name, []), graph, analysis, shown)
        for name, part in graph.parts.items()
    }
    for routine in routines:
        routine.home = routine.name if routine.name in shown else None
    for stretch in (s for name, part in graph.parts.items() if name not in shown for s in part.stretches):
        if stretch.branch:
            stretch.branch.spot = None
    program = ir.Program(
        ir.ExecutionModel.FLOW,
        setup,
        routines={routine.name: [routine] for routine in routines},
        unset=0,
        shares_objects=False,
        blocks=graph.blocks,
        labels=graph.labels,
    )
    return Story(
        title,
        start,
        format,
        {name: passage for name, passage in passages.items() if name in shown},
        scripts=tuple(
            replace(passage, source="", links=()) for name, passage in passages.items() if name not in shown
        ),
        program=program,
    )


def _drop_needless_counts(graph: FlowGraph, analysis: ControlFlow, loop_ids: Mapping[str, int]) -> None:
    """A once-only choice that cannot be offered again needs no counter, which would only multiply the states."""
    for option in graph.options:
        label = ir.literal(option.goto.target) or ""
        loop = loop_ids.get(option.offered_in)
        is_met_again = loop is not None and loop in (-1, loop_ids.get(label))
        if option.once_guard and not is_met_again and analysis.in_degree[label] == 1:
            option.once_guard.test = ir.ALWAYS
            if option.once_increment and option.stretch and option.stretch.branch:
                option.stretch.branch.body.remove(option.once_increment)


def _inline_empty_choices(graph: FlowGraph, analysis: ControlFlow) -> None:
    """Let a choice with no text of its own jump straight to its target, so that the link keeps its label."""
    for option in graph.options:
        stretch, label = option.stretch, ir.literal(option.goto.target) or ""
        if not (stretch and stretch.branch and analysis.in_degree[label] == 1):
            continue
        *changes, last = [each for each in stretch.branch.body if not isinstance(each, ir.Say)] or [ir.ALWAYS]
        is_bare = not option.has_text and all(isinstance(each, ir.Assign) for each in changes)
        if is_bare and isinstance(last, ir.GoTo) and not last.back:
            option.body[-1:], stretch.branch.body = stretch.branch.body, []
            graph.blocks[label].body.clear()
            stretch.end = stretch.start


def _passage(
    part: FlowPassage, edges: list[FlowEdge], graph: FlowGraph, analysis: ControlFlow, shown: set[str]
) -> Passage:
    links = [link for edge in edges for link in _links(edge, part, graph, analysis)]
    uses = list(part.uses)
    for node, file, stretch in part.code:
        for each, is_set in _expressions(node):
            other_file = file if file != part.file else None
            if isinstance(each, ir.Variable) and ir.is_story_variable(each.name):
                uses.append(VariableUse(ir.shown_path(each.name), each.line or node.line, is_set, other_file))
            elif isinstance(each, ir.Call) and each.name in shown and each.name != part.name:
                links.append(
                    Link(each.name, LinkKind.INCLUDE, "", each.line, _condition(stretch), other_file)
                )
    return Passage(
        part.name,
        part.source,
        "".join(part.prose.pieces),
        part.file,
        part.line,
        tuple(dict.fromkeys(part.tags)),
        part.role,
        tuple(dict.fromkeys(links)),
        tuple(
            Conditional(s.start, s.end, s.test, s.spot, s.is_choice, s.is_sequel)
            for s in part.stretches
            if s.end > s.start
        ),
        tuple(sorted(dict.fromkeys(uses), key=lambda use: use.line)),
        tuple(part.prose.line_marks),
        script=(),
        file_marks=tuple(part.file_marks),
        label_spans=tuple(part.label_spans),
        cues=tuple(part.cues),
        ends=any(_ends(edge) and analysis.in_degree[edge.block] for edge in edges),
    )


def _ends(edge: FlowEdge) -> bool:
    return isinstance(edge.node, ir.Stop) and edge.node.kind is not ir.Halt.OUT


def _expressions(root: ir.Node) -> Iterator[tuple[ir.Node, bool]]:
    """Yield a statement and its expressions, but not its body, each with whether it is an assignment's target."""
    pending, seen = [root], {root}
    while pending and not isinstance(root, ir.If):
        node = pending.pop()
        yield node, False
        if isinstance(node, ir.Assign):
            seen.add(node.target)
            yield node.target, True
        fresh = [each for each in ir.expressions_in(node) if each not in seen]
        seen.update(fresh)
        pending += fresh


def _condition(stretch: GuardedSpan | None, *, written_only: bool = False) -> str | None:
    tests = [each.test for each in enclosing(stretch) if each.is_written or not written_only]
    return described(all_of(reversed(tests))) or None


def _links(edge: FlowEdge, part: FlowPassage, graph: FlowGraph, analysis: ControlFlow) -> list[Link]:
    """An indirect jump gives a link for each possible target, and one as typed if there may be others."""
    if (link := _link(edge, part, graph, analysis)) is None or link.kind is not LinkKind.COMPUTED:
        return [link] if link else []
    held = [graph.blocks[label].passage for label in targets_of(edge) if label in graph.blocks]
    likely_targets = graph.likely_targets[:MAX_LIKELY_TARGETS]
    return [
        replace(link, target=name) for name in held or (link.target, *likely_targets) if name != part.name
    ]


def _link(edge: FlowEdge, part: FlowPassage, graph: FlowGraph, analysis: ControlFlow) -> Link | None:
    node, label = edge.node, target_of(edge)
    file: Path | None = edge.file if edge.file != part.file else None
    if isinstance(node, ir.Stop):
        return None
    if isinstance(node, ir.Resume) and not node.instead:
        target = analysis.returns.get(node, part.name)
    elif label is None:
        target = f"-> {described(next(iter(ir.expressions_in(node))))}"
        return Link(
            target, LinkKind.COMPUTED, "", node.line, _condition(edge.stretch, written_only=True), file
        )
    else:
        target = graph.blocks[label].passage if label in graph.blocks else label
    if target == part.name:
        return None
    if target in graph.parts and (
        isinstance(node, ir.Thread) or node.gathers or (isinstance(node, ir.GoTo) and node.stays)
    ):
        return Link(target, LinkKind.INCLUDE, "", node.line, _condition(edge.stretch), file)
    condition, option = _condition(edge.stretch, written_only=True), edge.option
    if option:
        option.goto.passage = target
    if option and option.label:
        return Link(target, LinkKind.CHOICE, option.label, option.line, condition, file)
    return Link(target, LinkKind.JUMP, "", node.line or part.line, condition, file)
