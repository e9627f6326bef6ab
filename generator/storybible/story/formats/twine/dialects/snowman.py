"""Snowman: Markdown, with JavaScript between `<%` and `%>`."""

import re

from storybible.story.formats.twine.code import Snippet
from storybible.story.formats.twine.dialects.chapbook import split_at_first_divider
from storybible.story.formats.twine.dialects.scanner import HTML, MARKDOWN, Match, Scanner
from storybible.story.formats.twine.draft import otherwise
from storybible.story.formats.twine.javascript import NAME, read_script

_VARIABLE = re.compile(rf"s\.{NAME}(?:\.{NAME})*+(?!\()")
_OPENING = re.compile(r"(?P<else>\belse\s*)?(?:\bif\s*\((?P<test>[^;]*)\)\s*)?$")
_PRINT = re.compile(r"\bprint\(([^\n;]*)\)")
_OPENING_LENGTH = 300


class Snowman(Scanner):
    FORMAT = "snowman"
    TOKENS = (
        (r"<%[=-]?", "code"),
        (r"/\*", "comment"),
        (r"^[ \t]*+//.*\n?|(?<=\])\{[-#.][\w#. -]*+\}", "skip"),
        (r"\[\[(?!\[)", "link"),
        *HTML,
        *MARKDOWN,
    )

    def scan(self, position: int = 0) -> None:
        self._tested: list[list[str]] = [[]]
        super().scan(position)
        for _ in self._tested[1:]:
            self.draft.close()

    def split_link(self, text: str) -> tuple[str, str]:
        return split_at_first_divider(text)

    def is_expression(self, target: str) -> bool:
        return "<%" in target

    def read_expression(self, expression: Snippet) -> None:
        read_script(expression, self.draft, self.FORMAT)

    def read_attributes(self, tag: Snippet) -> None:
        for match in re.finditer(r"<%([^%]*)%>", tag.text):
            self.read_expression(tag.part(*match.span(1)))

    def on_code(self, match: Match) -> int:
        end = self.find("%>", match.end())
        if end < 0:
            return self.never_closed(match, "%>")
        code = self.snippet(match.end(), end)
        if match[0] == "<%":
            self._run(code)
        else:
            links = len(self.draft.links)
            self.read_expression(code)
            if len(self.draft.links) == links:
                self.show_value(code, _VARIABLE)
        return end + 2

    def _run(self, code: Snippet) -> None:
        """Follow the braces, because a block that opens in one piece of code may close in another."""
        masked = code.masked()
        for match in re.finditer(r"([^{}]*)([{}]?)", masked):
            statements = code.part(*match.span(1))
            self.read_expression(statements)
            for printed in _PRINT.finditer(statements.text[: _OPENING_LENGTH * 10]):
                self.show_value(statements.part(*printed.span(1)), _VARIABLE)
            if match[2] == "{":
                self.draft.open(self._condition(statements.text[-_OPENING_LENGTH:]))
                self._tested.append([])
            elif match[2] == "}" and len(self._tested) > 1:
                self._tested.pop()
                self.draft.close()

    def _condition(self, statements: str) -> str | None:
        opening, tested = _OPENING.search(statements), self._tested[-1]
        if not opening or not opening[0]:
            return None
        if opening["else"]:
            self.draft.separate()
        else:
            tested.clear()
        condition = opening["test"] or otherwise(tested)
        tested.append(condition)
        return condition
