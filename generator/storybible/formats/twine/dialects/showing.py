"""The pass over a passage, and writing out what its code prints.

A scanner makes one pass over a passage. Its `TOKENS` pair a pattern with the method that deals with it,
which returns the offset at which to go on. Whatever no token claims is prose.
"""

import re
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

from storybible.formats.twine.code import Snippet, reads_as_prose
from storybible.formats.twine.draft import FIRST_HOLE, MAX_HOLES, Draft
from storybible.formats.twine.javascript.translator import expression
from storybible.story.script.language import (
    Assign,
    Choice,
    Constant,
    Node,
    Trigger,
    Variable,
    literal,
    unknown,
)

MAX_NESTING = 4
UNKNOWN_TEXT = "[…]"

Token = tuple[str, str]

_OPENS_MARKUP = re.compile(r"\[\[|<[<\w]|\([\w-]{1,30}:")
_ACTS = re.compile(r"\[\[|<<[a-zA-Z]|\([a-z-]{2,30}:|\{(?:link|embed|reveal) |data-passage|\sonclick=")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|[_.]")


@dataclass(frozen=True)
class Known:
    """What the rest of the story tells a scanner.

    Attributes:
        texts: What a variable or template puts on the page, where that does not depend on play.
        setters: The passages that put a text in each of those.
        switches: The variables that hold true or false.
        functions: The functions that the story's JavaScript defines.
        wrappers: The widgets that show what is put between their tags.
        boxes: Those of them that show it in a block of its own, in lower case.
    """

    names: Container[str]
    texts: Mapping[str, str] = field(default_factory=dict)
    setters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    switches: Collection[str] = ()
    has_templates: bool = False
    functions: Collection[str] = ()
    wrappers: Collection[str] = ()
    boxes: Collection[str] = ()


