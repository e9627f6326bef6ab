"""Faults in how a story is joined up."""

import re
from collections.abc import Iterator

from storybible.findings import Finding, Severity
from storybible.story.model import LinkKind, Role, Story
from storybible.story.routes.queries import DEFAULT_TAG, Routes
from storybible.story.script.variables import story_variables
from storybible.wording import SLIP_SCORE, counted, did_you_mean, some

MAX_NAMED = 4

_SETS_BY_NAME = re.compile(r"""setVar\(\s*[^\s"']|variables\[[^"']|assign\(\s*State\.variables""")
"""Code that works out which variable to set, and so may set any."""


def structure_findings(story: Story, routes: Routes) -> list[Finding]:
    checks = (_start, _broken_links, _unreachable, _closed_loops, _default_tags, _variables)
    return [*story.findings, *(finding for check in checks for finding in check(story, routes))]


def _start(story: Story, routes: Routes) -> Iterator[Finding]:
    if routes.guessed_start and not any(finding.code == "missing-start" for finding in story.findings):
        passage = story.passages[routes.starts[0]]
        message = (
            f"The story does not say where it starts, so “{passage.name}” was taken. "
            "Name a passage “Start”, or list the right one under `starts:` in the canon file."
        )
        yield Finding("missing-start", Severity.MINOR, message, passage.name, passage.file, passage.line)


def _broken_links(story: Story, routes: Routes) -> Iterator[Finding]:
    names = sorted(story.passages)
    for passage in (*story.passages.values(), *story.scripts):
        broken = {
            link.target: link
            for link in reversed(passage.links)
            if link.target not in story.passages and link.kind is not LinkKind.COMPUTED
        }
        # Story JavaScript is passed over: libraries name optional passages that few stories have.
        for link in reversed(broken.values()) if passage.name in story.passages else ():
            verb = "includes" if link.kind is LinkKind.INCLUDE else "leads to"
            hint = did_you_mean(link.target, names, SLIP_SCORE) or " Write it, or change the link."
            message = f"“{passage.name}” {verb} “{link.target}”, but there is no such passage.{hint}"
            yield Finding("broken-link", Severity.MAJOR, message, passage.name, passage.file, link.line)


def _unreachable(story: Story, routes: Routes) -> Iterator[Finding]:
    lost = [p for p in story.passages.values() if p.role is Role.STORY and p.name not in routes.reachable]
    if not lost:
        return
    remedy = "If a script leads there, say so under `links:` or `starts:` in the canon file."
    if not routes.is_complete and routes.is_scripted:
        message = (
            f"{counted(len(lost), 'passage')} cannot be reached by any link that could be followed, probably "
            f"because scripts lead there. They are in the bible, but figures about routes are not. {remedy}"
        )
        yield Finding("unreachable", Severity.MINOR, message, lost[0].name, lost[0].file, lost[0].line)
        return
    for passage in lost:
        sources = list(
            dict.fromkeys(name for name, _ in routes.links_in(passage.name) if name != passage.name)
        )
        cause = (
            f"only {some(sources, MAX_NAMED)}, which no reader reaches, leads there"
            if sources
            else "nothing links to it"
        )
        message = f"No reader can reach “{passage.name}”: {cause}. Link to it. {remedy}"
        yield Finding("unreachable", Severity.MINOR, message, passage.name, passage.file, passage.line)


def _closed_loops(story: Story, routes: Routes) -> Iterator[Finding]:
    if not routes.is_complete:
        return
    for loop in routes.closed_loops:
        shown = [story.passages[name] for screen in loop for name in routes.shown_with(screen)]
        if any(link.target not in story.passages for passage in shown for link in passage.links):
            continue
        first = story.passages[loop[0]]
        message = (
            f"{some(loop, MAX_NAMED)} only lead to one another, so a reader who gets there never comes to an ending. "
            "Add a way out, or tag the last passage `ending`."
        )
        route = routes.route_to(first.name) or ()
        yield Finding("no-way-out", Severity.MINOR, message, first.name, first.file, first.line, route=route)


def _default_tags(story: Story, routes: Routes) -> Iterator[Finding]:
    shown = {name for screen in routes.default_route for name in routes.shown_with(screen)} | routes.asides
    for name, passage in story.passages.items():
        if passage.has_tag(DEFAULT_TAG) and name in routes.reachable and name not in shown:
            message = (
                f"“{name}” is tagged default, but is not on the default route, as no reader can meet it together "
                "with the other passages chosen for that. Remove the tag from one branch."
            )
            yield Finding("default-off-route", Severity.MINOR, message, name, passage.file, passage.line)


def _variables(story: Story, routes: Routes) -> Iterator[Finding]:
    variables = story_variables(story)
    ever_set = [variable.name for variable in variables if variable.set_at]
    never_set = [variable.name for variable in variables if not variable.set_at]
    # JavaScript can use a variable in ways that we cannot follow, so any mention there counts as a use.
    in_scripts = {word for script in story.scripts for word in re.findall(r"\w+", script.source)}
    sources = (passage.source for passage in (*story.passages.values(), *story.scripts))
    unset = Severity.MINOR if any(map(_SETS_BY_NAME.search, sources)) else Severity.MAJOR
    for variable in variables:
        name = variable.name
        if (variable.set_at and variable.read_at) or name.removeprefix("s.").lstrip("$") in in_scripts:
            continue
        if variable.read_at:
            code, severity = "variable-never-set", unset
            advice = did_you_mean(name, ever_set, SLIP_SCORE) or " Set it, or check its spelling."
            message = f"{name} is read but never set.{advice}"
        else:
            code, severity = "variable-never-read", Severity.MINOR
            advice = did_you_mean(name, never_set, SLIP_SCORE) or " Use it, or remove it."
            message = f"{name} is set but never read.{advice}"
        passage, line = (variable.read_at or variable.set_at)[0]
        place = passage.name if passage.name in story.passages else None
        yield Finding(code, severity, message, place, passage.file, line)
