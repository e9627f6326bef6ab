"""Facts by topic: relationships, world rules, setting, timeline, variables, and what was set aside."""

from collections.abc import Iterator
from functools import cache, partial

from markupsafe import Markup

from storybible.bible.model import Candidate, Category, Entity, Fact
from storybible.cache.model import FactType
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.project import InputKind
from storybible.settings import Audience
from storybible.site.bible.fact_lists import FactGroup, best_first, by_branch, group_by, paginate
from storybible.site.bible.relationship_chart import relationship_chart
from storybible.site.bible.timeline_chart import story_order_chart
from storybible.site.context import Context
from storybible.site.outputs import READERS, Embed, Output, Page, Writer
from storybible.text.dates import moment_in
from storybible.wording import capitalised

FACTS_PER_PAGE = 200
THE_WORLD = "The world at large"


def outputs(context: Context) -> Iterator[Output]:
    project = context.project
    bible = project.bible
    if not (project.cache and project.cache.passage_extractions):
        write = context.later("bible/no-facts.md", problem=project.problems.get(InputKind.CACHE))
        yield Page("facts", "Facts", write, in_nav=True)
    if not bible.facts:
        yield from _timeline(context, [], []) if project.continuity.dating.dates else ()
        return
    everyone: tuple[Entity | Candidate, ...] = (*bible.entities.values(), *bible.candidates)
    characters = {each.name for each in everyone if each.kind is Kind.CHARACTER}
    topics = grouped((_topic(fact, fact.subject in characters), fact) for fact in bible.facts)
    if ties := topics.get("relationships"):
        chart = cache(partial(relationship_chart, context, ties))
        yield Embed("chart", "relationships", chart, READERS)
        pairs = group_by(ties, lambda fact: " and ".join(sorted(filter(None, (fact.subject, fact.related)))))
        yield from _pages(context, "relationships", "Relationships", pairs, chart)
    yield from _pages(context, "world-rules", "World rules", _by_subject(topics.get("world-rules", [])))
    yield from _pages(context, "setting", "Setting", _by_subject(topics.get("setting", [])))
    yield from _timeline(context, topics.get("history", []), topics.get("constant events", []))
    yield from _pages(context, "variables", "What choices change", by_branch(topics.get("variables", [])))


def set_aside_outputs(context: Context) -> Iterator[Output]:
    by_reason = grouped((item.reason, item) for item in context.project.bible.set_aside)
    if by_reason:
        reasons = sorted(by_reason.items(), key=lambda item: -len(item[1]))
        yield Page(
            "set-aside", "Set aside", context.later("bible/set-aside.md", reasons=reasons), in_nav=True
        )


def _timeline(context: Context, history: list[Fact], events: list[Fact]) -> Iterator[Page]:
    moments = {fact.id: moment_in(fact.statement) for fact in history}
    dated = {key: moment.parts for key, moment in moments.items() if moment and moment.year}
    eras = [
        FactGroup(
            "Before the story", sorted((f for f in history if f.id in dated), key=lambda f: dated[f.id])
        ),
        FactGroup(
            "Before the story" + ", with no date" * bool(dated), [f for f in history if f.id not in dated]
        ),
        FactGroup("On most routes, or all", events),
    ]
    chart, later = story_order_chart(context)
    yield from _pages(context, "timeline", "Timeline", eras, chart)
    yield from later


def _topic(fact: Fact, of_a_character: bool) -> str:
    if fact.type is FactType.EVENT:
        return "variables" if fact.category is Category.VARIABLE else "constant events"
    if fact.type is FactType.WORLD_RULE:
        return "world-rules"
    if fact.type is FactType.HISTORY:
        return "history"
    if fact.subject and fact.related:
        return "relationships"
    return "characters" if of_a_character else "setting"


def _by_subject(facts: list[Fact]) -> list[FactGroup]:
    groups = group_by(best_first(facts), lambda fact: capitalised(fact.subject or THE_WORLD))
    return sorted(groups, key=lambda group: (group.title != THE_WORLD, -len(group.facts)))


def _pages(
    context: Context, path: str, title: str, groups: list[FactGroup], chart: Writer | None = None
) -> Iterator[Page]:
    pages = paginate(groups, FACTS_PER_PAGE)
    # An empty page only tells the author how to fill it.
    audience = READERS if pages[0] or chart else Audience.AUTHOR
    paths = [path, *(f"{path}/{number}" for number in range(2, len(pages) + 1))]

    def write(index: int) -> str:
        drawn = chart() if chart else Markup()
        return context.render(f"bible/{path}.md", groups=pages[index], paths=paths, index=index, chart=drawn)

    for index, each in enumerate(paths):
        numbered = f"{title}, page {index + 1}" if index else title
        yield Page(
            each,
            numbered,
            partial(write, index),
            in_nav=not index,
            told=context.told.always,
            audience=audience,
        )