class Showing:
    FORMAT: ClassVar[str | None] = None
    VARIABLE: ClassVar[re.Pattern[str]] = re.compile(r"\$\w+")
    TOKENS: ClassVar[tuple[Token, ...]]
    TOKEN_START: ClassVar[str] = ""
    """What every token begins with, which spares trying each of them at every letter."""

    def __init__(self, source: Snippet, draft: Draft, known: Known, depth: int = 0) -> None:
        self.text, self.base = source.text, source.at
        self.draft, self.known, self.depth = draft, known, depth
        self.newline = "\n"
        self.unclosed = 0
        self._found: dict[str, tuple[int, int]] = {}
        self._emphases: set[str] = set()

    @property
    def format(self) -> str | None:
        return self.FORMAT

    @property
    def functions(self) -> Collection[str]:
        return self.known.functions

    def scan(self) -> None:
        with self.draft.nested():
            self.scan_part(0, len(self.text))

    def scan_part(self, position: int, end: int) -> int:
        """Return where the scan stopped, which is past `end` if the last token runs on."""
        pattern = _pattern(self.TOKENS, self.TOKEN_START)
        while match := pattern.search(self.text, position, end):
            self.write(position, match.start())
            _, method = self.TOKENS[int((match.lastgroup or "")[1:])]
            position = getattr(self, "on_" + method)(match)
        self.write(position, end)
        return max(position, end)

    def expression(self, code: Snippet, *, is_printed: bool = False) -> Node:
        """Translate an expression in the format's own language."""
        return expression(
            code, self, is_twinescript=self.FORMAT in (None, "sugarcube"), is_printed=is_printed
        )

    def write(self, start: int, end: int) -> None:
        self.draft.write(self.text[start:end], self.base + start, newline=self.newline)

    def snippet(self, start: int, end: int) -> Snippet:
        return Snippet(self.text, self.base).part(start, end)

    def find(self, mark: str, start: int) -> int:
        """Like `str.find`, in either case, but never reading the same stretch twice for one mark."""
        searched_from, found = self._found.get(mark, (len(self.text) + 1, -1))
        if start < searched_from or 0 <= found < start:
            match = re.compile(re.escape(mark), re.I).search(self.text, start)
            _, found = self._found[mark] = (start, match.start() if match else -1)
        return found

    def show(self, markup: Snippet) -> str:
        """Write text that can itself hold markup, such as a label, and return the prose that came of it."""
        first = len(self.draft.prose.pieces)
        if self.depth < MAX_NESTING:
            type(self)(markup, self.draft, self.known, self.depth + 1).scan()
        else:
            self.draft.write(markup.text, markup.at)
        return self.draft.prose.since(first)

    def show_each(self, texts: list[Snippet]) -> None:
        """Write alternatives, such as those of (either:), with a slash between them."""
        for index, text in enumerate(text for text in texts if text.text.strip()):
            self.draft.write(" / " if index else "", text.at)
            with self.draft.nested():
                if _ACTS.search(text.text):
                    self.draft.open_maybe()
                self.show(text)

    def show_label(self, expression: Snippet) -> str:
        self.draft.prose.begin_label()
        label = self.show_value(expression)
        self.draft.prose.end_label()
        return label

    def print_value(self, code: Snippet) -> None:
        self.draft.emit(self.expression(code, is_printed=True))
        self.show_value(code)

    def show_value(self, expression: Snippet) -> str:
        """Write what an expression prints, as far as that can be known without playing."""
        first = len(self.draft.prose.pieces)
        masked = expression.masked()
        named = self.VARIABLE.match(masked)
        if expression.literal is not None:
            self.show(Snippet(expression.literal, expression.at + 1))
        elif "?" not in masked and (terms := _terms(expression))[1:] and any(t.literal for t in terms):
            self._show_joined(terms)
        elif re.match(r"\(?(?:either|nth|cond)\b", masked) or "?" in masked:
            strings = list(expression.strings())
            self.show_each(
                [s for s in strings if not re.search(r"(?:is|=)\s*$", self._before(expression, s))]
            )
        elif prose := [s for s in expression.strings() if reads_as_prose(s.text) or _ACTS.search(s.text)]:
            self.show_each(prose)
        elif named:
            self.show_variable(named[0], expression.at)
        if len(self.draft.prose.pieces) == first and expression.literal is None:
            self.draft.write(UNKNOWN_TEXT, expression.at)
        return self.draft.prose.since(first)

    def _show_joined(self, terms: list[Snippet]) -> None:
        if not any(_OPENS_MARKUP.search(term.literal or "") for term in terms):
            for term in terms:
                self.show_value(term)
            return
        # A link or a tag that is built from pieces can only be read whole.
        nodes = [
            self.expression(t, is_printed=True) if t.literal is None else Constant(t.literal) for t in terms
        ]
        self._show_assembled(nodes, terms[0].at)

    def _show_assembled(self, terms: Sequence[Node], at: int) -> None:
        draft, outer, pieces = self.draft, dict(self.draft.holes), []
        with draft.nested():
            draft.open()
            for term in terms:
                if (piece := literal(term)) is None:
                    piece = chr(FIRST_HOLE + min(len(draft.holes), MAX_HOLES - 1))
                    held = Variable("_" + draft.new_name(), text=term.text)
                    # Anything but a variable has been worked out once already, and may not give the same again.
                    is_sure = isinstance(term, Variable) and len(draft.holes) < MAX_HOLES - 1
                    draft.emit(Assign(held, term if is_sure else unknown()))
                    draft.capture(held.name)
                    draft.holes[piece] = held if is_sure else unknown(text=term.text)
                pieces.append(piece)
            self.show(Snippet("".join(pieces), at))
        draft.holes = outer

    def run_markup(self, markup: Snippet) -> None:
        with self.draft.nested():
            self.draft.open(is_shown=False, has_links=False)
            self.show(markup)

    def keep_markup(self, terms: list[Node], at: int, *, is_stored: bool) -> None:
        """Allow for markup in a string, which the story may print at any time, or never."""
        draft = self.draft
        if not any(_ACTS.search(literal(term) or "") for term in terms):
            return
        was_guessing, draft.is_guessing = draft.is_guessing, True
        with draft.nested():
            draft.open(draft.ambient if is_stored else None, is_shown=False)
            draft.open_choice(Choice(trigger=Trigger.OUTSIDE, repeats=True))
            self._show_assembled(terms, at)
        draft.is_guessing = was_guessing

    def show_variable(self, name: str, at: int) -> None:
        """Write a variable's text if it is known, and otherwise its name in brackets: [player name]."""
        self.draft.printed.add(name)
        own = self.draft.uses.fixed.get(name, ()) if name.startswith("_") else ()
        text = own[0] if len(own) == 1 else self.known.texts.get(name)
        if text is not None and self.depth <= 1:
            first = len(self.draft.prose.pieces)
            with self.draft.nested():
                if _ACTS.search(text):
                    self.draft.open_maybe()
                type(self)(Snippet(text, at), self.draft, self.known, MAX_NESTING).scan()
            shown = self.draft.prose.since(first)
            self.draft.borrowed += [(shown, setter) for setter in self.known.setters.get(name, ())]
        elif name.startswith("_"):
            self.draft.write(UNKNOWN_TEXT, at)
        else:
            self.draft.write(f"[{_WORD_START.sub(' ', name.removeprefix('s.').lstrip('$?')).lower()}]", at)

    def offer_value(self, variable: Variable, value: Node, label: str, at: int) -> None:
        """Let the reader put a value in a variable, as a menu or a tick box does."""
        with self.draft.nested():
            self.draft.open_choice(Choice(text=label or value.text, repeats=True, line=self.draft.line(at)))
            self.draft.emit(Assign(variable, value))

    def offer_cycle(self, variable: Variable, options: Sequence[tuple[Node, str]], at: int) -> None:
        """A click on a cycling link puts its next option in the variable, and on the page."""
        links = [Choice(text=label, line=self.draft.line(at)) for _, label in options]
        self.draft.emit(links[0])
        for index, link in enumerate(links):
            later = (index + 1) % len(links)
            self.draft.note(change := Assign(variable, options[later][0]))
            link.body, link.regions, link.captures = (
                [change, links[later]],
                links[0].regions,
                links[0].captures,
            )

    def offer_typing(self, variable: Variable) -> None:
        with self.draft.nested():
            self.draft.open_choice(Choice(trigger=Trigger.OUTSIDE, repeats=True))
            self.draft.emit(Assign(variable, unknown()))

    def open_timer(self, *, repeats: bool = False) -> None:
        self.draft.open_choice(timer := Choice(trigger=Trigger.TIME))
        if repeats:
            self.draft.emit(Choice(body=timer.body, trigger=Trigger.OUTSIDE))

    @staticmethod
    def _before(expression: Snippet, string: Snippet) -> str:
        start = string.at - expression.at - 1
        return expression.text[max(start - 6, 0) : start]


def _terms(expression: Snippet) -> list[Snippet]:
    """Split what is joined with plus signs, or set in a template string."""
    text = expression.text
    if not re.fullmatch(r"`[^`]*+`", text):
        return expression.arguments("+")
    pieces = enumerate(re.split(r"\$\{([^{}]*+)\}", text[1:-1]))
    quoted = (piece if index % 2 else '"' + piece.replace('"', '\\"') + '"' for index, piece in pieces)
    return [Snippet(piece, expression.at) for piece in (*quoted, '""')]


@cache
def _pattern(tokens: tuple[Token, ...], start: str) -> re.Pattern[str]:
    each = "|".join(f"(?P<t{index}>{token[0]})" for index, token in enumerate(tokens))
    return re.compile(f"(?={start})(?:{each})", re.M)
