"""A name, and the kinds of thing that can have one."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    CHARACTER = "character"
    PLACE = "place"
    THING = "thing"


@dataclass(frozen=True)
class Name:
    """Someone or something that the story names. `kind` is a guess, and so is the rest if it `is_doubtful`."""

    name: str
    kind: Kind
    aliases: tuple[str, ...]
    is_doubtful: bool = False
