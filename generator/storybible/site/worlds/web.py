"""The web of a world's narratives, laid out for drawing."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count

from storybible.grouping import grouped
from storybible.simulation.world.export import ExportedLink, WorldRun
from storybible.simulation.world.rules import LINK_FACTORS, MUTUAL_RELATIONS
from storybible.site.map.layout import LINE_HEIGHT, Box, lay_out
from storybible.story.traversal import walk

MAX_NARRATIVES = 24
MAX_LINKS = 60
PAGE_WIDTH = 700
# Between the lines of two relations that join the same pair.
PARALLEL_GAP = 7
HEAD_LENGTH = 9
HEAD_WIDTH = 4.5


@dataclass(frozen=True)
class WebEdge:
    """One link as drawn: SVG path data, its offset from parallel edges, and the corners of any arrowhead."""

    link: ExportedLink
    path: str
    shift: int
    head: str


@dataclass(frozen=True)
class NarrativeWeb:
    width: int
    height: int
    boxes: dict[str, Box]
    edges: list[WebEdge]
    line_height: int = LINE_HEIGHT

    @property
    def relations(self) -> list[str]:
        return [name for name in LINK_FACTORS if any(edge.link.relation == name for edge in self.edges)]


def web_of(run: WorldRun) -> NarrativeWeb | None:
    links = _busiest(run)
    if not links:
        return None
    labels = _labels(run, _in_order(links))
    arrows = [(labels[link.source], labels[link.target]) for link in links]
    layout = lay_out(list(labels.values()), list(dict.fromkeys(arrows)), max_width=PAGE_WIDTH)
    edges = []
    drawn: Counter[tuple[str, str]] = Counter()
    for link, ends in zip(links, arrows, strict=True):
        path, earlier = layout.paths[ends], drawn[ends]
        shift = PARALLEL_GAP * math.ceil(earlier / 2) * (1 if earlier % 2 else -1)
        edges.append(
            WebEdge(link, path, shift, "" if link.relation in MUTUAL_RELATIONS else _arrowhead(path))
        )
        drawn[ends] += 1
    return NarrativeWeb(
        layout.width, layout.height, {name: layout.boxes[label] for name, label in labels.items()}, edges
    )


def _in_order(links: list[ExportedLink]) -> list[str]:
    """Order the narratives outward from the middle of each cluster, which keeps the drawing shallow."""
    graph = grouped(
        ends for link in links for ends in ((link.source, link.target), (link.target, link.source))
    )
    names: dict[str, None] = {}
    for name in sorted(graph, key=lambda name: -len(graph[name])):
        if name not in names:
            names |= dict.fromkeys(walk([name], graph.__getitem__))
    return list(names)


def _labels(run: WorldRun, names: list[str]) -> dict[str, str]:
    """The layout identifies a box by its label, so labels must be unique."""
    return dict(zip(names, unique_names(run.narrative[name].name for name in names), strict=True))


def unique_names(names: Iterable[str]) -> list[str]:
    """Add “(2)”, “(3)” and so on to repeats, ignoring case."""
    taken: dict[str, str] = {}
    for name in names:
        choices = chain([name], (f"{name} ({number})" for number in count(2)))
        free = next(choice for choice in choices if choice.casefold() not in taken)
        taken[free.casefold()] = free
    return list(taken.values())


def _busiest(run: WorldRun) -> list[ExportedLink]:
    """Choose as many links as a drawing has room for, outward from the one that can carry most energy."""

    def capacity(link: ExportedLink) -> float:
        ends = (link.source, link.target) if link.relation in MUTUAL_RELATIONS else (link.source,)
        hottest = max(run.narrative[name].energy.peak for name in ends)
        return hottest * link.strength * LINK_FACTORS[link.relation]

    waiting = sorted((link for link in run.links if link.source != link.target), key=capacity, reverse=True)
    chosen: list[ExportedLink] = []
    names: set[str] = set()
    while len(chosen) < MAX_LINKS:
        room = MAX_NARRATIVES - len(names)
        waiting = [
            link for link in waiting if (link.source not in names) + (link.target not in names) <= room
        ]
        if not waiting:
            break
        # Prefer a link that touches those chosen, or the result would be scattered pairs.
        at = next((i for i, link in enumerate(waiting) if link.source in names or link.target in names), 0)
        chosen.append(waiting.pop(at))
        names |= {chosen[-1].source, chosen[-1].target}
    return chosen


def _arrowhead(path: str) -> str:
    numbers = list(map(float, re.findall(r"-?[\d.]+", path)))
    *before, tip = (complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True))
    along = next((tip - point for point in reversed(before) if point != tip), 1j)
    corners = (tip - along / abs(along) * complex(HEAD_LENGTH, side) for side in (HEAD_WIDTH, -HEAD_WIDTH))
    return " ".join(f"{corner.real:.1f},{corner.imag:.1f}" for corner in (tip, *corners))
