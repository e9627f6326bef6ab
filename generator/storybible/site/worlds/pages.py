"""Pages for simulated worlds: where each breaks, and why."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from storybible.bible.model import Entity
from storybible.site.context import Context
from storybible.site.markup import unique_slugs
from storybible.site.outputs import READERS, Embed, Output, Page

if TYPE_CHECKING:
    from storybible.simulation.world.export import Character, Flip, Narrative
    from storybible.site.worlds.view import WorldView

SECTION = "worlds"


@dataclass(frozen=True)
class _Part:
    """What one character is to one world. Narratives come hottest first."""

    view: WorldView
    character: Character
    believes: list[Narrative] = field(default_factory=list)
    subject_of: list[Narrative] = field(default_factory=list)
    flips: list[Flip] = field(default_factory=list)


def outputs(context: Context) -> Iterator[Output]:
    views = _views(context)
    # Exports do not name their world files, so "not simulated yet" is said only if there is no export.
    waiting = () if views else context.project.simulations.world_sources
    if views or waiting:
        write = context.later("worlds/index.md", views=views, waiting=waiting)
        yield Page(SECTION, "Worlds", write, in_nav=True, audience=READERS)
    for view in views:
        yield Page(view.path, view.title, context.later("worlds/world.md", view=view), audience=READERS)
        if view.narratives:
            write = context.later("worlds/narratives.md", view=view)
            yield Page(view.narratives_path, f"{view.title}: every narrative", write, audience=READERS)
        # Readers get no page for a pressure: its name is a spoiler, and a title cannot be hidden.
        for pressure in view.pressures:
            write = context.later("worlds/pressure.md", view=view, pressure=pressure)
            yield Page(view.pressure_path(pressure), pressure.name, write)
        for name, figure in view.figures.items():
            yield Embed(
                "chart",
                view.title if name == "pressure" else f"{view.title}: {name}",
                partial(Markup, figure),
                READERS,
            )


def on_character_page(context: Context, entity: Entity) -> Markup:
    parts = _parts_played(context).get(entity.name)
    return context.render("worlds/character.md", parts=parts) if parts else Markup()


@lru_cache(maxsize=1)
def _views(context: Context) -> list[WorldView]:
    if not context.project.simulations.worlds:
        return []
    # Most sites have no world, and need not wait for these to load.
    from storybible.site.worlds.view import WorldView
    from storybible.site.worlds.web import unique_names

    # Two runs of one world, with and without a journey, are a natural thing to compare.
    titles = unique_names(run.name for run in context.project.simulations.worlds)
    slugs = unique_slugs(titles)
    return [
        WorldView(context, run, title, f"{SECTION}/{slugs[title]}")
        for title, run in zip(titles, context.project.simulations.worlds, strict=True)
    ]


@lru_cache(maxsize=1)
def _parts_played(context: Context) -> dict[str, list[_Part]]:
    by_entity: dict[str, list[_Part]] = {}
    for view in _views(context):
        parts = {character.id: _Part(view, character) for character in view.characters}
        for narrative in view.narratives:
            for name in narrative.believers:
                parts[name].believes.append(narrative)
            for name in narrative.about:
                parts[name].subject_of.append(narrative)
        for flip in view.run.flips:
            for believer in flip.believers:
                if believer.share and flip.cause == "growth":
                    parts[believer.id].flips.append(flip)
        for part in parts.values():
            if entity := context.project.bible.find(part.character.name):
                by_entity.setdefault(entity.name, []).append(part)
    return by_entity
