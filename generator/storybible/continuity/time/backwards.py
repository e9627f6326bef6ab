"""Routes on which time runs backwards."""

from collections.abc import Iterator

from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.passage_dates import FRONT_MATTER, PassageDate, PassageDates
from storybible.continuity.statements import quote_at
from storybible.findings import kinds
from storybible.findings.model import Quote
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.queries import Routes
from storybible.routes.reaching_definitions import Definition
from storybible.story.model import Passage, Story


def backward_steps(story: Story, routes: Routes, dating: PassageDates) -> Iterator[TwoSidedFinding]:
    """Compare each passage's date with each last date that a reader can have met. Flashbacks are skipped."""
    dates = {n: d for n, d in dating.dates.items() if d.moment.calendar and n not in dating.flashbacks}
    marks = [Definition(dated.moment.calendar, (name, 0), 0) for name, dated in dates.items()]
    latest, others = routes.texts.follow(marks), frozenset(mark.spot for mark in marks)
    for name in dates:
        previous = (marks[index].spot[0] for index in latest.before(name))
        for earlier in (each for each in previous if dating.is_later(each, than=name)):
            if way := routes.texts.walkthrough((earlier, 0), (name, 0), avoiding=others):
                yield _finding([(story.passages[each], dates[each]) for each in (earlier, name)], way)
                break


def _finding(sides: list[tuple[Passage, PassageDate]], way: Walkthrough) -> TwoSidedFinding:
    earlier, later = (_quote(*side) for side in sides)
    first, second = (f"“{p.name}” ({d.moment.text}, according to {d.source})" for p, d in sides)
    remedy = kinds.TIME_RUNS_BACKWARDS.remedy
    if any(dated.source == FRONT_MATTER for _, dated in sides):
        remedy += " If “date” is the day on which you wrote a chapter, add “when: none” beside it."
    finding = kinds.TIME_RUNS_BACKWARDS.finding(
        f"Time runs backwards: a reader goes from {first} to {second}.",
        *later.place,
        subjects=[earlier.passage],
        remedy=remedy,
        is_doubtful=any(dated.quote for _, dated in sides),
        quotes=(earlier, later),
        route=way.passages,
        walkthrough=way.steps,
    )
    return TwoSidedFinding(finding, ((earlier.passage, earlier.text), (later.passage, later.text)))


def _quote(passage: Passage, dated: PassageDate) -> Quote:
    return dated.quote or quote_at(passage, *next(iter(passage.sentence_spans), (0, 0)))
