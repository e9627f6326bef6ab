"""A flowing story while it is being read: its passages, its blocks, and the ways between them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from storybible.formats.prose import Prose
from storybible.story.model import Role, VariableUse
from storybible.story.script.language import Assign, Block, Branch, GoTo, Node, Resume, Spot, Stop, Thread
from storybible.text.words import Span


@dataclass(eq=False)
class Stretch:
    """Prose that not every reader of its passage need see.

    Attributes:
        test: What must hold for that, as it is to be worded. `branch` has the test that is run.
        first_block: The block that it begins with, if it does.
        is_sequel: Whether it only stands for the text after a place at which readers may turn off.
        is_written: Whether its test is a condition of the author's.
    """

    spot: Spot
    test: Node
    outer: "Stretch | None"
    start: int
    end: int = 0
    branch: Branch | None = None
    first_block: str | None = None
    is_sequel: bool = False
    is_written: bool = False
    is_choice: bool = False


def outward(stretch: Stretch | None) -> Iterator[Stretch]:
    while stretch:
        yield stretch
        stretch = stretch.outer


@dataclass(eq=False)
class Part:
    """A passage or a function. `code` has each of its statements with the file that it is in."""

    name: str
    source: str
    file: Path
    line: int
    prose: Prose
    role: Role
    tags: list[str] = field(default_factory=list)
    speakers: dict[str, None] = field(default_factory=dict)
    stretches: list[Stretch] = field(default_factory=list)
    label_spans: list[Span] = field(default_factory=list)
    file_marks: list[tuple[int, Path]] = field(default_factory=list)
    code: list[tuple[Node, Path, Stretch | None]] = field(default_factory=list)
    uses: list[VariableUse] = field(default_factory=list)


@dataclass(eq=False)
class Option:
    """A choice, and what leads from it to its text. `unused` and `using` keep it from being taken twice."""

    label: str
    line: int
    offered_in: str
    goto: GoTo
    body: list[Node]
    stretch: Stretch | None = None
    unused: Branch | None = None
    using: Assign | None = None
    has_text: bool = False


@dataclass(frozen=True)
class Way:
    """A statement that leaves a block. `option` is the choice whose text it ends, if there is one."""

    node: GoTo | Thread | Resume | Stop
    block: str
    stretch: Stretch | None
    option: Option | None
    file: Path
    is_waiting: bool


@dataclass
class Drafts:
    """`labels` are the blocks that a variable can name, and `stretches` has the innermost round each block.

    `likely` has the passages that a computed link probably leads to, where its targets cannot all be told.
    """

    parts: dict[str, Part] = field(default_factory=dict)
    blocks: dict[str, Block] = field(default_factory=dict)
    stretches: dict[str, Stretch | None] = field(default_factory=dict)
    ways: list[Way] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    likely: list[str] = field(default_factory=list)
