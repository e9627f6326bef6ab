"""What has been found in a passage so far: its prose, its script and its links, block by nested block.

Every `at` is an offset in the passage's source.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from storybible.findings.model import Finding, Kind
from storybible.formats.prose import Prose
from storybible.formats.raw import RawPassage
from storybible.formats.twine.uses import Uses
from storybible.story.model import Conditional, Link, LinkKind
from storybible.story.script.conditions import MAX_TERMS_SHOWN, NONE_BEFORE, all_of, described, none_of
from storybible.story.script.language import (
    ALWAYS,
    Assign,
    Branch,
    Call,
    Choice,
    Constant,
    If,
    Include,
    Jump,
    Node,
    Operation,
    Routine,
    Spot,
    Trigger,
    Variable,
    literal,
    unknown,
)
from storybible.story.script.values import FALSE

MAX_TEXT_LENGTH = 300
"""Of a condition or a label, as it is quoted."""
MAX_NAMES = 30
"""Of regions, and of captured variables, that a block inherits."""
MAX_FAULTS = 5
FIRST_HOLE, MAX_HOLES = 0xF8E0, 30
HOLE = re.compile("([\uf8e0-\uf8fd])")


@dataclass(frozen=True)
class WrittenLink:
    """A link as written. If it is computed, `link.target` is an expression, which `Linker` works out.

    Attributes:
        routine: The widget or function in which it stands, whose callers have the link too.
    """

    link: Link
    is_computed: bool
    routine: str | None
    is_guess: bool


@dataclass(frozen=True)
class WrittenCall:
    call: Call
    label: str
    condition: str | None
    routine: str | None
    is_guess: bool


@dataclass
class _Chain:
    """An `if` that an `else` may continue. It is at `index` in its block's body.

    Where other statements have parted it from its first branches, `waiting` says that none of those ran.
    """

    node: If
    index: int
    waiting: Node = ALWAYS
    tests: list[Node] = field(default_factory=list)


@dataclass
class _Block:
    """`tests` are the conditions round it, and `label` the words that the reader clicks to see it."""

    body: list[Node]
    tests: tuple[Node, ...] = ()
    label: str = ""
    routine: str | None = None
    regions: tuple[str, ...] = ()
    captures: tuple[str, ...] = ()
    is_shown: bool = True
    has_links: bool = True
    chain: _Chain | None = None
    conditional: tuple[Node, Spot, int, int] | None = None
    """Its own test and spot, and how many pieces and characters of prose came before it."""


@dataclass
class Draft:
    """A passage that is being scanned.

    Attributes:
        words: For each widget and function defined here, how much prose it holds.
        printed: The variables and templates whose values belong in the prose.
        borrowed: The prose that came of those, with each passage that sets them.
        menu: Passages that this one puts in the header or footer of every page.
        before: Code that this passage has the story run ahead of every passage. `after` and `ambient` are alike.
        storylet: The condition on which Harlowe offers this passage.
        elements: The HTML elements that are open, each with the selectors that name it.
        holes: While markup that is built from pieces is read, what each of its stand-in characters holds.
        is_guessing: Whether what is being read is a string that may not be markup at all.
    """

    raw: RawPassage
    script: list[Node] = field(default_factory=list)
    links: list[WrittenLink] = field(default_factory=list)
    calls: list[WrittenCall] = field(default_factory=list)
    conditionals: list[Conditional] = field(default_factory=list)
    uses: Uses = field(default_factory=Uses)
    routines: list[Routine] = field(default_factory=list)
    words: dict[str, int] = field(default_factory=dict)
    printed: set[str] = field(default_factory=set)
    borrowed: list[tuple[str, str]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    menu: list[str] = field(default_factory=list)
    before: list[Node] = field(default_factory=list)
    after: list[Node] = field(default_factory=list)
    ambient: list[Node] = field(default_factory=list)
    returns: bool = False
    storylet: Node | None = None
    offers_storylets: bool = False
    start: str | None = None
    elements: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)
    holes: dict[str, Node] = field(default_factory=dict)
    is_guessing: bool = False

    def __post_init__(self) -> None:
        self.prose = Prose(self.line)
        self._blocks = [_Block(self.script)]
        self._numbers = 0
        self._line_ends = [match.end() for match in re.finditer("\n", self.raw.text)]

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

    def new_name(self) -> str:
        """Return a name that nothing else in the story has."""
        self._numbers += 1
        return f"{self.raw.name}/{self._numbers}"

    def write(self, text: str, at: int, *, newline: str = "\n") -> None:
        block = self._blocks[-1]
        if block.is_shown:
            self.prose.write(HOLE.sub("…", text) if self.holes else text, at, newline)
            if block.routine:
                self.words[block.routine] += len(text.split())

    def note(self, node: Node) -> None:
        """Record the variables and calls in an expression, whether or not it is to be run."""
        routine = self._blocks[-1].routine
        calls = [part for part in self.uses.note(node) if isinstance(part, Call)]
        self.calls += [
            WrittenCall(call, self.label, self.condition, routine, self.is_guessing) for call in calls
        ]

    def emit(self, node: Node) -> None:
        block = self._blocks[-1]
        self.note(node)
        if isinstance(node, Choice):
            node.text = HOLE.sub("…", node.text)
            node.regions = (*block.regions, *(name for _, names in self.elements for name in names))
            node.captures = (*block.captures, *node.captures)
        if block.has_links or not isinstance(node, Choice) or node.trigger is not Trigger.CLICK:
            block.body.append(node)

    def open(
        self,
        body: list[Node] | None = None,
        *,
        label: str = "",
        region: tuple[str, ...] = (),
        captures: tuple[str, ...] = (),
        is_shown: bool = True,
        has_links: bool = True,
    ) -> None:
        """Begin a block, whose statements go to `body` if that is given."""
        outer = self._blocks[-1]
        self._blocks.append(
            _Block(
                outer.body if body is None else body,
                outer.tests,
                label[:MAX_TEXT_LENGTH] or outer.label,
                outer.routine,
                (*outer.regions, *region)[-MAX_NAMES:],
                (*outer.captures, *captures)[-MAX_NAMES:],
                is_shown and outer.is_shown,
                has_links and outer.has_links,
            )
        )

    def open_choice(self, choice: Choice) -> None:
        self.emit(choice)
        self.open(choice.body, label=choice.text if choice.trigger is Trigger.CLICK else "")

    def open_maybe(self, test: Node | None = None) -> None:
        """Begin a block that may or may not run, for no reason that can be put into words."""
        branch = Branch(test or unknown())
        self.emit(If([branch]))
        self.open(branch.body)

    def open_again(self, choice: Choice, test: Node = ALWAYS) -> None:
        """Begin a block that runs now if the test passes, and again whenever the choice is taken."""
        self.emit(choice)
        self.emit(If([Branch(test, choice.body)]))
        self.open(choice.body)

    def capture(self, name: str) -> None:
        """Have the rest of this block's choices see a variable as it is when they are offered."""
        block = self._blocks[-1]
        block.captures = (*block.captures, name)[-MAX_NAMES:]

    def filled(self, text: str) -> Node:
        """Return a string, with what belongs in any holes."""
        if not self.holes or not HOLE.search(text):
            return Constant(text)
        terms = [
            self.holes.get(piece) or Constant(piece, text=f'"{piece}"') for piece in HOLE.split(text) if piece
        ]
        return Operation("+", (Constant(""), *terms), text=" + ".join(term.text for term in terms))

    def open_routine(self, routine: Routine, *, is_called_by_name: bool = True) -> None:
        self.routines.append(routine)
        self.open(routine.body, captures=(*routine.parameters, *routine.own))
        if is_called_by_name:
            self.words.setdefault(routine.name, 0)
            self._blocks[-1] = replace(self._blocks[-1], routine=routine.name, tests=(), label="")

    def declare(self, name: str, calls: Iterable[str] = ()) -> None:
        """Define a routine that only calls others, with the arguments that it was given."""
        with self.nested():
            self.open_routine(Routine(name))
            for called in calls:
                self.emit(Call(called))

    def open_if(self, test: Node, at: int) -> None:
        outer = self._blocks[-1]
        outer.chain = _Chain(If([]), len(outer.body))
        outer.body.append(outer.chain.node)
        self._open_branch(outer.chain, test, test, at)

    def open_else(self, at: int, test: Node = ALWAYS) -> None:
        """Continue the latest `if` of this block, which need not be the statement just before."""
        outer = self._blocks[-1]
        if not (chain := outer.chain):
            self.open_if(all_of([unknown(text=NONE_BEFORE), test]), at)
            return
        if outer.body[-1] is not chain.node:
            waiting = Variable("_" + self.new_name())
            for branch in chain.node.branches:
                branch.body.append(Assign(waiting, Constant(FALSE)))
            outer.body.insert(chain.index, Assign(waiting, chain.waiting))
            chain.node, chain.index, chain.waiting = If([]), len(outer.body), waiting
            outer.body.append(chain.node)
        self._open_branch(chain, all_of([chain.waiting, test]), all_of([none_of(chain.tests), test]), at)
        chain.tests[-1] = test

    def end_chain(self) -> None:
        self._blocks[-1].chain = None

    def close(self) -> None:
        if len(self._blocks) == 1:
            return
        if conditional := self._blocks.pop().conditional:
            test, spot, pieces, length = conditional
            if self.prose.length > length:
                first = self.prose.pieces[pieces]
                start = length + len(first) - len(first.lstrip())
                self.conditionals.append(Conditional(start, self.prose.length, test, spot))

    def close_to(self, depth: int) -> None:
        while len(self._blocks) > max(depth, 1):
            self.close()

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Close, at the end, every block that was opened meanwhile."""
        depth = self.depth
        yield
        self.close_to(depth)

    def finish(self) -> str:
        self.close_to(1)
        return "".join(self.prose.pieces)

    def link(self, target: Node, kind: LinkKind, at: int, label: str = "") -> None:
        """Record a link for the story's map. The script needs its own node."""
        block, condition, name = self._blocks[-1], self.condition, literal(target)
        if kind is LinkKind.INCLUDE and self.label:
            condition = " and ".join(filter(None, (condition, f"the reader clicks “{self.label}”")))
        link = Link(
            target.text if name is None else name, kind, label or self.label, self.line(at), condition
        )
        if block.has_links or kind is not LinkKind.CHOICE:
            self.links.append(WrittenLink(link, name is None, block.routine, self.is_guessing))

    def add_choice(self, target: Node, at: int, label: str = "") -> Choice:
        self.link(target, LinkKind.CHOICE, at, label)
        self.emit(choice := Choice(target, text=label or self.label, line=self.line(at)))
        self.prose.end_label()
        return choice

    def add_jump(self, target: Node, at: int, *, halts: bool = False) -> None:
        self.link(target, LinkKind.JUMP, at)
        self.emit(Jump(target, halts, line=self.line(at)))

    def add_include(self, target: Node, at: int) -> None:
        self.link(target, LinkKind.INCLUDE, at)
        self.emit(Include(target, line=self.line(at)))

    def report(self, kind: Kind, problem: str, subject: str, line: int, remedy: str = "") -> None:
        if len(self.findings) < MAX_FAULTS and not self.is_guessing:
            place = (self.raw.name, self.raw.file, line)
            self.findings.append(kind.finding(problem, *place, subjects=[subject], remedy=remedy))

    def _open_branch(self, chain: _Chain, runs: Node, shown: Node, at: int) -> None:
        self.note(runs)
        self._numbers += 1
        spot = (self.raw.name, self._numbers)
        branch = Branch(runs, spot=spot, text=described(shown), line=self.line(at))
        chain.node.branches.append(branch)
        chain.tests.append(runs)
        self.open(branch.body)
        block = self._blocks[-1]
        if branch.text:
            block.tests = (*block.tests, shown)[-MAX_TERMS_SHOWN:]
            block.conditional = (shown, spot, len(self.prose.pieces), self.prose.length)


def quoted(code: str) -> str:
    """Return code as it is shown to the author: on one line, and not too long."""
    return " ".join(HOLE.sub("…", code[:MAX_TEXT_LENGTH]).split())
