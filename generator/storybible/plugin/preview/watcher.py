"""Watching the project's inputs.

`LiveReloadServer.watch` will not do: it refuses a path that does not exist yet, rebuilds for a log file beside an
input, and polls only twice a second.
"""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from storybible.errors import StoryBibleError
from storybible.formats.folders import files_in

RECHECK_SECONDS = 1.0
"""Network drives and some container mounts send no file events, so a change there is found this late."""
THROTTLE_SECONDS = 0.01

# Without this filter, reading an input would be an event too.
_WRITES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]

Stamps = dict[str, tuple[int, int, int]]
"""Modification time, size and inode, by path."""


def stamps_of(files: Iterable[str | Path]) -> Stamps:
    stamps = {}
    for file in files:
        with suppress(OSError):
            stat = os.stat(file)  # noqa: PTH116
            stamps[str(file)] = (stat.st_mtime_ns, stat.st_size, stat.st_ino)
    return stamps


class InputWatcher(events.FileSystemEventHandler):
    """An event only prompts a comparison of stamps, so a file that is not an input never causes a rebuild."""

    def __init__(self) -> None:
        self._inputs: tuple[Path, ...] = ()
        self._stamps: Stamps = {}
        self._observer = Observer()
        self._folders: set[tuple[Path, bool]] = set()
        self._lock, self._wake = threading.Lock(), threading.Event()
        self._is_stopped = False

    def watch(self, inputs: Iterable[Path]) -> None:
        """Replace the inputs. Call this before reading them, so that no later change is missed."""
        with self._lock:
            self._inputs = tuple(inputs)
            self._stamps = stamps_of(_input_files(self._inputs))

    def add(self, inputs: Iterable[Path]) -> None:
        with self._lock:
            new = tuple(path for path in inputs if path not in self._inputs)
            self._inputs += new
            self._stamps = stamps_of(_input_files(new)) | self._stamps

    def start(self, on_change: Callable[[], None]) -> None:
        self._observer.start()
        threading.Thread(target=self._run, args=(on_change,), daemon=True).start()

    def stop(self) -> None:
        self._is_stopped = True
        self._wake.set()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if event.is_directory:  # A watch dies with its folder, even if one of the same name replaces it.
            self._folders = set()
        self._wake.set()

    def _run(self, on_change: Callable[[], None]) -> None:
        while not self._is_stopped:
            self._wake.clear()
            self._subscribe()
            with self._lock:
                before, self._stamps = self._stamps, stamps_of(_input_files(self._inputs))
                if self._stamps != before:
                    on_change()
            time.sleep(THROTTLE_SECONDS)
            self._wake.wait(RECHECK_SECONDS)
        self._observer.stop()

    def _subscribe(self) -> None:
        # A loop, as a folder made before its parent is watched sends no event.
        while (folders := _folders_to_watch(self._inputs)) != self._folders:
            self._folders = folders
            self._observer.unschedule_all()
            for path, recursive in folders:
                with suppress(OSError):  # Out of inotify watches, say. The recheck still finds changes.
                    self._observer.schedule(self, str(path), recursive=recursive, event_filter=_WRITES)


def _folders_to_watch(inputs: tuple[Path, ...]) -> set[tuple[Path, bool]]:
    """Return each input's nearest existing ancestor and each input folder, with whether to recurse."""
    ancestors = {(next(filter(os.path.isdir, path.parents), path), False) for path in inputs}
    return ancestors | {(path, True) for path in filter(os.path.isdir, inputs)}


def _input_files(inputs: Iterable[Path]) -> Iterator[Path]:
    """An input is a file, a folder, or a glob in its last component."""
    for wanted in inputs:
        with suppress(OSError, StoryBibleError):
            pattern = wanted.name.casefold()
            is_glob = "*" in pattern and not wanted.exists()
            siblings = wanted.parent.iterdir() if is_glob else ()
            matches = [p for p in siblings if fnmatchcase(p.name.casefold(), pattern)]
            for path in matches if is_glob else [wanted]:
                yield from (f for f in files_in(path) if f.suffix != ".log") if path.is_dir() else [path]
