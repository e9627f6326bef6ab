"""Line charts as inline SVG, with their legend and their data as a table.

Only the lines stretch to the page's width. Text and dots are placed by percentages, so they keep their
size on a phone.
"""

import itertools
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from storybible.site.charts.model import Band, Chart, ChartPoint, ChartSeries, Level
from storybible.site.charts.scale import Scale, downsample
from storybible.site.charts.table import data_table
from storybible.site.charts.touch_targets import PlotPosition, are_apart, spread
from storybible.site.markup import text

COLOURS = 8
MAX_LINE_POINTS = 400
MIN_LINE_POINTS = 60
# Shared by all of a chart's lines, to bound the size of its SVG.
POINT_BUDGET = 3000
MAX_PHONE_TICK_CHARACTERS = 26
NEIGHBOURS = 12


def render_chart(chart: Chart) -> Markup:
    """Draw a chart as one block of HTML. It has no ids, so a page can hold any number."""
    points = [point for series in chart.series for point in series.points]
    heights = [point.y for point in points if point.y is not None]
    plot = _Plot(
        Scale.fit(chart.x, [p.x for p in points], rounded=False),
        Scale.fit(chart.y, [0, *heights, *(level.y for level in chart.levels)], rounded=True),
    )
    crowded = " sb-crowded" if len(chart.series) > COLOURS else ""
    parts = [
        f'<figure class="sb-chart{crowded}" data-search-exclude="">',
        f"<figcaption>{text(chart.title)}</figcaption>",
        f'<div class="sb-y-title">{text(chart.y.title)}</div><div class="sb-plot">',
        f'<svg role="group" aria-label="{text(chart.title)}" width="100%" height="{chart.height}"',
        f' style="height:{chart.height}px">',
        _highlighting(len(chart.series)),
        *plot.bands(chart.bands),
        *plot.axes(),
        *plot.levels(chart.levels),
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none">',
        *plot.lines(chart.series),
        "</svg>",
        *plot.dots(chart.series, chart.height),
        *plot.badges(chart.series, chart.height),
        f'</svg></div><div class="sb-x-title">{text(chart.x.title)}</div>',
        *_legend(chart.series),
        data_table(chart),
        "</figure>",
    ]
    return Markup("".join(parts))


