"""The story in the order in which it happens, with branches side by side and a thread for each character."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from storybible.bible.model import Fact
from storybible.cache.model import FactType
from storybible.continuity.time.order import TimeSlot, story_order
from storybible.names.model import Kind
from storybible.site.bible.entities import ranked
from storybible.site.context import Context
from storybible.site.outputs import READERS, Page, Writer

MOST_THREADS = 6
PASSAGES_PER_PAGE = 100
EVENTS_PER_PASSAGE = 2

_RowPassages = tuple[list[str], bool]
"""The passages of one row, and whether they are a loop."""


@dataclass(frozen=True)
class TimelineScene:
    passage: str
    when: str | None
    is_flashback: bool
    events: list[Fact]
    people: list[str]
    deaths: list[str]


@dataclass(frozen=True)
class TimelineRow:
    """`threads` has a mark for each main character: dies, all, some, passing (between appearances) or ""."""

    scenes: list[TimelineScene]
    is_loop: bool
    threads: list[str]


def story_order_chart(context: Context) -> tuple[Writer | None, list[Page]]:
    """Return the chart for the timeline's page, and the further pages that a long story needs."""
    project = context.project
    if not (project.routes and project.routes.starts):
        return None, []
    steps = list(_row_passages(context, story_order(project.routes, project.continuity.dating)))
    parts = list(_page_slices(steps))
    paths = ["timeline", *(f"timeline/in-order-{number}" for number in range(2, len(parts) + 1))]
    people = [e.name for e in ranked(project.bible, Kind.CHARACTER) if e.passages][:MOST_THREADS]
    rows = cache(partial(_rows, context, steps, people))

    @cache
    def chart(index: int) -> str:
        return context.render(
            "parts/story-time.html",
            rows=rows()[parts[index]],
            index=index,
            people=people,
            paths=paths,
            has_dates=bool(project.continuity.dating.dates),
        )

    later = [
        Page(paths[n], f"In story order, page {n + 1}", partial(chart, n), audience=READERS)
        for n in range(1, len(parts))
    ]
    return (partial(chart, 0) if parts else None), later


def _row_passages(context: Context, steps: list[TimeSlot]) -> Iterator[_RowPassages]:
    for step in steps:
        names = [
            name for name in step.passages if name in context.passages and name not in context.veil.untitled
        ]
        for start in range(0, len(names), PASSAGES_PER_PAGE):
            yield names[start : start + PASSAGES_PER_PAGE], step.is_loop


def _rows(context: Context, steps: list[_RowPassages], people: list[str]) -> list[TimelineRow]:
    bible, continuity = context.project.bible, context.project.continuity
    changes = continuity.standings.deaths if continuity.standings else ()
    deaths = {(change.statement.passage, change.track.who) for change in changes}

    def scene(name: str) -> TimelineScene:
        events = [fact for fact in bible.told_in(name) if fact.type is FactType.EVENT and fact.verified]
        named = dict.fromkeys(mention.name for mention in bible.mentions.get(name, ()))
        dated = continuity.dating.dates.get(name)
        return TimelineScene(
            name,
            dated.moment.text if dated else None,
            name in continuity.dating.flashbacks,
            sorted(events, key=lambda fact: not fact.attribute)[:EVENTS_PER_PASSAGE],
            [person for person in people if person in named],
            [person for person in named if (name, person) in deaths],
        )

    rows = [TimelineRow(list(map(scene, names)), is_loop, []) for names, is_loop in steps]
    for person in people:
        marks = [_mark(row, person) for row in rows]
        present = [number for number, mark in enumerate(marks) if mark]
        for number, (row, mark) in enumerate(zip(rows, marks, strict=True)):
            row.threads.append(mark or ("passing" if present and present[0] < number < present[-1] else ""))
    return rows


def _mark(row: TimelineRow, person: str) -> str:
    if any(person in scene.deaths for scene in row.scenes):
        return "dies"
    is_there = [person in scene.people for scene in row.scenes]
    return "all" if all(is_there) else "some" if any(is_there) else ""


def _page_slices(steps: list[_RowPassages]) -> Iterator[slice]:
    first = size = 0
    for index, (names, _) in enumerate(steps):
        if size + len(names) > PASSAGES_PER_PAGE:
            yield slice(first, index)
            first, size = index, 0
        size += len(names)
    if steps:
        yield slice(first, len(steps))
