"""A beat sheet's page, downloads and embed, whether its arc runs through a simulation or a story."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from storybible.arcs.grammar import BeatType
from storybible.arcs.score import BUILD, EVERY_PART, PARTS
from storybible.arcs.sheets import plain_text
from storybible.arcs.sheets.model import BeatSheet
from storybible.arcs.sheets.prompt import prose_prompt
from storybible.site.charts.drawing import render_chart
from storybible.site.charts.model import Axis, Chart, ChartPoint, ChartSeries
from storybible.site.context import Context
from storybible.site.markup import href, text
from storybible.site.outputs import READERS, Download, Embed, Output, Page, Writer

if TYPE_CHECKING:
    from storybible.arcs.library.saved_prose import SavedProse

JSON_FILE = "beat-sheet.json"
MARKDOWN_FILE = "beat-sheet.md.txt"


class LazySheet(NamedTuple):
    """Enough of a beat sheet to list its page. `make` computes the rest, which can be slow."""

    id: str
    title: str
    path: str
    make: Callable[[], BeatSheet]


def sheet_outputs(
    context: Context,
    lazy: LazySheet,
    *,
    chart: Writer | None = None,
    source: Callable[[str], Markup | None] = lambda _: None,
    intro: Writer = str,
    scale: int = 1,
    prose: "SavedProse | None" = None,
    narrate: str = "",
) -> Iterator[Output]:
    """Yield everything for one sheet. Its beats have the anchors `beat-1`, `beat-2` and so on.

    Args:
        chart: Replaces the usual chart of tension by beat.
        source: Maps a beat's id to the URL of its passage or event.
        scale: The top of the tension axis.
        narrate: The command that would write the sheet's prose.
    """
    path = lazy.path

    @cache
    def shared() -> dict[str, object]:
        sheet = lazy.make()
        return {
            "sheet": sheet,
            "path": path,
            "lines": plain_text,
            "sources": {beat.id: address for beat in sheet.beats if (address := source(beat.id))},
            "reading": lambda tension: _format_tension(tension * scale, scale),
            "chart": chart() if chart else _chart(context, sheet, path, scale),
        }

    def write() -> str:
        sheet = lazy.make()
        is_current = bool(prose and prose.is_current(sheet))
        return context.render(
            "sheets/page.md",
            **shared(),
            intro=intro(),
            parts=EVERY_PART if sheet.score and BUILD in sheet.score.parts else PARTS,
            prompt=Markup("&#10;").join(map(text, prose_prompt(sheet).split("\n"))),
            files={"JSON": JSON_FILE, "Markdown": MARKDOWN_FILE},
            prose=prose,
            is_current=is_current,
            tellings={told.event_id: told.paragraphs for told in prose.beats} if prose and is_current else {},
            narrate=narrate,
        )

    yield Page(path, lazy.title, write, audience=READERS)
    yield Embed("sheet", lazy.id, lambda: context.render("sheets/embed.html", **shared()), READERS)
    yield Download(
        f"{path}/{JSON_FILE}",
        lambda: json.dumps(lazy.make().as_json(), indent=2, ensure_ascii=False) + "\n",
    )
    yield Download(f"{path}/{MARKDOWN_FILE}", lambda: plain_text.as_markdown(lazy.make()))


def _format_tension(value: float, scale: int) -> str:
    return f"{value:.2f}" if scale == 1 else f"{round(value, 1):g}"


def _chart(context: Context, sheet: BeatSheet, path: str, scale: int) -> Markup:
    points = [
        ChartPoint(
            number,
            None if beat.tension is None else beat.tension * scale,
            label=beat.type.label + context.author_only(f". {beat.description.rstrip('.')}"),
            href=href(path, f"beat-{number}"),
            tag="Turning point" if beat.type is BeatType.TURNING_POINT else "",
            strong=beat.type is BeatType.TURNING_POINT,
        )
        for number, beat in enumerate(sheet.beats, 1)
    ]
    across = Axis("Beat", ticks=[(point.x, f"{point.x}") for point in points])
    up = Axis("Tension", 0, scale, format=lambda value: f"{round(value, 2):g}")
    return render_chart(
        Chart("Tension, beat by beat", [ChartSeries(sheet.title, points, dots=True)], across, up, height=180)
    )
