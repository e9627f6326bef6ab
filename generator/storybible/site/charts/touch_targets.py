"""Keeping a chart's links far enough apart for a finger, at the width of a phone."""

from collections.abc import Sequence
from itertools import count

NARROWEST_PLOT = 280
TARGET = 32
"""The side of a touch target, in pixels."""

PlotPosition = tuple[float, float]
"""A fraction of the plot's width, and pixels from its top."""


def are_apart(one: PlotPosition, other: PlotPosition) -> bool:
    return abs(one[0] - other[0]) * NARROWEST_PLOT >= TARGET or abs(one[1] - other[1]) >= TARGET


def spread(places: Sequence[PlotPosition], height: int) -> list[PlotPosition]:
    """Move each position that overlaps an earlier one: vertically if there is room, and otherwise sideways too."""
    settled: list[PlotPosition] = []
    rows = sorted(range(-(height // TARGET), height // TARGET + 1), key=abs)
    for x, y in places:
        step = (TARGET + 1) / NARROWEST_PLOT * (1 if x < 0.5 else -1)
        tries = ((x + column * step, y + row * TARGET) for column in count() for row in rows)
        settled.append(
            next(p for p in tries if 0 <= p[1] <= height and all(are_apart(p, other) for other in settled))
        )
    return settled
