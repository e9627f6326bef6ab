"""Output files that the author names on the command line."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.files.guard import FileKind, check_target, save
from storybible.files.reports import REPORT
from storybible.formats.registry import plain_document_suffixes, source_suffixes
from storybible.settings import CONFIG_NAMES, Settings


@dataclass(frozen=True)
class OutputTarget:
    path: Path
    kind: FileKind
    inputs: tuple[Path, ...]

    def save(self, text: str) -> None:
        save(self.path, text, self.kind, self.inputs)


def checked_target(path: Path, kind: FileKind, settings: Settings, read: Iterable[Path]) -> OutputTarget:
    """Refuse an unsafe path before any slow work is done. `read` are the files that the command has opened."""
    reserved = (
        settings.cache,
        settings.canon,
        *settings.canon_files,
        *(settings.root / n for n in CONFIG_NAMES),
    )
    target = OutputTarget(path, kind, (*read, *reserved))
    check_target(path, kind, target.inputs)
    # Story discovery skips a report in Markdown or text, but would read any other output of ours.
    suffix = path.suffix.lower()
    if suffix in source_suffixes() and not (kind is REPORT and suffix in plain_document_suffixes()):
        raise StoryBibleError(
            f"A {suffix} file could be taken for a part of your story, so nothing was saved.",
            remedy=f"Choose a name that ends in {'.md' if kind is REPORT else '.json'}.",
            file=path,
        )
    return target
