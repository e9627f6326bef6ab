"""The syntax tree of the intermediate language. Nodes compare by identity, and may be shared.

A variable's first character gives its scope: `_` is a temporary that lasts for one page, `#` is kept by the engine,
and `@` or `~` is private to a script. The rest are the story's variables.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from storybible.story.script.values import TRUE, UNKNOWN, UNSET, Value

PASSAGE, TAGS, TURNS, VISITS_HERE = "#passage", "#tags", "#turns", "#here"
PREVIOUS, ELSEWHERE = "#previous", "#elsewhere"
"""The previous passage, and the most recent one that differs from the current."""
VISITS = "#visits:"
COUNT = "#count:"
"""Prefixes a format's own counters, such as of visits to a label or of a sequence's position."""
ARGUMENTS = "_args"
EVERY_TEMPORARY = "_*"
MACRO = "<<"
"""Prefixes the name of a widget or a macro, since a function may have the same name."""
DONE, STORYLETS = "#done", "#storylets"
"""The signal that a page has finished rendering, and the routine that offers Harlowe's storylets."""
AMONG = "among"
"""The operator that gives its first operand or, if that is unknown, any of the others."""
OFFERED = "offered"
"""The operator that counts the choices offered so far in this turn."""
STEP = "\x1f"
"""Separates the fields in a variable's path. A full stop would not do, since a name can contain one."""

GLUE = "\x00"
"""In printed text, this cancels the line breaks on either side of it."""
TYPING = "type: "
"""Prefixes the label of a choice that is made by typing into a text box."""
_ESCAPE = "\\"

Spot = tuple[str, int]
"""A passage's name and the number of a branch in it. Number 0 is the passage as a whole."""


@dataclass(eq=False, slots=True, kw_only=True)
class Node:
    """`text` is the author's own wording, if the node stands for something typed. `line` is 0 if not known."""

    text: str = ""
    line: int = 0


@dataclass(eq=False, slots=True)
class Constant(Node):
    value: Value


@dataclass(eq=False, slots=True)
class Variable(Node):
    """A variable or, with `keys`, an element of one. `path` is the name with its leading constant keys."""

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
        """Whether `path` covers every key."""
        return self.path.count(STEP) == len(self.keys)


@dataclass(eq=False, slots=True)
class Operation(Node):
    """An operator or a built-in function. One that is not implemented has an unknown result."""

    operator: str
    operands: tuple[Node, ...] = ()


@dataclass(eq=False, slots=True)
class Assign(Node):
    """In `$a += 1`, `value` contains the same node as `target`.

    An `in_place` assignment mutates the list or object itself, so its aliases see the change.
    """

    target: Variable
    value: Node
    in_place: bool = False


@dataclass(eq=False, slots=True)
class Call(Node):
    """A call to a widget, a macro or a function. If it `is_needed` and is undefined, it may do anything."""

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
class ForEach(Node):
    over: Node
    item: Variable
    key: Variable | None = None
    body: list[Node] = field(default_factory=list)


class Trigger(Enum):
    """What fires a `Choice`."""

    CLICK = auto()
    TIME = auto()
    OUTSIDE = auto()
    """An event that is not modelled, and may never happen."""
    REVEAL = auto()
    """A `Signal` that names the choice by its text."""
    FALLBACK = auto()
    """The story itself, when there is nothing else to choose."""


@dataclass(eq=False, slots=True)
class Choice(Node):
    """A handler registered on the page. When it fires, its body runs, and then the reader goes to any target.

    Attributes:
        text: Its label, as far as that is known statically. `label` computes it at run time.
        repeats: Whether it stays on the page once it has fired.
        needs: A precondition, tested when it fires.
        captures: The variables that the body sees as they were when the choice was offered.
        regions: The named regions of the page that contain it.
        fills: For a text box, the variable that takes what is typed.
    """

    target: Node | None = None
    body: list[Node] = field(default_factory=list)
    trigger: Trigger = Trigger.CLICK
    repeats: bool = False
    label: Node | None = None
    needs: Node | None = None
    captures: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()
    fills: Variable | None = None


@dataclass(eq=False, slots=True)
class Jump(Node):
    """Go to a passage. Unless it `halts`, the rest of the current passage still runs first."""

    target: Node
    halts: bool = False
    is_scripted: bool = False
    """A script's jump is unreliable while the page is still rendering."""


@dataclass(eq=False, slots=True)
class Include(Node):
    target: Node


@dataclass(eq=False, slots=True)
class Exit(Node):
    """`kind` is "return", "break" or "continue"."""

    kind: str
    value: Node | None = None


@dataclass(eq=False, slots=True)
class Say(Node):
    """Print a value that has no side effects. It decides nothing, so the analyses are given code without these."""

    value: Node


