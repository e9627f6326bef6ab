"""Unreachable passages, grouped into regions so that each cause is reported once."""

from collections.abc import Iterator
from dataclasses import dataclass

from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.play.play import Reachability
from storybible.routes.endings import is_menu_page
from storybible.routes.queries import Routes
from storybible.story.model import Link, Role, Story
from storybible.story.traversal import walk
from storybible.structure.dead_branches import MAX_NAMED, link_reason
from storybible.wording import counted, some

MAX_ORPHANS = 8
"""More regions than this with no incoming link probably have one cause, and get one finding."""


@dataclass(frozen=True)
class UnreachableRegion:
    """Unreachable passages that the first of them leads to.

    `dead_links` are the links to that one from passages that may be reachable, each after its source.
    """

    passages: list[str]
    dead_links: list[tuple[str, Link]]


def cut_off_passages(story: Story, routes: Routes) -> list[str]:
    names = (name for name, passage in story.passages.items() if passage.role is Role.STORY)
    return [name for name in names if routes.answer(name) is Reachability.NO]


def cut_off_parts(story: Story, routes: Routes) -> list[UnreachableRegion]:
    incoming = {
        name: [(source, link) for source, link in routes.links_in(name) if source != name]
        for name in cut_off_passages(story, routes)
    }
    dead_links = {
        n: [way for way in ways if routes.answer(way[0]) is not Reachability.NO]
        for n, ways in incoming.items()
    }
    parts, left = [], set(incoming)

    def successors(name: str) -> Iterator[str]:
        return (link.target for link in routes.links_out(name) if link.target in left)

    for name in sorted(
        incoming,
        key=lambda name: (not dead_links[name], any(source in incoming for source, _ in incoming[name])),
    ):
        if name in left:
            passages = walk([name], successors)
            left.difference_update(passages)
            parts.append(UnreachableRegion(list(passages), dead_links[name]))
    return parts


def why_cut_off(story: Story, routes: Routes, part: UnreachableRegion) -> str:
    if part.dead_links:
        return link_reason(story, routes, *part.dead_links[0])
    sources = [source for source, _ in routes.links_in(part.passages[0]) if source != part.passages[0]]
    if sources:
        return f"Only {some(dict.fromkeys(sources), MAX_NAMED)}, which no reader reaches, leads there."
    return "Nothing links to it."


def cut_off_findings(story: Story, routes: Routes) -> Iterator[Finding]:
    parts = cut_off_parts(story, routes)
    orphans = [part for part in parts if not part.dead_links and not _endings(routes, part)]
    if len(orphans) > MAX_ORPHANS:
        names = [name for part in orphans for name in part.passages]
        yield kinds.UNREACHABLE.finding(
            f"No link leads from the story to {counted(len(names), 'passage')}: {some(names)}.",
            *story.passages[names[0]].place,
            subjects=names,
            remedy=f"Link to those that belong in it. {kinds.IF_SCRIPTED}",
        )
        parts = [part for part in parts if part.dead_links or _endings(routes, part)]
    for part in parts:
        first, endings = story.passages[part.passages[0]], _endings(routes, part)
        rest = len(part.passages) - 1
        behind = f" or the {counted(rest, 'passage') if rest > 1 else 'passage'} behind it" * bool(rest)
        sentences = [f"No reader can reach “{first.name}”{behind}.", why_cut_off(story, routes, part)]
        if endings:
            sentences.append(f"This cuts off the ending{'s' * bool(endings[1:])} {some(endings, MAX_NAMED)}.")
        yield kinds.UNREACHABLE.finding(
            " ".join(sentences),
            *first.place,
            subjects=[first.name, *endings],
            remedy="Give the reader a way to meet the condition, or change it." if part.dead_links else "",
            severity=Severity.MAJOR if endings else None,
        )
    yield from _maybe_reached_by_scripts(story, routes)


def _endings(routes: Routes, part: UnreachableRegion) -> list[str]:
    """An orphan passage with no links may be a note, so it counts only if it is marked or linked as an ending."""
    hints = routes.ending_hints
    return [
        name
        for name in part.passages
        if not (name in hints.denied or name in hints.stubs or is_menu_page(name))
        and (name in routes.terminals.written_endings or name in hints.marked)
    ]


def _maybe_reached_by_scripts(story: Story, routes: Routes) -> Iterator[Finding]:
    names = [
        name
        for name, passage in story.passages.items()
        if passage.role is Role.STORY
        and routes.reachable.isdisjoint((name, *passage.parts))
        and routes.answer(name) is Reachability.UNKNOWN
    ]
    if not names:
        return
    ways = routes.play.reached.unresolved.values() if routes.play.reached else ()
    where = next((f" in “{way.origin.passage}”" for way in ways if way.origin.passage), "")
    figures = "" if routes.is_complete else " They are in the bible, but figures about routes are not."
    problem = (
        f"No link that could be followed leads to {counted(len(names), 'passage')}: {some(names, MAX_NAMED)}. "
        f"A script{where} works out where it leads in play, and may lead there.{figures}"
    )
    place = story.passages[names[0]].place
    yield kinds.UNREACHABLE.finding(problem, *place, subjects=names, remedy=kinds.IF_SCRIPTED)
