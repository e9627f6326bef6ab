"""Splitting a manuscript's files into chapters, each of which leads to the next."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from storybible.errors import has_paragraphs
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.file_names import says_book, says_draft
from storybible.formats.manuscript.documents import DocumentCache, ManuscriptDocument
from storybible.formats.manuscript.headings import Heading, chapter_headings, chapter_lines, holds_chapters
from storybible.formats.raw import RawPassage, RawStory, trimmed
from storybible.formats.source_files import SourceFiles
from storybible.text.words import words
from storybible.wording import SLIP_SCORE, did_you_mean

MANUSCRIPT = "markdown"
OPENING_LETTERS = 25

# These keys of the front matter become tags, as a Twine passage would have them.
_TAGGED_KEYS = ("tension", "when", "date", "day", "time", "year")
_SWITCHES = ("flashback", "spoiler", "spoilers", "draft", "private")
_PUBLISHING_KEYS = ("publish", "published")
_OFF = ("false", "no", "off", "0")


def read_chapters(files: list[Path], parsed: DocumentCache) -> RawStory:
    documents = {file: parsed.read(file) for file in files}
    typed = set[str]().union(
        *(_openings(each) for file, each in documents.items() if not has_paragraphs(file))
    )
    files = [file for file, each in documents.items() if not (has_paragraphs(file) and _is_copy(each, typed))]
    story = RawStory(files[0])
    chapters = [
        each for file in files for each in _chapters(documents[file], file, story, alone=len(files) == 1)
    ]
    for file in files:
        story.findings += _misspelt_keys(documents[file].details, file, parsed.texts)
        story.findings += _unclosed_comment(documents[file], file)
    story.title = story.title or (files[0].stem if len(files) == 1 else _folder_title(files))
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


def _folder_title(files: list[Path]) -> str:
    """Name a book after the nearest folder that holds it all, and is not called “Chapters” or the like."""
    shared = Path(os.path.commonpath([file.absolute().parent for file in files]))
    names = (folder.name for folder in (shared, *shared.parents))
    return next((name for name in names if not (says_book(name) or says_draft(name))), "")


def _misspelt_keys(details: dict[str, Any], file: Path, texts: SourceFiles) -> Iterator[Finding]:
    """Front matter is shared with other programs, so only a key that is nearly one of ours is remarked on."""
    ours = {"title", "tags", "tag", *_TAGGED_KEYS, *_SWITCHES, *_PUBLISHING_KEYS}
    for key in (key for key in details if key not in ours):
        if hint := did_you_mean(key, ours - details.keys(), SLIP_SCORE):
            line = texts.read(file).lower().partition(key)[0].count("\n") + 1
            problem = f"“{key}” in the front matter is not used.{hint}"
            yield kinds.MISSPELT_KEY.finding(problem, None, file, line, subjects=[key])


def _unclosed_comment(document: ManuscriptDocument, file: Path) -> Iterator[Finding]:
    if document.unclosed_comment:
        line, mark = document.unclosed_comment
        problem = "This comment is never closed, so the rest of the file was taken for part of it."
        yield kinds.UNCLOSED_COMMENT.finding(
            problem, None, file, line, subjects=[file.name], remedy=f"Add {mark} where it ends."
        )


def _openings(document: ManuscriptDocument) -> set[str]:
    """Fingerprint a document by the first letters of each line."""
    letters = (re.sub(r"\W|_", "", line[: 4 * OPENING_LETTERS]).casefold() for line in document.lines)
    return {each[:OPENING_LETTERS] for each in letters if len(each) >= OPENING_LETTERS}


def _is_copy(document: ManuscriptDocument, typed: set[str]) -> bool:
    """A book that is written in Markdown is often compiled to Word, and kept beside its chapters."""
    own = _openings(document)
    return 2 * len(own & typed) > len(own)


def _chapters(
    document: ManuscriptDocument, file: Path, story: RawStory, *, alone: bool
) -> Iterator[RawPassage]:
    lines, details = document.lines, document.details
    name = details["title"] if isinstance(details.get("title"), str) else None
    headings, first = document.headings or chapter_lines(lines), 0
    is_lone = bool(headings) and all(other.level > headings[0].level for other in headings[1:])
    if is_lone and not "".join(lines[: headings[0].first_line]).strip():
        # A lone heading at the top names the book if this is the only file, and the chapter otherwise.
        top, *headings = headings
        name, first = name or top.title, top.next_line
        headings = headings if alone or holds_chapters(top.title, headings) else []
    if alone:
        story.title = name
    starts = [Heading(0, name or file.stem, max(first - 1, 0), first), *chapter_headings(headings)]
    opening = next((number for number, line in enumerate(lines) if line.strip()), 0)
    for heading, end in zip(
        starts, [*(following.first_line for following in starts[1:]), len(lines)], strict=True
    ):
        source, text_line = trimmed("\n".join(lines[heading.next_line : end]), heading.next_line + 1)
        # Word has no lines, so paragraphs are counted, from the top of each chapter.
        place = (1, 1) if has_paragraphs(file) else (heading.first_line + 1, text_line)
        typed = (tag for line, tag in document.tags if line < opening or heading.first_line <= line < end)
        if source:
            tags = tuple(dict.fromkeys((*_tags(details), *typed)))
            secret = (line + 1 for line in document.spoiler_lines if heading.first_line <= line < end)
            yield RawPassage(heading.title, source, file, *place, tags, spoiler_lines=frozenset(secret))


def _tags(details: dict[str, Any]) -> tuple[str, ...]:
    given = details.get("tags") or details.get("tag") or []
    tags = [str(tag) for tag in given] if isinstance(given, list) else str(given).replace(",", " ").split()
    values = {key: value for key, value in details.items() if value and isinstance(value, str)}
    tags += [key for key in _SWITCHES if values.get(key, "no").lower() not in _OFF]
    is_held = any(values.get(key, "").lower() in _OFF for key in _PUBLISHING_KEYS)
    tags += ["draft"] * (is_held or "draft" in words(values.get("status", "")))
    return (
        *(tag.lstrip("#") for tag in tags),
        *(f"{key}:{values[key]}" for key in _TAGGED_KEYS if key in values),
    )
