"""An index and a page for each character, place and thing."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from markupsafe import Markup

from storybible.bible.model import Bible, Candidate, Category, Entity, Fact
from storybible.cache.model import Deed, FactType
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.site.bible.fact_lists import best_first, by_branch
from storybible.site.context import FOLDERS, Context
from storybible.site.outputs import Embed, Output, Page
from storybible.text.sentences import sentence_around
from storybible.text.words import Mention
from storybible.wording import capitalised

LEADING_FACTS = 6
LEADING_CARDS = 12
MOST_COMPANIONS = 8
SENTENCE_REACH = 300

_SAYS_WHAT_IT_IS = re.compile(r"(?:\S+ ){1,3}(?:is|was) (?:an?|the) ")

Extra = Callable[[Context, Entity], Markup]


def outputs(context: Context, extras: Sequence[Extra]) -> Iterator[Output]:
    """`extras` are the sections that other parts of the site add to a character's page."""
    bible = context.project.bible
    characters_in = grouped((name, e.name) for e in ranked(bible, Kind.CHARACTER) for name in e.passages)
    for kind, folder in FOLDERS.items():
        entities = ranked(bible, kind)
        doubtful = [] if context.for_readers else [c for c in bible.candidates if c.kind is kind]
        if not (entities or doubtful):
            continue
        cards = {entity.name: card(context, entity) for entity in entities}
        simulated = [entity for entity in entities if _is_only_simulated(context, entity)]
        told = [entity for entity in entities if entity not in simulated]
        body = context.render(
            "bible/entities.md",
            cards=[cards[entity.name] for entity in told[:LEADING_CARDS]],
            rest=sorted(told[LEADING_CARDS:], key=lambda entity: entity.name.casefold()),
            simulated=simulated,
            kind=kind,
            candidates=[candidate for candidate in doubtful if not candidate.meant],
        )
        yield Page(folder, folder.capitalize(), body, in_nav=True)
        for entity in entities:
            sections = [extra(context, entity) for extra in extras] if kind is Kind.CHARACTER else []
            yield _page(context, entity, characters_in, sections)
            yield Embed("card", entity.name, cards[entity.name])
        for candidate in doubtful:
            first_words = _first_words(context, candidate, bible.doubtful_mentions)
            body = context.render("bible/candidate.md", candidate=candidate, first_words=first_words)
            yield Page(context.candidate_path(candidate), candidate.name, body, in_search=False)


def ranked(bible: Bible, kind: Kind) -> list[Entity]:
    """Put first those that appear most, and have most said of them; a name counts for more than a noun."""

    def weight(entity: Entity) -> int:
        return (len(entity.passages) + len(bible.about(entity.name))) * (1 if entity.name.islower() else 2)

    return sorted((e for e in bible.entities.values() if e.kind is kind), key=weight, reverse=True)


def card(context: Context, entity: Entity) -> Markup:
    shown, _ = context.apart_from_endings(_lasting(context.project.bible, entity))
    trusted = [fact for fact in shown if fact.verified or fact.by_author]
    lead = next(
        (fact for fact in trusted if _SAYS_WHAT_IT_IS.match(fact.statement)), next(iter(trusted), None)
    )
    return context.render(
        "parts/card.html", entity=entity, lead=lead, profile=context.profiles.get(entity.name, [])
    )


def _is_only_simulated(context: Context, entity: Entity) -> bool:
    project = context.project
    in_story = entity.passages or project.bible.about(entity.name)
    return not in_story and entity.name in project.simulations.character_names


def _lasting(bible: Bible, entity: Entity) -> list[Fact]:
    return best_first(fact for fact in bible.about(entity.name) if fact.type.is_lasting and not fact.related)


def _first_words(
    context: Context, entity: Entity | Candidate, mentions: Mapping[str, Sequence[Mention]]
) -> str | None:
    """Return the sentence in which the story first names an entity, for a page that has no facts to lead with."""
    story = context.project.story
    for passage in entity.passages[:1]:
        for mention in mentions.get(passage, ()):
            if story and mention.name == entity.name and passage not in context.veiled:
                start, end = sentence_around(
                    story.passages[passage].prose, mention.start, mention.end, SENTENCE_REACH
                )
                return story.passages[passage].prose[start:end]
    return None


def _page(
    context: Context, entity: Entity, characters_in: dict[str, list[str]], sections: list[Markup]
) -> Page:
    bible, routes = context.project.bible, context.project.routes
    facts = bible.about(entity.name)
    lasting = _lasting(bible, entity)
    happenings = [fact for fact in facts if not fact.type.is_lasting]
    companions = Counter(
        name for p in entity.passages for name in characters_in.get(p, ()) if name != entity.name
    )
    body = context.render(
        "bible/entity.md",
        entity=entity,
        reach=routes.count(entity.passages) if routes and routes.is_complete else None,
        profile=context.profiles.get(entity.name, []),
        lasting=lasting,
        first_words=None if lasting else _first_words(context, entity, bible.mentions),
        leading=LEADING_FACTS,
        ties=best_first(fact for fact in facts if fact.type is not FactType.EVENT and fact.related),
        companions=companions.most_common(MOST_COMPANIONS),
        learnt=[fact for fact in facts if fact.attribute == Deed.LEARNS and fact.subject == entity.name],
        constant=[fact for fact in happenings if fact.category is Category.CONSTANT],
        zero_action=[fact for fact in happenings if fact.zero_action and entity.kind is Kind.CHARACTER],
        branches=by_branch(fact for fact in happenings if fact.category is Category.VARIABLE),
        sections=sections,
    )
    return Page(context.entity_path(entity.name) or "", capitalised(entity.name), body)
