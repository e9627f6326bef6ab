"""What a section of the site produces. Listing is cheap, because the text is only rendered by `write`.

An output is for the author alone unless it declares `audience=READERS`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from storybible.settings import Audience

Writer = Callable[[], str]


@dataclass(frozen=True)
class Page:
    """A page of Markdown.

    Attributes:
        path: Its folder within our section, such as `characters/odo`. Each page is its folder's index.md,
            so a relative link means the same to every site generator, with or without directory URLs.
        title: Plain text.
        in_nav: For index pages only, as a theme repeats the whole navigation on every page. Other pages
            show as part of the nearest such page above them.
        wide: Leaves out the table of contents, to make room for a map.
        gives_away: Its text is full of spoilers, so the readers' search leaves it out.
        boost: Multiplies its score in a search.
        told: The `ReadingProgress` mask of the stops at which a reader may open it. With None, Read up to hides it
            from everyone who has not finished.
    """

    path: str
    title: str
    write: Writer
    in_nav: bool = False
    wide: bool = False
    in_search: bool = True
    boost: float | None = None
    told: int | None = None
    gives_away: bool = False
    audience: Audience = Audience.AUTHOR


@dataclass(frozen=True)
class Download:
    """A file served as it is. Site generators turn `.md` into HTML, so Markdown ends in `.md.txt`."""

    path: str
    write: Writer
    audience: Audience = Audience.AUTHOR


@dataclass(frozen=True)
class Embed:
    """One block of HTML that authors can place in their own pages: a `card`, a `chart` or a `sheet`."""

    kind: str
    name: str
    write: Writer
    audience: Audience = Audience.AUTHOR


Output = Page | Download | Embed

READERS = Audience.READER
