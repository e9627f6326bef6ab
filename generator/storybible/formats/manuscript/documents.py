"""One file of a manuscript as lines, headings and front matter, whether it is Word, Markdown or plain text."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from storybible.errors import StoryBibleError, has_paragraphs
from storybible.files.yaml_loader import TextLoader, load_yaml
from storybible.formats.manuscript.comments import spoiler_lines, without_comments
from storybible.formats.manuscript.headings import Heading, chapter_lines, markdown_headings
from storybible.formats.manuscript.obsidian import typed_tags, without_placeholders, words_only
from storybible.formats.manuscript.selection import Sample
from storybible.formats.manuscript.word import LINE_BREAK, TITLE_LEVEL, read_paragraphs
from storybible.formats.source_files import SourceFiles

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_PLAIN_KEY = re.compile(r"[\w-]+:")
# A chapter may open with a rule, so any other block must look like entries from its first line to its last.
_ENTRY = re.compile(r"""\s*|[ \t].*|- .*|#.*|["']?\w[\w/-]*(?: [\w/-]+){0,3}["']? ?:(?: .*)?""")


class ManuscriptDocument(NamedTuple):
    """`tags` are the #tags in its text, each with its line. Those lines and `spoiler_lines` count from 0."""

    lines: list[str]
    headings: list[Heading]
    details: dict[str, Any]
    tags: Sequence[tuple[int, str]] = ()
    spoiler_lines: Sequence[int] = ()
    unclosed_comment: tuple[int, str] | None = None


class DocumentCache:
    """Parses each file once."""

    def __init__(self, texts: SourceFiles) -> None:
        self.texts = texts
        self._parsed: dict[Path, ManuscriptDocument] = {}

    def read(self, file: Path) -> ManuscriptDocument:
        if file not in self._parsed:
            is_word = has_paragraphs(file)
            self._parsed[file] = (
                _word_document(file) if is_word else _markdown_document(self.texts.read(file), file)
            )
        return self._parsed[file]

    def sample(self, file: Path) -> Sample | None:
        try:
            document = self.read(file)
        except StoryBibleError:
            return None
        title, headings = document.details.get("title"), document.headings or chapter_lines(document.lines)
        titles = [heading.title for heading in headings]
        return Sample("\n".join(document.lines), titles or ([title] if isinstance(title, str) else []))


def _markdown_document(text: str, file: Path) -> ManuscriptDocument:
    body, details = _without_front_matter(text, file)
    body, unclosed = without_comments(body)
    told = words_only(body)
    # In front matter, YAML takes “tags: #spoiler” for a comment, so the whole text is searched.
    return ManuscriptDocument(
        told.split("\n"),
        markdown_headings(told),
        details,
        typed_tags(text),
        list(spoiler_lines(body)),
        unclosed,
    )


def _word_document(file: Path) -> ManuscriptDocument:
    paragraphs = read_paragraphs(file)
    lines = ["" if level == TITLE_LEVEL else text for text, level in paragraphs]
    titles = [
        (text.replace(LINE_BREAK, " "), level, number)
        for number, (text, level) in enumerate(paragraphs)
        if level
    ]
    headings = [Heading(level, title, number, number + 1) for title, level, number in titles if level <= 3]
    return ManuscriptDocument(
        lines, headings, {"title": next((t for t, level, _ in titles if level == TITLE_LEVEL), None)}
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
