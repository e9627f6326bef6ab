"""What Yarn's source is parsed into."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from storybible.findings.model import Finding
from storybible.story.script.language import Node

CASE = "case"
"""The operation that stands for `Enum.Case` or `.Case`."""


class Gate(NamedTuple):
    """What a line, a branch or a node needs before it can be run."""

    test: Node | None = None
    is_once: bool = False


@dataclass
class Line:
    """With `arrow` "->" it is an option, and with "=>" one of a group. What is indented under those is their `body`."""

    parts: list[str | Node]
    gate: Gate
    arrow: str
    line: int
    body: list["Statement"] = field(default_factory=list)


@dataclass
class Command:
    """`words` has a node's title, a variable with its operator, or all that the game is told."""

    name: str
    line: int
    words: tuple[str, ...] = ()
    values: tuple[Node, ...] = ()


@dataclass
class Group:
    lines: list[Line]


@dataclass
class Branches:
    branches: list[tuple[Gate, list["Statement"]]]
    line: int


@dataclass
class Unread:
    """A line that could not be parsed, and so may do anything."""

    text: str
    line: int


Statement: TypeAlias = Line | Command | Group | Branches | Unread


@dataclass(eq=False)
class YarnNode:
    """One with `when` is a member of a node group."""

    title: str
    file: Path
    line: int
    subtitle: str = ""
    tags: list[str] = field(default_factory=list)
    when: list[Gate] = field(default_factory=list)
    source: str = ""
    body: list[Statement] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    tests: list[Node] = field(default_factory=list)


@dataclass
class Parsed:
    nodes: list[YarnNode] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
