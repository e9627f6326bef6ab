"""The state that `mkdocs serve` keeps between builds, and the choice between a full and an incremental one."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.files import File, Files

from storybible.files.text import read_text
from storybible.plugin.gc_pause import gc_paused
from storybible.plugin.generated import GeneratedFiles
from storybible.plugin.host import has_stock_theme, other_plugins
from storybible.plugin.navigation import BibleNav
from storybible.plugin.preview.incremental import IncrementalBuild, Jobs, docs_stamps
from storybible.plugin.preview.mkdocs_internals import request_rebuild
from storybible.plugin.preview.scheduler import JobScheduler
from storybible.plugin.preview.watcher import InputWatcher, Stamps, stamps_of

Regenerate = Callable[[list[File], MkDocsConfig], GeneratedFiles | None]
"""Loads the project again and lists our files beside the given ones. Returns None if it cannot."""


class PreviewSession:
    """Without `regenerate`, every change gets a full build."""

    def __init__(self, regenerate: Regenerate | None) -> None:
        self._regenerate = regenerate
        self._watcher = InputWatcher()
        self._scheduler: JobScheduler | None = None
        self._build: IncrementalBuild | None = None
        self._docs_stamps: Stamps | None = None
        """Taken before a full build that can later be updated incrementally."""
        self._config_file = ""
        self._config_stamp: Stamps = {}

    def watch(self, inputs: Iterable[Path], config: MkDocsConfig, *, keep_others: bool = False) -> None:
        outside_docs = [path for path in inputs if not path.is_relative_to(config.docs_dir)]
        (self._watcher.add if keep_others else self._watcher.watch)(outside_docs)

    def before_full_build(self, config: MkDocsConfig) -> None:
        self._build, self._docs_stamps, self._config_file = (
            None,
            None,
            config.config_file_path or "mkdocs.yml",
        )
        # Another plugin or a custom theme may derive any page from any other.
        is_customised = other_plugins(config) or not has_stock_theme(config) or config.extra_templates
        # Only a full build counts warnings or marks drafts, and MkDocs does not watch an inherited config.
        needs_full = config.strict or config.draft_docs or "INHERIT" in read_text(Path(self._config_file))
        if self._regenerate and not is_customised and not needs_full:
            self._docs_stamps = docs_stamps(config) | self._config_stamp

    def after_full_build(
        self, config: MkDocsConfig, env: jinja2.Environment, files: Files, nav: BibleNav, ours: GeneratedFiles
    ) -> None:
        """An incremental build ends by firing `on_post_build` too; this then does nothing."""
        if self._docs_stamps is not None:
            self._build = IncrementalBuild(config, env, files, nav, ours, self._docs_stamps)
            self._docs_stamps = None

    def start(self, server: LiveReloadServer) -> None:
        self._scheduler = JobScheduler(server, self._plan, self._discard_build)
        self._watcher.start(partial(request_rebuild, server))

    def stop(self) -> None:
        self._watcher.stop()
        if self._scheduler:
            self._scheduler.cancel()

    def _plan(self) -> Jobs | None:
        # Taken out first, so that after any exception the next build is a full one.
        build, self._build = self._build, None
        if build and self._regenerate:
            with gc_paused():
                ours = self._regenerate(build.theirs, build.config)
                if ours and (jobs := build.jobs_for(ours)):
                    ours.log_problems()
                    self._build = build
                    return jobs
        # MkDocs reads its config before any hook runs, so a later stamp could miss a second save.
        self._config_stamp = stamps_of([self._config_file])
        return None

    def _discard_build(self) -> None:
        self._build = None
