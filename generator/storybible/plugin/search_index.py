"""Faster indexing of our pages by Material's search, whose HTML parser is slow.

The parser gets only a page's headings, with a placeholder for each section's text. That text is extracted with
regular expressions, which is enough for HTML that our own templates wrote.
"""

import html
import re
from collections.abc import Callable, Iterator
from copy import copy
from functools import cache
from typing import Any

from material.plugins.search.plugin import SearchIndex
from mkdocs.structure.pages import Page

from storybible.site.html_blocks import end_of

_EXCLUDED = " data-search-exclude"
# On a heading the attribute excludes the whole section, which is left to Material.
_OPENING_TAG = re.compile(r"<(?!h\d)(\w+)[^<>]*")
_NOT_TEXT = re.compile(r"<(script|style|object)\b.*?</\1>|<!--.*?-->", re.S)
_HEADING = re.compile(r"(<h\d[^<>]* id=[^<>]*>.*?</h\d>)", re.S)
# The tags that Material keeps in its index, unless they are empty.
_KEPT = "p|ul|ol|li|code|pre|sub|sup"
_KEPT_TAG, _OTHER_TAG = re.compile(rf"<({_KEPT}) [^<>]*+>"), re.compile(rf"</?+(?!(?:{_KEPT})[ >])\w[^<>]*+>")
_ENTITY = re.compile(r"&(?:#?\w+;)?")
_EMPTY_ELEMENT = re.compile(r"<(\w+)> ?</\1>")
_PLACEHOLDER = re.compile(r"storybibletext(\d+)")


class OutlineSearchIndex(SearchIndex):  # type: ignore[misc]
    """Stands in for `index`. Only a page for which `is_ours` is true takes the fast path."""

    def __init__(self, index: SearchIndex, is_ours: Callable[[Page], bool]) -> None:
        super().__init__(**index.config)
        self.entries, self._is_ours = index.entries, is_ours
        self._parts: list[str] = []
        """The page that is being indexed: section bodies at even positions, headings at odd ones."""

    def add_entry_from_context(self, page: Page) -> None:
        self._parts = []
        if self._is_ours(page):
            self._parts = _HEADING.split(_NOT_TEXT.sub("", "".join(_not_excluded(page.content or ""))))
            page = copy(page)
            page.content = "".join(
                part if number % 2 else f"storybibletext{number}" * bool(part.strip())
                for number, part in enumerate(self._parts)
            )
        super().add_entry_from_context(page)

    def create_entry_for_section(self, section: Any, *arguments: Any) -> None:
        if self._parts:
            outline = "".join(section.text)
            section.text = [_PLACEHOLDER.sub(lambda found: _text(self._parts[int(found[1])]), outline)]
        super().create_entry_for_section(section, *arguments)


def _not_excluded(content: str) -> Iterator[str]:
    done = searched = 0
    while (mark := content.find(_EXCLUDED, searched)) >= 0:
        searched = mark + len(_EXCLUDED)
        opening = _OPENING_TAG.fullmatch(content, max(content.rfind("<", done, mark), done), mark)
        if opening and (end := end_of(opening[1], content, opening.start())):
            yield content[done : opening.start()]
            done = searched = end
    yield content[done:]


def _text(section: str) -> str:
    tagged = _KEPT_TAG.sub(lambda tag: f"<{tag[1]}>", _OTHER_TAG.sub("", section))
    text, removed = " ".join(_ENTITY.sub(lambda found: _normalised(found[0]), tagged).split()), 1
    while removed:
        text, removed = _EMPTY_ELEMENT.subn("", text)
    return text.strip()


@cache
def _normalised(entity: str) -> str:
    return html.escape(html.unescape(entity), quote=False)
