"""The page of one character, place or thing."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from storybible.bible.model import Bible, Category, Entity, Fact
from storybible.bible.scenes import SpokenLine
from storybible.cache.model import Deed, FactType
from storybible.continuity.details import CharacterDetail
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.site.bible.fact_lists import FactGroup, best_first, by_branch
from storybible.site.bible.fates import FateGroup, facts_in, fate_groups
from storybible.site.context import Context
from storybible.site.outputs import READERS, Page
from storybible.wording import capitalised

LEADING_FACTS = 6
MOST_COMPANIONS = 8
MOST_VALUES = 4
SEARCH_BOOSTS = {Kind.CHARACTER: 100, Kind.PLACE: 30, Kind.THING: 10}

ExtraSection = Callable[[Entity], Markup]


@dataclass(frozen=True)
class FactSections:
    """An entity's facts by section of the page. Each is only in the first section that it fits."""

    lasting: list[Fact]
    ties: list[Fact]
    learnt: list[Fact]
    constant: list[Fact]
    unchosen: list[Fact]
    branches: list[FactGroup]


@dataclass(frozen=True)
class Appearances:
    """Where an entity appears, and with whom.

    Attributes:
        scenes: The passages in which it is present; `mentions` are those that only name it.
        met: Each companion, with the passages that they share.
        ranks: Each companion's attributes from `ProgressMarks.ranks`.
    """

    scenes: Sequence[str]
    mentions: list[str]
    lines: list[SpokenLine]
    line_count: int
    met: list[tuple[str, list[str]]]
    ranks: dict[str, Markup]


def entity_page(context: Context, entity: Entity, extras: Sequence[ExtraSection]) -> Page:
    return Page(
        context.urls.entity_path(entity.name) or "",
        capitalised(entity.name),
        partial(_write, context, entity, extras),
        boost=SEARCH_BOOSTS[entity.kind],
        told=context.progress.of_entity(entity) if context.progress else None,
        audience=READERS,
    )


def _write(context: Context, entity: Entity, extras: Sequence[ExtraSection]) -> str:
    bible, routes = context.project.bible, context.project.routes
    facts, lasting = bible.about(entity.name), lasting_facts(bible, entity)
    happenings = [fact for fact in facts if not fact.type.is_lasting]
    ties = best_first(fact for fact in facts if fact.type is not FactType.EVENT and fact.related)
    learnt = [fact for fact in facts if fact.attribute == Deed.LEARNS and fact.subject == entity.name]
    constant = [fact for fact in happenings if fact.category is Category.CONSTANT]
    zero_action = [fact for fact in happenings if fact.zero_action and entity.kind is Kind.CHARACTER]
    variable = [fact for fact in happenings if fact.category is Category.VARIABLE]
    folds = fate_groups(context, entity) if context.whole is context else []
    printed = {fact.id for fact in facts_in(folds)}

    def unprinted(wanted: Iterable[Fact]) -> list[Fact]:
        found = [fact for fact in wanted if fact.id not in printed]
        printed.update(fact.id for fact in found)
        return found

    appearances = _appearances(context, entity)
    opening = context.project.continuity.excerpts.introduction(entity)
    return context.render(
        "bible/entity.md",
        entity=entity,
        facts=facts,
        reach=routes.count(entity.passages) if routes and routes.is_complete else None,
        profile=context.profiles.get(entity.name, []),
        opening=opening,
        details=_details(context, entity),
        fates=_fates(context, entity, folds),
        parts=FactSections(
            unprinted(lasting),
            unprinted(ties),
            unprinted(learnt),
            unprinted(constant),
            unprinted(zero_action),
            by_branch(unprinted(variable)),
        ),
        appearances=appearances,
        leading=LEADING_FACTS,
        sections=[extra(entity) for extra in extras],
    )


def lasting_facts(bible: Bible, entity: Entity) -> list[Fact]:
    return best_first(fact for fact in bible.about(entity.name) if fact.type.is_lasting and not fact.related)


def _details(context: Context, entity: Entity) -> dict[str, list[CharacterDetail]]:
    found = context.project.continuity.details.get(entity.name, []) if entity.kind is Kind.CHARACTER else []
    return {label: same[:MOST_VALUES] for label, same in grouped((d.label, d) for d in found).items()}


def _fates(context: Context, entity: Entity, folds: list[FateGroup]) -> Markup:
    """For readers, this is the one part of the page that is rendered from `context.whole`, inside a fold."""
    whole, late, aliases = context.whole, [], []
    is_folded = whole is not context
    if is_folded and (known := whole.project.bible.find(entity.name)):
        folds = fate_groups(whole, known)
        shown = {fact.id for fact in facts_in(folds)}
        # The two bibles may word a fact or name its subject differently, so match facts by their quotes' offsets.
        seen = {
            (e.passage, e.start) for fact in context.project.bible.about(entity.name) for e in fact.evidence
        }
        late = [
            fact
            for fact in whole.project.bible.about(known.name)
            if fact.passages and context.veil.passages.issuperset(fact.passages) and fact.id not in shown
            if seen.isdisjoint((each.passage, each.start) for each in fact.evidence)
        ]
        aliases = [
            name for name in (known.name, *known.aliases) if name not in (entity.name, *entity.aliases)
        ]
    if not (folds or late or aliases):
        return Markup()
    return whole.render("bible/fates.html", folds=folds, late=late, aliases=aliases, is_folded=is_folded)


def _appearances(context: Context, entity: Entity) -> Appearances:
    scenes = context.project.continuity.scenes
    is_person = entity.kind is Kind.CHARACTER
    present = scenes.of(entity.name) if is_person and context.passages else entity.passages
    shared = grouped(
        (name, passage)
        for passage in present
        if passage in scenes.cast
        for name in (scenes.companions(entity.name, passage) if is_person else scenes.cast[passage])
    )
    most_met = Counter({name: len(passages) for name, passages in shared.items()}).most_common(
        MOST_COMPANIONS
    )
    ranks = context.told.ranks(
        [name for name, _ in most_met],
        lambda: {name: Counter(met) for name, met in shared.items()},
        MOST_COMPANIONS,
    )
    there = set(present)
    return Appearances(
        present,
        [name for name in entity.passages if name not in there],
        scenes.sample_of(entity.name),
        sum(not line.is_inferred for line in scenes.lines_of(entity.name)),
        [(name, shared[name]) for name in ranks],
        ranks,
    )
