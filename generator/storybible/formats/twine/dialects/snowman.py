"""Snowman: Markdown, with JavaScript between `<%` and `%>`."""

import re
from collections import deque

from storybible.formats.twine.code import NAME, Snippet
from storybible.formats.twine.dialects.chapbook import split_at_first_divider
from storybible.formats.twine.dialects.scanner import HTML, MARKDOWN, Match, Scanner
from storybible.formats.twine.draft import quoted
from storybible.formats.twine.javascript.translator import run_script
from storybible.story.script.language import Constant, Node, Operation

_STATEMENTS = re.compile(r"<%(?![=-])")
_PRINTED = re.compile(r"<%[=-]?((?:[^%<]|%(?!>)|<(?!%))*+)%>")


class Snowman(Scanner):
    FORMAT = "snowman"
    VARIABLE = re.compile(rf"s\.{NAME}(?:\.{NAME})*+(?!\()")
    TOKENS = (
        (r"<%[=-]?", "code"),
        (r"/\*", "comment"),
        (r"^[ \t]*+//.*\n?|(?<=\])\{[-#.][\w#. -]*+\}", "skip"),
        (r"\[\[(?!\[)", "link"),
        *HTML,
        *MARKDOWN,
    )

    def scan(self) -> None:
        """Read the passage as one program, since a block that opens in one piece of code may close in another."""
        self._texts: deque[tuple[int, int]] = deque()
        self._position = 0
        program, start = [], 0
        while (opening := _STATEMENTS.search(self.text, start)) and (
            end := self.find("%>", opening.end())
        ) >= 0:
            self._texts.append((start, opening.start()))
            program += [" " * (opening.end() - start), self.text[opening.end() : end], "\n;"]
            start = end + 2
        self._texts.append((start, len(self.text)))
        with self.draft.nested():
            if program:
                run_script(Snippet("".join(program), self.base), self, between=self._scan_up_to)
            self._scan_up_to(len(self.text))

    def _scan_up_to(self, offset: int) -> None:
        while self._texts and self._texts[0][1] <= offset:
            start, end = self._texts.popleft()
            self._position = self.scan_part(max(start, self._position), end)

    def split_link(self, text: str) -> tuple[str, str]:
        return split_at_first_divider(text)

    def is_expression(self, target: str) -> bool:
        return "<%" in target

    def computed_target(self, written: Snippet) -> Node:
        pieces = enumerate(_PRINTED.split(written.text))
        terms = (
            self.expression(Snippet(p.strip(), written.at)) if at % 2 else Constant(p) for at, p in pieces
        )
        return Operation("+", tuple(terms), text=quoted(written.text))

    def read_attributes(self, tag: Snippet, setter: list[Node] | None) -> None:
        for match in _PRINTED.finditer(tag.text):
            self.draft.note(self.expression(tag.part(*match.span(1))))

    def on_code(self, match: Match) -> int:
        end = self.find("%>", match.end())
        if end < 0:
            return self.never_closed(match, "%>")
        code, links = self.snippet(match.end(), end), len(self.draft.links)
        self.draft.emit(self.expression(code, is_printed=True))
        if len(self.draft.links) == links:
            self.show_value(code)
        return end + 2
