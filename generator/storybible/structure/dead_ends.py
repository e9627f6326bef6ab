"""Findings for dead ends and traps: states from which a reader can reach no ending."""

from collections.abc import Iterable, Iterator

from storybible.findings import kinds
from storybible.findings.model import Finding, FindingKind, Severity
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.queries import Routes
from storybible.story.model import LinkKind, Passage, Role, Story
from storybible.structure.dead_branches import MAX_NAMED
from storybible.wording import listed, some


def stuck_findings(story: Story, routes: Routes) -> Iterator[Finding]:
    for name, way in routes.stuck.items():
        passage = story.passages[name]
        if way.runs_out:
            needs, line = list(way.runs_out.needs), routes.source_node(way.runs_out).line
            remedy = "Add a choice or a way on for those readers, or end the story there."
        else:
            links = [k for each in routes.shown_with(name) for k in story.passages[each].links]
            needs = [k.condition for k in links if k.condition and k.kind is not LinkKind.INCLUDE]
            line, remedy = passage.line, kinds.STUCK.remedy
        cause = f" Going on needs {listed([*dict.fromkeys(needs)][:MAX_NAMED], 'or')}." if needs else ""
        yield _finding(
            f"A reader can be left in “{name}” with no way on.{cause}", remedy, [name], passage, line, way
        )
    for screens, way in routes.traps:
        problem = (
            f"A reader can be left going round {some(screens, MAX_NAMED)} for ever, as the conditions on every "
            "way out can no longer be met."
        )
        first = story.passages[screens[0]]
        yield _finding(problem, "Add a way out for those readers.", screens, first, first.line, way)
    for loop, way in hangs(story, routes):
        problem = (
            f"The story can go round {some(loop, MAX_NAMED)} for ever with no choice, so that the game hangs."
        )
        first, remedy = story.passages[loop[0]], "Add a choice or a way out for those readers."
        yield _finding(problem, remedy, loop, first, first.line, way, kinds.NO_WAY_OUT)


def hangs(story: Story, routes: Routes) -> Iterator[tuple[list[str], Walkthrough]]:
    """Yield the endless loops that are faults. A host game may break off a dialogue that never ends by itself."""
    for run, way in () if story.is_in_a_game else routes.play.endless_loops:
        loop = [name for name in run if name in story.passages and story.passages[name].role is Role.STORY]
        if routes.ending_hints.listed.isdisjoint(loop):
            yield loop, way


def _finding(
    problem: str,
    remedy: str,
    subjects: Iterable[str],
    passage: Passage,
    line: int,
    way: Walkthrough,
    kind: FindingKind = kinds.STUCK,
) -> Finding:
    remedy += " The way there depends on chance." if way.needs_luck else ""
    place = (passage.name, passage.file, line)
    return kind.finding(
        problem,
        *place,
        subjects=subjects,
        remedy=remedy,
        severity=Severity.MAJOR,
        route=way.passages,
        walkthrough=way.steps,
    )
