"""Carrying a corrected misspelling over to the cache, so that it needs no model to go away."""

import re
from collections.abc import Mapping

from rapidfuzz.distance import DamerauLevenshtein

from storybible.cache.freshness import has_changed
from storybible.cache.model import Entry, StoredFact
from storybible.story.model import Passage
from storybible.text.quotes import locate
from storybible.text.words import capitalised_words, folded

MOST_SLIPS = 2
SHORTEST_NAME = 3


def respelt(entries: Mapping[str, Entry], matched: Mapping[str, Passage]) -> Mapping[str, Entry]:
    changed = {key: passage for key, passage in matched.items() if has_changed(entries[key], passage)}
    return {key: _respelt(entry, changed[key]) if key in changed else entry for key, entry in entries.items()}


def _respelt(entry: Entry, passage: Passage) -> Entry:
    quotes = [evidence.quote for fact in entry.facts for evidence in fact.evidence]
    named = [*(entity.name for entity in entry.entities), *(fact.subject or "" for fact in entry.facts)]
    present = dict.fromkeys(word[0] for word in capitalised_words(passage.prose))
    used = dict.fromkeys(word[0] for text in (*named, *quotes) for word in capitalised_words(text))
    for wrong in (
        word for word in used if len(word) >= SHORTEST_NAME and folded(word) not in folded(passage.prose)
    ):
        pattern = re.compile(rf"\b{re.escape(wrong)}\b")
        showing = list(filter(pattern.search, quotes))
        near = [
            word
            for word in present
            if DamerauLevenshtein.distance(wrong, word) <= min(MOST_SLIPS, len(wrong) // 3)
        ]
        # The proof is a quote that the passage holds once the name is put right.
        fitting = [
            word
            for word in near
            if not showing or any(locate(pattern.sub(word, quote), passage.prose) for quote in showing)
        ]
        if len(fitting) == 1:
            entry = _replaced(entry, pattern, fitting[0])
    return entry


def _replaced(entry: Entry, wrong: re.Pattern[str], right: str) -> Entry:
    def fact(old: StoredFact) -> StoredFact:
        texts = {key: getattr(old, key) for key in ("fact", "subject", "related", "value")}
        evidence = [
            e.model_copy(
                update={
                    "quote": wrong.sub(right, e.quote),
                    "said_by": e.said_by and wrong.sub(right, e.said_by),
                }
            )
            for e in old.evidence
        ]
        update = {key: text and wrong.sub(right, text) for key, text in texts.items()}
        return old.model_copy(update=update | {"evidence": evidence, "formerly": [*old.formerly, old.fact]})

    entities = [
        entity.model_copy(update={"name": wrong.sub(right, entity.name)}) for entity in entry.entities
    ]
    return entry.model_copy(update={"entities": entities, "facts": list(map(fact, entry.facts))})
