"""A story's control-flow graph while it is being built, with the prose that belongs to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from storybible.formats.prose_buffer import ProseBuffer
from storybible.story.model import Cue, Role, VariableUse
from storybible.story.script.ir import Assign, Block, Branch, GoTo, Node, Resume, Spot, Stop, Thread
from storybible.text.words import Span


@dataclass(eq=False)
class GuardedSpan:
    """A span of a passage's prose that only some readers see. Stretches nest.

    Attributes:
        test: Its guard, as it is described to the author. `branch` has the test that is executed.
        first_block: The block that it begins with, if it does.
        is_sequel: Whether it is guarded only in that readers may have left the passage before it.
        is_written: Whether the author wrote its guard.
    """

    spot: Spot
    test: Node
    outer: "GuardedSpan | None"
    start: int
    end: int = 0
    branch: Branch | None = None
    first_block: str | None = None
    is_sequel: bool = False
    is_written: bool = False
    is_choice: bool = False


def enclosing(stretch: GuardedSpan | None) -> Iterator[GuardedSpan]:
    """Yield a stretch and those that contain it, innermost first."""
    while stretch:
        yield stretch
        stretch = stretch.outer


@dataclass(eq=False)
class FlowPassage:
    """A passage or a function being built. `code` has its statements and tests, for finding variables and calls."""

    name: str
    source: str
    file: Path
    line: int
    prose: ProseBuffer
    role: Role
    tags: list[str] = field(default_factory=list)
    cues: list[Cue] = field(default_factory=list)
    line_tags: list[tuple[int, str]] = field(default_factory=list)
    stretches: list[GuardedSpan] = field(default_factory=list)
    label_spans: list[Span] = field(default_factory=list)
    file_marks: list[tuple[int, Path]] = field(default_factory=list)
    code: list[tuple[Node, Path, GuardedSpan | None]] = field(default_factory=list)
    uses: list[VariableUse] = field(default_factory=list)


@dataclass(eq=False)
class FlowChoice:
    """A choice, offered in the block `offered_in`. Its `body` ends in `goto`, which leads to its text.

    If it can be taken only once, `once_guard` tests its counter and `once_increment` sets it.
    """

    label: str
    line: int
    offered_in: str
    goto: GoTo
    body: list[Node]
    stretch: GuardedSpan | None = None
    once_guard: Branch | None = None
    once_increment: Assign | None = None
    has_text: bool = False


@dataclass(frozen=True)
class FlowEdge:
    """A statement that leaves `block`. `option` is the choice whose text it ends, if there is one."""

    node: GoTo | Thread | Resume | Stop
    block: str
    stretch: GuardedSpan | None
    option: FlowChoice | None
    file: Path
    has_pending_choices: bool


@dataclass
class FlowGraph:
    """All that the builder has emitted.

    Attributes:
        stretches: The innermost stretch that contains each block.
        labels: The blocks that an indirect jump, through a variable, can target.
        likely_targets: The passages that such a jump probably leads to, where they cannot all be known.
    """

    parts: dict[str, FlowPassage] = field(default_factory=dict)
    blocks: dict[str, Block] = field(default_factory=dict)
    stretches: dict[str, GuardedSpan | None] = field(default_factory=dict)
    edges: list[FlowEdge] = field(default_factory=list)
    options: list[FlowChoice] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    likely_targets: list[str] = field(default_factory=list)
