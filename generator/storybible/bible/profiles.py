"""Character profiles: a few sentences on each main character, made only from facts that the bible shows."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from storybible.bible.legacy_facts import content_words, quote_support
from storybible.bible.model import Bible, Fact
from storybible.cache.model import FactType, statements_key
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.text.lexicon import POSSESSED_RELATIVE
from storybible.text.stems import stem

MOST_PROFILES = 12
MOST_FACTS = 6
MOST_IMPORTED_FACTS = 4
MOST_FACTS_IN_A_SENTENCE = 3
GOOD_QUOTE_SUPPORT = 0.5
_SAYS_WHAT_IT_IS = re.compile(r"(?:\S+ ){1,3}(?:is|was) (?:an?|the) ")
# Legacy tools stored events as identities: “Odo is the one who …”, or a fragment with no verb.
_MISFILED_EVENT = re.compile(r"^[^:]+: |\bis the \w+ who ")
_OF_A_RELATIVE = re.compile(rf"(?:[A-Z]\S* )*\S+{POSSESSED_RELATIVE}")
_TYPES = (FactType.IDENTITY, FactType.RELATIONSHIP, FactType.HISTORY)


@dataclass(frozen=True)
class Sentence:
    """Its facts all come from the same passages, so it can be shown or hidden as a whole."""

    text: str
    facts: tuple[Fact, ...]

    @property
    def routes(self) -> int | None:
        return self.facts[0].routes


def profiles(bible: Bible, worded: Mapping[str, str]) -> dict[str, tuple[Sentence, ...]]:
    """Use a model's joined sentence while all its facts are unchanged, or else each fact's own statement.

    Those told on most routes come first.
    """

    def sentences(group: tuple[Fact, ...]) -> Iterator[Sentence]:
        if text := worded.get(statements_key(fact.statement for fact in group)):
            yield Sentence(text, group)
        else:
            yield from (Sentence(fact.statement, (fact,)) for fact in group)

    return {
        name: tuple(sentence for group in groups for sentence in sentences(group))
        for name, groups in profile_groups(bible).items()
    }


def profile_groups(bible: Bible) -> dict[str, list[tuple[Fact, ...]]]:
    """Choose each main character's facts, in groups that one sentence may join."""
    usable = grouped((fact.subject, fact) for fact in bible.facts if _is_usable(fact))
    people = [e for e in bible.entities.values() if e.kind is Kind.CHARACTER and usable.get(e.name, [])[1:]]
    main = sorted(people, key=lambda e: len(e.passages) + len(usable[e.name]), reverse=True)[:MOST_PROFILES]
    return {entity.name: list(_groups(usable[entity.name])) for entity in main}


def says_what_it_is(fact: Fact) -> bool:
    return bool(_SAYS_WHAT_IT_IS.match(fact.statement))


def _is_usable(fact: Fact) -> bool:
    is_sound = fact.by_author or (fact.is_trusted and not fact.stale and fact.said_by is None)
    is_their_own = fact.by_author or fact.related or not _OF_A_RELATIVE.match(fact.statement)
    is_conditional = any(evidence.condition for evidence in fact.evidence)
    return bool(is_sound and is_their_own) and fact.type in _TYPES and not is_conditional


def _groups(facts: list[Fact]) -> Iterator[tuple[Fact, ...]]:
    def importance(fact: Fact) -> tuple[bool, bool, int, bool, int]:
        job, routes = fact.attribute == "job", fact.routes or 0
        return not job, not fact.attribute, -routes, not says_what_it_is(fact), _TYPES.index(fact.type)

    checked = sorted((fact for fact in facts if not fact.is_imported), key=importance)
    chosen = checked[:MOST_FACTS] or list(islice(_best_imported(facts), MOST_IMPORTED_FACTS))
    by_quote = grouped((fact.evidence, fact) for fact in chosen).values()
    groups = grouped((fact.passages, fact) for alike in by_quote for fact in alike).values()
    for group in sorted(groups, key=lambda group: -(group[0].routes or 0)):
        for start in range(0, len(group), MOST_FACTS_IN_A_SENTENCE):
            yield tuple(group[start : start + MOST_FACTS_IN_A_SENTENCE])


def _best_imported(facts: list[Fact]) -> Iterator[Fact]:
    """Imported facts have no attributes and often repeat. Yield the best supported, skipping any that shares a stem."""

    def score(fact: Fact) -> tuple[bool, bool, float]:
        share = quote_support(fact)
        is_defining = says_what_it_is(fact) or bool(fact.related)
        return share > GOOD_QUOTE_SUPPORT, is_defining, share * len(content_words(fact))

    said: set[str] = set()
    for fact in sorted(
        (f for f in facts if not _MISFILED_EVENT.search(f.statement)), key=score, reverse=True
    ):
        if said.isdisjoint(stems := set(map(stem, content_words(fact)))):
            said |= stems
            yield fact
