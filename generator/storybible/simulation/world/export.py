"""The JSON file that `storybible simulate` writes and a site build reads. Its "pressures" are a world's tensions."""

import json
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from storybible.files.documents import Document, KeyPath

FORMAT = "story-bible-world"
FORMAT_VERSION = 1
MAX_VALUE = 1e15

Relation = Literal["contradicts", "supports", "elaborates", "subsumes", "supersedes"]
PressureType = Literal["gradual", "scheduled", "hybrid"]
FlipCause = Literal["growth", "schedule", "start"]
Tick = Annotated[int, Field(ge=0, le=10**9)]
Amount = Annotated[float, Field(ge=0, le=MAX_VALUE)]

_REMEDY = "Write the file again with `storybible simulate WORLD --out FILE`."


class _ExportModel(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Series(_ExportModel):
    """A value over time, as the points of a piecewise linear curve."""

    ticks: list[Tick] = Field(min_length=1)
    values: list[Amount]

    @model_validator(mode="after")
    def _check_points(self) -> Self:
        if len(self.ticks) != len(self.values) or any(a >= b for a, b in pairwise(self.ticks)):
            raise ValueError("a series needs rising ticks, and one value for each")
        return self

    @property
    def peak(self) -> float:
        return max(self.values)

    @property
    def last(self) -> float:
        return self.values[-1]


class ExportedCharacter(_ExportModel):
    id: str
    name: str
    is_player: bool = False
    energy: Series


class ExportedNarrative(_ExportModel):
    """`believers` maps each character to the strength of their belief at the end of the run."""

    id: str
    name: str
    content: str = ""
    type: str = ""
    about: list[str] = []
    believers: dict[str, Amount] = {}
    energy: Series
    weight: Series


class ExportedLink(_ExportModel):
    source: str
    target: str
    relation: Relation
    strength: Amount


class Pressure(_ExportModel):
    id: str
    name: str
    description: str = ""
    type: PressureType
    breaking_point: Amount
    narratives: list[str] = []
    level: Series


class ExportedEvent(_ExportModel):
    """A timeline entry as a sentence, with the ids that it refers to."""

    tick: Tick
    type: str
    text: str
    note: str = ""
    character: str | None = None
    narrative: str | None = None
    pressure: str | None = None


class Driver(_ExportModel):
    """One of a pressure's narratives at a flip. `fed_by` is the neighbour with the largest net flow into it."""

    id: str
    energy: Amount
    weight: Amount
    fed_by: str | None = None


class Believer(_ExportModel):
    """`share` is this character's fraction of the energy that flowed into the pressure's narratives."""

    id: str
    share: Amount


class Flip(_ExportModel):
    """A pressure reaching its breaking point, and why.

    Attributes:
        since: The tick of the last reset, or 0. Believers' shares count from then.
        cause: What crossed the threshold: its own growth, a checkpoint, or its initial level.
        narratives: Highest energy first.
        believers: Largest share first.
    """

    id: str
    tick: Tick
    since: Tick = 0
    cause: FlipCause
    narratives: list[Driver] = []
    believers: list[Believer] = []


class WorldRun(_ExportModel):
    """One run of a world. Tick 0 is `start_minute` minutes into day 1."""

    format: str = FORMAT
    format_version: int = Field(FORMAT_VERSION, ge=1)
    name: str
    tagline: str = ""
    start_minute: Tick = 0
    ticks: Tick = Field(ge=1)
    target_min_energy: Amount
    target_max_energy: Amount
    total_energy: Series
    decay_rate: Series
    flips: list[Flip]
    events: list[ExportedEvent]
    pressures: list[Pressure]
    characters: list[ExportedCharacter]
    narratives: list[ExportedNarrative]
    links: list[ExportedLink]

    @property
    def character_names(self) -> tuple[str, ...]:
        return tuple(character.name for character in self.characters)

    @cached_property
    def character(self) -> dict[str, ExportedCharacter]:
        return {character.id: character for character in self.characters}

    @cached_property
    def narrative(self) -> dict[str, ExportedNarrative]:
        return {narrative.id: narrative for narrative in self.narratives}

    @cached_property
    def pressure(self) -> dict[str, Pressure]:
        return {pressure.id: pressure for pressure in self.pressures}


def is_world_export(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def is_world_source(data: Any) -> bool:
    """Tell whether this is an author's world file, which must be simulated before a site can show it."""
    if not isinstance(data, dict) or is_world_export(data) or "events" in data:
        return False
    return any(isinstance(data.get(key), list) for key in ("nodes", "links", "timeline"))


def read_world_export(document: Document) -> WorldRun:
    document.check_version(FORMAT_VERSION)
    run = document.validate(WorldRun, remedy=_REMEDY)
    for key in ("pressures", "characters", "narratives"):
        seen = set()
        for index, record in enumerate(getattr(run, key)):
            if record.id in seen:
                raise document.error((key, index), f"“{record.id}” is here twice.", remedy=_REMEDY)
            seen.add(record.id)
    for place, names, known in _references(run):
        for name in names:
            if name is not None and name not in known:
                raise document.error(place, f"“{name}” is not in this world.", remedy=_REMEDY)
    return run


def export_text(run: WorldRun) -> str:
    """Write one record a line, which keeps the file small and its diffs readable."""

    def compact(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def spread(value: Any) -> str:
        if value and isinstance(value, list):
            return "[\n" + ",\n".join(f"  {compact(record)}" for record in value) + "\n ]"
        return compact(value)

    entries = run.model_dump(exclude_none=True).items()
    return "{\n" + ",\n".join(f' "{key}": {spread(value)}' for key, value in entries) + "\n}\n"


def _references(run: WorldRun) -> Iterator[tuple[KeyPath, list[Any], dict[str, Any]]]:
    for index, narrative in enumerate(run.narratives):
        yield ("narratives", index), [*narrative.about, *narrative.believers], run.character
    for index, link in enumerate(run.links):
        yield ("links", index), [link.source, link.target], run.narrative
    for index, pressure in enumerate(run.pressures):
        yield ("pressures", index), pressure.narratives, run.narrative
    for index, event in enumerate(run.events):
        yield ("events", index), [event.character], run.character
        yield ("events", index), [event.narrative], run.narrative
        yield ("events", index), [event.pressure], run.pressure
    for index, flip in enumerate(run.flips):
        yield ("flips", index), [flip.id], run.pressure
        yield ("flips", index), [name for d in flip.narratives for name in (d.id, d.fed_by)], run.narrative
        yield ("flips", index), [believer.id for believer in flip.believers], run.character
