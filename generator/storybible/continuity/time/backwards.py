"""Routes on which time runs backwards."""

from collections.abc import Iterator

from storybible.continuity.dating import FRONT_MATTER, Dated, Dating
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.statements import quote_at
from storybible.findings import Finding, Quote, Severity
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
                message = (
                    f"Time runs backwards: a reader goes from {first} to {second}. Correct a date or, if it "
                    "looks back on purpose, tag it “flashback”, or list it under “flashbacks” in the canon file."
                )
                if any(dated.source == FRONT_MATTER for _, dated in sides):
                    message += (
                        " If “date” is the day on which you wrote a chapter, add “when: none” beside it."
                    )
                severity = Severity.MINOR if any(dated.quote for _, dated in sides) else Severity.MAJOR
                shown = {"quotes": quotes, "route": way.passages, "walkthrough": way.steps}
                finding = Finding.at(quotes[1], "time-runs-backwards", severity, message, **shown)
                yield TwoSidedFinding(finding, ((earlier, quotes[0].text), (name, quotes[1].text)))
                break


def _quote(passage: Passage, dated: Dated) -> Quote:
    return dated.quote or quote_at(passage, *next(iter(passage.sentence_spans), (0, 0)))
