"""Chapters in Markdown, plain text or Word, as a story with one route."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from storybible.errors import StoryBibleError, has_paragraphs
from storybible.files.yaml_loader import TextLoader, load_yaml
from storybible.findings import Finding, Severity
from storybible.story.formats.manuscript.headings import (
    Heading,
    chapter_headings,
    chapter_lines,
    holds_chapters,
    markdown_headings,
)
from storybible.story.formats.manuscript.obsidian import (
    template_folders,
    typed_tags,
    without_placeholders,
    words_only,
)
from storybible.story.formats.manuscript.word import LINE_BREAK, TITLE_LEVEL, read_paragraphs
from storybible.story.formats.raw import RawPassage, RawStory, trimmed
from storybible.story.formats.source_files import SourceFiles
from storybible.wording import SLIP_SCORE, did_you_mean

MANUSCRIPT = "markdown"
CHAPTER_SUFFIXES = (".md", ".markdown", ".mdown", ".txt", ".text")
OPENING_LETTERS = 25

# These keys of the front matter become tags, as a Twine passage would have them.
_TAGGED_KEYS = ("tension", "when", "date", "day", "time", "year")
_SWITCHES = ("flashback", "spoiler", "spoilers")
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_PLAIN_KEY = re.compile(r"[\w-]+:")
# A chapter may open with a rule, so any other block must look like entries from its first line to its last.
_ENTRY = re.compile(r"""\s*|[ \t].*|- .*|#.*|["']?\w[\w/-]*(?: [\w/-]+){0,3}["']? ?:(?: .*)?""")


class _Document(NamedTuple):
    lines: list[str]
    headings: list[Heading]
    details: dict[str, Any]
    tags: Sequence[tuple[int, str]] = ()
    """Those that are typed in the text, each with the index of its line."""


def without_templates(files: list[Path]) -> list[Path]:
    folders = template_folders(files)
    return [file for file in files if folders.isdisjoint(file.parents)]


def read_chapters(files: list[Path], texts: SourceFiles) -> RawStory:
    documents = {
        f: _word_document(f) if has_paragraphs(f) else _markdown_document(texts.read(f), f) for f in files
    }
    typed = set[str]().union(
        *(_openings(each) for file, each in documents.items() if not has_paragraphs(file))
    )
    files = [file for file, each in documents.items() if not (has_paragraphs(file) and _is_copy(each, typed))]
    story = RawStory(files[0], format=MANUSCRIPT)
    chapters = [
        each for file in files for each in _chapters(documents[file], file, story, alone=len(files) == 1)
    ]
    story.findings += (
        slip for file in files for slip in _misspelt_keys(documents[file].details, file, texts)
    )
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


def _misspelt_keys(details: dict[str, Any], file: Path, texts: SourceFiles) -> Iterator[Finding]:
    """Front matter is shared with other programs, so only a key that is nearly one of ours is remarked on."""
    ours = {"title", "tags", "tag", *_TAGGED_KEYS, *_SWITCHES}
    for key in (key for key in details if key not in ours):
        if hint := did_you_mean(key, ours - details.keys(), SLIP_SCORE):
            line = texts.read(file).lower().partition(key)[0].count("\n") + 1
            message = f"“{key}” in the front matter is not used.{hint} If not, give it a less similar name."
            yield Finding("misspelt-key", Severity.MINOR, message, None, file, line)


def _openings(document: _Document) -> set[str]:
    letters = (re.sub(r"\W|_", "", line[: 4 * OPENING_LETTERS]).casefold() for line in document.lines)
    return {each[:OPENING_LETTERS] for each in letters if len(each) >= OPENING_LETTERS}


def _is_copy(document: _Document, typed: set[str]) -> bool:
    """A book that is written in Markdown is often compiled to Word, and kept beside its chapters."""
    own = _openings(document)
    return 2 * len(own & typed) > len(own)


def _markdown_document(text: str, file: Path) -> _Document:
    body, details = _without_front_matter(text, file)
    told = words_only(body)
    # In front matter, YAML takes “tags: #spoiler” for a comment, so the whole text is searched.
    return _Document(told.split("\n"), markdown_headings(told), details, typed_tags(text))


def _word_document(file: Path) -> _Document:
    paragraphs = read_paragraphs(file)
    lines = ["" if level == TITLE_LEVEL else text for text, level in paragraphs]
    titles = [
        (text.replace(LINE_BREAK, " "), level, number)
        for number, (text, level) in enumerate(paragraphs)
        if level
    ]
    headings = [Heading(level, title, number, number + 1) for title, level, number in titles if level <= 3]
    return _Document(
        lines, headings, {"title": next((t for t, level, _ in titles if level == TITLE_LEVEL), None)}
    )


def _chapters(document: _Document, file: Path, story: RawStory, *, alone: bool) -> Iterator[RawPassage]:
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
            yield RawPassage(
                heading.title, source, file, *place, tuple(dict.fromkeys((*_tags(details), *typed)))
            )


def _without_front_matter(text: str, file: Path) -> tuple[str, dict[str, Any]]:
    match = _FRONT_MATTER.match(text)
    is_entries = match and ":" in match[1] and all(map(_ENTRY.fullmatch, match[1].split("\n")))
    if not (match and (is_entries or _PLAIN_KEY.match(match[1]))):
        return text, {}
    above = "\n" * text.count("\n", 0, match.start(1))
    details = load_yaml(above + without_placeholders(match[1]), file, TextLoader)
    if not isinstance(details, dict):
        raise StoryBibleError(
            "The lines between the two --- are not “key: value” entries.",
            remedy="Put a space after each colon.",
            file=file,
            line=2,
        )
    return "\n" * match[0].count("\n") + text[match.end() :], {str(k).lower(): v for k, v in details.items()}


def _tags(details: dict[str, Any]) -> tuple[str, ...]:
    given = details.get("tags") or details.get("tag") or []
    tags = [str(tag) for tag in given] if isinstance(given, list) else str(given).replace(",", " ").split()
    values = {key: value for key, value in details.items() if value and isinstance(value, str)}
    tags += [key for key in _SWITCHES if values.get(key, "no").lower() not in ("false", "no")]
    return (
        *(tag.lstrip("#") for tag in tags),
        *(f"{key}:{values[key]}" for key in _TAGGED_KEYS if key in values),
    )
