"""Bringing the folder that `mkdocs serve` has built up to date, without building it again.

Each page that has changed goes through MkDocs' own steps, so it comes out as in a whole build. Those steps are
private to MkDocs 1.6, which is the last release to run plugins.
"""

import gc
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path

import jinja2
from mkdocs.commands.build import _build_page, _build_theme_template, _populate_page
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_build_date

from storybible.grouping import grouped
from storybible.plugin.generated import Generated, empty_file
from storybible.plugin.headings import QuickPage
from storybible.plugin.navigation import Menu
from storybible.plugin.searching import search_index
from storybible.plugin.watching import Stamps, every_file, stamps_of

SEARCH_INDEX = "search/search_index.json"
"""Its job comes last, as it needs all the others."""

Jobs = dict[str, Callable[[], object]]
"""What is left to do, by the file that it brings up to date."""


def their_stamps(config: MkDocsConfig) -> Stamps:
    return stamps_of(every_file([config.docs_dir, config.config_file_path or "", *config.watch]))


class BuiltSite:
    """All that a whole build has left. `texts` has a hash of each file of ours, and `stamps` date from before it."""

    def __init__(
        self,
        config: MkDocsConfig,
        env: jinja2.Environment,
        files: Files,
        menu: Menu,
        generated: Generated,
        texts: dict[str, int],
        stamps: Stamps,
    ) -> None:
        self.config, self._env, self._files, self._menu = config, env, files, menu
        self.theirs, self._stamps = generated.theirs, stamps
        self._published = [file for file in self.theirs if file.inclusion is not InclusionLevel.EXCLUDED]
        self._surroundings = _surroundings_of(generated)
        self._written: dict[str, Hashable] = dict(texts)
        self._written |= {f.src_uri: (f.page.markdown, f.page.content) for f in self._published if f.page}
        self._pages = files.documentation_pages()
        self._index = search_index(config)
        entries = self._index.entries if self._index else ()
        self._entries = grouped((entry["location"].partition("#")[0], entry) for entry in entries)

    def jobs_for(self, generated: Generated) -> Jobs | None:
        """Return None if something has changed that shows on every page, and so needs a whole build."""
        if _surroundings_of(generated) != self._surroundings:
            return None
        before, self._stamps = self._stamps, their_stamps(self.config)
        # A static page may be one that the theme or a Markdown page then writes over.
        by_path = {file.abs_src_path: file for file in self._published if not file.is_static_page()}
        edited = [by_path.get(path) for path, stamp in self._stamps.items() if stamp != before.get(path)]
        if before.keys() != self._stamps.keys() or not all(edited):
            return None
        self._list_files(generated)
        for file in filter(None, edited):
            if file.page and not self._keeps_its_place(file.page):
                return None
            if not file.page:
                file.copy_file()
        ours = (self._files.src_uris[path] for path in generated.writers)
        return {
            "": gc.collect,  # The project of the last update is garbage now.
            **{file.dest_uri: partial(self._update_ours, file, generated) for file in ours},
            **{
                file.dest_uri: partial(self._update_theirs, file.page)
                for file in self._published
                if file.page
            },
            "sitemap.xml": self._update_sitemap,
            SEARCH_INDEX: self._finish,
        }

    def _keeps_its_place(self, page: Page) -> bool:
        """Read a page again, and tell whether the menu would show it as before."""
        before = page.title, page.meta
        self._read(page)
        return (page.title, page.meta) == before

    def _list_files(self, generated: Generated) -> None:
        old = self._files.src_uris
        ours = [old.get(path) or self._new_file(path, generated) for path in generated.writers]
        self._files = Files([*self.theirs, *ours])
        self._pages = self._files.documentation_pages()
        for file in (file for path, file in old.items() if path not in self._files.src_uris):
            self._written.pop(file.src_uri, None)
            Path(file.abs_dest_path).unlink(missing_ok=True)
            with suppress(OSError):
                os.removedirs(Path(file.abs_dest_path).parent)
        if old.keys() != self._files.src_uris.keys():
            # A Markdown link, which an author's template may have, is written by whether its page exists.
            for file in (file for file in ours if file.page and "]" in (file.page.markdown or "")):
                self._written.pop(file.src_uri, None)

    def _new_file(self, path: str, generated: Generated) -> File:
        file = empty_file(path, self.config)
        if path in generated.pages:
            self._menu.adopt(QuickPage(None, file, self.config), generated.pages[path].path)
        return file

    def _update_ours(self, file: File, generated: Generated) -> None:
        text = generated.writers[file.src_uri]()
        if hash(text) == self._written.get(file.src_uri):
            return
        generated.fill(file, text)
        if file.page:
            self._read(file.page)
            self._write(file.page)
        else:
            file.copy_file()
        self._written[file.src_uri] = hash(text)

    def _update_theirs(self, page: Page) -> None:
        """An author's page may link to the bible, or embed a part of it."""
        self._read(page)
        if (made := (page.markdown, page.content)) != self._written[page.file.src_uri]:
            self._write(page)
            self._written[page.file.src_uri] = made

    def _read(self, page: Page) -> None:
        _populate_page(page, self.config, self._files)

    def _write(self, page: Page) -> None:
        if self._index:
            self._index.entries = self._entries[page.url] = []
        _build_page(page, self.config, self._pages, self._menu.nav, self._env)

    def _update_sitemap(self) -> None:
        today = get_build_date()
        for page in filter(None, (file.page for file in self._pages)):
            page.update_date = today
        _build_theme_template("sitemap.xml", self._env, self._files, self.config, self._menu.nav)

    def _finish(self) -> None:
        pages = [file.page for file in self._pages if file.page]
        if self._index:
            self._index.entries = [entry for page in pages for entry in self._entries.get(page.url, ())]
        for page in pages:
            page.validate_anchor_links(files=self._files, log_level=self.config.validation.links.anchors)
        self.config.plugins.on_post_build(config=self.config)


def _surroundings_of(generated: Generated) -> object:
    """Return what of ours the theme shows on every page."""
    listed = [(s, page.title) for s, page in generated.pages.items() if page.in_nav or s in generated.placed]
    return generated.folder, generated.site.scripts, listed
