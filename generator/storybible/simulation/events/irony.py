"""Dramatic irony: the gap between the truth and what the characters present believe."""

from collections.abc import Collection
from statistics import fmean
from typing import Any

from storybible.simulation.events.history import RunHistory
from storybible.simulation.events.model import BELIEVES_FALSE, BELIEVES_TRUE, SUSPECTS, UNKNOWN, Secret

COLLAPSE_DROP = 0.5
# The relevance of a secret to an agent, and then the size of their error about it.
ABOUT_THEM, HELD_BY_THEM, ABOUT_SOMEONE_PRESENT, REMOTE = 1.0, 0.7, 0.5, 0.2
WRONG, UNAWARE_OF_OWN, UNAWARE, HALF_AWARE, SURE_OF_CONTESTED = 2.0, 1.5, 0.5, 0.25, 0.5

_WRONG_BELIEF = {"true": BELIEVES_FALSE, "false": BELIEVES_TRUE}


def irony_of(agent: str, secret: Secret, belief: str, present: Collection[str]) -> float:
    """Return how wrong an agent is about a secret, weighted by how much it concerns them."""
    if secret.about == agent:
        relevance = ABOUT_THEM
    elif agent in secret.holder:
        relevance = HELD_BY_THEM
    else:
        relevance = ABOUT_SOMEONE_PRESENT if secret.about in present else REMOTE
    return relevance * _belief_error(agent, secret, belief)


def personal_irony(history: RunHistory, agent: str, present: Collection[str], at: int) -> float:
    secrets = history.secrets_in_play(at)
    return sum(irony_of(agent, secret, history.belief(agent, secret.id, at), present) for secret in secrets)


def shared_irony(history: RunHistory, present: Collection[str], at: int) -> float:
    return fmean([personal_irony(history, agent, present, at) for agent in present] or [0])


def detect_collapse(history: RunHistory, before: float, after: float, at: int) -> dict[str, Any] | None:
    """Return the `irony_collapse` metric if irony fell sharply at this event."""
    if before - after < COLLAPSE_DROP:
        return None
    beliefs = [
        {"agent": change.agent, "secret": change.delta.attribute, "from": change.before, "to": change.after}
        for change in history.changes[at]
        if change.is_new_belief
    ]
    drop = round(before - after, 3)
    return {"detected": True, "drop": drop, "collapsed_beliefs": beliefs, "score": drop}


def _belief_error(agent: str, secret: Secret, belief: str) -> float:
    truth = secret.truth
    if truth == "contested":
        return SURE_OF_CONTESTED if belief in (BELIEVES_TRUE, BELIEVES_FALSE) else 0.0
    if truth == "unknown":
        return 0.0
    if belief == _WRONG_BELIEF[truth]:
        return WRONG
    if belief == UNKNOWN:
        return UNAWARE_OF_OWN if secret.concerns(agent) else UNAWARE
    return HALF_AWARE if belief == SUSPECTS and truth == "true" else 0.0
