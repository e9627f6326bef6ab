"""How much of one text's wording another has, in any language."""

from functools import lru_cache

from storybible.text.words import words

FRAGMENT_LENGTH = 4


@lru_cache(maxsize=8192)
def fragments(text: str) -> frozenset[str]:
    """Cut each word into overlapping runs of letters, so that "drowned" has most of "drowns"."""
    return frozenset().union(*map(_of_word, words(text)))


def likeness(one: str, other: str) -> float:
    """Return the share of their fragments that two texts have in common, from 0 to 1."""
    first, second = fragments(one), fragments(other)
    return 2 * len(first & second) / max(len(first) + len(second), 1)


@lru_cache(maxsize=50_000)
def _of_word(word: str) -> frozenset[str]:
    padded = f" {word} "
    return frozenset(
        padded[n : n + FRAGMENT_LENGTH] for n in range(max(len(padded) - FRAGMENT_LENGTH, 0) + 1)
    )
