"""Finds the sentences that bear a note out. A note that strays far from the story's wording gets none."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

from storybible.text.likeness import fragments

MOST_SENTENCES = 3
# A quote takes in another sentence only for this much more of the note's wording.
COST_OF_A_SENTENCE = 0.12
# The share of a note's wording, names apart, that its quote must have. Below it, most notes that pass the
# model's own check are guesses, memories of the book, or two facts wrongly joined.
LEAST_COVERAGE = 0.55


class Quote(NamedTuple):
    sentences: range
    is_close: bool


class QuoteFinder:
    """Searches the sentences of one piece, by character n-grams weighted for rarity."""

    def __init__(self, sentences: Sequence[str], lead_in: str) -> None:
        self._lead_in = fragments(lead_in)
        self._sentences = [fragments(sentence) for sentence in sentences]
        counts = Counter(fragment for sentence in self._sentences for fragment in sentence)
        self._weights = {fragment: log(1 + len(sentences) / count) for fragment, count in counts.items()}
        self._unknown_weight = log(1 + len(sentences)) / 2

    def best(self, note: str, names: Iterable[str]) -> Quote:
        """`names` are the note's own spellings. The story may have a pronoun for each."""
        wording = fragments(note)
        claim = wording - fragments(" ".join(names)) or wording

        def merit(numbers: range) -> tuple[bool, float]:
            found = self._wording(numbers)
            is_close = self._share(claim, found) >= LEAST_COVERAGE
            return is_close, self._share(wording, found) - COST_OF_A_SENTENCE * len(numbers)

        count = len(self._sentences)
        runs = (range(a, b + 1) for a in range(count) for b in range(a, min(a + MOST_SENTENCES, count)))
        best = max(runs, key=merit)
        # The model takes notes on the lead-in too, which belongs to another piece.
        is_of_lead_in = len(claim & self._lead_in) > len(claim & self._wording(best))
        return Quote(best, merit(best)[0] and not is_of_lead_in)

    def _wording(self, numbers: range) -> frozenset[str]:
        return frozenset().union(*self._sentences[numbers.start : numbers.stop])

    def _share(self, wanted: frozenset[str], found: frozenset[str]) -> float:
        weights = {fragment: self._weights.get(fragment, self._unknown_weight) for fragment in sorted(wanted)}
        return sum(w for fragment, w in weights.items() if fragment in found) / (sum(weights.values()) or 1)
