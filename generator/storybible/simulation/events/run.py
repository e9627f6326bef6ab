"""`Run`: a loaded event export, as the arc search and the site use it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from storybible.simulation.events.history import RunHistory
from storybible.simulation.events.model import Agent, Event, EventExport, Location, Scene, Secret
from storybible.wording import capitalised


def spoken(identifier: str) -> str:
    """Turn an id into words: `wine_cellar` becomes "wine cellar"."""
    return " ".join(identifier.replace("_", " ").split())


def name_from(identifier: str) -> str:
    """Turn an id into a display name, capitalising it only if it is all lower case."""
    words = spoken(identifier).split()
    return " ".join(word.capitalize() if identifier.islower() else word for word in words) or identifier


@dataclass(frozen=True, eq=False)
class Run:
    """One run of a simulation. It hashes by identity, which makes it a cheap key for `memoize`.

    Attributes:
        name: The file's name without suffixes.
        files: The file that the events come from, then the same run's raw log if there is one.
        export: The validated contents of the file.
        events: In chronological order.
        secrets: Includes the export's `claims`.
        computed: The names of the metrics that the export left blank, and that we computed.
        notes: Warnings about the export, for its author.
    """

    name: str
    files: tuple[Path, ...]
    export: EventExport
    events: tuple[Event, ...]
    agents: Mapping[str, Agent]
    secrets: Mapping[str, Secret]
    scenes: tuple[Scene, ...] = ()
    computed: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.export.metadata.title or capitalised(spoken(self.name))

    @property
    def is_raw_log(self) -> bool:
        return self.export.initial_state is not None

    @property
    def is_timed(self) -> bool:
        return self.events[0].sim_time is not None

    @property
    def total_time(self) -> float | None:
        return self.export.metadata.total_sim_time

    @property
    def character_names(self) -> tuple[str, ...]:
        return tuple(agent.name for agent in self.agents.values())

    @cached_property
    def places(self) -> Mapping[str, Location]:
        return {place.id: place for place in self.export.locations}

    @cached_property
    def position(self) -> Mapping[str, int]:
        return {event.id: index for index, event in enumerate(self.events)}

    @cached_property
    def history(self) -> RunHistory:
        first = min(self.export.belief_snapshots, key=lambda snapshot: snapshot.sim_time, default=None)
        is_opening = first is not None and first.sim_time <= (self.events[0].sim_time or 0)
        return RunHistory(
            self.events, self.agents, self.secrets, first.beliefs if first and is_opening else {}
        )

    def name_of(self, agent: str) -> str:
        return self.agents[agent].name if agent in self.agents else name_from(agent)

    def place_name(self, place: str) -> str:
        return (self.places[place].name if place in self.places else "") or name_from(place)
