"""Downsamples many time series as they are produced, to bound both memory and the size of the export."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from storybible.simulation.world.export import Series
from storybible.simulation.world.influence import Floats, Indexes

MAX_BUCKETS = 150
MIN_BUCKETS = 24
# Shared by all of a world's series. A bucket gives at most three points, of about 12 bytes each.
BUCKET_BUDGET = 100_000
SIGNIFICANT_DIGITS = 4
DECIMALS = 6
# As a share of the series' peak: a quarter of a pixel on a chart.
TOLERANCE = 0.001


def rounded(value: float) -> float:
    return round(float(f"{value:.{SIGNIFICANT_DIGITS}g}"), DECIMALS) + 0.0


class SeriesRecorder:
    """Splits a run into buckets of ticks, and keeps each series' maximum, minimum and last value in each."""

    def __init__(self, first: Floats, ticks: int) -> None:
        buckets = max(MIN_BUCKETS, min(MAX_BUCKETS, BUCKET_BUDGET // len(first)))
        self._bucket_ticks = math.ceil(ticks / buckets)
        self._last_tick = ticks
        self._ticks: list[Indexes] = []
        self._values: list[Floats] = []
        self._pinned: list[dict[int, float]] = [{} for _ in first]
        self._begin_bucket(0, first)

    def record(self, tick: int, values: Floats) -> None:
        for exceeds, best, when in (
            (values > self._high, self._high, self._high_at),
            (values < self._low, self._low, self._low_at),
        ):
            moved = exceeds.nonzero()[0]
            best[moved] = values.take(moved)
            when[moved] = tick
        if tick % self._bucket_ticks == 0 or tick == self._last_tick:
            self._begin_bucket(tick, values)

    def pin(self, tick: int, values: Floats, series: Iterable[int]) -> None:
        """Keep these series' values at this tick, however they are downsampled."""
        for index in series:
            self._pinned[index][tick] = float(values[index])

    def series(self) -> Iterator[Series]:
        ticks, values = np.array(self._ticks).T, np.array(self._values).T
        for own_ticks, own_values, pinned in zip(ticks, values, self._pinned, strict=True):
            points = dict(zip(own_ticks.tolist(), own_values.tolist(), strict=True)) | pinned
            yield as_series(_simplify(sorted(points.items()), pinned))

    def _begin_bucket(self, tick: int, values: Floats) -> None:
        self._high, self._low = values.copy(), values.copy()
        self._high_at = np.full(len(values), tick, dtype=np.intp)
        self._low_at = self._high_at.copy()
        self._ticks += [self._high_at.copy(), self._high_at, self._low_at]
        self._values += [values.copy(), self._high, self._low]


def as_series(points: list[tuple[int, float]]) -> Series:
    return Series(ticks=[tick for tick, _ in points], values=[rounded(value) for _, value in points])


def _simplify(points: list[tuple[int, float]], pinned: Iterable[int]) -> list[tuple[int, float]]:
    """Drop the points that lie within `TOLERANCE` of the line between those kept (swinging-door compression)."""
    peak_tick, peak = max(points, key=lambda point: point[1])
    required = {peak_tick, *pinned}
    slack = peak * TOLERANCE
    kept = [points[0]]
    lowest, highest = -math.inf, math.inf
    for (tick, value), (next_tick, next_value) in pairwise(points[1:]):
        from_tick, from_value = kept[-1]
        lowest = max(lowest, (value - slack - from_value) / (tick - from_tick))
        highest = min(highest, (value + slack - from_value) / (tick - from_tick))
        if tick in required or not lowest <= (next_value - from_value) / (next_tick - from_tick) <= highest:
            kept.append((tick, value))
            lowest, highest = -math.inf, math.inf
    return [*kept, points[-1]]
