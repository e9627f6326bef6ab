"""Pages for simulation runs and the arcs in them."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from storybible.bible.model import Entity
from storybible.grouping import grouped
from storybible.site.beat_sheets import listing_of, sheet_outputs
from storybible.site.context import Context
from storybible.site.markup import unique_slugs
from storybible.site.outputs import READERS, Embed, Output, Page

if TYPE_CHECKING:
    from storybible.site.runs.view import RunView

SECTION = "runs"


def outputs(context: Context) -> Iterator[Output]:
    views, problems = _views(context), context.project.simulations.problems
    if views or problems:
        write = context.later("runs/index.md", views=views, problems=problems)
        yield Page(SECTION, "Simulations", write, in_nav=True, audience=READERS)
    for view in views:
        run = view.run
        yield Page(view.path, run.title, context.later("runs/run.md", view=view), audience=READERS)
        for number, path in enumerate(view.event_pages, 1):
            part = f", part {number}" if len(view.event_pages) > 1 else ""
            write = context.later("runs/events.md", view=view, path=path)
            yield Page(path, f"{run.title}: every event{part}", write, audience=READERS)
        yield Embed("chart", run.name, partial(getattr, view, "tension_chart"), READERS)
        for path, sheet in view.sheets.items():
            yield from sheet_outputs(
                context,
                listing_of(sheet, path),
                intro=context.later("runs/arc_intro.html", view=view, sheet=sheet, arc=view.arcs[path]),
                prose=view.prose.get(sheet.id),
                narrate=view.narrate_command(sheet.id),
            )


def on_character_page(context: Context, entity: Entity) -> Markup:
    parts = _parts_played(context).get(entity.name)
    return context.render("runs/character.md", parts=parts) if parts else Markup()


@lru_cache(maxsize=1)
def _views(context: Context) -> "list[RunView]":
    if not (runs := context.project.simulations.runs):
        return []
    from storybible.site.runs.view import RunView

    slugs = unique_slugs(run.name for run in runs)
    return [RunView(context, run, f"{SECTION}/{slugs[run.name]}") for run in runs]


@lru_cache(maxsize=1)
def _parts_played(context: Context) -> "dict[str, list[tuple[RunView, str]]]":
    played = ((view, agent) for view in _views(context) for agent in view.run.agents.values())
    return grouped((e.name, (view, a.id)) for view, a in played if (e := context.project.bible.find(a.name)))
