"""The manuscript's registration. Every document is claimed at first, and notes and drafts are then pruned."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from storybible.findings import kinds
from storybible.formats.format import Collector, Format
from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.formats.unsupported import UNSUPPORTED
from storybible.grouping import grouped
from storybible.story.model import Story
from storybible.wording import some

if TYPE_CHECKING:
    from storybible.formats.manuscript.documents import DocumentCache

_PLAIN_SUFFIXES = (".md", ".markdown", ".mdown", ".txt", ".text")


@dataclass
class ManuscriptCollector(Collector):
    _doubtful: list[Path] = field(default_factory=list)

    def claim_text(self, file: Path, text: str, *, is_named: bool) -> bool:
        if is_document := file.suffix.lower() in (*_PLAIN_SUFFIXES, ""):
            self.files.append(file)
        return is_document

    def prune(self) -> None:
        """Unreadable documents are sorted too, as their errors matter only if they would have been chapters."""
        from storybible.formats.manuscript.obsidian import without_templates
        from storybible.formats.manuscript.selection import ChapterSelection

        roots, omitted, errors = self.candidates.roots, self.candidates.omitted, self.candidates.errors
        suffixes = (*self.format.suffixes, *UNSUPPORTED)
        unread = [error.file for error in errors if error.file and error.file.suffix.lower() in suffixes]
        files = without_templates(self.files)
        by_root = grouped((roots[file], file) for file in (*files, *unread) if file in roots)
        has_book = False
        for root in sorted(by_root, key=lambda root: root.is_mixed):
            selection = ChapterSelection(
                by_root[root],
                root.folder,
                self._documents.sample,
                is_mixed=root.is_mixed,
                is_book_elsewhere=root.is_mixed and has_book,
            )
            has_book |= selection.is_the_book
            self._doubtful += selection.doubtful()
            omitted |= {file: why for file, why in selection.omitted.items() if not self._is_listed(file)}
        self.files = [file for file in files if file not in omitted]
        errors[:] = [error for error in errors if error.file not in omitted]

    def stories(self) -> list[RawStory]:
        from storybible.formats.manuscript.chapters import read_chapters

        story = read_chapters(self.files, self._documents)
        story.format = self.format.name
        for error in self.candidates.errors:
            names = [error.file.name] if error.file else []
            story.findings.append(
                kinds.UNREAD_FILE.finding(error.problem, file=error.file, subjects=names, remedy=error.remedy)
            )
        if doubtful := [file for file in self._doubtful if file in self.candidates.omitted]:
            names = [file.name for file in doubtful]
            problem = f"Left out of the story, although it reads like a chapter: {some(names)}."
            story.findings.append(kinds.LEFT_OUT.finding(problem, file=doubtful[0], subjects=names))
        return [story] if story.passages else []

    @cached_property
    def _documents(self) -> "DocumentCache":
        from storybible.formats.manuscript.documents import DocumentCache

        return DocumentCache(self.candidates.texts)

    def _is_listed(self, file: Path) -> bool:
        """A file that the canon file puts in order is a chapter, whatever it looks like."""
        listed = self.candidates.rules.listed
        sample = self._documents.sample(file) if listed else None
        names = (file.name, file.stem, *(sample.headings[:1] if sample else ()))
        return not listed.isdisjoint(name.casefold() for name in names)


def _read(raw: RawStory, texts: SourceFiles, dialect: str | None) -> Story:
    from storybible.formats.manuscript.prose import read_manuscript

    return read_manuscript(raw)


MANUSCRIPT = Format(
    "markdown",
    (*_PLAIN_SUFFIXES, ".docx"),
    _read,
    collector=ManuscriptCollector,
    sniffed_suffixes=_PLAIN_SUFFIXES,
    is_fallback=True,
    is_linear=True,
    other_sources="chapters in Word, Markdown or text",
)
