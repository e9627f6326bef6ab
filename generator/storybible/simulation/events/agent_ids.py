"""Normalises agent ids that differ only in letter case."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from storybible.simulation.events.model import (
    Agent,
    BeliefSnapshot,
    Delta,
    Event,
    EventExport,
    ExportRecord,
    Secret,
)

RecordT = TypeVar("RecordT", bound=ExportRecord)

# The fields that hold agent ids: as a string, a list, or the keys of a mapping.
_ID_FIELDS: dict[type[ExportRecord], tuple[str, ...]] = {
    Event: ("source_agent", "target_agents"),
    Delta: ("agent", "agent_b"),
    Agent: ("relationships",),
    Secret: ("holder", "about", "initial_knowers", "initial_suspecters"),
    BeliefSnapshot: ("beliefs",),
}


def normalise_agent_ids(export: EventExport, declared: Iterable[str]) -> tuple[EventExport, set[str]]:
    """Spell each id as `declared`, or else as first used in an event. Also return the ids that are neither."""
    known = dict.fromkeys(declared)
    spellings = {name.casefold(): name for name in reversed(known)}
    for name in (name for event in export.events for name in event.cast):
        spellings.setdefault(name.casefold(), name)
    unknown_ids: set[str] = set()

    def normalise(name: str, key: str) -> str:
        # `about` may name a thing, and a pacing delta may have no agent.
        if name and name.casefold() not in spellings and key != "about":
            unknown_ids.add(name)
        return name if name in known else spellings.get(name.casefold(), name)

    return _map_ids(export, normalise), unknown_ids


def _map_ids(record: RecordT, normalise: Callable[[str, str], str]) -> RecordT:
    changes: dict[str, Any] = {}
    for key, old in record:
        if key in _ID_FIELDS.get(type(record), ()) and old:
            if isinstance(old, dict):
                new: Any = {normalise(name, key): value for name, value in old.items()}
            else:
                new = normalise(old, key) if isinstance(old, str) else [normalise(name, key) for name in old]
        elif isinstance(old, ExportRecord):
            new = _map_ids(old, normalise)
        elif isinstance(old, list) and old and isinstance(old[0], ExportRecord):
            new = [_map_ids(item, normalise) for item in old]
        else:
            continue
        if new is not old and new != old:
            changes[key] = new
    return record.model_copy(update=changes) if changes else record
