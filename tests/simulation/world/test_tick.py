import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plain_tick import PlainWorld
from storybible.simulation.world.export import export_text
from storybible.simulation.world.runner import simulate
from storybible.simulation.world.tick import Simulation
from worlds import PLAYER, at_tick, belief, link, load, node, random_world

UNCOUPLED = {"energy_drives_pressure": False}
TICKS = 150

small_worlds = st.builds(
    lambda seed, narratives, links, characters: random_world(
        random.Random(seed), narratives, links, characters, TICKS
    ),
    st.integers(0, 10**6),
    st.integers(1, 8),
    st.integers(0, 30),
    st.integers(1, 5),
)
a_few = settings(max_examples=30)


def final(data, ticks):
    return simulate(load(data), ticks).final


def flips(data, ticks):
    return [flip.tick for flip in simulate(load(data), ticks).run.flips]


def believed(*nodes, links=(), strength=1, **more):
    """The player believes one narrative, `a`."""
    return {"nodes": [PLAYER, *nodes], "links": [belief("me", "a", strength), *links], **more}


def rival_world(place, timeline=()):
    """The player believes four things of a rival. Five friends hold the rival's grudge at full weight."""
    friends = [f"friend{i}" for i in range(5)]
    nodes = [PLAYER, node("character", "rival"), node("narrative", "grudge", energy=0)]
    nodes += [node("character", name, connection=1) for name in friends]
    nodes += [node("narrative", f"tale{i}", about={"characters": ["rival"]}) for i in range(4)]
    nodes += [node("place", name) for name in ("home", "town", "camp", "abroad")]
    nodes += [node("place", "shire", place_type="region"), node("tension", "feud", narratives=["grudge"])]
    links = [link("contains", "shire", "home"), link("contains", "shire", "town")]
    links += [link("geography", "home", "camp", path_distance="1 day"), link("present", "rival", place)]
    links += [link("present", name, "home") for name in ("me", *friends)]
    links += [belief(name, "grudge") for name in ("me", "rival", *friends)]
    links += [belief("me", f"tale{i}") for i in range(4)]
    return {"nodes": nodes, "links": links, "timeline": list(timeline)}


def with_steady_decay(simulation):
    """One tick with the decay rate held, and no narrative spared."""
    simulation.inject()
    simulation.propagate()
    simulation.decay(np.full(len(simulation.energy), 1000))


def test_a_believed_and_contradicted_narrative_reaches_full_weight():
    world = believed(
        node("character", "friend", character_type="companion"),
        node("narrative", "a", focus=1.2, weight=0.6),
        node("narrative", "b", weight=0.6),
        links=[belief("friend", "a"), belief("me", "b"), link("narrative_link", "a", "b", contradicts=1)],
    )
    assert final(world, 1)["narratives"]["a"]["weight"] == 1.0
    # Once the narrative is stale, the clamp no longer hides the parts: 1.8 x 1.0 x 1.3, at a fifth.
    simulation = Simulation(load(world))
    simulation.reweigh(np.array([101, 101]))
    assert simulation.weight[0] == pytest.approx(0.6 + (2.34 * 0.2 - 0.6) / 1.2)


def test_energy_rises_as_someone_approaches():
    world = rival_world("camp", [{"at": "Day 2", "type": "travel", "character": "rival", "to": "town"}])
    assert final(world, 287)["characters"]["rival"]["energy"] == 0.8
    assert final(world, 288)["characters"]["rival"]["energy"] == 2.8


def test_approaching_brings_a_flip_forward():
    journey = [{"at": "Day 1 02:00", "type": "travel", "character": "rival", "to": "home"}]
    assert (
        flips(rival_world("home"), 400)
        < flips(rival_world("abroad", journey), 400)
        < flips(rival_world("abroad"), 400)
    )
    assert flips(rival_world("abroad", journey) | {"settings": UNCOUPLED}, 400) == [180]


@pytest.mark.parametrize(("place", "tick"), [("home", 197), ("town", 203), ("camp", 246), ("abroad", 398)])
def test_when_pressure_breaks_at_each_distance_with_steady_decay(place, tick):
    simulation = Simulation(load(rival_world(place)))
    simulation.weight[:] = 1
    while not simulation.find_flips():
        simulation.tick += 1
        with_steady_decay(simulation)
        simulation.build_pressure()
    assert simulation.tick == tick


def test_a_narrative_that_nobody_brings_up_presses_more_slowly():
    world = believed(node("narrative", "a"), node("tension", "t", narratives=["a"]), settings=UNCOUPLED)
    assert flips(world, 1000) == [665]
    world["timeline"] = [{"at": at_tick(t), "type": "mention", "narrative": "a"} for t in range(10, 200, 10)]
    assert flips(world, 1000) == [180]


