"""`Routes` for the canon file's settings."""

from collections.abc import Mapping, Sequence

from storybible.routes.endings import Marks
from storybible.routes.queries import Routes
from storybible.story.model import Story


def routes_of(
    story: Story,
    starts: Sequence[str],
    links: Mapping[str, Sequence[str]],
    default: Sequence[str],
    marks: Marks,
    effort: int,
) -> Routes:
    return Routes(story, starts, links, default, marks=marks, effort=effort)
