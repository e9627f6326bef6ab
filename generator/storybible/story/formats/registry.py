"""Telling which format each of the author's files is in, and handing them to that format's reader.

A format takes its files to a `RawStory`, and that to a `Story`. To add one, recognise its files in `_Finds`,
and give `read_story` its reader.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from storybible.errors import StoryBibleError, shown_path
from storybible.files.documents import parse_json
from storybible.files.text import read_text
from storybible.findings import Finding, Severity
from storybible.story.formats.folders import files_in
from storybible.story.formats.manuscript.chapters import CHAPTER_SUFFIXES, MANUSCRIPT, read_chapters
from storybible.story.formats.manuscript.prose import read_manuscript
from storybible.story.formats.raw import RawPassage, RawStory
from storybible.story.formats.twine.reader import read_twine, read_twine_condition
from storybible.story.formats.twine.sources.allpaths import looks_like_allpaths, read_allpaths
from storybible.story.formats.twine.sources.html_story import HTML_SUFFIXES, read_twine_html
from storybible.story.formats.twine.sources.json_story import looks_like_twine_json, read_twine_json
from storybible.story.formats.twine.sources.twee import TWEE_SUFFIXES, looks_like_twee, read_twee
from storybible.story.model import Story
from storybible.story.script.language import Node

_NOT_CHAPTERS = ("readme", "license", "licence", "copying", "changelog", "contributing", "requirements")
_LIBRARY_SCRIPTS = ("format.js", ".d.ts")
_WORD_PROCESSOR = "Save it from your word processor as plain text or Markdown, and name that file instead."
_CANNOT_READ = {
    ".tws": "In Twine 1, choose File › Export › Twee Source Code, and name that file instead.",
    ".zip": "Unzip it, and name the folder instead.",
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pages", ".pdf", ".epub"), _WORD_PROCESSOR),
}
_WHAT_IS_READ = "Name Twee files, a story published from Twine as HTML or JSON, or Markdown or text chapters."


def read_story(paths: Iterable[Path], format: str | None = None) -> Story:
    """Read files and folders as one story. `format` overrides the Twine format that the story names."""
    raw = gather(paths)
    return read_manuscript(raw) if raw.format == MANUSCRIPT else read_twine(raw, format)


def read_condition(story: Story, text: str) -> Node | None:
    """Read a condition that is written in a story's own language. None means that it cannot be followed."""
    return None if story.format == MANUSCRIPT else read_twine_condition(story, text)


def gather(paths: Iterable[Path]) -> RawStory:
    """Find the one story among some paths. A built copy of it is passed over, and any other is reported."""
    paths = list(paths)
    finds = _Finds()
    for path in paths:
        finds.add_path(path)
    stories = finds.stories()
    if not stories:
        raise finds.errors[0] if finds.errors else _no_story(paths[0] if paths else None)
    story, *others = stories
    for other in others:
        if other.is_copy_of(story):
            continue
        if other.file in paths and other.file != story.file:
            other.title, other.start = story.title or other.title, story.start or other.start
            story.absorb(other)
            continue
        message = (
            f"“{other.title or other.file.name}” is a different story from “{story.title or story.file.name}”, "
            "and was not read. A bible is for one story: keep each in a file or folder of its own."
        )
        story.findings.append(Finding("other-story", Severity.MINOR, message, file=other.file))
    return story


def story_files(folder: Path) -> list[Path]:
    """Return the files in a folder from which its story would be read; none, if it holds no story."""
    finds = _Finds()
    finds.add_path(folder)
    stories = finds.stories()
    return finds.files_of(stories[0]) if stories else []


def _no_story(path: Path | None) -> StoryBibleError:
    return StoryBibleError("There is no story here.", remedy=_WHAT_IS_READ, file=path)


