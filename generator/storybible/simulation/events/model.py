"""The pydantic models of an event export, shared by raw logs, viewer payloads and outlines.

The models' names and docstrings are published, in the JSON Schema that `storybible schema events` prints.
"""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from storybible.files.records import without_blanks

FORMAT_VERSION = "1.0.0"
MAX_NUMBER = 1e12
EVENT_TYPES = (
    *("chat", "observe", "social_move", "reveal", "conflict"),
    *("internal", "physical", "confide", "lie", "catastrophe"),
)
UNKNOWN, SUSPECTS, BELIEVES_TRUE, BELIEVES_FALSE = "unknown", "suspects", "believes_true", "believes_false"
BELIEFS = (UNKNOWN, SUSPECTS, BELIEVES_TRUE, BELIEVES_FALSE)


def keyword(value: Any) -> Any:
    """Normalise to snake case: `Social move` becomes `social_move`."""
    return "_".join(str(value).lower().replace("-", " ").split()) if isinstance(value, str | bool) else value


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, int) else value


def _keyed_by_id(value: Any) -> Any:
    """Accept a list of records, a list of bare ids, or a mapping from id to a record or a name."""
    if isinstance(value, dict):
        return [{"id": key, **(v if isinstance(v, dict) else {"name": v})} for key, v in value.items()]
    return [{"id": v} if isinstance(v, str) else v for v in value] if isinstance(value, list) else value


Number = Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Share = Annotated[float, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=0, le=MAX_NUMBER)]
Id = Annotated[str, Field(min_length=1)]
Ids = Annotated[list[Id], BeforeValidator(_as_list, json_schema_input_type=list[str] | str)]
Keyword = Annotated[str, AfterValidator(keyword)]


class ExportRecord(BaseModel):
    # Simulators add keys of their own, which `storybible metrics` passes through.
    model_config = ConfigDict(
        extra="allow",
        defer_build=True,
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, data: Any) -> Any:
        return without_blanks(data, cls) if isinstance(data, dict) and None in data.values() else data


class Delta(ExportRecord):
    """Something that an event changes."""

    kind: Keyword
    """belief, relationship, agent_emotion, agent_location, agent_resource or pacing."""
    agent: str = ""
    agent_b: str | None = None
    """For a relationship, who it is with."""
    attribute: str = ""
    """The secret's id; trust, affection or obligation; or the name of the emotion."""
    op: Annotated[Literal["add", "set"], BeforeValidator(keyword)] = "add"
    """Whether a number is added to the old value or replaces it. Anything else always replaces it."""
    value: Any
    reason_display: str = ""

    @model_validator(mode="after")
    def _value_fits_kind(self) -> "Delta":
        if self.kind == "belief" and keyword(self.value) not in BELIEFS:
            raise ValueError(f"a belief's value is one of {', '.join(BELIEFS)}")
        is_number = isinstance(self.value, int | float)
        if self.kind in ("relationship", "agent_emotion") and not is_number:
            raise ValueError("the value should be a number, such as -0.3")
        if is_number and not abs(self.value) <= MAX_NUMBER:
            raise ValueError("the value is too large")
        return self


class Collapse(ExportRecord):
    detected: bool = False


class Metrics(ExportRecord):
    """An event's measures. Those that are left out are worked out."""

    tension: Share | None = None
    irony: Amount | None = None
    significance: Share | None = None
    thematic_shift: dict[str, Number] = {}
    """How far it moves each theme, such as `truth_deception: -0.2`. Above zero is towards the first word."""
    tension_components: dict[str, Share] = {}
    irony_collapse: Collapse | None = None


