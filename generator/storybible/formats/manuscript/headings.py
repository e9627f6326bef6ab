"""Headings that a format marks as such, and which levels of a document's headings begin its chapters."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from storybible.formats.manuscript.divisions import Rank, ends_a_sentence, plain, rank_of
from storybible.formats.manuscript.markdown import parse, parse_inline

if TYPE_CHECKING:
    from markdown_it.token import Token

DEEPEST_LEVEL = 3
LONGEST_UNDERLINED = 100
# In characters: some 20,000 words. Sections that average more, and have headings inside, are not chapters.
LONGEST_CHAPTER = 110_000


class Heading(NamedTuple):
    """Lines count from 0."""

    level: int
    title: str
    first_line: int
    next_line: int

    @property
    def rank(self) -> Rank | None:
        return rank_of(self.title)


def markdown_headings(text: str) -> list[Heading]:
    return [
        Heading(int(opening.tag[1]), title, *opening.map)
        for opening, inside in pairwise(parse(text, blocks_only=True))
        if opening.type == "heading_open" and int(opening.tag[1]) <= DEEPEST_LEVEL
        if opening.map and not opening.level and not is_underlined_prose(opening, inside)
        if re.search(r"\w", title := plain(parse_inline(inside.content)).strip("# "))
    ]


def is_underlined_prose(opening: "Token", inside: "Token") -> bool:
    """Markdown takes a paragraph for a heading if a scene break of dashes comes straight after it."""
    text = inside.content
    is_a_sentence = opening.markup == "-" and ends_a_sentence(text) and not rank_of(text)
    return "#" not in opening.markup and ("\n" in text or len(text) > LONGEST_UNDERLINED or is_a_sentence)


def chapter_headings(headings: Sequence[Heading], size: int) -> list[Heading]:
    """Return the outermost headings, and the next level too for as long as these only divide the book into parts."""
    levels = sorted({heading.level for heading in headings})
    last = next((one for one, lower in pairwise(levels) if not _are_parts(one, lower, headings, size)), None)
    return [heading for heading in headings if last is None or heading.level <= last]


def holds_chapters(title: str, headings: Sequence[Heading]) -> bool:
    """Tell whether a file under one heading is a part of the book, and not a chapter with scenes."""
    has_chapters = any(heading.rank is Rank.CHAPTER for heading in headings)
    return rank_of(title) is Rank.PART or (has_chapters and rank_of(title) is not Rank.CHAPTER)


def _are_parts(level: int, lower: int, headings: Sequence[Heading], size: int) -> bool:
    own = [heading.rank for heading in headings if heading.level == level]
    if Rank.CHAPTER in own:
        return False
    below = [heading for heading in headings if heading.level == lower]
    return Rank.PART in own or holds_chapters("", below) or size > LONGEST_CHAPTER * len(own)
