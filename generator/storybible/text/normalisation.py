"""Normalises English sentences for comparison."""

import re

from storybible.memo import memoize
from storybible.text.words import words
from storybible.wording import CARDINALS, TENS

NUMBER_WORDS = frozenset({*CARDINALS, "dozen"})
_UNITS, _TENS = "|".join(list(CARDINALS)[:9]), "|".join(TENS)
_SPELLED_NUMBER = re.compile(
    rf"\b(?:({_TENS})[- ]({_UNITS})|({_UNITS})[- ]and[- ]({_TENS})|({'|'.join(CARDINALS)})|(?:half[- ])?a[- ]dozen)\b"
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
    return str(sum(CARDINALS[word] for word in match.groups() if word) or (6 if "half" in match[0] else 12))
