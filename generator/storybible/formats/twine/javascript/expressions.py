"""JavaScript's names, literals and operators."""

import math
import re
from collections import ChainMap
from collections.abc import Callable, Collection
from typing import Protocol

from tree_sitter import Node as Syntax

from storybible.formats.twine.code import NAME, Snippet, unescaped
from storybible.formats.twine.draft import HOLE, MAX_TEXT_LENGTH, Draft, quoted
from storybible.formats.twine.javascript import engine
from storybible.formats.twine.javascript.engine import Outside
from storybible.formats.twine.javascript.syntax import parts
from storybible.story.script.language import (
    ARGUMENTS,
    Assign,
    Constant,
    Effect,
    Node,
    Operation,
    Signal,
    Variable,
    operation,
    part_of,
    unknown,
)
from storybible.story.script.values import (
    FALSE,
    NOT_A_NUMBER,
    NULL,
    TRUE,
    UNSET,
    OneOf,
    Range,
    Record,
    Value,
    as_text,
)

MAX_DEPTH = 60

_CONSTANTS: dict[str, Value] = {
    "true": TRUE,
    "false": FALSE,
    "null": NULL,
    "undefined": UNSET,
    "NaN": NOT_A_NUMBER,
}
_OPERATORS = {"===": "is", "&&": "and", "||": "or"} | {sign: sign for sign in ("==", "<=", ">=", *"<>+-*/%")}
_WRAPPERS = ("parenthesized_expression", "as_expression", "non_null_expression", "satisfies_expression")
_NAMES = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern", "this")
_MENTION = re.compile(rf"(?:{NAME}\.){{0,3}}{NAME}")

_EMPTY_MAP = Record({"size": OneOf(frozenset((UNSET, Range(0, math.inf))))})
"""A map is followed as an object whose size is not known."""


class Host(Protocol):
    """The scanner of the passage in which the code stands."""

    draft: Draft

    @property
    def format(self) -> str | None: ...

    @property
    def functions(self) -> Collection[str]: ...

    def show_value(self, expression: Snippet) -> str: ...

    def run_markup(self, markup: Snippet) -> None: ...

    def keep_markup(self, terms: list[Node], at: int, *, is_stored: bool) -> None: ...


