"""Placing boxes and arrows with Graphviz, in a time that stays in step with their number."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pygraphviz

LINE_LENGTH = 17
MAX_LINES = 3
LINE_HEIGHT = 14
CHARACTER_WIDTH = 6.7
PADDING = 7
MARGIN = 8
BENDS_PER_BOX = 3
"""Graphviz adds a hidden box wherever an arrow crosses a row, and its time grows steeply with those."""
SPARE_BENDS = 400
MAX_LOOSE_ARROWS = 600

_POINTS_PER_INCH = 72
_GRAPH = {"nodesep": 0.14, "ranksep": 0.36, "nslimit": 4, "nslimit1": 4, "mclimit": 0.5, "searchsize": 10}

Arrow = tuple[str, str]


@dataclass(frozen=True)
class Box:
    lines: list[str]
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Layout:
    """Attributes:
    paths: SVG path data for each arrow that is drawn.
    loose: The arrows that take no part in the layout, and so may cross boxes.
    """

    width: int
    height: int
    boxes: dict[str, Box]
    paths: dict[Arrow, str]
    loose: frozenset[Arrow]


def lay_out(
    names: Sequence[str], arrows: Sequence[Arrow], main: Sequence[Arrow] = (), wide: int = 0
) -> Layout:
    """Lay out names, given in reading order, from the top down; or from the left, if that is far narrower.

    The `main` arrows are kept as straight as they can be.
    """
    routed = _affordable(names, arrows)
    layout = _run(names, arrows, routed, set(main), "TB")
    if wide and layout.width > wide:
        sideways = _run(names, arrows, routed, set(main), "LR")
        return sideways if sideways.width * 3 < layout.width * 2 else layout
    return layout


def _affordable(names: Sequence[str], arrows: Sequence[Arrow]) -> set[Arrow]:
    """Choose the arrows that Graphviz will route: the short ones first."""
    place = {name: index for index, name in enumerate(names)}
    row = dict.fromkeys(names, 0)
    for source, target in sorted(arrows, key=lambda arrow: place[arrow[0]]):
        if place[source] < place[target]:
            row[target] = max(row[target], row[source] + 1)
    parents = {t: (s, t) for s, t in arrows if place[s] < place[t] and row[t] == row[s] + 1}
    routed, budget = set(parents.values()), BENDS_PER_BOX * len(names) + SPARE_BENDS
    for arrow in sorted(arrows, key=lambda arrow: abs(row[arrow[0]] - row[arrow[1]])):
        if arrow not in routed and (budget := budget - 1 - abs(row[arrow[0]] - row[arrow[1]])) >= 0:
            routed.add(arrow)
    return routed


def _run(
    names: Sequence[str], arrows: Sequence[Arrow], routed: set[Arrow], main: set[Arrow], direction: str
) -> Layout:
    # Graphviz sees numbers and sizes only, so neither a name nor this machine's fonts can change the result.
    place = {name: index for index, name in enumerate(names)}
    graph = pygraphviz.AGraph(directed=True, strict=False, rankdir=direction, **_GRAPH)
    graph.node_attr.update(shape="box", fixedsize="true", label="")
    graph.edge_attr.update(dir="none")
    labels = {name: _wrapped(name) for name in names}
    sizes = {name: _size(lines) for name, lines in labels.items()}
    for name, (width, height) in sizes.items():
        graph.add_node(place[name], width=width / _POINTS_PER_INCH, height=height / _POINTS_PER_INCH)
    edges = {arrow: (*sorted(map(place.__getitem__, arrow)), str(key)) for key, arrow in enumerate(arrows)}
    for arrow in (arrow for arrow in arrows if arrow in routed):
        graph.add_edge(*edges[arrow], weight=8 if arrow in main else 1)
    graph.layout("dot")
    _, _, right, top = map(float, graph.graph_attr["bb"].split(","))

    def point(pair: str) -> tuple[int, int]:
        x, y = map(float, pair.split(","))
        return round(x + MARGIN), round(top - y + MARGIN)

    boxes = {
        name: Box(labels[name], *point(graph.get_node(place[name]).attr["pos"]), *sizes[name])
        for name in names
    }
    loose = [arrow for arrow in arrows if arrow not in routed][:MAX_LOOSE_ARROWS]
    paths = {arrow: _loose_path(*map(boxes.__getitem__, arrow)) for arrow in loose}
    for arrow in (arrow for arrow in arrows if arrow in routed):
        spline = (graph.get_edge(*edges[arrow]).attr["pos"] or "").partition(";")[0].split()
        points = [point(pair) for pair in spline][:: -1 if place[arrow[0]] > place[arrow[1]] else 1]
        paths[arrow] = _path(points) if points else _loose_path(*map(boxes.__getitem__, arrow))
    graph.close()
    return Layout(round(right) + 2 * MARGIN, round(top) + 2 * MARGIN, boxes, paths, frozenset(loose))


def _path(points: Sequence[tuple[int, int]]) -> str:
    first, *rest = (f"{x} {y}" for x, y in points)
    return f"M{first}C{' '.join(rest)}"


def _loose_path(source: Box, target: Box) -> str:
    down = 1 if target.y >= source.y else -1
    start, end = source.y + down * source.height // 2, target.y - down * target.height // 2
    pull = down * 3 * LINE_HEIGHT
    return _path([(source.x, start), (source.x, start + pull), (target.x, end - pull), (target.x, end)])


def _wrapped(name: str) -> list[str]:
    """Wrap a name. A long one loses its middle, as names in a series differ at their ends."""
    length = LINE_LENGTH if _width(name) < 1.5 * len(name) else LINE_LENGTH // 2
    lines = list(_lines(name, length)) or [name]
    return lines if len(lines) <= MAX_LINES else [lines[0], lines[1][: length - 1] + "…", lines[-1]]


def _lines(name: str, length: int) -> Iterator[str]:
    # The NUL marks where a name such as Act1_Quay:North may break, and is taken out again.
    breakable = name.replace("_", "_\0 ").replace(":", ":\0 ")
    return (line.replace("\0 ", "").replace("\0", "") for line in textwrap.wrap(breakable, length + 1))


def _width(text: str) -> float:
    return sum(
        1.9 if unicodedata.east_asian_width(c) in "WF" else 1.25 if c.isupper() else 0.95 for c in text
    )


def _size(lines: list[str]) -> tuple[int, int]:
    return 2 * round(CHARACTER_WIDTH * max(map(_width, lines)) / 2 + PADDING), LINE_HEIGHT * len(
        lines
    ) + 2 * PADDING - 2
