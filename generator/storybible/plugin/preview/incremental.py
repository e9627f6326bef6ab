"""Updating the output folder of a full build in place.

Each changed page goes through MkDocs' own build steps, so the result equals a full build's.
"""

import gc
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_build_date

from storybible.grouping import grouped
from storybible.plugin.generated import GeneratedFiles, empty_file
from storybible.plugin.host import material_search
from storybible.plugin.navigation import BibleNav
from storybible.plugin.preview.mkdocs_internals import build_page, build_theme_template, populate_page
from storybible.plugin.preview.watcher import Stamps, stamps_of

SEARCH_INDEX = "search/search_index.json"
"""Its job depends on all the others, so it always runs last."""

Jobs = dict[str, Callable[[], object]]
"""Pending work, by the output file that it updates."""


def docs_stamps(config: MkDocsConfig) -> Stamps:
    """Stamp the files that MkDocs watches itself."""
    roots = [config.docs_dir, config.config_file_path or "", *config.watch]
    walked = (entry for root in roots for entry in os.walk(root, followlinks=True))
    inside = (Path(folder, name) for folder, _, names in walked for name in names)
    return stamps_of([*(root for root in roots if not Path(root).is_dir()), *inside])


class IncrementalBuild:
    """Takes over what a full build left behind. `stamps` are the `docs_stamps` from before that build."""

    def __init__(
        self,
        config: MkDocsConfig,
        env: jinja2.Environment,
        files: Files,
        nav: BibleNav,
        ours: GeneratedFiles,
        stamps: Stamps,
    ) -> None:
        self.config, self._env, self._files, self._nav = config, env, files, nav
        self.theirs, self._stamps = ours.theirs, stamps
        self._published = [file for file in self.theirs if file.inclusion is not InclusionLevel.EXCLUDED]
        self._site_wide = _site_wide_state(ours)
        # What each output was last written from, by source path.
        self._written: dict[str, Hashable] = dict(ours.hashes)
        self._written |= {f.src_uri: (f.page.markdown, f.page.content) for f in self._published if f.page}
        self._pages = files.documentation_pages()
        self._index = search.search_index if (search := material_search(config)) else None
        entries = self._index.entries if self._index else ()
        self._entries = grouped((entry["location"].partition("#")[0], entry) for entry in entries)

    def jobs_for(self, ours: GeneratedFiles) -> Jobs | None:
        """Return None if a change shows on every page, and so needs a full build."""
        if _site_wide_state(ours) != self._site_wide:
            return None
        before, self._stamps = self._stamps, docs_stamps(self.config)
        # A static HTML file cannot simply be copied: the theme or a Markdown page may overwrite it.
        by_path = {file.abs_src_path: file for file in self._published if not file.is_static_page()}
        edited = [by_path.get(path) for path, stamp in self._stamps.items() if stamp != before.get(path)]
        if before.keys() != self._stamps.keys() or not all(edited):
            return None
        self._sync_files(ours)
        for file in filter(None, edited):
            if not file.page:
                file.copy_file()
            elif self._changes_nav(file.page):
                return None
        generated = (self._files.src_uris[path] for path in ours.writers)
        return {
            "": gc.collect,  # Frees the previous build's project once no request is waiting.
            **{file.dest_uri: partial(self._update_ours, file, ours) for file in generated},
            **{f.dest_uri: partial(self._update_theirs, f.page) for f in self._published if f.page},
            "sitemap.xml": self._update_sitemap,
            SEARCH_INDEX: self._finish,
        }

    def _changes_nav(self, page: Page) -> bool:
        before = page.title, page.meta
        self._read(page)
        return (page.title, page.meta) != before

    def _sync_files(self, ours: GeneratedFiles) -> None:
        """Add our new files to the build, and delete the output of those that are gone."""
        old = self._files.src_uris
        generated = [old.get(path) or self._new_file(path, ours) for path in ours.writers]
        self._files = Files([*self.theirs, *generated])
        self._pages = self._files.documentation_pages()
        for file in (file for path, file in old.items() if path not in self._files.src_uris):
            self._written.pop(file.src_uri, None)
            Path(file.abs_dest_path).unlink(missing_ok=True)
            with suppress(OSError):
                os.removedirs(Path(file.abs_dest_path).parent)
        if old.keys() != self._files.src_uris.keys():
            # An author's template may hold a Markdown link, whose URL depends on whether its target exists.
            for file in (file for file in generated if file.page and "]" in (file.page.markdown or "")):
                self._written.pop(file.src_uri, None)

    def _new_file(self, path: str, ours: GeneratedFiles) -> File:
        file = empty_file(path, self.config)
        if path in ours.pages:
            self._nav.adopt(Page(None, file, self.config), ours.pages[path].path)
        return file

    def _update_ours(self, file: File, ours: GeneratedFiles) -> None:
        text = ours.writers[file.src_uri]()
        if hash(text) == self._written.get(file.src_uri):
            return
        ours.fill(file, text)
        if file.page:
            self._read(file.page)
            self._write(file.page)
        else:
            file.copy_file()
        self._written[file.src_uri] = hash(text)

    def _update_theirs(self, page: Page) -> None:
        """An author's page may link to the bible, or embed a part of it."""
        self._read(page)
        if (rendered := (page.markdown, page.content)) != self._written[page.file.src_uri]:
            self._write(page)
            self._written[page.file.src_uri] = rendered

    def _read(self, page: Page) -> None:
        populate_page(page, self.config, self._files)

    def _write(self, page: Page) -> None:
        if self._index:
            self._index.entries = self._entries[page.url] = []
        build_page(page, self.config, self._pages, self._nav.nav, self._env)

    def _update_sitemap(self) -> None:
        today = get_build_date()
        for page in filter(None, (file.page for file in self._pages)):
            page.update_date = today
        build_theme_template("sitemap.xml", self._env, self._files, self.config, self._nav.nav)

    def _finish(self) -> None:
        pages = [file.page for file in self._pages if file.page]
        if self._index:
            self._index.entries = [entry for page in pages for entry in self._entries.get(page.url, ())]
        for page in pages:
            page.validate_anchor_links(files=self._files, log_level=self.config.validation.links.anchors)
        self.config.plugins.on_post_build(config=self.config)


def _site_wide_state(ours: GeneratedFiles) -> object:
    """Return what the theme shows of ours on every page: asset links and menu entries."""
    listed = [(s, page.title) for s, page in ours.pages.items() if page.in_nav or s in ours.in_authors_nav]
    return ours.folder, ours.site.scripts, listed
