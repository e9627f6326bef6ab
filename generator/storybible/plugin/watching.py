"""Noticing changes to files, even those that do not exist yet or are replaced whole.

MkDocs' own watcher refuses a path that does not exist, reacts to a log file beside an input, and looks only twice
a second.
"""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.formats.folders import files_in

SHORTEST_REST = 0.04
REST_PER_SECOND_OF_LOOKING = 20

Stamps = dict[str, tuple[int, int, int]]
"""For each file, what changes when it is saved."""


def stamps_of(files: Iterable[str | Path]) -> Stamps:
    stamps = {}
    for file in files:
        with suppress(OSError):
            found = os.stat(file)  # noqa: PTH116
            stamps[str(file)] = (found.st_mtime_ns, found.st_size, found.st_ino)
    return stamps


def every_file(paths: Iterable[str]) -> Iterator[str | Path]:
    for path in paths:
        if not Path(path).is_dir():
            yield path
        for folder, _, names in os.walk(path, followlinks=True):
            yield from (Path(folder, name) for name in names)


class InputWatcher:
    def __init__(self) -> None:
        self._inputs: tuple[Path, ...] = ()
        self._seen: Stamps = {}
        self._lock, self._stopped = threading.Lock(), threading.Event()

    def watch(self, inputs: Iterable[Path]) -> None:
        """Call before they are read, so that no change after that is missed."""
        with self._lock:
            self._inputs = tuple(inputs)
            self._seen = stamps_of(_files_of(self._inputs))

    def add(self, inputs: Iterable[Path]) -> None:
        with self._lock:
            new = tuple(path for path in inputs if path not in self._inputs)
            self._inputs += new
            self._seen = stamps_of(_files_of(new)) | self._seen

    def start(self, report: Callable[[], None]) -> None:
        threading.Thread(target=self._keep_looking, args=(report,), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _keep_looking(self, report: Callable[[], None]) -> None:
        rest = SHORTEST_REST
        while not self._stopped.wait(rest):
            began = time.thread_time()
            with self._lock:
                before, self._seen = self._seen, stamps_of(_files_of(self._inputs))
                if self._seen != before:
                    report()
            rest = max(SHORTEST_REST, REST_PER_SECOND_OF_LOOKING * (time.thread_time() - began))


def _files_of(inputs: Iterable[Path]) -> Iterator[Path]:
    """An input is a file, a folder, or a name with `*` in it."""
    for wanted in inputs:
        with suppress(OSError, StoryBibleError):
            pattern = wanted.name.casefold()
            is_pattern = "*" in pattern and not wanted.exists()
            matches = (p for p in wanted.parent.iterdir() if fnmatchcase(p.name.casefold(), pattern))
            for path in matches if is_pattern else [wanted]:
                yield from (f for f in files_in(path) if f.suffix != ".log") if path.is_dir() else [path]
