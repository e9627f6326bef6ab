"""The project as readers may see it.

The bible is assembled again from the visible passages alone, so a spoiler cannot survive in a merged wording,
an alias or a count. If the spoilers cannot be told for certain, nothing of the story is shown.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon
from storybible.bible.evidence import Verifier
from storybible.bible.model import Bible, Standing
from storybible.cache.freshness import is_current, match_entries
from storybible.cache.model import Cache, Entry
from storybible.errors import StoryBibleError
from storybible.names.mentions import MentionFinder
from storybible.project import Part, Project
from storybible.site.readers.marks import marked_spoilers
from storybible.site.readers.masking import for_readers
from storybible.story.model import Story
from storybible.story.routes.queries import Routes
from storybible.text.lexicon import looks_english
from storybible.text.words import folded, words
from storybible.wording import did_you_mean


def reader_edition(project: Project) -> Project:
    story, routes, canon = project.story, project.routes, project.canon
    problems = {**_doubts(project), **project.problems}
    if not story or not routes or Part.CANON in problems:
        return replace(
            project, story=None, routes=None, cache=None, canon=Canon(), bible=Bible(), problems=problems
        )

    marked = [story.passages[name] for name in (*marked_spoilers(story), *canon.spoilers)]
    hidden = routes.only_through(name for passage in marked for name in (passage.name, *passage.parts))
    shown = {n: for_readers(p, hidden) for n, p in story.passages.items() if n not in hidden}
    visible = replace(
        story,
        passages=shown,
        start=story.start if story.start in shown else None,
        findings=(),
        scripts=tuple(for_readers(script, hidden) for script in story.scripts),
        menu=tuple(name for name in story.menu if name in shown),
    )
    cut = [name for name in shown if any(link.target in hidden for link in routes.links_out(name))]
    visible_routes = Routes(
        visible, canon.starts, canon.links, canon.default_route, cut, routes.marks, routes.play
    )

    return _told_by(project, story, visible, visible_routes, hidden)


def without_endings(project: Project) -> Project:
    """Empty the endings of a reader edition. The routes still lead to them, and nothing is known from them."""
    story, routes = project.story, project.routes
    if not story or not routes:
        return project
    veiled = veiled_passages(routes)
    emptied = {
        name: replace(story.passages[name], prose="", conditionals=(), speakers=(), label_spans=(), tags=())
        for name in veiled
    }
    return _told_by(project, story, replace(story, passages={**story.passages, **emptied}), routes, veiled)


def veiled_passages(routes: Routes) -> frozenset[str]:
    return routes.only_through(routes.endings)


def _told_by(
    project: Project, story: Story, visible: Story, routes: Routes, hidden: frozenset[str]
) -> Project:
    """Put the bible together again from what is `visible` of the `story`."""
    shown = visible.passages.keys() - hidden
    prose = "".join(folded(visible.passages[name].prose) for name in sorted(shown))
    spoils = _spoiler_test(project.bible, story, hidden, prose)
    canon = _visible_canon(project.canon, hidden, spoils)
    cache = project.cache and _visible_cache(project.cache, story, visible, hidden, spoils)
    bible = assemble(visible, routes, cache, canon, project.settings.options.constant_share)
    facts = tuple(
        f._replace(evidence=f.verified, stale=False) for f in bible.facts if f.verified or not f.evidence
    )
    subjects = {name for fact in facts for name in (fact.subject, fact.related)}
    entities = {
        name: replace(entity, aliases=tuple(alias for alias in entity.aliases if folded(alias) in prose))
        for name, entity in bible.entities.items()
        if entity.passages or name in subjects
    }
    summaries = {
        name: line for name, line in bible.summaries.items() if name in shown and not spoils(line.text)
    }
    bible = Bible(entities, facts, bible.mentions, summaries=summaries)
    return replace(project, story=visible, routes=routes, cache=cache, canon=canon, bible=bible)


def _doubts(project: Project) -> dict[Part, StoryBibleError]:
    story, canon = project.story, project.canon
    if story is None:
        error = StoryBibleError(
            "The reader edition needs the story, to tell which facts are spoilers.",
            remedy="Set `story:` in mkdocs.yml to the story's file or folder.",
            file=project.settings.cache,
        )
        return {Part.STORY: error} if project.cache else {}
    for index, name in enumerate(canon.spoilers):
        if name not in story.passages:
            error = StoryBibleError(
                f"The spoiler “{name}” is not a passage, so it cannot be hidden.{did_you_mean(name, story.passages)}",
                remedy="Correct its name, or remove it.",
                file=canon.file,
                line=canon.line_of(("spoilers", index)),
            )
            return {Part.CANON: error}
    return {}


def _spoiler_test(
    bible: Bible, story: Story, hidden: frozenset[str], visible: str
) -> Callable[[str | None], bool]:
    """Return a test for text that uses a name, or a word of their own, that only the hidden passages use."""
    behind = "".join(folded(story.passages[name].prose) for name in hidden)
    secret: dict[str, str] = {}
    for entity in bible.entities.values():
        spellings = (entity.name, *entity.aliases)
        unseen_forms = [spelling for spelling in spellings if folded(spelling) not in visible]
        only_there = len(unseen_forms) == len(spellings) and not hidden.isdisjoint(entity.passages)
        secret |= {
            spelling: entity.name for spelling in unseen_forms if only_there or folded(spelling) in behind
        }
    finder = MentionFinder(secret)
    sources = (
        text for name in hidden for text in (name, story.passages[name].prose, story.passages[name].source)
    )
    unseen = {word for text in sources for word in words(text)}.difference(visible.split())
    coined = {word for word in unseen if word.isalpha() and not looks_english(word)}
    borrowed = {
        folded(text) for p in story.passages.values() for text, setter in p.borrowed if setter in hidden
    }
    phrases = [phrase for phrase in borrowed if phrase not in visible]

    def spoils(text: str | None) -> bool:
        if not text:
            return False
        return bool(
            finder.find(text) or coined.intersection(words(text)) or any(p in folded(text) for p in phrases)
        )

    return spoils


def _visible_canon(canon: Canon, hidden: frozenset[str], spoils: Callable[[str | None], bool]) -> Canon:
    names = {}
    for name, entry in canon.names.items():
        # Whoever is unmasked in a spoiler keeps the name that readers know.
        if spellings := [spelling for spelling in (name, *entry.aliases) if not spoils(spelling)]:
            summary = None if spoils(name) or spoils(entry.summary) else entry.summary
            names[spellings[0]] = entry.model_copy(update={"aliases": spellings[1:], "summary": summary})
    add = [
        a
        for a in canon.add
        if a.passage not in hidden and not any(map(spoils, (a.fact, a.about, a.related, *a.changes.values())))
    ]
    spoiling = [c for c in canon.correct if spoils(c.to) or spoils(c.move_to)]
    return canon.model_copy(
        update={
            "names": names,
            "add": add,
            "correct": [c for c in canon.correct if c not in spoiling],
            "reject": [*canon.reject, *spoiling],
            "summaries": {name: line for name, line in canon.summaries.items() if name not in hidden},
            "routes": {name: route for name, route in canon.routes.items() if hidden.isdisjoint(route)},
        }
    )


def _visible_cache(
    cache: Cache, story: Story, visible: Story, hidden: frozenset[str], spoils: Callable[[str | None], bool]
) -> Cache:
    """Keep only facts whose every quote stands in a visible passage."""
    matched, verifier = match_entries(story, cache), Verifier(visible)
    entries: dict[str, Entry] = {}
    for key, entry in cache.passage_extractions.items():
        home = matched[key].name if key in matched else None
        if home in hidden:
            continue
        facts = [
            fact
            for fact in entry.facts
            if not any(
                map(spoils, (fact.fact, fact.subject, fact.related, *(e.said_by for e in fact.evidence)))
            )
            and {e.standing for e in verifier.check(fact.evidence, home)} == {Standing.VERIFIED}
        ]
        entities = [entity for entity in entry.entities if not spoils(entity.name)]
        update: dict[str, Any] = {"facts": facts, "entities": entities, "set_aside": []}
        if home and is_current(entry, matched[key]) and visible.passages[home].prose != matched[key].prose:
            # Its rating still holds for what is left of the passage. Its summary may tell what was masked.
            update |= {"content_hash": visible.passages[home].content_hash, "summary": None}
        entries[key] = entry.model_copy(update=update)
    # These two are looked up by the statements of visible facts, so they can add nothing hidden.
    joins = {"same_facts": cache.same_facts, "profile_sentences": cache.profile_sentences}
    return Cache(meta=cache.meta, passage_extractions=entries).model_copy(update=joins)
