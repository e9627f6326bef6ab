"""Markdown or plain-text chapters, as a story with one route."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from storybible.errors import StoryBibleError
from storybible.files.text import read_text
from storybible.files.yaml_loader import TextLoader, load_yaml
from storybible.story.formats.manuscript.markdown import parse
from storybible.story.formats.raw import RawPassage, RawStory, trimmed

MANUSCRIPT = "markdown"
CHAPTER_SUFFIXES = (".md", ".markdown", ".mdown", ".txt", ".text")
LONGEST_UNDERLINED = 100

# These keys of the front matter become tags, as a Twine passage would have them.
_TAGGED_KEYS = ("tension", "when", "date", "day", "time", "year")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_NUMBER = (
    r"\d+|[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:[- ]\w+)?"
)
_CHAPTER_LINE = re.compile(
    rf"^[ \t]*+((?:(?:chapter|chapitre|kapitel|cap[ií]tulo|capitolo)[ \t]+(?:{_NUMBER})|prologue|epilogue)"
    r"(?:[ \t]*[.:—–-].{0,80}|[ \t]+(?-i:[A-Z]).{0,60})?)[ \t]*$",
    re.I,
)


class _Heading(NamedTuple):
    level: int
    title: str
    first_line: int
    next_line: int


def read_chapters(files: list[Path]) -> RawStory:
    story = RawStory(files[0], format=MANUSCRIPT)
    chapters = [chapter for file in files for chapter in _chapters(file, story, alone=len(files) == 1)]
    story.title = story.title or (files[0].stem if len(files) == 1 else files[0].parent.name)
    names: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for chapter in chapters:
        name = chapter.name
        while name in names:
            copies[chapter.name] += 1
            name = f"{chapter.name} ({copies[chapter.name] + 1})"
        names[name] = None
    order = list(names)
    story.passages = [
        replace(chapter, name=order[index], onward=tuple(order[index + 1 : index + 2]))
        for index, chapter in enumerate(chapters)
    ]
    story.start = order[0] if order else None
    return story


def _chapters(file: Path, story: RawStory, *, alone: bool) -> Iterator[RawPassage]:
    text, details = _without_front_matter(read_text(file), file)
    name = details["title"] if isinstance(details.get("title"), str) else None
    lines = text.split("\n")
    headings = _headings(text, lines)
    top = _outermost(headings)
    first = 0
    if len(top) == 1 and not "".join(lines[: top[0].first_line]).strip():
        # A lone heading at the top names the book if this is the only file, and the chapter otherwise.
        name, first = name or top[0].title, top[0].next_line
        top = _outermost(headings[1:]) if alone else []
    if alone:
        story.title = name
    starts = [_Heading(0, name or file.stem, max(first - 1, 0), first), *top]
    for heading, end in zip(starts, [*(following.first_line for following in top), len(lines)], strict=True):
        source, text_line = trimmed("\n".join(lines[heading.next_line : end]), heading.next_line + 1)
        if source:
            yield RawPassage(heading.title, source, file, heading.first_line + 1, text_line, _tags(details))


def _headings(text: str, lines: list[str]) -> list[_Heading]:
    """Find Markdown's headings or, if there are none, lines such as "Chapter 2". Lines count from 0."""
    marked = [
        _Heading(int(opening.tag[1]), title, *opening.map)
        for opening, inside in pairwise(parse(text, blocks_only=True))
        if opening.type == "heading_open"
        and opening.tag in ("h1", "h2", "h3")
        and opening.map
        and not opening.level
        if re.search(r"\w", title := inside.content.strip("#*_ \t"))
        # Markdown also takes a whole paragraph for a heading, if a scene break of dashes comes straight after it.
        if "#" in opening.markup or ("\n" not in title and len(title) <= LONGEST_UNDERLINED)
    ]
    named = ((number, _CHAPTER_LINE.match(line)) for number, line in enumerate(lines))
    return marked or [_Heading(1, match[1].strip(), number, number + 1) for number, match in named if match]


def _outermost(headings: list[_Heading]) -> list[_Heading]:
    level = min((heading.level for heading in headings), default=0)
    return [heading for heading in headings if heading.level == level]


def _without_front_matter(text: str, file: Path) -> tuple[str, dict[str, Any]]:
    match = _FRONT_MATTER.match(text)
    if not match:
        return text, {}
    details = load_yaml("\n" + match[1], file, TextLoader)
    if not isinstance(details, dict):
        raise StoryBibleError(
            "The lines between the two --- are not “key: value” entries.",
            remedy="Put a space after each colon.",
            file=file,
            line=2,
        )
    return "\n" * match[0].count("\n") + text[match.end() :], details


def _tags(details: dict[str, Any]) -> tuple[str, ...]:
    given = details.get("tags") or []
    tags = [str(tag) for tag in given] if isinstance(given, list) else str(given).replace(",", " ").split()
    values = {str(key).lower(): value for key, value in details.items() if value and isinstance(value, str)}
    tags += ["flashback"] if values.get("flashback", "").lower() in ("true", "yes") else []
    return (*tags, *(f"{key}:{values[key]}" for key in _TAGGED_KEYS if key in values))
