"""Checks on conditions: those that name an unknown passage, test for an impossible value, or never hold."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from storybible.findings import kinds
from storybible.findings.model import Finding, FindingKind, Quote, Severity
from storybible.grouping import grouped
from storybible.play.play import Reachability
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Role, Story
from storybible.story.script import ir
from storybible.story.script.conditions import comparison, described
from storybible.story.script.operations import apply
from storybible.story.script.value_text import described_value
from storybible.story.script.values import FALSE, UNSET, Bag, Value, as_bag, options
from storybible.structure.dead_branches import MAX_NAMED, dead_branches, targets_in, values_of
from storybible.structure.unreachable import cut_off_passages
from storybible.structure.variables import set_or_read_only
from storybible.wording import NEAR_MISS_SCORE, SLIP_SCORE, counted, did_you_mean, some

LONGEST_QUOTE = 200
MAX_QUOTES = 3


def condition_findings(story: Story, routes: Routes) -> Iterator[Finding]:
    check = _ConditionChecker(story, routes)
    yield from check.unknown_passages()
    yield from check.impossible_values()
    yield from check.never_shown()
    yield from _skipped_openings(story, routes)
    yield from _skipped_sequels(story, routes)


def _skipped_sequels(story: Story, routes: Routes) -> Iterator[Finding]:
    for name, passage in story.passages.items():
        dead = (
            b for b in dead_branches(routes, name) if (stretch := passage.stretch_of(b)) and stretch.is_sequel
        )
        if quotes := tuple(filter(None, (_quote(passage, branch) for branch in dead))):
            yield kinds.NEVER_SHOWN.finding(
                f"No reader is shown some text in “{name}”, as the story always goes elsewhere before it.",
                *quotes[0].place,
                remedy="Check the lines above it, or remove it.",
                quotes=quotes[:MAX_QUOTES],
            )


def _skipped_openings(story: Story, routes: Routes) -> Iterator[Finding]:
    for name, passage in story.passages.items():
        is_top_skipped = passage.prose and routes.play.answer((name, 0)) is Reachability.NO
        if is_top_skipped and routes.answer(name) is not Reachability.NO:
            yield kinds.NEVER_SHOWN.finding(
                f"No reader is shown the text at the top of “{name}”, as every way in goes straight to one of its "
                "stitches.",
                *passage.place,
                remedy="Divert to the knot itself, or move the text.",
            )


class _ConditionChecker:
    """Run the checks in order. A test that one has reported is `_explained`, and is not also reported as dead."""

    def __init__(self, story: Story, routes: Routes) -> None:
        self._story, self._routes = story, routes
        self._explained: set[ir.Node] = set()
        homes = grouped((r.home, r) for routines in story.program.routines.values() for r in routines)
        blocks = grouped((b.passage, node) for b in story.program.blocks.values() for node in b.body)
        self._code = [
            (passage, node)
            for name, passage in story.passages.items()
            for node in ir.nodes_in((*(passage.script or ()), *homes.get(name, ()), *blocks.get(name, ())))
        ]

    def unknown_passages(self) -> Iterator[Finding]:
        names, reported = sorted(self._story.passages), set()
        for passage, node in self._code:
            if (name := _tested_passage(node)) and name not in self._story.passages:
                self._explained.add(node)
                if (passage.name, name) not in reported:
                    reported.add((passage.name, name))
                    hint = did_you_mean(name, names, SLIP_SCORE)
                    problem = f"“{passage.name}” tests for a visit to “{name}”, but there is no such passage."
                    yield _finding(kinds.UNKNOWN_PASSAGE, problem, hint, [name], passage, node)

    def impossible_values(self) -> Iterator[Finding]:
        found = grouped(
            (miss, (passage, node))
            for passage, node in self._code
            if (miss := self._impossible_test(node))
            and self._routes.answer(passage.name) is not Reachability.NO
        )
        for (path, value), places in found.items():
            self._explained.update(node for _, node in places)
            held, name = self._routes.play.held[path], ir.shown_path(path)
            hint = did_you_mean(value, _strings(held), NEAR_MISS_SCORE) if isinstance(value, str) else ""
            where = some(dict.fromkeys(passage.name for passage, _ in places), MAX_NAMED)
            tested = described_value(value)
            problem = f"{name} is tested for {tested} in {where}, but is only ever {described_value(held)}."
            yield _finding(kinds.IMPOSSIBLE_VALUE, problem, hint, [name, str(value)], *places[0])

    def never_shown(self) -> Iterator[Finding]:
        cut_off = set(cut_off_passages(self._story, self._routes))
        never_set = {variable.name for variable in set_or_read_only(self._story) if not variable.set_at}

        def is_reportable(passage: Passage, branch: ir.Branch, test: ir.Node) -> bool:
            parts = list(ir.nodes_in([test]))
            names = {node.name for node in parts if isinstance(node, ir.Variable)}
            # A constant test is the author's way of commenting something out.
            is_explained = not names or names & never_set or not self._explained.isdisjoint(parts)
            targets = targets_in(branch)
            tested_passages = {
                *map(_tested_passage, parts),
                *(n.removeprefix(ir.COUNT) for n in names if n.startswith(ir.COUNT)),
            }
            is_explained = is_explained or not cut_off.isdisjoint(tested_passages)
            return (
                not is_explained and cut_off.isdisjoint(targets) and bool(targets or _quote(passage, branch))
            )

        found = grouped(
            (described(test), (passage, branch, test))
            for passage in self._story.passages.values()
            if passage.role is not Role.CODE
            for branch in dead_branches(self._routes, passage.name)
            if is_reportable(passage, branch, test := passage.whole_test(branch))
        )
        for condition, places in found.items():
            passage, branch, test = places[0]
            where = some(dict.fromkeys(each.name for each, _, _ in places), MAX_NAMED)
            what = counted(len(places), "piece") + " of text" if places[1:] else "some text"
            what = "a link" if not places[1:] and targets_in(branch) else what
            problem = (
                f"No reader is shown {what} in {where}: the condition {condition} never holds there."
                f"{values_of(self._routes, test)}"
            )
            quotes = tuple(filter(None, (_quote(each, dead) for each, dead, _ in places[:MAX_QUOTES])))
            file = quotes[0].file if quotes and quotes[0].passage == passage.name else passage.file
            place = (passage.name, file, branch.line or test.line or passage.line)
            tested = dict.fromkeys(ir.shown_path(variable.path) for variable in ir.variables_in(test))
            yield kinds.NEVER_SHOWN.finding(problem, *place, subjects=tested, quotes=quotes)

    def _impossible_test(self, test: ir.Node) -> tuple[str, Value] | None:
        """Return the path and the constant, if a test looks for a string or a number that the path never holds."""
        if not isinstance(test, ir.Operation) or test.operator not in ("is", "==", "contains"):
            return None
        whole, part = test.operands
        if isinstance(whole, ir.Constant) and test.operator != "contains":
            whole, part = part, whole
        if not isinstance(whole, ir.Variable) or not isinstance(part, ir.Constant) or not whole.is_fixed:
            return None
        held, value = self._routes.play.held.get(whole.path, UNSET), part.value
        # Tests for zero or the empty string are usually defensive.
        if not value or not isinstance(value, str | int | float) or held is UNSET:
            return None
        if whole.name not in self._assigned_constants or value in self._assigned_constants[whole.name]:
            return None
        kept = (option for option in options(held) if option is not UNSET)
        return (whole.path, value) if all(apply(test.operator, [o, value]) is FALSE for o in kept) else None

    @cached_property
    def _assigned_constants(self) -> dict[str, set[Value]]:
        """The constants in the expressions assigned to each variable, even in unreachable code."""
        assigned: dict[str, set[Value]] = {}
        program = self._story.program
        elsewhere = chain(program.setup, *program.routines.values()) if program.is_flow else ()
        for node in (*(node for _, node in self._code), *ir.nodes_in(elsewhere)):
            if isinstance(node, ir.Assign):
                constants = (
                    each.value for each in ir.nodes_in([node.value]) if isinstance(each, ir.Constant)
                )
                assigned.setdefault(node.target.name, set()).update(constants)
        return assigned


def _tested_passage(node: ir.Node) -> str | None:
    if isinstance(node, ir.Variable) and node.name.startswith(ir.VISITS):
        return node.name.removeprefix(ir.VISITS)
    compared = comparison(node)
    if compared and compared[0].name in (ir.PASSAGE, ir.PREVIOUS, ir.ELSEWHERE) and not compared[0].keys:
        return compared[2] if isinstance(compared[2], str) else None
    return None


def _strings(held: Value) -> list[str]:
    items = (i for o in options(held) for i in (as_bag(o).possible if isinstance(o, tuple | Bag) else (o,)))
    return [item for item in items if isinstance(item, str)]


def _quote(passage: Passage, branch: ir.Branch) -> Quote | None:
    stretch = passage.stretch_of(branch)
    if not stretch or not any(map(str.isalnum, text := passage.prose[stretch.start : stretch.end])):
        return None
    start = stretch.end - len(text.lstrip())
    return Quote(text.strip()[:LONGEST_QUOTE], passage.name, passage.file_at(start), passage.line_at(start))


def _finding(
    kind: FindingKind, problem: str, hint: str, subjects: list[str], passage: Passage, node: ir.Node
) -> Finding:
    """A `hint` means a likely typo, which is more severe than something not yet written."""
    line = next((each.line for each in ir.nodes_in([node]) if each.line), passage.line)
    severity = Severity.MAJOR if hint else None
    return kind.finding(
        problem, passage.name, passage.file, line, subjects=subjects, remedy=hint, severity=severity
    )
