"""Finding a manuscript's headings, and those among them that begin its chapters."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from storybible.formats.manuscript.markdown import parse

LONGEST_UNDERLINED = 100

_NUMBER = (
    r"\d+|[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:[- ]\w+)?"
)
_CHAPTER = rf"(?:chapter|chapitre|kapitel|cap[ií]tulo|capitolo)[ \t]+(?:{_NUMBER})"
_CHAPTER_LINE = re.compile(
    rf"^[ \t]*+((?:{_CHAPTER}|prologue|epilogue)(?:[ \t]*[.:—–-].{{0,80}}|[ \t]+(?-i:[A-Z]).{{0,60}})?)[ \t]*$",
    re.I,
)
_CHAPTER_TITLE = re.compile(rf"{_CHAPTER}\b", re.I)
_PART_TITLE = re.compile(rf"(?:part|book|act|volume|partie|teil|parte)[ \t]+(?:{_NUMBER}|the \w+)\b", re.I)


class Heading(NamedTuple):
    """Lines count from 0."""

    level: int
    title: str
    first_line: int
    next_line: int


def markdown_headings(text: str) -> list[Heading]:
    return [
        Heading(int(opening.tag[1]), title, *opening.map)
        for opening, inside in pairwise(parse(text, blocks_only=True))
        if opening.type == "heading_open"
        and opening.tag in ("h1", "h2", "h3")
        and opening.map
        and not opening.level
        if re.search(r"\w", title := inside.content.strip("#*_ \t"))
        # Markdown also takes a whole paragraph for a heading, if a scene break of dashes comes straight after it.
        if "#" in opening.markup or ("\n" not in title and len(title) <= LONGEST_UNDERLINED)
    ]


def chapter_lines(lines: Sequence[str]) -> list[Heading]:
    """Find lines such as “Chapter 2”, for a text that marks no headings."""
    named = ((number, _CHAPTER_LINE.match(line)) for number, line in enumerate(lines))
    return [Heading(1, match[1].strip(), number, number + 1) for number, match in named if match]


def chapter_headings(headings: Sequence[Heading]) -> list[Heading]:
    """Return the outermost headings, and the next level too for as long as these only divide the book into parts."""
    levels = sorted({heading.level for heading in headings})
    last = next((one for one, lower in pairwise(levels) if not _are_parts(one, lower, headings)), None)
    return [heading for heading in headings if last is None or heading.level <= last]


def holds_chapters(title: str, headings: Sequence[Heading]) -> bool:
    """Tell whether a file under one heading is a part of the book, and not a chapter with scenes."""
    has_chapters = any(_CHAPTER_TITLE.match(heading.title) for heading in headings)
    return bool(_PART_TITLE.match(title)) or (has_chapters and not _CHAPTER_TITLE.match(title))


def _are_parts(level: int, lower: int, headings: Sequence[Heading]) -> bool:
    own = [heading for heading in headings if heading.level == level]
    if any(_CHAPTER_TITLE.match(heading.title) for heading in own):
        return False
    below = [heading for heading in headings if heading.level == lower]
    return any(_PART_TITLE.match(heading.title) for heading in own) or holds_chapters("", below)
