"""Deduplicates facts.

String similarity alone is unsafe, because a dropped “not” leaves two sentences 98% alike. Two statements merge only
if they have the same words in the same order, but for one added word that cannot change the meaning.
Paraphrases merge only where a model has said, during extraction, that they are one fact.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rapidfuzz import fuzz

from storybible.bible.model import Fact
from storybible.cache.model import statements_key
from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.text.words import folded, words

MIN_SIMILARITY = 90

_Key = tuple[str, ...]
_FILLERS = frozenset({"a", "an", "the", "also", "very", "located", "situated"})
_CHANGES_MEANING = re.compile(
    r"not?|never|nor|neither|none|nothing|nobody|cannot|t|non|un|without|hardly|barely|rarely|seldom|scarcely|"
    r"almost|nearly|only|once|formerl?y?|ex|late|step|half|grand|great|fake|false|falsely|allegedly|"
    r"supposedly|perhaps|maybe|may|might|would|could|should|if|was|were|is|are|by|s|"
    r"mrs?|ms|miss|mx|dr|sir|lady|lord|master|young|old|jr|sr|"
    r"\d\w*|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|"
    r"fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|dozen|first|second|third|\w+th|twice|few|many"
)
_SPELLINGS = ((re.compile(r"(?<=\w{3})our$"), "or"), (re.compile(r"^gray$"), "grey"))


def merge(facts: Iterable[Fact]) -> list[Fact]:
    """Return one fact for each group of duplicates, in the fullest wording, with all their evidence."""
    groups = grouped(((fact.subject, fact.type.is_lasting, _key(fact.statement)), fact) for fact in facts)
    fuller: dict[tuple[str | None, bool, _Key], list[list[Fact]]] = {}
    for (subject, lasting, _), group in groups.items():
        for key in _shorter_keys(group[0].statement):
            if (subject, lasting, key) in groups:
                fuller.setdefault((subject, lasting, key), []).append(group)
    # Shortest first, so that a group has its own duplicates by the time it joins a fuller one.
    for identity in sorted(filter(fuller.__contains__, groups), key=lambda identity: len(identity[2])):
        candidates = fuller[identity]
        # "Her brother" cannot join "her older brother" if the story also has "her younger brother".
        if len(candidates) == 1:
            short, full = groups[identity][0], candidates[0][0]
            if fuzz.ratio(short.statement, full.statement, processor=str.casefold) >= MIN_SIMILARITY:
                candidates[0].extend(groups.pop(identity))
    return [_combine(group) for group in groups.values()]


def merge_paraphrases(facts: list[Fact], same_facts: Mapping[str, bool]) -> list[Fact]:
    """Merge the facts that a model found to be one, under the longest wording."""
    pairs = [key.split("-") for key, is_same in same_facts.items() if is_same]
    if not pairs:
        return facts
    partners = grouped(link for pair in pairs for link in zip(pair, reversed(pair), strict=True))
    groups: list[list[Fact]] = []
    group_of: dict[tuple[str | None, bool, str], list[Fact]] = {}
    for fact in facts:
        digest, kind = statements_key([fact.statement]), (fact.subject, fact.type.is_lasting)
        group = next((group_of[*kind, d] for d in partners.get(digest, ()) if (*kind, d) in group_of), [])
        if not group:
            groups.append(group)
        group.append(fact)
        group_of[*kind, digest] = group
    return [_combine(sorted(group, key=lambda fact: -len(fact.statement))) for group in groups]


@memoize
def _key(statement: str) -> _Key:
    key = (_one_spelling(word) for word in words(statement) if word not in _FILLERS)
    return tuple(key) or (statement,)


@lru_cache(maxsize=50_000)
def _one_spelling(word: str) -> str:
    for pattern, spelling in _SPELLINGS:
        word = pattern.sub(spelling, word)
    return word


@memoize
def _shorter_keys(statement: str) -> tuple[_Key, ...]:
    """Return each key that results from dropping one word that cannot change the meaning."""
    key, names = _key(statement), set(words(" ".join(w for w in statement.split() if not w.islower())))
    return tuple(
        key[:index] + key[index + 1 :]
        for index, word in enumerate(key)
        if word.isascii() and word not in names and not _CHANGES_MEANING.fullmatch(word)
    )


def _combine(group: list[Fact]) -> Fact:
    if len(group) == 1:
        return group[0]
    lead = next((fact for fact in group if fact.by_author), group[0])
    valued = next((fact for fact in group if fact.attribute and not lead.by_author), lead)
    same_words = (fact for fact in group if folded(fact.statement) == folded(lead.statement))
    return lead._replace(
        attribute=valued.attribute,
        value=valued.value,
        when=next((fact.when for fact in group if fact.when), None),
        evidence=tuple(dict.fromkeys(evidence for fact in group for evidence in fact.evidence)),
        passages=tuple(dict.fromkeys(passage for fact in group for passage in fact.passages)),
        related=next((fact.related for fact in (lead, *group) if fact.related), None),
        stale=all(fact.stale for fact in group),
        is_imported=all(fact.is_imported for fact in group),
        is_loose=all(fact.is_loose for fact in group),
        worded_in=tuple(dict.fromkeys(p for fact in same_words for p in fact.worded_in or fact.passages)),
    )
