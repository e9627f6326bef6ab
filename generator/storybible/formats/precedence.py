"""A precedence-climbing (Pratt) parser for expressions. Each language supplies its tokens, operands and operators."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar

from storybible.story.script.ir import Node


def binding_powers(*levels: Iterable[str]) -> Mapping[str, int]:
    """Number groups of infix operators from 1, given the loosest first."""
    return {operator: power for power, level in enumerate(levels, 1) for operator in level}


class PrecedenceParser(ABC):
    """The limits keep this parser, and whatever later walks its AST, within Python's recursion limit.

    Attributes:
        POWERS: The binding power of each infix operator.
        MAX_DEPTH: How deeply expressions may nest.
        MAX_TERMS: How many operands an outermost expression may hold, nested ones included.
        depth: How many expressions are open now.
    """

    POWERS: ClassVar[Mapping[str, int]]
    MAX_DEPTH: ClassVar[float] = math.inf
    MAX_TERMS: ClassVar[float] = math.inf

    depth = 0
    _terms = 0

    def expression(self, power: int = 0) -> Node:
        """Parse up to the first infix operator that binds no tighter than `power`."""
        if self.depth > self.MAX_DEPTH:
            return self.over_limit()
        if not self.depth:
            self._terms = 0
        start = self.token_start()
        self.depth += 1
        try:
            node = self.term()
            while self.POWERS.get(operator := self.peek_operator(), 0) > power:
                node = self.located(self.infix(node, operator), start)
        finally:
            self.depth -= 1
        return node

    def term(self) -> Node:
        """Parse one operand of an expression that is open."""
        start = self.token_start()
        self._terms += 1
        return self.over_limit() if self._terms > self.MAX_TERMS else self.located(self.operand(), start)

    @abstractmethod
    def token_start(self) -> int:
        """Return the offset of the next token."""

    @abstractmethod
    def peek_operator(self) -> str:
        """Return the next token if it could be an infix operator, else "", without consuming it."""

    @abstractmethod
    def operand(self) -> Node:
        """Consume a value, with any prefix operators."""

    @abstractmethod
    def infix(self, left: Node, operator: str) -> Node:
        """Consume the operator that was peeked and its right operand, usually `expression(POWERS[operator])`."""

    @abstractmethod
    def located(self, node: Node, start: int) -> Node:
        """Give a node that was just parsed from offset `start` its source text and line, and return it."""

    @abstractmethod
    def over_limit(self) -> Node:
        """Raise, or else consume a token and return a placeholder, so that parsing still ends."""
