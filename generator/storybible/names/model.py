"""A name, and the kinds of thing that can have one."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    CHARACTER = "character"
    PLACE = "place"
    THING = "thing"


class Tie(StrEnum):
    """How a spelling is like a person's other names, the closest first."""

    STATED = "stated"
    """The story says that one is the other's name."""
    SAME = "same"
    SHORTENED = "shortened"
    GIVEN = "given name"
    SURNAME = "surname"
    TITLE = "title"
    NICKNAME = "nickname"
    CLIPPING = "clipping"
    NONE = "none"


class Namesake(NamedTuple):
    """Someone whom a name may stand for, and how the two names are alike."""

    name: str
    tie: Tie


@dataclass(frozen=True)
class Name:
    """Someone or something that the story names. `kind` is a guess, and so is the rest if it `is_doubtful`.

    Attributes:
        pronoun: "he" or "she", if that is clear.
        namesakes: Those whom it may be another name for.
        is_shared: It is nobody's own name: each use stands for one of its namesakes.
    """

    name: str
    kind: Kind
    aliases: tuple[str, ...]
    is_doubtful: bool = False
    pronoun: str = ""
    namesakes: tuple[Namesake, ...] = ()
    is_shared: bool = False
    uses: int = 0
