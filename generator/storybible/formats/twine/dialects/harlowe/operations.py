"""Translates Harlowe's operators, and its macros that return a value, into the script language."""

import re
from typing import TypeGuard

from storybible.formats.twine.scan.builder import PassageBuilder
from storybible.story.script import ir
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


def is_operation(node: ir.Node, *operators: str) -> TypeGuard[ir.Operation]:
    return isinstance(node, ir.Operation) and node.operator in operators


def as_test(node: ir.Node) -> ir.Node:
    """Wrap what may not be a boolean: Harlowe answers that with an error, and may go on to show the hook."""
    if is_operation(node, *_TESTS) or (isinstance(node, ir.Constant) and node.value in (TRUE, FALSE)):
        return node
    return ir.Operation("boolean", (node,), text=node.text)


def unary(word: str, operand: ir.Node) -> ir.Node:
    if word == "not":
        return ir.operation("not", as_test(operand))
    if word == "-" and isinstance(operand, ir.Constant) and isinstance(operand.value, int | float):
        return ir.Constant(-operand.value)
    return ir.operation(word, ir.Constant(0), operand) if word in "+-" else ir.operation(word, operand)


def binary(word: str, left: ir.Node, right: ir.Node) -> ir.Node:
    if word in _NEGATIONS:
        return ir.operation("not", binary(_NEGATIONS[word], left, right))
    if word == "is in":
        return binary("contains", right, left)
    if word == "contains" and is_operation(left, "history"):
        return ir.operation(">", _past_visits(right), ir.Constant(0))
    if word == "contains" and is_operation(right, *_QUANTIFIERS):
        [items] = right.operands
        if is_operation(items, "list") and items.operands:
            return ir.operation(
                _QUANTIFIERS[right.operator], *(binary(word, left, item) for item in items.operands)
            )
    if word == "+" and is_operation(left, "+") and len(left.operands) < MAX_OPERANDS:
        return ir.operation("+", *left.operands, right)
    return ir.operation(word if word in (*_TESTS, *"+-*/%") else "unknown", left, right)


def logical(word: str, left: ir.Node, right: ir.Node) -> ir.Node:
    """Translate `and` or `or`. In `$a is 1 or 2`, the right side inherits the subject and the comparison."""
    last = left
    while is_operation(last, "and", "or"):
        last = last.operands[-1]
    if is_operation(last, *_COMPARISONS) and (test := as_test(right)) is not right:
        if "(history" in last.text.lower():
            elided = binary("contains", ir.Operation("history"), right)
        elif " is in " in last.text:
            elided = binary("contains", right, last.operands[1])
        else:
            elided = binary(last.operator, last.operands[0], right)
        elided.text, elided.line = last.text, right.line
        is_sure = isinstance(right, ir.Constant)
        right = elided if is_sure else ir.operation("choose", ir.operation("is boolean", right), test, elided)
    terms = (
        left.operands if is_operation(left, word) and len(left.operands) < MAX_OPERANDS else (as_test(left),)
    )
    return ir.operation(word, *terms, as_test(right))


def part(owner: ir.Node, key: ir.Node) -> ir.Node:
    name = ir.literal(key)
    if is_operation(owner, "history") and isinstance(key, ir.Constant) and key.value == -1:
        return ir.Variable(ir.PREVIOUS)
    if is_operation(owner, "passage"):
        if not owner.operands and name in ("name", "tags"):
            return ir.Variable(ir.PASSAGE if name == "name" else ir.TAGS)
        return ir.operation("source", *owner.operands) if name == "source" else ir.unknown(owner)
    # A computed key may be a position, and Harlowe counts those from one.
    return ir.operation("nth", owner, key) if name is None else ir.part_of(owner, key)


def macro_value(out: PassageBuilder, typed_name: str, arguments: list[ir.Node], at: int) -> ir.Node:
    call = ir.Call(ir.MACRO + typed_name, tuple(arguments), line=out.line(at))
    if typed_name[0] in "$_":  # A custom macro, which a variable holds.
        out.record(ir.Variable(typed_name, line=call.line))
        return call
    return _built_in(normalized(typed_name), arguments) or call


def _built_in(name: str, arguments: list[ir.Node]) -> ir.Node | None:
    if name in ("a", "array"):
        return list_of(arguments)
    if name in ("ds", "dataset"):
        return ir.operation("with new", ir.Constant(()), list_of(arguments))
    if name == "either":
        return ir.operation("either", list_of(arguments))
    if name == "passage" or (name == "history" and not arguments):
        return ir.operation(name, *arguments)
    if not arguments:
        return ir.operation("record") if name in ("dm", "datamap") else ir.unknown()
    if any(is_operation(argument, "...") for argument in arguments):
        return ir.unknown(*arguments)
    if name in _FUNCTIONS:
        return ir.operation(_FUNCTIONS[name], *arguments)
    if name == "random":
        return ir.operation("random", *(ir.Constant(0), *arguments)[-2:])
    if name in ("str", "string", "text"):
        return ir.operation("+", ir.Constant(""), *arguments)
    if name in ("prompt", "confirm"):
        return ir.unknown(*(argument for argument in arguments if ir.literal(argument) is None))
    if name == "visited":
        return ir.operation(">", ir.visits_to(arguments[0]), ir.Constant(0))
    if name == "count" and len(arguments) == 2:
        return (
            _past_visits(arguments[1])
            if is_operation(arguments[0], "history")
            else ir.operation(name, *arguments)
        )
    if name == "cond" and len(arguments) % 2 and len(arguments) < 40:
        value = arguments[-1]
        for test, chosen in reversed(list(zip(arguments[:-1:2], arguments[1::2], strict=True))):
            value = ir.operation("choose", as_test(test), chosen, value)
        return value
    return None


def list_of(items: list[ir.Node]) -> ir.Node:
    """Return the list of some items, any of which may be spread with `...`."""
    if not any(is_operation(item, "...") for item in items):
        return ir.operation("list", *items)
    return ir.operation(
        "lists", *(i.operands[0] if is_operation(i, "...") else ir.operation("list", i) for i in items)
    )


def _past_visits(passage: ir.Node) -> ir.Node:
    """(history:) leaves out the current visit."""
    is_here = ir.operation("number", ir.operation("is", ir.Variable(ir.PASSAGE), passage))
    return ir.operation("-", ir.visits_to(passage), is_here)
