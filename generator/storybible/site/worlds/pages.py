"""Pages for simulated worlds: where each breaks, and why."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from storybible.bible.model import Entity
from storybible.grouping import grouped
from storybible.site.context import Context
from storybible.site.markup import unique_slugs
from storybible.site.outputs import READERS, Embed, Output, Page

if TYPE_CHECKING:
    from storybible.simulation.world.export import ExportedCharacter, ExportedNarrative, Flip
    from storybible.site.worlds.view import WorldView

SECTION = "worlds"


@dataclass(frozen=True)
class _WorldRole:
    """One character's part in one world. Narratives are in order of peak energy."""

    view: WorldView
    character: ExportedCharacter
    believes: list[ExportedNarrative] = field(default_factory=list)
    subject_of: list[ExportedNarrative] = field(default_factory=list)
    flips: list[Flip] = field(default_factory=list)


class WorldPages:
    def __init__(self, context: Context) -> None:
        self._context, self._views = context, _views(context)
        roles = (role for view in self._views for role in _roles_in(view))
        find = context.project.bible.find
        self._roles = grouped((entity.name, r) for r in roles if (entity := find(r.character.name)))

    def outputs(self) -> Iterator[Output]:
        # Exports do not name their world files, so "not simulated yet" is said only if there is no export.
        waiting = () if self._views else self._context.project.simulations.world_sources
        if self._views or waiting:
            write = self._context.later("worlds/index.md", views=self._views, waiting=waiting)
            yield Page(SECTION, "Worlds", write, in_nav=True, audience=READERS)
        for view in self._views:
            yield from _world_outputs(self._context, view)

    def character_section(self, entity: Entity) -> Markup:
        roles = self._roles.get(entity.name)
        return self._context.render("worlds/character.md", parts=roles) if roles else Markup()


def _views(context: Context) -> list[WorldView]:
    if not context.project.simulations.worlds:
        return []
    # Imported late, as most sites have no worlds.
    from storybible.site.worlds.view import WorldView
    from storybible.site.worlds.web import unique_names

    # Two runs of one world, with and without a journey, are a natural thing to compare.
    titles = unique_names(run.name for run in context.project.simulations.worlds)
    slugs = unique_slugs(titles)
    return [
        WorldView(context, run, title, f"{SECTION}/{slugs[title]}")
        for title, run in zip(titles, context.project.simulations.worlds, strict=True)
    ]


def _world_outputs(context: Context, view: WorldView) -> Iterator[Output]:
    yield Page(view.path, view.title, context.later("worlds/world.md", view=view), audience=READERS)
    if view.narratives:
        write = context.later("worlds/narratives.md", view=view)
        yield Page(view.narratives_path, f"{view.title}: every narrative", write, audience=READERS)
    # Readers get no page for a pressure: its name is a spoiler, and a title cannot be hidden.
    for pressure in view.pressures:
        write = context.later("worlds/pressure.md", view=view, pressure=pressure)
        yield Page(view.pressure_path(pressure), pressure.name, write)
    for name, figure in view.figures.items():
        title = view.title if name == "pressure" else f"{view.title}: {name}"
        yield Embed("chart", title, partial(Markup, figure), READERS)


def _roles_in(view: WorldView) -> Iterable[_WorldRole]:
    roles = {character.id: _WorldRole(view, character) for character in view.characters}
    for narrative in view.narratives:
        for name in narrative.believers:
            roles[name].believes.append(narrative)
        for name in narrative.about:
            roles[name].subject_of.append(narrative)
    for flip in view.run.flips:
        for believer in flip.believers:
            if believer.share and flip.cause == "growth":
                roles[believer.id].flips.append(flip)
    return roles.values()
