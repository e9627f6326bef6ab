"""The builder through which a front end emits a story: prose, statements and basic blocks, in source order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from storybible.errors import StoryBibleError
from storybible.formats.flows.graph import FlowChoice, FlowEdge, FlowGraph, FlowPassage, GuardedSpan
from storybible.formats.prose_buffer import ProseBuffer
from storybible.story.model import Role
from storybible.story.script import ir
from storybible.story.script.conditions import all_of, described, none_of
from storybible.story.script.values import TRUE

MAX_NESTING = 80
MAX_LABEL_LENGTH = 60
_QUOTES = '"“”'
_THIS_FAR = "the reader gets this far"


@dataclass
class Cursor:
    """The insertion point for the next statement.

    Attributes:
        option: The choice whose text this is, until control flow merges with another's.
        needs: The described condition of each choice that may have been offered so far. None if there can be none.
        is_terminated: Whether control has certainly left, so that further code is unreachable.
    """

    block: str
    body: list[ir.Node]
    option: FlowChoice | None = None
    needs: list[str] | None = None
    is_terminated: bool = False


class Arm(NamedTuple):
    """One arm of a conditional, and the callback that emits its body. `wording` describes a generated test."""

    test: ir.Node
    write: Callable[[], object]
    wording: str | None = None


def visit_count(name: str) -> ir.Variable:
    return ir.Variable(ir.COUNT + name)


def increment(counter: ir.Variable) -> ir.Assign:
    return ir.Assign(counter, ir.operation("+", counter, ir.Constant(1)))


def nesting_error(file: Path, line: int) -> StoryBibleError:
    problem = f"Choices and conditions are nested more than {MAX_NESTING} deep here."
    return StoryBibleError(
        problem, remedy="Move the inner ones into a passage of their own.", file=file, line=line
    )


class FlowBuilder:
    """`part` is the passage being built. A front end may save and restore `cursor`."""

    def __init__(self) -> None:
        self.graph = FlowGraph()
        self.cursor = Cursor("", [])
        self.file, self.line = Path(), 0
        self._stretch: GuardedSpan | None = None
        self._depth = self._label_count = 0
        self._is_glued = False
        self._paragraph_start: tuple[FlowPassage, int] | None = None

    def open(self, name: str, source: str, file: Path, line: int, role: Role = Role.STORY) -> FlowPassage:
        """Begin a passage. Call `begin`, or set the cursor, before adding statements to it."""
        self.close()
        self.part = self.graph.parts[name] = FlowPassage(
            name, source, file, line, ProseBuffer(lambda _: self.line), role
        )
        self.file, self.line = file, line
        return self.part

    def close(self) -> None:
        self._close_stretches(None)

    def new_label(self) -> str:
        self._label_count += 1
        return f"/{self._label_count}"

    def write(self, text: str, line: int) -> None:
        if text.strip():
            self._ensure_block()
            self._is_glued, marks = False, self.part.file_marks
            if (marks[-1][1] if marks else self.part.file) != self.file:
                marks.append((self.part.prose.length, self.file))
        self.line = line
        self.part.prose.write(text, 0, " ")

    def say(self, value: str | ir.Node) -> None:
        """Emit what the engine prints here. The prose, by contrast, holds every alternative."""
        if not self.cursor.is_terminated:
            self.cursor.body.append(ir.Say(_node(value)))

    def write_label(self, text: str, line: int) -> None:
        start = self.part.prose.length
        self.write(text, line)
        self.part.label_spans.append((start, self.part.prose.length))
        self.new_paragraph()

    def end_line(self, gap: str = "\n") -> None:
        if not self._is_glued:
            self.part.prose.space(gap)

    def new_paragraph(self) -> None:
        """Glue does not reach back over this, as the text before it is on another path."""
        self._is_glued, self._paragraph_start = False, (self.part, self.part.prose.length)
        self.part.prose.space("\n\n")

    def glue(self) -> None:
        self._is_glued = True
        if self._paragraph_start != (self.part, self.part.prose.length):
            self.part.prose.glue()

    def add(self, node: ir.Node) -> None:
        self._ensure_block()
        self.cursor.body.append(node)
        self.record_uses(node)

    def record_uses(self, node: ir.Node) -> None:
        """Record the variables and calls in an expression, without emitting it."""
        self.part.code.append((node, self.file, self._stretch))

    def begin(self, label: str, option: FlowChoice | None = None, *, is_sequel: bool = True) -> ir.Block:
        """Begin a block. If it `is_sequel`, its prose is guarded, as readers may have left before it."""
        if is_sequel:
            if self._stretch and self._stretch.is_sequel:
                self._close_stretches(self._stretch.outer)
            self._open_stretch(ir.Constant(TRUE, text=_THIS_FAR)).is_sequel = True
        block = self.graph.blocks[label] = ir.Block(self.part.name, len(self.graph.blocks))
        stretch = self.graph.stretches[label] = self._stretch
        self.cursor = Cursor(label, block.body, option)
        if stretch and not (stretch.branch or stretch.first_block):
            stretch.first_block, stretch.branch = (
                label,
                ir.Branch(ir.ALWAYS, [], stretch.spot, line=self.line),
            )
            block.within = stretch.outer.spot if stretch.outer else None
            block.body.append(ir.If([stretch.branch]))
            self.cursor.body = stretch.branch.body
        return block

    def go(self, target: str | ir.Node, line: int = 0, *, unwinds: bool = False) -> None:
        self._terminate(ir.GoTo(_node(target), gathers=self._has_pending_choices, unwinds=unwinds, line=line))

    def join(self, cursors: Iterable[Cursor], label: str) -> None:
        """Emit a jump to `label` at each cursor that is not terminated."""
        for self.cursor in cursors:
            if not self.cursor.is_terminated:
                self.go(label)

    def call(self, target: str | ir.Node, line: int, *, stays: bool = False) -> ir.Block:
        """Emit a tunnel call, and begin and return the block that it returns to."""
        back, option = self.new_label(), self.cursor.option
        self._terminate(ir.GoTo(_node(target), back, self._has_pending_choices, stays, line=line))
        block = self.begin(back, option)
        block.is_way_back = True
        return block

    def thread(self, target: str | ir.Node, own: Sequence[str], line: int, *, offers: bool) -> None:
        self._add_edge(ir.Thread(_node(target), tuple(own), line=line))
        if offers:
            self.cursor.needs = self.cursor.needs or []

    def resume(self, otherwise: ir.Halt, line: int, instead: ir.Node | None = None) -> None:
        self._add_edge(ir.Resume(instead, self._has_pending_choices, line=line))
        self.stop(otherwise, line)

    def stop(self, kind: ir.Halt, line: int = 0) -> None:
        needs = tuple(filter(None, self.cursor.needs or ()))
        self._terminate(ir.Stop(kind, self.part.name, needs, line=line or self.line))

    def fail_unless(self, test: ir.Node, line: int) -> None:
        """Emit a run-time check. It is no branch of the author's, so it has no spot."""
        failure = ir.Stop(ir.Halt.OUT, self.part.name, line=line)
        self.add(ir.If([ir.Branch(ir.operation("not", test), [failure])], line=line))

    def stop_all(self, cursors: Iterable[Cursor], kind: ir.Halt) -> None:
        for self.cursor in cursors:
            if not self.cursor.is_terminated:
                self.stop(kind)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise nesting_error(self.file, self.line)
        yield
        self._depth -= 1

    def conditional(self, arms: Iterable[Arm], line: int) -> None:
        """Emit an if / else-if chain."""
        self.add(node := ir.If([], line=line))
        outer, around, edges = self.cursor, self._stretch, len(self.graph.edges)
        ends: list[Cursor] = []
        earlier: list[ir.Node] = []
        for test, write, wording in arms:
            shown = all_of((_negation(earlier), test)) if wording is None else ir.Constant(TRUE, text=wording)
            stretch = self._open_stretch(shown, ir.Branch(test, line=test.line or line))
            assert stretch.branch
            node.branches.append(stretch.branch)
            self.record_uses(test)
            self.cursor = replace(outer, body=stretch.branch.body, needs=None if outer.needs is None else [])
            if earlier:
                self.part.prose.separate()
            with self.nested():
                write()
            self._close_stretches(around)
            ends.append(self.cursor)
            earlier.append(test)
        for end, branch in zip(ends, node.branches, strict=True):
            if end.needs is not None and end.block == outer.block and not end.is_terminated:
                outer.needs = outer.needs or []
                outer.needs += [need or described(branch.test) for need in end.needs]
        self.cursor = outer
        if len(self.graph.edges) > edges:
            self._merge(outer, ends, is_exhaustive=ir.ALWAYS in earlier)

    def unparsed(self, jumps: Iterable[Callable[[], object]], line: int) -> None:
        """Over-approximate a line with a syntax error: it may change any state, and take any of its `jumps`."""
        self.add(ir.Signal(ir.Effect.FORGET))
        self.add(ir.Signal(ir.Effect.UNDO))
        if arms := [Arm(ir.unknown(), jump, "this line allows") for jump in jumps]:
            self.conditional(arms, line)

    @contextmanager
    def option(
        self,
        choice: ir.Choice,
        label: str,
        test: ir.Node,
        content: str,
        *,
        is_once: bool,
        is_counted: bool = False,
    ) -> Iterator[None]:
        """Emit a choice. The `with` body emits the text that it leads to, and the cursor is then restored.

        Args:
            label: Its label as prose; empty for a fallback.
            content: The label of the block that holds its text.
            is_counted: Whether anything but the choice itself reads its visit count.
        """
        self._ensure_block()
        outer, around, self.line = self.cursor, self._stretch, choice.line
        option = FlowChoice(
            label, choice.line, outer.block, ir.GoTo(ir.Constant(content), line=choice.line), choice.body
        )
        self.graph.options.append(option)
        choice.body.append(option.goto)
        offer: ir.Node = choice
        if is_once:
            option.once_guard = ir.Branch(ir.operation("<", visit_count(content), ir.Constant(1)), [offer])
            offer = ir.If([option.once_guard])
        self.record_uses(choice)
        self.new_paragraph()
        if test is not ir.ALWAYS:
            self.record_uses(test)
            offer = ir.If([branch := ir.Branch(test, [offer], line=choice.line)])
            self._open_stretch(test, branch).is_written = True
        outer.body.append(offer)
        outer.needs = outer.needs or []
        outer.needs.append(described(test))
        short = label if len(label) <= MAX_LABEL_LENGTH else label[:MAX_LABEL_LENGTH].rstrip() + "…"
        wording = f"the reader chooses “{short.strip(_QUOTES)}”" if label else "there is nothing to choose"
        option.stretch = self._open_stretch(ir.Constant(TRUE, text=wording))
        option.stretch.is_choice = bool(label)
        self.begin(content, option, is_sequel=False)
        if is_once or is_counted:
            self.add(once_increment := increment(visit_count(content)))
            option.once_increment = None if is_counted else once_increment
        with self.nested():
            yield
        spans = self.part.label_spans
        option.has_text = self.part.prose.length > max(option.stretch.start, spans[-1][1] if spans else 0)
        self._close_stretches(around)
        self.new_paragraph()
        self.cursor = outer

    @property
    def _has_pending_choices(self) -> bool:
        return self.cursor.needs is not None

    def _merge(self, outer: Cursor, ends: list[Cursor], *, is_exhaustive: bool) -> None:
        """Begin a join block after a conditional that has edges in it."""
        elsewhere = [end for end in ends if end.block != outer.block]
        outer.is_terminated = is_exhaustive and all(
            end.is_terminated or end.block != outer.block for end in ends
        )
        if not all(cursor.is_terminated for cursor in (outer, *elsewhere)):
            self.join([*elsewhere, outer], label := self.new_label())
            self.begin(label, outer.option)

    def _ensure_block(self) -> None:
        """Dead code is kept, in a block with no predecessor."""
        if self.cursor.is_terminated:
            self.begin(self.new_label())

    def _add_edge(self, node: ir.GoTo | ir.Thread | ir.Resume | ir.Stop) -> None:
        self.add(node)
        cursor = self.cursor
        self.graph.edges.append(
            FlowEdge(node, cursor.block, self._stretch, cursor.option, self.file, self._has_pending_choices)
        )

    def _terminate(self, node: ir.GoTo | ir.Stop) -> None:
        self._add_edge(node)
        self.cursor.is_terminated = True

    def _open_stretch(self, test: ir.Node, branch: ir.Branch | None = None) -> GuardedSpan:
        stretches = self.part.stretches
        self._stretch = GuardedSpan(
            (self.part.name, len(stretches) + 1), test, self._stretch, self.part.prose.length
        )
        if branch:
            self._stretch.branch, self._stretch.is_written, branch.spot = branch, True, self._stretch.spot
        stretches.append(self._stretch)
        return self._stretch

    def _close_stretches(self, around: GuardedSpan | None) -> None:
        while self._stretch and self._stretch is not around:
            self._stretch.end, self._stretch = self.part.prose.length, self._stretch.outer


def _node(target: str | ir.Node) -> ir.Node:
    return ir.Constant(target) if isinstance(target, str) else target


def _negation(tests: list[ir.Node]) -> ir.Node:
    """The `else` of “not lit” reads better as “lit”."""
    match tests:
        case [ir.Operation(operator="not", operands=[inner])] if inner.text:
            return inner
    return none_of(tests)
