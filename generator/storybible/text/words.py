"""Word tokenising and counting, in any script."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from storybible.memo import memoize

Span = tuple[int, int]

_CHINESE_AND_JAPANESE = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
# Thai, Lao, Myanmar, Khmer and Korean also put no space after a name. Each letter of these is taken as a word.
UNSPACED = f"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\uac00-\ud7a3{_CHINESE_AND_JAPANESE}"
# Accents and vowel signs, which `\w` leaves out.
MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff"

WORD = re.compile(rf"(?:(?:[^\W_{UNSPACED}]++|[{MARKS}])++|[{UNSPACED}])")
"""An apostrophe or a hyphen ends a word: "don't" is "don" and "t"."""

# A fast path, three times as quick, for ASCII text with curly quotes and dashes.
_PLAIN_WORD, _OTHER_LETTER = re.compile("[a-z0-9]+"), re.compile("[^\0-\x7f\u2010-\u2027]")
_CAPITALISED = re.compile(rf"(?=[^\Wa-z\d_])(?<![^\W_]){WORD.pattern}")
_COUNTED_APART = re.compile(rf"([{_CHINESE_AND_JAPANESE}])|[‒–—―]|--")


class NameMention(NamedTuple):
    """`prose[start:end]` of some passage is a spelling of the entity called `name`."""

    name: str
    start: int
    end: int


def mentions_within(mentions: Sequence[NameMention], start: int, end: int) -> Sequence[NameMention]:
    """Return those of some mentions, which are in reading order, that start in a range."""
    key = attrgetter("start")
    return mentions[bisect_left(mentions, start, key=key) : bisect_left(mentions, end, key=key)]


def words(text: str) -> list[str]:
    """Return a text's words, in lower case."""
    if text.isascii() or not _OTHER_LETTER.search(text):
        return _PLAIN_WORD.findall(text.lower())
    return [word.casefold() for word in WORD.findall(text)]


@lru_cache(maxsize=65_536)
def folded(text: str) -> str:
    """Reduce text to its words, padded so that `in` matches only whole ones."""
    return f" {' '.join(words(text))} "


def capitalised_words(text: str) -> Iterator[re.Match[str]]:
    return (match for match in _CAPITALISED.finditer(text) if match[0][0].isupper())


@memoize
def count_words(text: str) -> int:
    """Count as a writer does: "don't" and "half-lit" are one each, and so is a Chinese or Japanese character."""
    chunks = _COUNTED_APART.sub(r" \1 ", text).split()
    return sum(chunk[0].isalnum() or any(map(str.isalnum, chunk)) for chunk in chunks)


def without_spans(text: str, spans: Iterable[Span], fill: str = " ") -> str:
    """Replace each character of the spans with `fill`, which preserves offsets."""
    pieces, done = list[str](), 0
    for start, end in sorted(spans):
        if end > done:
            pieces += text[done:start], fill * (end - max(start, done))
            done = end
    return "".join((*pieces, text[done:]))
