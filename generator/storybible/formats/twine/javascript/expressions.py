"""Handlers for JavaScript's names, literals and operators."""

import math
import re

from storybible.formats.twine.javascript.translator import (
    CONSTANTS,
    ExpressionHandler,
    JsTranslator,
    assignment,
)
from storybible.formats.twine.javascript.tree_sitter_parser import Syntax, child, parts
from storybible.formats.twine.scan.lexer import HandlerTable
from storybible.formats.twine.scan.printing import run_silently, scan_speculatively
from storybible.formats.twine.scan.snippet import Snippet, unescaped
from storybible.story.script.ir import Constant, Node, Operation, operation, unknown
from storybible.story.script.values import NULL, UNSET, OneOf, Range, Record

EXPRESSIONS = HandlerTable[ExpressionHandler]()

_OPERATORS = {"===": "is", "&&": "and", "||": "or"} | {sign: sign for sign in ("==", "<=", ">=", *"<>+-*/%")}
_EMPTY_MAP = Record({"size": OneOf(frozenset((UNSET, Range(0, math.inf))))})
"""A `Map` is modelled as an object whose size is unknown."""


@EXPRESSIONS.on(*CONSTANTS)
def _constant(js: JsTranslator, syntax: Syntax) -> Node:
    return Constant(CONSTANTS[syntax.type])


@EXPRESSIONS.on(
    "identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern", "this"
)
def _name(js: JsTranslator, syntax: Syntax) -> Node:
    name = js.text(syntax)
    if value := js.out.placeholders.get(name):
        # A value that is pasted into source code keeps its meaning only if it is a number.
        return Operation("pasted", (value,), text=value.text)
    return js.lookup(name) if name else unknown()


@EXPRESSIONS.on("parenthesized_expression", "as_expression", "non_null_expression", "satisfies_expression")
def _wrapper(js: JsTranslator, syntax: Syntax) -> Node:
    inner = parts(syntax)
    return js.reference(inner[0]) if inner and not syntax.has_error else js.opaque(syntax)


@EXPRESSIONS.on("sequence_expression")
def _sequence(js: JsTranslator, syntax: Syntax) -> Node:
    return operation("last", *map(js.value, parts(syntax)))


@EXPRESSIONS.on("number")
def _number(js: JsTranslator, syntax: Syntax) -> Node:
    digits = js.text(syntax)
    is_decimal = re.fullmatch(r"\d{0,15}(?:\.\d{0,20})?", digits)
    return Constant(int(digits) if digits.isdecimal() else float(digits)) if is_decimal else unknown()


@EXPRESSIONS.on("string")
def _string(js: JsTranslator, syntax: Syntax) -> Node:
    return _concatenation(js, [js.out.string(unescaped(js.text(syntax)[1:-1]))], syntax)


@EXPRESSIONS.on("template_string")
def _template_string(js: JsTranslator, syntax: Syntax) -> Node:
    terms: list[Node] = []
    start = syntax.start_byte + 1
    for hole in (each for each in parts(syntax) if each.type == "template_substitution"):
        terms += [Constant(unescaped(js.code.text[start : hole.start_byte])), *map(js.value, parts(hole))]
        start = hole.end_byte
    return _concatenation(
        js, [*terms, Constant(unescaped(js.code.text[start : syntax.end_byte - 1]))], syntax
    )


def _concatenation(js: JsTranslator, terms: list[Node], syntax: Syntax) -> Node:
    if not js.is_printed and not js.is_operand:
        scan_speculatively(js.scanner, terms, js.at(syntax), is_stored=js.is_stored)
    return operation("+", *terms) if terms[1:] else terms[0]


@EXPRESSIONS.on("array")
def _array(js: JsTranslator, syntax: Syntax) -> Node:
    items = parts(syntax)
    if all(item.type != "spread_element" for item in items):
        return operation("list", *map(js.value, items))
    lists = (
        js.value(*parts(i)[:1]) if i.type == "spread_element" else operation("list", js.value(i))
        for i in items
    )
    return operation("lists", *lists)


@EXPRESSIONS.on("member_expression")
def _member(js: JsTranslator, syntax: Syntax) -> Node:
    owner = child(syntax, "object")
    return (
        js.member(js.reference(owner), Constant(js.text(child(syntax, "property")))) if owner else unknown()
    )


@EXPRESSIONS.on("subscript_expression")
def _subscript(js: JsTranslator, syntax: Syntax) -> Node:
    owner = child(syntax, "object")
    return js.member(js.reference(owner), js.value(child(syntax, "index"))) if owner else unknown()


