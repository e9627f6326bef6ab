"""Translates Harlowe's operators, and its macros that return a value, into the script language."""

import re
from typing import TypeGuard

from storybible.formats.twine.scan.builder import PassageBuilder
from storybible.story.script.language import (
    MACRO,
    PASSAGE,
    PREVIOUS,
    TAGS,
    Call,
    Constant,
    Node,
    Operation,
    Variable,
    literal,
    operation,
    part_of,
    unknown,
    visits_to,
)
from storybible.story.script.values import FALSE, TRUE

MAX_OPERANDS = 50
"""Chains of one operator are flattened, to keep the tree shallow. This bounds the copying that it takes."""

_FUNCTIONS = {
    **{name: name for name in ("min", "max", "abs", "floor", "ceil", "round", "trunc", "number")},
    **dict.fromkeys(("dm", "datamap"), "record"),
    "num": "number",
    "lowercase": "lower",
    "uppercase": "upper",
    "range": "span",
}
_QUANTIFIERS = {"all items": "and", "any items": "or", "some items": "or"}
_NEGATIONS = {"is not": "is", "does not contain": "contains", "is not in": "is in"}
_COMPARISONS = ("is", "<", ">", "<=", ">=", "contains")
_TESTS = (*_COMPARISONS, "not", "and", "or", "boolean")


def normalized(name: str) -> str:
    """Return a macro's name as Harlowe compares it, without any bracket or colon."""
    return re.sub(r"[-_(:]", "", name).lower()


def is_operation(node: Node, *operators: str) -> TypeGuard[Operation]:
    return isinstance(node, Operation) and node.operator in operators


def as_test(node: Node) -> Node:
    """Wrap what may not be a boolean: Harlowe answers that with an error, and may go on to show the hook."""
    if is_operation(node, *_TESTS) or (isinstance(node, Constant) and node.value in (TRUE, FALSE)):
        return node
    return Operation("boolean", (node,), text=node.text)


def unary(word: str, operand: Node) -> Node:
    if word == "not":
        return operation("not", as_test(operand))
    if word == "-" and isinstance(operand, Constant) and isinstance(operand.value, int | float):
        return Constant(-operand.value)
    return operation(word, Constant(0), operand) if word in "+-" else operation(word, operand)


def binary(word: str, left: Node, right: Node) -> Node:
    if word in _NEGATIONS:
        return operation("not", binary(_NEGATIONS[word], left, right))
    if word == "is in":
        return binary("contains", right, left)
    if word == "contains" and is_operation(left, "history"):
        return operation(">", _past_visits(right), Constant(0))
    if word == "contains" and is_operation(right, *_QUANTIFIERS):
        [items] = right.operands
        if is_operation(items, "list") and items.operands:
            return operation(
                _QUANTIFIERS[right.operator], *(binary(word, left, item) for item in items.operands)
            )
    if word == "+" and is_operation(left, "+") and len(left.operands) < MAX_OPERANDS:
        return operation("+", *left.operands, right)
    return operation(word if word in (*_TESTS, *"+-*/%") else "unknown", left, right)


def logical(word: str, left: Node, right: Node) -> Node:
    """Translate `and` or `or`. In `$a is 1 or 2`, the right side inherits the subject and the comparison."""
    last = left
    while is_operation(last, "and", "or"):
        last = last.operands[-1]
    if is_operation(last, *_COMPARISONS) and (test := as_test(right)) is not right:
        if "(history" in last.text.lower():
            elided = binary("contains", Operation("history"), right)
        elif " is in " in last.text:
            elided = binary("contains", right, last.operands[1])
        else:
            elided = binary(last.operator, last.operands[0], right)
        elided.text, elided.line = last.text, right.line
        is_sure = isinstance(right, Constant)
        right = elided if is_sure else operation("choose", operation("is boolean", right), test, elided)
    terms = (
        left.operands if is_operation(left, word) and len(left.operands) < MAX_OPERANDS else (as_test(left),)
    )
    return operation(word, *terms, as_test(right))


def part(owner: Node, key: Node) -> Node:
    name = literal(key)
    if is_operation(owner, "history") and isinstance(key, Constant) and key.value == -1:
        return Variable(PREVIOUS)
    if is_operation(owner, "passage"):
        if not owner.operands and name in ("name", "tags"):
            return Variable(PASSAGE if name == "name" else TAGS)
        return operation("source", *owner.operands) if name == "source" else unknown(owner)
    # A computed key may be a position, and Harlowe counts those from one.
    return operation("nth", owner, key) if name is None else part_of(owner, key)


def macro_value(out: PassageBuilder, typed_name: str, arguments: list[Node], at: int) -> Node:
    call = Call(MACRO + typed_name, tuple(arguments), line=out.line(at))
    if typed_name[0] in "$_":  # A custom macro, which a variable holds.
        out.record(Variable(typed_name, line=call.line))
        return call
    return _built_in(normalized(typed_name), arguments) or call


def _built_in(name: str, arguments: list[Node]) -> Node | None:
    if name in ("a", "array"):
        return list_of(arguments)
    if name in ("ds", "dataset"):
        return operation("with new", Constant(()), list_of(arguments))
    if name == "either":
        return operation("either", list_of(arguments))
    if name == "passage" or (name == "history" and not arguments):
        return operation(name, *arguments)
    if not arguments:
        return operation("record") if name in ("dm", "datamap") else unknown()
    if any(is_operation(argument, "...") for argument in arguments):
        return unknown(*arguments)
    if name in _FUNCTIONS:
        return operation(_FUNCTIONS[name], *arguments)
    if name == "random":
        return operation("random", *(Constant(0), *arguments)[-2:])
    if name in ("str", "string", "text"):
        return operation("+", Constant(""), *arguments)
    if name in ("prompt", "confirm"):
        return unknown(*(argument for argument in arguments if literal(argument) is None))
    if name == "visited":
        return operation(">", visits_to(arguments[0]), Constant(0))
    if name == "count" and len(arguments) == 2:
        return (
            _past_visits(arguments[1])
            if is_operation(arguments[0], "history")
            else operation(name, *arguments)
        )
    if name == "cond" and len(arguments) % 2 and len(arguments) < 40:
        value = arguments[-1]
        for test, chosen in reversed(list(zip(arguments[:-1:2], arguments[1::2], strict=True))):
            value = operation("choose", as_test(test), chosen, value)
        return value
    return None


def list_of(items: list[Node]) -> Node:
    """Return the list of some items, any of which may be spread with `...`."""
    if not any(is_operation(item, "...") for item in items):
        return operation("list", *items)
    return operation(
        "lists", *(i.operands[0] if is_operation(i, "...") else operation("list", i) for i in items)
    )


def _past_visits(passage: Node) -> Node:
    """(history:) leaves out the current visit."""
    is_here = operation("number", operation("is", Variable(PASSAGE), passage))
    return operation("-", visits_to(passage), is_here)
