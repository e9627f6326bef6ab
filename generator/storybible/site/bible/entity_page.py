"""The page of one character, place or thing."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from storybible.bible.model import Bible, Candidate, Category, Entity, Fact
from storybible.bible.scenes import Line
from storybible.cache.model import Deed, FactType
from storybible.continuity.details import Detail
from storybible.continuity.introductions import introduces
from storybible.findings import Quote
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.site.bible.fact_lists import Group, best_first, by_branch
from storybible.site.bible.fates import Fold, facts_in, fate_folds
from storybible.site.context import Context
from storybible.site.outputs import Page
from storybible.story.model import Passage
from storybible.text.sentences import sentence_around
from storybible.text.words import Mention
from storybible.wording import capitalised

LEADING_FACTS = 6
MOST_COMPANIONS = 8
MOST_LINES = 4
MOST_VALUES = 4
LINE_LENGTHS = range(25, 200)
PASSAGES_SEARCHED = 10
SENTENCE_REACH = 300
SEARCH_BOOSTS = {Kind.CHARACTER: 100, Kind.PLACE: 30, Kind.THING: 10}

Extra = Callable[[Context, Entity], Markup]


@dataclass(frozen=True)
class Parts:
    """An entity's facts, each in the first part of the page that has a place for it."""

    lasting: list[Fact]
    ties: list[Fact]
    learnt: list[Fact]
    constant: list[Fact]
    unchosen: list[Fact]
    branches: list[Group]


@dataclass(frozen=True)
class Presence:
    """`met` gives each companion with the passages that they share."""

    scenes: Sequence[str]
    mentions: list[str]
    lines: list[Line]
    line_count: int
    met: list[tuple[str, list[str]]]


def entity_page(context: Context, entity: Entity, extras: Sequence[Extra]) -> Page:
    return Page(
        context.entity_path(entity.name) or "",
        capitalised(entity.name),
        partial(_write, context, entity, extras),
        boost=SEARCH_BOOSTS[entity.kind],
        told=context.bits(lambda progress: progress.of_entity(entity)),
    )


def _write(context: Context, entity: Entity, extras: Sequence[Extra]) -> str:
    bible, routes = context.project.bible, context.project.routes
    facts, lasting = bible.about(entity.name), lasting_facts(bible, entity)
    happenings = [fact for fact in facts if not fact.type.is_lasting]
    ties = best_first(fact for fact in facts if fact.type is not FactType.EVENT and fact.related)
    learnt = [fact for fact in facts if fact.attribute == Deed.LEARNS and fact.subject == entity.name]
    constant = [fact for fact in happenings if fact.category is Category.CONSTANT]
    zero_action = [fact for fact in happenings if fact.zero_action and entity.kind is Kind.CHARACTER]
    variable = [fact for fact in happenings if fact.category is Category.VARIABLE]
    folds = [] if context.is_without_endings else fate_folds(context, entity)
    printed = {fact.id for fact in facts_in(folds)}

    def unprinted(wanted: Iterable[Fact]) -> list[Fact]:
        found = [fact for fact in wanted if fact.id not in printed]
        printed.update(fact.id for fact in found)
        return found

    presence = _presence(context, entity)
    opening = first_words(context, entity, bible.mentions)
    return context.render(
        "bible/entity.md",
        entity=entity,
        reach=routes.count(entity.passages) if routes and routes.is_complete else None,
        profile=context.profiles.get(entity.name, []),
        opening=opening,
        details=_details(context, entity),
        fates=_fates(context, entity, folds),
        parts=Parts(
            unprinted(lasting),
            unprinted(ties),
            unprinted(learnt),
            unprinted(constant),
            unprinted(zero_action),
            by_branch(unprinted(variable)),
        ),
        presence=presence,
        leading=LEADING_FACTS,
        sections=[extra(context, entity) for extra in extras],
        # Authors' own copies of the template use these.
        lasting=lasting,
        first_words=opening.text if opening and not lasting else None,
        ties=ties,
        companions=[(name, len(shared)) for name, shared in presence.met],
        learnt=learnt,
        constant=constant,
        zero_action=zero_action,
        branches=by_branch(variable),
    )


def lasting_facts(bible: Bible, entity: Entity) -> list[Fact]:
    return best_first(fact for fact in bible.about(entity.name) if fact.type.is_lasting and not fact.related)


def first_words(
    context: Context, entity: Entity | Candidate, mentions: Mapping[str, Sequence[Mention]]
) -> Quote | None:
    """Return the sentence that introduces an entity, or else the first to name it."""
    uses = [
        (context.passages[name], mention)
        for name in context.nearest_first(entity.passages)[:PASSAGES_SEARCHED]
        if name in context.passages
        for mention in mentions.get(name, ())
        if mention.name == entity.name
    ]
    told = [use for use in uses if _is_told_of(*use)]
    for passage, mention in [*(use for use in told if introduces(*use)), *told, *uses][:1]:
        start, end = sentence_around(passage.prose, mention.start, mention.end, SENTENCE_REACH)
        return Quote(passage.prose[start:end], passage.name)
    return None


def _is_told_of(passage: Passage, mention: Mention) -> bool:
    """Tell whether a name is in a sentence, and is neither called out nor part of a link's label."""
    if passage.narration[mention.start] == " " and passage.prose.endswith(", ", 0, mention.start):
        return False
    return passage.is_in_a_sentence(mention.start) and not any(
        link.label in passage.prose[max(mention.end - len(link.label), 0) : mention.start + len(link.label)]
        for link in passage.links
        if link.label
    )


def _details(context: Context, entity: Entity) -> dict[str, list[Detail]]:
    found = context.project.continuity.details.get(entity.name, []) if entity.kind is Kind.CHARACTER else []
    return {label: same[:MOST_VALUES] for label, same in grouped((d.label, d) for d in found).items()}


def _fates(context: Context, entity: Entity, folds: list[Fold]) -> Markup:
    """For readers, this one part of the page is drawn from the story with its endings."""
    whole, late, aliases = context.whole, [], []
    if context.is_without_endings and (known := whole.project.bible.find(entity.name)):
        folds = fate_folds(whole, known)
        shown = {fact.id for fact in facts_in(folds)}
        told = (
            fact for fact in whole.project.bible.about(known.name) if fact.passages and fact.id not in shown
        )
        late = [fact for fact in told if context.veiled.issuperset(fact.passages)]
        aliases = [
            name for name in (known.name, *known.aliases) if name not in (entity.name, *entity.aliases)
        ]
    if not (folds or late or aliases):
        return Markup()
    is_folded = context.is_without_endings
    return whole.render("bible/fates.html", folds=folds, late=late, aliases=aliases, is_folded=is_folded)


def _presence(context: Context, entity: Entity) -> Presence:
    scenes = context.project.continuity.scenes
    present = (
        scenes.of(entity.name) if entity.kind is Kind.CHARACTER and context.passages else entity.passages
    )
    shared = grouped((name, p) for p in present for name in scenes.cast.get(p, ()) if name != entity.name)
    most_met = Counter({name: len(passages) for name, passages in shared.items()}).most_common(
        MOST_COMPANIONS
    )
    lines = scenes.lines_of(entity.name)
    fitting = [line for line in lines if len(line.words) in LINE_LENGTHS] or lines
    distinct = list({line.words: line for line in reversed(fitting)}.values())[::-1]
    there = set(present)
    return Presence(
        present,
        [name for name in entity.passages if name not in there],
        distinct[:: len(distinct) // MOST_LINES or 1][:MOST_LINES],
        len(lines),
        [(name, shared[name]) for name, _ in most_met],
    )
