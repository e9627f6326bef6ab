"""English stemming, with Snowball."""

from functools import lru_cache

from Stemmer import Stemmer


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Stem a lower-case word."""
    # A Stemmer is not thread-safe, so none is shared.
    return str(Stemmer("english", 0).stemWord(word))
