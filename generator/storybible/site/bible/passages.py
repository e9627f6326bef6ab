"""A page for each passage: its text, its links, and what the reader knows there."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, zip_longest

from storybible.bible.model import Bible, Fact
from storybible.continuity.state.changes import ALIVE
from storybible.continuity.state.tracker import TrackValue
from storybible.grouping import grouped
from storybible.routes.queries import Routes
from storybible.site.bible.fact_lists import best_first
from storybible.site.context import Context
from storybible.site.outputs import READERS, Output, Page
from storybible.site.pacing.charts import passage_chart
from storybible.site.prose_html import prose_html, quotes_html
from storybible.story.model import Omission, Passage, Role

# A page shows a bounded part of what came before it, or the site would grow with the square of the story.
MOST_EARLIER_PASSAGES = 8
MOST_KNOWN_FACTS = 6
FACTS_TRIED_PER_NAME = 20

LeadingFacts = Callable[[str], list[Fact]]
"""Gives the best lasting facts about a name."""


@dataclass
class ReaderKnowledge:
    """The passages that come before this one, and which of its names and their facts those have told."""

    passages: tuple[str, ...]
    names: list[str] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)


def outputs(context: Context) -> Iterator[Output]:
    story, routes = context.project.story, context.project.routes
    if not story or not routes or not context.passages:
        return
    passages = [
        context.passages[n] for n in routes.order if n in context.passages and n not in context.veil.untitled
    ]
    endings = set(routes.endings)
    # Files that the author excluded are not listed, as even their names may be private.
    unexpected = [
        (f, why) for f, why in story.left_out.items() if why not in (Omission.LEFT_OUT, Omission.IGNORED)
    ]
    told = [p for p in passages if p.role is Role.STORY]
    write = context.later(
        "bible/passages.md",
        told=told,
        others=[p for p in passages if p.role is not Role.STORY],
        routes=routes,
        endings=endings,
        left_out=grouped((why, context.file(file)) for file, why in unexpected),
    )
    yield Page("passages", "Passages", write, in_nav=True, told=context.told.always, audience=READERS)
    yield from passage_pages(
        context, [each.name for each in passages if each.name not in context.veil.passages]
    )


def passage_pages(context: Context, names: Iterable[str]) -> Iterator[Page]:
    routes, bible = context.project.routes, context.project.bible

    @cache
    def leading(name: str) -> list[Fact]:
        lasting = (f for f in bible.about(name) if f.type.is_lasting and f.verified and f.is_trusted)
        return best_first(lasting)[:FACTS_TRIED_PER_NAME]

    for name in names:
        if routes and (path := context.urls.passage_path(name)):
            write = partial(_write, context, context.passages[name], routes, leading)
            yield Page(
                path,
                name,
                write,
                told=context.told.page([name]),
                audience=READERS,
            )


def _write(context: Context, passage: Passage, routes: Routes, leading: LeadingFacts) -> str:
    bible, name = context.project.bible, passage.name
    mentions = bible.mentions.get(name, ())
    every, some, new = _knowledge(bible, routes, name, leading)
    is_ending = name in context.ending_ranks
    return context.render(
        "bible/passage.md",
        passage=passage,
        prose=prose_html(
            passage,
            context.highlights.spans[name],
            mentions,
            context.urls.entity,
            context.urls.passage,
            context.veil.title_of,
        )
        if passage.quoted_spans is None
        else quotes_html(passage, mentions, context.urls.entity),
        tension=passage_chart(passage, context.rated_pieces.get(name, ())),
        routes=routes,
        is_ending=is_ending,
        walkthrough=routes.steps_to(name) if is_ending and routes.total > 1 else (),
        facts=[_quoted_from(name, fact) for fact in bible.told_in(name)],
        chosen=[choice for choice in routes.choices_to(name) if choice.label],
        every=every,
        some=some,
        new=new,
        states=_states(context, name),
        dated=context.project.continuity.dating.dates.get(name),
        is_flashback=name in context.project.continuity.dating.flashbacks,
        recent=MOST_EARLIER_PASSAGES,
    )


def _states(context: Context, passage: str) -> list[TrackValue]:
    """Sort deaths first, and then the states of those who are named in the passage."""
    standings = context.project.continuity.standings
    here = {mention.name for mention in context.project.bible.mentions.get(passage, ())}
    states = standings.at(passage) if standings else []
    return sorted(states, key=lambda s: (s.change.track.matter != ALIVE, s.change.track.who not in here))


def _quoted_from(passage: str, fact: Fact) -> Fact:
    return fact._replace(evidence=tuple(e for e in fact.evidence if e.passage == passage))


def _knowledge(
    bible: Bible, routes: Routes, passage: str, leading: LeadingFacts
) -> tuple[ReaderKnowledge, ReaderKnowledge, list[str]]:
    """Return what every reader knows here, what only some do, and the names that are new."""
    every = ReaderKnowledge(routes.always_before(passage))
    some = ReaderKnowledge(routes.maybe_before(passage))

    def tier(passages: tuple[str, ...]) -> ReaderKnowledge | None:
        if routes.always_follows(passage, passages):
            return every
        return some if routes.may_follow(passage, passages) else None

    names = list(dict.fromkeys(mention.name for mention in bible.mentions.get(passage, ())))
    new: list[str] = []
    for name in names:
        # A common noun is indexed only where a model extracted it, so its first mention is not known.
        if not name.islower():
            known = tier(bible.entities[name].passages)
            (known.names if known else new).append(name)
    # Each name's best fact comes before anyone's second best.
    for fact in filter(None, chain.from_iterable(zip_longest(*map(leading, names)))):
        known = tier(fact.passages)
        if known and len(known.facts) < MOST_KNOWN_FACTS and all(fact is not f for f in known.facts):
            known.facts.append(fact)
    return every, some, new
