"""The manuscript's registration. Every document is claimed at first, and notes and drafts are then pruned."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from storybible.errors import SCRIVENER_SUFFIX
from storybible.findings import kinds
from storybible.formats.format import Collector, Format
from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.formats.unsupported import UNSUPPORTED
from storybible.grouping import grouped
from storybible.story.model import Omission, Story
from storybible.wording import some

if TYPE_CHECKING:
    from storybible.formats.manuscript.documents import DocumentCache
    from storybible.formats.manuscript.longform import Placement

_PLAIN_SUFFIXES = (".md", ".markdown", ".mdown", ".txt", ".text")


@dataclass
class ManuscriptCollector(Collector):
    _doubtful: list[Path] = field(default_factory=list)
    _indexed: "dict[Path, Placement]" = field(default_factory=dict)

    def claim_text(self, file: Path, text: str, *, is_named: bool) -> bool:
        if is_document := file.suffix.lower() in (*_PLAIN_SUFFIXES, ""):
            self.files.append(file)
        return is_document

    def prune(self) -> None:
        """Unreadable documents are sorted too, as their errors matter only if they would have been chapters."""
        from storybible.formats.manuscript.longform import longform_scenes
        from storybible.formats.manuscript.obsidian import without_templates
        from storybible.formats.manuscript.selection import ChapterSelection

        roots, omitted, errors = self.candidates.roots, self.candidates.omitted, self.candidates.errors
        suffixes = (*self.format.suffixes, *UNSUPPORTED)
        unread = [error.file for error in errors if error.file and error.file.suffix.lower() in suffixes]
        files = without_templates(self.files)
        self._omit(self._plainly_not_chapters(files))
        self._indexed = longform_scenes(self._documents.front_matters(f for f in files if f not in omitted))
        if scenes := self._indexed:
            self._omit({file: Omission.NOT_A_SCENE for file in (*files, *unread) if file not in scenes})
            files = list(dict.fromkeys((*scenes, *files)))
        found = (file for file in (*files, *unread) if file in roots and not (scenes or file in omitted))
        by_root, has_book = grouped((roots[file], file) for file in found), False
        for root in sorted(by_root, key=lambda root: root.is_mixed):
            selection = ChapterSelection(
                by_root[root],
                root.folder,
                self._documents,
                is_mixed=root.is_mixed,
                is_book_elsewhere=root.is_mixed and has_book,
                is_guessed=self.candidates.rules.is_guessed,
            )
            has_book |= selection.is_the_book
            self._doubtful += selection.doubtful()
            self._omit(selection.omitted)
        self._omit_copies([file for file in files if file not in omitted])
        self.files = [file for file in files if file not in omitted]
        errors[:] = [error for error in errors if error.file not in omitted]

    def stories(self) -> list[RawStory]:
        from storybible.formats.manuscript.chapters import read_chapters
        from storybible.formats.manuscript.notes import NoteFinder

        story = read_chapters(self.files, self._documents, self.candidates.rules.listed, self._indexed)
        story.format = self.format.name
        NoteFinder(story, self.candidates, self._documents).add_notes(set(self.files))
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

    def _omit(self, reasons: Mapping[Path, Omission]) -> None:
        """A file that the setting names, or the canon file lists, is read whatever it looks like."""
        for file, why in reasons.items():
            if file in self.candidates.roots and not self._is_listed(file):
                self.candidates.omitted.setdefault(file, why)

    def _plainly_not_chapters(self, files: list[Path]) -> dict[Path, Omission]:
        from storybible.formats.manuscript.copies import is_conflicted_copy
        from storybible.formats.manuscript.notes import stated_kind
        from storybible.formats.manuscript.obsidian import is_a_plugins_data

        notes = (
            file
            for file, front_matter in self._documents.front_matters(files).items()
            if is_a_plugins_data(front_matter.entries) or stated_kind(front_matter)
        )
        return dict.fromkeys(notes, Omission.NOTES) | dict.fromkeys(
            filter(is_conflicted_copy, files), Omission.COPY
        )

    def _omit_copies(self, files: list[Path]) -> None:
        """Even a compiled copy that the setting names is left out, or the book would be read twice."""
        from storybible.formats.manuscript.copies import copies

        documents = {file: document.lines for file in files if (document := self._documents.readable(file))}
        self.candidates.omitted |= {f: Omission.COPY for f in copies(documents) if not self._is_listed(f)}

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
    (*_PLAIN_SUFFIXES, ".docx", SCRIVENER_SUFFIX),
    _read,
    collector=ManuscriptCollector,
    sniffed_suffixes=_PLAIN_SUFFIXES,
    is_fallback=True,
    is_linear=True,
    other_sources="chapters in Word, Scrivener, Markdown or text",
)
