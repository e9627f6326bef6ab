"""Tension against words read: for one route, for all of them, and for one character."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from markupsafe import Markup

from storybible.arcs.grammar import BeatType
from storybible.arcs.pacing.curves import Curve
from storybible.arcs.pacing.ratings import MAX_TENSION
from storybible.arcs.pacing.sheets import Outline
from storybible.arcs.pacing.study import Pacing
from storybible.site.chart import COLOURS, Axis, Chart, Point, Series, render_chart
from storybible.site.context import Context
from storybible.site.markup import href

MAX_OVERLAID = 60
MAX_PARTINGS_NAMED = 4
GREY = COLOURS - 1
TABLE_ROWS = 25

_WORDS = Axis("Words read", low=0, format=lambda words: f"{words:,.0f}")
_TENSION = Axis(
    "Tension", 0, MAX_TENSION, ticks=[(value, str(value)) for value in range(0, MAX_TENSION + 1, 2)]
)


def route_chart(context: Context, curve: Curve, outline: Outline, path: str) -> Markup:
    points = _points(curve)
    for number, (at, beat) in enumerate(zip(outline.positions, outline.sheet.beats, strict=True), 1):
        rating = curve.steps[at].rating
        by = f", rated by {rating.source.label}" if rating and not context.for_readers else ""
        points[at] = replace(
            points[at],
            label=f"{beat.type.label}: {beat.id}{by}",
            href=href(path, f"beat-{number}"),
            tag=str(number),
            strong=beat.type is BeatType.TURNING_POINT,
        )
    return render_chart(Chart("Tension along the route", [Series(curve.name, points)], _WORDS, _TENSION))


def overlay(context: Context, pacing: Pacing, paths: Mapping[Curve, str]) -> Markup:
    """Draw each route from where it leaves the ones before it, so that the lines make a tree."""
    curves = [curve for curve in pacing.curves if curve.rated][:MAX_OVERLAID]
    series, partings = [], {}
    for index, curve in enumerate(curves):
        # A route that another has already drawn in full is shown whole, dashed, on top of it.
        start = max(curve.shared - 1, 0) if curve.shared < len(curve.steps) else 0
        points = _points(curve, start)
        if start or curve.shared == 1:
            partings[points[0].label] = replace(points[0], href=context.passage_href(points[0].label))
        points[-1] = replace(points[-1], href=href(paths[curve]), strong=True)
        name = f"{curve.name} (default)" if curve.is_default else curve.name
        colour = 0 if curve.is_default else 1 + (index - 1) % (COLOURS - 2)
        series.append(Series(name, points, href(paths[curve]), colour=colour, dashed=curve.is_named))
    if partings:
        forks = sorted(partings.values(), key=lambda point: point.x)
        if len(forks) <= MAX_PARTINGS_NAMED:
            forks = [replace(point, tag=point.label[:24]) for point in forks]
        series.append(Series("Where routes part", forks, dots=True, line=False, colour=GREY))
    height = 260 if len(curves) <= COLOURS else 400
    return render_chart(
        Chart(
            "Tension on the way to each ending",
            series,
            _WORDS,
            _TENSION,
            height=height,
            table_rows=TABLE_ROWS,
        )
    )


def presence_chart(context: Context, curve: Curve, name: str, present: Collection[int]) -> Markup:
    points = _points(curve)
    marks = [replace(points[at], href=context.passage_href(points[at].label)) for at in present]
    series = [
        Series("The default route", points, colour=GREY),
        Series(name, marks, dots=True, line=False, colour=1),
    ]
    title = f"Where {name} appears"
    return render_chart(Chart(title, series, _WORDS, _TENSION, height=120, table_rows=TABLE_ROWS))


def _points(curve: Curve, start: int = 0) -> list[Point]:
    steps = zip(curve.words_read[start:], curve.steps[start:], strict=True)
    return [Point(words, step.tension, step.name) for words, step in steps]
