"""One run of a simulation, ready to chart and search."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from storybible.simulation.events.history import History
from storybible.simulation.events.model import Agent, Event, EventExport, Location, Scene, Secret
from storybible.wording import capitalised


def spoken(identifier: str) -> str:
    return " ".join(identifier.replace("_", " ").split())


def name_from(identifier: str) -> str:
    """Make a name of an id, leaving alone one that its author capitalised."""
    words = spoken(identifier).split()
    return " ".join(word.capitalize() if identifier.islower() else word for word in words) or identifier


@dataclass(frozen=True, eq=False)
class Run:
    """A run. It is equal only to itself, so that what is worked out from it can be cached.

    Attributes:
        name: Its file's name without suffixes.
        files: The file that its events come from, then the raw log of the same run if that is there too.
        export: What the file held.
        events: In the order in which they happened.
        secrets: Claims too.
        computed: The metrics that were worked out here, because the export left them blank.
        notes: Oddities of the export that its author may want to know of.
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
    def history(self) -> History:
        first = min(self.export.belief_snapshots, key=lambda snapshot: snapshot.sim_time, default=None)
        is_opening = first is not None and first.sim_time <= (self.events[0].sim_time or 0)
        return History(self.events, self.agents, self.secrets, first.beliefs if first and is_opening else {})

    def name_of(self, agent: str) -> str:
        return self.agents[agent].name if agent in self.agents else name_from(agent)

    def place_name(self, place: str) -> str:
        return (self.places[place].name if place in self.places else "") or name_from(place)
