"""Assembling the bible again from part of a story.

Nothing is edited out of a finished bible, so a spoiler cannot survive in a merged wording, an alias or a count.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from storybible.bible.assemble import assemble
from storybible.bible.canon import Addition, Canon
from storybible.bible.evidence import Verifier
from storybible.bible.model import Bible, Standing
from storybible.cache.freshness import is_current, match_entries
from storybible.cache.model import Cache, Entry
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
    secrets: SpoilerDetector,
    involved: Collection[str] = (),
) -> Project:
    """The author's own words on those who are `involved` in a spoiler could tell it in any words, and are dropped."""
    assert project.story is not None

    def is_involved(spelling: str | None) -> bool:
        entity = project.bible.find(spelling or "")
        return entity is not None and entity.name in involved

    canon = _visible_canon(project.canon, hidden, secrets, is_involved)
    cache = project.cache and _visible_cache(project.cache, project.story, visible, hidden, secrets)
    bible = assemble(visible, routes, cache, canon, project.settings.options.constant_share)
    facts = tuple(
        f._replace(evidence=f.verified, stale=False, formerly=())
        for f in bible.facts
        if f.verified or not f.evidence
    )
    subjects = {name for fact in facts for name in (fact.subject, fact.related)}
    entities = {
        name: replace(entity, aliases=tuple(a for a in entity.aliases if folded(a) in secrets.visible_text))
        for name, entity in bible.entities.items()
        if entity.passages or name in subjects
    }
    summaries = {
        name: line
        for name, line in bible.summaries.items()
        if name in visible.passages and name not in hidden and not secrets.are_in(line.text)
    }
    bible = Bible(entities, facts, bible.mentions, summaries=summaries)
    return replace(project, story=visible, routes=routes, cache=cache, canon=canon, bible=bible)


def _visible_canon(
    canon: Canon, hidden: Collection[str], secrets: SpoilerDetector, is_involved: Callable[[str | None], bool]
) -> Canon:
    names = {}
    for name, entry in canon.names.items():
        # Whoever is unmasked in a spoiler keeps the name that readers know.
        if spellings := [spelling for spelling in (name, *entry.aliases) if not secrets.are_in(spelling)]:
            may_tell = not entry.public and (is_involved(name) or secrets.may_be_in(entry.summary))
            summary = None if may_tell or secrets.are_in(name, entry.summary) else entry.summary
            names[spellings[0]] = entry.model_copy(update={"aliases": spellings[1:], "summary": summary})

    def is_safe(added: Addition) -> bool:
        texts = (added.fact, added.about, added.related, *added.changes.values())
        if added.passage in hidden or secrets.are_in(*texts):
            return False
        is_vouched_for = added.public or added.quote
        return bool(is_vouched_for) or not (secrets.may_be_in(*texts) or any(map(is_involved, texts[1:3])))

    spoiling = [c for c in canon.correct if secrets.are_in(c.to, c.move_to)]
    summaries = {
        n: line for n, line in canon.summaries.items() if n not in hidden and not secrets.may_be_in(line)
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
    cache: Cache, story: Story, visible: Story, hidden: Collection[str], secrets: SpoilerDetector
) -> Cache:
    """Keep only facts whose every quote stands in visible text."""
    matched, verifier = match_entries(story, cache), Verifier(visible)
    entries: dict[str, Entry] = {}
    for key, entry in cache.passage_extractions.items():
        home = matched[key].name if key in matched else None
        if home in hidden:
            continue
        facts = [
            fact
            for fact in entry.facts
            if not secrets.are_in(
                fact.fact, fact.subject, fact.related, fact.value, *(e.said_by for e in fact.evidence)
            )
            and {e.standing for e in verifier.check(fact.evidence, home)} == {Standing.VERIFIED}
        ]
        entities = [entity for entity in entry.entities if not secrets.are_in(entity.name)]
        update: dict[str, Any] = {"facts": facts, "entities": entities, "set_aside": []}
        if home and is_current(entry, matched[key]) and visible.passages[home].prose != matched[key].prose:
            # Its rating still holds for what is left of the passage. Its summary may tell what was masked.
            left = folded(visible.passages[home].prose)
            update |= {"content_hash": visible.passages[home].content_hash, "summary": None}
            update["entities"] = [entity for entity in entities if folded(entity.name) in left]
        entries[key] = entry.model_copy(update=update)
    # These two are looked up by the statements of visible facts, so they can add nothing hidden.
    joins = {"same_facts": cache.same_facts, "profile_sentences": cache.profile_sentences}
    return Cache(meta=cache.meta, passage_extractions=entries).model_copy(update=joins)
