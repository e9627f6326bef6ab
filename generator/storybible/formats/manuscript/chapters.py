"""Making a manuscript's files into chapters, each of which leads to the next."""

import os
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from statistics import median
from typing import TypeVar

from storybible.errors import has_paragraphs
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.file_names import says_book, says_draft
from storybible.formats.manuscript.chapter_names import Chapter, named
from storybible.formats.manuscript.documents import DocumentCache, ManuscriptDocument
from storybible.formats.manuscript.headings import LONGEST_CHAPTER
from storybible.formats.manuscript.longform import Placement
from storybible.formats.manuscript.matter import is_matter, is_part_page, is_title_page
from storybible.formats.manuscript.notebooks import are_mostly_notes
from storybible.formats.manuscript.prose import prose_of
from storybible.formats.manuscript.structure import Outline, outline_of
from storybible.formats.raw import RawPassage, RawStory, trimmed
from storybible.grouping import grouped
from storybible.story.model import Remark
from storybible.text.words import count_words
from storybible.wording import counted

T = TypeVar("T")

_HEAD_THEM = "give each chapter a heading, or a line such as “Chapter 2”"


def read_chapters(
    files: list[Path], parsed: DocumentCache, listed: frozenset[str], indexed: Mapping[Path, Placement]
) -> RawStory:
    """Read the files in the order given.

    Args:
        listed: The casefolded titles and file names that the author says are chapters.
        indexed: Where each file belongs, if an index says.
    """
    story, alone = RawStory(files[0]), len(files) == 1
    shared = Path(os.path.commonpath([file.absolute().parent for file in files]))
    chapters: list[Chapter] = []
    for file in files:
        document = parsed.read(file)
        outline = outline_of(
            document.lines,
            document.headings,
            file.stem,
            are_paragraphs=has_paragraphs(file),
            alone=alone,
            is_a_scene=file in indexed and not alone,
        )
        title = document.front_matter.text("title") or outline.title
        story.title = title or file.stem if alone else _folder_title(shared)
        folders = file.absolute().parent.relative_to(shared).parts
        containers = [name for name in folders if not (says_book(name) or name.lower().endswith(".scriv"))]
        book, part = indexed.get(file, ("", ""))
        containers = [book] if book else containers
        containers += [title or file.stem] * (len(outline.sections) > 2)
        story.remarks += _doubts(outline, file)
        own = _chapters(document, outline, file, tuple(containers), story.remarks)
        chapters += (each._replace(passage=replace(each.passage, book=book, part=part)) for each in own)
        story.findings += (
            *document.front_matter.faults(file),
            *document.front_matter.misspelt_keys(file),
            *_unclosed_comment(document, file),
        )
    if len(titles := {each.book for each in indexed.values()}) == 1:
        story.title = titles.pop()
    passages = list(named(_without_matter(chapters, listed, story.remarks)))
    if not (alone or indexed) and are_mostly_notes(parsed.samples(files)):
        advice = "If the story is elsewhere, name its folder under `story:` in mkdocs.yml."
        story.remarks.append(
            Remark(shared, f"These may be notes: they have many headings, and little speech. {advice}")
        )
    order = [passage.name for passage in passages]
    story.passages = [replace(each, onward=tuple(order[at + 1 : at + 2])) for at, each in enumerate(passages)]
    story.start = order[0] if order else None
    return story


def _folder_title(shared: Path) -> str:
    """Name a book after the nearest folder that holds it all, and is not called “Chapters” or the like."""
    names = (folder.name for folder in (shared, *shared.parents))
    return next((name for name in names if not (says_book(name) or says_draft(name))), "")


def _unclosed_comment(document: ManuscriptDocument, file: Path) -> Iterator[Finding]:
    if document.unclosed_comment:
        line, mark = document.unclosed_comment
        problem = "This comment is never closed, so the rest of the file was taken for part of it."
        yield kinds.UNCLOSED_COMMENT.finding(
            problem, None, file, line, subjects=[file.name], remedy=f"Add {mark} where it ends."
        )


