"""Noticing changes to input files, even those that do not exist yet or are replaced whole."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from watchdog.events import FileModifiedEvent, FileSystemEvent, FileSystemEventHandler
from watchdog.observers.api import BaseObserver


class InputWatcher(FileSystemEventHandler):
    """Watches each input's folder, but reacts only to the input: a log file beside it must not cause a loop."""

    def __init__(self, observer: BaseObserver, report_in: str) -> None:
        """A change goes to whatever else watches the folder `report_in`, as a change to a file in it."""
        self._observer = observer
        self._report_in = report_in
        self._inputs: set[Path] = set()

    def watch(self, inputs: Iterable[Path]) -> None:
        """Call again after each change, to follow folders that have appeared since."""
        self._inputs = set(inputs)
        for path in self._inputs:
            if path.is_dir():
                self._observer.schedule(self, str(path), recursive=True)
            self._observer.schedule(self, str(next(p for p in path.parents if p.is_dir())), recursive=False)

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.is_directory and event.event_type == "modified":
            return
        paths = [Path(os.fsdecode(name)) for name in (event.src_path, event.dest_path) if name]
        if any(_affects(path, wanted) for path in paths for wanted in self._inputs):
            # Under a hidden name, which we pass over if that folder is an input too.
            report = FileModifiedEvent(str(Path(self._report_in, ".story-bible")))
            for emitter in tuple(self._observer.emitters):
                if emitter.watch.path == self._report_in:
                    emitter.queue_event(report)


def _affects(changed: Path, wanted: Path) -> bool:
    if changed.is_relative_to(wanted):
        inside = changed.relative_to(wanted)
        return not any(part.startswith(".") for part in inside.parts) and inside.suffix != ".log"
    matches = changed.parent == wanted.parent and fnmatchcase(changed.name.casefold(), wanted.name.casefold())
    return matches or wanted.is_relative_to(changed)
