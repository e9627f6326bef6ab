"""Computes each event's significance and thematic shift."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from storybible.simulation.events.model import (
    BELIEVES_FALSE,
    BELIEVES_TRUE,
    SUSPECTS,
    UNKNOWN,
    Event,
    keyword,
)
from storybible.simulation.events.tension import trust_shifts

MAGNITUDE, CENTRALITY, NOVELTY, BREADTH = 0.40, 0.25, 0.20, 0.15
FULL_MAGNITUDE, FULL_LINKS, FULL_BREADTH = 2, 6, 5
CROWD = 3
NOTABLE_TRUST_SHIFT = 0.2
MIN_THEME_SHIFT = 0.01

_DELTA_SIZES = {
    "commitment": 0.6,
    "agent_emotion": 0.3,
    "location_memory": 0.3,
    "pacing": 0.2,
    "world_resource": 0.8,
    "artifact_state": 0.8,
    "faction_state": 0.7,
    "institution_state": 0.7,
}
_BELIEF_SIZES = {
    (UNKNOWN, BELIEVES_TRUE): 1.0,
    (UNKNOWN, BELIEVES_FALSE): 1.0,
    (SUSPECTS, BELIEVES_TRUE): 0.5,
}
_OTHER_BELIEF_CHANGE = 0.3
_THEMES = {
    "conflict": {"order_chaos": -0.15},
    "reveal": {"truth_deception": 0.2},
    "lie": {"truth_deception": -0.2},
    "confide": {"truth_deception": 0.1, "loyalty_betrayal": 0.1},
    "catastrophe": {"order_chaos": -0.3, "innocence_corruption": -0.15},
}


def themes_of(event: Event) -> dict[str, float]:
    shifts: dict[str, float] = defaultdict(float, _THEMES.get(event.type, {}))
    for shift in trust_shifts(event):
        if abs(shift) > NOTABLE_TRUST_SHIFT:
            shifts["loyalty_betrayal"] += 0.05 if shift > 0 else -0.1
    shifts["freedom_control"] -= 0.1 * sum(delta.kind == "commitment" for delta in event.deltas)
    return {axis: round(shift, 3) for axis, shift in shifts.items() if abs(shift) > MIN_THEME_SHIFT}


def significances(events: Sequence[Event]) -> list[float]:
    children = Counter(cause for event in events for cause in event.causal_links)
    # To match the simulator's own figures, every belief starts as unknown here, whatever the initial state.
    beliefs: dict[tuple[str, str], str] = {}
    places: set[str] = set()
    values = []
    for event in events:
        size, is_news = 0.0, False
        for delta in event.deltas:
            if delta.kind == "belief":
                key = (delta.agent or event.source_agent, delta.attribute)
                before, beliefs[key] = beliefs.get(key, UNKNOWN), keyword(delta.value)
                if before != beliefs[key]:
                    size += _BELIEF_SIZES.get((before, beliefs[key]), _OTHER_BELIEF_CHANGE)
                    is_news |= before == UNKNOWN
            else:
                size += abs(delta.value) if delta.kind == "relationship" else _DELTA_SIZES.get(delta.kind, 0)
        is_new_place = bool(event.location_id) and event.location_id not in places
        places.add(event.location_id)
        novelties = (is_new_place, is_news, event.type == "catastrophe", len(event.target_agents) >= CROWD)
        references = sum(len(ids) for ids in (event.entities or {}).values() if isinstance(ids, list))
        values.append(
            MAGNITUDE * min(1, size / FULL_MAGNITUDE)
            + CENTRALITY * min(1, (len(event.causal_links) + children[event.id]) / FULL_LINKS)
            + NOVELTY * sum(novelties) / len(novelties)
            + BREADTH * min(1, (len(event.cast) + references / 2) / FULL_BREADTH)
        )
    return values
