"""The story map: which passages go on which page, and their SVG."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from markupsafe import Markup

from storybible.arcs.pacing.ratings import Rating
from storybible.routes.queries import Routes
from storybible.site.context import Context
from storybible.site.map.layout import LINE_HEIGHT, Arrow, Box, Layout, lay_out
from storybible.site.markup import href, text
from storybible.story.model import Link, LinkKind, Role, Story
from storybible.story.traversal import walk

PASSAGES_PER_PAGE = 450
PAGE_WIDTH = 900
LEAST_SCALE = 0.8
"""The stylesheet shrinks a map this far to make it fit, and after that lets it scroll."""
MAX_ONWARD_BOXES = 40
MAX_TOOLTIP_LENGTH = 80


@dataclass
class MapPage:
    """One page of the map: passages `joined` to the start, other connected components, and isolated passages."""

    path: str
    joined: list[str] = field(default_factory=list)
    islands: list[list[str]] = field(default_factory=list)
    alone: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [*self.joined, *(name for island in self.islands for name in island), *self.alone]


@dataclass(frozen=True)
class MapDrawing:
    """A map's SVG. A small screen scrolls to the box `first`. `left_out` counts the arrows not drawn."""

    svg: Markup
    width: int
    first: Box
    left_out: int

    @property
    def is_wide(self) -> bool:
        return self.width * LEAST_SCALE > PAGE_WIDTH


