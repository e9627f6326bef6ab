"""Drops cached facts about text that is no longer in the story, so that no page shows them."""

from collections.abc import Mapping

from rapidfuzz import fuzz

from storybible.bible.evidence import QuoteVerifier
from storybible.bible.model import QuoteStatus, SetAside
from storybible.cache.freshness import has_changed, is_of_whole_story
from storybible.cache.model import CacheEntry, StoredEvidence
from storybible.story.model import Passage
from storybible.text.words import folded

DELETED = SetAside("", "It is from text that is no longer in the story")
"""A placeholder that counts a dropped statement without revealing it."""
REWORDED_SCORE = 75


def without_deleted(
    entries: Mapping[str, CacheEntry], matched: Mapping[str, Passage], verifier: QuoteVerifier
) -> dict[str, CacheEntry]:
    """Legacy entries misquote freely, so they are filtered only once their passage has gone."""

    def is_intact(key: str, entry: CacheEntry) -> bool:
        if key not in matched:
            return is_of_whole_story(key)
        return entry.model is None or not has_changed(entry, matched[key])

    return {
        key: entry if is_intact(key, entry) else _what_remains(entry, matched.get(key), verifier)
        for key, entry in entries.items()
    }


def _what_remains(entry: CacheEntry, passage: Passage | None, verifier: QuoteVerifier) -> CacheEntry:
    """Keep the facts whose quotes have only moved, or been lightly edited."""
    prose = folded(passage.prose) if passage else ""

    def remains(evidence: StoredEvidence) -> bool:
        placed = verifier.check([evidence], passage.name if passage else None)
        if any(each.standing is QuoteStatus.VERIFIED for each in placed):
            return True
        quote = folded(evidence.quote)
        return bool(placed and prose and fuzz.partial_ratio(quote, prose, score_cutoff=REWORDED_SCORE))

    facts = [
        fact.model_copy(update={"evidence": evidence})
        for fact in entry.facts
        if (evidence := list(filter(remains, fact.evidence)))
    ]
    subjects = {name for fact in facts for name in (fact.subject, fact.related)}
    update = {
        "facts": facts,
        "entities": [each for each in entry.entities if each.name in subjects or folded(each.name) in prose],
        "set_aside": [each for each in entry.set_aside if remains(StoredEvidence(quote=each.quote))],
    }
    return entry.model_copy(update=update)
