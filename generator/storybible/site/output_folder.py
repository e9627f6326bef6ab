"""Keeping an author's files out of the folder that a build empties."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from storybible.errors import StoryBibleError, shown_path
from storybible.findings import kinds
from storybible.formats.folders import files_in
from storybible.formats.registry import source_suffixes
from storybible.project import InputKind, Project
from storybible.settings import expand_patterns

_SIGNS_OF_UNREAD_FILES = (kinds.OTHER_STORY, kinds.UNREAD_FILE)


def check_safe_to_empty(folder: Path, project: Project, copied_from: Path) -> None:
    """`copied_from` is the folder of pages, whose other files a build copies as they are."""
    if not folder.is_dir() or not any(folder.iterdir()):
        return
    checked = set[Path]()
    for path in filter(os.path.lexists, (*_inputs(project), *_unread_sources(folder, project, copied_from))):
        # A symlink can lead into the folder, and on some disks "Site" is "site".
        places = {path, *path.parents, *path.resolve().parents} - checked
        if any(place.exists() and place.samefile(folder) for place in places):
            raise StoryBibleError(
                f"The build would delete this, as it begins by emptying the folder {shown_path(folder)}. "
                "Nothing has been deleted.",
                remedy="In mkdocs.yml, set `site_dir:` to a new folder, such as `site_dir: built-site`.",
                file=path,
            )
        checked |= places


def _inputs(project: Project) -> Iterator[Path]:
    """Yield what was read, and also what the settings name and was passed over."""
    yield from sorted(project.files_read.union(project.story.left_out if project.story else ()))
    for path in expand_patterns(project.settings.inputs):
        yield path
        with suppress(StoryBibleError):
            yield from files_in(path)


def _unread_sources(folder: Path, project: Project, copied_from: Path) -> Iterator[Path]:
    """A file that could not be read may include others, so any story file in the folder could be one of those."""
    findings = project.story.findings if project.story else ()
    if InputKind.STORY in project.problems or any(each.kind in _SIGNS_OF_UNREAD_FILES for each in findings):
        # Themes and our own downloads bring plain text.
        suffixes = source_suffixes() - {".txt"}
        for file in sorted(folder.rglob("*")):
            if file.suffix.lower() in suffixes and not (copied_from / file.relative_to(folder)).exists():
                yield file