class StoryMap:
    def __init__(self, context: Context, story: Story, routes: Routes, ratings: Mapping[str, Rating]) -> None:
        self._context, self._story, self._routes, self._ratings = context, story, routes, ratings
        on_routes = routes.reachable - routes.asides
        self._screens, stops = set(routes.screens), set(routes.stops)
        names = [n for n in routes.order if story.passages[n].role is Role.STORY or n in self._screens]
        self._links: dict[str, dict[str, Link]] = {name: {} for name in names}
        for name in names:
            moves = routes.moves_from(name)
            for link in (*routes.links_out(name), *moves):
                # A restart would only tie every ending to the top of the map.
                is_restart = name in stops and link.target not in routes.shown_with(name)
                if link.target in self._links and link.target != name and not is_restart:
                    self._links[name].setdefault(link.target, link)
        self._endings, self._default = set(routes.endings), set(routes.default_route)
        self._main = list(pairwise(routes.default_route))
        self.pages = self._paginate(
            [n for n in names if n in on_routes], [n for n in names if n not in on_routes]
        )
        self._page_of = {name: page.path for page in self.pages for name in page.names}
        self.numbers = {name: number for number, name in enumerate(self._page_of)}

    def address(self, name: str) -> Markup:
        return href(self._page_of[name], self.anchor(name))

    def anchor(self, name: str) -> str:
        return "p-" + (self._context.urls.passage_path(name) or "").rpartition("/")[2]

    def draw(self, names: Sequence[str]) -> MapDrawing:
        """Draw some passages. A link to another page of the map gets a box that leads there."""
        own, page = set(names), self._page_of[names[0]]
        targets = dict.fromkeys(target for name in names for target in self._links[name])
        onward = [target for target in targets if self._page_of[target] != page][:MAX_ONWARD_BOXES]
        drawn = own.union(onward)
        arrows = [(name, target) for name in names for target in self._links[name] if target in drawn]
        # A passage that is only shown in place belongs below all those that show it.
        ranked = sorted(names, key=lambda name: not self._links[name] and name not in self._screens)
        layout = lay_out([*ranked, *onward], arrows, self._main, PAGE_WIDTH)
        main = set(self._main)
        parts = [
            f'<svg role="group" aria-label="Map from {text(names[0])}" viewBox="0 0 {layout.width} {layout.height}"',
            f' style="--sb-width:{layout.width}px">',
            *(
                self._arrow(arrow, layout, arrow in main)
                for arrow in sorted(layout.paths, key=main.__contains__)
            ),
            *(self._box(name, box, name in own) for name, box in layout.boxes.items()),
            "</svg>",
        ]
        return MapDrawing(
            Markup("".join(parts)), layout.width, layout.boxes[names[0]], len(arrows) - len(layout.paths)
        )

    def _paginate(self, joined: list[str], others: list[str]) -> list[MapPage]:
        pages, room = [MapPage("map")], PASSAGES_PER_PAGE

        def room_for(count: int) -> MapPage:
            nonlocal room
            if count > room:
                pages.append(MapPage(f"map/{len(pages) + 1}"))
                room = PASSAGES_PER_PAGE
            room -= count
            return pages[-1]

        for part in _split_evenly(joined):
            room_for(len(part)).joined = part
        for island in self._islands(others):
            for part in _split_evenly(island):
                page = room_for(len(part))
                if len(island) > 1:
                    page.islands.append(part)
                else:
                    page.alone += part
        return pages

    def _islands(self, names: list[str]) -> list[list[str]]:
        """Return the connected components, the largest first, each ordered from its roots."""
        neighbours: dict[str, list[str]] = {name: [] for name in names}
        linked_to = set()
        for name in names:
            for target in (target for target in self._links[name] if target in neighbours):
                neighbours[name].append(target)
                neighbours[target].append(name)
                linked_to.add(target)
        islands, placed = [], set[str]()
        for name in names:
            if name not in placed:
                group = walk([name], neighbours.__getitem__)
                placed.update(group)
                roots = [member for member in group if member not in linked_to]
                ordered = walk(roots, lambda member: (t for t in self._links[member] if t in neighbours))
                islands.append(list(ordered | group))
        return sorted(islands, key=len, reverse=True)

    def _arrow(self, arrow: Arrow, layout: Layout, is_main: bool) -> str:
        link = self._links[arrow[0]][arrow[1]]
        styles = {
            "sb-default": is_main,
            "sb-loose": arrow in layout.loose,
            "sb-included": link.kind is LinkKind.INCLUDE,
            "sb-maybe": link.kind is not LinkKind.INCLUDE and bool(link.condition),
        }
        tip = " ".join(filter(None, (link.label, link.condition and f"(if {link.condition})")))
        title = (
            f"<title>{text(tip[:MAX_TOOLTIP_LENGTH])}</title>" if tip and arrow not in layout.loose else ""
        )
        joins = " ".join(str(self.numbers[name]) for name in arrow)
        return f'<path{_classes(styles)} data-joins="{joins}" d="{layout.paths[arrow]}">{title}</path>'

    def _box(self, name: str, box: Box, is_own: bool) -> str:
        rating, is_ending = self._ratings.get(name), name in self._endings
        styles = {
            "sb-start": name in self._routes.starts,
            "sb-ending": is_ending,
            "sb-default": name in self._default,
            "sb-onward": not is_own,
            f"sb-t{round(rating.value) if rating else ''}": rating is not None,
        }
        details = [
            *(["the start"] if styles["sb-start"] else ["an ending"] if is_ending else []),
            *([f"tension {rating.value:g}"] if rating else []),
            *([] if is_own else ["on another page of the map"]),
        ]
        address = self._context.urls.passage(name) if is_own else self.address(name)
        identity = f' id="{self.anchor(name)}"' if is_own else ""
        first = box.y + 4 - (len(box.lines) - 1) * LINE_HEIGHT // 2
        return "".join(
            [
                f'<a href="{address}"{identity}{_classes(styles)}><title>{text(", ".join([name, *details]))}</title>',
                f'<rect x="{box.x - box.width // 2}" y="{box.y - box.height // 2}" width="{box.width}"',
                f' height="{box.height}" rx="{13 if is_ending else 3}"/>',
                *(
                    f'<text x="{box.x}" y="{first + row * LINE_HEIGHT}">{text(line)}</text>'
                    for row, line in enumerate(box.lines)
                ),
                "</a>",
            ]
        )


def _split_evenly(names: list[str]) -> Iterator[list[str]]:
    """Divide evenly, so that the last page is not left with a handful."""
    pages = -(-len(names) // PASSAGES_PER_PAGE)
    return (names[len(names) * page // pages : len(names) * (page + 1) // pages] for page in range(pages))


def _classes(styles: Mapping[str, bool]) -> str:
    used = " ".join(name for name, applies in styles.items() if applies)
    return f' class="{used}"' if used else ""
