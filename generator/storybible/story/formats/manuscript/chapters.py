"""Markdown or plain-text chapters, as a story with one route."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from storybible.errors import StoryBibleError
from storybible.files.text import read_text
from storybible.files.yaml_loader import TextLoader, load_yaml
from storybible.story.formats.raw import RawPassage, RawStory, trimmed

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown")
CHAPTER_SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", ".text")

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_HEADING = re.compile(
    r"^(?:(?P<marks>#{1,3})[ \t]+(?P<hashed>.*\w.*)|(?P<underlined>\w.{0,100})\n(?P<rule>={3,}|-{3,})[ \t]*)$",
    re.M,
)
_NUMBER = (
    r"\d+|[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:[- ]\w+)?"
)
_CHAPTER_LINE = re.compile(
    rf"^[ \t]*+((?:(?:chapter|chapitre|kapitel|cap[ií]tulo|capitolo)[ \t]+(?:{_NUMBER})|prologue|epilogue)"
    r"(?:[ \t]*[.:—–-].{0,80}|[ \t]+(?-i:[A-Z]).{0,60})?)[ \t]*$",
    re.M | re.I,
)

_Heading = tuple[int, re.Match[str], str]


def read_chapters(files: list[Path]) -> RawStory:
    story = RawStory(files[0], format="markdown")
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
    headings = _headings(text)
    top = _outermost(headings)
    position = 0
    if len(top) == 1 and not text[: top[0][1].start()].strip():
        # A lone heading at the top names the book if this is the only file, and the chapter otherwise.
        name, position = name or top[0][2], top[0][1].end()
        top = _outermost(headings[1:]) if alone else []
    if alone:
        story.title = name
    name = name or file.stem
    line = header_line = text.count("\n", 0, position) + 1
    for _, match, title in [*top, (0, None, "")]:
        body = text[position : match.start() if match else None]
        source, text_line = trimmed(body, line)
        if source:
            yield RawPassage(name, source, file, header_line, text_line, _tags(details))
        if match:
            header_line = line + body.count("\n")
            name, position, line = title, match.end(), header_line + match[0].count("\n")


def _headings(text: str) -> list[_Heading]:
    marked = [
        (
            len(match["marks"] or "") or (1 if "=" in match["rule"] else 2),
            match,
            (match["hashed"] or match["underlined"]).strip("#*_ \t"),
        )
        for match in _HEADING.finditer(text)
        if match["marks"] or text[max(match.start() - 2, 0) : match.start()].strip("\n") == ""
    ]
    return marked or [(1, match, match[1].strip()) for match in _CHAPTER_LINE.finditer(text)]


def _outermost(headings: list[_Heading]) -> list[_Heading]:
    level = min((heading[0] for heading in headings), default=0)
    return [heading for heading in headings if heading[0] == level]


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
    return (*tags, f"tension:{details['tension']}") if details.get("tension") else tuple(tags)