class Expressions:
    """Translates expressions. `Calls` and `Translator` add what has statements in it."""

    def __init__(self, code: Snippet, host: Host, *, is_twinescript: bool) -> None:
        self.code, self.host, self.draft = code, host, host.draft
        self.is_twinescript = is_twinescript
        self.is_printed = False
        """Whether the scanner itself reads the markup in the strings."""
        self.is_stored = False
        """Whether the value goes into a variable that lasts, whose markup may be printed on any later page."""
        self.scope: ChainMap[str, Node] = ChainMap()
        self.depth = 0
        self._is_joining = False

    def text(self, syntax: Syntax | None) -> str:
        return self.code.text[syntax.start_byte : syntax.end_byte] if syntax else ""

    def at(self, syntax: Syntax) -> int:
        return self.code.at + syntax.start_byte

    def snippet(self, syntax: Syntax) -> Snippet:
        return Snippet(self.text(syntax), self.at(syntax))

    def value(self, syntax: Syntax | None) -> Node:
        if syntax is None:
            return Constant(UNSET)
        node = self.settled(self.reference(syntax))
        end = min(syntax.end_byte, syntax.start_byte + MAX_TEXT_LENGTH)
        return self.worded(node, self.code.text[syntax.start_byte : end])

    def worded(self, node: Node, code: str) -> Node:
        """Give a node the author's wording, unless it has a better account of a hole."""
        if not (node.text and HOLE.search(code)):
            node.text = quoted(code)
        return node

    def settled(self, node: Node) -> Node:
        if not isinstance(node, Outside):
            return node
        if engine.store_sigil(node.path, self.host.format):
            # Whoever is handed all of the variables may change any.
            return unknown(Signal(Effect.FORGET))
        return engine.outside_value(node, self.host.format)

    def reference(self, syntax: Syntax) -> Node:
        """Like `value`, but leaving a name of the engine's or the browser's as an `Outside`."""
        if self.depth > MAX_DEPTH:
            return self.unreadable(syntax)
        self.depth += 1
        kind = "name" if syntax.type in _NAMES else "wrapper" if syntax.type in _WRAPPERS else syntax.type
        translate: Callable[[Syntax], Node] = getattr(self, "_on_" + kind, self._other)
        node = translate(syntax)
        node.line = node.line or self.draft.line(self.at(syntax))
        self.depth -= 1
        return node

    def unreadable(self, syntax: Syntax) -> Node:
        """Take it that code which cannot be followed reads, and may change, each variable that it mentions."""
        changes = []
        for mention in dict.fromkeys(_MENTION.findall(self.snippet(syntax).masked())):
            name, *keys = mention.split(".")
            node = self.named(name)
            for key in keys:
                node = self.member(node, Constant(key)) if isinstance(node, Outside) else node
            if isinstance(node, Variable):
                node.line = self.draft.line(self.at(syntax))
                changes.append(Assign(node, unknown(Variable(node.name, line=node.line))))
        return unknown(*changes)

    def named(self, name: str) -> Node:
        if local := self.scope.get(name):
            return Outside(local.path) if isinstance(local, Outside) else Variable(local.text)
        if self.draft.holes and HOLE.search(name):
            return Operation("any variable") if name[0] == "$" else unknown()
        if name in _CONSTANTS:
            return Constant(_CONSTANTS[name])
        if self.is_twinescript and name[0] in "$_" and name[1:]:
            return Variable(ARGUMENTS if name == "$args" else name)
        if (
            self.host.format == "harlowe"
            and re.fullmatch(r"\$[^\W\d_]\w*", name)
            and "script" not in self.draft.raw.tags
        ):
            return Variable(name)
        if self.host.format == "chapbook" and engine.is_chapbook_variable(name):
            # An underscore is only a custom in Chapbook: such a variable lasts like any other.
            return Variable("~" + name if name[0] in "_#@~" else name)
        return Outside(name)

    def member(self, owner: Node, key: Node) -> Node:
        name = as_text(key.value) if isinstance(key, Constant) else None
        if not isinstance(owner, Outside):
            return part_of(owner, key)
        sigil = engine.store_sigil(owner.path, self.host.format)
        if name is None:
            return Operation("any variable", (key,)) if sigil else part_of(self.settled(owner), key)
        if sigil:
            return Variable(ARGUMENTS if sigil + name == "$args" else sigil + name)
        if owner.path in ("window", "globalThis", "SugarCube") and name:
            return Outside(name) if self.host.format != "chapbook" else self.named(name)
        return Outside(f"{owner.path}.{name}")

    def assignment(self, target: Node, value: Node) -> Node:
        if isinstance(target, Variable):
            return Assign(target, value)
        if isinstance(target, Operation) and target.operator == "any variable":
            return unknown(target, value, Signal(Effect.FORGET))
        return unknown(target, value)

    def stored(self, target: Node, syntax: Syntax | None) -> Node:
        was_stored, self.is_stored = self.is_stored, isinstance(target, Variable) and target.name[0] != "_"
        value = self.value(syntax)
        self.is_stored = was_stored
        return value

    def listed(self, items: list[Syntax]) -> Node:
        if all(item.type != "spread_element" for item in items):
            return operation("list", *map(self.value, items))
        lists = [self.value(*parts(i)[:1]) if i.type == "spread_element" else self.listed([i]) for i in items]
        return operation("lists", *lists)

    def _other(self, syntax: Syntax) -> Node:
        if syntax.type in _CONSTANTS:
            return Constant(_CONSTANTS[syntax.type])
        return self.unreadable(syntax) if syntax.is_error else unknown(*map(self.value, parts(syntax)))

    def _on_name(self, syntax: Syntax) -> Node:
        name = self.text(syntax)
        if hole := self.draft.holes.get(name):
            # A value that is pasted into code keeps its meaning only if it is a number.
            return Operation("pasted", (hole,), text=hole.text)
        return self.named(name) if name else unknown()

    def _on_wrapper(self, syntax: Syntax) -> Node:
        inner = parts(syntax)
        return self.reference(inner[0]) if inner and not syntax.has_error else self.unreadable(syntax)

    def _on_sequence_expression(self, syntax: Syntax) -> Node:
        return operation("last", *map(self.value, parts(syntax)))

    def _on_number(self, syntax: Syntax) -> Node:
        digits = self.text(syntax)
        is_decimal = re.fullmatch(r"\d{0,15}(?:\.\d{0,20})?", digits)
        return Constant(int(digits) if digits.isdecimal() else float(digits)) if is_decimal else unknown()

    def _on_string(self, syntax: Syntax) -> Node:
        return self._joined([self.draft.filled(unescaped(self.text(syntax)[1:-1]))], syntax)

    def _on_template_string(self, syntax: Syntax) -> Node:
        terms: list[Node] = []
        start = syntax.start_byte + 1
        for hole in (each for each in parts(syntax) if each.type == "template_substitution"):
            terms += [
                Constant(unescaped(self.code.text[start : hole.start_byte])),
                *map(self.value, parts(hole)),
            ]
            start = hole.end_byte
        return self._joined(
            [*terms, Constant(unescaped(self.code.text[start : syntax.end_byte - 1]))], syntax
        )

    def _joined(self, terms: list[Node], syntax: Syntax) -> Node:
        if not self.is_printed and not self._is_joining:
            self.host.keep_markup(terms, self.at(syntax), is_stored=self.is_stored)
        return operation("+", *terms) if terms[1:] else terms[0]

    def _on_array(self, syntax: Syntax) -> Node:
        return self.listed(parts(syntax))

    def _on_member_expression(self, syntax: Syntax) -> Node:
        owner, name = syntax.child_by_field_name("object"), self.text(syntax.child_by_field_name("property"))
        return self.member(self.reference(owner), Constant(name)) if owner else unknown()

    def _on_subscript_expression(self, syntax: Syntax) -> Node:
        owner, key = syntax.child_by_field_name("object"), syntax.child_by_field_name("index")
        return self.member(self.reference(owner), self.value(key)) if owner else unknown()

    def _on_ternary_expression(self, syntax: Syntax) -> Node:
        fields = ("condition", "consequence", "alternative")
        return operation("choose", *(self.value(syntax.child_by_field_name(name)) for name in fields))

    def _on_unary_expression(self, syntax: Syntax) -> Node:
        sign, argument = syntax.children[0], syntax.child_by_field_name("argument")
        word = self.code.text[sign.start_byte : sign.start_byte + 4]
        value = self.value(argument)
        if sign.type == "~" and word.startswith(("def", "ndef")):
            is_defined = operation("defined", value)
            return is_defined if word.startswith("def") else operation("not", is_defined)
        if sign.type == "delete":
            return self.assignment(value, Constant(UNSET))
        if sign.type == "-" and isinstance(value, Constant) and isinstance(value.value, int | float):
            return Constant(-value.value)
        if sign.type in ("-", "+"):
            return operation("-", Constant(0), value) if sign.type == "-" else operation("number", value)
        return operation({"!": "not", "typeof": "type"}.get(sign.type, "unknown"), value)

    def _on_binary_expression(self, syntax: Syntax) -> Node:
        sign = syntax.child_by_field_name("operator")
        symbol = "===" if self.text(sign) == "is" else sign.type if sign else ""
        operands = self._chained(syntax, symbol)
        if symbol == "+":
            was_joining, terms = self._is_joining, []
            for operand in operands:
                self._is_joining = operand is not None and operand.type in ("string", "template_string")
                terms.append(self.value(operand))
            self._is_joining = was_joining
            return self._joined(terms, syntax)
        values = [self.value(operand) for operand in operands]
        if symbol in ("!==", "!="):
            return operation("not", operation("is" if symbol == "!==" else "==", *values))
        if symbol == "??":
            return operation("choose", operation("==", values[0], Constant(NULL)), values[1], values[0])
        return operation(_OPERATORS.get(symbol, "unknown"), *values)

    def _chained(self, syntax: Syntax, symbol: str) -> list[Syntax | None]:
        """Return the operands of `a + b + c` side by side, as there may be hundreds."""
        operands = [syntax.child_by_field_name("right")]
        left = syntax.child_by_field_name("left")
        while (
            symbol in ("+", "&&", "||")
            and left
            and left.type == syntax.type
            and left.children[1].type == symbol
        ):
            operands.append(left.child_by_field_name("right"))
            left = left.child_by_field_name("left")
        return [left, *reversed(operands)]

    def _on_augmented_assignment_expression(self, syntax: Syntax) -> Node:
        target = self.value(syntax.child_by_field_name("left"))
        value = self.stored(target, syntax.child_by_field_name("right"))
        symbol = self.text(syntax.child_by_field_name("operator"))[:-1]
        if symbol == "??":
            return self.assignment(target, operation("choose", operation("defined", target), target, value))
        return self.assignment(target, operation(_OPERATORS.get(symbol, "unknown"), target, value))

    def _on_update_expression(self, syntax: Syntax) -> Node:
        target, one = self.value(syntax.child_by_field_name("argument")), Constant(1)
        sign = syntax.child_by_field_name("operator")
        forth, back = "+-" if self.text(sign) == "++" else "-+"
        change = self.assignment(target, operation(forth, target, one))
        is_used = syntax.parent and syntax.parent.type not in ("expression_statement", "for_statement")
        return operation(back, change, one) if is_used and sign != syntax.children[0] else change

    def _on_new_expression(self, syntax: Syntax) -> Node:
        kind = self.text(syntax.child_by_field_name("constructor"))
        arguments = parts(syntax.child_by_field_name("arguments"))
        if kind == "Wikifier" and arguments[1:] and arguments[1].type == "string":
            self.host.run_markup(Snippet(unescaped(self.text(arguments[1])[1:-1]), self.at(arguments[1])))
            return unknown()
        given = [self.value(argument) for argument in arguments]
        if kind == "Set":
            return operation("with new", Constant(()), operation("items", *given or [Constant(())]))
        if kind == "Map" and not given:
            return Constant(_EMPTY_MAP)
        return operation("list") if kind == "Array" and not given else unknown(*given)
