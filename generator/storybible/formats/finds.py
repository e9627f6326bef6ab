"""Telling which format each of the author's files is in."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from storybible.errors import StoryBibleError, has_paragraphs, shown_path
from storybible.files.documents import parse_json
from storybible.files.reports import is_report
from storybible.files.text import read_text
from storybible.findings import kinds
from storybible.formats.candidates import Candidates, Choices, Scope
from storybible.formats.folders import SCRIVENER_SUFFIX
from storybible.formats.ink.files import INK_SUFFIX, ink_stories
from storybible.formats.manuscript.chapters import (
    CHAPTER_SUFFIXES,
    read_chapters,
    without_templates,
)
from storybible.formats.manuscript.documents import Documents
from storybible.formats.manuscript.file_names import says_set_aside
from storybible.formats.manuscript.selection import Selection
from storybible.formats.raw import RawPassage, RawStory
from storybible.formats.source_files import SourceFiles
from storybible.formats.twine.sources.allpaths import looks_like_allpaths, read_allpaths
from storybible.formats.twine.sources.html_story import HTML_SUFFIXES, read_twine_html
from storybible.formats.twine.sources.json_story import looks_like_twine_json, read_twine_json
from storybible.formats.twine.sources.twee import TWEE_SUFFIXES, looks_like_twee, read_twee
from storybible.formats.yarn.projects import PROJECT_SUFFIX, YARN_SUFFIX, yarn_stories
from storybible.grouping import grouped
from storybible.settings import is_paperwork
from storybible.story.model import Omission
from storybible.wording import some

_LIBRARY_SCRIPTS = ("format.js", ".d.ts")
_WORD_PROCESSOR = "Save it from your word processor as a Word document (.docx), and name that file instead."
_CANNOT_READ = {
    ".tws": "In Twine 1, choose File › Export › Twee Source Code, and name that file instead.",
    ".zip": "Unzip it, and name the folder instead.",
    ".doc": "In Word, choose File › Save As › Word Document (.docx), and name that file instead.",
    SCRIVENER_SUFFIX: "In Scrivener, choose File › Compile, pick Word (.docx), and name that file instead.",
    **dict.fromkeys((".odt", ".rtf", ".pages", ".pdf", ".epub"), _WORD_PROCESSOR),
}
DOCUMENT_SUFFIXES = (*CHAPTER_SUFFIXES, ".docx", *_CANNOT_READ)
TEXT_SUFFIXES = (*DOCUMENT_SUFFIXES, *TWEE_SUFFIXES, INK_SUFFIX, YARN_SUFFIX)
"""The kinds of file that an author would expect to hear of, if they are not read."""
_WHAT_IS_READ = "Name Twee, ink or Yarn files, Twine's HTML or JSON, or chapters in Word, Markdown or text."


def no_story(path: Path | None, omitted: Mapping[Path, Omission] | None = None) -> StoryBibleError:
    for file, why in (omitted or {}).items():
        return StoryBibleError(
            f"There is no story here. {shown_path(file)} was left out: {why}.",
            remedy="If it is the story, name it under `story:` in mkdocs.yml. With no such file yet, move it into a "
            "folder called Chapters, under a name such as “Chapter 1”.",
            file=path,
        )
    return StoryBibleError("There is no story here.", remedy=_WHAT_IS_READ, file=path)


class Finds:
    """Files sorted by format. `errors` are from unnamed files in a folder, and matter if none is a story."""

    def __init__(self, paths: Sequence[Path], choices: Choices) -> None:
        self._candidates, self._listed = Candidates(paths, choices), choices.listed
        self.texts = SourceFiles(self._candidates.is_omitted)
        self._documents = Documents(self.texts)
        self._scopes: dict[Path, Scope] = {}
        self._flowing: dict[str, list[Path]] = {INK_SUFFIX: [], YARN_SUFFIX: [], PROJECT_SUFFIX: []}
        self.errors: list[StoryBibleError] = []
        self._twee: list[RawStory] = []
        self._built: list[RawStory] = []
        self.route_files: list[Path] = []
        self._chapters: list[Path] = []
        self._doubtful: list[Path] = []
        self._scripts: list[Path] = []
        self._seen: set[str] = set()
        for file, scope, is_expected in self._candidates:
            self._scopes |= {file: scope} if scope and file not in self._scopes else {}
            try:
                self._add(file, named=is_expected)
            except StoryBibleError as error:
                suffix = file.suffix.lower()
                if not scope or suffix in TWEE_SUFFIXES or (is_expected and suffix not in DOCUMENT_SUFFIXES):
                    raise
                self.errors.append(error)
        self._omit_spare_twee()

    @property
    def omitted(self) -> dict[Path, Omission]:
        return {
            file: why
            for file, why in self._candidates.omitted.items()
            if file.suffix.lower() in TEXT_SUFFIXES
        }

    def games(self) -> list[RawStory]:
        """Return the stories found in Twine, ink or Yarn, the source before anything built from it."""
        ink, yarn, projects = self._flowing.values()
        flowing = [*ink_stories(ink, self.texts), *yarn_stories(yarn, projects, self._candidates.is_omitted)]
        flowing.sort(key=lambda story: -sum(len(self.texts.read(file)) for file in story.parts))
        if any(part.passages for part in self._twee):
            return [self._whole_twee(), *self._built, *flowing]
        if built := [story for story in self._built if story.passages]:
            # Of several builds of one story, the longest is the likeliest to be the latest.
            copies = [story for story in built if story.is_copy_of(built[0])]
            best = max(copies, key=lambda story: (bool(story.start), len(story.passages)))
            return [best, *(story for story in built if story is not best), *flowing]
        return flowing

    def stories(self) -> list[RawStory]:
        """Chapters count only where there is no game."""
        if games := self.games():
            return games
        self._select_chapters()
        for error in self.errors:
            if error.file and (error.file.suffix.lower() not in _CANNOT_READ or not self._chapters):
                raise error
        if self.route_files:
            return [read_allpaths(self.route_files)]
        if self._twee or not self._chapters:
            return []
        story = read_chapters(self._chapters, self._documents)
        for error in self.errors:
            story.findings.append(
                kinds.UNREAD_FILE.finding(
                    error.problem,
                    file=error.file,
                    subjects=[error.file.name] if error.file else [],
                    remedy=error.remedy,
                )
            )
        if doubtful := [file for file in self._doubtful if file in self._candidates.omitted]:
            names = [file.name for file in doubtful]
            problem = f"Left out of the story, although it reads like a chapter: {some(names)}."
            story.findings.append(kinds.LEFT_OUT.finding(problem, file=doubtful[0], subjects=names))
        return [story] if story.passages else []

    def files_of(self, story: RawStory) -> list[Path]:
        twee = [part.file for part in self._twee]
        return twee if story.file in twee else [story.file, *story.parts]

    def _select_chapters(self) -> None:
        """A file that cannot be read matters only if it would have been a chapter."""
        unread = [e.file for e in self.errors if e.file and e.file.suffix.lower() in DOCUMENT_SUFFIXES]
        self._chapters = without_templates(self._chapters)
        found = grouped(
            (self._scopes[file], file) for file in (*self._chapters, *unread) if file in self._scopes
        )
        omitted, has_book = self._candidates.omitted, False
        for scope in sorted(found, key=lambda scope: scope.is_mixed):
            selection = Selection(
                found[scope],
                scope.folder,
                self._documents.sample,
                is_mixed=scope.is_mixed,
                is_book_elsewhere=scope.is_mixed and has_book,
            )
            has_book |= selection.is_the_book
            self._doubtful += selection.doubtful()
            omitted |= {file: why for file, why in selection.omitted.items() if not self._is_listed(file)}
        self._chapters = [file for file in self._chapters if file not in omitted]
        self.errors = [error for error in self.errors if error.file not in omitted]

    def _is_listed(self, file: Path) -> bool:
        sample = self._documents.sample(file) if self._listed else None
        names = (file.name, file.stem, *(sample.headings[:1] if sample else ()))
        return not self._listed.isdisjoint(name.casefold() for name in names)

    def _add(self, file: Path, *, named: bool) -> None:
        if (real := os.path.realpath(file)) in self._seen or self._candidates.is_omitted(file):
            return
        self._seen.add(real)
        suffix = file.suffix.lower()
        if suffix in _CANNOT_READ:
            what = "A Scrivener project" if suffix == SCRIVENER_SUFFIX else f"A {suffix} file"
            raise StoryBibleError(f"{what} cannot be read.", remedy=_CANNOT_READ[suffix], file=file)
        if suffix in self._flowing:
            self._flowing[suffix].append(file)
        elif has_paragraphs(file):
            self._chapters.append(file)
        elif suffix in (".js", ".ts"):
            self._scripts += [] if file.name.lower().endswith(_LIBRARY_SCRIPTS) else [file]
        elif named or suffix in (*TWEE_SUFFIXES, *HTML_SUFFIXES, *CHAPTER_SUFFIXES, ".json"):
            self._add_text(self.texts.read(file), file, named=named)

    def _add_text(self, text: str, file: Path, *, named: bool) -> None:
        suffix = file.suffix.lower()
        if not named and is_paperwork(file):
            return
        if is_report(text):
            self._candidates.omitted[file] = Omission.REPORT
        elif suffix in TWEE_SUFFIXES or (suffix not in HTML_SUFFIXES and looks_like_twee(text)):
            self._add_twee(read_twee(text, file))
        elif suffix == ".json":
            if named and '"inkVersion"' in text[:100]:
                raise StoryBibleError(
                    "Compiled ink has no lines to quote.", remedy="Name the .ink file instead.", file=file
                )
            if named or '"passages"' in text:
                document = parse_json(text, file, remedy="Export the story from Twine again.")
                self._built += [read_twine_json(document)] if looks_like_twine_json(document.data) else []
        elif suffix in HTML_SUFFIXES or (text.lstrip().startswith("<") and "<tw-storydata" in text):
            self._built += read_twine_html(text, file)
        elif looks_like_allpaths(text):
            self.route_files.append(file)
        elif suffix in (*CHAPTER_SUFFIXES, ""):
            self._chapters.append(file)
        else:
            raise no_story(file)

    def _add_twee(self, part: RawStory) -> None:
        self._twee.append(part)
        folder = part.file.parent
        lists = [passage for passage in part.passages if passage.name == "StoryIncludes"]
        for passage, name in [
            (p, line.strip()) for p in lists for line in p.text.splitlines() if line.strip()
        ]:
            file = folder / name.replace("\\", "/")
            if os.path.isfile(file) and file.resolve().is_relative_to(folder.resolve()):  # noqa: PTH113
                self._add(file, named=True)
            else:
                problem = f"“{name}” is not in {shown_path(folder)}, so it was not read."
                part.findings.append(
                    kinds.UNREAD_FILE.finding(problem, None, part.file, passage.line, subjects=[name])
                )

    def _omit_spare_twee(self) -> None:
        """A game may keep real passages under Notes, so a file there is spare only if it repeats others."""

        def is_aside(file: Path) -> bool:
            scope = self._scopes.get(file)
            return bool(scope and any(map(says_set_aside, file.relative_to(scope.folder).parts[:-1])))

        aside = {part.file: part for part in self._twee if is_aside(part.file)}
        names = {p.name for part in self._twee if part.file not in aside for p in part.passages}
        for file, part in aside.items():
            if 2 * sum(passage.name in names for passage in part.passages) > len(part.passages):
                self._candidates.omitted[file] = Omission.DRAFT
        self._twee = [part for part in self._twee if part.file not in self._candidates.omitted]

    def _whole_twee(self) -> RawStory:
        story = RawStory(self._twee[0].file)
        for part in self._twee:
            story.absorb(part)
        for file in self._scripts:
            # An unreadable script is no reason to stop.
            with suppress(StoryBibleError):
                text = read_text(file)
                # Of minified libraries, only those that define macros have to do with the story.
                if not file.name.lower().endswith(".min.js") or "Macro.add" in text:
                    story.passages.append(RawPassage(file.name, text, file, 1, 1, ("script",)))
        return story
