"""Reading source piece by piece, and the part of an expression's grammar that is alike in every language."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.story.script.language import Node, Operation

MAX_TERMS = 100
"""In one expression, with all that it holds."""

_SPACES = re.compile(r"[^\S\n]*")
_WORD = re.compile(r"\w")


class SourceError(Exception):
    """Says what is wrong with a line, and what to do about it."""


def source_finding(problem: object, passage: str | None, file: Path, line: int) -> Finding:
    what, _, remedy = str(problem).partition(". ")
    return kinds.BAD_SOURCE.finding(what + "." * bool(remedy), passage, file, line, remedy=remedy)


class Scanner(ABC):
    """`OPERATORS` gives each infix operator's usual name and how tightly it binds. `INFIX` finds one."""

    OPERATORS: ClassVar[Mapping[str, tuple[str, int]]]
    INFIX: ClassVar[re.Pattern[str]]

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text, self.at = text, 0
        self._first_line = first_line
        self._line_ends = [match.end() for match in re.finditer("\n", text)]
        self._terms = self._depth = 0

    @property
    def line(self) -> int:
        return self._first_line + bisect_right(self._line_ends, self.at)

    def skip_spaces(self) -> None:
        self.match(_SPACES)

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sees(self, *marks: str) -> bool:
        return self.text.startswith(marks, self.at)

    def take(self, mark: str) -> bool:
        """Pass over any spaces and a mark, if it comes next. A word must be whole."""
        before = self.at
        self.skip_spaces()
        is_there = self.sees(mark) and not (
            mark[-1].isalpha() and _WORD.match(self.text, self.at + len(mark))
        )
        self.at = self.at + len(mark) if is_there else before
        return is_there

    def expect(self, mark: str, where: str) -> None:
        if not self.take(mark):
            raise SourceError(f"A “{mark}” is missing {where}. Add it.")

    def expression(self, binding: int = 0) -> Node:
        self.skip_spaces()
        start, line = self.at, self.line
        node = self.term()
        while True:
            end = self.at
            self.skip_spaces()
            infix = self.match(self.INFIX)
            if not infix or self.OPERATORS[infix[0]][1] <= binding:
                self.at = end
                return node
            name, tightness = self.OPERATORS[infix[0]]
            self._depth += 1
            try:
                node = Operation(name, (node, self.expression(tightness)), line=line)
            finally:
                self._depth -= 1
            node.text = self.text[start : self.at]

    def term(self) -> Node:
        self.skip_spaces()
        start, line = self.at, self.line
        self._terms = self._terms + 1 if self._depth else 1
        if self._terms > MAX_TERMS:
            raise SourceError(f"This has more than {MAX_TERMS} terms. Split it over several lines.")
        self._depth += 1
        try:
            node = self.operand()
        finally:
            self._depth -= 1
        node.text, node.line = self.text[start : self.at], line
        return node

    def arguments(self) -> tuple[Node, ...]:
        """Read what follows an opening bracket."""
        found: list[Node] = []
        while not self.take(")"):
            if found and not self.take(","):
                raise SourceError("A “(” is never closed. Add a “)”, or a comma between two values.")
            found.append(self.expression())
        return tuple(found)

    @abstractmethod
    def operand(self) -> Node:
        """Read a value, with any operator that stands before it."""


def infix_pattern(operators: Mapping[str, object]) -> re.Pattern[str]:
    longest_first = sorted(operators, key=len, reverse=True)
    return re.compile("|".join(re.escape(name) + r"\b" * name.isalpha() for name in longest_first))
