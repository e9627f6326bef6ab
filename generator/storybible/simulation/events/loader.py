"""Loads an event export as a `Run`: validated, deduplicated, sorted, and with its metrics filled in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from storybible.files.documents import Document
from storybible.files.records import keys_of, records_in
from storybible.simulation.events.agent_ids import normalise_agent_ids
from storybible.simulation.events.metrics import fill_metrics
from storybible.simulation.events.model import (
    EVENT_TYPES,
    FORMAT_VERSION,
    Agent,
    Event,
    EventExport,
    ExportRecord,
    Secret,
)
from storybible.simulation.events.run import Run, name_from
from storybible.wording import SLIP_SCORE, counted, did_you_mean, some

MAX_EVENTS = 50_000
MAX_CHARACTERS = 500
MAX_SECRETS = 500

_SEE_SCHEMA = "Mend it there; `storybible schema events` describes every key."
_SUFFIXES = re.compile(r"(?:\.(?:nf-sim|nf-viz|events))?\.[^.]*$", re.IGNORECASE)
_SIMULATOR_KEYS = ("initial_state", "belief_snapshots", "scenes")


def is_event_export(data: Any) -> bool:
    return isinstance(data, dict) and not data.keys().isdisjoint(("events", *_SIMULATOR_KEYS[:2]))


def run_name(path: Path) -> str:
    return _SUFFIXES.sub("", path.name) or path.name


def read_event_export(document: Document) -> Run:
    if not is_event_export(document.data):
        raise document.error((), "This is not an event export: it has no “events”.", remedy=_SEE_SCHEMA)
    document.check_version(int(FORMAT_VERSION.partition(".")[0]))
    _check_size(document, "events", document.data.get("events"), MAX_EVENTS)
    export = document.validate(EventExport, remedy=_SEE_SCHEMA)
    is_outline = document.data.keys().isdisjoint(_SIMULATOR_KEYS)
    unused = set(_unused_keys(document, export)) if is_outline else set()
    export, unknown_ids = normalise_agent_ids(export, _declared_agents(export))
    events = _sort_by_time(document, _deduplicate(document, export.events, is_outline=is_outline))
    agents = _declared_agents(export)
    secrets = {secret.id: secret for secret in (*export.claims, *export.secrets)}
    notes = list(_dangling_references(events, agents, secrets, unused, unknown_ids))
    if repeated := len(export.events) - len(events):
        notes.append(f"Left out {counted(repeated, 'event')} with an id that had already been used.")
    if not any(event.metrics.tension or event.deltas or event.type in EVENT_TYPES for event in events):
        notes.append("No event has a tension, a known type or a delta, so tension shows only time passing.")
    for name in (name for event in events for name in event.cast if name not in agents):
        agents[name] = Agent(id=name)
    _check_size(document, "characters", agents, MAX_CHARACTERS)
    _check_size(document, "secrets", secrets, MAX_SECRETS)
    run = Run(
        name=run_name(document.path),
        files=(document.path,),
        export=export,
        events=tuple(events),
        agents={key: a.model_copy(update={"name": a.name or name_from(key)}) for key, a in agents.items()},
        secrets=secrets,
        notes=tuple(notes),
    )
    return fill_metrics(run)


def _check_size(document: Document, what: str, items: Any, limit: int) -> None:
    if isinstance(items, list | dict) and len(items) > limit:
        problem = f"The run has {len(items):,} {what}, and the limit is {limit:,}."
        raise document.error((), problem, remedy="Split it into shorter runs.")


def _unused_keys(document: Document, export: EventExport) -> Iterator[str]:
    """Yield the unknown keys, but raise for one that looks like a typo of a known key."""
    for place, record in records_in(export, ExportRecord):
        unused = sorted(keys_of(type(record)) - record.model_fields_set)
        for key in record.model_extra or ():
            if hint := did_you_mean(key, unused, SLIP_SCORE):
                problem = f"“{key}” is not a key that belongs here.{hint}"
                raise document.error((*place, key), problem, remedy=_SEE_SCHEMA)
            yield key


def _declared_agents(export: EventExport) -> dict[str, Agent]:
    listed = (*export.agents, *(export.initial_state.agents if export.initial_state else ()))
    return {agent.id: agent for agent in listed}


def _deduplicate(document: Document, events: Sequence[Event], *, is_outline: bool) -> dict[int, Event]:
    """Drop repeated ids, default missing ones and expand shorthand metrics. Keyed by index in the file."""
    kept: dict[int, Event] = {}
    seen: dict[str, Event] = {}
    for index, given in enumerate(events):
        event = given if given.id else given.model_copy(update={"id": str(index + 1)})
        for key in ("tension", "significance"):
            if getattr(event, key) is not None:
                event = event.with_metrics(**{key: getattr(event, key)})
        if event.id not in seen:
            kept[index] = seen[event.id] = event
        elif is_outline and seen[event.id] != event:
            problem = f"Two events have the id “{event.id}”."
            raise document.error(("events", index, "id"), problem, remedy="Give each its own.")
    return kept


def _sort_by_time(document: Document, events: Mapping[int, Event]) -> list[Event]:
    untimed = [index for index, event in events.items() if event.sim_time is None]
    if untimed and len(untimed) < len(events):
        problem = "This event has no sim_time, but others do."
        raise document.error(
            ("events", untimed[0]), problem, remedy="Give a time to every event, or to none."
        )
    if all(event.tick_id is not None for event in events.values()):
        return sorted(events.values(), key=lambda event: (event.tick_id, event.order_in_tick or 0))
    return sorted(events.values(), key=lambda event: event.sim_time or 0)


def _dangling_references(
    events: Sequence[Event],
    agents: Mapping[str, Agent],
    secrets: Mapping[str, Secret],
    unused: set[str],
    unknown_ids: set[str],
) -> Iterator[str]:
    """Yield a note for each kind of undefined name. A trimmed export has them too, so they are not errors."""
    causes = {cause for event in events for cause in event.causal_links}
    cast = {name for event in events for name in event.cast if agents}
    believed = {d.attribute for event in events for d in event.deltas if d.kind == "belief"}
    unrated = {event.type for event in events if event.metrics.tension is None}
    unknown = {
        "Named as causes, but not among the events": causes - {event.id for event in events},
        "In events, but not among the characters": cast - agents.keys(),
        "In changes, ties or secrets, but not among the characters": unknown_ids,
        "Believed, but not among the secrets": believed - secrets.keys(),
        "Keys that are not used": unused - {"$schema"},
        "Types of event that add nothing to tension": unrated - {"", *EVENT_TYPES},
    }
    yield from (f"{heading}: {some(sorted(names))}." for heading, names in unknown.items() if names)
