"""Routes on which time runs backwards."""

from collections.abc import Iterator

from storybible.continuity.dating import FRONT_MATTER, Dated, Dating
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.statements import quote_at
from storybible.findings import kinds
from storybible.findings.model import Quote, Severity
from storybible.routes.following import Mark
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Story


def backward_steps(story: Story, routes: Routes, dating: Dating) -> Iterator[TwoSidedFinding]:
    """Compare each passage's date with the last that a reader was given. Flashbacks are passed over."""
    dates = {n: d for n, d in dating.dates.items() if d.moment.calendar and n not in dating.flashbacks}
    marks = [Mark(dated.moment.calendar, (name, 0), 0) for name, dated in dates.items()]
    latest, others = routes.texts.follow(marks), frozenset(mark.spot for mark in marks)
    for name in dates:
        for earlier in (marks[index].spot[0] for index in latest.before(name)):
            if not dating.is_later(earlier, than=name):
                continue
            if way := routes.texts.walkthrough((earlier, 0), (name, 0), avoiding=others):
                sides = [(story.passages[each], dates[each]) for each in (earlier, name)]
                quotes = tuple(_quote(*side) for side in sides)
                first, second = (f"“{p.name}” ({d.moment.text}, according to {d.source})" for p, d in sides)
                remedy = kinds.TIME_RUNS_BACKWARDS.remedy
                if any(dated.source == FRONT_MATTER for _, dated in sides):
                    remedy += (
                        " If “date” is the day on which you wrote a chapter, add “when: none” beside it."
                    )
                finding = kinds.TIME_RUNS_BACKWARDS.finding(
                    f"Time runs backwards: a reader goes from {first} to {second}.",
                    *quotes[1].place,
                    subjects=[earlier],
                    remedy=remedy,
                    severity=Severity.MINOR if any(dated.quote for _, dated in sides) else None,
                    quotes=quotes,
                    route=way.passages,
                    walkthrough=way.steps,
                )
                yield TwoSidedFinding(finding, ((earlier, quotes[0].text), (name, quotes[1].text)))
                break


def _quote(passage: Passage, dated: Dated) -> Quote:
    return dated.quote or quote_at(passage, *next(iter(passage.sentence_spans), (0, 0)))
