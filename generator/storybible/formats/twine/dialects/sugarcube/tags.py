"""Macro tags, the stack of those that are open, and the table in which handlers are registered."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from storybible.formats.twine.dialects.sugarcube.arguments import split_arguments
from storybible.formats.twine.scan.scanner import PassageScanner
from storybible.formats.twine.scan.snippet import Snippet
from storybible.story.script.ir import Node


@dataclass
class MacroTag:
    """An opening tag.

    Attributes:
        name: In lower case.
        depth: The builder's depth outside it.
        first_piece: The index of the first piece of prose inside it.
        subject: What a <<switch>> compares, or the variable that a menu sets.
        has_case: Whether a <<switch>> has had a <<case>>.
        options: A menu's values so far, with their labels.
        has_selection: Whether a menu may start at another option than its first.
    """

    name: str
    code: Snippet
    depth: int
    first_piece: int = 0
    subject: Node | None = None
    has_case: bool = False
    options: list[tuple[Node, str]] = field(default_factory=list)
    has_selection: bool = False

    @cached_property
    def arguments(self) -> list[Snippet]:
        return split_arguments(self.code)


@dataclass
class TagStack:
    """`counts` has the open tags by name, and `last_closers` the offset of the last closing tag of each name."""

    last_closers: dict[str, int]
    tags: list[MacroTag] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def parent(self, *names: str) -> MacroTag | None:
        """Return the innermost open tag, if it has one of these names."""
        return self.tags[-1] if self.tags and self.tags[-1].name in names else None


SugarCubeScanner = PassageScanner[TagStack]
TagHandler = Callable[[SugarCubeScanner, MacroTag], None]


class MacroSpec(NamedTuple):
    handler: TagHandler
    container: bool = False
    bare: bool = False
    clause: bool = False


class MacroTable(dict[str, MacroSpec]):
    def on(self, *names: str, **options: bool) -> Callable[[TagHandler], TagHandler]:
        def register(handler: TagHandler) -> TagHandler:
            self.update(dict.fromkeys(names, MacroSpec(handler, **options)))
            return handler

        return register
