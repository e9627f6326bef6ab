"""The small language into which every story format is read.

A name's first character says what kind it is. One that begins with `_` lasts for one page, one with `#` is kept by
the engine, and one with `@` or `~` is a script's own. The rest are the story's variables.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from storybible.story.script.values import TRUE, UNKNOWN, UNSET, Value

PASSAGE, TAGS, TURNS, VISITS_HERE = "#passage", "#tags", "#turns", "#here"
PREVIOUS, ELSEWHERE = "#previous", "#elsewhere"
"""The passage before this one, and the latest that was not this one."""
VISITS = "#visits:"
COUNT = "#count:"
"""Begins the name of a count that a format keeps for itself: of visits to a place, or of times round."""
ARGUMENTS = "_args"
EVERY_TEMPORARY = "_*"
MACRO = "<<"
"""Begins the name of a routine that is a widget or a macro, since a function may have the same name."""
DONE, STORYLETS = "#done", "#storylets"
"""The signal that a page is complete, and the routine that offers Harlowe's storylets."""
AMONG = "among"
"""The operation that gives its first operand or, if that is not known, any of the others."""
OFFERED = "offered"
"""The operation that counts the choices which are waiting."""
STEP = "\x1f"
"""Divides the steps of a path to part of a variable. A full stop can be in a name."""

Spot = tuple[str, int]
"""A passage, and the number of a branch in it. The passage as a whole is 0."""


@dataclass(eq=False, slots=True, kw_only=True)
class Node:
    """`text` is the author's own wording, if the node stands for something that they typed."""

    text: str = ""
    line: int = 0


@dataclass(eq=False, slots=True)
class Constant(Node):
    value: Value


@dataclass(eq=False, slots=True)
class Variable(Node):
    """A variable, or with `keys` a part of one. `path` is as much of that as is the same every time."""

    name: str
    keys: tuple[Node, ...] = ()
    path: str = field(init=False)

    def __post_init__(self) -> None:
        self.path = self.name
        for key in self.keys:
            if not isinstance(key, Constant) or not isinstance(key.value, str) or key.value == "length":
                break
            self.path += STEP + key.value

    @property
    def is_fixed(self) -> bool:
        """Tell whether the path is the whole of it."""
        return self.path.count(STEP) == len(self.keys)


@dataclass(eq=False, slots=True)
class Operation(Node):
    """An operator or a built-in function. One that `operations` lacks has an unknown result."""

    operator: str
    operands: tuple[Node, ...] = ()


@dataclass(eq=False, slots=True)
class Assign(Node):
    """In `$a += 1` the value holds the very node that is the target.

    A change `in_place` is to the list or object itself, and so is seen by all that hold it.
    """

    target: Variable
    value: Node
    in_place: bool = False


@dataclass(eq=False, slots=True)
class Call(Node):
    """A call to a widget, a macro or a function. If `is_needed` and the story lacks it, it may do anything."""

    name: str
    arguments: tuple[Node, ...] = ()
    is_needed: bool = False


@dataclass(eq=False, slots=True)
class Branch(Node):
    test: Node
    body: list[Node] = field(default_factory=list)
    spot: Spot | None = None


@dataclass(eq=False, slots=True)
class If(Node):
    """Runs the first branch whose test passes."""

    branches: list[Branch]


@dataclass(eq=False, slots=True)
class Loop(Node):
    test: Node
    body: list[Node] = field(default_factory=list)
    step: list[Node] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Each(Node):
    over: Node
    item: Variable
    key: Variable | None = None
    body: list[Node] = field(default_factory=list)


class Trigger(Enum):
    CLICK = auto()
    TIME = auto()
    OUTSIDE = auto()
    """Something that we cannot follow, and which may never happen."""
    REVEAL = auto()
    """A `Signal` that names the choice by its text."""
    FALLBACK = auto()
    """The story itself, when there is nothing else to choose."""


