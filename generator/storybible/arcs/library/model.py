"""`Simulations`. Every build imports this, so it must not import the pydantic models at run time."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from storybible.errors import StoryBibleError

if TYPE_CHECKING:
    from storybible.arcs.library.saved_prose import SavedProse
    from storybible.arcs.search.arc import Arc
    from storybible.simulation.events.run import Run
    from storybible.simulation.world.export import WorldRun


@dataclass(frozen=True)
class Simulations:
    """The loaded files. `world_sources` are world files, which show nothing until they are simulated."""

    runs: tuple[Run, ...] = ()
    worlds: tuple[WorldRun, ...] = ()
    world_sources: tuple[Path, ...] = ()
    problems: tuple[StoryBibleError, ...] = ()
    pinned: dict[Run, list[Arc]] = field(default_factory=dict)
    prose: dict[Run, list[SavedProse]] = field(default_factory=dict)

    @property
    def character_names(self) -> tuple[str, ...]:
        sources: tuple[Run | WorldRun, ...] = (*self.runs, *self.worlds)
        return tuple(dict.fromkeys(name for source in sources for name in source.character_names))
