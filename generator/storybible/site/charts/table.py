"""A chart's data, for those who cannot see it or want the numbers."""

from collections.abc import Sequence

from storybible.site.charts.model import Chart, ChartPoint
from storybible.site.charts.scale import downsample
from storybible.site.markup import text

MAX_COLUMNS = 10
MAX_CELLS = 1200
MIN_POINTS = 8
GAP = "–"


def data_table(chart: Chart) -> str:
    if not chart.series:
        return ""
    limit = max(MIN_POINTS, min(chart.table_rows, MAX_CELLS // len(chart.series)))
    places = {tuple(point.x for point in series.points) for series in chart.series}
    aligned = len(places) == 1 and len(chart.series) <= MAX_COLUMNS
    head, *rows = _side_by_side(chart, limit) if aligned else _line_by_line(chart, limit)
    is_whole = all(len(series.points) <= limit for series in chart.series)
    return (
        f'<details class="sb-fold"><summary>{"The data" if is_whole else "The highs and lows"} as a table'
        '</summary><div class="sb-scroll" tabindex="0"><table class="sb-table"><thead><tr>'
        + "".join(f'<th scope="col">{cell}</th>' for cell in head)
        + "</tr></thead><tbody>"
        + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        + "</tbody></table></div></details>"
    )


def _side_by_side(chart: Chart, limit: int) -> list[list[str]]:
    first = chart.series[0].points
    kept: Sequence[int] = range(len(first))
    if len(first) > limit:
        each = max(MIN_POINTS, limit // len(chart.series))
        sampled = {id(point) for series in chart.series for point in downsample(series.points, each)}
        kept = [i for i in kept if any(id(series.points[i]) in sampled for series in chart.series)]
    named = any(point.label for point in first)
    rows: list[list[str]] = [[text(chart.x.title), *["What"] * named, *(text(s.name) for s in chart.series)]]
    for i in kept:
        values = [_height(chart, series.points[i]) for series in chart.series]
        rows.append([text(chart.x.format(first[i].x)), *[text(first[i].label)] * named, *values])
    return rows


def _line_by_line(chart: Chart, limit: int) -> list[list[str]]:
    rows: list[list[str]] = [["Line", text(f"{chart.y.title} (at {chart.x.title.lower()})")]]
    for series in chart.series:
        readings = (
            f"{_height(chart, p)} ({text(chart.x.format(p.x))})" for p in downsample(series.points, limit)
        )
        rows.append([text(series.name), ", ".join(readings)])
    return rows


def _height(chart: Chart, point: ChartPoint) -> str:
    return GAP if point.y is None else text(chart.y.format(point.y))
