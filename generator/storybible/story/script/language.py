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
ARGUMENTS = "_args"
EVERY_TEMPORARY = "_*"
MACRO = "<<"
"""Begins the name of a routine that is a widget or a macro, since a function may have the same name."""
DONE, STORYLETS = "#done", "#storylets"
"""The signal that a page is complete, and the routine that offers Harlowe's storylets."""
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


@dataclass(frozen=True)
class Program:
    """What a story does besides its passages.

    Attributes:
        setup: Runs once, before the start.
        before: Runs ahead of every passage, as `after` does behind it.
        ambient: Code that may run at any moment, for all that we can tell.
        unset: What a variable holds until it is set.
        shares_objects: Whether two variables can hold one and the same list or object.
    """

    setup: Sequence[Node] = ()
    before: Sequence[Node] = ()
    after: Sequence[Node] = ()
    ambient: Sequence[Node] = ()
    routines: Mapping[str, Sequence[Routine]] = field(default_factory=dict)
    unset: Value = UNSET
    shares_objects: bool = True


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
        ):
            return (single,)
        case Choice():
            return filter(None, (node.label, node.target, node.needs))
        case Exit() if node.value:
            return (node.value,)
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