class Effect(Enum):
    REVEAL = auto()
    """Fires the `Trigger.REVEAL` choices of that name."""
    REPLACE = auto()
    """The choices in a region of the page may be gone."""
    FORGET = auto()
    """Any variable may have changed."""
    SETTLE = auto()
    """The code that follows runs after the page has finished rendering."""
    UNDO = auto()
    """The reader returns to an earlier page, with the variables as they were."""


@dataclass(eq=False, slots=True)
class Signal(Node):
    effect: Effect
    name: str = ""


@dataclass(eq=False, slots=True)
class Routine(Node):
    """A widget, a macro or a function. `own` are its local variables, and `home` is the passage that defines it."""

    name: str
    parameters: tuple[str, ...] = ()
    body: list[Node] = field(default_factory=list)
    own: list[str] = field(default_factory=list)
    home: str | None = None


@dataclass(eq=False, slots=True)
class GoTo(Node):
    """Transfer control to the block whose label `target` gives.

    Attributes:
        back: The label to push on the return stack, if this calls an ink tunnel or a Yarn detour.
        gathers: Whether choices may have been offered just before, and so are carried along.
        stays: Whether the block is shown as part of the current screen, though it is in another passage.
        unwinds: Whether it clears the return stack.
        passage: The target's passage, if that is known statically and is not the current one.
    """

    target: Node
    back: str | None = None
    gathers: bool = False
    stays: bool = False
    unwinds: bool = False
    passage: str | None = None


@dataclass(eq=False, slots=True)
class Resume(Node):
    """Pop the return stack and go there, or to `instead`. If the stack is empty, do nothing."""

    instead: Node | None = None
    gathers: bool = False


@dataclass(eq=False, slots=True)
class Thread(Node):
    """An ink thread: run from a block until the flow stops, keep the choices offered, and restore `own`."""

    target: Node
    own: tuple[str, ...] = ()


class Halt(Enum):
    END = auto()
    DONE = auto()
    """The story is over, unless there are choices."""
    OUT = auto()
    """The content has run out, which is a fault unless there are choices."""


@dataclass(eq=False, slots=True)
class Stop(Node):
    """The flow stops. `needs` has the conditions of the choices before it, for a finding to quote."""

    kind: Halt
    passage: str = ""
    needs: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class Block:
    """A basic block of a flow story: entered only at its top, and left by a `GoTo`, a `Resume` or a `Stop`.

    Attributes:
        number: Its position in the source.
        within: The enclosing spot.
        is_junction: Whether it has several predecessors.
        is_way_in: Whether it can be entered from outside its passage.
        is_way_back: Whether it is the return site of a tunnel or a detour.
        stays: Whether going to it leaves the screen as it is.
        can_return: Whether the return stack is live here. If not, it is dropped.
        if_dropped: Runs if this return site is unwound from the stack.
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
    """A story's code outside its passages, and the semantics of its engine.

    Attributes:
        setup: Runs once, before the start.
        before: Runs before every passage, as `after` does after it.
        ambient: Code that may run at any time, such as event handlers.
        unset: What a variable holds until it is set.
        shares_objects: Whether assignment aliases a list or an object, rather than copying it.
        blocks: A flow story's code, by label. Each passage begins at the block of its own name, and its `script`
            runs on every entry from outside.
        labels: The blocks that a computed target can name.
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


def lasting(name: str) -> str:
    """Escape a story variable's name if it would be taken for another scope's. `shown_path` gives it back."""
    return name if is_story_variable(name) else _ESCAPE + name


def shown_path(path: str) -> str:
    return path.replace(STEP, ".").removeprefix(_ESCAPE)


def expressions_in(node: Node) -> Iterable[Node]:
    """Return a node's direct subexpressions."""
    match node:
        case Operation(operands=parts) | Variable(keys=parts) | Call(arguments=parts):
            return parts
        case Assign():
            return (*node.target.keys, node.value)
        case Branch() | Loop():
            return (node.test,)
        case ForEach():
            return (node.over,)
        case Jump() | Include() | GoTo() | Thread():
            return (node.target,)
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
    return node.body if isinstance(node, Branch | ForEach | Choice | Routine) else ()


def nodes_in(roots: Iterable[Node]) -> Iterator[Node]:
    """Yield every node once, in preorder. Iterative, since a story can nest deeper than Python's recursion limit."""
    pending, seen = list(roots)[::-1], set()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            yield node
            pending += (*expressions_in(node), *statements_in(node))[::-1]


def variables_in(expression: Node) -> Iterator[Variable]:
    return (node for node in nodes_in([expression]) if isinstance(node, Variable))
