"""Formats the lists of files that were included in the story, and that were left out, and how they were divided."""

import textwrap
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from statistics import mode

from storybible.errors import shown_path
from storybible.grouping import grouped
from storybible.story.model import Story
from storybible.wording import counted, some

MAX_LISTED = 60
WIDTH = 100


def taken_lines(files: Collection[Path]) -> Iterator[str]:
    for folder, names in grouped((file.parent, file.name) for file in files).items():
        if names[MAX_LISTED:]:
            names[MAX_LISTED - 2 : -1] = [f"({counted(len(names) - MAX_LISTED + 1, 'more file')})"]
        place = "" if folder == Path.cwd() else f"{shown_path(folder)}/: "
        yield from _wrapped(place + ", ".join(names))


def left_lines(left: Mapping[Path, str], taken: Collection[Path]) -> Iterator[str]:
    """Group the files by reason. A folder with no included file is listed in place of its contents."""
    used = {folder for file in taken for folder in file.parents}

    def outermost_unused(file: Path) -> Path:
        return next((folder for folder in reversed(file.parents) if folder not in used), file)

    entries = grouped((outermost_unused(file), file) for file in left)
    for why, places in grouped(
        (mode(map(left.get, files)), place) for place, files in entries.items()
    ).items():
        names = (shown_path(place) + "/" * place.is_dir() for place in places)
        yield from _wrapped(f"{', '.join(names)} ({why})")


def _wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)


def structure_lines(story: Story) -> Iterator[str]:
    """Say how a manuscript was divided, and what was guessed on the way."""
    chapters = story.passages.values()
    books = list(dict.fromkeys(each.book for each in chapters if each.book))
    if books:
        yield from _wrapped(f"A series of {counted(len(books), 'book')}: {some(books)}.")
    if parts := list(dict.fromkeys((each.book, each.part) for each in chapters if each.part)):
        yield from _wrapped(f"{counted(len(parts), 'part')}: {some([part for _, part in parts])}.")
    for file, text in story.remarks:
        yield from _wrapped(f"{shown_path(file)}: {text}")
