"""Text similarity by character n-grams, which works in any language."""

from functools import lru_cache

from storybible.text.words import words

NGRAM_LENGTH = 4


@lru_cache(maxsize=8192)
def fragments(text: str) -> frozenset[str]:
    """Return the n-grams of each word, so that "drowned" shares most of those of "drowns"."""
    return frozenset().union(*map(_word_ngrams, words(text)))


def likeness(one: str, other: str) -> float:
    """Return the Dice coefficient of two texts' n-grams, from 0 to 1."""
    first, second = fragments(one), fragments(other)
    return 2 * len(first & second) / max(len(first) + len(second), 1)


@lru_cache(maxsize=50_000)
def _word_ngrams(word: str) -> frozenset[str]:
    padded = f" {word} "
    return frozenset(padded[n : n + NGRAM_LENGTH] for n in range(max(len(padded) - NGRAM_LENGTH, 0) + 1))
