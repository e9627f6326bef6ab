"""Words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mention:
    """`prose[start:end]` of some passage is a spelling of the entity called `name`."""

    name: str
    start: int
    end: int