def test_a_contradiction_fed_on_one_side_heats_both():
    world = believed(
        node("narrative", "a", about={"characters": ["me"]}),
        node("narrative", "b"),
        links=[link("narrative_link", "b", "a", contradicts=1)],
    )
    simulation = Simulation(load(world))
    for _ in range(600):
        with_steady_decay(simulation)
    assert simulation.energy.round(2).tolist() == [2.48, 2.42]


@pytest.mark.parametrize(
    ("relation", "forward", "backward"),
    [
        ("contradicts", (0.7, 0.3), (0.3, 0.7)),
        ("supports", (0.8, 0.2), (0.2, 0.8)),
        ("elaborates", (0.85, 0.15), (0, 1)),
        ("subsumes", (0.9, 0.1), (0, 1)),
        ("supersedes", (0.625, 0.25), (0, 1)),
    ],
)
def test_each_link_moves_its_share(relation, forward, backward):
    for start, expected in (((1, 0), forward), ((0, 1), backward)):
        nodes = [node("narrative", name, energy=energy) for name, energy in zip("ab", start, strict=True)]
        after = final(believed(*nodes, links=[link("narrative_link", "a", "b", **{relation: 1})]), 1)
        assert tuple(n["energy"] for n in after["narratives"].values()) == expected


def test_a_pair_stored_both_ways_counts_once_and_does_not_grow():
    links = [link("narrative_link", *ends, contradicts=1) for ends in ("ab", "ba")]
    world = believed(node("narrative", "a", energy=2), node("narrative", "b", energy=0), links=links)
    assert final(world, 1)["narratives"]["b"]["energy"] == 0.6
    assert final(world, 4000)["total_energy"] == 0.02


def test_nine_successors_take_at_most_half():
    others = [node("narrative", f"n{i}") for i in range(9)]
    links = [link("narrative_link", "a", other["id"], supersedes=1) for other in others]
    assert (
        final(believed(node("narrative", "a", energy=1), *others, links=links), 1)["narratives"]["a"][
            "energy"
        ]
        == 0.5
    )


@pytest.mark.parametrize(
    ("fields", "rate"),
    [({}, 0.02), ({"narrative_type": "Oath"}, 0.005), ({"focus": 2}, 0.01), ({"focus": 0.5}, 0.02)],
)
def test_decay_spares_the_recent_and_slows_for_oaths_and_focus(fields, rate):
    world = believed(node("narrative", "a", energy=20, **fields))
    assert final(world, 10)["total_energy"] == 20
    assert final(world, 11)["total_energy"] == pytest.approx(20 * (1 - rate))


def test_the_decay_rate_never_falls_while_energy_is_over_its_target():
    cold = node("tension", "t", pressure_type="scheduled")
    hot = believed(node("narrative", "a", energy=1e6), cold)
    assert [final(hot, ticks)["decay_rate"] for ticks in (1, 33)] == [0.021, 0.1]
    assert final(believed(node("narrative", "a", energy=20), cold), 1)["decay_rate"] == 0.018


@pytest.mark.parametrize("focus", [0.5, 1, 2, 3])
@pytest.mark.parametrize("start", [0, 1])
def test_focus_is_a_speed_and_not_a_destination(focus, start):
    timeline = [{"at": at_tick(t), "type": "mention", "narrative": "a"} for t in range(10, 60, 10)]
    world = believed(node("narrative", "a", focus=focus, weight=start), strength=0.4, timeline=timeline)
    speed = min(1, focus if start < 0.4 else 1 / focus)
    assert final(world, 1)["narratives"]["a"]["weight"] == pytest.approx(start + (0.4 - start) * speed)
    assert final(world, 60)["narratives"]["a"]["weight"] == pytest.approx(0.4)


def test_checkpoints_come_in_order_of_time_and_do_not_undo_a_reset():
    progression = [{"at": "Day 10", "pressure": 0.95}, {"at": "Day 2, Dawn", "pressure": 0.3}]
    world = {
        "nodes": [PLAYER, node("tension", "t", pressure_type="scheduled", progression=progression)],
        "timeline": [{"at": "Day 10 noon", "type": "reset", "tension": "t", "pressure": 0.1}],
    }
    assert [final(world, ticks)["pressures"]["t"] for ticks in (359, 360)] == [0, 0.3]
    outcome = simulate(load(world), 3000)
    assert [(flip.tick, flip.cause) for flip in outcome.run.flips] == [(9 * 288, "schedule")]
    assert outcome.final["pressures"]["t"] == 0.1


