"""One way to find a document's title, parts and chapters, whether it is Word, Scrivener, Markdown or plain text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from storybible.formats.manuscript.divisions import Rank, rank_of
from storybible.formats.manuscript.heading_lines import TypedHeadings
from storybible.formats.manuscript.headings import LONGEST_CHAPTER, Heading, chapter_headings, holds_chapters
from storybible.formats.manuscript.matter import contents_entries, gutenberg_extent, title_on


class Section(NamedTuple):
    """A heading and the lines up to `end`. `parts` are the titles of those that enclose it, outermost first."""

    heading: Heading
    end: int
    parts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outline:
    """A document's sections. The first is whatever comes before any chapter, and may be empty.

    Attributes:
        lines: The document's, with those of a contents list blanked.
        title: That of the whole document, if it gives one.
        boilerplate: The line ranges of Project Gutenberg's header and licence.
        is_by_numerals: Nothing but bare numbers marks its chapters.
    """

    lines: Sequence[str]
    sections: list[Section]
    title: str | None
    boilerplate: list[range] = field(default_factory=list)
    is_by_numerals: bool = False


def all_headings(lines: Sequence[str], marked: Sequence[Heading], *, are_paragraphs: bool) -> list[Heading]:
    """Return the headings that a file has if it is one of several."""
    typed = TypedHeadings(lines, marked, are_paragraphs=are_paragraphs)
    return typed.merged(typed.found, allows_numerals=False)


def outline_of(
    lines: Sequence[str],
    marked: Sequence[Heading],
    stem: str,
    *,
    are_paragraphs: bool,
    alone: bool,
    is_a_scene: bool,
) -> Outline:
    """A file that is not `alone` is one of several, and one that `is_a_scene` has been listed as such in an index."""
    extent, size = gutenberg_extent(lines), sum(map(len, lines))
    stated = title_on(lines[: extent.start])
    boilerplate = [each for each in (range(extent.start), range(extent.stop, len(lines))) if each]
    lines = [line if at in extent else "" for at, line in enumerate(lines)]
    marked = [heading for heading in marked if heading.first_line in extent]

    typed = TypedHeadings(lines, marked, are_paragraphs=are_paragraphs)
    listed = set(contents_entries(sorted((*typed.found, *marked), key=lambda h: h.first_line), lines)) - {
        *marked
    }
    for entry in listed:
        lines[entry.first_line] = ""
    # In a chapter's own file, bare numbers head its scenes.
    is_a_book = alone or rank_of(stem) is Rank.PART or size > LONGEST_CHAPTER
    headings = typed.merged([each for each in typed.found if each not in listed], allows_numerals=is_a_book)

    title, first = None, 0
    if _opens_with_a_lone_heading(headings, lines):
        # It names the book if this is the only file, and the chapter otherwise.
        top, *headings = headings
        title, first = top.title, top.next_line
        headings = headings if alone or size > LONGEST_CHAPTER or holds_chapters(title, headings) else []
    starts = chapter_headings(headings, size) if not is_a_scene or holds_chapters("", headings) else []
    opening = Heading(-1, title or stem, max(first - 1, 0), first)
    if starts and not title:
        title = stated or title_on(lines[: starts[0].first_line])
    is_by_numerals = any(each.rank is Rank.NUMERAL and each not in marked for each in starts[:3])
    sections = list(_sections(opening, starts, len(lines)))
    return Outline(lines, sections, title or stated, boilerplate, is_by_numerals)


def _opens_with_a_lone_heading(headings: Sequence[Heading], lines: Sequence[str]) -> bool:
    if not headings or any(other.level <= headings[0].level for other in headings[1:]):
        return False
    is_a_part = headings[0].rank is Rank.PART and bool(headings[1:])
    return not is_a_part and not any(map(str.strip, lines[: headings[0].first_line]))


def _sections(opening: Heading, starts: Sequence[Heading], end: int) -> Iterator[Section]:
    ends = [*(heading.first_line for heading in starts), end]
    yield Section(opening, ends[0])
    enclosing: list[Heading] = []
    for heading, stop in zip(starts, ends[1:], strict=True):
        enclosing = [each for each in enclosing if each.level < heading.level]
        yield Section(heading, stop, tuple(each.title for each in enclosing))
        enclosing.append(heading)
