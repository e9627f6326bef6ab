"""The pass over a passage's markup, and the `Dialect` that drives it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from storybible.formats.twine.scan.builder import PassageBuilder
from storybible.formats.twine.scan.context import StoryContext
from storybible.formats.twine.scan.lexer import MarkupLexer, Match
from storybible.formats.twine.scan.snippet import Snippet
from storybible.story.script.ir import Node

MAX_NESTING = 4

State = TypeVar("State")


class PassageScanner(Generic[State]):
    """A cursor over one piece of markup: a passage, or `depth` levels inside it, a label or a printed string.

    Attributes:
        base: The offset of `text` in the passage.
        state: Whatever the dialect keeps between tokens.
        newline: What a line break becomes in the prose.
        unclosed: How many openers have had no closer.
        emphases: The emphasis marks that are open.
    """

    def __init__(
        self, source: Snippet, dialect: "Dialect", out: PassageBuilder, story: StoryContext, depth: int = 0
    ) -> None:
        self.text, self.base = source.text, source.at
        self.dialect, self.out, self.story, self.depth = dialect, out, story, depth
        self.state: State = dialect.new_state(source.text)
        self.newline = "\n"
        self.unclosed = 0
        self.emphases: set[str] = set()
        self._searches: dict[str, tuple[int, int]] = {}

    def scan(self) -> None:
        with self.out.nested():
            self.dialect.scan(self)

    def scan_tokens(self, position: int = 0, end: int | None = None) -> int:
        """Dispatch each token, and write the rest as prose. Return where it stopped: a token may run past `end`."""
        lexer, end = self.dialect.lexer, len(self.text) if end is None else end
        while token := lexer.pattern.search(self.text, position, end):
            self.write(position, token.start())
            position = lexer.handler(token)(self, token)
        self.write(position, end)
        return max(position, end)

    def scan_nested(self, markup: Snippet) -> str:
        """Scan text that can itself hold markup, such as a label, and return the prose that it wrote."""
        first = len(self.out.prose.pieces)
        if self.depth < MAX_NESTING:
            PassageScanner(markup, self.dialect, self.out, self.story, self.depth + 1).scan()
        else:
            self.out.write(markup.text, markup.at)
        return self.out.prose.since(first)

    def expression(self, code: Snippet, *, is_printed: bool = False) -> Node:
        """Translate an expression. If it `is_printed`, scanning the markup in its strings is left to the caller."""
        return self.dialect.expression(self, code, is_printed)

    def write(self, start: int, end: int) -> None:
        self.out.write(prose := self.text[start:end], self.base + start, newline=self.newline)
        if self.dialect.after_prose:
            self.dialect.after_prose(self, prose)

    def at(self, token: Match) -> int:
        return self.base + token.start()

    def snippet(self, start: int, end: int) -> Snippet:
        return Snippet(self.text, self.base).part(start, end)

    def find(self, mark: str, start: int) -> int:
        """A case-insensitive `str.find`. It keeps the last search for each mark, so that a scan stays linear."""
        searched_from, found = self._searches.get(mark, (len(self.text) + 1, -1))
        if start < searched_from or 0 <= found < start:
            match = re.compile(re.escape(mark), re.I).search(self.text, start)
            _, found = self._searches[mark] = (start, match.start() if match else -1)
        return found

    def is_passage(self, name: str) -> bool:
        """Ask only where the answer matters: a name that is a passage costs a second scan (see `scan_cache`)."""
        self.out.result.looked_up.add(name)
        return name in self.story.passages


AnyScanner = PassageScanner[Any]
TokenHandler = Callable[[AnyScanner, Match], int]
"""Returns the offset at which to resume."""
TokenRule = tuple[str, TokenHandler]


@dataclass(frozen=True, eq=False)
class Dialect:
    """The syntax of a story format.

    Attributes:
        signature: Matches a passage that looks as if it is written in this dialect.
        variable: Matches a variable.
        expression: Implements `PassageScanner.expression`.
        has_twinescript: Whether JavaScript expressions may hold `$variables` and word operators such as `gt`.
        split_link: Divides the inside of a `[[link]]` into its label and its target.
        is_computed_target: Whether a target is code, which `computed_target` then translates.
        is_external: Whether a target is an address outside the story.
        read_attributes: Reads the dialect's code in an HTML tag. For a link, it gets the body that a click runs.
        scan: Wraps `scan_tokens`, for a dialect that has work to do before or after it.
        new_state: Makes `PassageScanner.state` from the text.
        after_prose: Is shown each run of plain text.
    """

    name: str | None
    signature: re.Pattern[str] | None
    lexer: MarkupLexer[TokenHandler]
    variable: re.Pattern[str]
    expression: Callable[[AnyScanner, Snippet, bool], Node]
    has_twinescript: bool
    split_link: Callable[[AnyScanner, str], tuple[str, str]]
    is_computed_target: Callable[[str], object]
    computed_target: Callable[[AnyScanner, Snippet], Node]
    is_external: Callable[[str], object]
    read_attributes: Callable[[AnyScanner, Snippet, list[Node] | None], None] | None = None
    scan: Callable[[AnyScanner], object] = PassageScanner.scan_tokens
    new_state: Callable[[str], Any] = lambda text: None
    after_prose: Callable[[AnyScanner, str], None] | None = None
