"""Converts an unversioned cache to the current format, losing no fact."""

from collections.abc import Iterable
from typing import Any

from storybible.cache.legacy import fragments
from storybible.cache.legacy.model import SUMMARY_KEY, Aggregate, OldCache, OldEntity, OldEntry, OldFact
from storybible.cache.model import Cache, CacheEntry, FactType, Meta, StoredEntity, StoredFact, StoredSetAside
from storybible.names.model import Kind
from storybible.text.words import folded

SAYS_NOTHING = "It says only that the name is in the story"

_KINDS = {"characters": Kind.CHARACTER, "locations": Kind.PLACE}
_TYPES = {kind.value: kind for kind in FactType} | {
    "world_rules": FactType.WORLD_RULE,
    "identity": FactType.IDENTITY,
}
_HAPPENINGS = {"variable", "variables", "zero_action_state"}
# One older tool took a fact's first capitalised word for its character.
_NOT_NAMES = {"if", "unknown", "the", "a", "an", "when", "player", "there", "she", "he", "they", "it"}
_LABELS = ("Location: ", "Item: ", "Organization: ", "Concept: ")


def migrate(old: OldCache) -> Cache:
    aggregates = [view for view in (old.categorized_facts, old.summarized_facts) if view]
    subjects = {
        folded(fact.fact): name for view in aggregates for _, name, fact in view.facts() if _is_name(name)
    }
    entries: dict[str, CacheEntry] = {}
    for key, entry in old.passage_extractions.items():
        taken = entry.passage_name in entries or entry.passage_name in old.passage_extractions
        entries[key if taken else entry.passage_name or key] = _entry(entry, subjects)
    summary = _summary_entry(aggregates, old.passage_extractions.values())
    if not summary.is_unread:
        entries[SUMMARY_KEY] = summary
    view = aggregates[0].model_dump(exclude_defaults=True) if aggregates else {}
    last = old.meta.get("last_extracted")
    return Cache(
        meta=Meta(last_extracted=last if isinstance(last, str) else None),
        passage_extractions=entries,
        categorized_facts={key: value for key, value in view.items() if key != "per_passage"},
    )


def _entry(old: OldEntry, subjects: dict[str, str | None]) -> CacheEntry:
    entry = CacheEntry(content_hash=old.content_hash, extracted_at=old.extracted_at)
    entry.facts = [_fact(fact, _type(fact), subjects.get(folded(fact.fact))) for fact in old.facts]
    for group, entities in old.entities.items():
        for entity in entities:
            _add_entity(entry, entity, _KINDS.get(group, Kind.THING))
    return entry


def _add_entity(entry: CacheEntry, entity: OldEntity, kind: Kind) -> None:
    kept = _without_none(title=entity.title, mentions=entity.mentions or None)
    entry.entities.append(StoredEntity(name=entity.name, kind=kind, **kept))
    for fact in entity.facts:
        statement = fragments.sentence(fact.fact, entity.name)
        if fragments.says_nothing(fact.fact):
            quote = fact.evidence[0].quote if fact.evidence else ""
            entry.set_aside.append(StoredSetAside(fact=statement, reason=SAYS_NOTHING, quote=quote))
        else:
            fact_type = fragments.type_of(fact.fact, entity.name, kind)
            entry.facts.append(_fact(fact.model_copy(update={"fact": statement}), fact_type, entity.name))


def _summary_entry(aggregates: list[Aggregate], entries: Iterable[OldEntry]) -> CacheEntry:
    """Collect the facts and names that are in the aggregate views but in no passage's entry."""
    known: set[str] = set()
    named: set[str] = set()
    for entry in entries:
        known.update(folded(fact.fact) for fact in entry.facts)
        for entity in (entity for group in entry.entities.values() for entity in group):
            named.add(folded(entity.name))
            known.update(folded(fact.fact) for fact in entity.facts)
    summary = CacheEntry()
    for view in aggregates:
        for section, name, fact in view.facts():
            # The views repeat an entity's fact as "Quay: is tidal", and a bare name as "Location: Quay".
            repeats = folded(fact.fact) in known or folded(fact.fact.partition(": ")[2]) in known
            if not repeats and not (named and fact.fact.startswith(_LABELS)):
                known.add(folded(fact.fact))
                fact_type = FactType.EVENT if section in _HAPPENINGS else _TYPES.get(section, _type(fact))
                summary.facts.append(_fact(fact, fact_type, name if _is_name(name) else None))
        if not named:
            names = [name for name in view.characters if _is_name(name)]
            summary.entities += [StoredEntity(name=name, kind=Kind.CHARACTER) for name in names]
    return summary


def _fact(old: OldFact, fact_type: FactType, subject: str | None) -> StoredFact:
    kept = _without_none(condition=old.condition, confidence=old.confidence)
    return StoredFact(
        fact=old.fact, subject=old.subject or subject, type=fact_type, evidence=old.evidence, **kept
    )


def _without_none(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _type(fact: OldFact) -> FactType:
    labels = fact.type.casefold().split("|")
    if _HAPPENINGS & {fact.category.casefold(), *labels}:
        return FactType.EVENT
    fallback = FactType.SETTING if fact.category.casefold() == "constant" else FactType.EVENT
    return next((_TYPES[label] for label in labels if label in _TYPES), fallback)


def _is_name(name: str | None) -> bool:
    return name is not None and name.casefold() not in _NOT_NAMES
