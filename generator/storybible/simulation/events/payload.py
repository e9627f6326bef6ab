"""Serialises a run as a viewer payload, which is what `storybible metrics` outputs."""

import json
from contextlib import suppress
from statistics import fmean
from typing import Any

from storybible.files.guard import FileKind
from storybible.grouping import grouped
from storybible.simulation.events.history import START
from storybible.simulation.events.irony import personal_irony
from storybible.simulation.events.model import FORMAT_VERSION, Agent
from storybible.simulation.events.run import Run

SNAPSHOT_INTERVAL = 20
LISTED_GOALS = 3
_FIRST_KEYS = ["format_version", "metadata", "agents", "locations", "secrets"]


def as_payload(run: Run) -> dict[str, Any]:
    export = run.export
    metadata = export.metadata.model_dump(exclude_unset=True) | {"event_count": len(run.events)}
    if run.is_raw_log:
        metadata["raw_event_count"] = len(export.events)
    given_snapshots = [snapshot.model_dump() for snapshot in export.belief_snapshots]
    moments = (*range(START, len(run.events) - 1, SNAPSHOT_INTERVAL), len(run.events) - 1)
    claims = [claim.model_dump(exclude_unset=True) for claim in export.claims]
    return {
        "format_version": FORMAT_VERSION,
        "metadata": metadata,
        "agents": [_agent_json(agent) for agent in run.agents.values()],
        "locations": [place.model_dump(exclude_unset=True) for place in export.locations],
        "secrets": [secret.model_dump(exclude_unset=True) for secret in export.secrets],
        **({"claims": claims} if claims else {}),
        "events": [event.model_dump() for event in run.events],
        "scenes": [scene.model_dump() for scene in run.scenes],
        "belief_snapshots": given_snapshots or [_snapshot(run, at) for at in moments],
        **{key: value for key, value in (export.model_extra or {}).items() if key != "snapshots"},
    }


def payload_text(payload: dict[str, Any]) -> str:
    return json.dumps(payload, indent=1, ensure_ascii=False) + "\n"


def _is_our_payload(content: bytes) -> bool:
    """Tell our output from a simulator's own payload, by its key order and exact formatting."""
    with suppress(ValueError, RecursionError):
        data = json.loads(content)
        is_ordered = isinstance(data, dict) and list(data)[: len(_FIRST_KEYS)] == _FIRST_KEYS
        return is_ordered and "belief_snapshots" in data and payload_text(data).encode() == content
    return False


PAYLOAD = FileKind("one that `storybible metrics` saved", _is_our_payload)


def _agent_json(agent: Agent) -> dict[str, Any]:
    goals = {name: strength for name, strength in agent.goals.items() if isinstance(strength, float)}
    strongest = sorted(goals, key=lambda name: -goals[name])[:LISTED_GOALS]
    summary = "Top goals: " + ", ".join(f"{name}={goals[name]:.2f}" for name in strongest) if goals else ""
    # A viewer ignores the initial state, but beat sheets made from this file use it.
    return agent.model_dump(
        include={"id", "name", "emotional_state", "pacing", "beliefs"}, exclude_defaults=True
    ) | {
        "initial_location": agent.initial_location or agent.location,
        "goal_summary": agent.goal_summary or summary,
        "primary_flaw": agent.main_flaw,
    }


def _snapshot(run: Run, at: int) -> dict[str, Any]:
    history, event = run.history, run.events[max(at, 0)]
    rooms = grouped((history.place(agent, at), agent) for agent in run.agents)
    irony = {a: personal_irony(history, a, rooms[history.place(a, at)], at) for a in run.agents}
    secrets = history.secrets_in_play(at)
    return {
        "tick_id": event.tick_id or 0,
        "sim_time": event.sim_time or 0.0,
        "beliefs": {agent: {s.id: history.belief(agent, s.id, at) for s in secrets} for agent in run.agents},
        "agent_irony": irony,
        "scene_irony": fmean(irony.values()),
    }
