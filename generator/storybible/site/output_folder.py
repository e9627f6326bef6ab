"""Keeping an author's files out of the folder that a build empties."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from storybible.errors import StoryBibleError, shown_path
from storybible.settings import Settings
from storybible.story.formats.folders import files_in
from storybible.story.formats.registry import gather


def check_safe_to_empty(folder: Path, settings: Settings) -> None:
    if not folder.is_dir() or not any(folder.iterdir()):
        return
    for path in filter(os.path.lexists, _files_read(settings)):
        # A link can lead into the folder, and on some disks "Site" is "site".
        if any(p.exists() and p.samefile(folder) for p in {path, *path.parents, *path.resolve().parents}):
            raise StoryBibleError(
                f"The build would delete this, as it begins by emptying the folder {shown_path(folder)}. "
                "Nothing has been deleted.",
                remedy="In mkdocs.yml, set `site_dir:` to a new folder, such as `site_dir: built-site`.",
                file=path,
            )


def _files_read(settings: Settings) -> Iterator[Path]:
    for path in dict.fromkeys((*settings.story, *settings.simulations, *settings.inputs)):
        yield path
        with suppress(StoryBibleError):
            yield from files_in(path)
    # A Twee 1 story can bring in files that no setting names.
    with suppress(StoryBibleError):
        yield from {passage.file for passage in gather(settings.story).passages}
