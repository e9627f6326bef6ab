"""Finding the story's people, places and things, with no model."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from storybible.bible.mentions import MentionFinder
from storybible.bible.model import Kind

_WORD = re.compile(r"[^\W\d_]{2,}")
_IN_MID_SENTENCE = re.compile(r"(?<=[^\W_] |, )[^\W\d_]{2,}")


@dataclass(frozen=True)
class Name:
    name: str
    kind: Kind
    aliases: tuple[str, ...]
    passages: tuple[str, ...]


def find_names(prose: Mapping[str, str]) -> tuple[Name, ...]:
    """Return the names in a story, given each passage's prose by the passage's name."""
    text = "\n".join(prose.values())
    words = set(_WORD.findall(text))
    names = {word for word in _IN_MID_SENTENCE.findall(text) if word.istitle() and word.lower() not in words}
    finder = MentionFinder({name: name for name in names})
    passages: dict[str, dict[str, None]] = {name: {} for name in sorted(names)}
    for passage, told in prose.items():
        for mention in finder.find(told):
            passages[mention.name][passage] = None
    return tuple(Name(name, Kind.CHARACTER, (), tuple(found)) for name, found in passages.items())
