"""Atomic writes that never replace an input, or a file that we did not write. All output goes through `save`."""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from storybible.errors import SCRIVENER_SUFFIX, StoryBibleError, translating_os_errors

_NOT_SAVED = "The file could not be saved, and is as it was"


class FileKind(NamedTuple):
    """A kind of file that we write. `is_ours` recognises one by its content, and `name` is for messages."""

    name: str
    is_ours: Callable[[bytes], bool]


NEW_FILE = FileKind("empty", lambda _: False)


def unchanged(content: bytes) -> FileKind:
    """Allow a file to be replaced only if it still holds `content`."""
    return FileKind("as it was expected to be", lambda found: found == content.replace(b"\r\n", b"\n"))


def json_kind(name: str, recognises: Callable[[Any], bool]) -> FileKind:
    def is_ours(content: bytes) -> bool:
        with suppress(ValueError, RecursionError):
            return recognises(json.loads(content))
        return False

    return FileKind(name, is_ours)


def check_target(path: Path, kind: FileKind, inputs: Iterable[Path] = ()) -> None:
    """Raise unless `path` is free, blank or an earlier file of this kind. `inputs` need not exist yet."""
    with translating_os_errors(_NOT_SAVED, path):
        refuse_scrivener_project(path.parent)
        if any(_is_same_file(path, each) for each in inputs):
            problem = "The story bible is made from this file"
        elif path.exists() and not (path.is_file() and _is_replaceable(path.read_bytes(), kind)):
            problem = f"There is a file here already, and it is not {kind.name}"
        else:
            return
    raise StoryBibleError(
        f"{problem}, so nothing was saved over it.", remedy="Choose a name that no file has yet.", file=path
    )


def refuse_scrivener_project(folder: Path) -> None:
    """Scrivener owns its project's folder, which it syncs and backs up as one document."""
    folder = folder.resolve()
    for each in (folder, *folder.parents):
        if os.path.isdir(each / "Files") and any(each.glob(f"*{SCRIVENER_SUFFIX}")):  # noqa: PTH112
            raise StoryBibleError(
                "This folder is a Scrivener project, and nothing is ever saved into one.",
                remedy="Put the project in a folder of its own, and work from that folder.",
                file=each,
            )


def save(path: Path, content: str | bytes, kind: FileKind, inputs: Iterable[Path] = ()) -> None:
    """Write through a temporary file, so that a crash or a full disk leaves the old one whole."""
    check_target(path, kind, inputs)
    target = path.resolve()
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    with translating_os_errors(_NOT_SAVED, path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def _is_replaceable(content: bytes, kind: FileKind) -> bool:
    # Git may have changed the line endings.
    return not content.strip() or kind.is_ours(content.replace(b"\r\n", b"\n"))


def _is_same_file(one: Path, other: Path) -> bool:
    """Follow symlinks. A path that does not exist yet is compared as on a case-insensitive disk."""
    if os.path.exists(one) and os.path.exists(other):  # noqa: PTH110
        return one.samefile(other)
    return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()
