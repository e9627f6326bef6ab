"""Computes tension: the mean of eight components, from an event and the state just before it."""

from collections.abc import Mapping
from functools import partial
from statistics import fmean

from storybible.simulation.events.model import SUSPECTS, Event
from storybible.simulation.events.run import Run

COMPONENTS = (
    *("danger", "time_pressure", "goal_frustration", "relationship_volatility"),
    *("information_gap", "resource_scarcity", "moral_cost", "irony_density"),
)
GENRE_WEIGHTS = {
    "thriller": (2.5, 2.0, 1.0, 0.5, 1.5, 1.5, 0.5, 1.0),
    "relationship_drama": (0.3, 0.5, 1.5, 2.5, 1.0, 0.5, 2.0, 1.5),
    "mystery": (1.0, 1.0, 0.5, 0.5, 2.5, 0.3, 1.0, 2.0),
}
FULL_RECOVERY_TICKS = 8
RECENT_EVENTS = 5
LOOK_BACK = 30
FULL_VOLATILITY = 0.6
DANGEROUS_TRUST_LOSS = -0.3
MIN_COMPOSURE_LOSS = 0.3
FALLBACK_SECRET_WEIGHT = 0.1
DEFAULT_GOAL_STRENGTH = 0.5

_PHYSICAL_DANGER = {"conflict": 0.8, "catastrophe": 1.0}
_SEEN_DANGER = {"conflict": 0.45, "catastrophe": 0.65}
_SOCIAL_DANGER = {"reveal": 0.7, "lie": 0.5, "confide": 0.3}
# (fixed cost, cost per unit of goal strength, the goal that the act goes against)
_MORAL_COST = {
    "catastrophe": (0.9, 0.0, ""),
    "lie": (0.5, 0.5, "truth_seeking"),
    "conflict": (0.35, 0.25, "loyalty"),
    "reveal": (0.25, 0.5, "secrecy"),
    "confide": (0.2, 0.0, ""),
}


def components_of(run: Run, at: int, irony: float) -> dict[str, float]:
    event = run.events[at]
    pace = partial(run.history.pace, event.source_agent, at=at - 1)
    budget_spent, composure_lost = 1 - pace("dramatic_budget"), 1 - pace("composure")
    stress, timer = pace("stress"), pace("recovery_timer")
    values = (
        _danger(event),
        _time_pressure(run, at, timer, composure_lost),
        0.6 * stress + 0.4 * budget_spent,
        _volatility(run, at),
        _information_gap(run, at),
        0.85 * max(budget_spent, composure_lost) + 0.15 * min(timer / FULL_RECOVERY_TICKS, 1),
        _moral_cost(run, event),
        irony / 2,
    )
    return {name: min(1.0, max(0.0, value)) for name, value in zip(COMPONENTS, values, strict=True)}


def tension_in(genre: str, event: Event) -> float:
    """Return an event's tension under a genre's weights, or unchanged if it has no components."""
    parts = event.metrics.tension_components
    if genre not in GENRE_WEIGHTS or not has_components(parts):
        return event.metrics.tension or 0.0
    return fmean([parts.get(name, 0.0) for name in COMPONENTS], GENRE_WEIGHTS[genre])


def has_components(parts: Mapping[str, float]) -> bool:
    return any(parts.get(name) for name in COMPONENTS)


def trust_shifts(event: Event) -> list[float]:
    return [
        d.value for d in event.deltas if d.kind == "relationship" and d.attribute == "trust" and d.op == "add"
    ]


def _danger(event: Event) -> float:
    physical = _PHYSICAL_DANGER.get(event.type, 0.0)
    if event.type == "observe":
        seen = event.detail("observed_event_type") or event.detail("overheard_event_type")
        physical = _SEEN_DANGER.get(seen, 0.0)
    losses = (-shift for shift in trust_shifts(event) if shift < DANGEROUS_TRUST_LOSS)
    social = max([_SOCIAL_DANGER.get(event.type, 0.0), *losses])
    return max(physical, social) + 0.15 * min(physical, social)


def _time_pressure(run: Run, at: int, timer: float, composure_lost: float) -> float:
    event = run.events[at]
    total = run.total_time or run.events[-1].sim_time
    elapsed = event.sim_time / total if event.sim_time is not None and total else at / len(run.events)
    terms = [min(1.0, abs(elapsed)) ** 2]
    if timer > 0:
        terms.append(0.6 * (1 - timer / FULL_RECOVERY_TICKS))
    if composure_lost > MIN_COMPOSURE_LOSS:
        terms.append(composure_lost / 2)
    for secret in run.history.secrets_in_play(at - 1):
        if any(map(secret.concerns, event.cast)):
            suspecters = sum(run.history.belief(agent, secret.id, at - 1) == SUSPECTS for agent in run.agents)
            terms.append(suspecters / 4 if suspecters > 1 else 0)
    return max(terms)


def _volatility(run: Run, at: int) -> float:
    def swing(event: Event) -> float:
        return float(sum(abs(delta.value) for delta in event.deltas if delta.kind == "relationship"))

    cast = set(run.events[at].cast)
    recent = [
        event
        for event in run.events[max(0, at - LOOK_BACK) : at]
        if event.source_agent in cast or not cast.isdisjoint(event.target_agents)
    ][-RECENT_EVENTS:]
    return max(swing(run.events[at]), fmean([swing(event) for event in recent] or [0])) / FULL_VOLATILITY


def _information_gap(run: Run, at: int) -> float:
    event, history = run.events[at], run.history
    present = history.present(event, at - 1)
    gaps, weights = [], []
    for secret in history.secrets_in_play(at - 1):
        compared = [] if secret.scope == "public" else present
        if secret.scope == "local" or secret.scope.startswith("location:"):
            place = secret.scope.partition(":")[2] or event.location_id
            compared = [agent for agent in present if history.place(agent, at - 1) != place]
        views = {history.belief(agent, secret.id, at - 1) for agent in compared}
        gaps.append(max(0, len(views) - 1) / 3)
        weights.append(secret.dramatic_weight or FALLBACK_SECRET_WEIGHT)
    return fmean(gaps, weights) if gaps else 0.0


def _moral_cost(run: Run, event: Event) -> float:
    fixed, per_goal, goal = _MORAL_COST.get(event.type, (0.0, 0.0, ""))
    strength = run.agents[event.source_agent].goals.get(goal)
    return fixed + per_goal * (strength if isinstance(strength, float) else DEFAULT_GOAL_STRENGTH)
