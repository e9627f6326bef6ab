"""Indexes the sentences that tell of a change, or of years passing, either of which may explain a difference."""

import math
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from storybible.bible.model import Bible
from storybible.continuity import english
from storybible.grouping import grouped
from storybible.story.model import Passage, Story
from storybible.text.normalisation import normalised
from storybible.text.words import mentions_within

# What changes is named within this many characters of the word for the change, and its owner within this many before.
WHAT_CHANGES, WHOSE = 30, 300
YEARS_IN_A_DECADE = 10

_LOOKS = english.stem_set(" ".join(english.LOOKS))

Position = tuple[str, int]
"""A passage's name, and an offset in its prose."""


class _Change(NamedTuple):
    """`names` are those whom it may be about. With none, it may be about anyone."""

    position: Position
    names: frozenset[str]


class ToldChanges:
    """A novel has hundreds of such sentences, so one counts only for its own subject."""

    def __init__(self, story: Story | None, bible: Bible) -> None:
        self._passages, self._bible = story.passages.values() if story else (), bible

    def of(self, stem: str, about: Collection[str]) -> Iterator[Position]:
        for position, names in self._by_stem.get(stem, ()):
            if not (about and names) or not names.isdisjoint(about):
                yield position

    @cached_property
    def skips(self) -> list[tuple[Position, float]]:
        """Each skip in time, with its length in years. "Many years later" may be any."""
        return [
            ((passage.name, start), _years(skip["years"], skip["unit"]))
            for passage in self._passages
            for start, end in passage.sentence_spans
            if (skip := english.TIME_SKIP.match(normalised(passage.narration[start:end])))
        ]

    @cached_property
    def _by_stem(self) -> dict[str, list[_Change]]:
        return grouped(pair for passage in self._passages for pair in self._changes_in(passage))

    def _changes_in(self, passage: Passage) -> Iterator[tuple[str, _Change]]:
        mentions = self._bible.mentions.get(passage.name, ())
        for start, end in passage.sentence_spans:
            text = passage.prose[start:end].lower()
            cues = (*english.TRANSFORMATION.finditer(text), *english.LIFE_EVENT.finditer(text))
            near = (text[max(cue.start() - WHAT_CHANGES, 0) : cue.end() + WHAT_CHANGES] for cue in cues)
            if stems := {stem for words in near for stem in _changed_in(words)}:
                named = mentions_within(mentions, start - WHOSE, end)
                change = _Change((passage.name, start), frozenset(each.name for each in named))
                yield from ((stem, change) for stem in stems | {stem.removeprefix("un") for stem in stems})


def _changed_in(text: str) -> set[str]:
    return {*english.stems(text)} - (frozenset() if english.RECOLOURING.search(text) else _LOOKS)


def _years(count: str | None, unit: str) -> float:
    if count is None:
        return math.inf if unit.endswith("s") else 1
    return (1 if count == "a" else int(count)) * (YEARS_IN_A_DECADE if unit.startswith("decade") else 1)
