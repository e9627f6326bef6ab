"""A `<<macro>>` as it is typed."""

from dataclasses import dataclass, field
from functools import cached_property

from storybible.formats.twine.code import Snippet
from storybible.formats.twine.dialects.sugarcube.markup import arguments_in
from storybible.story.script.language import (
    Node,
)


@dataclass
class Tag:
    """A macro as it is typed. `depth` is how many blocks were open before it."""

    name: str
    code: Snippet
    depth: int
    subject: Node | None = None
    """What a switch compares, or the variable that a list of options sets."""
    branches: int = 0
    options: list[tuple[Node, str]] = field(default_factory=list)

    @cached_property
    def arguments(self) -> list[Snippet]:
        return arguments_in(self.code)
