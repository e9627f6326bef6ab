"""Who knows which secret, and since when."""

from collections import defaultdict
from dataclasses import dataclass

from storybible.simulation.events.history import START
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
class Step:
    """Someone's new view of a secret, from the event at position `at`, or from the start if that is None."""

    view: str
    at: int | None


def knowledge(run: Run) -> list[tuple[Secret, dict[str, list[Step]]]]:
    """For each secret that anyone has a view of, list each such person's views in order."""
    steps: dict[str, dict[str, list[Step]]] = defaultdict(lambda: defaultdict(list))

    def note(secret: Secret, agent: str, belief: str, at: int | None) -> None:
        steps[secret.id][agent].append(Step((_NEUTRAL | _WORDS.get(secret.truth, {}))[belief], at))

    for secret in run.secrets.values():
        for agent in run.agents:
            if (belief := run.history.belief(agent, secret.id, START)) != UNKNOWN:
                note(secret, agent, belief, None)
    for at, changes in enumerate(run.history.changes):
        for change in changes:
            if change.is_new_belief and change.delta.attribute in run.secrets:
                note(run.secrets[change.delta.attribute], change.agent, change.after, at)
    weightiest = sorted(run.secrets.values(), key=lambda secret: -secret.dramatic_weight)
    return [(secret, dict(steps[secret.id])) for secret in weightiest if secret.id in steps]
