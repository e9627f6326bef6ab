"""Estimates how much each event of a run matters, overall and to each character."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Set
from dataclasses import dataclass

from storybible.memo import memoize
from storybible.simulation.events.history import AppliedDelta
from storybible.simulation.events.model import Event
from storybible.simulation.events.run import Run

NOTICEABLE = 0.1
# Routine events keep this share of their significance, or pouring wine for six would outrank a confession.
ROUTINE_SHARE = 0.6
BYSTANDER_SHARE = 0.7
EXPOSURE_SHARE = 0.5
# A routine event with this many duplicates is pure filler.
FILLER_DUPLICATES = 6

_SERIAL_NUMBER = re.compile(r"#\d+")
_DRAMATIC_KINDS = frozenset({"catastrophe", "confide", "conflict", "lie", "reveal"})


@dataclass(frozen=True)
class Stakes:
    """Events are identified by their index in `Run.events`, which also indexes the tuples.

    Attributes:
        routine: The events that are of no dramatic type and affect nobody.
        substance: Significance, discounted for a routine event.
        filler: From 0 to 1, rising with the number of a routine event's duplicates.
        causes: The earlier events that really caused each one.
        of: By character: the events that involve or affect them, and how much each matters.
    """

    routine: frozenset[int]
    substance: tuple[float, ...]
    filler: tuple[float, ...]
    causes: tuple[frozenset[int], ...]
    of: dict[str, dict[int, float]]


def secret_of(event: Event) -> str:
    """Return the id of the secret that an event is about, if any."""
    believed = (delta.attribute for delta in event.deltas if delta.kind == "belief")
    return event.detail("secret_id") or next(believed, "")


def duplicate_key(event: Event) -> Hashable:
    """Return a key that is equal for events whose descriptions differ only by a serial number."""
    return _SERIAL_NUMBER.sub("", event.description.casefold()) or (event.type, event.cast, secret_of(event))


def size_of(change: AppliedDelta) -> float:
    """Return a numeric delta's size as written, before clamping and before trust gains are scaled down."""
    if change.delta.op == "add":
        return float(change.delta.value)
    return 0.0 if change.before is None else float(change.after - change.before)


@memoize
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
    copies = Counter(map(duplicate_key, run.events))
    filler = (
        min(1.0, (copies[duplicate_key(event)] - 1) / FILLER_DUPLICATES) if at in routine else 0.0
        for at, event in enumerate(run.events)
    )
    return Stakes(frozenset(routine), tuple(substance), tuple(filler), _causes(run, routine), stakes)


def _causes(run: Run, routine: Set[int]) -> tuple[frozenset[int], ...]:
    """Find each event's causes: its causal links, and the event at which its actor learnt its secret.

    A simulator links an event to whatever last happened in the room, so its links to and from routine events
    are dropped. In a written outline, which has no ticks, every link counts.
    """
    unlinked = routine if run.events[0].tick_id is not None else frozenset()
    heard: dict[tuple[str, str], int] = {}
    causes = []
    for at, event in enumerate(run.events):
        linked = {run.position.get(cause, at) for cause in event.causal_links}
        linked.add(heard.get((event.source_agent, secret_of(event)), at))
        causes.append(frozenset(c for c in linked if c < at and c not in unlinked and at not in unlinked))
        for change in run.history.changes[at]:
            if change.is_new_belief:
                heard[change.agent, change.delta.attribute] = at
    return tuple(causes)


def _effects(run: Run, at: int) -> dict[str, float]:
    """Return an event's impact on each character, through beliefs, exposed secrets and feelings."""
    effects: dict[str, float] = defaultdict(float)
    exposed: dict[str, float] = {}
    for change in run.history.changes[at]:
        delta = change.delta
        if change.is_new_belief and delta.attribute in run.secrets:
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
