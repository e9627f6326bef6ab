"""The relationship graph: characters on a ring, with an edge for each related pair."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from storybible.bible.model import Fact
from storybible.grouping import grouped
from storybible.site.context import Context

MOST_PEOPLE = 16
WIDTH, HEIGHT, RADIUS = 480, 330, 120
LABEL_GAP = 14
LONGEST_LABEL = 16


class RingNode(NamedTuple):
    name: str
    label: str
    x: float
    y: float
    label_x: float
    label_y: float
    align: str


def relationship_chart(context: Context, ties: Sequence[Fact]) -> Markup:
    pairs = grouped((tuple(sorted(filter(None, (tie.subject, tie.related)))), tie.statement) for tie in ties)
    degrees = Counter(name for pair in pairs for name in pair)
    names = [name for name, _ in degrees.most_common(MOST_PEOPLE)]
    people = {name: _on_ring(name, index / len(names)) for index, name in enumerate(names)}
    lines = [(people[a], people[b], said) for (a, b), said in pairs.items() if a in people and b in people]
    return context.render(
        "parts/relationship-chart.html",
        people=people.values(),
        lines=lines,
        left_out=len(degrees) - len(names),
        width=WIDTH,
        height=HEIGHT,
    )


def _on_ring(name: str, turn: float) -> RingNode:
    """`turn` is the fraction of a circle, clockwise from the top."""
    across, down = math.sin(turn * math.tau), -math.cos(turn * math.tau)
    reach = RADIUS + LABEL_GAP
    return RingNode(
        name,
        name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…",
        round(WIDTH / 2 + across * RADIUS, 1),
        round(HEIGHT / 2 + down * RADIUS, 1),
        round(WIDTH / 2 + across * reach, 1),
        round(HEIGHT / 2 + down * (reach + LABEL_GAP / 2), 1),
        "middle" if math.isclose(across, 0, abs_tol=0.01) else "start" if across > 0 else "end",
    )
