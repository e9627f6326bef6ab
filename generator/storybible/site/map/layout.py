"""Graph layout by Graphviz's dot, with a budget on edges that keeps its time about linear."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec

from storybible.grouping import grouped
from storybible.site.map.fallback_layout import centres_in_rows

LINE_LENGTH = 17
SHORT_LINE_LENGTH = 9
MAX_LINES = 3
LINE_HEIGHT = 14
CHARACTER_WIDTH = 6.7
PADDING = 7
MARGIN = 8
BENDS_PER_BOX = 3
"""dot adds a virtual node wherever an edge crosses a rank, and its time grows steeply with their number."""
SPARE_BENDS = 400
MAX_LOOSE_ARROWS = 600
SHARE_FILLED = 0.75
"""The usual share of a drawing's width that the boxes of its widest row take up."""

_BOX_GAP, _ROW_GAP = 10, 26
_EFFORT = "nslimit=4 nslimit1=4 mclimit=0.5 searchsize=10"
# A name such as Act1_Quay:NorthSteps has places to break, though it has no spaces.
_BREAK = re.compile(r"(?<=[ _:-])(?! )|(?<=[a-z])(?=[A-Z])")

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
    """Boxes, and SVG path data for each arrow. Graphviz did not route the `loose` ones, which may cross boxes."""

    width: int
    height: int
    boxes: dict[str, Box]
    paths: dict[Arrow, str]
    loose: frozenset[Arrow]


def lay_out(
    names: Sequence[str], arrows: Sequence[Arrow], main: Sequence[Arrow] = (), max_width: int = 0
) -> Layout:
    """Lay out nodes, given in reading order, from the top down. The `main` arrows are kept straight.

    If that would exceed `max_width`, wrap the labels tighter, and go from left to right if that is narrower still.
    """
    place = {name: index for index, name in enumerate(names)}
    row = dict.fromkeys(names, 0)
    for source, target in sorted(arrows, key=lambda arrow: place[arrow[0]]):
        if place[source] < place[target]:
            row[target] = max(row[target], row[source] + 1)
    labels, direction = {name: _wrapped(name, LINE_LENGTH) for name in names}, "TB"
    if max_width and _least_widths(labels, row)[0] > max_width * SHARE_FILLED:
        labels = {name: _narrowed(name) for name in names}
        upright, sideways = _least_widths(labels, row)
        direction = "LR" if sideways < upright > max_width else "TB"
    if not find_spec("pygraphviz"):
        return _fallback_layout(labels, arrows, _arrows_to_route(arrows, row), row)
    return _graphviz_layout(labels, arrows, _arrows_to_route(arrows, row), set(main), direction)


def _least_widths(labels: Mapping[str, list[str]], row: Mapping[str, int]) -> tuple[int, int]:
    """Return the width of the widest row, and that of all the rows when they are turned into columns."""
    rows = grouped((row[name], _size(lines)[0]) for name, lines in labels.items())
    return (
        max(sum(widths) + _BOX_GAP * len(widths) for widths in rows.values()),
        sum(max(widths) + _ROW_GAP for widths in rows.values()),
    )


def _arrows_to_route(arrows: Sequence[Arrow], row: Mapping[str, int]) -> set[Arrow]:
    """Choose the arrows that Graphviz will route: the short ones first."""
    parents = {target: (source, target) for source, target in arrows if row[target] == row[source] + 1}
    routed, budget = set(parents.values()), BENDS_PER_BOX * len(row) + SPARE_BENDS
    for arrow in sorted(arrows, key=lambda arrow: abs(row[arrow[0]] - row[arrow[1]])):
        if arrow not in routed and (budget := budget - 1 - abs(row[arrow[0]] - row[arrow[1]])) >= 0:
            routed.add(arrow)
    return routed


