"""Derives each cast member's role, goal, flaw and secret."""

import re
from collections import Counter
from collections.abc import Sequence

from storybible.arcs.describer import EventDescriber, full_stop
from storybible.arcs.stakes import secret_of, stakes_in
from storybible.simulation.events.model import Agent
from storybible.simulation.events.run import Run, spoken
from storybible.wording import capitalised, listed

MAX_GOALS = 2

_GOAL_NUMBER = re.compile(r"(?<!\w)(\w+)=(-?\d+(?:\.\d+)?)")
_GOALS = {
    "safety": "stay safe",
    "status": "be respected",
    "secrecy": "keep things hidden",
    "truth_seeking": "get at the truth",
    "autonomy": "answer to nobody",
    "loyalty": "stay loyal",
}
_HOSTILE_KINDS = ("conflict", "lie")


def goal_of(agent: Agent, describer: EventDescriber) -> str:
    strengths = {name: float(number) for name, number in _GOAL_NUMBER.findall(agent.goal_summary)}
    if agent.goal_summary and not strengths:
        return full_stop(describer.plain(agent.goal_summary))
    strengths = strengths or {name: n for name, n in agent.goals.items() if isinstance(n, float) and n > 0}
    strongest = sorted(strengths, key=lambda name: (-strengths[name], name))[:MAX_GOALS]
    aims = [f"to {_GOALS.get(name, f'pursue {spoken(name)}')}" for name in strongest]
    return full_stop(listed(aims).capitalize())


def flaw_of(agent: Agent, describer: EventDescriber) -> str:
    return full_stop(capitalised(describer.plain(agent.main_flaw)))


def secret_kept_by(run: Run, agent: str, describer: EventDescriber, positions: Sequence[int] = ()) -> str:
    """Return a character's own secret; of several, the one that these events raise most often."""
    raised = Counter(secret_of(run.events[at]) for at in positions)
    kept = [s for s in run.secrets.values() if agent in s.holder and s.description and s.truth != "false"]
    first = max(kept, key=lambda secret: (raised[secret.id], secret.dramatic_weight), default=None)
    return full_stop(describer.plain(first.description)) if first else ""


def roles(run: Run, positions: Sequence[int], protagonist: str) -> dict[str, str]:
    """Give everyone in an arc a role, most important first.

    The antagonist quarrels most with the protagonist, lies to them or keeps a secret about them.
    """
    hostility: Counter[str] = Counter()
    movers = set()
    for at in positions:
        event = run.events[at]
        if at not in stakes_in(run).routine and event.type != "observe":
            movers.add(event.source_agent)
        if event.type in _HOSTILE_KINDS and protagonist in event.cast[1:]:
            hostility[event.source_agent] += 1
        elif event.type == "conflict" and event.source_agent == protagonist:
            hostility.update(event.cast[1:])
    appearances = Counter(agent for at in positions for agent in run.events[at].cast)
    for secret in run.secrets.values():
        if secret.about == protagonist and protagonist not in secret.holder:
            hostility.update(holder for holder in secret.holder if holder in appearances)
    antagonist = max(hostility, key=hostility.__getitem__, default=None)
    cast = {protagonist: "protagonist"} | ({antagonist: "antagonist"} if antagonist else {})
    for agent in sorted(appearances, key=lambda agent: (agent not in movers, -appearances[agent])):
        cast.setdefault(agent, "catalyst" if agent in movers else "observer")
    return cast
