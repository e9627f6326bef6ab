"""ink's AST. Expressions use the script language's nodes, with their names not yet resolved."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from storybible.findings.model import Finding
from storybible.formats.flows.source_parser import UnparsedLine
from storybible.story.script.ir import Node

TARGET, LIST, FLOAT = "->", "()", "float"
"""The operators of a divert target `-> name`, a list literal `(a, b)` and a float literal."""


@dataclass
class Text:
    text: str
    line: int


@dataclass
class InkTag:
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
class SetVariable:
    """`operator` is "+" or "-" for a compound assignment, and otherwise empty."""

    name: str
    operator: str
    value: Node
    line: int


@dataclass
class Evaluate:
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
class InkChoice:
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
class IncludeLine:
    name: str
    line: int


@dataclass
class InFile:
    """Marks that the following items come from another file."""

    file: Path


Item: TypeAlias = (
    Text | InkTag | Glue | LineEnd | Print | Condition | Alternatives | Divert | SetVariable | Evaluate | Return
    | Gather | InkChoice | UnparsedLine | IncludeLine | InFile
)  # fmt: skip


@dataclass(eq=False, slots=True)
class Template(Node):
    """A string literal with logic in it."""

    items: list[Item]


class Parameter(NamedTuple):
    name: str
    is_reference: bool


@dataclass(eq=False)
class InkFlow:
    """A knot, a stitch or a function. The top level of the story is a flow with no name.

    Attributes:
        labels: The line of each labelled choice and gather.
        references: Every name, call, divert and assignment in it, at any depth.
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
    references: list[Node | Divert | SetVariable] = field(default_factory=list)
    offers_choices: bool = False
    has_text: bool = False
    gives_a_value: bool = False


class Declaration(NamedTuple):
    """`kind` is "VAR", "CONST", "LIST" or "EXTERNAL". A list's `entries` are (name, number, is set at first)."""

    kind: str
    name: str
    file: Path
    line: int
    home: InkFlow
    value: Node | None = None
    entries: tuple[tuple[str, int, bool], ...] = ()


@dataclass
class ParsedInk:
    flows: list[InkFlow] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
