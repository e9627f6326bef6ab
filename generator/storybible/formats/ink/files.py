"""Finding an ink story's main file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.settings import locate
from storybible.story.traversal import walk

INK, INK_SUFFIX = "ink", ".ink"

_INCLUDE = re.compile(r"^[^\S\n]*+INCLUDE\b((?:(?!//).)+)", re.M)


def ink_stories(files: Sequence[Path], texts: SourceFiles) -> list[RawStory]:
    """Each file that no other includes is the main file of a story."""
    by_name = {os.path.realpath(file).casefold(): file for file in files}
    names = {file: [name.strip() for name in _INCLUDE.findall(texts.read(file))] for file in files}

    def whole(main: Path) -> list[Path]:
        def after(file: Path) -> list[Path]:
            paths = (locate(folder, name) for name in names[file] for folder in (main.parent, file.parent))
            return list(filter(None, (by_name.get(os.path.realpath(path).casefold()) for path in paths)))

        return list(walk([main], after))

    stories = {file: whole(file) for file in files}
    mains, included = [], set[Path]()
    for file in sorted(files, key=lambda file: -len(stories[file])):
        if file not in included:
            mains.append(RawStory(file, file.stem, format=INK, parts=stories[file]))
            included.update(stories[file])
    return mains
