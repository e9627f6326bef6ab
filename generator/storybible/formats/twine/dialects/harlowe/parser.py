"""Parses what stands between the colon and the closing bracket of a Harlowe macro."""

import re
from typing import NamedTuple

from storybible.formats.precedence import PrecedenceParser, binding_powers
from storybible.formats.twine.dialects.harlowe import operations
from storybible.formats.twine.dialects.harlowe.operations import is_operation
from storybible.formats.twine.scan.printing import scan_speculatively
from storybible.formats.twine.scan.scanner import AnyScanner
from storybible.formats.twine.scan.snippet import (
    MAX_TEXT_LENGTH,
    STRING,
    Snippet,
    closing_bracket,
    excerpt,
    unescaped,
)
from storybible.story.script import ir
from storybible.story.script.values import FALSE, TRUE
from storybible.text.lexicon import word_set

MACRO_OPENER = r"\([$_]?[^\W\d_][\w-]*+:(?!/)"
VARIABLE = r"[$_][^\W\d]\w*+"

_TOKEN = re.compile(
    rf"\s*+(?:(?P<string>{STRING})|(?P<macro>{MACRO_OPENER})|(?P<variable>{VARIABLE})"
    r"|(?P<number>\d++(?:\.\d++)?(?:m?s)?(?!\w))|(?P<hook>\[)"
    r"|(?P<word>is\s++(?:not\s++)?[<>]=?|(?:is\s+not\s+(?:in|an?)|is\s+(?:not|in|an?)|does\s+not\s+(?:contain|match)|'s)\b"
    r"|\.\.\.|[<>=!]=|[-+*/]=|[?#]?\w++(?:-type\b)?|\S))",
    re.I,
)
_ORDINAL = re.compile(r"(?:(\d{1,6})(?:st|nd|rd|th))?(last)?")
_COMPARISONS = ("is", "is not", "contains", "does not contain", "is in", "is not in", "<", ">", "<=", ">=")
_OPPOSITES = {"<": ">=", ">": "<=", "<=": ">", ">=": "<"}
_INEQUALITIES = {f"is {sign}": sign for sign in _OPPOSITES} | {
    f"is not {sign}": v for sign, v in _OPPOSITES.items()
}
_COMPOUND_ASSIGNMENTS = ("+=", "-=", "*=", "/=")
_ACTS_ON_THE_PAGE = re.compile(
    r"(?:link|click|mouseo(?:ver|ut))(?!style)\w*|goto|redirect|display|if|unless|hidden|after|live"
)
_HIDES_ITS_HOOK = word_set("if unless hidden link linkreveal linkreplace linkrepeat click after live")


class _HarloweToken(NamedTuple):
    """`kind` is a group of `_TOKEN`, or empty at the end."""

    kind: str
    text: str
    start: int
    end: int


def parse_expression(scanner: AnyScanner, code: Snippet, is_printed: bool) -> ir.Node:
    found = HarloweParser(scanner, code, is_printed=is_printed).arguments()
    return found[0] if len(found) == 1 else ir.unknown(*found, text=code.text[:100])


