"""What the names that the engines and JavaScript provide mean in the script language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from storybible.story.script.ir import (
    ARGUMENTS,
    ELSEWHERE,
    PASSAGE,
    PREVIOUS,
    TAGS,
    TURNS,
    VISITS_HERE,
    Constant,
    Node,
    Operation,
    Variable,
    literal,
    operation,
    unknown,
    visits_to,
)
from storybible.story.script.values import FALSE, TRUE
from storybible.text.lexicon import word_set


@dataclass(eq=False, slots=True)
class External(Node):
    """A dotted name that is not the story's own, such as `State.variables`. It is resolved before it is emitted."""

    path: str


_SUGARCUBE_STORES = {
    **dict.fromkeys(("State.variables", "state.variables", "State.active.variables", "variables()"), "$"),
    **dict.fromkeys(("state.active.variables", "state.history.0.variables"), "$"),
    **dict.fromkeys(("State.temporary", "temporary()"), "_"),
}
STORES: dict[str | None, dict[str, str]] = {
    "sugarcube": _SUGARCUBE_STORES,
    "harlowe": {"State.variables": "$", "Harlowe.State.variables": "$"},
    "snowman": dict.fromkeys(("s", "story.state", "Story.state"), "s."),
}
SUGARCUBE_OBJECTS = ("Engine", "State", "Story", "Dialog")
"""A member with one of these names is SugarCube's, however its owner was come by."""
NAVIGATORS = ("Engine", "Engine.play")
"""Code that is handed one of these may go to any passage."""
_PROPERTIES = {
    **dict.fromkeys(
        ("State.passage", "State.active.title", "state.active.title", "passage.name", "passage.title"),
        PASSAGE,
    ),
    "passage.tags": TAGS,
    "passage.from": PREVIOUS,
    "passage.visits": VISITS_HERE,
    "this.args": ARGUMENTS,
    **dict.fromkeys(("State.turns", "trail.length"), TURNS),
}
_GETTERS = {"passage": PASSAGE, "previous": ELSEWHERE, "tags": TAGS, "turns": TURNS, "visited": VISITS_HERE}
_FUNCTIONS = {
    **{f"Math.{name}": name for name in ("min", "max", "floor", "ceil", "round", "trunc", "abs", "clamp")},
    "Number": "number",
    "String": "string",
    "Math.random": "fraction",
    "State.random": "fraction",
}
_COPIERS = ("clone", "structuredClone", "Object.freeze")
CHAPBOOK_GLOBALS = word_set("""
    config trail random browser now story passage engine sound write go restart
    window globalThis document navigator localStorage sessionStorage console performance crypto arguments
    innerWidth innerHeight devicePixelRatio indexedDB speechSynthesis visualViewport jQuery $ _
    Array Boolean Date Error Intl JSON Map Math Number Object Promise Reflect RegExp Set String Symbol URL""")
"""In Chapbook, every other name is a story variable."""

JUMPS = ("engine.play", "engine.gotopassage", "state.display", "story.show", "story.goto", "go", "engine.go")
INCLUDES = ("story.render", "story.include", "story.renderpassagetoselector", "dialog.wikipassage")
INCLUDES_SECOND_ARGUMENT = ("setpageelement", "rendertoselector", "story.rendertoselector")
UNDOES = ("engine.backward", "history.back", "engine.restart", "ui.restart", "restart")
BEFORE_PASSAGE = ("prehistory.", "predisplay.", "prerender.", ":passageinit", ":passagestart")
AFTER_PASSAGE = ("postrender.", "postdisplay.", ":passagerender", ":passagedisplay", ":passageend")
"""The tasks and the events by which SugarCube runs a function for every passage."""


def value_of(external: External, format: str | None) -> Node:
    path, line = external.path, external.line
    for known, name in _PROPERTIES.items():
        if path == known or path.startswith(known + "."):
            keys = [
                Constant(int(key) if key.isdecimal() else key) for key in path[len(known) :].split(".")[1:]
            ]
            return Variable(name, tuple(keys), line=line)
    if format == "chapbook" and (die := re.fullmatch(r"random\.(?:d(\d{1,4})|(coinFlip)|fraction)", path)):
        if die[1]:
            return operation("random", Constant(1), Constant(int(die[1])))
        return operation("either", Constant((TRUE, FALSE))) if die[2] else operation("fraction")
    name, *steps = path.replace("setup.", "setup:", path.startswith("setup.")).split(".")
    if name == "this" or "(" in path:
        return unknown()
    return Variable("@" + name, tuple(Constant(int(s) if s.isdecimal() else s) for s in steps), line=line)