@dataclass(eq=False, slots=True)
class Choice(Node):
    """Something that can happen after the page is shown. Its body runs, and then the reader goes to any target.

    Attributes:
        text: Its label, as far as that is known without playing. `label` works it out.
        needs: What must hold at that moment.
        captures: The variables that the body sees as they were when the choice was offered.
        regions: The named parts of the page in which it stands.
    """

    target: Node | None = None
    body: list[Node] = field(default_factory=list)
    trigger: Trigger = Trigger.CLICK
    repeats: bool = False
    label: Node | None = None
    needs: Node | None = None
    captures: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class Jump(Node):
    """Unless it `halts` the passage, the rest still runs before the reader is moved."""

    target: Node
    halts: bool = False
    is_scripted: bool = False
    """A script's jump is not to be relied on while the page is still being put together."""


@dataclass(eq=False, slots=True)
class Include(Node):
    target: Node


@dataclass(eq=False, slots=True)
class Exit(Node):
    """`kind` is "return", "break" or "continue"."""

    kind: str
    value: Node | None = None


class Effect(Enum):
    REVEAL = auto()
    REPLACE = auto()
    """The choices in a region of the page may be gone."""
    FORGET = auto()
    """Any variable may have changed."""
    SETTLE = auto()
    """What follows waits for the page to be complete."""
    UNDO = auto()
    """The reader is put back where they have been, with the variables as they were."""


@dataclass(eq=False, slots=True)
class Signal(Node):
    effect: Effect
    name: str = ""


@dataclass(eq=False, slots=True)
class Routine(Node):
    """A widget, a macro or a function. `own` are the variables that each call has to itself."""

    name: str
    parameters: tuple[str, ...] = ()
    body: list[Node] = field(default_factory=list)
    own: list[str] = field(default_factory=list)
    home: str | None = None


@dataclass(eq=False, slots=True)
class GoTo(Node):
    """Goes on in the block whose label the target gives.

    Attributes:
        back: The block that a later `Resume` comes back to, if this is a tunnel or a detour.
        gathers: Whether choices may have been offered just before, and so go along with it.
        stays: Whether the block is shown as part of the present screen, though it is in another passage.
        unwinds: Whether every way back is given up.
        passage: The other passage that it is known to lead to.
    """

    target: Node
    back: str | None = None
    gathers: bool = False
    stays: bool = False
    unwinds: bool = False
    passage: str | None = None


@dataclass(eq=False, slots=True)
class Resume(Node):
    """Takes the latest way back, or gives that up and goes somewhere `instead`. If there is none, it does nothing."""

    instead: Node | None = None
    gathers: bool = False


@dataclass(eq=False, slots=True)
class Thread(Node):
    """Runs from a block until the flow stops, keeps the choices met on the way, and goes on with `own` as they were."""

    target: Node
    own: tuple[str, ...] = ()


class Halt(Enum):
    END = auto()
    DONE = auto()
    """The story is over, unless there are choices."""
    OUT = auto()
    """Nothing more is written, which is a fault unless there are choices."""


@dataclass(eq=False, slots=True)
class Stop(Node):
    """`needs` has the conditions on the choices that stand before it."""

    kind: Halt
    passage: str = ""
    needs: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class Block:
    """A piece of a passage that is only entered at its top, and is left by a `GoTo`, a `Resume` or a `Stop`.

    Attributes:
        number: Its place in the source.
        within: The spot round it.
        is_junction: Whether more than one way leads to it.
        is_way_in: Whether a reader can come to it from outside its passage.
        is_way_back: Whether a tunnel or a detour returns to it. If it `stays`, that leaves the screen as it is.
        can_return: Whether a way back that a reader brings here can still matter.
        if_dropped: What is run if the way back to it is given up.
    """

    passage: str
    number: int
    body: list[Node] = field(default_factory=list)
    within: Spot | None = None
    is_junction: bool = False
    is_way_in: bool = False
    is_way_back: bool = False
    stays: bool = False
    can_return: bool = False
    if_dropped: Sequence[Node] = ()


