"""The charts of a simulated world."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from storybible.grouping import grouped
from storybible.simulation.world import export
from storybible.simulation.world.clock import DAY_MINUTES, TICK_MINUTES, spell_tick
from storybible.simulation.world.rules import WEIGHT_BANDS
from storybible.site.charts.drawing import render_chart
from storybible.site.charts.model import Axis, Band, Chart, ChartPoint, ChartSeries, Level

MAX_TIME_TICKS = 8
MAX_FLIP_TAGS = 4
SMALL_HEIGHT = 130
TABLE_ROWS = 40

_STEP_MINUTES = (5, 15, 30, 60, 180, 360, 720, *(days * DAY_MINUTES for days in (1, 2, 5, 10, 20, 50, 100)))
_BANDS = [Band(low, high, name) for (low, name), (high, _) in pairwise((*WEIGHT_BANDS, (1.0, "")))]

Subject = export.Pressure | export.ExportedNarrative | export.ExportedCharacter | export.Flip


class WorldCharts:
    """`address` gives the link for anything that a chart shows."""

    def __init__(self, run: export.WorldRun, address: Callable[[Subject], Markup | None]) -> None:
        self._run, self._address = run, address
        self._time = Axis("Time", 0, run.ticks, _time_ticks(run), self.when)

    def when(self, tick: float) -> str:
        return spell_tick(tick, self._run.start_minute)

    def pressures(self, pressures: Sequence[export.Pressure]) -> Markup:
        shown = {pressure.id for pressure in pressures}
        breaking = grouped((pressure.breaking_point, index) for index, pressure in enumerate(pressures))
        # Breaking points lie close together, so only the highest has room for a label.
        label = {max(breaking, default=0): "Breaking points" if len(breaking) > 1 else "Breaking point"}
        levels = [
            Level(point, label.get(point, ""), None if owners[1:] else owners[0])
            for point, owners in breaking.items()
        ]
        flips = {(flip.id, flip.tick): flip for flip in self._run.flips if flip.id in shown}
        tag = "flip" if len(flips) <= MAX_FLIP_TAGS else ""

        def marked(pressure: export.Pressure, point: ChartPoint) -> ChartPoint:
            if flip := flips.get((pressure.id, int(point.x))):
                label = f"{pressure.name} flips on {self.when(flip.tick)}"
                return ChartPoint(point.x, point.y, label, self._address(flip), tag, strong=True)
            return point

        lines = [
            ChartSeries(p.name, [marked(p, at) for at in _points(p.level)], self._address(p))
            for p in pressures
        ]
        title = "Pressure, with a ring at each flip" if flips else "Pressure"
        return self._draw(title, lines, Axis("Level", 0, 1), levels=levels)

    def energy(self, narratives: Sequence[export.ExportedNarrative]) -> Markup:
        lines = [self._line(narrative, narrative.energy) for narrative in narratives]
        return self._draw("How hot each narrative runs", lines, Axis("Energy", 0))

    def weight(self, narratives: Sequence[export.ExportedNarrative]) -> Markup:
        lines = [self._line(narrative, narrative.weight) for narrative in narratives]
        axis = Axis("Weight", 0, 1, [(edge, f"{edge:g}") for edge in (0, *(band.high for band in _BANDS))])
        return self._draw("How much each narrative matters to the player", lines, axis, bands=_BANDS)

    def characters(self, characters: Sequence[export.ExportedCharacter]) -> Markup:
        lines = [self._line(character, character.energy) for character in characters]
        return self._draw("How large each character looms", lines, Axis("Energy", 0))

    def total_energy(self) -> Markup:
        run = self._run
        targets = [Level(run.target_min_energy, "Lower target"), Level(run.target_max_energy, "Upper target")]
        line = ChartSeries("All narratives", _points(run.total_energy))
        return self._draw("Total energy", [line], Axis("Energy", 0), levels=targets, height=SMALL_HEIGHT)

    def decay_rate(self) -> Markup:
        axis = Axis("Share lost in a tick", 0, format=lambda rate: f"{100 * rate:.3g}%")
        line = ChartSeries("Decay rate", _points(self._run.decay_rate))
        return self._draw("The decay rate", [line], axis, height=SMALL_HEIGHT)

    def _line(
        self, subject: export.ExportedNarrative | export.ExportedCharacter, of: export.Series
    ) -> ChartSeries:
        return ChartSeries(subject.name, _points(of), self._address(subject))

    def _draw(self, title: str, lines: Sequence[ChartSeries], up: Axis, **more: Any) -> Markup:
        """`more` is any of `Chart`'s other fields."""
        return render_chart(Chart(title, lines, self._time, up, table_rows=TABLE_ROWS, **more))


def _points(series: export.Series) -> list[ChartPoint]:
    return [ChartPoint(tick, value) for tick, value in zip(series.ticks, series.values, strict=True)]


def _time_ticks(run: export.WorldRun) -> list[tuple[float, str]]:
    """Mark the start of each day, or of each few days or hours."""
    length = run.ticks * TICK_MINUTES
    longest = math.ceil(length / MAX_TIME_TICKS / _STEP_MINUTES[-1]) * _STEP_MINUTES[-1]
    step = next((step for step in _STEP_MINUTES if length <= step * MAX_TIME_TICKS), longest)
    marks = []
    for minute in range(math.ceil(run.start_minute / step) * step, run.start_minute + length + 1, step):
        tick = (minute - run.start_minute) / TICK_MINUTES
        day, _, clock = spell_tick(tick, run.start_minute).partition(", ")
        marks.append((tick, clock if minute % DAY_MINUTES else day))
    return marks
