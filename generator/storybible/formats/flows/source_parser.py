"""The base of the ink and Yarn parsers: a cursor over source text, infix expressions, and syntax errors."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import ClassVar, NamedTuple

from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.precedence import PrecedenceParser
from storybible.story.script.ir import Node, Operation

_SPACES = re.compile(r"[^\S\n]*")
_WORD = re.compile(r"\w")


class SourceError(Exception):
    """A fault in one line. Parsers report it and go on with the next.

    Its `subject` is the name or the token at fault, if there is one.
    """

    def __init__(self, problem: str, remedy: str, subject: str = "") -> None:
        self.problem, self.remedy, self.subject = problem, remedy, subject

    def finding(self, passage: str, file: Path, line: int, source: str = "") -> Finding:
        """The line's `source` stands in for a missing subject."""
        subjects = [self.subject or source.strip()]
        return kinds.BAD_SOURCE.finding(
            self.problem, passage, file, line, subjects=subjects, remedy=self.remedy
        )


class UnparsedLine(NamedTuple):
    """The AST of a line with a syntax error, which may have been meant to do anything."""

    text: str
    line: int


class SourceParser(PrecedenceParser):
    """A recursive-descent parser with no separate lexer. `at` is its offset in `text`.

    `INFIX` matches an infix operator, and `SYNONYMS` gives its name in the script language, if that differs.
    """

    MAX_TERMS = 100
    SYNONYMS: ClassVar[Mapping[str, str]]
    INFIX: ClassVar[re.Pattern[str]]

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text, self.at = text, 0
        self._first_line = first_line
        self._line_ends = [match.end() for match in re.finditer("\n", text)]

    @property
    def line(self) -> int:
        return self._line_at(self.at)

    def _line_at(self, offset: int) -> int:
        return self._first_line + bisect_right(self._line_ends, offset)

    def skip_spaces(self) -> None:
        self.match(_SPACES)

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sees(self, *marks: str) -> bool:
        return self.text.startswith(marks, self.at)

    def take(self, mark: str) -> bool:
        """Consume any spaces and `mark`, if it comes next. A keyword must not be the prefix of a longer word."""
        before = self.at
        self.skip_spaces()
        is_there = self.sees(mark) and not (
            mark[-1].isalpha() and _WORD.match(self.text, self.at + len(mark))
        )
        self.at = self.at + len(mark) if is_there else before
        return is_there

    def expect(self, mark: str, where: str) -> None:
        if not self.take(mark):
            raise SourceError(f"A “{mark}” is missing {where}.", "Add it.", mark)

    def token_start(self) -> int:
        self.skip_spaces()
        return self.at

    def peek_operator(self) -> str:
        found = self.INFIX.match(self.text, self.at)
        return found[1] if found else ""

    def infix(self, left: Node, operator: str) -> Node:
        self.match(self.INFIX)
        right = self.expression(self.POWERS[operator])
        return Operation(self.SYNONYMS.get(operator, operator), (left, right))

    def located(self, node: Node, start: int) -> Node:
        node.text, node.line = self.text[start : self.at], self._line_at(start)
        return node

    def over_limit(self) -> Node:
        raise SourceError(f"This has more than {self.MAX_TERMS} terms.", "Split it over several lines.")

    def arguments(self) -> tuple[Node, ...]:
        """Parse an argument list, from after its opening bracket."""
        found: list[Node] = []
        while not self.take(")"):
            if found and not self.take(","):
                raise SourceError("A “(” is never closed.", "Add a “)”, or a comma between two values.", "(")
            found.append(self.expression())
        return tuple(found)


def unclosed_brace() -> SourceError:
    return SourceError("A “{” is never closed.", "Add a “}”, or write \\{ for a plain one.", "{")


def infix_pattern(operators: Iterable[str], *, unless: str) -> re.Pattern[str]:
    """Match spaces and then an operator, as group 1. `unless` matches other syntax that begins like one."""
    longest_first = sorted(operators, key=len, reverse=True)
    options = "|".join(re.escape(name) + r"\b" * name.isalpha() for name in longest_first)
    return re.compile(rf"[^\S\n]*+(?!{unless})({options})")
