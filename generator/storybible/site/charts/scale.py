"""Axis ranges, ticks and downsampling."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from storybible.site.charts.model import Axis, ChartPoint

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
        """Map a value to a fraction of the axis, clamped to it."""
        return min(1.0, max(0.0, (value - self.low) / (self.high - self.low)))


def downsample(points: Sequence[ChartPoint], limit: int) -> Sequence[ChartPoint]:
    """Keep about `limit` points: the ends, each bucket's highest and lowest, gaps, and marked points."""
    if len(points) <= limit:
        return points
    marked = (i for i, point in enumerate(points) if point.tag or point.strong)
    return [points[i] for i in downsample_indexes([point.y for point in points], limit, marked)]


def downsample_indexes(
    heights: Sequence[float | None], limit: int, marked: Iterable[int] = ()
) -> Sequence[int]:
    """As `downsample`, on bare heights, so that a caller need build only the points that are kept."""
    if len(heights) <= limit:
        return range(len(heights))
    kept = {0, len(heights) - 1, *marked}
    kept.update(i for i in range(1, len(heights)) if heights[i] is None and heights[i - 1] is not None)
    size = math.ceil(len(heights) / max(1, limit // 2 - 1))
    for start in range(0, len(heights), size):
        if known := [(y, i) for i, y in enumerate(heights[start : start + size], start) if y is not None]:
            kept.update((min(known)[1], max(known)[1]))
    return sorted(kept)


def _round_step(least: float) -> float:
    magnitude = 10.0 ** math.floor(math.log10(least))
    return next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= least)