def test_a_hybrid_grows_from_its_floor_and_breaks_by_its_trigger():
    fields = {"pressure_type": "hybrid", "progression": [{"at": at_tick(2), "pressure_floor": 0.5}]}
    world = believed(
        node("narrative", "a"), node("tension", "t", narratives=["a"], **fields), settings=UNCOUPLED
    )
    assert final(world, 4)["pressures"]["t"] == 0.51
    world["nodes"][-1]["trigger_at"] = at_tick(20)
    assert flips(world, 400) == [20]


def test_a_flip_names_who_fed_it_since_the_last_reset():
    timeline = [
        {"at": at_tick(250), "type": "reset", "tension": "feud"},
        {"at": at_tick(250)} | belief("rival", "grudge", 0),
        {"at": at_tick(250)} | belief("friend0", "grudge", 1),
        {"at": at_tick(250)} | belief("me", "praise", 1),
    ]
    world = rival_world("home", timeline)
    world["nodes"].append(node("narrative", "praise", about={"characters": ["friend0"]}))
    first, second = simulate(load(world), 600).run.flips
    assert (first.since, first.believers[0].id, first.believers[0].share) == (0, "rival", 1)
    assert (second.since, second.believers[0].id, second.believers[0].share) == (250, "friend0", 1)
    assert "rival" not in [believer.id for believer in second.believers]


@settings(max_examples=60)
@given(small_worlds, st.booleans())
def test_the_fast_tick_agrees_with_the_plain_one(data, coupled):
    world = load(data | {"settings": {"energy_drives_pressure": coupled}})
    fast, plain = simulate(world, TICKS), PlainWorld(world).run(TICKS)
    assert [(flip.id, flip.tick) for flip in fast.run.flips] == plain.flips
    assert fast.final["pressures"] == pytest.approx(plain.level)
    assert fast.final["decay_rate"] == pytest.approx(plain.decay_rate)
    assert {k: c["energy"] for k, c in fast.final["characters"].items()} == pytest.approx(
        plain.character_energy
    )
    for name, state in fast.final["narratives"].items():
        assert state == pytest.approx({"energy": plain.energy[name], "weight": plain.weight[name]})


@a_few
@given(small_worlds)
def test_energy_stays_finite_and_links_make_none(data):
    simulation = Simulation(load(data))
    inflow, floor = simulation.influence.inflow.sum(), 0.01 * len(simulation.energy)
    for _ in range(400):
        before = simulation.total_energy
        simulation.step()
        assert simulation.energy.min() >= 0
        assert math.isfinite(simulation.total_energy)
        assert simulation.total_energy <= before + inflow + floor + 1e-9
        assert 0.005 <= simulation.decay_rate <= 0.1


@a_few
@given(small_worlds, st.randoms(use_true_random=False))
def test_the_order_of_a_file_changes_nothing(data, shuffler):
    shuffled = {key: shuffler.sample(items, len(items)) for key, items in data.items()}
    assert export_text(simulate(load(shuffled), TICKS).run) == export_text(simulate(load(data), TICKS).run)


@a_few
@given(small_worlds)
def test_a_crossing_flips_once(data):
    world = load(data)
    plain = PlainWorld(world)
    crossings, was_over = [], set()
    for tick in range(1, TICKS + 1):
        was_over -= {happening.tension for happening in plain.planned[tick] if happening.type == "reset"}
        over = {name for name, level in plain.run(1).level.items() if level >= 0.9 - 1e-9}
        crossings += [(name, tick) for name in sorted(over - was_over)]
        was_over = over
    assert [(flip.id, flip.tick) for flip in simulate(world, TICKS).run.flips] == crossings


@pytest.mark.parametrize("seed", range(4))
def test_thinning_keeps_the_peaks_and_the_flips(seed):
    ticks = 3000
    world = load(random_world(random.Random(seed), 8, 12, 3, ticks))
    run, plain = simulate(world, ticks).run, PlainWorld(world)
    history = {"energy": [], "weight": [], "level": []}
    for _ in range(ticks + 1):
        for quantity, rows in history.items():
            rows.append(dict(getattr(plain, quantity)))
        plain.run(1)
    for quantity, rows in history.items():
        for record in run.pressures if quantity == "level" else run.narratives:
            series, whole = getattr(record, quantity), [row[record.id] for row in rows]
            assert len(series.ticks) < ticks / 6
            assert series.peak == pytest.approx(max(whole), rel=1e-3, abs=1e-6)
            assert series.values == pytest.approx([whole[t] for t in series.ticks], rel=1e-3, abs=1e-6)
    assert all(flip.tick in run.pressure[flip.id].level.ticks for flip in run.flips)
