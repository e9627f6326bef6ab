"""Builds a passage's prose, script and links, while keeping the stack of blocks that are open."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from storybible.findings.model import FindingKind
from storybible.formats.prose_buffer import ProseBuffer
from storybible.formats.raw import RawPassage
from storybible.formats.twine.scan.result import MAX_FINDINGS, CallSite, LinkSite, ScannedPassage
from storybible.formats.twine.scan.snippet import MAX_TEXT_LENGTH, PLACEHOLDER
from storybible.story.model import Conditional, Cue, Link, LinkKind
from storybible.story.script import ir
from storybible.story.script.conditions import MAX_TERMS_SHOWN, NONE_BEFORE, all_of, described, none_of
from storybible.story.script.values import FALSE

MAX_INHERITED = 30
"""How many regions, and how many captured variables, a block takes from those round it."""


@dataclass
class _IfChain:
    """An `if`, at `index` in its block's body, that an `else` may continue.

    If other statements have split the chain, `node` is its latest part and `guard` holds if no earlier branch ran.
    """

    node: ir.If
    index: int
    guard: ir.Node = ir.ALWAYS
    tests: list[ir.Node] = field(default_factory=list)


@dataclass
class _OpenBlock:
    """`tests` are the enclosing conditions, and `label` the words that the reader clicks to see the block."""

    body: list[ir.Node]
    tests: tuple[ir.Node, ...] = ()
    label: str = ""
    routine: str | None = None
    regions: tuple[str, ...] = ()
    captures: tuple[str, ...] = ()
    is_shown: bool = True
    has_links: bool = True
    chain: _IfChain | None = None
    conditional: tuple[ir.Node, ir.Spot, int, int] | None = None
    """For a branch: its test, its spot, and the prose's piece count and length when it opened."""


