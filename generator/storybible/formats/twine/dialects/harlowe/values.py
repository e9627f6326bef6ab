"""What Harlowe's operators, and its macros that give a value, mean in the script language."""

import re

from storybible.formats.twine.draft import Draft
from storybible.story.model import LinkKind
from storybible.story.script.language import (
    MACRO,
    PASSAGE,
    PREVIOUS,
    TAGS,
    Call,
    Constant,
    Include,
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

DECIDES = (
    "if",
    "unless",
    "hidden",
    "link",
    "linkreveal",
    "linkreplace",
    "linkrepeat",
    "click",
    "after",
    "live",
)

_COMMAND = re.compile(
    r"(?:link|click|mouseo(?:ver|ut))(?!style)\w*|goto|redirect|display|if|unless|hidden|after|live"
)
_FUNCTIONS = {
    **{name: name for name in ("min", "max", "abs", "floor", "ceil", "round", "trunc")},
    "num": "number",
    "number": "number",
    "lowercase": "lower",
    "uppercase": "upper",
    "range": "span",
    **dict.fromkeys(("dm", "datamap"), "record"),
}
_QUANTIFIERS = {"all items": "and", "any items": "or", "some items": "or"}
_DENIALS = {"is not": "is", "does not contain": "contains", "is not in": "is in"}
_TESTS = ("is", "<", ">", "<=", ">=", "contains", "not", "and", "or", "boolean")


def normal(opening: str) -> str:
    return re.sub(r"[-_(:]", "", opening).lower()


def is_command(name: str) -> bool:
    return bool(_COMMAND.fullmatch(name))


def as_test(node: Node) -> Node:
    """Harlowe answers a test that is not true or false with an error, and may go on to show the hook."""
    if _is(node, *_TESTS) or (isinstance(node, Constant) and node.value in (TRUE, FALSE)):
        return node
    return Operation("boolean", (node,), text=node.text)


def prefixed(word: str, operand: Node) -> Node:
    if word == "not":
        return operation("not", as_test(operand))
    if word == "-" and isinstance(operand, Constant) and isinstance(operand.value, int | float):
        return Constant(-operand.value)
    return operation(word, Constant(0), operand) if word in "+-" else operation(word, operand)


def binary(word: str, left: Node, right: Node) -> Node:
    if word in _DENIALS:
        return operation("not", binary(_DENIALS[word], left, right))
    if word == "is in":
        return binary("contains", right, left)
    if word == "contains" and _is(left, "history"):
        return operation(">", _past_visits(right), Constant(0))
    if word == "contains" and isinstance(right, Operation) and right.operator in _QUANTIFIERS:
        [items] = right.operands
        if isinstance(items, Operation) and items.operator == "list" and items.operands:
            return operation(
                _QUANTIFIERS[right.operator], *(binary(word, left, item) for item in items.operands)
            )
    if word == "+" and isinstance(left, Operation) and left.operator == "+":
        return (
            operation("+", *left.operands, right) if len(left.operands) < 50 else operation("+", left, right)
        )
    return operation(word if word in (*_TESTS, *"+-*/%") else "unknown", left, right)


def joined_tests(word: str, left: Node, right: Node) -> Node:
    """Join two tests. In `$a is 1 or 2`, the second borrows the subject and the comparison of the first."""
    last = left
    while isinstance(last, Operation) and last.operator in ("and", "or"):
        last = last.operands[-1]
    if isinstance(last, Operation) and last.operator in _TESTS[:6] and (test := as_test(right)) is not right:
        subject = last.operands[0]
        if "(history" in last.text.lower():
            borrowed = binary("contains", Operation("history"), right)
        elif " is in " in last.text:
            borrowed = binary("contains", right, last.operands[1])
        else:
            borrowed = binary(last.operator, subject, right)
        borrowed.text, borrowed.line = last.text, right.line
        is_sure = isinstance(right, Constant)
        right = borrowed if is_sure else operation("choose", operation("is boolean", right), test, borrowed)
    terms = (
        left.operands
        if isinstance(left, Operation) and left.operator == word and len(left.operands) < 50
        else (as_test(left),)
    )
    return operation(word, *terms, as_test(right))


def part(owner: Node, key: Node) -> Node:
    name = literal(key)
    if _is(owner, "history") and isinstance(key, Constant) and key.value == -1:
        return Variable(PREVIOUS)
    if isinstance(owner, Operation) and owner.operator == "passage":
        if not owner.operands and name in ("name", "tags"):
            return Variable(PASSAGE if name == "name" else TAGS)
        return operation("source", *owner.operands) if name == "source" else unknown(owner)
    # A key that is worked out may be a position, and positions are counted from one.
    return operation("nth", owner, key) if name is None else part_of(owner, key)


def macro_value(typed: str, arguments: list[Node], draft: Draft, at: int) -> Node:
    name, line = normal(typed), draft.line(at)
    if typed[0] in "$_":
        draft.note(Variable(typed, line=line))
        return Call(MACRO + typed, tuple(arguments), line=line)
    items = listed(arguments)
    if name in ("a", "array"):
        return items
    if name in ("ds", "dataset"):
        return operation("with new", Constant(()), items)
    if name == "either":
        return operation("either", items)
    if name in ("history", "passage") and (name == "passage" or not arguments):
        return Operation(name, tuple(arguments))
    if any(_is(argument, "...") for argument in arguments) or not arguments:
        return operation("record") if name in ("dm", "datamap") and not arguments else unknown(*arguments)
    return _function(name, arguments) or Call(MACRO + typed, tuple(arguments), line=line)


def _function(name: str, arguments: list[Node]) -> Node | None:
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
        return _past_visits(arguments[1]) if _is(arguments[0], "history") else operation("count", *arguments)
    if name == "cond" and len(arguments) % 2 and len(arguments) < 40:
        value = arguments[-1]
        for test, chosen in reversed(list(zip(arguments[:-1:2], arguments[1::2], strict=True))):
            value = operation("choose", as_test(test), chosen, value)
        return value
    return None


def listed(arguments: list[Node]) -> Node:
    if not any(_is(argument, "...") for argument in arguments):
        return operation("list", *arguments)
    lists = (
        a.operands[0] if isinstance(a, Operation) and a.operator == "..." else operation("list", a)
        for a in arguments
    )
    return operation("lists", *lists)


def included(node: Node, draft: Draft, at: int) -> Node | None:
    """Printing a passage's source is a way to include it."""
    if not isinstance(node, Operation) or node.operator != "source" or not node.operands:
        return None
    draft.link(node.operands[0], LinkKind.INCLUDE, at)
    return Include(node.operands[0], line=draft.line(at))


def _past_visits(passage: Node) -> Node:
    """(history:) leaves out the visit that is going on."""
    is_here = operation("number", operation("is", Variable(PASSAGE), passage))
    return operation("-", visits_to(passage), is_here)


def _is(node: Node, *operators: str) -> bool:
    return isinstance(node, Operation) and node.operator in operators
