"""Fitting data to a chart: ranges, ticks, and fewer points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from storybible.site.charts.model import Axis, Point

MAX_INTERVALS = 6
SMALLEST_SPAN = 1e-9


@dataclass(frozen=True)
class Scale:
    axis: Axis
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    @classmethod
    def fit(cls, axis: Axis, values: Sequence[float], *, rounded: bool) -> "Scale":
        """Cover the values; if `rounded`, an end that the axis leaves open moves out to a tick."""
        low = min(values, default=0) if axis.low is None else axis.low
        high = max(values, default=1) if axis.high is None else axis.high
        if high - low <= SMALLEST_SPAN * max(1, abs(low)):
            high = low + max(1, abs(low))
        step = _round_step((high - low) / MAX_INTERVALS)
        if rounded and axis.low is None:
            low = math.floor(round(low / step, 9)) * step
        if rounded and axis.high is None:
            high = math.ceil(round(high / step, 9)) * step
        if axis.ticks is not None:
            return cls(axis, low, high, [tick for tick in axis.ticks if low <= tick[0] <= high])
        steps = range(math.ceil(round(low / step, 9)), math.floor(round(high / step, 9)) + 1)
        return cls(axis, low, high, [(n * step, axis.format(n * step)) for n in steps])

    def share(self, value: float) -> float:
        return min(1.0, max(0.0, (value - self.low) / (self.high - self.low)))


def thinned(points: Sequence[Point], limit: int) -> Sequence[Point]:
    """Keep about `limit` points: the ends, each stretch's highest and lowest, gaps, and marked points."""
    if len(points) <= limit:
        return points
    kept = {0, len(points) - 1}
    kept.update(i for i, point in enumerate(points) if point.tag or point.strong)
    kept.update(i for i in range(1, len(points)) if points[i].y is None and points[i - 1].y is not None)
    size = math.ceil(len(points) / max(1, limit // 2 - 1))
    for start in range(0, len(points), size):
        if known := [(p.y, i) for i, p in enumerate(points[start : start + size], start) if p.y is not None]:
            kept.update((min(known)[1], max(known)[1]))
    return [points[i] for i in sorted(kept)]


def _round_step(least: float) -> float:
    magnitude = 10.0 ** math.floor(math.log10(least))
    return next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= least)
