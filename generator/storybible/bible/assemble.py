"""Story, cache and canon in; the bible out."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from storybible.bible import categories
from storybible.bible.canon import Canon
from storybible.bible.cast import Cast, name_key
from storybible.bible.corrections import apply_canon, set_aside, unknown_passages
from storybible.bible.deletions import DELETED, without_deleted
from storybible.bible.evidence import Verifier
from storybible.bible.imported import FROM_A_LINK, Labels, is_loose, listed_once
from storybible.bible.merging import join_retold, merge
from storybible.bible.model import Bible, Fact, SetAside, Standing, Summary
from storybible.bible.respelling import respelt
from storybible.cache.freshness import freshness_findings, has_changed, match_entries
from storybible.cache.model import SUMMARY_KEY, Cache, Entry, FactType, StoredFact
from storybible.grouping import grouped
from storybible.names.finding import find_names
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
    stored = cache or Cache()
    prose = _prose(story, routes)
    matched = match_entries(story, stored) if story else {}
    entries, labels, verifier = respelt(stored.passage_extractions, matched), Labels(story), Verifier(story)
    size = sum(entry.size for entry in entries.values())
    entries = without_deleted(entries, matched, verifier) if story else entries
    homes = {key: matched[key].name if key in matched else None if story else key for key in entries}
    homes[SUMMARY_KEY] = None
    speakers = (name for passage in story.passages.values() for name in passage.speakers) if story else ()
    cast = _gather_cast(prose, entries, homes, canon, speakers, labels)
    declared = (spelling for name, entry in canon.names.items() for spelling in (name, *entry.aliases))
    slips = tuple(find_slips(prose, cast.names, declared, canon.ignore))
    for slip in slips:
        if not any(entry.covers(slip.wrong.wordings, slip.right.wordings) for entry in canon.intended):
            cast.put_right(slip)

    facts: list[Fact] = []
    aside = [DELETED] * (size - sum(entry.size for entry in entries.values()))
    for key, entry in entries.items():
        aside += [SetAside(s.fact, s.reason, homes[key], s.quote) for s in entry.set_aside]
    for raw, fact in _read_facts(entries, homes, matched, cast, verifier):
        if cast.is_ignored(raw.subject) or not raw.fact.strip():
            aside.append(set_aside(fact, IGNORED if raw.fact.strip() else BLANK))
        else:
            facts.append(fact._replace(is_loose=True) if fact.is_imported and is_loose(fact) else fact)
    corrected = apply_canon(facts, canon, cast, verifier)
    kept: list[Fact] = []
    for fact in corrected.facts:
        if fact.is_imported and not fact.by_author and labels.is_behind(fact):
            aside.append(set_aside(fact, FROM_A_LINK))
        else:
            kept.append(fact)
    merged = join_retold(merge(kept), stored.same_facts)
    categorise = categories.by_routes(routes, constant_share) if routes else categories.as_stored(stored)
    shown = _in_story_order(merged, prose if story else None, categorise)

    subjects = {name for fact in shown for name in (fact.subject, fact.related) if name}
    bible = cast.index(prose, subjects)
    findings = corrected.findings
    if story:
        spelled = {name_key(prose[p][m.start : m.end]) for p, found in bible.mentions.items() for m in found}
        findings += [*cast.unmatched(canon, spelled, subjects), *unknown_passages(canon, story)]
        findings += freshness_findings(story, cache, matched) if cache else ()
    return replace(
        bible,
        facts=shown,
        set_aside=(*aside, *corrected.set_aside),
        findings=tuple(findings),
        stored=size,
        merged=len(kept) - len(merged),
        summaries=_summaries(entries, matched, canon),
        slips=slips,
    )


def _summaries(
    entries: Mapping[str, Entry], matched: Mapping[str, Passage], canon: Canon
) -> dict[str, Summary]:
    """A model's line counts only for the text that it read."""
    lines = {p.name: entries[key].summary for key, p in matched.items() if not has_changed(entries[key], p)}
    read = {name: Summary(line) for name, line in lines.items() if line}
    return read | {name: Summary(line, by_author=True) for name, line in canon.summaries.items()}


def _prose(story: Story | None, routes: Routes | None) -> dict[str, str]:
    if story is None:
        return {}
    passages = (story.passages[name] for name in (routes.order if routes else story.passages))
    return {passage.name: passage.prose for passage in passages if passage.role is not Role.CODE}


def _gather_cast(
    prose: Mapping[str, str],
    entries: Mapping[str, Entry],
    homes: Mapping[str, str | None],
    canon: Canon,
    speakers: Iterable[str],
    labels: Labels,
) -> Cast:
    text = prose
    if not prose and not any(entry.entities for key, entry in entries.items() if key != SUMMARY_KEY):
        # The oldest caches list no entities, but their quotes are the story's words.
        quotes = (e.quote for entry in entries.values() for fact in entry.facts for e in fact.evidence)
        text = {"": "\n\n".join(dict.fromkeys(quotes))}
    cast = Cast(find_names(text, speakers))
    passing = {name_key(name) for name in _passing_things(entries) if not cast.resolve(name)}
    for key, entry in entries.items():
        for entity in entry.entities:
            if name_key(entity.name) not in passing:
                cast.list_entity(entity.name, entity.kind, homes[key])
    for key, entry in entries.items():
        for fact in entry.facts:
            kind = Kind.THING if fact.type in (FactType.SETTING, FactType.WORLD_RULE) else Kind.CHARACTER
            for name in filter(None, (fact.subject, fact.related)):
                if name_key(name) not in passing:
                    cast.list_entity(name, kind, homes[key], vote=False)
    for name in listed_once(entries) if prose else ():
        cast.doubt(name, is_a_label=False)
    for name in {e.name for entry in entries.values() if entry.model is None for e in entry.entities}:
        if labels.is_only_a_label(name):
            cast.doubt(name, is_a_label=True)
    cast.apply(canon)
    additions = [name for fact in canon.add for name in (fact.about, fact.related)]
    for name in filter(None, (*additions, *(correction.move_to for correction in canon.correct))):
        if not cast.is_ignored(name):
            cast.list_entity(name, Kind.CHARACTER if name[0].isupper() else Kind.THING, None, vote=False)
    return cast