def _graphviz_layout(
    labels: Mapping[str, list[str]],
    arrows: Sequence[Arrow],
    routed: set[Arrow],
    main: set[Arrow],
    direction: str,
) -> Layout:
    import pygraphviz

    # Graphviz sees numbers and sizes only, so neither a name nor this machine's fonts can change the result.
    place = {name: index for index, name in enumerate(labels)}
    sizes = {name: _size(lines) for name, lines in labels.items()}
    edges = {
        arrow: (*sorted(map(place.__getitem__, arrow)), str(key))
        for key, arrow in enumerate(arrows)
        if arrow in routed
    }
    # Parsing one DOT string is far faster than adding each node and edge through the API.
    statements = [
        f"rankdir={direction} nodesep={_inches(_BOX_GAP)} ranksep={_inches(_ROW_GAP)} {_EFFORT}",
        'node [shape=box fixedsize=true label=""] edge [dir=none]',
        *(f"{place[name]} [width={_inches(w)} height={_inches(h)}]" for name, (w, h) in sizes.items()),
        *(
            f"{a} -> {b} [key={key} weight={8 if arrow in main else 1}]"
            for arrow, (a, b, key) in edges.items()
        ),
    ]
    graph = pygraphviz.AGraph(string=f"digraph {{ {'; '.join(statements)} }}")
    graph.layout("dot")
    _, _, right, top = map(float, graph.graph_attr["bb"].split(","))

    def point(pair: str) -> tuple[int, int]:
        x, y = map(float, pair.split(","))
        return round(x + MARGIN), round(top - y + MARGIN)

    boxes = {
        name: Box(lines, *point(graph.get_node(place[name]).attr["pos"]), *sizes[name])
        for name, lines in labels.items()
    }
    loose = [arrow for arrow in arrows if arrow not in routed][:MAX_LOOSE_ARROWS]
    paths = {arrow: _loose_path(*map(boxes.__getitem__, arrow)) for arrow in loose}
    for arrow, edge in edges.items():
        spline = (graph.get_edge(*edge).attr["pos"] or "").partition(";")[0].split()
        points = [point(pair) for pair in spline][:: -1 if place[arrow[0]] > place[arrow[1]] else 1]
        paths[arrow] = _path(points) if points else _loose_path(*map(boxes.__getitem__, arrow))
    graph.close()
    return Layout(round(right) + 2 * MARGIN, round(top) + 2 * MARGIN, boxes, paths, frozenset(loose))


def _fallback_layout(
    labels: Mapping[str, list[str]], arrows: Sequence[Arrow], routed: set[Arrow], row: Mapping[str, int]
) -> Layout:
    sizes = {name: _size(lines) for name, lines in labels.items()}
    centres = centres_in_rows(sizes, row, arrows, (_BOX_GAP, 2 * _ROW_GAP))
    # Leave room for back edges, which curve beyond their boxes.
    top = MARGIN + LINE_HEIGHT
    boxes = {name: Box(labels[name], x + MARGIN, y + top, *sizes[name]) for name, (x, y) in centres.items()}
    drawn = [*(a for a in arrows if a in routed), *[a for a in arrows if a not in routed][:MAX_LOOSE_ARROWS]]
    return Layout(
        max(box.x + box.width // 2 for box in boxes.values()) + MARGIN,
        max(box.y + box.height // 2 for box in boxes.values()) + top,
        boxes,
        {arrow: _loose_path(*map(boxes.__getitem__, arrow)) for arrow in drawn},
        frozenset(arrow for arrow in drawn if abs(row[arrow[0]] - row[arrow[1]]) > 1),
    )


def _inches(points: int) -> str:
    return f"{points / 72:.3f}"


def _path(points: Sequence[tuple[int, int]]) -> str:
    first, *rest = (f"{x} {y}" for x, y in points)
    return f"M{first}C{' '.join(rest)}"


def _loose_path(source: Box, target: Box) -> str:
    down = 1 if target.y >= source.y else -1
    start, end = source.y + down * source.height // 2, target.y - down * target.height // 2
    pull = down * 3 * LINE_HEIGHT
    return _path([(source.x, start), (source.x, start + pull), (target.x, end - pull), (target.x, end)])


def _narrowed(name: str) -> list[str]:
    """Wrap a name as tightly as it can be in a few lines."""
    lines = _lines(name, SHORT_LINE_LENGTH)
    is_whole = len(lines) <= MAX_LINES and max(map(len, lines)) <= LINE_LENGTH
    return lines if is_whole else _wrapped(name, LINE_LENGTH)


def _wrapped(name: str, length: int) -> list[str]:
    """Wrap a name, and break any word that is longer than a line."""
    length = length if _width(name) < 1.5 * len(name) else length // 2
    length = max(length, math.isqrt(2 * len(name)))
    return [line[at : at + length] for line in _lines(name, length) for at in range(0, len(line), length)]


def _lines(name: str, length: int) -> list[str]:
    lines = [""]
    for word in _BREAK.split(name.strip()):
        if lines[-1] and len(lines[-1]) + len(word.rstrip()) > length:
            lines.append("")
        lines[-1] += word
    return [line.strip() or "…" for line in lines]


def _width(text: str) -> float:
    return sum(
        1.9 if unicodedata.east_asian_width(c) in "WF" else 1.25 if c.isupper() else 0.95 for c in text
    )


def _size(lines: list[str]) -> tuple[int, int]:
    half_width = round(CHARACTER_WIDTH * max(map(_width, lines)) / 2 + PADDING)
    return 2 * half_width, LINE_HEIGHT * len(lines) + 2 * PADDING - 2