class _Finds:
    """Files sorted by format. `errors` are from unnamed files in a folder, and matter if none is a story."""

    def __init__(self) -> None:
        self.errors: list[StoryBibleError] = []
        self._twee: list[RawStory] = []
        self._built: list[RawStory] = []
        self._routes: list[Path] = []
        self._chapters: list[Path] = []
        self._scripts: list[Path] = []
        self._seen: set[str] = set()

    def add_path(self, path: Path) -> None:
        if not path.exists():
            raise StoryBibleError(
                "There is no such file or folder.", remedy="Check the story's name and place.", file=path
            )
        if not path.is_dir():
            self._add(path, named=True)
            return
        for file in files_in(path):
            try:
                self._add(file, named=False)
            except StoryBibleError as error:
                if file.suffix.lower() in TWEE_SUFFIXES:
                    raise
                self.errors.append(error)

    def stories(self) -> list[RawStory]:
        """Return the stories found, the source before anything built from it."""
        if any(part.passages for part in self._twee):
            return [self._whole_twee(), *self._built]
        if built := [story for story in self._built if story.passages]:
            # Of several builds of one story, the longest is the likeliest to be the latest.
            copies = [story for story in built if story.is_copy_of(built[0])]
            best = max(copies, key=lambda story: (bool(story.start), len(story.passages)))
            return [best, *(story for story in built if story is not best)]
        for error in self.errors:
            if error.file and (error.file.suffix.lower() not in _CANNOT_READ or not self._chapters):
                raise error
        if self._routes:
            return [read_allpaths(self._routes)]
        if self._twee or not self._chapters:
            return []
        story = read_chapters(self._chapters)
        for error in self.errors:
            message = f"{error.problem} {error.remedy}"
            story.findings.append(Finding("unread-file", Severity.MINOR, message, file=error.file))
        return [story] if story.passages else []

    def files_of(self, story: RawStory) -> list[Path]:
        groups = ([part.file for part in self._twee], self._routes, self._chapters)
        return next((files for files in groups if story.file in files), [story.file])

    def _add(self, file: Path, *, named: bool) -> None:
        if (real := os.path.realpath(file)) in self._seen:
            return
        self._seen.add(real)
        suffix = file.suffix.lower()
        if suffix in _CANNOT_READ:
            raise StoryBibleError(f"A {suffix} file cannot be read.", remedy=_CANNOT_READ[suffix], file=file)
        if suffix in (".js", ".ts"):
            self._scripts += [] if file.name.lower().endswith(_LIBRARY_SCRIPTS) else [file]
        elif named or suffix in (*TWEE_SUFFIXES, *HTML_SUFFIXES, *CHAPTER_SUFFIXES, ".json"):
            self._add_text(read_text(file), file, named=named)

    def _add_text(self, text: str, file: Path, *, named: bool) -> None:
        suffix = file.suffix.lower()
        if not named and suffix in CHAPTER_SUFFIXES and file.stem.lower() in _NOT_CHAPTERS:
            return
        if suffix in TWEE_SUFFIXES or (suffix not in HTML_SUFFIXES and looks_like_twee(text)):
            self._add_twee(read_twee(text, file))
        elif suffix == ".json":
            if named or '"passages"' in text:
                document = parse_json(text, file, remedy="Export the story from Twine again.")
                self._built += [read_twine_json(document)] if looks_like_twine_json(document.data) else []
        elif suffix in HTML_SUFFIXES or (text.lstrip().startswith("<") and "<tw-storydata" in text):
            self._built += read_twine_html(text, file)
        elif looks_like_allpaths(text):
            self._routes.append(file)
        elif suffix in (*CHAPTER_SUFFIXES, ""):
            self._chapters.append(file)
        else:
            raise _no_story(file)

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
                message = (
                    f"“{name}” is not in {shown_path(folder)}, so it was not read. Add it under `story:`."
                )
                part.findings.append(
                    Finding("unread-file", Severity.MINOR, message, None, part.file, passage.line)
                )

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
