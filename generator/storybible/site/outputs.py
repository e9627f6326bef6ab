"""What a part of the site produces. Listing it is quick: the text of each is only made by its `write`.

Each declares its widest `audience`. One that does not is the author's alone.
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
        gives_away: Its words would tell readers too much, so their search leaves it out.
        boost: Multiplies its score in a search.
        told: For readers, the places at which it can be known, as `Progress` counts them. A page that does not say
            is held back from everyone who has said that they are only part of the way through.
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
