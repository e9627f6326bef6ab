"""Putting an English sentence in one spelling, so that two can be compared."""

import re

from storybible.memo import memoize
from storybible.text.words import words

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
NUMBER_WORDS = frozenset({*_NUMBERS, "dozen"})
_SPELLED_NUMBER = re.compile(
    rf"\b(?:({'|'.join(_TENS.split())})[- ]({'|'.join(_SMALL.split()[:9])})|({'|'.join(_NUMBERS)})|a dozen)\b"
)
_CONTRACTIONS = (
    (re.compile(r"\b(?:can't|cannot)\b"), "can not"),
    (re.compile(r"\bwon't\b"), "will not"),
    (re.compile(r"n't\b"), " not"),
)


@memoize
def normalised(text: str) -> str:
    """Put a sentence in lower case, with digits for numbers and "not" written out."""
    text = " ".join(text.lower().replace("’", "'").replace("no one", "nobody").split())
    if "'t" in text or "cannot" in text:
        for contraction, whole in _CONTRACTIONS:
            text = contraction.sub(whole, text)
    return text if NUMBER_WORDS.isdisjoint(words(text)) else _SPELLED_NUMBER.sub(_as_digits, text)


def _as_digits(match: re.Match[str]) -> str:
    return str(sum(_NUMBERS[word] for word in match.groups() if word) or 12)
