"""Running an incremental build's jobs in the background, the requested page first.

A request for a file whose job is pending blocks and moves that job to the front, so nothing stale is ever served.
"""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any

from mkdocs.livereload import LiveReloadServer

from storybible.plugin.gc_pause import gc_paused
from storybible.plugin.preview.incremental import SEARCH_INDEX, Jobs
from storybible.plugin.preview.mkdocs_internals import request_rebuild

IDLE_SECONDS = 0.3
"""Unrequested jobs wait this long, so that a reloading browser does not queue behind them."""
DEBOUNCE_SECONDS = 0.02
"""MkDocs' own 0.1 would be a third of the whole wait for an edit."""


class JobScheduler:
    """Wraps the server's builder and its WSGI app.

    `plan` returns the jobs that a change calls for, or None for a full build. `on_failure` is called when a job
    raises, and the next `plan` must then return None.
    """

    def __init__(
        self, server: LiveReloadServer, plan: Callable[[], Jobs | None], on_failure: Callable[[], None]
    ) -> None:
        self._server, self._plan, self._on_failure = server, plan, on_failure
        self._full_build = server.builder
        self._app: Any = server.get_app()
        self._changed = threading.Condition()
        self._jobs: Jobs = {}
        self._requested: list[str] = []
        self._generation = 0
        self._worker: threading.Thread | None = None
        server.builder, server.build_delay = self._rebuild, DEBOUNCE_SECONDS
        server.set_app(self._handle_request)

    def cancel(self) -> None:
        """Drop the pending jobs. During a rebuild, MkDocs blocks requests itself."""
        with self._changed:
            self._jobs = {}
            self._changed.notify_all()
        if self._worker:
            self._worker.join()

    def _rebuild(self) -> None:
        self.cancel()
        jobs = self._plan()
        if jobs is None:
            self._full_build()
            return
        with self._changed:
            self._jobs, self._requested = jobs, []
            self._generation += 1
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._worker.start()

    def _work(self) -> None:
        idle_until = time.monotonic() + IDLE_SECONDS
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._requested or not self._jobs, idle_until - time.monotonic()
                )
                if not self._jobs:
                    return
                is_requested = bool(self._requested)
                name = self._requested[0] if is_requested else next(iter(self._jobs))
                job = self._jobs[name]
            try:
                with gc_paused() if is_requested else nullcontext():
                    job()
            except Exception:  # noqa: BLE001 - The full build hits the same error, and reports it as usual.
                self._on_failure()
                request_rebuild(self._server)
                return
            with self._changed:
                self._jobs.pop(name, None)
                self._requested = [each for each in self._requested if each != name]
                self._changed.notify_all()
            idle_until = time.monotonic() + IDLE_SECONDS * is_requested

    def _handle_request(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
        name = path.removeprefix(self._server.mount_path).removesuffix(".gz")
        heads: list[tuple[Any, ...]] = []
        while True:
            generation = self._await_jobs({name, f"{name.rstrip('/')}/index.html".lstrip("/")} - {""})
            response = self._app(environ, lambda *head: heads.append(head))
            body = b"".join(response)
            if hasattr(response, "close"):
                response.close()
            # If another build began meanwhile, the file may have been read before its job ran: retry.
            if generation == self._generation or path.startswith("/livereload/"):
                start_response(*heads[-1])
                return [body]

    def _await_jobs(self, names: set[str]) -> int:
        with self._changed:
            while pending := [name for name in names if name in self._jobs]:
                if new := [name for name in pending if name not in (SEARCH_INDEX, *self._requested)]:
                    self._requested += new
                    self._changed.notify_all()
                self._changed.wait()
            return self._generation
