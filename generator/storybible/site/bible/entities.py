"""An index and a page for each character, place and thing."""

from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup

from storybible.bible.model import Bible, Entity
from storybible.bible.profiles import says_what_it_is
from storybible.names.model import Kind
from storybible.site.bible.entity_page import entity_page, first_words, lasting_facts
from storybible.site.context import FOLDERS, Context
from storybible.site.outputs import Embed, Output, Page

LEADING_CARDS = 12

Extra = Callable[[Context, Entity], Markup]


def outputs(context: Context, extras: Sequence[Extra]) -> Iterator[Output]:
    """`extras` are the sections that other parts of the site add to a character's page."""
    bible = context.project.bible
    yield from indexes(context)
    for kind in FOLDERS:
        for entity in ranked(bible, kind):
            sections = [extra(context, entity) for extra in extras] if kind is Kind.CHARACTER else []
            yield entity_page(context, entity, sections)
            yield Embed("card", entity.name, card(context, entity))
        for candidate in (c for c in bible.candidates if c.kind is kind):
            opening = first_words(context, candidate, bible.doubtful_mentions)
            body = context.render(
                "bible/candidate.md",
                candidate=candidate,
                opening=opening,
                first_words=opening and opening.text,
                facts=bible.about(candidate.name),
            )
            yield Page(context.candidate_path(candidate), candidate.name, body, in_search=False)


def indexes(context: Context) -> Iterator[Page]:
    bible = context.project.bible
    for kind, folder in FOLDERS.items():
        entities, doubtful = ranked(bible, kind), [c for c in bible.candidates if c.kind is kind]
        simulated = [entity for entity in entities if _is_only_simulated(context, entity)]
        told = [entity for entity in entities if entity not in simulated]
        if entities or doubtful:
            body = context.render(
                "bible/entities.md",
                cards=[card(context, entity) for entity in told[:LEADING_CARDS]],
                rest=sorted(told[LEADING_CARDS:], key=lambda entity: entity.name.casefold()),
                simulated=simulated,
                kind=kind,
                candidates=[each for each in doubtful if not (each.meant or each.is_a_label)],
            )
            yield Page(folder, folder.capitalize(), body, in_nav=True, told=context.begun)


def ranked(bible: Bible, kind: Kind) -> list[Entity]:
    """Put first those that appear most, and have most said of them; a name counts for more than a noun."""

    def weight(entity: Entity) -> int:
        return (len(entity.passages) + len(bible.about(entity.name))) * (1 if entity.name.islower() else 2)

    return sorted((e for e in bible.entities.values() if e.kind is kind), key=weight, reverse=True)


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
