"""The simulations that readers may see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import BaseModel

from storybible.arcs.library.model import Simulations
from storybible.project import Project

if TYPE_CHECKING:
    from storybible.arcs.library.saved_prose import SavedProse
    from storybible.arcs.search.arc import Arc
    from storybible.simulation.events.run import Run


def visible_simulations(project: Project, gives_away: Callable[[str], bool]) -> Simulations:
    """Drop each run or world that has a spoiler. It goes whole, as its other events would show the gap."""
    given = project.simulations
    runs, pinned, prose = [], {}, {}
    for run in given.runs:
        arcs, told = given.pinned.get(run, []), given.prose.get(run, [])
        titles = [text for arc in arcs for text in (arc.id, arc.title)]
        if not gives_away(_text_of(run.name, run.export, run.agents, run.secrets, titles)):
            # Analyses are cached by a run's identity, so copy it only if it has something to strip.
            runs.append(shown := replace(run, files=(), computed=(), notes=()) if run.files else run)
            pinned[shown] = arcs
            prose[shown] = [
                p for p in told if _is_current(p, shown, arcs, project) and not gives_away(_text_of(p.beats))
            ]
    worlds = tuple(world for world in given.worlds if not gives_away(_text_of(world)))
    return Simulations(tuple(runs), worlds, pinned=pinned, prose=prose)


def _is_current(prose: "SavedProse", run: "Run", pinned: Sequence["Arc"], project: Project) -> bool:
    # Imported late, as most sites have no simulations.
    from storybible.arcs.search.best_arcs import arc_by_id
    from storybible.arcs.search.query import Query
    from storybible.arcs.sheets.from_run import sheet_of

    query = Query.usual(project.settings.options)
    arc = next((each for each in pinned if each.id == prose.arc), None) or arc_by_id(run, prose.arc, query)
    return arc is not None and prose.is_current(sheet_of(run, arc, query.variance_divisor))


def _text_of(*values: object) -> str:
    return "\n".join(dict.fromkeys(_strings_in(values)))


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel):
        for _, field in value:
            yield from _strings_in(field)
    elif isinstance(value, dict):
        yield from _strings_in([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for item in value:
            if not isinstance(item, int | float):
                yield from _strings_in(item)
