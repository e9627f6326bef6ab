"""Finds a quote in prose, whatever a model did to its case, spacing and punctuation."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from storybible.memo import memoize
from storybible.text.words import WORD, Span, folded

_JOINER = re.compile(r"\.{3,}|…|[\"”]\s*(?:and|[,;])\s*[\"“]")
_LINK_TARGET = re.compile(r"(?:->|\|)[^\[\]|>]*\]\]")
_LINK = re.compile(r"\[\[([^\[\]]*)\]\]")
_CLOSING = re.compile(r"[.!?…。！？]*")


@memoize
def locate(quote: str, prose: str) -> Span | None:
    """Return the span of the prose that has the quote's words, contiguous and in order."""
    wanted = folded(without_link_marks(quote))
    if not wanted.strip():
        return None
    exact = prose.find(quote)
    if exact >= 0 and quote == quote.strip() and _on_word_edges(prose, exact, exact + len(quote)):
        return exact, exact + len(quote)
    text, spans = _word_index(prose)
    found = text.find(wanted)
    if found < 0:
        return None
    first = text.count(" ", 0, found)
    end = spans[first + wanted.count(" ") - 2][1]
    closing = _CLOSING.match(prose, end)
    return spans[first][0], closing.end() if closing else end


def without_link_marks(quote: str) -> str:
    """Replace each Twine link in a quote with its label. Older tools quoted the raw source."""
    if "[[" not in quote and "]]" not in quote:
        return quote
    labels = _LINK.sub(lambda link: link[1].rpartition("<-")[2], _LINK_TARGET.sub("]]", quote))
    return labels.replace("]]", "").replace("[[", "")


def split_joined_quotes(quote: str) -> list[str]:
    """Split several quotes that were run together with an ellipsis or an “and”."""
    return [piece.strip() for piece in _JOINER.split(quote) if WORD.search(piece)]


class ProseIndex:
    """Searches all passages for a quote in one scan of their concatenated words."""

    def __init__(self, prose: Mapping[str, str]) -> None:
        self._names = list(prose)
        texts = [folded(text) + "\n" for text in prose.values()]
        self._ends = list(accumulate(map(len, texts)))
        self._text = "".join(texts)

    def passages_with(self, quote: str) -> Iterator[str]:
        wanted = folded(without_link_marks(quote))
        found = self._text.find(wanted) if wanted.strip() else -1
        while found >= 0:
            index = bisect_right(self._ends, found)
            yield self._names[index]
            found = self._text.find(wanted, self._ends[index])


def _on_word_edges(prose: str, start: int, end: int) -> bool:
    return not (prose[max(start - 1, 0) : start].isalnum() or prose[end : end + 1].isalnum())


@lru_cache(maxsize=128)
def _word_index(prose: str) -> tuple[str, Sequence[Span]]:
    return folded(prose), [match.span() for match in WORD.finditer(prose)]
