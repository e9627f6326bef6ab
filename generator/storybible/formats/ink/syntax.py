"""What ink's source is parsed into. Expressions are the script's own nodes, with their names still as typed."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from storybible.findings.model import Finding
from storybible.story.script.language import Node

TARGET, LIST, FLOAT = "->", "()", "float"
"""The operations that stand for `-> name`, for `(a, b)` and for a number with a point."""


@dataclass
class Text:
    text: str
    line: int


@dataclass
class Tag:
    text: str


class Glue:
    pass


class LineEnd:
    pass


@dataclass
class Print:
    value: Node


@dataclass
class Condition:
    """A branch with no test is the `else`."""

    branches: list[tuple[Node | None, list["Item"]]]
    line: int


@dataclass
class Alternatives:
    """`kinds` has any of "stopping", "cycle", "once" and "shuffle"."""

    kinds: frozenset[str]
    items: list[list["Item"]]
    line: int


@dataclass
class Divert:
    """`kind` is "go", "tunnel" or "thread"; or "return" for `->->`, whose path may be empty."""

    kind: str
    path: str
    arguments: tuple[Node, ...]
    line: int


@dataclass
class Set:
    """`operator` is "+" or "-" where the value is added or taken away."""

    name: str
    operator: str
    value: Node
    line: int


@dataclass
class Do:
    value: Node


@dataclass
class Return:
    value: Node | None
    line: int


@dataclass
class Gather:
    depth: int
    name: str | None
    line: int


@dataclass
class Option:
    """In `* start[offered]after`, the label is the first two parts and the text is the first and the last."""

    depth: int
    name: str | None
    line: int
    is_once: bool
    tests: list[Node]
    start: list["Item"]
    offered: list["Item"] | None
    after: list["Item"]


@dataclass
class Unread:
    """A line that could not be parsed, and so may do anything."""

    text: str
    line: int


@dataclass
class Include:
    name: str
    line: int


@dataclass
class InFile:
    """What follows is in another file."""

    file: Path


Item: TypeAlias = (
    Text | Tag | Glue | LineEnd | Print | Condition | Alternatives | Divert | Set | Do | Return
    | Gather | Option | Unread | Include | InFile
)  # fmt: skip


@dataclass(eq=False, slots=True)
class Template(Node):
    """A string with logic in it."""

    items: list[Item]


class Parameter(NamedTuple):
    name: str
    is_reference: bool


@dataclass(eq=False)
class Flow:
    """A knot, a stitch, a function, or with no name what comes before them all.

    Attributes:
        mentions: Every name, call, divert and assignment in it, however deep.
    """

    name: str
    file: Path
    line: int
    parameters: tuple[Parameter, ...] = ()
    is_function: bool = False
    source: str = ""
    items: list[Item] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    temporaries: dict[str, None] = field(default_factory=dict)
    mentions: list[Node | Divert | Set] = field(default_factory=list)
    offers_choices: bool = False
    has_text: bool = False
    gives_a_value: bool = False


class Declaration(NamedTuple):
    """`kind` is "VAR", "CONST", "LIST" or "EXTERNAL". A list's `entries` are names, numbers and whether each is in."""

    kind: str
    name: str
    file: Path
    line: int
    home: Flow
    value: Node | None = None
    entries: tuple[tuple[str, int, bool], ...] = ()


@dataclass
class Parsed:
    flows: list[Flow] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
