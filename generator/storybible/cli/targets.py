"""Saving a command's result under a name that the author gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.files.guard import FileKind, check_target, save
from storybible.files.reports import REPORT
from storybible.formats.manuscript.chapters import CHAPTER_SUFFIXES
from storybible.formats.registry import SUFFIXES_OF_PARTS
from storybible.settings import CONFIG_NAMES, Settings


@dataclass(frozen=True)
class Target:
    path: Path
    kind: FileKind
    inputs: tuple[Path, ...]

    def save(self, text: str) -> None:
        save(self.path, text, self.kind, self.inputs)


def checked_target(path: Path, kind: FileKind, settings: Settings, read: Iterable[Path]) -> Target:
    """Refuse a name before any slow work is done. `read` are the files that the command has opened."""
    reserved = (
        settings.cache,
        settings.canon,
        *settings.canon_files,
        *(settings.root / n for n in CONFIG_NAMES),
    )
    target = Target(path, kind, (*read, *reserved))
    check_target(path, kind, target.inputs)
    # The story's reader knows a report in Markdown or text, and nothing else of ours.
    suffix = path.suffix.lower()
    if suffix in SUFFIXES_OF_PARTS and not (kind is REPORT and suffix in CHAPTER_SUFFIXES):
        raise StoryBibleError(
            f"A {suffix} file could be taken for a part of your story, so nothing was saved.",
            remedy=f"Choose a name that ends in {'.md' if kind is REPORT else '.json'}.",
            file=path,
        )
    return target