class HarloweParser(PrecedenceParser):
    """It never fails: what it cannot parse becomes an unknown value."""

    POWERS = binding_powers(
        ("to", "=", "into", *_COMPOUND_ASSIGNMENTS),
        ("where", "via", "making"),
        ("and", "or"),
        ("is", "is not"),
        ("contains", "does not contain", "is in", "is not in"),
        ("is a", "is an", "is not a", "is not an", "matches", "does not match"),
        ("<", ">", "<=", ">="),
        ("+", "-"),
        ("*", "/", "%"),
        ("of",),
        ("'s",),
    )
    PREFIX_POWER = POWERS["*"]
    MAX_DEPTH = 40

    def __init__(
        self, scanner: AnyScanner, code: Snippet, *, is_printed: bool, visits: str = ir.VISITS_HERE
    ) -> None:
        """`visits` is the variable that the keyword of that name reads."""
        self._scanner, self._code, self._is_printed, self._visits = scanner, code, is_printed, visits
        self._next = _HarloweToken("", "", 0, 0)
        self._consumed_to = 0
        self._it: ir.Node | None = None
        self._assigned: ir.Variable | None = None
        self._last_hook = Snippet("", 0)
        self._advance()

    def arguments(self) -> list[ir.Node]:
        found, closer = [], ")" if self.depth else None
        while self._next.kind and self._next.text != closer:
            self._it = self._it if self.depth else None
            node, strays = self.expression(), []
            while self._next.kind and self._next.text not in (",", closer):
                strays.append(self.expression())
            found.append(ir.unknown(node, *strays, text=node.text) if strays else node)
            self._skip(",")
        return found

    def expression(self, power: int = 0) -> ir.Node:
        self._skip("when")
        return super().expression(power)

    def token_start(self) -> int:
        return self._next.start

    def peek_operator(self) -> str:
        return self._next.text if self._next.kind == "word" else ""

    def over_limit(self) -> ir.Node:
        self._advance()
        return ir.unknown()

    def located(self, node: ir.Node, start: int) -> ir.Node:
        if node is not self._it or not node.text:
            node.text = excerpt(self._code.text[start : min(self._consumed_to, start + MAX_TEXT_LENGTH)])
        node.line = node.line or self._scanner.out.line(self._code.at + start)
        return node

    def operand(self) -> ir.Node:
        if self.peek_operator() in _COMPARISONS:
            return self._it or ir.unknown()  # As in `$a > 1 and < 5`.
        if self._next.text == "," or (self._next.text == ")" and self.depth > 1):
            return ir.unknown()
        token = self._advance()
        match token.kind:
            case "string":
                string = self._scanner.out.string(unescaped(token.text[1:-1]))
                if not self._is_printed:
                    self._scan_markup(string, token)
                return string
            case "hook":
                self._last_hook = Snippet(token.text[1:-1], self._code.at + token.start + 1)
                if not self._is_printed:
                    self._scan_markup(ir.Constant(self._last_hook.text), token)
            case "number":
                digits = token.text.rstrip("msMS")[:15]
                number = int(digits) if digits.isdecimal() else float(digits)
                return ir.Constant(number * 1000 if token.text[len(digits) :] == "s" else number)
            case "variable":
                return ir.Variable(token.text)
            case "macro":
                return self._macro(token)
            case "word":
                return self._word(token)
        return ir.unknown()

    def infix(self, left: ir.Node, operator: str) -> ir.Node:
        self._advance()
        power = self.POWERS[operator]
        if operator == "'s":
            return self._property(left)
        if operator == "of":
            return _part(self.expression(power - 1), left)
        if operator in ("to", "="):
            self._it, self._assigned = left, left if isinstance(left, ir.Variable) else None
            change = _assignment(left, self.expression(power))
            self._assigned = None
            return change
        if operator in _COMPOUND_ASSIGNMENTS:
            # Some releases of Harlowe accept this, and in others it is an error that changes nothing.
            result = operations.binary(operator[0], left, self.expression(power))
            return _assignment(left, ir.operation("choose", ir.unknown(), result, left))
        outer_it = self._it
        if operator in _COMPARISONS and self._assigned is None:
            self._it = left
        right = self.expression(power)
        if operator == "into":
            return _assignment(right, left)
        if operator in ("and", "or"):
            return operations.logical(operator, left, right)
        if operator in ("where", "via", "making"):
            self._it = outer_it
            return ir.operation("where" if operator == "where" else "unknown", left, right)
        return operations.binary(operator, left, right)

    def _advance(self) -> _HarloweToken:
        token, source = self._next, self._code.text
        self._consumed_to = token.end
        match = _TOKEN.match(source, token.end)
        if not match or not (kind := match.lastgroup):
            self._next = _HarloweToken("", "", token.end, token.end)
            return token
        start, end = match.start(kind), match.end()
        if kind == "hook":
            end = (closing_bracket(source, start, "[]") or len(source) - 1) + 1
        text = " ".join(source[start:end].lower().split()) if kind == "word" else source[start:end]
        self._next = _HarloweToken(kind, _INEQUALITIES.get(text, text), start, end)
        return token

    def _skip(self, word: str) -> None:
        if self._next.text == word:
            self._advance()

    def _scan_markup(self, markup: ir.Node, token: _HarloweToken) -> None:
        is_stored = self._assigned is not None and self._assigned.name[0] == "$"
        scan_speculatively(self._scanner, [markup], self._code.at + token.start, is_stored=is_stored)

    def _macro(self, token: _HarloweToken) -> ir.Node:
        out, name, was_printed = self._scanner.out, operations.normalized(token.text), self._is_printed
        acts = bool(_ACTS_ON_THE_PAGE.fullmatch(name))
        self._is_printed |= name == "macro" or acts  # Its markup is scanned whole, below.
        arguments = self.arguments()
        self._is_printed = was_printed
        self._advance()
        if name == "macro":
            names = tuple(each.name if isinstance(each, ir.Variable) else "_@" for each in arguments[:-1])
            with out.nested():
                out.open_routine(
                    ir.Routine(
                        ir.MACRO + (self._assigned.name if self._assigned else ""), names, own=[*names]
                    )
                )
                self._scanner.scan_nested(self._last_hook)
        elif acts:
            self._scan_markup(ir.Constant(self._code.text[token.start : self._consumed_to]), token)
            if self._assigned and name in _HIDES_ITS_HOOK:
                out.result.uses.booleans.add(self._assigned.name)
            return ir.unknown(*arguments)
        return operations.macro_value(out, token.text[1:-1], arguments, self._code.at + token.start)

    def _word(self, token: _HarloweToken) -> ir.Node:
        word = token.text
        if word in ("true", "false"):
            return ir.Constant(TRUE if word == "true" else FALSE)
        if word == "(":
            inner = self.expression()
            self._skip(")")
            return inner
        if word == "it":
            return self._it or ir.unknown()
        if word == "its":
            return self._property(self._it or ir.unknown())
        if word in ("visit", "visits", "turn", "turns"):
            return ir.Variable(self._visits if word[0] == "v" else ir.TURNS)
        if word in ("not", "-", "+", "...", "bind", "2bind"):
            return operations.unary(word.removeprefix("2"), self.expression(self.PREFIX_POWER))
        if word.endswith("-type"):
            return self.expression(self.PREFIX_POWER)
        if word in ("each", "where", "via"):
            inner = self.expression(self.POWERS["where"])
            return inner if word == "each" else ir.unknown(inner)
        if value := self._scanner.out.placeholders.get(word):
            return ir.operation("pasted", value)
        return self._bare_word(token)

    def _bare_word(self, token: _HarloweToken) -> ir.Node:
        return ir.operation("word", ir.Constant(self._code.text[token.start : token.end]))

    def _property(self, owner: ir.Node) -> ir.Node:
        is_bare = self._next.kind in ("word", "number") and self._next.text != "("
        return _part(
            owner, self._bare_word(self._advance()) if is_bare else self.expression(self.POWERS["'s"])
        )


def _part(owner: ir.Node, key: ir.Node) -> ir.Node:
    if is_operation(key, "word") and isinstance(constant := key.operands[0], ir.Constant):
        word = str(constant.value)
        place = _ORDINAL.fullmatch(word.lower())
        if word in ("random", "any", "some", "all", "start", "end") or (word[0].isdigit() and not place):
            return ir.operation("either" if word == "random" else f"{word} items", owner)
        key = ir.Constant(int(place[1] or 1) * (-1 if place[2] else 1)) if place else constant
    return operations.part(owner, key)


def _assignment(target: ir.Node, value: ir.Node) -> ir.Node:
    """If the target is no plain variable or path, the variables that it is a part of become unknown."""
    if isinstance(target, ir.Variable):
        return ir.Assign(target, value)
    owners = [node for node in getattr(target, "operands", ()) if isinstance(node, ir.Variable)]
    if is_operation(target, "nth"):
        if not owners:
            return _assignment(target.operands[0], ir.unknown(value))
        del owners[1:]
    return ir.unknown(target, value, *(ir.Assign(owner, ir.unknown()) for owner in owners))
