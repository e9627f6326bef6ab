"""Making one character of an id that is typed in several letter cases."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from storybible.simulation.events.model import (
    Agent,
    BeliefSnapshot,
    Delta,
    Event,
    EventExport,
    Record,
    Secret,
)

RecordT = TypeVar("RecordT", bound=Record)

# The keys that hold a character's id: alone, in a list, or as the keys of a mapping.
_IDS_IN: dict[type[Record], tuple[str, ...]] = {
    Event: ("source_agent", "target_agents"),
    Delta: ("agent", "agent_b"),
    Agent: ("relationships",),
    Secret: ("holder", "about", "initial_knowers", "initial_suspecters"),
    BeliefSnapshot: ("beliefs",),
}


def in_one_spelling(export: EventExport, declared: Iterable[str]) -> tuple[EventExport, set[str]]:
    """Spell each id as it is `declared`, or else as an event first has it. Also return the ids that are neither."""
    known = dict.fromkeys(declared)
    spellings = {name.casefold(): name for name in reversed(known)}
    for name in (name for event in export.events for name in event.cast):
        spellings.setdefault(name.casefold(), name)
    strangers: set[str] = set()

    def respelt(name: str, key: str) -> str:
        # A secret may be about a thing, and a change of pacing is nobody's.
        if name and name.casefold() not in spellings and key != "about":
            strangers.add(name)
        return name if name in known else spellings.get(name.casefold(), name)

    return _rewritten(export, respelt), strangers


def _rewritten(record: RecordT, respelt: Callable[[str, str], str]) -> RecordT:
    changes: dict[str, Any] = {}
    for key, old in record:
        if key in _IDS_IN.get(type(record), ()) and old:
            if isinstance(old, dict):
                new: Any = {respelt(name, key): value for name, value in old.items()}
            else:
                new = respelt(old, key) if isinstance(old, str) else [respelt(name, key) for name in old]
        elif isinstance(old, Record):
            new = _rewritten(old, respelt)
        elif isinstance(old, list) and old and isinstance(old[0], Record):
            new = [_rewritten(item, respelt) for item in old]
        else:
            continue
        if new is not old and new != old:
            changes[key] = new
    return record.model_copy(update=changes) if changes else record
