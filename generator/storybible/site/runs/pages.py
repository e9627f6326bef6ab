"""Pages for simulation runs and the arcs in them."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from storybible.bible.model import Entity
from storybible.grouping import grouped
from storybible.site.beat_sheets import LazySheet, sheet_outputs
from storybible.site.context import Context
from storybible.site.markup import unique_slugs
from storybible.site.outputs import READERS, Embed, Output, Page

if TYPE_CHECKING:
    from storybible.site.runs.view import RunView

SECTION = "runs"


class RunPages:
    def __init__(self, context: Context) -> None:
        self._context, self._views = context, _views(context)
        find = context.project.bible.find
        agents = ((view, agent) for view in self._views for agent in view.run.agents.values())
        self._roles = grouped((e.name, (view, a.id)) for view, a in agents if (e := find(a.name)))

    def outputs(self) -> Iterator[Output]:
        problems = self._context.project.simulations.problems
        if self._views or problems:
            write = self._context.later("runs/index.md", views=self._views, problems=problems)
            yield Page(SECTION, "Simulations", write, in_nav=True, audience=READERS)
        for view in self._views:
            yield from _run_outputs(self._context, view)

    def character_section(self, entity: Entity) -> Markup:
        roles = self._roles.get(entity.name)
        return self._context.render("runs/character.md", parts=roles) if roles else Markup()


def _views(context: Context) -> "list[RunView]":
    if not (runs := context.project.simulations.runs):
        return []
    # Imported late, as most sites have no runs.
    from storybible.site.runs.view import RunView

    slugs = unique_slugs(run.name for run in runs)
    return [RunView(context, run, f"{SECTION}/{slugs[run.name]}") for run in runs]


def _run_outputs(context: Context, view: "RunView") -> Iterator[Output]:
    run = view.run
    yield Page(view.path, run.title, context.later("runs/run.md", view=view), audience=READERS)
    for number, path in enumerate(view.event_pages, 1):
        part = f", part {number}" if len(view.event_pages) > 1 else ""
        write = context.later("runs/events.md", view=view, path=path)
        yield Page(path, f"{run.title}: every event{part}", write, audience=READERS)
    yield Embed("chart", run.name, lambda: view.tension_chart, READERS)
    for path, sheet in view.sheets.items():
        yield from sheet_outputs(
            context,
            LazySheet(sheet.id, sheet.title, path, partial(view.sheets.__getitem__, path)),
            intro=context.later("runs/arc_intro.html", view=view, sheet=sheet, arc=view.arcs[path]),
            prose=view.prose.get(sheet.id),
            narrate=view.narrate_command(sheet.id),
        )