class ExecutionModel(Enum):
    """How an engine runs a program."""

    PAGES = "pages"
    """Twine: render one passage from top to bottom, then wait for a click."""
    FLOW = "flow"
    """ink and Yarn: run from block to block, across passages, until there are choices to offer."""


@dataclass(frozen=True)
class Program:
    """What a story does besides its passages.

    Attributes:
        setup: Runs once, before the start.
        before: Runs ahead of every passage, as `after` does behind it.
        ambient: Code that may run at any moment, for all that we can tell.
        unset: What a variable holds until it is set.
        shares_objects: Whether two variables can hold one and the same list or object.
        blocks: By label, the code of a story that flows from line to line. Each passage begins at the block of its
            own name, and its `script` is run whenever a reader comes in.
        labels: The blocks that a variable can name.
    """

    execution: ExecutionModel = ExecutionModel.PAGES
    setup: Sequence[Node] = ()
    before: Sequence[Node] = ()
    after: Sequence[Node] = ()
    ambient: Sequence[Node] = ()
    routines: Mapping[str, Sequence[Routine]] = field(default_factory=dict)
    unset: Value = UNSET
    shares_objects: bool = True
    blocks: Mapping[str, Block] = field(default_factory=dict)
    labels: Sequence[str] = ()

    @property
    def is_flow(self) -> bool:
        return self.execution is ExecutionModel.FLOW


ALWAYS = Constant(TRUE)


def unknown(*operands: Node, text: str = "") -> Node:
    return Operation("unknown", operands, text=text) if operands else Constant(UNKNOWN, text=text)


def operation(operator: str, *operands: Node) -> Operation:
    return Operation(operator, operands)


def part_of(whole: Node, key: Node) -> Node:
    if isinstance(whole, Variable):
        return Variable(whole.name, (*whole.keys, key), line=whole.line)
    return operation("part", whole, key)


def visits_to(passage: Node) -> Node:
    name = literal(passage)
    return unknown(passage) if name is None else Variable(VISITS + name, line=passage.line)


def literal(node: Node | None) -> str | None:
    return node.value if isinstance(node, Constant) and isinstance(node.value, str) else None


def is_story_variable(name: str) -> bool:
    return name[0] not in "_#@~"


def shown_path(path: str) -> str:
    return path.replace(STEP, ".")


def expressions_in(node: Node) -> Iterable[Node]:
    """Return the parts of a node that are worked out as it runs."""
    match node:
        case Operation(operands=parts) | Variable(keys=parts) | Call(arguments=parts):
            return parts
        case Assign():
            return (*node.target.keys, node.value)
        case (
            Branch(test=single)
            | Loop(test=single)
            | Each(over=single)
            | Jump(target=single)
            | Include(target=single)
            | GoTo(target=single)
            | Thread(target=single)
        ):
            return (single,)
        case Choice():
            return filter(None, (node.label, node.target, node.needs))
        case Exit() if node.value:
            return (node.value,)
        case Resume() if node.instead:
            return (node.instead,)
    return ()


def statements_in(node: Node) -> Sequence[Node]:
    if isinstance(node, If):
        return node.branches
    if isinstance(node, Loop):
        return (*node.body, *node.step)
    return node.body if isinstance(node, Branch | Each | Choice | Routine) else ()


def nodes_in(roots: Iterable[Node]) -> Iterator[Node]:
    """Yield every node once, in the order of the source. A story can nest them deeper than Python can recur."""
    pending, seen = list(roots)[::-1], set()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            yield node
            pending += (*expressions_in(node), *statements_in(node))[::-1]


def variables_in(expression: Node) -> Iterator[Variable]:
    return (node for node in nodes_in([expression]) if isinstance(node, Variable))
