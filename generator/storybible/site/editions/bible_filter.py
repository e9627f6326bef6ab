"""Assembles the bible again from the visible part of a story, with the cache and canon filtered to match.

Nothing is edited out of a finished bible, so a spoiler cannot survive in a merged wording, an alias or a count.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from storybible.bible.assemble import assemble
from storybible.bible.canon import Addition, Canon
from storybible.bible.evidence import QuoteVerifier
from storybible.bible.model import Bible, QuoteStatus
from storybible.cache.freshness import is_current, match_entries
from storybible.cache.model import Cache, CacheEntry
from storybible.project import Project
from storybible.routes.queries import Routes
from storybible.site.editions.spoiler_detector import SpoilerDetector
from storybible.story.model import Story
from storybible.text.words import folded


def with_filtered_bible(
    project: Project,
    visible: Story,
    routes: Routes,
    hidden: Collection[str],
    detector: SpoilerDetector,
    involved: Collection[str] = (),
) -> Project:
    """The author's notes on entities `involved` in a spoiler are dropped, as they could paraphrase it."""
    assert project.story is not None

    def is_involved(spelling: str | None) -> bool:
        entity = project.bible.find(spelling or "")
        return entity is not None and entity.name in involved

    canon = _visible_canon(project.canon, hidden, detector, is_involved)
    cache = project.cache and _visible_cache(project.cache, project.story, visible, hidden, detector)
    notes = (note for note in project.story.notes if note.is_public and not detector.reveals(*note.texts))
    visible = replace(visible, notes=tuple(notes))
    bible = assemble(visible, routes, cache, canon, project.settings.options.constant_share)
    facts = tuple(
        f._replace(evidence=f.verified, stale=False, formerly=())
        for f in bible.facts
        if f.verified or not f.evidence
    )
    subjects = {name for fact in facts for name in (fact.subject, fact.related)}
    entities = {
        name: replace(entity, aliases=tuple(a for a in entity.aliases if folded(a) in detector.visible_text))
        for name, entity in bible.entities.items()
        if entity.passages or name in subjects
    }
    summaries = {
        name: line
        for name, line in bible.summaries.items()
        if name in visible.passages and name not in hidden and not detector.reveals(line.text)
    }
    bible = Bible(
        entities,
        facts,
        bible.mentions,
        summaries=summaries,
        cues=bible.cues,
        teller=bible.teller,
        notes=bible.notes,
    )
    return replace(project, story=visible, routes=routes, cache=cache, canon=canon, bible=bible)


def _visible_canon(
    canon: Canon,
    hidden: Collection[str],
    detector: SpoilerDetector,
    is_involved: Callable[[str | None], bool],
) -> Canon:
    names = {}
    for name, entry in canon.names.items():
        # If the main name is a spoiler, the first safe alias takes its place.
        if spellings := [spelling for spelling in (name, *entry.aliases) if not detector.reveals(spelling)]:
            may_tell = not entry.public and (is_involved(name) or detector.may_reveal(entry.summary))
            summary = None if may_tell or detector.reveals(name, entry.summary) else entry.summary
            names[spellings[0]] = entry.model_copy(update={"aliases": spellings[1:], "summary": summary})

    def is_safe(added: Addition) -> bool:
        texts = (added.fact, added.about, added.related, *added.changes.values())
        if added.passage in hidden or detector.reveals(*texts):
            return False
        is_vouched_for = added.public or added.quote
        return bool(is_vouched_for) or not (detector.may_reveal(*texts) or any(map(is_involved, texts[1:3])))

    spoiling = [c for c in canon.correct if detector.reveals(c.to, c.move_to)]
    summaries = {
        n: line for n, line in canon.summaries.items() if n not in hidden and not detector.may_reveal(line)
    }
    return canon.model_copy(
        update={
            "names": names,
            "add": list(filter(is_safe, canon.add)),
            "correct": [c for c in canon.correct if c not in spoiling],
            "reject": [*canon.reject, *spoiling],
            "summaries": summaries,
            "routes": {
                name: route for name, route in canon.routes.items() if not any(n in hidden for n in route)
            },
        }
    )


def _visible_cache(
    cache: Cache, story: Story, visible: Story, hidden: Collection[str], detector: SpoilerDetector
) -> Cache:
    """Keep only facts whose every quote is found in visible text."""
    matched, verifier = match_entries(story, cache), QuoteVerifier(visible)
    entries: dict[str, CacheEntry] = {}
    for key, entry in cache.passage_extractions.items():
        home = matched[key].name if key in matched else None
        if home in hidden:
            continue
        facts = [
            fact
            for fact in entry.facts
            if not detector.reveals(
                fact.fact, fact.subject, fact.related, fact.value, *(e.said_by for e in fact.evidence)
            )
            and {e.standing for e in verifier.check(fact.evidence, home)} == {QuoteStatus.VERIFIED}
        ]
        entities = [entity for entity in entry.entities if not detector.reveals(entity.name)]
        update: dict[str, Any] = {"facts": facts, "entities": entities, "set_aside": []}
        if home and is_current(entry, matched[key]) and visible.passages[home].prose != matched[key].prose:
            # Its rating still holds for what is left of the passage. Its summary may tell what was masked.
            left = folded(visible.passages[home].prose)
            update |= {"content_hash": visible.passages[home].content_hash, "summary": None}
            update["entities"] = [entity for entity in entities if folded(entity.name) in left]
        entries[key] = entry.model_copy(update=update)
    # These two are looked up by the statements of visible facts, so they can add nothing hidden.
    joins = {"same_facts": cache.same_facts, "profile_sentences": cache.profile_sentences}
    # That two names are one person can be a twist, so an answer stays only if readers see all that it was made from.
    whole = {
        name for name, passage in visible.passages.items() if passage.prose == story.passages[name].prose
    }
    answers = {key: answer for key, answer in cache.name_answers.items() if whole.issuperset(answer.passages)}
    return Cache(meta=cache.meta, passage_extractions=entries, name_answers=answers).model_copy(update=joins)