def _passing_things(entries: Mapping[str, Entry]) -> Iterator[str]:
    """Yield the places and things of which a model noted only one fact. Without a name, they get no page.

    Readings that stored no answers had a page for each, and those addresses are kept.
    """
    facts = (fact for entry in entries.values() for fact in entry.facts)
    told = Counter(name_key(name) for fact in facts for name in (fact.subject, fact.related) if name)
    listed = grouped(
        (name_key(entity.name), (entity, entry)) for entry in entries.values() for entity in entry.entities
    )
    for key, listings in listed.items():
        if told[key] == 1 and all(e.kind is not Kind.CHARACTER and entry.answers for e, entry in listings):
            yield listings[0][0].name


def _read_facts(
    entries: Mapping[str, Entry],
    homes: Mapping[str, str | None],
    matched: Mapping[str, Passage],
    cast: Cast,
    verifier: Verifier,
) -> Iterator[tuple[StoredFact, Fact]]:
    finders = cast.finders()
    for key, entry in entries.items():
        stale = has_changed(entry, matched[key]) if key in matched else entry.stale
        for raw in entry.facts:
            evidence = verifier.check(raw.evidence, homes[key])
            told = [e.passage for e in evidence if e.standing is Standing.VERIFIED]
            told = told or [e.passage for e in evidence] or [homes[key]]
            subject, related = cast.resolve(raw.subject), cast.resolve(raw.related)
            # Older tools left subjects out. In our own entries, no subject means a fact about the world.
            if entry.model is None and (not subject or raw.type is FactType.RELATIONSHIP):
                subject, related = _parties(raw, subject, related, cast, finders)
            condition = (raw.model_extra or {}).get("condition")
            passages, related = (
                tuple(dict.fromkeys(filter(None, told))),
                None if related == subject else related,
            )
            fact = Fact(
                "",
                subject,
                raw.fact.strip(),
                _fitting(raw.type, subject, cast) if subject and entry.answers else raw.type,
                tuple(
                    e._replace(said_by=cast.resolve(e.said_by) or "") if e.said_by else e for e in evidence
                ),
                passages,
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


def _fitting(fact_type: FactType, subject: str, cast: Cast) -> FactType:
    """A model sorts a statement without knowing whether "Skerrow" is a person or a place."""
    if fact_type is FactType.WORLD_RULE and cast.is_one_person(subject):
        return FactType.IDENTITY
    if fact_type not in (FactType.IDENTITY, FactType.SETTING):
        return fact_type
    return FactType.IDENTITY if cast.kind_of(subject) is Kind.CHARACTER else FactType.SETTING


def _parties(
    raw: StoredFact, subject: str | None, related: str | None, cast: Cast, finders: tuple[MentionFinder, ...]
) -> tuple[str | None, str | None]:
    """Work out from its statement whom a fact is about: whoever opens it, or else its first character."""
    mentions = sorted((m for finder in finders for m in finder.find(raw.fact)), key=lambda m: m.start)
    people = [m.name for m in mentions if cast.kind_of(m.name) is Kind.CHARACTER]
    if subject is None and mentions and folded(raw.fact[: mentions[0].start]).strip() in ("", "the"):
        subject = mentions[0].name
    if subject is None and people and raw.type in (FactType.IDENTITY, FactType.EVENT):
        subject = people[0]
    if raw.type is FactType.RELATIONSHIP:
        related = related or next((name for name in people if name != subject), None)
    return subject, related


def _in_story_order(
    facts: list[Fact], prose: Mapping[str, str] | None, categorise: Callable[[Fact], Fact]
) -> tuple[Fact, ...]:
    rank: dict[str | None, int] = {name: index for index, name in enumerate(prose or ())}
    last = len(rank)
    finished = []
    for fact in facts:
        evidence, passages = fact.evidence, [p for p in fact.passages if prose is None or p in rank]
        if evidence[1:] or passages[1:]:
            evidence = tuple(
                sorted(
                    evidence,
                    key=lambda e: (e.standing is not Standing.VERIFIED, rank.get(e.passage, last), e.start),
                )
            )
            passages.sort(key=lambda p: rank.get(p, 0))
        fact_id = _id_of(fact.subject, fact.type.is_lasting, fact.statement)
        finished.append(categorise(fact._replace(id=fact_id, evidence=evidence, passages=tuple(passages))))

    def position(fact: Fact) -> tuple[int, int]:
        passage = rank.get(fact.passages[0], last) if fact.passages else last
        return passage, fact.evidence[0].start if fact.evidence else 0

    return tuple(sorted(finished, key=position))


def _id_of(subject: str | None, is_lasting: bool, statement: str) -> str:
    return hashlib.sha256(f"{subject}\n{is_lasting}\n{statement}".encode()).hexdigest()[:10]
