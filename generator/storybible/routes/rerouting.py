"""Keeping a story's routes, with all that has been counted on them, while edits leave its links and code alone."""

from collections.abc import Mapping, Sequence

from storybible.memo import Memory, is_remembering
from storybible.routes.endings import Marks, is_stub
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Story
from storybible.story.script.language import Node
from storybible.story.script.shape import shape_of

_routes = Memory[tuple[Routes, list[Node]]]()


def routes_of(
    story: Story,
    starts: Sequence[str],
    links: Mapping[str, Sequence[str]],
    default: Sequence[str],
    marks: Marks,
    effort: int,
) -> Routes:
    if not is_remembering():
        return Routes(story, starts, links, default, marks=marks, effort=effort)
    passages = (*story.passages.values(), *story.scripts)
    shape = shape_of(story.program, [passage.script for passage in passages])
    given = repr(
        (starts, links, default, marks, effort, story.start, story.menu, story.entries, len(story.scripts))
    )
    key = (shape.key, given, *(_as_routed(passage, marks) for passage in passages))
    routes, played = _routes.recall(key) or _routes.keep(
        key, (Routes(story, starts, links, default, marks=marks, effort=effort), shape.nodes)
    )
    # Findings take their lines from the nodes that were played.
    for old, new in zip(played, shape.nodes, strict=True):
        old.line = new.line
    routes.follow_edit(story)
    return routes


def _as_routed(passage: Passage, marks: Marks) -> tuple[object, ...]:
    """Return all that routes and playings depend on in a passage, besides its script."""
    return (
        passage.name,
        passage.tags,
        passage.role,
        tuple([(link.target, link.kind, link.label, link.condition) for link in passage.links]),
        tuple([use.name for use in passage.variables]),
        passage.returns,
        passage.ends,
        passage.parts,
        marks.is_marked(passage),
        is_stub(passage),
    )
