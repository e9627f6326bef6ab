"""ink's registration, and finding a story's main file."""

import os
import re
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.formats.format import Collector, Format
from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.settings import locate
from storybible.story.model import Story
from storybible.story.script.ir import Node
from storybible.story.traversal import walk

_INCLUDE = re.compile(r"^[^\S\n]*+INCLUDE\b((?:(?!//).)+)", re.M)


class InkCollector(Collector):
    def claim(self, file: Path, *, is_named: bool) -> bool:
        if (
            is_named
            and file.suffix.lower() == ".json"
            and '"inkVersion"' in self.candidates.texts.read(file)[:100]
        ):
            raise StoryBibleError(
                "Compiled ink has no lines to quote.", remedy="Name the .ink file instead.", file=file
            )
        return super().claim(file, is_named=is_named)

    def stories(self) -> list[RawStory]:
        """Each file that no other includes is the main file of a story."""
        by_path = {os.path.realpath(file).casefold(): file for file in self.files}
        names = {file: _INCLUDE.findall(self.candidates.texts.read(file)) for file in self.files}

        def closure(main: Path) -> list[Path]:
            def included_by(file: Path) -> list[Path]:
                paths = (locate(each.parent, name.strip()) for name in names[file] for each in (main, file))
                return list(filter(None, (by_path.get(os.path.realpath(path).casefold()) for path in paths)))

            return list(walk([main], included_by))

        closures = {file: closure(file) for file in self.files}
        stories, included = [], set[Path]()
        for file in sorted(self.files, key=lambda file: -len(closures[file])):
            if file not in included:
                stories.append(RawStory(file, file.stem, parts=closures[file]))
                included.update(closures[file])
        return stories


def _read(raw: RawStory, texts: SourceFiles, dialect: str | None) -> Story:
    from storybible.formats.ink.compiler import read_ink

    return read_ink(raw, texts)


def _read_condition(story: Story, text: str) -> Node | None:
    from storybible.formats.ink.compiler import read_ink_condition

    return read_ink_condition(story, text)


INK = Format(
    "ink",
    (".ink",),
    _read,
    _read_condition,
    InkCollector,
    label="ink",
    merge_hint="If it is part of this one, name it in an INCLUDE line.",
)