class Event(ExportRecord):
    """One thing that happens."""

    id: str = ""
    """The default is its position in the list, from 1."""
    sim_time: Number | None = None
    """Minutes since the start."""
    tick_id: int | None = None
    order_in_tick: int | None = None
    type: Keyword = Field("", examples=list(EVENT_TYPES))
    source_agent: Id
    """Who acts."""
    target_agents: Ids = []
    """Who else takes part."""
    location_id: str = ""
    causal_links: Ids = []
    """The earlier events that led to this one."""
    deltas: list[Delta] = []
    description: str = ""
    dialogue: str | None = None
    content_metadata: dict[str, Any] | None = None
    """`secret_id` names the secret that the event is about."""
    entities: dict[str, Any] | None = None
    metrics: Metrics = Field(default_factory=Metrics)
    tension: Share | None = Field(None, exclude=True)
    """Short for `metrics: {tension: ...}`."""
    significance: Share | None = Field(None, exclude=True)
    """Short for `metrics: {significance: ...}`."""

    @property
    def cast(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.source_agent, *self.target_agents)))

    @property
    def collapses_irony(self) -> bool:
        return bool(self.metrics.irony_collapse and self.metrics.irony_collapse.detected)

    def detail(self, key: str) -> str:
        """Return a string from `content_metadata`, or "" if it has none."""
        value = (self.content_metadata or {}).get(key)
        return value if isinstance(value, str) else ""

    def with_metrics(self, **metrics: Any) -> "Event":
        return self.model_copy(update={"metrics": self.metrics.model_copy(update=metrics)})


class Flaw(ExportRecord):
    flaw_type: str = ""
    strength: Number = 0
    description: str = ""


class Agent(ExportRecord):
    """A character, as they are at the start."""

    id: Id
    name: str = ""
    goal_summary: str = ""
    primary_flaw: str = ""
    initial_location: str = ""
    location: str = ""
    goals: dict[str, Number | dict[str, Number]] = {}
    flaws: list[Flaw] = []
    pacing: dict[str, Number] = {}
    emotional_state: dict[str, Number] = {}
    """From 0 to 1: anger, fear, hope, shame, affection, suspicion, or any other."""
    relationships: dict[str, dict[str, Number]] = {}
    beliefs: dict[str, Keyword] = {}

    @property
    def main_flaw(self) -> str:
        strongest = max(self.flaws, key=lambda flaw: flaw.strength, default=Flaw())
        return self.primary_flaw or strongest.description or strongest.flaw_type


class Secret(ExportRecord):
    """Something that only some characters know."""

    id: Id
    description: str = ""
    """The secret as a sentence."""
    holder: Ids = []
    """Who keeps it."""
    about: str = ""
    truth_value: bool = True
    truth_status: Annotated[
        Literal["true", "false", "unknown", "contested"] | None, BeforeValidator(keyword)
    ] = None
    scope: str = "private"
    content_type: str = ""
    initial_knowers: Ids = []
    initial_suspecters: Ids = []
    dramatic_weight: Amount = 0.5

    @property
    def truth(self) -> str:
        return self.truth_status or str(self.truth_value).lower()

    def concerns(self, agent: str) -> bool:
        return agent == self.about or agent in self.holder


class Location(ExportRecord):
    id: Id
    name: str = ""
    description: str = ""
    overhear_from: Ids = []


class Scene(ExportRecord):
    id: Id
    event_ids: Ids
    location: str = ""
    scene_type: str = ""
    summary: str = ""


class BeliefSnapshot(ExportRecord):
    sim_time: Number = 0
    beliefs: dict[str, dict[str, Keyword]] = {}


Agents = Annotated[
    list[Agent], BeforeValidator(_keyed_by_id, json_schema_input_type=list[Agent | str] | dict[str, Any])
]
Locations = Annotated[
    list[Location],
    BeforeValidator(_keyed_by_id, json_schema_input_type=list[Location | str] | dict[str, Any]),
]
Secrets = Annotated[list[Secret], BeforeValidator(_keyed_by_id)]


class State(ExportRecord):
    agents: Agents = []


class Metadata(ExportRecord):
    title: str = ""
    setting: str = ""
    """A sentence or two on where and when the run takes place."""
    authored: bool = False
    """True if the events were written, not simulated. The pages then say so."""
    scenario: str = ""
    simulation_id: str = ""
    total_sim_time: Amount | None = None
    """The length of the run in minutes. An arc must cover 15% of it."""


class EventExport(ExportRecord):
    """A run of events. Only `events` is needed, and in each event only `source_agent`."""

    format_version: str = FORMAT_VERSION
    metadata: Metadata = Field(default_factory=Metadata)
    agents: Agents = []
    locations: Locations = []
    secrets: Secrets = []
    claims: Secrets = []
    events: list[Event] = Field(min_length=1)
    scenes: list[Scene] = []
    belief_snapshots: list[BeliefSnapshot] = []
    initial_state: State | None = None
