"""Who knows which secret, and since when."""

from collections import defaultdict
from dataclasses import dataclass

from storybible.simulation.events.history import START, AppliedDelta
from storybible.simulation.events.model import BELIEVES_FALSE, BELIEVES_TRUE, SUSPECTS, UNKNOWN, Secret
from storybible.simulation.events.run import Run

_WORDS = {
    "true": {BELIEVES_TRUE: "knows", BELIEVES_FALSE: "is deceived"},
    "false": {BELIEVES_TRUE: "is deceived", BELIEVES_FALSE: "knows better"},
}
_NEUTRAL = {
    BELIEVES_TRUE: "believes it",
    BELIEVES_FALSE: "rejects it",
    SUSPECTS: "suspects",
    UNKNOWN: "forgets",
}


@dataclass(frozen=True)
class BeliefStep:
    """A change in what someone believes about a secret. `at` is the event's index, or None at the start."""

    view: str
    at: int | None


def always_knew(run: Run, agent: str, secret: str) -> bool:
    """Go by the secret's own list of knowers, whom a simulator's initial beliefs may omit."""
    known = run.secrets.get(secret)
    return bool(known and known.truth == "true" and agent in (*known.holder, *known.initial_knowers))


def has_known(run: Run, change: AppliedDelta, at: int) -> bool:
    """Tell whether a belief change's agent had believed the secret at any time before the event."""
    secret = change.delta.attribute
    return always_knew(run, change.agent, secret) or run.history.has_believed(change.agent, secret, at - 1)


def knowledge(run: Run) -> list[tuple[Secret, dict[str, list[BeliefStep]]]]:
    """Return each secret that anyone has a belief about, with each agent's changes of belief in order."""
    steps: dict[str, dict[str, list[BeliefStep]]] = defaultdict(lambda: defaultdict(list))

    def note(secret: Secret, agent: str, belief: str, at: int | None) -> None:
        steps[secret.id][agent].append(BeliefStep((_NEUTRAL | _WORDS.get(secret.truth, {}))[belief], at))

    for secret in run.secrets.values():
        for agent in run.agents:
            belief = run.history.belief(agent, secret.id, START)
            if (belief := BELIEVES_TRUE if always_knew(run, agent, secret.id) else belief) != UNKNOWN:
                note(secret, agent, belief, None)
    for at, changes in enumerate(run.history.changes):
        for change in changes:
            about = change.delta.attribute
            if change.is_new_belief and about in run.secrets and not always_knew(run, change.agent, about):
                note(run.secrets[about], change.agent, change.after, at)
    weightiest = sorted(run.secrets.values(), key=lambda secret: -secret.dramatic_weight)
    return [(secret, dict(steps[secret.id])) for secret in weightiest if secret.id in steps]
