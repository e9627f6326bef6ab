"""Making one word of "hate", "hates" and "hated"."""

from functools import lru_cache

from Stemmer import Stemmer


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Reduce a lower-case English word to its root."""
    # A stemmer holds the word that it is working on, so threads cannot share one.
    return str(Stemmer("english", 0).stemWord(word))
