"""An index and a page for each character, place and thing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from markupsafe import Markup

from storybible.bible.model import Bible, Candidate, Entity
from storybible.bible.profiles import says_what_it_is
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.site.addresses import FOLDERS
from storybible.site.bible.entity_page import ExtraSection, entity_page, lasting_facts
from storybible.site.context import Context
from storybible.site.outputs import READERS, Embed, Output, Page

LEADING_CARDS = 12


def outputs(context: Context, extras: Sequence[ExtraSection]) -> Iterator[Output]:
    """`extras` are the sections that other parts of the site add to a character's page."""
    bible = context.project.bible
    yield from indexes(context)
    for kind in FOLDERS:
        for entity in ranked(bible, kind):
            yield entity_page(context, entity, extras if kind is Kind.CHARACTER else ())
            yield Embed("card", entity.name, partial(card, context, entity), READERS)
        for candidate in (c for c in bible.candidates if c.kind is kind):
            write = partial(_candidate, context, candidate)
            yield Page(
                context.edition.addresses.names[candidate.name], candidate.name, write, in_search=False
            )


def indexes(context: Context) -> Iterator[Page]:
    bible = context.project.bible
    everyone: tuple[Entity | Candidate, ...] = (*bible.entities.values(), *bible.candidates)
    for kind, folder in FOLDERS.items():
        if any(each.kind is kind for each in everyone):
            yield Page(
                folder,
                folder.capitalize(),
                partial(_index, context, kind),
                in_nav=True,
                told=context.told.always,
                audience=READERS,
            )


def _index(context: Context, kind: Kind) -> str:
    bible = context.project.bible
    entities = ranked(bible, kind)
    in_story = [entity for entity in entities if not _is_only_simulated(context, entity)]
    # Under Read up to, leaving the leading names out of the list would reveal who is going to matter.
    is_whole_list = bool(context.progress and in_story[LEADING_CARDS:])
    return context.render(
        "bible/entities.md",
        cards=leading_cards(context, in_story, LEADING_CARDS),
        is_whole_list=is_whole_list,
        rest=sorted(
            in_story if is_whole_list else in_story[LEADING_CARDS:], key=lambda entity: entity.name.casefold()
        ),
        simulated=[entity for entity in entities if _is_only_simulated(context, entity)],
        kind=kind,
        candidates=[c for c in bible.candidates if c.kind is kind and not (c.meant or c.is_a_label)],
    )


def _candidate(context: Context, candidate: Candidate) -> str:
    opening = context.project.continuity.excerpts.introduction(candidate)
    facts = context.project.bible.about(candidate.name)
    return context.render("bible/candidate.md", candidate=candidate, opening=opening, facts=facts)


def ranked(bible: Bible, kind: Kind) -> list[Entity]:
    """Sort by passages plus facts, the most first. A proper name counts double."""

    def weight(entity: Entity) -> int:
        return (len(entity.passages) + len(bible.about(entity.name))) * (1 if entity.name.islower() else 2)

    return sorted((e for e in bible.entities.values() if e.kind is kind), key=weight, reverse=True)


def leading_cards(context: Context, entities: Sequence[Entity], most: int) -> list[Markup]:
    """Render cards for the first `most` entities, and for any that Read up to ranks as high at an earlier stop."""
    bible, wanted = context.project.bible, {entity.name for entity in entities}

    def weights() -> dict[str, Counter[str]]:
        named = (
            (m.name, passage) for passage, found in bible.mentions.items() for m in found if m.name in wanted
        )
        return {name: Counter(passages) for name, passages in grouped(named).items()}

    leaders = context.told.ranks([entity.name for entity in entities[:most]], weights, most)
    cards = ((card(context, bible.entities[name]), places) for name, places in leaders.items())
    return [
        Markup(f'<div class="sb-ranked"{places}>{html}</div>') if places else html for html, places in cards
    ]


def card(context: Context, entity: Entity) -> Markup:
    trusted = [fact for fact in lasting_facts(context.project.bible, entity) if fact.is_trusted]
    lead = next(filter(says_what_it_is, trusted), next(iter(trusted), None))
    return context.render(
        "parts/card.html", entity=entity, lead=lead, profile=context.profiles.get(entity.name, [])
    )


def _is_only_simulated(context: Context, entity: Entity) -> bool:
    project = context.project
    in_story = entity.passages or project.bible.about(entity.name)
    return not in_story and entity.name in project.simulations.character_names
