"""Builds the bible from the story, the cache and the canon file."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from storybible.bible import categories
from storybible.bible.canon import Canon
from storybible.bible.cast import Cast, name_key
from storybible.bible.casting import build_cast
from storybible.bible.corrections import apply_canon, set_aside, unknown_passages
from storybible.bible.deduplication import merge, merge_paraphrases
from storybible.bible.deletions import DELETED, without_deleted
from storybible.bible.evidence import QuoteVerifier
from storybible.bible.legacy_facts import FROM_A_LINK, LabelIndex, is_loose
from storybible.bible.model import Bible, Evidence, Fact, QuoteStatus, SetAside, Summary
from storybible.bible.typo_fixes import with_names_respelt
from storybible.cache.freshness import freshness_findings, has_changed, match_entries
from storybible.cache.legacy.model import SUMMARY_KEY
from storybible.cache.model import Cache, CacheEntry, FactType, StoredFact
from storybible.grouping import grouped
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.names.slips import find_slips
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Role, Story
from storybible.text.words import folded

IGNORED = "It is about a name that you ignore in the canon file"
BLANK = "It has no statement"


def assemble(
    story: Story | None,
    routes: Routes | None,
    cache: Cache | None,
    canon: Canon,
    constant_share: float = categories.DEFAULT_CONSTANT_SHARE,
) -> Bible:
    """Refresh the cache's entries, resolve names, verify quotes, apply the canon, deduplicate and categorise."""
    stored = cache or Cache()
    prose = _prose(story, routes)
    matched = match_entries(story, stored) if story else {}
    labels, verifier = LabelIndex(story), QuoteVerifier(story)
    entries = respelt = with_names_respelt(stored.passage_extractions, matched)
    size = sum(entry.size for entry in entries.values())
    entries = without_deleted(entries, matched, verifier) if story else entries
    # The passage that each entry was extracted from. With no story, its key is taken on trust.
    homes = {key: matched[key].name if key in matched else None if story else key for key in entries}
    homes[SUMMARY_KEY] = None
    passages = [story.passages[name] for name in prose] if story else []
    cast = build_cast(
        passages, entries, homes, canon, stored.name_answers, labels, story.notes if story else ()
    )
    declared = (spelling for name, entry in canon.names.items() for spelling in (name, *entry.aliases))
    slips = tuple(find_slips(prose, cast.names, declared, canon.ignore))
    for slip in slips:
        if not any(entry.covers(slip.wrong.wordings, slip.right.wordings) for entry in canon.intended):
            cast.redirect_typo(slip)

    facts: list[Fact] = []
    aside = [DELETED] * (size - sum(entry.size for entry in entries.values()))
    for key, entry in entries.items():
        aside += [SetAside(s.fact, s.reason, homes[key], s.quote) for s in entry.set_aside]
    for raw, fact in _read_facts(entries, homes, matched, cast, verifier, prose):
        if cast.is_ignored(raw.subject) or not raw.fact.strip():
            aside.append(set_aside(fact, IGNORED if raw.fact.strip() else BLANK))
        else:
            facts.append(fact._replace(is_loose=True) if fact.is_imported and is_loose(fact) else fact)
    corrected = apply_canon(facts, canon, cast, verifier)
    kept: list[Fact] = []
    for fact in corrected.facts:
        if fact.is_imported and not fact.by_author and labels.is_sole_source_of(fact):
            aside.append(set_aside(fact, FROM_A_LINK))
        else:
            kept.append(fact)
    merged = merge_paraphrases(merge(kept), stored.same_facts)
    categorise = categories.by_routes(routes, constant_share) if routes else categories.as_stored(stored)
    shown = _finalise(merged, prose if story else None, categorise)

    subjects = {name for fact in shown for name in (fact.subject, fact.related) if name}
    bible = cast.index(prose, subjects, {passage.name: passage.cues for passage in passages if passage.cues})
    findings = corrected.findings
    if story:
        spelled = {name_key(prose[p][m.start : m.end]) for p, found in bible.mentions.items() for m in found}
        findings += [*cast.unmatched(canon, spelled, subjects), *unknown_passages(canon, story)]
        findings += freshness_findings(story, respelt, matched) if cache else ()
    return replace(
        bible,
        facts=shown,
        set_aside=(*aside, *corrected.set_aside),
        findings=tuple(findings),
        stored=size,
        merged=len(kept) - len(merged),
        summaries=_summaries(entries, matched, canon),
        slips=slips,
        notes=grouped((name, note) for note, own in cast.noted.items() if (name := cast.resolve(own[0]))),
        teller=teller if (teller := cast.teller) in bible.entities else None,
    )


def _summaries(
    entries: Mapping[str, CacheEntry], matched: Mapping[str, Passage], canon: Canon
) -> dict[str, Summary]:
    """A model's summary is dropped once its passage changes. The author's always wins."""
    lines = {p.name: entries[key].summary for key, p in matched.items() if not has_changed(entries[key], p)}
    read = {name: Summary(line) for name, line in lines.items() if line}
    return read | {name: Summary(line, by_author=True) for name, line in canon.summaries.items()}


