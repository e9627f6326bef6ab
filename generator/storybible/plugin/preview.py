"""What `mkdocs serve` keeps from one build to the next, and whether a change needs another."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.config.defaults import MkDocsConfig

from storybible import memo
from storybible.files.text import read_text
from storybible.plugin.updating import BuiltSite, Jobs, their_stamps
from storybible.plugin.watching import InputWatcher, Stamps, stamps_of

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from storybible.plugin.serving import Serving


class Preview:
    """`update` reads the project again for a site that is built. Without it, every change gets a whole build."""

    def __init__(self, update: Callable[[BuiltSite], Jobs | None] | None) -> None:
        self._update = update
        self._watcher = InputWatcher()
        self._serving: Serving | None = None
        self._built: BuiltSite | None = None
        self._stamps: Stamps | None = None
        self._settings_file = ""
        self._settings_stamp: Stamps = {}

    def watch(self, inputs: Iterable[Path], config: MkDocsConfig, *, as_well: bool = False) -> None:
        unwatched = [path for path in inputs if not path.is_relative_to(config.docs_dir)]
        (self._watcher.add if as_well else self._watcher.watch)(unwatched)

    def before_whole_build(self, config: MkDocsConfig, *, is_plain: bool) -> None:
        self._built, self._stamps, self._settings_file = None, None, config.config_file_path or "mkdocs.yml"
        # Only a whole build counts warnings or marks drafts, and MkDocs does not watch inherited settings.
        needs_whole = config.strict or config.draft_docs or "INHERIT" in read_text(Path(self._settings_file))
        if self._update and is_plain and not needs_whole:
            self._stamps = their_stamps(config) | self._settings_stamp

    def after_build(self, built: Callable[[Stamps], BuiltSite]) -> None:
        if self._stamps is not None:
            self._built, self._stamps = built(self._stamps), None
        memo.evict_unused()

    def start(self, server: "LiveReloadServer", config: MkDocsConfig) -> None:
        # Imported here, as a plain build has no need of the server.
        from storybible.plugin.serving import Serving

        server.watch(config.docs_dir)
        self._serving = Serving(server, config.docs_dir, self.jobs, self._forget_built)
        self._watcher.start(self._serving.report_change)

    def stop(self) -> None:
        self._watcher.stop()
        if self._serving:
            self._serving.stop()

    def jobs(self) -> Jobs | None:
        """Return what a change calls for, or None for a whole build."""
        # If anything goes wrong from here on, the next build is a whole one.
        built, self._built = self._built, None
        if built and self._update and (jobs := self._update(built)):
            self._built = built
            return jobs
        # MkDocs reads its settings before it tells any plugin, and they could be saved again meanwhile.
        self._settings_stamp = stamps_of([self._settings_file])
        return None

    def _forget_built(self) -> None:
        self._built = None
