"""Sparing Material's search the parsing of our pages, most of which it is told to pass over.

It is shown each page's headings, with one word in place of each section's text. The text is put in afterwards.
"""

import html
import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from storybible.site.html_blocks import end_of

SEARCH_PLUGIN = "material/search"

_EXCLUDED = " data-search-exclude"
# The mark on a heading leaves out all the heading's section, which is for the index to work out.
_ELEMENT = re.compile(r"<(?!h\d)(\w+)[^<>]*")
_UNREAD = re.compile(r"<(script|style|object)\b.*?</\1>|<!--.*?-->", re.S)
_HEADING = re.compile(r"(<h\d[^<>]* id=[^<>]*>.*?</h\d>)", re.S)
# The index keeps paragraphs, lists and code, unless they are empty.
_KEPT = "p|ul|ol|li|code|pre|sub|sup"
_KEPT_TAG, _OTHER_TAG = re.compile(rf"<({_KEPT}) [^<>]*+>"), re.compile(rf"</?+(?!(?:{_KEPT})[ >])\w[^<>]*+>")
_REFERENCE = re.compile(r"&(?:#?\w+;)?")
_EMPTY = re.compile(r"<(\w+)> ?</\1>")
_STAND_IN = re.compile(r"storybibletext(\d+)")


def search_index(config: MkDocsConfig) -> Any:
    """Return Material's index, whose `entries` grow as pages are written, or None if the site has none."""
    plugin: Any = config.plugins.get(SEARCH_PLUGIN)
    return plugin.search_index if plugin and plugin.config.enabled else None


def cuts_up_chinese() -> bool:
    """Material does so where this library is installed, and must then see the words itself."""
    return find_spec("jieba") is not None


class Outline:
    """What the index is shown of a page. Call `fill_in` when it has seen the `headings`."""

    def __init__(self, content: str, index: Any) -> None:
        self.content, self._index, self._first = content, index, len(index.entries)
        self._parts = _HEADING.split(_UNREAD.sub("", "".join(_not_excluded(content))))
        self.headings = "".join(
            part if number % 2 else f"storybibletext{number}" * bool(part.strip())
            for number, part in enumerate(self._parts)
        )

    def fill_in(self) -> None:
        for entry in self._index.entries[self._first :]:
            entry["text"] = _STAND_IN.sub(lambda word: _text(self._parts[int(word[1])]), entry["text"])


def _not_excluded(content: str) -> Iterator[str]:
    done = searched = 0
    while (mark := content.find(_EXCLUDED, searched)) >= 0:
        searched = mark + len(_EXCLUDED)
        opening = _ELEMENT.fullmatch(content, max(content.rfind("<", done, mark), done), mark)
        if opening and (end := end_of(opening[1], content, opening.start())):
            yield content[done : opening.start()]
            done = searched = end
    yield content[done:]


def _text(section: str) -> str:
    tagged = _KEPT_TAG.sub(lambda tag: f"<{tag[1]}>", _OTHER_TAG.sub("", section))
    text, removed = " ".join(_REFERENCE.sub(lambda found: _plain(found[0]), tagged).split()), 1
    while removed:
        text, removed = _EMPTY.subn("", text)
    return text.strip()


@cache
def _plain(reference: str) -> str:
    return html.escape(html.unescape(reference), quote=False)
