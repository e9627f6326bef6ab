"""What each event of a run means to each character."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from storybible.simulation.event_model import Event
from storybible.simulation.history import Change
from storybible.simulation.run import Run

NOTICEABLE = 0.1
# Significance counts every delta, so pouring a round of wine can outrank a confession.
ROUTINE_SHARE = 0.6
BYSTANDER_SHARE = 0.7
EXPOSURE_SHARE = 0.5

_DRAMATIC_KINDS = frozenset({"catastrophe", "confide", "conflict", "lie", "reveal"})


@dataclass(frozen=True)
class Stakes:
    """A run's stakes.

    Attributes:
        routine: The events that are not dramatic in kind and change nobody.
        substance: For each event, its significance, marked down if it is routine.
        of: For each character, the events that they are in or that touch them, and how much each matters.
    """

    routine: frozenset[int]
    substance: tuple[float, ...]
    of: dict[str, dict[int, float]]


def secret_of(event: Event) -> str:
    """Return the id of the secret that an event is about, if any."""
    believed = (delta.attribute for delta in event.deltas if delta.kind == "belief")
    return event.detail("secret_id") or next(believed, "")


def size_of(change: Change) -> float:
    """Return how far a numeric delta set out to move its value; trust that is earned comes slower."""
    if change.delta.op == "add":
        return float(change.delta.value)
    return 0.0 if change.before is None else float(change.after - change.before)


@lru_cache(maxsize=32)
def stakes_in(run: Run) -> Stakes:
    substance = []
    routine = set()
    stakes: dict[str, dict[int, float]] = {agent: {} for agent in run.agents}
    for at, event in enumerate(run.events):
        effects = _effects(run, at)
        if not effects and event.type not in _DRAMATIC_KINDS:
            routine.add(at)
        substance.append((event.metrics.significance or 0.0) * (ROUTINE_SHARE if at in routine else 1))
        for rank, agent in enumerate(event.cast):
            is_central = rank == 0 or len(event.cast) == 2
            effects[agent] += substance[-1] * (1 if is_central else BYSTANDER_SHARE)
        for agent, effect in effects.items():
            stakes.setdefault(agent, {})[at] = effect
    return Stakes(frozenset(routine), tuple(substance), stakes)


def _effects(run: Run, at: int) -> dict[str, float]:
    """Weigh what an event does to people: what they learn, what is learnt of them, and what they feel."""
    effects: dict[str, float] = defaultdict(float)
    exposed: dict[str, float] = {}
    for change in run.history.changes[at]:
        delta = change.delta
        if delta.kind == "belief" and change.before != change.after and delta.attribute in run.secrets:
            secret = run.secrets[delta.attribute]
            weight = min(secret.dramatic_weight, 1.0) * EXPOSURE_SHARE
            effects[change.agent] += weight
            exposed.update(dict.fromkeys(filter(None, (secret.about, *secret.holder)), weight))
        elif delta.kind in ("relationship", "agent_emotion") and abs(size_of(change)) >= NOTICEABLE:
            for agent in filter(None, (change.agent, delta.agent_b)):
                effects[agent] += min(abs(size_of(change)), 1.0) / 2
    for agent, weight in exposed.items():
        effects[agent] += weight
    return effects