def _doubts(outline: Outline, file: Path) -> Iterator[Remark]:
    if outline.boilerplate:
        yield Remark(file, "Project Gutenberg's header and licence are not read as story.")
    if outline.is_by_numerals:
        first = outline.sections[1].heading.title
        yield Remark(
            file, f"Chapters were taken to begin at bare numbers, from “{first}”. If not, {_HEAD_THEM}."
        )
    if not outline.sections[1:] and sum(map(len, outline.lines)) > LONGEST_CHAPTER:
        yield Remark(file, f"This is long, and was read as one chapter. To have it divided, {_HEAD_THEM}.")


def _chapters(
    document: ManuscriptDocument,
    outline: Outline,
    file: Path,
    containers: tuple[str, ...],
    remarks: list[Remark],
) -> Iterator[Chapter]:
    passages = list(_passages(document, outline, file))
    usual = median([len(each.text.split()) for each in passages[1:]] or [0])
    for at, (passage, section) in enumerate(zip(passages, outline.sections, strict=True)):
        text = prose_of(passage).text
        is_a_part = any(
            following.parts[-1:] == (passage.name,) for following in outline.sections[at + 1 : at + 2]
        )
        if passage.text and _may_hide(passage):
            yield Chapter(passage, containers, section.parts)
        elif (
            is_part_page(text, usual) if is_a_part else not at and passages[1:] and is_title_page(text, usual)
        ):
            remarks += _title_page(text, passages[at + 1].name, file)
        elif text:
            yield Chapter(passage, containers, section.parts)


def _title_page(text: str, first: str, file: Path) -> Iterator[Remark]:
    if words := count_words(text):
        yield Remark(
            file,
            f"What comes before “{first}” ({counted(words, 'word')}) was taken for a title page. "
            "If it is story, head it “Prologue”.",
        )


def _passages(document: ManuscriptDocument, outline: Outline, file: Path) -> Iterator[RawPassage]:
    lines, starts = outline.lines, [section.heading.first_line for section in outline.sections[1:]]

    def by_section(items: Iterator[tuple[int, T]]) -> dict[int, list[T]]:
        return grouped((bisect_right(starts, line), item) for line, item in items)

    opening = next((number for number, line in enumerate(lines) if line.strip()), 0)
    everywhere = (*document.front_matter.tags, *(tag for line, tag in document.tags if line < opening))
    tags, spoilers = by_section(iter(document.tags)), set(document.spoiler_lines)
    spoilers |= {note.line for note in document.footnotes if note.mark in spoilers}
    secret = by_section((line, line + 1) for line in spoilers)
    footnotes = by_section((note.mark, note) for note in document.footnotes)
    for at, (heading, end, _) in enumerate(outline.sections):
        source, text_line = trimmed("\n".join(lines[heading.next_line : end]), heading.next_line + 1)
        # Word has no lines, so paragraphs are counted, from the top of each chapter.
        place = (1, 1) if has_paragraphs(file) else (heading.first_line + 1, text_line)
        notes = footnotes.get(at, ())
        yield RawPassage(
            heading.title if at else document.front_matter.text("title") or heading.title,
            source,
            file,
            *place,
            tuple(dict.fromkeys((*everywhere, *tags.get(at, ())))),
            spoiler_lines=frozenset(
                (*secret.get(at, ()), *(n.line + 1 for n in notes if n.line in spoilers))
            ),
            footnotes=tuple((note.line + 1, note.text) for note in notes),
        )


def _without_matter(chapters: list[Chapter], listed: frozenset[str], remarks: list[Remark]) -> list[Chapter]:
    def is_not_story(chapter: Chapter) -> bool:
        passage = chapter.passage
        names = {passage.name.casefold(), passage.file.name.casefold(), passage.file.stem.casefold()}
        return listed.isdisjoint(names) and not _may_hide(passage) and is_matter(passage.name, passage.text)

    def leading(sequence: Sequence[Chapter]) -> int:
        return sum(1 for _ in takewhile(is_not_story, sequence))

    start, end = leading(chapters), len(chapters) - leading(chapters[::-1])
    if start >= end:
        return chapters
    for passage, _, _ in (*chapters[:start], *chapters[end:]):
        advice = "If it is, list it under `order:` in the canon file."
        remarks.append(
            Remark(passage.file, f"“{passage.name}” was taken to be no part of the story. {advice}")
        )
    return chapters[start:end]


def _may_hide(passage: RawPassage) -> bool:
    """A spoiler mark also withholds every later chapter, so a section that may have one is never dropped."""
    return "spoil" in " ".join((passage.text, *passage.tags)).lower()
