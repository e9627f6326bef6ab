"""Drawing the theme once for all the pages that it would draw alike.

Material draws its header and its whole menu for every page, which takes longer than making the page. Neighbouring
pages that are not in the menu differ only in their title, address, contents list and text.
"""

import posixpath
import re
from collections.abc import Hashable
from copy import copy
from typing import Any

import jinja2
from jinja2.runtime import Context
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

TEMPLATE = "story-bible-frame.html"

_HOLE = re.compile("\0(\\d+)\0")


class Frames:
    """Call `install` once. A page for which `suit` is true may then name `TEMPLATE` as its own."""

    def __init__(self, nav: Navigation) -> None:
        self._listed = [page.url for page in nav.pages]
        self._frames: dict[Hashable, list[str]] = {}

    def install(self, env: jinja2.Environment) -> None:
        assert env.loader is not None
        env.loader = jinja2.ChoiceLoader(
            [jinja2.DictLoader({TEMPLATE: "{{ story_bible_frame() }}"}), env.loader]
        )
        env.globals["story_bible_frame"] = self._render

    def suit(self, page: Page, content: str) -> bool:
        """A link from the menu to the page, or to one below it, would differ from its neighbours'."""
        folder = page.url.removesuffix("index.html")
        return "<h1" in content and not any(url.startswith(folder) for url in self._listed)

    @jinja2.pass_context
    def _render(self, context: Context) -> str:
        page: Page = context["page"]
        values: list[str] = []

        def hole(value: Any) -> str:
            values.append(str(value))
            return f"\0{len(values) - 1}\0"

        def with_holes(link: AnchorLink) -> AnchorLink:
            hollow = AnchorLink(hole(link.title), hole(link.id), link.level)
            hollow.children = list(map(with_holes, link.children))
            return hollow

        model = copy(page)
        model.meta = {**page.meta, "title": hole(page.meta["title"])}
        model.canonical_url = page.canonical_url and hole(page.canonical_url)
        model.content = f"{hole(page.content)}<h1"
        model.toc = TableOfContents(list(map(with_holes, page.toc)))
        folder = posixpath.dirname(posixpath.dirname(page.file.src_uri))
        key = (id(page.parent), folder, repr(model.meta), str(model.toc))
        if key not in self._frames:
            main = context.environment.get_template("main.html")
            drawn = main.render({**context.get_all(), "page": model})
            self._frames[key] = _HOLE.split(drawn.replace("\0<h1", "\0"))
        pieces = self._frames[key].copy()
        pieces[1::2] = [values[int(number)] for number in pieces[1::2]]
        return "".join(pieces)
