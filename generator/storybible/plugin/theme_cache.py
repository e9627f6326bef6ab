"""Rendering Material's template once for all the pages that it would render alike.

The theme renders its header and the whole menu on every page, which costs more than the page itself. Sibling pages
outside the menu differ only in title, URL, table of contents and content. So one of them is rendered with numbered
slots for those values, and the others only fill the slots.
"""

import posixpath
import re
from collections.abc import Hashable
from copy import copy
from typing import Any

import jinja2
from jinja2.runtime import Context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from storybible.plugin.host import has_stock_theme, other_plugins
from storybible.plugin.navigation import pages_in
from storybible.site.templates import compiled_templates

TEMPLATE = "story-bible-cached.html"
"""A page that names this as its `template` comes out as from `main.html`."""

_SLOT = re.compile("\0(\\d+)\0")


def can_cache_theme(config: MkDocsConfig) -> bool:
    """A plugin that changes the Jinja environment or a page's context can make any part of the theme vary."""
    events = ("on_env", "on_page_context")
    return has_stock_theme(config) and not any(hasattr(p, e) for p in other_plugins(config) for e in events)


class ThemeCache:
    def __init__(self) -> None:
        self._menu_urls: list[str] | None = None
        self._shells: dict[Hashable, list[str]] = {}
        """Rendered templates: literal text at even positions, slot numbers at odd ones."""

    def install(self, env: jinja2.Environment) -> None:
        assert env.loader is not None
        env.loader = jinja2.ChoiceLoader(
            [jinja2.DictLoader({TEMPLATE: "{{ story_bible_page() }}"}), env.loader]
        )
        env.globals["story_bible_page"] = self._render
        env.bytecode_cache, env.optimized = compiled_templates(), False  # As for our own templates.

    @jinja2.pass_context
    def _render(self, context: Context) -> str:
        page: Page = context["page"]
        main = context.environment.get_template("main.html")
        if self._menu_urls is None:
            self._menu_urls = [each.url for each in pages_in(context["nav"])]
        # A menu link to this page, or to one below it, differs between siblings.
        folder = page.url.removesuffix("index.html")
        if "<h1" not in (page.content or "") or any(url.startswith(folder) for url in self._menu_urls):
            return main.render(context.get_all())
        blank, values = _with_slots(page)
        key = (
            posixpath.dirname(posixpath.dirname(page.file.src_uri)),
            *map(id, (page.parent, page.previous_page, page.next_page)),
            *(page.edit_url, repr(blank.meta), str(blank.toc)),
        )
        if key not in self._shells:
            shell = main.render({**context.get_all(), "page": blank})
            self._shells[key] = _SLOT.split(shell.replace("\0<h1", "\0"))
        pieces = self._shells[key].copy()
        pieces[1::2] = [values[int(number)] for number in pieces[1::2]]
        return "".join(pieces)


def _with_slots(page: Page) -> tuple[Page, list[str]]:
    """Return a copy of the page with a slot for each value that varies, and those values."""
    values: list[str] = []

    def slot(value: Any) -> str:
        values.append(str(value))
        return f"\0{len(values) - 1}\0"

    def blank_link(link: AnchorLink) -> AnchorLink:
        blank = AnchorLink(slot(link.title), slot(link.id), link.level)
        blank.children = list(map(blank_link, link.children))
        return blank

    blank = copy(page)
    blank.meta = {**page.meta, "title": slot(page.meta["title"])}
    blank.canonical_url = page.canonical_url and slot(page.canonical_url)
    blank.content = f"{slot(page.content)}<h1"  # Without an h1 in the content, Material adds its own.
    blank.toc = TableOfContents(list(map(blank_link, page.toc)))
    return blank, values
