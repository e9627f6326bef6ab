"""Listing the files of a folder that may hold a story, in natural order."""

import os
from collections.abc import Iterator
from pathlib import Path

from storybible.errors import SCRIVENER_SUFFIX, StoryBibleError
from storybible.files.order import in_natural_order
from storybible.settings import CONFIG_NAMES

MANUSKRIPT = "MANUSKRIPT"
"""The file that marks the folder of a Manuskript project."""
EXPORT_MANIFEST, EXPORT_FOLDER = ".story-bible-export", "bible"

_SKIPPED_FOLDERS = ("node_modules", "__macosx", "storyformats", "story-formats", "venv", "site-packages")
_SITE_FOLDERS = ("docs", "site", "site_src")
# A built site, which holds the whole story again, and a Python environment.
_SIGNS_OF_OTHER_FOLDERS = ({"story-bible.json", "sitemap.xml"}, {"pyvenv.cfg"})


def is_scrivener(file: Path) -> bool:
    return file.suffix.lower() == SCRIVENER_SUFFIX


def is_another_project(folder: Path) -> bool:
    """Detect a clone, or a download of a program such as this. A submodule has a .git file, and does not count."""
    return (folder / ".git").is_dir() or all(
        (folder / name).is_file() for name in ("pyproject.toml", "mkdocs.yml")
    )


def files_in(folder: Path, *, deep: bool = True) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise StoryBibleError(
            f"The folder cannot be opened ({error.strerror}).",
            remedy="Check that you are allowed to read it.",
            file=error.filename,
        )

    files: list[Path] = []
    visited: set[str] = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        real = os.path.realpath(parent)
        is_other = any(signs <= set(names) for signs in _SIGNS_OF_OTHER_FOLDERS)
        if real in visited or is_other or (visited and is_another_project(Path(parent))):
            folders.clear()
            continue
        visited.add(real)
        if projects := [
            name for name in names if name.lower().endswith(SCRIVENER_SUFFIX) or name == MANUSKRIPT
        ]:
            # One file stands for such a project. The rest make no sense without it.
            names[:] = projects
        if projects or not deep:
            folders.clear()
        elif not set(CONFIG_NAMES).isdisjoint(names):
            folders[:] = [name for name in folders if name not in _SITE_FOLDERS]
        if EXPORT_MANIFEST in names:
            folders[:] = [name for name in folders if name != EXPORT_FOLDER]
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f.lower() not in _SKIPPED_FOLDERS)
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    return (file for file in in_natural_order(files) if file.is_file())
