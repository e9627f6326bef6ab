"""Checks on the link graph: the start, broken links, closed loops and the default route."""

from collections.abc import Iterator

from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.routes.examples import DEFAULT_TAG
from storybible.routes.queries import Routes
from storybible.story.model import LinkKind, Story
from storybible.structure.dead_branches import MAX_NAMED
from storybible.structure.dead_ends import hangs
from storybible.wording import SLIP_SCORE, did_you_mean, some


def link_findings(story: Story, routes: Routes) -> Iterator[Finding]:
    for check in (_start, _broken_links, _closed_loops, _default_tags):
        yield from check(story, routes)


def _start(story: Story, routes: Routes) -> Iterator[Finding]:
    if routes.guessed_start and not any(finding.kind is kinds.MISSING_START for finding in story.findings):
        passage = story.passages[routes.starts[0]]
        problem = f"The story does not say where it starts, so “{passage.name}” was taken."
        yield kinds.MISSING_START.finding(problem, *passage.place)


def _broken_links(story: Story, routes: Routes) -> Iterator[Finding]:
    names = sorted(story.passages)
    for passage in (*story.passages.values(), *story.scripts):
        broken = {
            link.target: link
            for link in reversed(passage.links)
            if link.target not in story.passages and link.kind is not LinkKind.COMPUTED
        }
        # Story JavaScript is skipped: libraries name optional passages that few stories have.
        for link in reversed(broken.values()) if passage.name in story.passages else ():
            verb = "includes" if link.kind is LinkKind.INCLUDE else "leads to"
            yield kinds.BROKEN_LINK.finding(
                f"“{passage.name}” {verb} “{link.target}”, but there is no such passage.",
                passage.name,
                link.file or passage.file,
                link.line,
                subjects=[link.target],
                remedy=did_you_mean(link.target, names, SLIP_SCORE),
            )


def _closed_loops(story: Story, routes: Routes) -> Iterator[Finding]:
    if not routes.is_complete:
        return
    trapping = {screen for screens, _ in (*routes.traps, *hangs(story, routes)) for screen in screens}
    for loop in filter(trapping.isdisjoint, routes.terminals.closed_loops):
        shown = [story.passages[name] for screen in loop for name in routes.shown_with(screen)]
        if any(link.target not in story.passages for passage in shown for link in passage.links):
            continue
        first = story.passages[loop[0]]
        problem = (
            f"{some(loop, MAX_NAMED)} only lead to one another, so a reader who gets there never comes to an "
            "ending."
        )
        route = routes.route_to(first.name) or ()
        yield kinds.NO_WAY_OUT.finding(problem, *first.place, subjects=loop, route=route)


def _default_tags(story: Story, routes: Routes) -> Iterator[Finding]:
    shown = {name for screen in routes.default_route for name in routes.shown_with(screen)} | routes.asides
    for name, passage in story.passages.items():
        if passage.has_tag(DEFAULT_TAG) and name in routes.reachable and name not in shown:
            problem = (
                f"“{name}” is tagged default, but is not on the default route, as no reader can meet it together "
                "with the other passages chosen for that."
            )
            yield kinds.DEFAULT_OFF_ROUTE.finding(problem, *passage.place)