def _prose(story: Story | None, routes: Routes | None) -> dict[str, str]:
    if story is None:
        return {}
    passages = (story.passages[name] for name in (routes.order if routes else story.passages))
    return {passage.name: passage.prose for passage in passages if passage.role is not Role.CODE}


def _read_facts(
    entries: Mapping[str, CacheEntry],
    homes: Mapping[str, str | None],
    matched: Mapping[str, Passage],
    cast: Cast,
    verifier: QuoteVerifier,
    prose: Mapping[str, str],
) -> Iterator[tuple[StoredFact, Fact]]:
    finders = cast.finders()
    for key, entry in entries.items():
        stale = has_changed(entry, matched[key]) if key in matched else entry.stale
        for raw in entry.facts:
            evidence = verifier.check(raw.evidence, homes[key])
            told = [e.passage for e in evidence if e.standing is QuoteStatus.VERIFIED]
            told = told or [e.passage for e in evidence] or [homes[key]]
            text, offset = next(((prose.get(e.passage or "", ""), e.start) for e in evidence), ("", 0))
            subject, related = (cast.owner_of(name, text, offset) for name in (raw.subject, raw.related))
            # Older tools left subjects out. In our own entries, no subject means a fact about the world.
            if entry.model is None and (not subject or raw.type is FactType.RELATIONSHIP):
                subject, related = _infer_parties(raw, subject, related, cast, finders)
            quotes = (e._replace(said_by=cast.resolve(e.said_by) or "") if e.said_by else e for e in evidence)
            condition = (raw.model_extra or {}).get("condition")
            related = None if related == subject else related
            fact = Fact(
                "",
                subject,
                raw.fact.strip(),
                _type_for_subject(raw.type, subject, cast)
                if subject and entry.has_loose_subjects
                else raw.type,
                tuple(quotes),
                tuple(dict.fromkeys(filter(None, told))),
                related,
                condition=condition if isinstance(condition, str) else None,
                stale=stale,
                attribute=raw.attribute,
                value=related if related and raw.value == raw.related else raw.value,
                formerly=tuple(raw.formerly),
                when=raw.when,
                is_imported=entry.model is None,
            )
            yield raw, fact


def _type_for_subject(fact_type: FactType, subject: str, cast: Cast) -> FactType:
    """Correct a fact's type: the model chose it without knowing whether "Skerrow" is a person or a place."""
    if fact_type is FactType.WORLD_RULE and cast.is_one_person(subject):
        return FactType.IDENTITY
    if fact_type not in (FactType.IDENTITY, FactType.SETTING):
        return fact_type
    return FactType.IDENTITY if cast.kind_of(subject) is Kind.CHARACTER else FactType.SETTING


def _infer_parties(
    raw: StoredFact, subject: str | None, related: str | None, cast: Cast, finders: tuple[MentionFinder, ...]
) -> tuple[str | None, str | None]:
    """Infer a legacy fact's subject, from the name that opens it or else its first character, and its other party."""
    mentions = sorted((m for finder in finders for m in finder.find(raw.fact)), key=lambda m: m.start)
    people = [m.name for m in mentions if cast.kind_of(m.name) is Kind.CHARACTER]
    if subject is None and mentions and folded(raw.fact[: mentions[0].start]).strip() in ("", "the"):
        subject = mentions[0].name
    if subject is None and people and raw.type in (FactType.IDENTITY, FactType.EVENT):
        subject = people[0]
    if raw.type is FactType.RELATIONSHIP:
        related = related or next((name for name in people if name != subject), None)
    return subject, related


def _finalise(
    facts: list[Fact], prose: Mapping[str, str] | None, categorise: Callable[[Fact], Fact]
) -> tuple[Fact, ...]:
    """Give each fact its id and category, and sort facts, passages and evidence into reading order."""
    rank: dict[str | None, int] = {name: index for index, name in enumerate(prose or ())}
    last = len(rank)
    finished = []

    def evidence_order(each: Evidence) -> tuple[bool, int, int]:
        return each.standing is not QuoteStatus.VERIFIED, rank.get(each.passage, last), each.start

    for fact in facts:
        evidence, passages = fact.evidence, [p for p in fact.passages if prose is None or p in rank]
        if evidence[1:] or passages[1:]:
            evidence = tuple(sorted(evidence, key=evidence_order))
            passages.sort(key=lambda p: rank.get(p, 0))
        identity = f"{fact.subject}\n{fact.type.is_lasting}\n{fact.statement}"
        fact_id = hashlib.sha256(identity.encode()).hexdigest()[:10]
        finished.append(categorise(fact._replace(id=fact_id, evidence=evidence, passages=tuple(passages))))

    def position(fact: Fact) -> tuple[int, int]:
        passage = rank.get(fact.passages[0], last) if fact.passages else last
        return passage, fact.evidence[0].start if fact.evidence else 0

    return tuple(sorted(finished, key=position))
