"""What stands between the colon and the closing bracket of a Harlowe macro."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from storybible.formats.twine.code import STRING, Snippet, closing, unescaped
from storybible.formats.twine.dialects.harlowe import values
from storybible.formats.twine.draft import MAX_TEXT_LENGTH, Draft, quoted
from storybible.story.script.language import (
    TURNS,
    VISITS_HERE,
    Assign,
    Constant,
    Node,
    Operation,
    Variable,
    operation,
    unknown,
)
from storybible.story.script.values import FALSE, TRUE

MAX_DEPTH = 40
MACRO_OPENING = r"\([$_]?[^\W\d_][\w-]*+:(?!/)"
VARIABLE = r"[$_][^\W\d]\w*+"

_TOKEN = re.compile(
    rf"\s*+(?:(?P<string>{STRING})|(?P<macro>{MACRO_OPENING})|(?P<variable>{VARIABLE})"
    r"|(?P<number>\d++(?:\.\d++)?(?:m?s)?(?!\w))|(?P<hook>\[)"
    r"|(?P<word>(?:is\s+not\s+(?:in|an?)|is\s+(?:not|in|an?)|does\s+not\s+(?:contain|match)|'s)\b"
    r"|\.\.\.|[<>=!]=|[-+*/]=|[?#]?\w++(?:-type\b)?|\S))",
    re.I,
)
_ORDINAL = re.compile(r"(?:(\d{1,6})(?:st|nd|rd|th))?(last)?")
_COMPARISONS = ("is", "is not", "contains", "does not contain", "is in", "is not in", "<", ">", "<=", ">=")
_STEPS = ("+=", "-=", "*=", "/=")
_LEVELS = (
    ("to", "=", "into", *_STEPS),
    ("where", "via", "making"),
    ("and", "or"),
    ("is", "is not"),
    ("contains", "does not contain", "is in", "is not in"),
    ("is a", "is an", "is not a", "is not an", "matches", "does not match"),
    ("<", ">", "<=", ">="),
    ("+", "-"),
    ("*", "/", "%"),
    (),
    ("of",),
    ("'s",),
)
_POWER = {word: power for power, words in enumerate(_LEVELS, 1) for word in words}
_LAMBDA, _PREFIX = _POWER["where"], _POWER["of"] - 1


class Host(Protocol):
    draft: Draft

    def keep_markup(self, terms: list[Node], at: int, *, is_stored: bool) -> None: ...

    def define_macro(self, name: str, parameters: list[Node], body: Snippet) -> None: ...


@dataclass(frozen=True)
class _Token:
    kind: str
    text: str
    start: int
    end: int


class Parser:
    """Reads a list of arguments. If they are `printed`, the scanner itself reads the markup in their strings."""

    def __init__(
        self, code: Snippet, host: Host, *, is_printed: bool = False, visits: str = VISITS_HERE
    ) -> None:
        self._code, self._host, self._is_printed, self._visits = code, host, is_printed, visits
        self._next = _Token("", "", 0, 0)
        self._end = self._depth = 0
        self._it: Node | None = None
        self._target: Variable | None = None
        self._hook = Snippet("", 0)
        self._advance()

    def arguments(self) -> list[Node]:
        found = []
        while self._next.kind and (self._next.text != ")" or not self._depth):
            self._it = self._it if self._depth else None
            node = self._expression(0)
            strays = []
            while self._next.kind and self._next.text not in (",", ")" if self._depth else ","):
                strays.append(self._expression(0))
            found.append(unknown(node, *strays, text=node.text) if strays else node)
            if self._next.text == ",":
                self._advance()
        return found

    def _advance(self) -> _Token:
        token, self._end = self._next, self._next.end
        match = _TOKEN.match(self._code.text, token.end)
        if not match or not (kind := match.lastgroup):
            self._next = _Token("", "", token.end, token.end)
            return token
        end = match.end()
        if kind == "hook":
            end = (closing(self._code.text, match.start(kind), "[]") or len(self._code.text) - 1) + 1
        text = self._code.text[match.start(kind) : end]
        self._next = _Token(
            kind, " ".join(text.lower().split()) if kind == "word" else text, match.start(kind), end
        )
        return token

    def _expression(self, power: int) -> Node:
        if self._next.text == "when":
            self._advance()
        start = self._next.start
        if self._depth > MAX_DEPTH:
            self._advance()
            return unknown()
        self._depth += 1
        node = self._placed(self._operand(), start)
        while self._next.kind == "word" and _POWER.get(self._next.text, 0) > power:
            node = self._placed(self._infix(node, self._advance().text), start)
        self._depth -= 1
        return node

    def _placed(self, node: Node, start: int) -> Node:
        if node is not self._it or not node.text:
            node.text = quoted(self._code.text[start : min(self._end, start + MAX_TEXT_LENGTH)])
        node.line = node.line or self._host.draft.line(self._code.at + start)
        return node

    def _operand(self) -> Node:
        if self._next.kind == "word" and self._next.text in _COMPARISONS:
            return self._it or unknown()
        if self._next.text == "," or (self._next.text == ")" and self._depth > 1):
            return unknown()
        token = self._advance()
        read: Callable[[_Token], Node] = getattr(self, "_on_" + token.kind, lambda _: unknown())
        return read(token)

    def _on_string(self, token: _Token) -> Node:
        string = self._host.draft.filled(unescaped(token.text[1:-1]))
        if not self._is_printed:
            self._keep(string, token.start)
        return string

    def _on_hook(self, token: _Token) -> Node:
        self._hook = Snippet(token.text[1:-1], self._code.at + token.start + 1)
        if not self._is_printed:
            self._keep(Constant(self._hook.text), token.start)
        return unknown()

    def _keep(self, markup: Node, start: int) -> None:
        is_stored = self._target is not None and self._target.name[0] == "$"
        self._host.keep_markup([markup], self._code.at + start, is_stored=is_stored)

    def _on_number(self, token: _Token) -> Node:
        digits = token.text.rstrip("msMS")[:15]
        number = int(digits) if digits.isdecimal() else float(digits)
        return Constant(number * 1000 if token.text[len(digits) :] == "s" else number)

    def _on_variable(self, token: _Token) -> Node:
        return Variable(token.text)

    def _on_macro(self, token: _Token) -> Node:
        name, was_printed = values.normal(token.text), self._is_printed
        self._is_printed |= name == "macro" or values.is_command(name)
        arguments = self.arguments()
        self._is_printed = was_printed
        self._advance()
        if name == "macro":
            self._host.define_macro(self._target.name if self._target else "", arguments[:-1], self._hook)
        elif values.is_command(name):
            self._keep(Constant(self._code.text[token.start : self._end]), token.start)
            if self._target and name in values.DECIDES:
                self._host.draft.uses.switches.add(self._target.name)
            return unknown(*arguments)
        return values.macro_value(token.text[1:-1], arguments, self._host.draft, self._code.at + token.start)

    def _on_word(self, token: _Token) -> Node:
        word = token.text
        if word in ("true", "false"):
            return Constant(TRUE if word == "true" else FALSE)
        if word == "(":
            inner = self._expression(0)
            if self._next.text == ")":
                self._advance()
            return inner
        if word == "it":
            return self._it or unknown()
        if word == "its":
            return self._property(self._it or unknown())
        if word in ("visit", "visits", "turn", "turns"):
            return Variable(self._visits if word[0] == "v" else TURNS)
        if word in ("not", "-", "+", "...", "bind", "2bind"):
            return values.prefixed(word.removeprefix("2"), self._expression(_PREFIX))
        if word in ("each", "where", "via") or word.endswith("-type"):
            inner = self._expression(_LAMBDA if not word.endswith("-type") else _PREFIX)
            return inner if word == "each" or word.endswith("-type") else unknown(inner)
        if hole := self._host.draft.holes.get(word):
            return operation("pasted", hole)
        return Operation("word", (Constant(self._code.text[token.start : token.end]),))

    def _property(self, owner: Node) -> Node:
        if self._next.kind in ("word", "number") and self._next.text != "(":
            token = self._advance()
            return _part(owner, Operation("word", (Constant(self._code.text[token.start : token.end]),)))
        return _part(owner, self._expression(_POWER["'s"]))

    def _infix(self, left: Node, word: str) -> Node:
        if word == "'s":
            return self._property(left)
        if word == "of":
            return _part(self._expression(_POWER[word] - 1), left)
        if word in ("to", "="):
            self._it, self._target = left, left if isinstance(left, Variable) else None
            change = _assignment(left, self._expression(_POWER[word]))
            self._target = None
            return change
        if word in _STEPS:
            # Some releases of Harlowe take this, and others answer it with an error.
            stepped = values.binary(word[0], left, self._expression(_POWER[word]))
            return _assignment(left, operation("choose", unknown(), stepped, left))
        outer = self._it
        if word in _COMPARISONS and self._target is None:
            self._it = left
        right = self._expression(_POWER[word])
        if word == "into":
            return _assignment(right, left)
        if word in ("and", "or"):
            return values.joined_tests(word, left, right)
        if word in ("where", "via", "making"):
            self._it = outer
            return operation("where" if word == "where" else "unknown", left, right)
        return values.binary(word, left, right)


def _part(owner: Node, key: Node) -> Node:
    if (
        isinstance(key, Operation)
        and key.operator == "word"
        and isinstance(word := key.operands[0], Constant)
    ):
        place = _ORDINAL.fullmatch(str(word.value).lower())
        key = Constant(int(place[1] or 1) * (-1 if place[2] else 1)) if place else word
        if word.value in ("random", "any", "some", "all", "start", "end") or (
            str(word.value)[0].isdigit() and not place
        ):
            return operation("either" if word.value == "random" else f"{word.value} items", owner)
    return values.part(owner, key)


def _assignment(target: Node, value: Node) -> Node:
    if isinstance(target, Variable):
        return Assign(target, value)
    changed = [node for node in (target, *getattr(target, "operands", ())) if isinstance(node, Variable)]
    if isinstance(target, Operation) and target.operator == "nth" and not changed:
        return _assignment(target.operands[0], unknown(value))
    owners = changed[:1] if isinstance(target, Operation) and target.operator == "nth" else changed
    return unknown(target, value, *(Assign(owner, unknown()) for owner in owners))
