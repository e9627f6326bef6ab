"""The parts of a story that no reader can reach, each reported once."""

from collections.abc import Iterator
from dataclasses import dataclass

from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.play.play import Answer
from storybible.routes.endings import is_menu_page
from storybible.routes.queries import Routes
from storybible.story.model import Link, Role, Story
from storybible.story.traversal import walk
from storybible.structure.reasons import MAX_NAMED, link_reason
from storybible.wording import counted, some

MAX_STRAYS = 8
"""More parts than this that nothing links to have one cause, most likely, and get one finding."""


@dataclass(frozen=True)
class Part:
    """Passages that only the first of them leads to. `doors` are the links to it that no reader can take."""

    passages: list[str]
    doors: list[tuple[str, Link]]


def cut_off_passages(story: Story, routes: Routes) -> list[str]:
    told = (name for name, passage in story.passages.items() if passage.role is Role.STORY)
    return [name for name in told if routes.answer(name) is Answer.NO]


def cut_off_parts(story: Story, routes: Routes) -> list[Part]:
    lost = {
        name: [(source, link) for source, link in routes.links_in(name) if source != name]
        for name in cut_off_passages(story, routes)
    }
    doors = {n: [way for way in ways if routes.answer(way[0]) is not Answer.NO] for n, ways in lost.items()}
    parts, left = [], set(lost)

    def after(name: str) -> Iterator[str]:
        return (link.target for link in routes.links_out(name) if link.target in left)

    for name in sorted(
        lost, key=lambda name: (not doors[name], any(source in lost for source, _ in lost[name]))
    ):
        if name in left:
            passages = walk([name], after)
            left.difference_update(passages)
            parts.append(Part(list(passages), doors[name]))
    return parts


def why_cut_off(story: Story, routes: Routes, part: Part) -> str:
    if part.doors:
        return link_reason(story, routes, *part.doors[0])
    sources = [source for source, _ in routes.links_in(part.passages[0]) if source != part.passages[0]]
    if sources:
        return f"Only {some(dict.fromkeys(sources), MAX_NAMED)}, which no reader reaches, leads there."
    return "Nothing links to it."


def cut_off_findings(story: Story, routes: Routes) -> Iterator[Finding]:
    parts = cut_off_parts(story, routes)
    strays = [part for part in parts if not part.doors and not _endings(routes, part)]
    if len(strays) > MAX_STRAYS:
        names = [name for part in strays for name in part.passages]
        yield kinds.UNREACHABLE.finding(
            f"No link leads from the story to {counted(len(names), 'passage')}: {some(names)}.",
            *story.passages[names[0]].place,
            subjects=names,
            remedy=f"Link to those that belong in it. {kinds.IF_SCRIPTED}",
        )
        parts = [part for part in parts if part.doors or _endings(routes, part)]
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
            remedy="Give the reader a way to meet the condition, or change it." if part.doors else "",
            severity=Severity.MAJOR if endings else None,
        )
    yield from _left_to_scripts(story, routes)


def _endings(routes: Routes, part: Part) -> list[str]:
    """A stray passage with no links may be a note, so it counts only if it is marked or linked as an ending."""
    hints = routes.ending_hints
    return [
        name
        for name in part.passages
        if not (name in hints.denied or name in hints.stubs or is_menu_page(name))
        and (name in routes.terminals.written_endings or name in hints.marked)
    ]


def _left_to_scripts(story: Story, routes: Routes) -> Iterator[Finding]:
    names = [
        name
        for name, passage in story.passages.items()
        if passage.role is Role.STORY
        and routes.reachable.isdisjoint((name, *passage.parts))
        and routes.answer(name) is Answer.UNKNOWN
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
