"""Twine's registration: Twee source, stories built as HTML or JSON, and AllPaths output."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import get_args

from storybible.errors import StoryBibleError, shown_path
from storybible.files.documents import parse_json
from storybible.files.text import read_text
from storybible.findings import kinds
from storybible.formats.file_names import says_set_aside
from storybible.formats.format import Collector, Format
from storybible.formats.raw import RawPassage, RawStory
from storybible.formats.source_files import SourceFiles
from storybible.formats.twine.sources.allpaths import looks_like_allpaths, read_allpaths
from storybible.formats.twine.sources.html_story import HTML_SUFFIXES, read_twine_html
from storybible.formats.twine.sources.twee import TWEE_SUFFIXES, looks_like_twee, read_twee
from storybible.settings import StoryFormat
from storybible.story.model import Omission, Story
from storybible.story.script.ir import Node

_LIBRARY_SCRIPTS = ("format.js", ".d.ts")


@dataclass
class TwineCollector(Collector):
    """All the Twee files are one story, with any scripts beside them. Each built story stands alone."""

    _twee: list[RawStory] = field(default_factory=list)
    _built: list[RawStory] = field(default_factory=list)
    _scripts: list[Path] = field(default_factory=list)

    def claim(self, file: Path, *, is_named: bool) -> bool:
        is_script = file.suffix.lower() in (".js", ".ts")
        if is_script and not file.name.lower().endswith(_LIBRARY_SCRIPTS):
            self._scripts.append(file)
        return is_script

    def claim_text(self, file: Path, text: str, *, is_named: bool) -> bool:
        suffix = file.suffix.lower()
        if suffix in TWEE_SUFFIXES or (suffix not in HTML_SUFFIXES and looks_like_twee(text)):
            self._add_twee(read_twee(text, file))
        elif suffix == ".json":
            self._built += _json_stories(text, file) if is_named or '"passages"' in text else []
        elif suffix in HTML_SUFFIXES or (text.lstrip().startswith("<") and "<tw-storydata" in text):
            self._built += read_twine_html(text, file)
        else:
            return False
        return True

    def stories(self) -> list[RawStory]:
        """Source wins over anything built. A copy of the winner is dropped, and a named file is merged into it."""
        self._omit_spare_twee()
        if any(part.passages for part in self._twee):
            story, others = self._joined_twee(), self._built
        elif built := [each for each in self._built if each.passages]:
            # Of several builds of one story, the longest is the likeliest to be the latest.
            copies = [each for each in built if each.is_copy_of(built[0])]
            story = max(copies, key=lambda each: (bool(each.start), len(each.passages)))
            others = [each for each in built if each is not story]
        else:
            return []
        stories = [story]
        for other in (other for other in others if not other.is_copy_of(story)):
            if other.file in self.candidates.paths and other.file != story.file:
                story.absorb(
                    replace(other, title=story.title or other.title, start=story.start or other.start)
                )
            else:
                stories.append(other)
        return stories

    def priority(self, story: RawStory) -> float:
        return math.inf

    def _add_twee(self, part: RawStory) -> None:
        self._twee.append(part)
        self.files.append(part.file)
        folder = part.file.parent
        for passage in (passage for passage in part.passages if passage.name == "StoryIncludes"):
            for name in filter(None, map(str.strip, passage.text.splitlines())):
                file = folder / name.replace("\\", "/")
                if os.path.isfile(file) and file.resolve().is_relative_to(folder.resolve()):  # noqa: PTH113
                    self.include(file)
                else:
                    problem = f"“{name}” is not in {shown_path(folder)}, so it was not read."
                    part.findings.append(
                        kinds.UNREAD_FILE.finding(problem, None, part.file, passage.line, subjects=[name])
                    )

    def _omit_spare_twee(self) -> None:
        """A game may keep real passages under Notes, so a file there is spare only if it repeats others."""

        def is_aside(file: Path) -> bool:
            root = self.candidates.roots.get(file)
            return bool(root and any(map(says_set_aside, file.relative_to(root.folder).parts[:-1])))

        aside = {part.file: part for part in self._twee if is_aside(part.file)}
        names = {p.name for part in self._twee if part.file not in aside for p in part.passages}
        for file, part in aside.items():
            if 2 * sum(passage.name in names for passage in part.passages) > len(part.passages):
                self.candidates.omitted[file] = Omission.DRAFT
        self._twee = [part for part in self._twee if part.file not in self.candidates.omitted]

    def _joined_twee(self) -> RawStory:
        story = RawStory(self._twee[0].file, parts=[part.file for part in self._twee])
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


class AllPathsCollector(Collector):
    def claim_text(self, file: Path, text: str, *, is_named: bool) -> bool:
        if is_route := looks_like_allpaths(text):
            self.files.append(file)
        return is_route


def _json_stories(text: str, file: Path) -> list[RawStory]:
    from storybible.formats.twine.sources.json_story import looks_like_twine_json, read_twine_json

    document = parse_json(text, file, remedy="Export the story from Twine again.")
    return [read_twine_json(document)] if looks_like_twine_json(document.data) else []


def _read(raw: RawStory, texts: SourceFiles, dialect: str | None) -> Story:
    from storybible.formats.twine.compiler import read_twine

    return read_twine(raw, dialect)


def _read_condition(story: Story, text: str) -> Node | None:
    from storybible.formats.twine.compiler import read_twine_condition

    return read_twine_condition(story, text)


TWINE = Format(
    "twine",
    TWEE_SUFFIXES,
    _read,
    _read_condition,
    TwineCollector,
    sniffed_suffixes=(*TWEE_SUFFIXES, *HTML_SUFFIXES, ".json"),
    dialects=(*get_args(StoryFormat), None),
    label="Twee",
    other_sources="Twine's HTML or JSON",
)
ALLPATHS = Format(
    "allpaths",
    (),
    lambda raw, texts, dialect: _read(read_allpaths(raw.parts), texts, dialect),
    collector=AllPathsCollector,
    is_fallback=True,
)