@dataclass(frozen=True)
class _Plot:
    x: Scale
    y: Scale

    def x_percent(self, x: float) -> str:
        return f"{round(100 * self.x.share(x), 2):g}"

    def y_percent(self, y: float) -> str:
        return f"{round(100 - 100 * self.y.share(y), 1):g}"

    def axes(self) -> Iterator[str]:
        yield '<g class="sb-axes" aria-hidden="true">'
        for value, label in self.y.ticks:
            y = self.y_percent(value)
            yield f'<line x2="100%" y1="{y}%" y2="{y}%"/>'
            yield f'<text x="-8" y="{y}%" dy="4" text-anchor="end">{text(label)}</text>'
        tight = sum(len(label) for _, label in self.x.ticks) > MAX_PHONE_TICK_CHARACTERS
        for index, (value, label) in enumerate(self.x.ticks):
            optional = ' class="sb-wide-only"' if tight and index % 2 else ""
            yield f'<text{optional} x="{self.x_percent(value)}%" y="100%" dy="18" text-anchor="middle">'
            yield f"{text(label)}</text>"
        yield "</g>"

    def bands(self, bands: Sequence[Band]) -> Iterator[str]:
        for index, band in enumerate(bands):
            if (height := self.y.share(band.high) - self.y.share(band.low)) <= 0:
                continue
            top = self.y_percent(band.high)
            if index % 2:
                yield f'<rect class="sb-band" y="{top}%" width="100%" height="{100 * height:.1f}%"/>'
            yield f'<text x="100%" dx="-4" y="{top}%" dy="13" text-anchor="end">{text(band.label)}</text>'

    def levels(self, levels: Sequence[Level]) -> Iterator[str]:
        for level in levels:
            y = self.y_percent(level.y)
            colour = "" if level.colour is None else f" sb-c{level.colour % COLOURS + 1}"
            yield f'<g class="sb-level{colour}"><line x2="100%" y1="{y}%" y2="{y}%"/>'
            yield f'<text x="4" y="{y}%" dy="-5">{text(level.label)}</text></g>'

    def lines(self, all_series: Sequence[ChartSeries]) -> Iterator[str]:
        limit = max(MIN_LINE_POINTS, min(MAX_LINE_POINTS, POINT_BUDGET // max(len(all_series), 1)))
        for index, series in _back_to_front(all_series):
            path = "".join(
                "M" + " ".join(f"{self.x_percent(x)},{self.y_percent(y)}" for x, y in stretch)
                for stretch in _segments(downsample(series.points, limit))
            )
            if path and series.line:
                yield f'<path class="sb-line {_style(series, index)}" data-line="{index}" d="{path}">'
                yield f"<title>{text(series.name)}</title></path>"

    def dots(self, all_series: Sequence[ChartSeries], height: int) -> Iterator[str]:
        linked = sorted(
            self._place(point, height)
            for series in all_series
            for point in series.points
            if point.href and point.y is not None
        )

        def has_room(point: ChartPoint) -> bool:
            place = self._place(point, height)
            at = bisect_left(linked, place)
            near = (*linked[max(at - NEIGHBOURS, 0) : at], *linked[at + 1 : at + NEIGHBOURS])
            return all(are_apart(place, other) for other in near)

        for index, series in _back_to_front(all_series):
            yield f'<g class="sb-dots {_style(series, index)}" data-line="{index}">'
            points = series.points
            for at, point in enumerate(points):
                # A point between two gaps has no line to show it.
                alone = all(points[i].y is None for i in (at - 1, at + 1) if 0 <= i < len(points))
                if (
                    point.y is not None
                    and not point.badge
                    and (series.dots or point.tag or point.strong or alone)
                ):
                    yield self._dot(point, point.y, series, has_room=bool(point.href) and has_room(point))
            yield "</g>"

    def badges(self, all_series: Sequence[ChartSeries], height: int) -> Iterator[str]:
        marked = [(n, series, p) for n, series in enumerate(all_series) for p in series.points if p.badge]
        true = [self._place(point, height) for _, _, point in marked]
        spots = [(f"{100 * x:.2f}%", f"{y:.0f}") for x, y in spread(true, height)]
        for (x, y), (to_x, to_y) in zip(true, spots, strict=True):
            yield f'<line class="sb-tether" x1="{100 * x:.2f}%" y1="{y:.0f}" x2="{to_x}" y2="{to_y}"/>'
        for (index, series, point), (at_x, at_y) in zip(marked, spots, strict=True):
            tip = f"{point.label}: {self.y.axis.format(point.y or 0)}"
            body = (
                f'<circle cx="{at_x}" cy="{at_y}" r="13" class="sb-strong"><title>{text(tip)}</title>'
                f'</circle><text x="{at_x}" y="{at_y}" dy="4" text-anchor="middle">{text(point.badge)}</text>'
            )
            yield f'<g class="sb-dots sb-badge {_style(series, index)}" data-line="{index}">'
            yield _linked(body, point.href, f"{point.badge}. {tip}") + "</g>"

    def _place(self, point: ChartPoint, height: int) -> PlotPosition:
        return self.x.share(point.x), height * min(max(1 - self.y.share(point.y or 0), 0), 1)

    def _dot(self, point: ChartPoint, height: float, series: ChartSeries, *, has_room: bool) -> str:
        x, y = self.x_percent(point.x), self.y_percent(height)
        tip = f"{point.label or series.name}: {self.y.axis.format(height)}"
        shape = 'r="6" class="sb-strong"' if point.strong else 'r="4"' + ' class="sb-roomy"' * has_room
        body = f'<circle cx="{x}%" cy="{y}%" {shape}><title>{text(tip)}</title></circle>'
        if point.tag:
            share = self.x.share(point.x)
            anchor = (
                "middle" if len(point.tag) < 4 or 0.1 < share < 0.9 else "start" if share < 0.5 else "end"
            )
            lift = 13 if point.strong else 10
            body += f'<text x="{x}%" y="{y}%" dy="-{lift}" text-anchor="{anchor}">{text(point.tag)}</text>'
        return _linked(body, point.href, tip)


def _segments(points: Sequence[ChartPoint]) -> Iterator[list[tuple[float, float]]]:
    for is_gap, stretch in itertools.groupby(points, key=lambda point: point.y is None):
        if not is_gap:
            yield [(point.x, point.y) for point in stretch if point.y is not None]


def _back_to_front(all_series: Sequence[ChartSeries]) -> list[tuple[int, ChartSeries]]:
    return sorted(enumerate(all_series), key=lambda pair: not pair[1].faint)


def _style(series: ChartSeries, index: int) -> str:
    colour = index if series.colour is None else series.colour
    dashed = series.dashed or (series.colour is None and index // COLOURS % 2 == 1)
    return f"sb-c{colour % COLOURS + 1}" + " sb-dashed" * dashed + " sb-faint" * series.faint


def _linked(body: str, target: Markup | None, name: str) -> str:
    return f'<a href="{text(target)}" aria-label="{text(name)}">{body}</a>' if target else body


def _legend(all_series: Sequence[ChartSeries]) -> Iterator[str]:
    yield '<div class="sb-legend">'
    for index, series in enumerate(all_series):
        name = f'<a href="{text(series.href)}">{text(series.name)}</a>' if series.href else text(series.name)
        # The tabindex lets a tap pick out a line where there is no pointer to hover with.
        yield f'<span data-key="{index}" tabindex="-1"><i class="{_style(series, index)}"></i>{name}</span>'
    yield "</div>"


def _highlighting(count: int) -> str:
    """Highlight the line whose legend entry is hovered. CSS cannot compare two attributes, so each gets a rule."""
    if count < 2:
        return ""
    selectors = ",".join(
        f'.sb-chart:has([data-key="{index}"]:is(:hover,:focus-within)) [data-line="{index}"]'
        for index in range(count)
    )
    return f"<style>{selectors}{{--sb-picked:1;--sb-width:3.5px}}</style>"
