"""Turning what has been written down into passages, links and a program."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from storybible.formats.flows.drafts import Drafts, Part, Stretch, Way, outward
from storybible.formats.flows.joining import Joins, target_of, targets_of
from storybible.formats.flows.stretches import word_stretches
from storybible.grouping import grouped
from storybible.story.model import Conditional, Link, LinkKind, Passage, Role, Story, VariableUse
from storybible.story.script.conditions import all_of, described
from storybible.story.script.language import (
    ALWAYS,
    Assign,
    Call,
    ExecutionModel,
    GoTo,
    Halt,
    If,
    Node,
    Program,
    Resume,
    Routine,
    Stop,
    Thread,
    Variable,
    expressions_in,
    is_story_variable,
    literal,
)

MAX_LIKELY_TARGETS = 200


def finished(
    drafts: Drafts,
    title: str,
    format: str,
    start: str | None,
    setup: Sequence[Node],
    routines: Sequence[Routine],
    *,
    is_played_once: bool,
) -> Story:
    joins = Joins(drafts)
    repeatable = joins.repeatable()
    if is_played_once:
        _forget_needless_counts(drafts, joins, repeatable)
    word_stretches(drafts, joins, repeatable)
    _skip_empty_choices(drafts, joins)
    ways = grouped((drafts.blocks[way.block].passage, way) for way in drafts.ways)
    told = {name for name, part in drafts.parts.items() if part.role is Role.STORY or part.prose.length}
    passages = {
        name: _passage(part, ways.get(name, []), drafts, joins, told) for name, part in drafts.parts.items()
    }
    for routine in routines:
        routine.home = routine.name if routine.name in told else None
    for stretch in (s for name, part in drafts.parts.items() if name not in told for s in part.stretches):
        if stretch.branch:
            stretch.branch.spot = None
    program = Program(
        ExecutionModel.FLOW,
        setup,
        routines={routine.name: [routine] for routine in routines},
        unset=0,
        shares_objects=False,
        blocks=drafts.blocks,
        labels=drafts.labels,
    )
    return Story(
        title,
        start,
        format,
        {name: passage for name, passage in passages.items() if name in told},
        scripts=tuple(
            replace(passage, source="", links=()) for name, passage in passages.items() if name not in told
        ),
        program=program,
    )


def _forget_needless_counts(drafts: Drafts, joins: Joins, repeatable: Mapping[str, int]) -> None:
    """A choice that cannot be met again need not be marked as used, which would only multiply the states."""
    for option in drafts.options:
        label = literal(option.goto.target) or ""
        loop = repeatable.get(option.offered_in)
        is_met_again = loop is not None and loop in (-1, repeatable.get(label))
        if option.unused and not is_met_again and joins.ways_in[label] == 1:
            option.unused.test = ALWAYS
            if option.using and option.stretch and option.stretch.branch:
                option.stretch.branch.body.remove(option.using)


def _skip_empty_choices(drafts: Drafts, joins: Joins) -> None:
    """Let a choice with no text of its own lead straight to its target, so that its label stays with that move."""
    for option in drafts.options:
        stretch, label = option.stretch, literal(option.goto.target) or ""
        if not (stretch and stretch.branch and joins.ways_in[label] == 1):
            continue
        *changes, last = stretch.branch.body or [ALWAYS]
        is_bare = not option.has_text and all(isinstance(each, Assign) for each in changes)
        if is_bare and isinstance(last, GoTo) and not last.back:
            option.body[-1:], stretch.branch.body = stretch.branch.body, []
            drafts.blocks[label].body.clear()
            stretch.end = stretch.start


def _passage(part: Part, ways: list[Way], drafts: Drafts, joins: Joins, told: set[str]) -> Passage:
    links = [link for way in ways for link in _links(way, part, drafts, joins)]
    uses = list(part.uses)
    for node, file, stretch in part.code:
        for each, is_set in _expressions(node):
            other_file = file if file != part.file else None
            if isinstance(each, Variable) and is_story_variable(each.name):
                uses.append(VariableUse(each.name, each.line or node.line, is_set, other_file))
            elif isinstance(each, Call) and each.name in told and each.name != part.name:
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
        speakers=tuple(part.speakers),
        ends=any(_ends(way) and joins.ways_in[way.block] for way in ways),
    )


def _ends(way: Way) -> bool:
    return isinstance(way.node, Stop) and way.node.kind is not Halt.OUT


def _expressions(root: Node) -> Iterator[tuple[Node, bool]]:
    """Yield what a statement works out, but not its body, each with whether it is being set."""
    pending, seen = [root], {root}
    while pending and not isinstance(root, If):
        node = pending.pop()
        yield node, False
        if isinstance(node, Assign):
            seen.add(node.target)
            yield node.target, True
        fresh = [each for each in expressions_in(node) if each not in seen]
        seen.update(fresh)
        pending += fresh


def _condition(stretch: Stretch | None, *, written_only: bool = False) -> str | None:
    tests = [each.test for each in outward(stretch) if each.is_written or not written_only]
    return described(all_of(reversed(tests))) or None


def _links(way: Way, part: Part, drafts: Drafts, joins: Joins) -> list[Link]:
    """A computed link is given once for each passage that it may lead to, and as typed if there may be others."""
    if (link := _link(way, part, drafts, joins)) is None or link.kind is not LinkKind.COMPUTED:
        return [link] if link else []
    held = [drafts.blocks[label].passage for label in targets_of(way) if label in drafts.blocks]
    likely = drafts.likely[:MAX_LIKELY_TARGETS]
    return [replace(link, target=name) for name in held or (link.target, *likely) if name != part.name]


def _link(way: Way, part: Part, drafts: Drafts, joins: Joins) -> Link | None:
    node, label = way.node, target_of(way)
    file: Path | None = way.file if way.file != part.file else None
    if isinstance(node, Stop) or (
        isinstance(node, Resume) and not node.instead and node not in joins.returns
    ):
        return None
    if isinstance(node, Resume) and not node.instead:
        target = joins.returns[node]
    elif label is None:
        wording = described(next(iter(expressions_in(node))))
        return Link(
            f"-> {wording}",
            LinkKind.COMPUTED,
            "",
            node.line,
            _condition(way.stretch, written_only=True),
            file,
        )
    else:
        target = drafts.blocks[label].passage if label in drafts.blocks else label
    if target == part.name:
        return None
    if target in drafts.parts and (
        isinstance(node, Thread) or node.gathers or (isinstance(node, GoTo) and node.stays)
    ):
        return Link(target, LinkKind.INCLUDE, "", node.line, _condition(way.stretch), file)
    condition, option = _condition(way.stretch, written_only=True), way.option
    if option:
        option.goto.passage = target
    if option and option.label:
        return Link(target, LinkKind.CHOICE, option.label, option.line, condition, file)
    return Link(target, LinkKind.JUMP, "", node.line or part.line, condition, file)
