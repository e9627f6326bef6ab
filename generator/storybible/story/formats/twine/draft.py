"""What has been found in a passage so far. Every `at` is an offset in the passage's source."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from storybible.findings import Finding, Severity
from storybible.story.formats.raw import RawPassage
from storybible.story.model import Conditional, Link, LinkKind, VariableUse

MAX_CONDITIONS_SHOWN = 6
MAX_CONDITION_LENGTH = 300
MAX_FAULTS = 5

_HOLE = re.compile(r"…|\$\w|(?<!\w)_\w|\(\w*:?\)")
_FOLLOWS_A_WORD = (",", ";", ":", "!", "?", ".", ")", "—", "”")
_RUN = re.compile(r"\n|[^\S\n]+|\S+(?: \S+)*+")


@dataclass(frozen=True)
class WrittenLink:
    """A link as written. If it is computed, `link.target` is an expression, which `Linker` works out.

    Attributes:
        routine: The widget or function in which it stands, whose callers have the link too.
    """

    link: Link
    is_computed: bool
    routine: str | None


@dataclass(frozen=True)
class Call:
    name: str
    strings: tuple[str, ...]
    label: str
    line: int
    condition: str | None
    routine: str | None
    is_macro: bool


@dataclass(frozen=True)
class _Block:
    first_piece: int
    start: int
    conditions: tuple[str, ...] = ()
    label: str = ""
    is_conditional: bool = False


@dataclass
class Draft:
    """A passage that is being scanned.

    Attributes:
        values: For each variable, the text in each expression assigned to it here.
        fixed: For each assignment to a variable here, its text if it is one plain string.
        routines: The widgets and functions defined here, and how much prose each holds.
        printed: The variables and templates whose values belong in the prose.
        switches: The variables that are set to true or false here.
        menu: Passages that this one puts in the header or footer of every page.
        is_silent: Whether the text now being scanned is run but not shown.
        is_assembling: Whether that text is joined from strings and variables, so a target may have gaps.
        storylet: The condition on which Harlowe offers this passage.
    """

    raw: RawPassage
    links: list[WrittenLink] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    conditionals: list[Conditional] = field(default_factory=list)
    variables: dict[VariableUse, None] = field(default_factory=dict)
    values: dict[str, list[str]] = field(default_factory=dict)
    fixed: dict[str, list[str | None]] = field(default_factory=dict)
    routines: dict[str, int] = field(default_factory=dict)
    printed: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    line_marks: list[tuple[int, int]] = field(default_factory=list)
    switches: set[str] = field(default_factory=set)
    menu: list[str] = field(default_factory=list)
    routine: str | None = None
    is_silent: bool = False
    is_assembling: bool = False
    returns: bool = False
    storylet: str | None = None
    offers_storylets: bool = False
    start: str | None = None

    def __post_init__(self) -> None:
        self.pieces: list[str] = []
        self._length = 0
        self._gap = ""
        self._is_apart = False
        self._label_end = 0
        self._blocks = [_Block(0, 0)]
        self._line_ends = [match.end() for match in re.finditer("\n", self.raw.text)]

    @property
    def condition(self) -> str | None:
        return " and ".join(self._blocks[-1].conditions) or None

    @property
    def label(self) -> str:
        """The words that the reader clicks to get here."""
        return self._blocks[-1].label

    def line(self, at: int) -> int:
        first = self.raw.text_line
        return self.raw.line if first is None else first + bisect_right(self._line_ends, at)

    def write(self, text: str, at: int, *, newline: str = "\n") -> None:
        """Add prose. White space is held back until words follow, so that offsets never have to move."""
        for run in _RUN.finditer("" if self.is_silent else text):
            if run[0].isspace():
                self.space(newline if run[0] == "\n" else " ")
                continue
            if self._is_apart and not run[0].startswith(_FOLLOWS_A_WORD):
                self.space()
            gap, self._is_apart = self._gap if self._length else "", False
            line = self.line(at + run.start())
            if not self.line_marks or self.line_marks[-1][1] != line:
                self.line_marks.append((self._length + len(gap), line))
            self.pieces.append(gap + run[0])
            self._length += len(gap) + len(run[0])
            self._gap = ""
            if self.routine:
                self.routines[self.routine] += len(run[0].split())

    def space(self, gap: str = " ") -> None:
        self._gap = (self._gap.strip(" ") + gap)[:2] if "\n" in gap else self._gap or gap

    def new_line(self) -> None:
        self._gap = self._gap.strip(" ") or "\n"

    def separate(self) -> None:
        """Keep two alternatives, which no reader sees side by side, from running into one word."""
        self._is_apart = bool(self.pieces) and not self.pieces[-1].endswith(("“", "‘", "("))

    def begin_label(self) -> None:
        """Keep a link apart from one that comes straight before it."""
        if self._length == self._label_end:
            self.separate()

    def end_label(self) -> None:
        self._label_end = self._length

    def open(self, condition: str | None = None, label: str = "") -> None:
        outer = self._blocks[-1]
        condition = " ".join((condition or "")[:MAX_CONDITION_LENGTH].split())
        conditions = (*outer.conditions, condition)[-MAX_CONDITIONS_SHOWN:] if condition else outer.conditions
        label = label[:MAX_CONDITION_LENGTH] or outer.label
        self._blocks.append(_Block(len(self.pieces), self._length, conditions, label, bool(condition)))

    def close(self) -> None:
        if len(self._blocks) == 1:
            return
        block = self._blocks.pop()
        if block.is_conditional and self._length > block.start:
            first = self.pieces[block.first_piece]
            start = block.start + len(first) - len(first.lstrip())
            self.conditionals.append(Conditional(start, self._length, block.conditions[-1]))

    def finish(self) -> str:
        while len(self._blocks) > 1:
            self.close()
        self.conditionals.reverse()
        self.conditionals.sort(key=lambda conditional: (conditional.start, -conditional.end))
        return "".join(self.pieces)

    def add_link(
        self, target: str, kind: LinkKind, at: int, label: str = "", *, computed: bool = False
    ) -> None:
        condition = self.condition
        if kind is LinkKind.INCLUDE and self.label:
            condition = " and ".join(filter(None, (condition, f"the reader clicks “{self.label}”")))
        link = Link(target, kind, label or self.label, self.line(at), condition)
        computed |= self.is_assembling and bool(_HOLE.search(target))
        self.links.append(WrittenLink(link, computed, self.routine))
        if kind is LinkKind.CHOICE:
            self.end_label()

    def call(self, name: str, at: int, strings: tuple[str, ...] = (), *, is_macro: bool = True) -> None:
        self.calls.append(
            Call(name, strings, self.label, self.line(at), self.condition, self.routine, is_macro)
        )

    def define(self, routine: str | None) -> None:
        self.routine = routine
        if routine:
            self.routines.setdefault(routine, 0)

    def use(self, name: str, at: int, *, is_set: bool = False) -> None:
        if not name.startswith("_"):
            self.variables[VariableUse(name, self.line(at), is_set)] = None

    def assign(self, name: str, at: int, strings: list[str] | None = None, fixed: str | None = None) -> None:
        self.use(name, at, is_set=True)
        self.values.setdefault(name, []).extend(strings or ())
        self.fixed.setdefault(name, []).append(fixed)

    def assign_part(self, path: str, fixed: str | None = None) -> None:
        """Note what a property such as `$hero.name` holds; `$hero.*` says that any of them may have changed."""
        self.values.setdefault(path, [])
        self.fixed.setdefault(path, []).append(fixed)

    def fault(self, code: str, message: str, at: int, severity: Severity = Severity.MAJOR) -> None:
        self.report(code, message, self.line(at), severity)

    def report(self, code: str, message: str, line: int, severity: Severity) -> None:
        if len(self.findings) < MAX_FAULTS:
            self.findings.append(Finding(code, severity, message, self.raw.name, self.raw.file, line))


def otherwise(conditions: list[str]) -> str:
    """Word the condition of an `else`."""
    if not conditions or len(conditions) > MAX_CONDITIONS_SHOWN:
        return "none of the conditions before it holds"
    if len(conditions) == 1 and (denied := re.fullmatch(r"not \(([^()]*)\)", conditions[0])):
        return denied[1]
    return f"not ({' or '.join(conditions)})"
