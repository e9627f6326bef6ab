"""Tension against words read: for one route, for all of them, for one character, and within one passage."""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from textwrap import shorten

from markupsafe import Markup

from storybible.arcs.grammar import BeatType
from storybible.arcs.pacing.analysis import Pacing
from storybible.arcs.pacing.curves import Curve
from storybible.arcs.pacing.ratings import MAX_TENSION
from storybible.arcs.pacing.sheets import Outline
from storybible.cache.model import StoredPiece
from storybible.site.charts.drawing import COLOURS, render_chart
from storybible.site.charts.model import Axis, Chart, ChartPoint, ChartSeries
from storybible.site.charts.scale import downsample_indexes
from storybible.site.context import Context
from storybible.site.markup import href
from storybible.story.model import Passage
from storybible.text.words import count_words

MAX_OVERLAID = 60
MAX_FORKS_NAMED = 4
GREY = COLOURS - 1
TABLE_ROWS = 25
POINTS_IN_A_SKETCH, POINTS_ON_A_SHEET = 40, 150
MAX_TAG_LENGTH = 24
FEWEST_PIECES = 3
OPENING_LENGTH = 60
DIGIT_WIDTH = 0.013
"""The fraction of a chart's width that one digit takes."""

_WORDS = Axis("Words read", low=0, format=lambda words: f"{words:,.0f}")
_TENSION = Axis(
    "Tension", 0, MAX_TENSION, ticks=[(value, str(value)) for value in range(0, MAX_TENSION + 1, 2)]
)


def route_chart(context: Context, curve: Curve, outline: Outline, path: str) -> Markup:
    points = {
        at: _point(curve, at)
        for at in downsample_indexes(curve.heights, POINTS_ON_A_SHEET, outline.positions)
    }
    for number, (at, beat) in enumerate(zip(outline.positions, outline.sheet.beats, strict=True), 1):
        rating = curve.steps[at].rating
        by = context.author_only(f", rated by {rating.source.label}") if rating else ""
        points[at] = replace(
            points[at],
            label=f"{beat.type.label}: {beat.id}{by}",
            href=href(path, f"beat-{number}"),
            tag=str(number),
            strong=beat.type is BeatType.TURNING_POINT,
        )
    chart = Chart(
        "Tension along the route", [ChartSeries(curve.name, list(points.values()))], _WORDS, _TENSION
    )
    return render_chart(chart if len(points) == len(curve.steps) else replace(chart, table_rows=TABLE_ROWS))


def is_crowded(pacing: Pacing) -> bool:
    return len(pacing.rated) >= COLOURS


def overlay(context: Context, pacing: Pacing, paths: Mapping[Curve, str]) -> Markup:
    curves = [curve for curve in pacing.curves if curve.rated][:MAX_OVERLAID]
    crowded = is_crowded(pacing)
    numbers = {curve: number for number, curve in enumerate(pacing.curves, 1)}
    tags = _ending_tags(curves, numbers)
    series, forks_by_name = [], {}
    for index, curve in enumerate(curves):
        name = f"{curve.name} (default)" if curve.is_default else curve.name
        last_shared = curve.shared - 1 if 0 < curve.shared < len(curve.steps) else None
        if last_shared is not None:
            fork = _point(curve, last_shared)
            forks_by_name[fork.label] = replace(fork, href=context.urls.passage(fork.label))
        address = href(paths[curve])
        if crowded:
            # With more routes than colours, number the endings, and draw each line in full for highlighting.
            points, number = list(_sketch(curve)), numbers[curve]
            # A blank tag still gets its dot.
            points[-1] = replace(points[-1], href=address, tag=tags.get(curve, " "), strong=curve.is_default)
            colour = 1 if curve.is_default else 0
            series.append(
                ChartSeries(f"{number}. {name}", points, address, colour=colour, faint=not curve.is_default)
            )
        else:
            # Start each line where it forks from the earlier ones, so that none hides another.
            points = _points(curve, last_shared or 0)
            points[-1] = replace(points[-1], href=address, strong=True)
            series.append(ChartSeries(name, points, address, colour=index, dashed=curve.is_named))
    if forks_by_name:
        forks = sorted(forks_by_name.values(), key=lambda point: point.x)
        if len(forks) <= MAX_FORKS_NAMED and not crowded:
            forks = [replace(point, tag=point.label[:MAX_TAG_LENGTH]) for point in forks]
        series.append(ChartSeries("Where routes part", forks, dots=True, line=False, colour=GREY))
    title, height = "Tension on the way to each ending", 420 if crowded else 260
    return render_chart(Chart(title, series, _WORDS, _TENSION, height=height, table_rows=TABLE_ROWS))


