"""Verifies stored quotes against the story, and finds their positions."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from storybible.bible.model import Evidence, QuoteStatus
from storybible.cache.freshness import passage_id
from storybible.cache.model import StoredEvidence
from storybible.story.model import Passage, Role, Story
from storybible.text.quotes import ProseIndex, locate, split_joined_quotes, without_link_marks
from storybible.text.words import words

# A shorter quote could turn up in some other passage by chance.
FEWEST_WORDS_TO_SEARCH = 4
MOST_PLACES_FOR_A_QUOTE = 10


class QuoteVerifier:
    def __init__(self, story: Story | None) -> None:
        self._story = story
        self._passages = story.passages if story else {}

    def check(self, stored: Iterable[StoredEvidence], home: str | None) -> tuple[Evidence, ...]:
        """Look for each quote in the passage that it cites, then in `home` (its entry's passage), then anywhere."""
        found: list[Evidence] = []
        for item in stored:
            quote = without_link_marks(item.quote)
            if not quote.strip():
                continue
            if self._story is None:
                found.append(
                    Evidence(quote, item.passage or home, QuoteStatus.UNCHECKED, said_by=item.said_by)
                )
                continue
            cited = [passage for name in (item.passage, home) if (passage := self._passage(name))]
            placed = self._place(quote, cited) or self._place_in_pieces(quote, cited)
            if item.said_by is not None:
                placed = [evidence._replace(said_by=item.said_by) for evidence in placed]
            found += placed or [Evidence(quote, cited[0].name if cited else None, QuoteStatus.UNVERIFIED)]
        return tuple(dict.fromkeys(found) if found[1:] else found)

    def _place(self, quote: str, cited: list[Passage]) -> list[Evidence]:
        for passage in cited:
            if here := _evidence(quote, passage):
                return here
        if len(words(quote)) < FEWEST_WORDS_TO_SEARCH:
            return []
        holders = islice(self._index.passages_with(quote), MOST_PLACES_FOR_A_QUOTE)
        return [evidence for name in holders for evidence in _evidence(quote, self._passages[name])]

    def _place_in_pieces(self, quote: str, cited: list[Passage]) -> list[Evidence]:
        parts = split_joined_quotes(quote)
        placed = [self._place(part, cited) for part in parts] if len(parts) > 1 else []
        return [evidence for part in placed for evidence in part] if all(placed) else []

    def _passage(self, name: str | None) -> Passage | None:
        return (self._passages.get(name) or self._by_id.get(name)) if name else None

    @cached_property
    def _by_id(self) -> dict[str, Passage]:
        return {passage_id(name): passage for name, passage in self._passages.items()}

    @cached_property
    def _index(self) -> ProseIndex:
        return ProseIndex({name: p.prose for name, p in self._passages.items() if p.role is not Role.CODE})


def _evidence(quote: str, passage: Passage) -> list[Evidence]:
    span = locate(quote, passage.prose)
    if span is None:
        return []
    start, end = span
    guarded = start if passage.conditionals_at(start) else end - 1
    return [
        Evidence(
            passage.prose[start:end],
            passage.name,
            QuoteStatus.VERIFIED,
            start,
            end,
            passage.file_at(start),
            passage.line_at(start),
            passage.condition_at(guarded),
            spot=passage.spot_at(guarded),
        )
    ]
