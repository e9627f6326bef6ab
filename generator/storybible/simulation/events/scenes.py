"""Splits a run into scenes, and folds trivial observations into the events that they observe."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import Any

from storybible.simulation.events.model import Event, Location, Scene

FOLD_BELOW_SIGNIFICANCE = 0.3
FOLD_WITHIN_MINUTES = 2
MIN_SHARED_CAST = 0.3
MAX_PAUSE_MINUTES = 5
LULL_SHARE, LULL_EVENTS, LULL_WINDOW = 0.3, 3, 5
MIN_SCENE_EVENTS = 3
ESCALATION_PEAK = 0.6

_SIGNIFICANT_DELTAS = ("belief", "relationship", "secret_state")


def fold_observations(events: Sequence[Event]) -> list[Event]:
    """Remove each trivial observation, and list it under `witnesses` in the next event at its location."""
    hosts: dict[str, str] = {}
    glances: dict[str, list[Event]] = defaultdict(list)
    upcoming: dict[str, Event] = {}
    for event in reversed(events):
        host = upcoming.get(event.location_id)
        if event.type not in ("observe", "social_move"):
            upcoming[event.location_id] = event
        elif host and _is_trivial_observation(event) and _minutes_between(event, host) <= FOLD_WITHIN_MINUTES:
            hosts[event.id] = host.id
            glances[host.id].append(event)

    def redirected(event: Event) -> Event:
        inherited = (cause for glance in glances[event.id] for cause in glance.causal_links)
        causes = {hosts.get(cause, cause) for cause in (*event.causal_links, *inherited)} - {event.id}
        update: dict[str, Any] = {"causal_links": sorted(causes)}
        if glances[event.id]:
            update["content_metadata"] = (event.content_metadata or {}) | {
                "witnesses": [_witness(glance) for glance in reversed(glances[event.id])]
            }
        return event.model_copy(update=update)

    return [redirected(event) for event in events if event.id not in hosts]


def scenes_of(events: Sequence[Event], places: Mapping[str, Location]) -> tuple[Scene, ...]:
    groups: list[list[Event]] = []
    for _, tick in groupby(enumerate(events), key=lambda pair: _tick(*pair)):
        positions = [at for at, _ in tick]
        if not groups or _opens_scene(events, positions[0], groups[-1], places):
            groups.append([])
        groups[-1].extend(events[at] for at in positions)
    merged = _merge_short_groups(groups)
    return tuple(_scene(f"scene_{number:03}", group) for number, group in enumerate(merged))


def _witness(glance: Event) -> dict[str, Any]:
    return {
        "observer": glance.source_agent,
        "observed_event": glance.id,
        "description": glance.description,
        "sim_time": glance.sim_time,
    }


def _is_trivial_observation(event: Event) -> bool:
    is_trivial = event.type == "observe" and (event.metrics.significance or 0) < FOLD_BELOW_SIGNIFICANCE
    return is_trivial and not any(delta.kind in _SIGNIFICANT_DELTAS for delta in event.deltas)


def _tick(at: int, event: Event) -> int:
    return at if event.tick_id is None else event.tick_id


def _minutes_between(earlier: Event, later: Event) -> float:
    return (later.sim_time or 0) - (earlier.sim_time or 0)


def _place(event: Event) -> str:
    return (event.type == "social_move" and event.detail("destination")) or event.location_id


def _tensions(events: Sequence[Event]) -> list[float]:
    return [event.metrics.tension or 0.0 for event in events]


def _opens_scene(
    events: Sequence[Event], at: int, scene: Sequence[Event], places: Mapping[str, Location]
) -> bool:
    before, event = events[at - 1], events[at]
    here, there = _place(before), _place(event)
    in_earshot = here == there or any(
        a in places and b in places[a].overhear_from for a, b in ((here, there), (there, here))
    )
    casts = set(before.cast), set(event.cast)
    recent = _tensions(scene[-LULL_WINDOW:])
    return (
        (event.type in ("social_move", "catastrophe") and before.type != event.type)
        or not in_earshot
        or len(casts[0] & casts[1]) < MIN_SHARED_CAST * len(casts[0] | casts[1])
        or _minutes_between(before, event) > MAX_PAUSE_MINUTES
        or (len(recent) == LULL_WINDOW and max(recent[-LULL_EVENTS:]) < LULL_SHARE * max(recent))
        or before.collapses_irony
    )


def _merge_short_groups(groups: list[list[Event]]) -> list[list[Event]]:
    """Merge each group that is too short for a scene into the neighbour with the closer mean tension."""
    scenes: list[list[Event]] = []
    last_total = 0.0
    for index, group in enumerate(groups):
        total = sum(_tensions(group))
        mean = total / len(group)
        following = groups[index + 1] if index + 1 < len(groups) else None
        if len(group) >= MIN_SCENE_EVENTS or not (scenes or following):
            scenes.append(group)
            last_total = total
        elif following and (
            not scenes or abs(fmean(_tensions(following)) - mean) < abs(last_total / len(scenes[-1]) - mean)
        ):
            following[:0] = group
        else:
            scenes[-1].extend(group)
            last_total += total
    return scenes


def _scene(scene_id: str, events: Sequence[Event]) -> Scene:
    tensions = _tensions(events)
    places = Counter(filter(None, map(_place, events)))
    themes: dict[str, float] = defaultdict(float)
    for event in events:
        for axis, shift in event.metrics.thematic_shift.items():
            themes[axis] += shift
    return Scene.model_validate(
        {
            "id": scene_id,
            "event_ids": [event.id for event in events],
            "location": max(places, key=places.__getitem__, default=""),
            "participants": sorted({name for event in events for name in event.cast}),
            "time_start": events[0].sim_time,
            "time_end": events[-1].sim_time,
            "tick_start": events[0].tick_id,
            "tick_end": events[-1].tick_id,
            "tension_arc": tensions,
            "tension_peak": max(tensions),
            "tension_mean": fmean(tensions),
            "dominant_theme": max(themes, key=lambda axis: abs(themes[axis]), default=""),
            "scene_type": _scene_type(events),
        }
    )


def _scene_type(events: Sequence[Event]) -> str:
    kinds = {event.type for event in events}
    tests = {
        "catastrophe": "catastrophe" in kinds,
        "confrontation": "conflict" in kinds,
        "revelation": any(event.type == "reveal" and event.collapses_irony for event in events),
        "bonding": "confide" in kinds,
        "escalation": max(_tensions(events)) > ESCALATION_PEAK,
    }
    return next((name for name, holds in tests.items() if holds), "maintenance")
