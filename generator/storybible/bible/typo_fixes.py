"""Applies a name's corrected spelling to stale cache entries, so that fixing a typo needs no new extraction."""

import re
from collections.abc import Mapping
from itertools import chain, combinations, islice
from typing import TypeVar

from pydantic import BaseModel
from rapidfuzz.distance import DamerauLevenshtein

from storybible.cache.freshness import has_changed
from storybible.cache.model import CacheEntry
from storybible.story.model import Passage, digest
from storybible.text.quotes import locate
from storybible.text.words import capitalised_words, folded

MAX_EDIT_DISTANCE = 2
SHORTEST_NAME = 3
MOST_CHARACTERS_HASHED = 30_000_000

_ModelT = TypeVar("_ModelT", bound=BaseModel)


def with_names_respelt(
    entries: Mapping[str, CacheEntry], matched: Mapping[str, Passage]
) -> Mapping[str, CacheEntry]:
    changed = {key: passage for key, passage in matched.items() if has_changed(entries[key], passage)}
    return {key: _respelt(entry, changed[key]) if key in changed else entry for key, entry in entries.items()}


def _respelt(entry: CacheEntry, passage: Passage) -> CacheEntry:
    """Replace each name that has left the passage, if exactly one similar word in it fits."""
    quotes = [evidence.quote for fact in entry.facts for evidence in fact.evidence]
    named = [
        *entry.misspelt,
        *(entity.name for entity in entry.entities),
        *(fact.subject or "" for fact in entry.facts),
    ]
    present = dict.fromkeys(word[0] for word in capitalised_words(passage.prose))
    used = dict.fromkeys(word[0] for text in (*named, *quotes) for word in capitalised_words(text))
    fixes: dict[str, str] = {}
    for wrong in used:
        if len(wrong) < SHORTEST_NAME or folded(wrong) in folded(passage.prose):
            continue
        pattern = re.compile(rf"\b{re.escape(wrong)}\b")
        affected = list(filter(pattern.search, quotes))
        most_edits = min(MAX_EDIT_DISTANCE, len(wrong) // 3)
        # A word fits if substituting it makes one of the affected quotes match the passage again.
        fitting = [
            word
            for word in present
            if DamerauLevenshtein.distance(wrong, word) <= most_edits
            if not affected or any(locate(pattern.sub(word, quote), passage.prose) for quote in affected)
        ]
        if len(fitting) == 1:
            entry = _replaced(entry, pattern, fitting[0])
            fixes[fitting[0]] = wrong
    if fixes and _differs_only_by(fixes, entry.content_hash, passage.prose):
        entry.content_hash, entry.stale = passage.content_hash, False
    return entry


def _differs_only_by(fixes: Mapping[str, str], stored: str | None, prose: str) -> bool:
    """Search for the uses of the right spellings that, put wrong again, give the text that was read."""
    uses = [word for word in re.finditer(r"\w+", prose) if word[0] in fixes]
    subsets = (each for size in range(1, len(uses) + 1) for each in combinations(uses, size))
    for subset in islice(subsets, MOST_CHARACTERS_HASHED // len(prose)):
        edges = [0, *(edge for word in subset for edge in word.span()), len(prose)]
        kept = (prose[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        wrong = (*(fixes[word[0]] for word in subset), "")
        if digest("".join(chain.from_iterable(zip(kept, wrong, strict=True)))) == stored:
            return True
    return False


def _replaced(entry: CacheEntry, wrong: re.Pattern[str], right: str) -> CacheEntry:
    def respell(record: _ModelT, *fields: str, **others: object) -> _ModelT:
        texts = {field: wrong.sub(right, text) for field in fields if (text := getattr(record, field))}
        return record.model_copy(update=texts | others)

    facts = []
    for fact in entry.facts:
        evidence = [respell(each, "quote", "said_by") for each in fact.evidence]
        formerly = [*fact.formerly, fact.fact]
        facts.append(
            respell(fact, "fact", "subject", "related", "value", evidence=evidence, formerly=formerly)
        )
    return respell(entry, entities=[respell(entity, "name") for entity in entry.entities], facts=facts)