@EXPRESSIONS.on("ternary_expression")
def _ternary(js: JsTranslator, syntax: Syntax) -> Node:
    fields = ("condition", "consequence", "alternative")
    return operation("choose", *(js.value(child(syntax, name)) for name in fields))


@EXPRESSIONS.on("unary_expression")
def _unary(js: JsTranslator, syntax: Syntax) -> Node:
    sign, value = syntax.children[0], js.value(child(syntax, "argument"))
    if sign.type == "~" and js.code.text.startswith(("def", "ndef"), sign.start_byte):
        is_defined = operation("defined", value)
        return is_defined if js.text(sign) == "d" else operation("not", is_defined)
    if sign.type == "delete":
        return assignment(value, Constant(UNSET))
    if sign.type == "-" and isinstance(value, Constant) and isinstance(value.value, int | float):
        return Constant(-value.value)
    if sign.type == "-":
        return operation("-", Constant(0), value)
    return operation({"!": "not", "typeof": "type", "+": "number"}.get(sign.type, "unknown"), value)


@EXPRESSIONS.on("binary_expression")
def _binary(js: JsTranslator, syntax: Syntax) -> Node:
    sign = child(syntax, "operator")
    symbol = "===" if js.text(sign) == "is" else sign.type if sign else ""
    operands = _flattened(syntax, symbol)
    if symbol == "+":
        was_operand, terms = js.is_operand, []
        for operand in operands:
            js.is_operand = operand is not None and operand.type in ("string", "template_string")
            terms.append(js.value(operand))
        js.is_operand = was_operand
        return _concatenation(js, terms, syntax)
    values = [js.value(operand) for operand in operands]
    if symbol in ("!==", "!="):
        return operation("not", operation("is" if symbol == "!==" else "==", *values))
    if symbol == "??":
        return operation("choose", operation("==", values[0], Constant(NULL)), values[1], values[0])
    return operation(_OPERATORS.get(symbol, "unknown"), *values)


def _flattened(syntax: Syntax, symbol: str) -> list[Syntax | None]:
    """Return the operands of `a + b + c` as one list: a chain of hundreds would pass the depth limit."""
    left, operands = child(syntax, "left"), [child(syntax, "right")]
    while (
        symbol in ("+", "&&", "||") and left and left.type == syntax.type and left.children[1].type == symbol
    ):
        operands.append(child(left, "right"))
        left = child(left, "left")
    return [left, *reversed(operands)]


@EXPRESSIONS.on("augmented_assignment_expression")
def _augmented_assignment(js: JsTranslator, syntax: Syntax) -> Node:
    target = js.value(child(syntax, "left"))
    value, symbol = js.assigned_value(target, child(syntax, "right")), js.text(child(syntax, "operator"))[:-1]
    if symbol == "??":
        return assignment(target, operation("choose", operation("defined", target), target, value))
    return assignment(target, operation(_OPERATORS.get(symbol, "unknown"), target, value))


@EXPRESSIONS.on("update_expression")
def _update(js: JsTranslator, syntax: Syntax) -> Node:
    target, sign, one = js.value(child(syntax, "argument")), child(syntax, "operator"), Constant(1)
    step, inverse = "+-" if js.text(sign) == "++" else "-+"
    change = assignment(target, operation(step, target, one))
    is_used = syntax.parent and syntax.parent.type not in ("expression_statement", "for_statement")
    is_postfix = sign != syntax.children[0]
    return operation(inverse, change, one) if is_used and is_postfix else change


@EXPRESSIONS.on("new_expression")
def _new(js: JsTranslator, syntax: Syntax) -> Node:
    kind, given = js.text(child(syntax, "constructor")), parts(child(syntax, "arguments"))
    if kind == "Wikifier" and given[1:] and given[1].type == "string":
        run_silently(js.scanner, Snippet(unescaped(js.text(given[1])[1:-1]), js.at(given[1])))
        return unknown()
    if (
        kind == "Wikifier"
        and given[1:]
        and given[0].type != "null"
        and (shown := js.shown_contents(given[1]))
    ):
        return shown
    arguments = [js.value(argument) for argument in given]
    if kind == "Set":
        return operation("with new", Constant(()), operation("items", *arguments or [Constant(())]))
    if kind == "Map" and not arguments:
        return Constant(_EMPTY_MAP)
    return operation("list") if kind == "Array" and not arguments else unknown(*arguments)
