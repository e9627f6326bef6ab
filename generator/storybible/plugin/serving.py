"""Letting the browser have the page that it asks for while the rest of the site is still being brought up to date.

A request for a file that is not up to date yet waits, and that file is done next. So nothing stale is ever served.
"""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileModifiedEvent

from storybible.plugin.collecting import collector_paused
from storybible.plugin.updating import SEARCH_INDEX, Jobs

HEAD_START = 0.3
"""The seconds for which work that nobody has asked for waits, so that a reloading browser is not behind it."""
SETTLING = 0.02
"""The seconds for which changes must have stopped. MkDocs' own 0.1 would be a third of the whole wait."""


class Serving:
    """`begin` returns the jobs that a change calls for, or None for a whole build. After `spoil` it must give None."""

    def __init__(
        self,
        server: LiveReloadServer,
        docs_dir: str,
        begin: Callable[[], Jobs | None],
        spoil: Callable[[], None],
    ) -> None:
        self._server, self._docs_dir, self._begin, self._spoil = server, docs_dir, begin, spoil
        self._build_whole = server.builder
        self._serve: Any = server.get_app()
        self._changed = threading.Condition()
        self._jobs: Jobs = {}
        self._asked: list[str] = []
        self._round = 0
        self._worker: threading.Thread | None = None
        server.builder, server.build_delay = self._rebuild, SETTLING
        server.set_app(self._answer)

    def report_change(self) -> None:
        """MkDocs only rebuilds for a path that it watches, so a change is reported as one in the folder of pages."""
        for emitter in tuple(self._server.observer.emitters):
            if emitter.watch.path == self._docs_dir:
                emitter.queue_event(FileModifiedEvent(str(Path(self._docs_dir, ".story-bible"))))

    def stop(self) -> None:
        """Give up the jobs that are left. While MkDocs is rebuilding, it holds requests back itself."""
        with self._changed:
            self._jobs = {}
            self._changed.notify_all()
        if self._worker:
            self._worker.join()

    def _rebuild(self) -> None:
        self.stop()
        jobs = self._begin()
        if jobs is None:
            self._build_whole()
            return
        with self._changed:
            self._jobs, self._asked = jobs, []
            self._round += 1
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._worker.start()

    def _work(self) -> None:
        unasked_from = time.monotonic() + HEAD_START
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._asked or not self._jobs, unasked_from - time.monotonic())
                if not self._jobs:
                    return
                is_asked = bool(self._asked)
                name = self._asked[0] if is_asked else next(iter(self._jobs))
                job = self._jobs[name]
            try:
                with collector_paused() if is_asked else nullcontext():
                    job()
            except Exception:  # noqa: BLE001 - The whole build meets the same fault, and reports it as usual.
                self._spoil()
                self.report_change()
                return
            with self._changed:
                self._jobs.pop(name, None)
                self._asked = [each for each in self._asked if each != name]
                self._changed.notify_all()
            unasked_from = time.monotonic() + HEAD_START * is_asked

    def _answer(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
        name = path.removeprefix(self._server.mount_path).removesuffix(".gz")
        heads: list[tuple[Any, ...]] = []
        while True:
            began = self._wait_for({name, f"{name.rstrip('/')}/index.html".lstrip("/")} - {""})
            reply = self._serve(environ, lambda *head: heads.append(head))
            body = b"".join(reply)
            if hasattr(reply, "close"):
                reply.close()
            # If an update has begun meanwhile, the file may have been read before its turn.
            if began == self._round or path.startswith("/livereload/"):
                start_response(*heads[-1])
                return [body]

    def _wait_for(self, names: set[str]) -> int:
        with self._changed:
            while waiting := [name for name in names if name in self._jobs]:
                if new := [name for name in waiting if name not in (SEARCH_INDEX, *self._asked)]:
                    self._asked += new
                    self._changed.notify_all()
                self._changed.wait()
            return self._round
