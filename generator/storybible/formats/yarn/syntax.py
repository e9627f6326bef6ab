"""Yarn's AST."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from storybible.findings.model import Finding
from storybible.formats.flows.source_parser import UnparsedLine
from storybible.story.script.ir import Node

CASE = "case"
"""The operator of an enum literal, `Enum.Case` or `.Case`."""
DECLARATIONS = ("declare", "enum", "case", "endenum")


class Gate(NamedTuple):
    """The guard on a line, a branch or a node."""

    test: Node | None = None
    is_once: bool = False


@dataclass
class YarnLine:
    """`arrow` is "->" for an option and "=>" for a member of a line group. `body` is what is indented under it."""

    parts: list[str | Node]
    gate: Gate
    arrow: str
    line: int
    body: list["Statement"] = field(default_factory=list)


@dataclass
class YarnCommand:
    """`name` is empty for a command of the game's. `words` is that command, a title, or a variable and an operator."""

    name: str
    line: int
    words: tuple[str, ...] = ()
    values: tuple[Node, ...] = ()


@dataclass
class LineGroup:
    lines: list[YarnLine]


@dataclass
class Branches:
    branches: list[tuple[Gate, list["Statement"]]]
    line: int


Statement: TypeAlias = YarnLine | YarnCommand | LineGroup | Branches | UnparsedLine


@dataclass(eq=False)
class YarnNode:
    """A node with a `when` is a member of a node group."""

    title: str
    file: Path
    line: int
    subtitle: str = ""
    tags: list[str] = field(default_factory=list)
    when: list[Gate] = field(default_factory=list)
    source: str = ""
    body: list[Statement] = field(default_factory=list)
    commands: list[YarnCommand] = field(default_factory=list)
    tests: list[Node] = field(default_factory=list)


@dataclass
class ParsedYarn:
    nodes: list[YarnNode] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