def _ending_tags(curves: Sequence[Curve], numbers: Mapping[Curve, int]) -> dict[Curve, str]:
    """Number the endings. Those too close together for that share one label, over the middle one."""
    digit = DIGIT_WIDTH * max(curve.words for curve in curves)

    def label(group: list[Curve]) -> str:
        return " ".join(str(numbers[curve]) for curve in group)

    def middle(group: list[Curve]) -> Curve:
        return group[(len(group) - 1) // 2]

    levels: dict[int, list[list[Curve]]] = {}
    for curve in sorted(curves, key=lambda curve: curve.words):
        if (tension := curve.steps[-1].tension) is None:
            continue
        groups, group = levels.setdefault(round(2 * tension), []), [curve]
        while (
            groups
            and middle(group).words - middle(groups[-1]).words < digit * len(label(groups[-1] + group)) / 2
        ):
            group = groups.pop() + group
        groups.append(group)
    return {middle(group): label(group) for groups in levels.values() for group in groups}


def presence_chart(context: Context, curve: Curve, name: str, present: Collection[int]) -> Markup:
    marks = [replace(_point(curve, at), href=context.urls.passage(curve.steps[at].name)) for at in present]
    line = {point.x: point for point in (*_sketch(curve), *(_point(curve, at) for at in present))}
    series = [
        ChartSeries("The default route", [line[x] for x in sorted(line)], colour=GREY),
        ChartSeries(name, marks, dots=True, line=False, colour=1),
    ]
    title = f"Where {name} appears"
    return render_chart(Chart(title, series, _WORDS, _TENSION, height=120, table_rows=TABLE_ROWS))


def passage_chart(passage: Passage, pieces: Sequence[StoredPiece]) -> Markup | None:
    """Plot each piece's rating at its middle, labelled with its opening words."""
    if len(pieces) < FEWEST_PIECES:
        return None
    sentences = passage.sentences
    starts = list(accumulate(map(count_words, sentences[:-1]), initial=0))
    points = [
        ChartPoint(
            read + piece.words // 2,
            piece.tension,
            shorten(sentences[bisect_right(starts, read) - 1], OPENING_LENGTH, placeholder="…"),
        )
        for piece, read in zip(pieces, accumulate((piece.words for piece in pieces), initial=0), strict=False)
    ]
    series = [ChartSeries("The model’s rating", points, dots=True)]
    return render_chart(Chart("Piece by piece, as the model rates it", series, _WORDS, _TENSION, height=160))


def _point(curve: Curve, at: int) -> ChartPoint:
    return ChartPoint(curve.words_read[at], curve.steps[at].tension, curve.steps[at].name)


def _points(curve: Curve, start: int = 0) -> list[ChartPoint]:
    return [_point(curve, at) for at in range(start, len(curve.steps))]


@lru_cache(maxsize=1)  # Every character's page draws the default route.
def _sketch(curve: Curve) -> Sequence[ChartPoint]:
    """Return a route downsampled to its highs and lows."""
    return [_point(curve, at) for at in downsample_indexes(curve.heights, POINTS_IN_A_SKETCH)]
