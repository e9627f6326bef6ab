"""Event exports for tests: a small one that is written out, and random ones."""

import json
from pathlib import Path

from storybible.simulation.events.loader import read_event_export
from storybible.simulation.events.model import EVENT_TYPES
from storybible.simulation.parser import parse_data, read_data

FIXTURES = Path(__file__).parents[1] / "fixtures"
OUTLINE = FIXTURES / "mill.yml"
WHOLE_ARC = ["bread", "tally", "denial", "whisper", "sacks", "flood", "blame", "mending"]


def outline():
    return read_data(OUTLINE).data


def load(data):
    return read_event_export(parse_data(json.dumps(data), Path("run.json")))


def event(who, *others, type="chat", **more):
    return {"source_agent": who, "target_agents": list(others), "type": type, **more}


def belief(agent, secret, value="believes_true"):
    return {"kind": "belief", "agent": agent, "attribute": secret, "op": "set", "value": value}


def trust(agent, other, value):
    return {"kind": "relationship", "agent": agent, "agent_b": other, "attribute": "trust", "value": value}


def random_run(chance, size, people=("ann", "bo", "cy")):
    events = [
        event(
            *chance.sample(people, chance.choice((1, 2, 2))),
            type=chance.choice(EVENT_TYPES),
            id=f"e{at}",
            sim_time=at,
            description=f"Something happens, of kind {chance.randrange(size)}.",
            causal_links=[f"e{chance.randrange(at)}"] if at and chance.random() < 0.5 else [],
            metrics={
                **{name: round(chance.random(), 3) for name in ("tension", "significance", "irony")},
                "thematic_shift": {chance.choice(("truth_deception", "order_chaos")): chance.uniform(-1, 1)},
            },
        )
        for at in range(size)
    ]
    return {"metadata": {"total_sim_time": size}, "events": events}