def function_value(path: str, arguments: Sequence[Node]) -> Node | None:
    """Translate a call to a built-in function that has no side effects, or return None if it is not one."""
    last = path.rpartition(".")[2]
    if path in _FUNCTIONS:
        return operation(_FUNCTIONS[path], *arguments)
    if path in _GETTERS and not arguments:
        return Variable(_GETTERS[path])
    if path in _COPIERS and arguments:
        return operation("copy", arguments[0])
    if path in ("visited", "hasVisited", "State.hasPlayed", "trail.includes") and arguments:
        visits = operation("min", *map(visits_to, arguments)) if arguments[1:] else visits_to(arguments[0])
        return visits if path == "visited" else operation(">", visits, Constant(0))
    if path in ("random", "_.random", "Utils.randomInt") and len(arguments) in (1, 2):
        return operation("random", *(Constant(0), *arguments)[-2:])
    if path in ("either", "Utils.either", "_.sample") and arguments:
        return operation("either", operation("list", *arguments))
    if last in ("prompt", "confirm"):
        return unknown(*(argument for argument in arguments if literal(argument) is None))
    return None


def method_value(name: str, owner: Node, arguments: Sequence[Node]) -> Node | None:
    """Translate a call to a built-in method that leaves its owner unchanged, or return None if it is not one."""
    simple = {"toLowerCase": "lower", "toUpperCase": "upper", "trim": "trim", "toString": "string"}
    binary = {"count": "count", "indexOf": "position", "get": "part"}
    binary |= dict.fromkeys(("includes", "contains", "has", "hasOwnProperty"), "contains")
    if name in simple and not arguments:
        return operation(simple[name], owner)
    if name in binary and len(arguments) == 1:
        return operation(binary[name], owner, arguments[0])
    if name in ("includesAll", "includesAny", "containsAll", "containsAny") and arguments:
        items = [item for argument in arguments for item in _items(argument)]
        tests = (operation("contains", owner, operation("single", item)) for item in items)
        return operation("and" if name.endswith("All") else "or", *tests)
    if name in ("first", "last") and not arguments:
        return operation("nth", owner, Constant(1 if name == "first" else -1))
    if name == "clamp" and len(arguments) == 2:
        return operation("clamp", owner, *arguments)
    if name == "random" and not arguments:
        return operation("either", owner)
    return unknown(owner, *arguments) if name in _PURE_METHODS else None


def mutated(name: str, owner: Node, arguments: Sequence[Node]) -> Node:
    """Return what a variable holds after one of its methods is called."""
    items = operation("list", *arguments)
    if name in ("push", "unshift"):
        return operation("+", owner, items) if name == "push" else operation("+", items, owner)
    if name in ("pushUnique", "add"):
        return operation("with new", owner, items)
    if name in ("delete", "deleteAll"):
        return operation("-", owner, operation("list", *(operation("single", each) for each in arguments)))
    if name == "set" and len(arguments) == 2:
        return operation("with part", owner, *arguments)
    if name in _REMOVES_OR_REORDERS or (name == "splice" and len(arguments) < 3):
        return operation("some of", owner, unknown(*arguments))
    return unknown(owner, *arguments)


def _items(argument: Node) -> Sequence[Node]:
    return (
        argument.operands if isinstance(argument, Operation) and argument.operator == "list" else (argument,)
    )


ITERATORS = word_set("forEach map filter some every find findIndex findLast reduce flatMap countWith")
_REMOVES_OR_REORDERS = word_set("""
    pop shift pluck pluckMany deleteAt deleteWith deleteFirst deleteLast clear sort reverse shuffle""")
_PURE_METHODS = ITERATORS | word_set("""
    at charAt concat concatUnique endsWith entries flat includes indexOf join keys lastIndexOf match padEnd padStart
    randomMany repeat replace replaceAll search slice split startsWith substr substring test toFixed toLocaleString
    toLocaleUpperFirst toReversed toShuffled toSorted toString toUnique toUpperFirst values""")
