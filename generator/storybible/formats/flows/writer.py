"""Writing a flowing story down as prose and blocks, line by line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from storybible.errors import StoryBibleError
from storybible.formats.flows.drafts import Drafts, Option, Part, Stretch, Way
from storybible.formats.prose import Prose
from storybible.story.model import Role
from storybible.story.script.conditions import all_of, described, none_of
from storybible.story.script.language import (
    ALWAYS,
    COUNT,
    Assign,
    Block,
    Branch,
    Choice,
    Constant,
    GoTo,
    Halt,
    If,
    Node,
    Operation,
    Resume,
    Stop,
    Thread,
    Variable,
    operation,
)
from storybible.story.script.values import TRUE

MAX_NESTING = 80
LONGEST_LABEL_SHOWN = 60
_QUOTES = '"“”'
THIS_FAR = "the reader gets this far"


@dataclass
class Cursor:
    """Where the next statement goes.

    Attributes:
        option: The choice whose text this is, until the flow meets another's.
        needs: For each choice that may be waiting, its condition in words. None if no choice can be.
        is_closed: Whether the flow has surely left.
    """

    block: str
    body: list[Node]
    option: Option | None = None
    needs: list[str] | None = None
    is_closed: bool = False


class Case(NamedTuple):
    """A branch, and what writes it. `wording` replaces a test that the author did not write."""

    test: Node
    write: Callable[[], object]
    wording: str | None = None


def count(name: str) -> Variable:
    return Variable(COUNT + name)


def step(counter: Variable) -> Assign:
    return Assign(counter, operation("+", counter, Constant(1)))


def too_deep(file: Path, line: int) -> StoryBibleError:
    problem = f"Choices and conditions are nested more than {MAX_NESTING} deep here."
    return StoryBibleError(
        problem, remedy="Move the inner ones into a passage of their own.", file=file, line=line
    )


class Writer:
    def __init__(self) -> None:
        self.drafts = Drafts()
        self.cursor = Cursor("", [])
        self.file, self.line = Path(), 0
        self._stretch: Stretch | None = None
        self._depth = self._numbers = 0
        self._is_glued = False
        self._parted_at: tuple[Part, int] | None = None

    def open(self, name: str, source: str, file: Path, line: int, role: Role = Role.STORY) -> Part:
        """Begin a passage. Statements go nowhere until a block is begun, or the cursor is set."""
        self.close()
        self.part = self.drafts.parts[name] = Part(name, source, file, line, Prose(lambda _: self.line), role)
        self.file, self.line = file, line
        return self.part

    def close(self) -> None:
        self._close_to(None)

    def new_label(self) -> str:
        self._numbers += 1
        return f"/{self._numbers}"

    def write(self, text: str, line: int) -> None:
        if text.strip():
            self._reopen()
            self._is_glued, marks = False, self.part.file_marks
            if (marks[-1][1] if marks else self.part.file) != self.file:
                marks.append((self.part.prose.length, self.file))
        self.line = line
        self.part.prose.write(text, 0, " ")

    def write_label(self, text: str, line: int) -> None:
        start = self.part.prose.length
        self.write(text, line)
        self.part.label_spans.append((start, self.part.prose.length))
        self.new_paragraph()

    def end_line(self, gap: str = "\n") -> None:
        if not self._is_glued:
            self.part.prose.space(gap)

    def new_paragraph(self) -> None:
        """Glue does not reach back over this, as the text before it is not what a reader has just read."""
        self._is_glued, self._parted_at = False, (self.part, self.part.prose.length)
        self.part.prose.space("\n\n")

    def glue(self) -> None:
        self._is_glued = True
        if self._parted_at != (self.part, self.part.prose.length):
            self.part.prose.glue()

    def add(self, node: Node) -> None:
        self._reopen()
        self.cursor.body.append(node)
        self.note(node)

    def note(self, node: Node) -> None:
        """Record the variables and calls in an expression, without running it here."""
        self.part.code.append((node, self.file, self._stretch))

    def begin(self, label: str, option: Option | None = None, *, is_sequel: bool = True) -> Block:
        if is_sequel:
            if self._stretch and self._stretch.is_sequel:
                self._close_to(self._stretch.outer)
            self._open(Constant(TRUE, text=THIS_FAR)).is_sequel = True
        block = self.drafts.blocks[label] = Block(self.part.name, len(self.drafts.blocks))
        stretch = self.drafts.stretches[label] = self._stretch
        self.cursor = Cursor(label, block.body, option)
        if stretch and not (stretch.branch or stretch.first_block):
            stretch.first_block, stretch.branch = label, Branch(ALWAYS, [], stretch.spot, line=self.line)
            block.within = stretch.outer.spot if stretch.outer else None
            block.body.append(If([stretch.branch]))
            self.cursor.body = stretch.branch.body
        return block

    def go(self, target: str | Node, line: int = 0, *, unwinds: bool = False) -> None:
        self._leave(GoTo(_node(target), gathers=self._is_waiting, unwinds=unwinds, line=line))

    def go_on(self, cursors: Iterable[Cursor], label: str) -> None:
        """Lead each flow that has not left yet to a block."""
        for self.cursor in cursors:
            if not self.cursor.is_closed:
                self.go(label)

    def call(self, target: str | Node, line: int, *, stays: bool = False) -> Block:
        """Go somewhere that the flow comes back from, and return the block in which it then goes on."""
        back, option = self.new_label(), self.cursor.option
        self._leave(GoTo(_node(target), back, self._is_waiting, stays, line=line))
        block = self.begin(back, option)
        block.is_way_back = True
        return block

    def thread(self, target: str | Node, own: Sequence[str], line: int, *, offers: bool) -> None:
        self._note_way(Thread(_node(target), tuple(own), line=line))
        if offers:
            self.cursor.needs = self.cursor.needs or []

    def resume(self, otherwise: Halt, line: int, instead: Node | None = None) -> None:
        self._note_way(Resume(instead, self._is_waiting, line=line))
        self.stop(otherwise, line)

    def stop(self, kind: Halt, line: int = 0) -> None:
        needs = tuple(filter(None, self.cursor.needs or ()))
        self._leave(Stop(kind, self.part.name, needs, line=line or self.line))

    def stop_all(self, cursors: Iterable[Cursor], kind: Halt) -> None:
        for self.cursor in cursors:
            if not self.cursor.is_closed:
                self.stop(kind)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise too_deep(self.file, self.line)
        yield
        self._depth -= 1

    def branch_on(self, cases: Iterable[Case], line: int) -> None:
        """Write branches, of which the first whose test passes is run."""
        self.add(node := If([], line=line))
        outer, around, ways = self.cursor, self._stretch, len(self.drafts.ways)
        ends: list[Cursor] = []
        denied: list[Node] = []
        for test, write, wording in cases:
            shown = all_of((_denial(denied), test)) if wording is None else Constant(TRUE, text=wording)
            stretch = self._open(shown, Branch(test, line=test.line or line))
            assert stretch.branch
            node.branches.append(stretch.branch)
            self.note(test)
            self.cursor = replace(outer, body=stretch.branch.body, needs=None if outer.needs is None else [])
            if denied:
                self.part.prose.separate()
            with self.nested():
                write()
            self._close_to(around)
            ends.append(self.cursor)
            denied.append(test)
        for end, branch in zip(ends, node.branches, strict=True):
            if end.needs is not None and end.block == outer.block and not end.is_closed:
                outer.needs = outer.needs or []
                outer.needs += [need or described(branch.test) for need in end.needs]
        self.cursor = outer
        if len(self.drafts.ways) > ways:
            self._rejoin(outer, ends, is_exhaustive=ALWAYS in denied)

    @contextmanager
    def option(
        self, choice: Choice, label: str, test: Node, content: str, *, is_once: bool, is_counted: bool = False
    ) -> Iterator[None]:
        """Offer a choice, and write the text that it leads to. Afterwards the cursor is back where it was.

        Args:
            label: Its label as prose; empty for a fallback.
            is_counted: Whether anything but the choice itself asks if it has been taken.
        """
        self._reopen()
        outer, around, self.line = self.cursor, self._stretch, choice.line
        option = Option(
            label, choice.line, outer.block, GoTo(Constant(content), line=choice.line), choice.body
        )
        self.drafts.options.append(option)
        choice.body.append(option.goto)
        offer: Node = choice
        if is_once:
            option.unused = Branch(operation("<", count(content), Constant(1)), [offer])
            offer = If([option.unused])
        self.note(choice)
        self.new_paragraph()
        if test is not ALWAYS:
            self.note(test)
            offer = If([branch := Branch(test, [offer], line=choice.line)])
            self._open(test, branch).is_written = True
        outer.body.append(offer)
        outer.needs = outer.needs or []
        outer.needs.append(described(test))
        short = label if len(label) <= LONGEST_LABEL_SHOWN else label[:LONGEST_LABEL_SHOWN].rstrip() + "…"
        wording = f"the reader chooses “{short.strip(_QUOTES)}”" if label else "there is nothing to choose"
        option.stretch = self._open(Constant(TRUE, text=wording))
        option.stretch.is_choice = bool(label)
        self.begin(content, option, is_sequel=False)
        if is_once or is_counted:
            self.add(using := step(count(content)))
            option.using = None if is_counted else using
        with self.nested():
            yield
        spans = self.part.label_spans
        option.has_text = self.part.prose.length > max(option.stretch.start, spans[-1][1] if spans else 0)
        self._close_to(around)
        self.new_paragraph()
        self.cursor = outer

    @property
    def _is_waiting(self) -> bool:
        return self.cursor.needs is not None

    def _rejoin(self, outer: Cursor, ends: list[Cursor], *, is_exhaustive: bool) -> None:
        """Where a branch may leave, what follows the branches is a block of its own."""
        elsewhere = [end for end in ends if end.block != outer.block]
        outer.is_closed = is_exhaustive and all(end.is_closed or end.block != outer.block for end in ends)
        if not all(cursor.is_closed for cursor in (outer, *elsewhere)):
            self.go_on([*elsewhere, outer], label := self.new_label())
            self.begin(label, outer.option)

    def _reopen(self) -> None:
        """What stands after the flow has left is kept, in a block that nothing leads to."""
        if self.cursor.is_closed:
            self.begin(self.new_label())

    def _note_way(self, node: GoTo | Thread | Resume | Stop) -> None:
        self.add(node)
        cursor = self.cursor
        self.drafts.ways.append(
            Way(node, cursor.block, self._stretch, cursor.option, self.file, self._is_waiting)
        )

    def _leave(self, node: GoTo | Stop) -> None:
        self._note_way(node)
        self.cursor.is_closed = True

    def _open(self, test: Node, branch: Branch | None = None) -> Stretch:
        stretches = self.part.stretches
        self._stretch = Stretch(
            (self.part.name, len(stretches) + 1), test, self._stretch, self.part.prose.length
        )
        if branch:
            self._stretch.branch, self._stretch.is_written, branch.spot = branch, True, self._stretch.spot
        stretches.append(self._stretch)
        return self._stretch

    def _close_to(self, around: Stretch | None) -> None:
        while self._stretch and self._stretch is not around:
            self._stretch.end, self._stretch = self.part.prose.length, self._stretch.outer


def _node(target: str | Node) -> Node:
    return Constant(target) if isinstance(target, str) else target


def _denial(tests: list[Node]) -> Node:
    """The `else` of “not lit” reads better as “lit”."""
    match tests:
        case [Operation(operator="not", operands=[inner])] if inner.text:
            return inner
    return none_of(tests)
