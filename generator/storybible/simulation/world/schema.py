"""The pydantic models of a world file.

`WorldFile` is the root of the JSON Schema that `storybible schema world` prints, so the names and docstrings of
the models under it are published.
"""

import re
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from storybible.files.documents import KeyPath
from storybible.files.records import without_blanks
from storybible.simulation.world import rules
from storybible.simulation.world.clock import Distance, parse_distance, parse_start_time, parse_time
from storybible.simulation.world.export import PressureType
from storybible.wording import capitalised

MAX_FOCUS = 3
MAX_STARTING_ENERGY = 1e9

_ID_PREFIX = re.compile(r"^(?:char|character|narr|narrative|place|tension|thing)_")


def _string_schema(*examples: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "examples": list(examples)})


def _keyword(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Id = Annotated[str, Field(min_length=1)]
Ids = Annotated[list[Id], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Keyword = Annotated[str, BeforeValidator(_keyword)]
Share = Annotated[float, Field(ge=0, le=1)]
Focus = Annotated[float, Field(gt=0, le=MAX_FOCUS)]
Energy = Annotated[float, Field(ge=0, le=MAX_STARTING_ENERGY)]
GameTime = Annotated[
    int, BeforeValidator(parse_time), _string_schema("Day 14", "Day 16 dawn", "Day 2, 14:30")
]
StartTime = Annotated[int, BeforeValidator(parse_start_time), _string_schema("dawn", "Day 3 dusk")]
Reference = tuple[KeyPath, str, str | None]
"""(key path within the entry, id, required node type or None for any)"""


class WorldEntry(BaseModel):
    """Unknown keys are allowed, and only listed in a warning, because other tools share these files.

    `REFERS_TO` maps each field that holds ids to the type of node that they must name.
    """

    model_config = ConfigDict(
        extra="allow", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True
    )

    REFERS_TO: ClassVar[dict[str, str | None]] = {}

    @model_validator(mode="before")
    @classmethod
    def _normalise(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {k: _keyword(v) if k == "type" else v for k, v in without_blanks(data, cls).items()}

    def references(self) -> Iterator[Reference]:
        for name, kind in self.REFERS_TO.items():
            key, value = type(self).model_fields[name].alias or name, getattr(self, name)
            if isinstance(value, list):
                yield from (((key, index), item, kind) for index, item in enumerate(value))
            elif value is not None:
                yield (key,), value, kind


class WorldNode(WorldEntry):
    type: str
    id: Id
    name: str = ""

    @property
    def title(self) -> str:
        """The name, or else the id in words: `tension_old_feud` becomes “Old feud”."""
        words = _ID_PREFIX.sub("", self.id).replace("_", " ").strip()
        return self.name.strip() or capitalised(words) or self.id


class Character(WorldNode):
    REFERS_TO: ClassVar = {"location": "place"}

    type: Literal["character"]
    character_type: Keyword = Field("", description="player, companion, major, minor or background.")
    connection: Share | None = Field(None, description="How much they matter to the player.")
    location: Id | None = None


class Place(WorldNode):
    type: Literal["place"]
    place_type: Keyword = Field("", description="Any word; `region` groups the places that it contains.")


class Thing(WorldNode):
    type: Literal["thing"]


class About(WorldEntry):
    REFERS_TO: ClassVar = {"characters": "character", "places": "place", "things": "thing"}

    characters: Ids = []
    places: Ids = []
    things: Ids = []


class Narrative(WorldNode):
    type: Literal["narrative"]
    content: str = ""
    narrative_type: Keyword = Field("", description="Any word; oath, blood and debt fade slowly.")
    about: About = About()
    weight: Share = 0.5
    energy: Energy | None = Field(None, description="Starts at the weight if left out.")
    focus: Focus = 1
    truth: Share = 1

    def references(self) -> Iterator[Reference]:
        return ((("about", *place), name, kind) for place, name, kind in self.about.references())


class Checkpoint(WorldEntry):
    at: GameTime
    pressure: Share | None = None
    pressure_floor: Share | None = None

    @model_validator(mode="after")
    def _has_a_level(self) -> Self:
        if self.pressure is None and self.pressure_floor is None:
            raise ValueError("a checkpoint needs a “pressure” or a “pressure_floor”")
        return self

    @property
    def level(self) -> float:
        return max(self.pressure or 0, self.pressure_floor or 0)


class Tension(WorldNode):
    REFERS_TO: ClassVar = {"narratives": "narrative"}

    type: Literal["tension"]
    description: str = ""
    narratives: Ids = []
    pressure: Share = 0
    pressure_type: Annotated[PressureType, BeforeValidator(_keyword)] = "gradual"
    breaking_point: float = Field(0.9, gt=0, le=1)
    base_rate: Share = Field(0.001, description="Pressure gained in a minute, at full weight and energy.")
    trigger_at: GameTime | None = Field(None, description="When it reaches its breaking point at the latest.")
    progression: list[Checkpoint] = []

    @property
    def checkpoints(self) -> list[tuple[int, float]]:
        """Each (minute, level) that the author has set."""
        trigger = [] if self.trigger_at is None else [(self.trigger_at, self.breaking_point)]
        return [(checkpoint.at, checkpoint.level) for checkpoint in self.progression] + trigger


class Belief(WorldEntry):
    REFERS_TO: ClassVar = {"character": "character", "narrative": "narrative"}

    type: Literal["belief"]
    character: Id
    narrative: Id
    believes: Share = 0
    heard: Share = 0
    doubts: Share = 0
    denies: Share = 0
    hides: Share = 0
    spreads: Share = 0
    originated: Share = 0


class _AliasedLink(WorldEntry):
    """A link whose ends are `from` and `to`, or the two keys in `END_NAMES`."""

    END_NAMES: ClassVar[tuple[str, str]]

    from_: Id | None = Field(None, alias="from")
    to: Id | None = None

    @model_validator(mode="after")
    def _has_both_ends(self) -> Self:
        if not all(self.ends):
            raise ValueError("this link needs “from” and “to”, or “{}” and “{}”".format(*self.END_NAMES))
        return self

    @property
    def ends(self) -> tuple[str, str]:
        return self.from_ or getattr(self, self.END_NAMES[0]), self.to or getattr(self, self.END_NAMES[1])


class Presence(_AliasedLink):
    END_NAMES = ("character", "place")
    REFERS_TO: ClassVar = {"from_": "character", "to": "place", "character": "character", "place": "place"}

    type: Literal["present", "presence"]
    character: Id | None = None
    place: Id | None = None
    present: Share = Field(1, description="A half or less does not count as being there.")


class Contains(_AliasedLink):
    END_NAMES = ("parent", "child")
    REFERS_TO: ClassVar = dict.fromkeys(("from_", "to", "parent", "child"), "place")

    type: Literal["contains"]
    parent: Id | None = None
    child: Id | None = None


class _FromToLink(WorldEntry):
    from_: Id = Field(alias="from")
    to: Id


class Road(_FromToLink):
    REFERS_TO: ClassVar = {"from_": "place", "to": "place"}

    type: Literal["geography"]
    path_distance: Annotated[
        Distance, BeforeValidator(parse_distance), _string_schema("1.5 days", "4 hours", "adjacent", "same")
    ]


class NarrativeLink(_FromToLink):
    REFERS_TO: ClassVar = {"from_": "narrative", "to": "narrative"}

    type: Literal["narrative_link"]
    contradicts: Share | None = None
    supports: Share | None = None
    elaborates: Share | None = Field(None, description="From the general to the detail.")
    subsumes: Share | None = Field(None, description="From the detail to the general.")
    supersedes: Share | None = Field(None, description="From the old narrative to the new.")

    @model_validator(mode="after")
    def _has_a_relation(self) -> Self:
        if all(getattr(self, relation) is None for relation in rules.LINK_FACTORS):
            raise ValueError(f"give a strength from 0 to 1 under one of {', '.join(rules.LINK_FACTORS)}")
        return self


class Possession(_FromToLink):
    REFERS_TO: ClassVar = {"from_": None, "to": None}

    type: Literal["carries", "carries_hidden", "located"]


class TimelineEntry(WorldEntry):
    """An entry of the timeline."""

    model_config = ConfigDict(extra="forbid")

    type: str
    at: GameTime
    note: str = Field("", description="Shown beside it on the world's page.")


class Travel(TimelineEntry):
    """A character arrives at a place."""

    REFERS_TO: ClassVar = {"character": "character", "to": "place"}

    type: Literal["travel"]
    character: Id
    to: Id


class BeliefChange(TimelineEntry):
    REFERS_TO: ClassVar = {"character": "character", "narrative": "narrative"}

    type: Literal["belief"]
    character: Id
    narrative: Id
    believes: Share


class FocusChange(TimelineEntry):
    REFERS_TO: ClassVar = {"narrative": "narrative"}

    type: Literal["focus"]
    narrative: Id
    focus: Focus


class Mention(TimelineEntry):
    """A narrative comes up again, which makes it recent."""

    REFERS_TO: ClassVar = {"narrative": "narrative"}

    type: Literal["mention"]
    narrative: Id


class Reset(TimelineEntry):
    """A tension is eased, and can flip again."""

    REFERS_TO: ClassVar = {"tension": "tension"}

    type: Literal["reset"]
    tension: Id
    pressure: Share = 0


class Tuning(WorldEntry):
    model_config = ConfigDict(extra="forbid")

    energy_drives_pressure: bool = Field(
        True, description="Pressure grows faster when its narratives are hot."
    )
    target_min_energy: Energy = 10
    target_max_energy: Energy = 50


class Opening(WorldEntry):
    time: StartTime | None = None


class Header(WorldEntry):
    """A world file, apart from its three lists."""

    REFERS_TO: ClassVar = {"location": "place"}

    id: str = ""
    name: str = ""
    tagline: str = ""
    location: Id | None = Field(None, description="Where the player starts, if no link says.")
    opening: Opening = Opening()
    settings: Tuning = Tuning()


AnyNode = Character | Place | Thing | Narrative | Tension
AnyLink = Belief | Presence | Contains | Road | NarrativeLink | Possession
AnyTimelineEntry = Travel | BeliefChange | FocusChange | Mention | Reset


class WorldFile(Header):
    """A world for `storybible simulate`, or one layer of it."""

    nodes: list[AnyNode] = []
    links: list[AnyLink] = []
    timeline: list[AnyTimelineEntry] = []
