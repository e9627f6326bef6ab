"""Pieces of world files, and whole worlds made at random."""

import copy
import json
import tempfile
from pathlib import Path

from storybible.simulation.world.loader import read_world

RELATIONS = ("contradicts", "supports", "elaborates", "subsumes", "supersedes")
PLAYER = {"type": "character", "id": "me", "character_type": "player"}
MILL = Path(__file__).parents[1] / "fixtures/world-v1.yml"
MILL_EXPORT = MILL.with_name("world-export-v1.json")
ODD_VALUES = (
    None,
    "",
    " ",
    "owed",
    "Day 9",
    -1,
    0,
    1,
    1e-320,
    10**12,
    True,
    [],
    [[]],
    ["owed"] * 2,
    {},
    {"a": 1},
)


def node(kind, name, /, **fields):
    return {"type": kind, "id": name, **fields}


def link(kind, source, target, **fields):
    return {"type": kind, "from": source, "to": target, **fields}


def belief(character, narrative, believes=1):
    return {"type": "belief", "character": character, "narrative": narrative, "believes": believes}


def at_tick(tick):
    day, minute = divmod(tick * 5, 1440)
    return f"Day {day + 1} {minute // 60}:{minute % 60:02}"


def load(data):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.yml")
        path.write_text(json.dumps(data))
        return read_world([path])


def mutated(data, random):
    """Drop, repeat or replace a few of the values in a file's data."""

    def slots(value):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from slots(value[key])

    for _ in range(random.randint(1, 3)):
        everywhere = list(slots(data))
        (parent, key), (other, other_key) = random.choice(everywhere), random.choice(everywhere)
        if random.random() < 0.2:
            del parent[key]
        else:
            parent[key] = copy.deepcopy(random.choice([other[other_key], random.choice(ODD_VALUES)]))
    return data


def random_world(random, narratives, links, characters, ticks):
    """A world with some of everything: regions, roads, every link, every pressure and a timeline."""
    people = [f"c{i}" for i in range(characters)]
    stories = [f"n{i}" for i in range(narratives)]
    places = [f"p{i}" for i in range(max(3, characters // 5))]
    tensions = [f"t{i}" for i in range(random.randint(0, 4) if narratives < 50 else narratives // 10)]

    def share():
        return random.choice([0, 1, *(random.randint(1, 997) / 997 for _ in range(6))])

    def some(names, most):
        return random.sample(names, random.randint(1, min(most, len(names))))

    def focus():
        return random.choice([0.1, 0.5, 1, 1, 1, 2, 3])

    roles = [
        "player",
        *random.choices(["companion", "major", "minor", "background", "ghost"], k=characters - 1),
    ]
    nodes = [node("character", name, character_type=role) for name, role in zip(people, roles, strict=True)]
    nodes += [node("place", name) for name in places] + [node("place", "shire", place_type="region")]
    for name in stories:
        kind, about = random.choice(["oath", "rumor", "debt", "memory"]), {"characters": some(people, 2)}
        nodes.append(node("narrative", name, narrative_type=kind, about=about, weight=share(), focus=focus()))
    for name in tensions:
        nodes.append(
            node(
                "tension",
                name,
                narratives=some(stories, 3),
                pressure=share(),
                base_rate=random.choice([0.0003, 0.001, 0.02]),
                pressure_type=random.choice(["gradual", "scheduled", "hybrid"]),
                progression=[
                    {"at": at_tick(random.randint(0, ticks)), "pressure": share()} for _ in range(2)
                ],
            )
        )
    edges = [link("present", name, random.choice(places)) for name in people]
    edges += [link("contains", "shire", name) for name in some(places, len(places) // 2 + 1)]
    for name in places:
        distance = random.choice(["adjacent", "4 hours", "1 day", "1.5 days", "3 days"])
        edges.append(link("geography", name, random.choice(places), path_distance=distance))
    edges += [belief(who, name, share()) for name in stories for who in some(people, 3)]
    edges += [belief("c0", name, share()) for name in random.sample(stories, narratives // 5)]
    for _ in range(links if narratives > 1 else 0):
        edges.append(
            link("narrative_link", *random.sample(stories, 2), **{random.choice(RELATIONS): share() or 1})
        )
    timeline = []
    for tick in random.sample(range(1, ticks), min(ticks - 1, max(8, narratives // 10))):
        who, what = random.choice(people), random.choice(stories)
        choices = [
            {"type": "travel", "character": who, "to": random.choice(places)},
            belief(random.choice([who, "c0"]), what, share()),
            {"type": "focus", "narrative": what, "focus": focus()},
            {"type": "mention", "narrative": what},
            *(
                {"type": "reset", "tension": name, "pressure": 0.11}
                for name in tensions and some(tensions, 2)
            ),
        ]
        timeline.append({"at": at_tick(tick), **random.choice(choices)})
    return {"nodes": nodes, "links": edges, "timeline": timeline}
