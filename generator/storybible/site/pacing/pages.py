"""The pacing page, a beat sheet for each route, and each character's place on the default route."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from markupsafe import Markup

from storybible.arcs.pacing.analysis import Pacing
from storybible.arcs.pacing.curves import Curve
from storybible.arcs.pacing.notes import PacingNote
from storybible.arcs.pacing.ratings import MAX_TENSION, RatingSource
from storybible.bible.model import Entity
from storybible.grouping import grouped
from storybible.settings import Audience
from storybible.site.beat_sheets import LazySheet, sheet_outputs
from storybible.site.context import Context
from storybible.site.markup import unique_slugs
from storybible.site.outputs import READERS, Embed, Output, Page
from storybible.site.pacing import charts

NOTES_IN_VIEW = 3
MIN_STRIP_CELLS, MAX_STRIP_CELLS = 6, 30
CELLS_ON_A_PAGE = 2000
MAX_PRESENCE_DOTS = 100


def sheet_paths(context: Context, pacing: Pacing) -> dict[Curve, str]:
    """Give each route with a beat sheet its page."""
    return {
        curve: f"pacing/{context.edition.addresses.route_slug(slug)}"
        for curve, slug in _sheet_ids(pacing).items()
    }


def _sheet_ids(pacing: Pacing) -> dict[Curve, str]:
    """A named route may share its name with an ending."""
    endings = {curve.name for curve in pacing.curves if not curve.is_named}
    keys = {c: f"{c.name} route" if c.is_named and c.name in endings else c.name for c in pacing.rated}
    slugs = unique_slugs(keys.values())
    return {curve: slugs[key] for curve, key in keys.items()}


def outputs(context: Context) -> Iterator[Output]:
    pacing = context.project.pacing
    if not pacing or not pacing.curves:
        return
    paths, ids = sheet_paths(context, pacing), _sheet_ids(pacing)
    chart = cache(lambda: charts.overlay(context, pacing, paths) if paths else Markup())
    notes = cache(lambda: grouped((curve, note) for note in pacing.notes for curve in note.curves))
    cells = max(MIN_STRIP_CELLS, min(MAX_STRIP_CELLS, CELLS_ON_A_PAGE // len(pacing.curves)))

    def write() -> str:
        return context.render(
            "pacing/index.md",
            pacing=pacing,
            chart=chart(),
            left_out=max(len(paths) - charts.MAX_OVERLAID, 0),
            paths=paths,
            kinds=grouped((note.title, note) for note in pacing.notes),
            in_view=NOTES_IN_VIEW,
            strip=partial(_strip, most=cells),
            is_numbered=charts.is_crowded(pacing),
            longest=max(curve.words for curve in pacing.curves) or 1,
        )

    yield Page(
        "pacing",
        "Pacing",
        write,
        in_nav=True,
        gives_away=True,
        audience=READERS if paths else Audience.AUTHOR,
    )
    if paths:
        yield Embed("chart", "pacing", chart, READERS)
    for curve, path in paths.items():
        yield from _sheet(context, pacing, curve, ids[curve], path, notes)


def character_section(context: Context, entity: Entity) -> Markup:
    pacing = context.project.pacing
    if not pacing or not pacing.curves or not entity.passages:
        return Markup()
    curve = pacing.curves[0]
    present = sorted(
        {
            at
            for name in context.project.continuity.scenes.of(entity.name)
            for at in curve.positions.get(name, ())
        }
    )
    dots = [at for at in present if at in curve.rated]
    dots = dots[:: len(dots) // MAX_PRESENCE_DOTS + 1]
    return context.render(
        "pacing/character.md",
        entity=entity,
        curve=curve,
        present=present,
        chart=charts.presence_chart(context, curve, entity.name, dots) if dots else "",
    )


def _sheet(
    context: Context,
    pacing: Pacing,
    curve: Curve,
    sheet_id: str,
    path: str,
    notes: Callable[[], dict[Curve, list[PacingNote]]],
) -> Iterator[Output]:
    def intro() -> str:
        positions = pacing.outline(curve).positions
        ratings = {curve.steps[at].name: curve.steps[at].rating for at in positions}
        raters = {
            source: [n for n, r in ratings.items() if r and r.source is source] for source in RatingSource
        }
        return context.render(
            "pacing/route.html",
            curve=curve,
            beats=len(positions),
            raters={source.label: names for source, names in raters.items() if names},
            unrated=[name for name, rating in ratings.items() if not rating],
            notes=notes().get(curve, []),
            in_view=NOTES_IN_VIEW,
        )

    return sheet_outputs(
        context,
        LazySheet(
            sheet_id, curve.name, path, cache(lambda: replace(pacing.outline(curve).sheet, id=sheet_id))
        ),
        chart=lambda: charts.route_chart(context, curve, pacing.outline(curve), path),
        source=context.urls.passage,
        intro=intro,
        scale=MAX_TENSION,
    )


def _strip(curve: Curve, most: int) -> Iterator[tuple[int, int | None]]:
    """Divide a route into a few cells, each with its words and its highest tension."""
    size = len(curve.steps) // most + 1
    for start in range(0, len(curve.steps), size):
        steps = curve.steps[start : start + size]
        tensions = [round(step.tension) for step in steps if step.tension is not None]
        yield sum(step.words for step in steps), max(tensions, default=None)
