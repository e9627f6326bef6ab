"""Places in which a reader can be left with no way to an ending."""

from collections.abc import Iterator
from dataclasses import replace

from storybible.findings import Finding, Severity
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.queries import Routes
from storybible.story.model import LinkKind, Passage, Story
from storybible.structure.reasons import MAX_NAMED
from storybible.wording import listed, some


def stuck_findings(story: Story, routes: Routes) -> Iterator[Finding]:
    for name, way in routes.stuck.items():
        passage = story.passages[name]
        if way.runs_out:
            needs, line = list(way.runs_out.needs), way.runs_out.line
            advice = "Add a choice or a way on for those readers, or end the story there."
        else:
            links = [k for each in routes.shown_with(name) for k in story.passages[each].links]
            needs = [k.condition for k in links if k.condition and k.kind is not LinkKind.INCLUDE]
            line = passage.line
            advice = "Add a link for those readers, or tag the passage `ending` if their story ends there."
        cause = f" Going on needs {listed([*dict.fromkeys(needs)][:MAX_NAMED], 'or')}." if needs else ""
        message = f"A reader can be left in “{name}” with no way on.{cause} {advice}"
        yield replace(_finding(passage, message, way), line=line)
    for screens, way in routes.traps:
        message = (
            f"A reader can be left going round {some(screens, MAX_NAMED)} for ever, as the conditions on every "
            "way out can no longer be met. Add a way out for those readers."
        )
        yield _finding(story.passages[screens[0]], message, way)


def _finding(passage: Passage, message: str, way: Walkthrough) -> Finding:
    message += " The way there depends on chance." if way.needs_luck else ""
    place = (passage.name, passage.file, passage.line)
    return Finding("stuck", Severity.MAJOR, message, *place, route=way.passages, walkthrough=way.steps)
