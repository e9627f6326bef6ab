"""Finding the sentences that are likeliest to bear a claim out. A model then says whether they do."""

from collections import Counter
from collections.abc import Sequence
from math import log

from storybible.text.likeness import fragments

MOST_SENTENCES = 3
# A quote takes in another sentence only for this much more of the claim's wording.
COST_OF_A_SENTENCE = 0.12
# What it counts for that a quote is among the lines from which the claim was made.
NEAR_THE_SOURCE = 0.15
MOST_TRIED = 3


class QuoteFinder:
    """Searches the sentences of one piece. A quote is a range of their numbers."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = [fragments(sentence) for sentence in sentences]
        counts = Counter(fragment for sentence in self._sentences for fragment in sentence)
        self._weights = {fragment: log(1 + len(sentences) / count) for fragment, count in counts.items()}
        self._unknown_weight = log(1 + len(sentences)) / 2

    def candidates(self, claim: str, source: range) -> list[range]:
        """Return the quotes to ask about, the best first. `source` holds the lines that the claim was made from."""
        wanted = fragments(claim)
        total = sum(self._weights.get(fragment, self._unknown_weight) for fragment in sorted(wanted)) or 1
        shared = [wanted & sentence for sentence in self._sentences]
        shares: dict[range, float] = {}
        for start in range(len(shared)):
            found: frozenset[str] = frozenset()
            for stop in range(start + 1, min(start + MOST_SENTENCES, len(shared)) + 1):
                found |= shared[stop - 1]
                shares[range(start, stop)] = sum(map(self._weights.__getitem__, sorted(found))) / total

        def merit(quote: range) -> float:
            is_near = quote[0] in source or quote[-1] in source
            return shares[quote] - COST_OF_A_SENTENCE * len(quote) + NEAR_THE_SOURCE * is_near

        ranked = sorted(shares, key=merit, reverse=True)
        chosen = ranked[:1]
        # If that fails, the wording was a poor guide. Wider quotes are likelier to hold the fact, or a name.
        for quote in (q for q in ranked if len(q) == min(MOST_SENTENCES, len(shared))):
            if len(chosen) < MOST_TRIED and sum(all(n not in c for c in chosen) for n in quote) > 1:
                chosen.append(quote)
        return chosen
