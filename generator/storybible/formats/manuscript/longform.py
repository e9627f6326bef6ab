"""Obsidian's Longform plugin, whose index note says which files are a book's scenes, and in what order."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from storybible.formats.manuscript.front_matter import FrontMatter


class Placement(NamedTuple):
    """`part` is the scene under which a scene is indented, or itself if it has others under it."""

    book: str
    part: str = ""


def longform_scenes(notes: Mapping[Path, FrontMatter]) -> dict[Path, Placement]:
    """Return the scenes of every project, in order. Its drafts share a title, and the last is taken."""
    by_path = {os.path.normpath(file).casefold(): file for file in notes}
    projects: dict[str, dict[Path, Placement]] = {}
    for index, front_matter in notes.items():
        if isinstance(entries := front_matter.entries.get("longform"), dict):
            settings = FrontMatter(entries)
            folder, book = index.parent / settings.text("sceneFolder").strip("/"), settings.text("title")
            book = book or index.parent.name
            scenes = {
                file: Placement(book, part)
                for name, part in _listed(entries.get("scenes"))
                if (file := by_path.get(os.path.normpath(folder / f"{name}.md").casefold()))
            }
            if scenes := {index: Placement(book)} if settings.text("format") == "single" else scenes:
                projects[book] = scenes
    return {file: placement for scenes in projects.values() for file, placement in scenes.items()}


def _listed(scenes: object) -> Iterator[tuple[str, str]]:
    """A list within the list holds the scenes that are indented under the one before it."""
    items, part = scenes if isinstance(scenes, list) else [], ""
    for item, following in zip(items, [*items[1:], None], strict=False):
        if isinstance(item, str):
            part = item if isinstance(following, list) else ""
        yield from ((name, part) for name in FrontMatter({"names": [item]}).items("names"))
