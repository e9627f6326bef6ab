"""The state of a run at any event. The deltas are replayed once, and each lookup is a binary search."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from storybible.simulation.events.model import (
    BELIEFS,
    BELIEVES_TRUE,
    SUSPECTS,
    UNKNOWN,
    Agent,
    Delta,
    Event,
    Secret,
    keyword,
)

START = -1
TRUST_GAIN_SHARE = 1 / 3
DEFAULT_PACING = {"dramatic_budget": 1.0, "composure": 1.0}

# (delta kind, agent, other agent, attribute)
_Key = tuple[str, str, str, str]


class AppliedDelta(NamedTuple):
    """A delta, with the value before it (None if unset) and after it."""

    delta: Delta
    agent: str
    before: Any
    after: Any

    @property
    def is_new_belief(self) -> bool:
        return self.delta.kind == "belief" and bool(self.before != self.after)


class RunHistory:
    """Each query returns the state just after the event at `at`. Pass `START` for the initial state."""

    def __init__(
        self,
        events: Sequence[Event],
        agents: Mapping[str, Agent],
        secrets: Mapping[str, Secret],
        opening_beliefs: Mapping[str, Mapping[str, str]],
    ) -> None:
        self._events, self._agents, self._secrets = events, agents, secrets
        self._positions: dict[_Key, list[int]] = defaultdict(list)
        self._values: dict[_Key, list[Any]] = defaultdict(list)
        self._emotions: dict[str, dict[str, None]] = defaultdict(dict)
        self._in_play_from: dict[str, int] = {}
        for agent in agents.values():
            self._seed_agent(agent)
        self._seed_beliefs({a.id: a.beliefs for a in agents.values() if a.beliefs} or opening_beliefs)
        self._tracks_places = any(d.kind == "agent_location" for event in events for d in event.deltas)
        self.changes = [[self._apply(d, event, at) for d in event.deltas] for at, event in enumerate(events)]

    def belief(self, agent: str, secret: str, at: int) -> str:
        state: str = self._value(("belief", agent, "", secret), at)
        return state if state in BELIEFS else UNKNOWN

    def has_believed(self, agent: str, secret: str, at: int) -> bool:
        key = ("belief", agent, "", secret)
        return BELIEVES_TRUE in self._values.get(key, [])[: bisect_right(self._positions.get(key, ()), at)]

    def belief_changes(self, at: int) -> list[AppliedDelta]:
        """Return an event's belief deltas, including those that left the belief as it was."""
        return [change for change in self.changes[at] if change.delta.kind == "belief"]

    def pace(self, agent: str, measure: str, at: int) -> float:
        value = self._value(("pacing", agent, "", measure), at)
        return float(value) if isinstance(value, int | float) else DEFAULT_PACING.get(measure, 0.0)

    def emotions(self, agent: str, at: int) -> dict[str, float]:
        levels = {name: self._value(("agent_emotion", agent, "", name), at) for name in self._emotions[agent]}
        return {name: level for name, level in levels.items() if level is not None}

    def place(self, agent: str, at: int) -> str:
        return str(self._value(("agent_location", agent, "", ""), at) or "")

    def present(self, event: Event, at: int) -> list[str]:
        """Return an event's cast, then everyone else at its location if the export tracks locations."""
        if not (event.location_id and self._tracks_places):
            return list(event.cast)
        there = (agent for agent in self._agents if self.place(agent, at) == event.location_id)
        return list(dict.fromkeys((*event.cast, *there)))

    def secrets_in_play(self, at: int) -> list[Secret]:
        """Return the secrets that have been seeded or believed by then."""
        return [s for s in self._secrets.values() if self._in_play_from.get(s.id, len(self._events)) <= at]

    def _value(self, key: _Key, at: int) -> Any:
        count = bisect_right(self._positions.get(key, ()), at)
        return self._values[key][count - 1] if count else None

    def _record(self, key: _Key, value: Any, at: int) -> None:
        self._positions[key].append(at)
        self._values[key].append(value)
        kind, agent, _, attribute = key
        if kind == "belief":
            self._in_play_from.setdefault(attribute, at)
        elif kind == "agent_emotion":
            self._emotions[agent][attribute] = None

    def _seed_agent(self, agent: Agent) -> None:
        self._record(("agent_location", agent.id, "", ""), agent.location or agent.initial_location, START)
        for kind, levels in (("pacing", agent.pacing), ("agent_emotion", agent.emotional_state)):
            for name, level in levels.items():
                self._record((kind, agent.id, "", name), level, START)
        for other, feelings in agent.relationships.items():
            for name, level in feelings.items():
                self._record(("relationship", agent.id, other, name), level, START)

    def _seed_beliefs(self, given: Mapping[str, Mapping[str, str]]) -> None:
        """Set the initial beliefs. Those that a simulator recorded override each secret's list of knowers."""
        if not (given and any(agent.pacing for agent in self._agents.values())):
            recorded = {secret for beliefs in given.values() for secret in beliefs}
            for secret in self._secrets.values():
                if secret.id in recorded and given.keys() >= self._agents.keys():
                    continue
                self._in_play_from[secret.id] = START
                for agent in secret.initial_suspecters:
                    self._record(("belief", agent, "", secret.id), SUSPECTS, START)
                for agent in (*secret.holder, *secret.initial_knowers):
                    self._record(("belief", agent, "", secret.id), BELIEVES_TRUE, START)
        for agent, beliefs in given.items():
            for secret_id, state in beliefs.items():
                self._record(("belief", agent, "", secret_id), state, START)

    def _apply(self, delta: Delta, event: Event, at: int) -> AppliedDelta:
        agent = delta.agent or event.source_agent
        other = (delta.agent_b or "") if delta.kind == "relationship" else ""
        key = (delta.kind, agent, other, "" if delta.kind == "agent_location" else delta.attribute)
        before, after = self._value(key, at), delta.value
        if delta.kind == "belief":
            before, after = before or UNKNOWN, keyword(after)
        elif isinstance(after, int | float) and delta.kind != "agent_location":
            after = _new_value(delta, before)
        self._record(key, after, at)
        return AppliedDelta(delta, agent, before, after)


def _new_value(delta: Delta, before: Any) -> float:
    value = float(delta.value)
    if delta.op == "add":
        is_trust_gain = delta.kind == "relationship" and delta.attribute == "trust" and value > 0
        old = before if isinstance(before, int | float) else DEFAULT_PACING.get(delta.attribute, 0.0)
        value = old + value * (TRUST_GAIN_SHARE if is_trust_gain else 1)
    if delta.kind == "relationship" and delta.attribute != "obligation":
        return min(1.0, max(-1.0, value))
    is_fraction = delta.kind in ("relationship", "agent_emotion", "agent_resource")
    return min(1.0, max(0.0, value)) if is_fraction else value