class PassageBuilder:
    """Each `open…` method pushes a block, which takes all output until `close`, `close_to` or `nested` pops it.

    Attributes:
        elements: The open HTML elements, each with its id and class selectors.
        placeholders: The value behind each placeholder character, while concatenated markup is scanned.
        is_speculative: Whether the input is a string that may not be markup at all.
    """

    def __init__(self, raw: RawPassage) -> None:
        self.raw, self.result, self.prose = raw, ScannedPassage(raw), ProseBuffer(self.line)
        self.elements: list[tuple[str, tuple[str, ...]]] = []
        self.placeholders: dict[str, ir.Node] = {}
        self.is_speculative = False
        self._blocks = [_OpenBlock(self.result.script)]
        self._counter = 0
        self._line_ends = [match.end() for match in re.finditer("\n", raw.text)]

    @property
    def condition(self) -> str | None:
        return described(all_of(self._blocks[-1].tests)) or None

    @property
    def label(self) -> str:
        return self._blocks[-1].label

    @property
    def depth(self) -> int:
        return len(self._blocks)

    def line(self, at: int) -> int:
        first = self.raw.text_line
        return self.raw.line if first is None else first + bisect_right(self._line_ends, at)

    def unique_name(self) -> str:
        self._counter += 1
        return f"{self.raw.name}/{self._counter}"

    def temporary(self, text: str = "") -> ir.Variable:
        return ir.Variable("_" + self.unique_name(), text=text)

    def string(self, text: str) -> ir.Node:
        """Return a string constant or, if the text has placeholders, a concatenation with their values."""
        if not self.placeholders or not PLACEHOLDER.search(text):
            return ir.Constant(text)
        pieces = filter(None, PLACEHOLDER.split(text))
        terms = [self.placeholders.get(piece) or ir.Constant(piece, text=f'"{piece}"') for piece in pieces]
        return ir.Operation("+", (ir.Constant(""), *terms), text=" + ".join(term.text for term in terms))

    def write(self, text: str, at: int, *, newline: str = "\n") -> None:
        block = self._blocks[-1]
        if block.is_shown:
            self.prose.write(PLACEHOLDER.sub("…", text) if self.placeholders else text, at, newline)
            if block.routine:
                self.result.routine_words[block.routine] += len(text.split())

    def cue(self, speaker: str, first_piece: int) -> None:
        """Give a speaker the prose from index `first_piece` of its pieces onward."""
        start, end = self.prose.span_since(first_piece)
        if start < end:
            self.result.cues.append(Cue(start, end, speaker))

    def record(self, node: ir.Node) -> None:
        """Record an expression's variables and calls, without adding it to the script."""
        routine = self._blocks[-1].routine
        for part in self.result.uses.record(node):
            if isinstance(part, ir.Call):
                self.result.calls.append(
                    CallSite(part, self.label, self.condition, routine, self.is_speculative)
                )

    def emit(self, node: ir.Node) -> None:
        block = self._blocks[-1]
        self.record(node)
        if isinstance(node, ir.Choice):
            node.text = PLACEHOLDER.sub("…", node.text)
            node.regions = (*block.regions, *(name for _, names in self.elements for name in names))
            node.captures = (*block.captures, *node.captures)
        if block.has_links or not isinstance(node, ir.Choice) or node.trigger is not ir.Trigger.CLICK:
            block.body.append(node)

    def emit_maybe(self, node: ir.Node, test: ir.Node | None = None) -> None:
        self.open_maybe(test)
        self.emit(node)
        self.close()

    def open(
        self,
        body: list[ir.Node] | None = None,
        *,
        label: str = "",
        region: tuple[str, ...] = (),
        captures: tuple[str, ...] = (),
        is_shown: bool = True,
        has_links: bool = True,
    ) -> None:
        """Push a block whose statements go to `body`, or by default where they went before."""
        outer = self._blocks[-1]
        self._blocks.append(
            _OpenBlock(
                outer.body if body is None else body,
                outer.tests,
                label[:MAX_TEXT_LENGTH] or outer.label,
                outer.routine,
                (*outer.regions, *region)[-MAX_INHERITED:],
                (*outer.captures, *captures)[-MAX_INHERITED:],
                is_shown and outer.is_shown,
                has_links and outer.has_links,
            )
        )

    def open_choice(self, choice: ir.Choice) -> None:
        self.emit(choice)
        self.open(choice.body, label=choice.text if choice.trigger is ir.Trigger.CLICK else "")

    def open_timer(self, *, repeats: bool = False) -> None:
        self.open_choice(timer := ir.Choice(trigger=ir.Trigger.TIME))
        if repeats:
            self.emit(ir.Choice(body=timer.body, trigger=ir.Trigger.OUTSIDE))

    def open_maybe(self, test: ir.Node | None = None) -> None:
        """Open a branch whose test, by default unknown, is not one to show the author as a condition."""
        branch = ir.Branch(test or ir.unknown())
        self.emit(ir.If([branch]))
        self.open(branch.body)

    def open_rerunnable(self, choice: ir.Choice, test: ir.Node = ir.ALWAYS) -> None:
        """Open a block that runs now if the test passes, and again whenever the choice is taken."""
        self.emit(choice)
        self.emit(ir.If([ir.Branch(test, choice.body)]))
        self.open(choice.body)

    def capture(self, name: str) -> None:
        """Make this block's later choices close over the variable's value."""
        block = self._blocks[-1]
        block.captures = (*block.captures, name)[-MAX_INHERITED:]

    def open_routine(self, routine: ir.Routine, *, is_anonymous: bool = False) -> None:
        self.result.routines.append(routine)
        self.open(routine.body, captures=(*routine.parameters, *routine.own))
        if not is_anonymous:
            self.result.routine_words.setdefault(routine.name, 0)
            self._blocks[-1] = replace(self._blocks[-1], routine=routine.name, tests=(), label="")

    def define_alias(self, name: str, callees: Iterable[str] = ()) -> None:
        """Define a routine that does nothing but call others."""
        self.open_routine(ir.Routine(name))
        for callee in callees:
            self.emit(ir.Call(callee))
        self.close()

    def open_if(self, test: ir.Node, at: int) -> None:
        outer = self._blocks[-1]
        outer.chain = _IfChain(ir.If([]), len(outer.body))
        outer.body.append(outer.chain.node)
        self._open_branch(outer.chain, test, test, at)

    def open_else(self, at: int, test: ir.Node = ir.ALWAYS) -> None:
        """Continue this block's latest `if`, which need not be the previous statement."""
        outer = self._blocks[-1]
        if not (chain := outer.chain):
            self.open_if(all_of([ir.unknown(text=NONE_BEFORE), test]), at)
            return
        if outer.body[-1] is not chain.node:
            guard = self.temporary()
            for branch in chain.node.branches:
                branch.body.append(ir.Assign(guard, ir.Constant(FALSE)))
            outer.body.insert(chain.index, ir.Assign(guard, chain.guard))
            chain.node, chain.index, chain.guard = ir.If([]), len(outer.body), guard
            outer.body.append(chain.node)
        self._open_branch(chain, all_of([chain.guard, test]), all_of([none_of(chain.tests), test]), at)
        chain.tests[-1] = test

    def _open_branch(self, chain: _IfChain, test: ir.Node, shown_test: ir.Node, at: int) -> None:
        self.record(test)
        self._counter += 1
        spot = (self.raw.name, self._counter)
        branch = ir.Branch(test, spot=spot, text=described(shown_test), line=self.line(at))
        chain.node.branches.append(branch)
        chain.tests.append(test)
        self.open(branch.body)
        block = self._blocks[-1]
        if branch.text:
            block.tests = (*block.tests, shown_test)[-MAX_TERMS_SHOWN:]
            block.conditional = (shown_test, spot, len(self.prose.pieces), self.prose.length)

    def end_chain(self) -> None:
        self._blocks[-1].chain = None

    def close(self) -> None:
        if len(self._blocks) > 1 and (conditional := self._blocks.pop().conditional):
            test, spot, pieces, length = conditional
            if self.prose.length > length:
                first = self.prose.pieces[pieces]
                start = length + len(first) - len(first.lstrip())
                self.result.conditionals.append(Conditional(start, self.prose.length, test, spot))

    def close_to(self, depth: int) -> None:
        while len(self._blocks) > max(depth, 1):
            self.close()

    @contextmanager
    def nested(self) -> Iterator[None]:
        """On exit, close every block that was opened inside."""
        depth = self.depth
        yield
        self.close_to(depth)

    def record_link(self, target: ir.Node, kind: LinkKind, at: int, label: str = "") -> None:
        """Record an edge of the story's graph, without adding anything to the script."""
        block, condition, name = self._blocks[-1], self.condition, ir.literal(target)
        if kind is LinkKind.INCLUDE and self.label:
            condition = " and ".join(filter(None, (condition, f"the reader clicks “{self.label}”")))
        link = Link(
            target.text if name is None else name, kind, label or self.label, self.line(at), condition
        )
        if block.has_links or kind is not LinkKind.CHOICE:
            self.result.links.append(LinkSite(link, name is None, block.routine, self.is_speculative))

    def add_choice(self, target: ir.Node, at: int, label: str = "") -> ir.Choice:
        self.record_link(target, LinkKind.CHOICE, at, label)
        self.emit(choice := ir.Choice(target, text=label or self.label, line=self.line(at)))
        self.prose.end_label()
        return choice

    def add_jump(self, target: ir.Node, at: int, *, halts: bool = False) -> None:
        self.record_link(target, LinkKind.JUMP, at)
        self.emit(ir.Jump(target, halts, line=self.line(at)))

    def add_include(self, target: ir.Node, at: int) -> None:
        self.record_link(target, LinkKind.INCLUDE, at)
        self.emit(ir.Include(target, line=self.line(at)))

    def report(self, kind: FindingKind, problem: str, subject: str, at: int, remedy: str = "") -> None:
        if len(self.result.findings) < MAX_FINDINGS and not self.is_speculative:
            place = (self.raw.name, self.raw.file, self.line(at))
            self.result.findings.append(kind.finding(problem, *place, subjects=[subject], remedy=remedy))

    def finish(self) -> ScannedPassage:
        self.close_to(1)
        self.result.prose, self.result.line_marks = "".join(self.prose.pieces), tuple(self.prose.line_marks)
        return self.result
