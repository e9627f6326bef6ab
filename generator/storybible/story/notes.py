"""An author's note on a person, a place or a thing. It is no part of the story."""

from pathlib import Path
from typing import NamedTuple

from storybible.names.model import Kind


class Property(NamedTuple):
    """`key` is in lower case."""

    key: str
    value: str
    line: int


class Note(NamedTuple):
    """`kind` is what its folder or its `type` says.

    Attributes:
        properties: Those that are not in `text`, such as its front matter's.
        fields: The lines of `text` such as “Eyes: grey”.
        is_public: The author has said that readers may see it.
    """

    title: str
    file: Path
    text: str
    kind: Kind | None = None
    aliases: tuple[str, ...] = ()
    properties: tuple[Property, ...] = ()
    fields: tuple[Property, ...] = ()
    is_public: bool = False

    @property
    def texts(self) -> tuple[str, ...]:
        return self.title, self.text, *self.aliases, *(each.value for each in self.properties)
