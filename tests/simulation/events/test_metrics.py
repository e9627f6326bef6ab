import json

import pytest

from runs import OUTLINE, belief, event, load, trust

SECRET = {"id": "s", "about": "bo", "holder": "ann", "dramatic_weight": 1}


def test_the_metrics_of_one_event_are_as_worked_out_on_paper():
    agents = [{"id": "ann", "pacing": {"stress": 0.5, "composure": 0.6}, "goals": {"truth_seeking": 0.2}}]
    deltas = [belief("bo", "s", "believes_false"), trust("bo", "ann", -0.4)]
    lie = event("ann", "bo", type="lie", sim_time=5, location_id="yard", deltas=deltas)
    run = load({"metadata": {"total_sim_time": 10}, "agents": agents, "secrets": [SECRET], "events": [lie]})
    metrics = run.events[0].metrics
    parts = [0.5, 0.25, 0.3, 0.4 / 0.6, 1 / 3, 0.85 * 0.4, 0.6, 0.5]
    assert metrics.irony == 1
    assert list(metrics.tension_components.values()) == pytest.approx(parts)
    assert metrics.tension == pytest.approx(sum(parts) / 8)
    assert metrics.significance == pytest.approx(0.4 * 0.7 + 0.2 * 0.5 + 0.15 * 0.4)
    assert metrics.thematic_shift == {"truth_deception": -0.2, "loyalty_betrayal": -0.1}


def test_irony_collapses_when_the_truth_comes_out():
    events = [event("ann", "bo"), event("ann", "bo", type="reveal", deltas=[belief("bo", "s")])]
    before, after = (each.metrics for each in load({"secrets": [SECRET], "events": events}).events)
    assert (before.irony, after.irony, before.irony_collapse) == (0.75, 0, None)
    assert after.irony_collapse.collapsed_beliefs == [
        {"agent": "bo", "secret": "s", "from": "unknown", "to": "believes_true"}
    ]


def test_given_metrics_are_kept_and_a_log_of_zeros_is_blank():
    def tensions(*given):
        return [
            e.metrics.tension
            for e in load({"events": [event("a", type="lie", tension=t) for t in given]}).events
        ]

    assert tensions(0.7, 0, None)[:2] == [0.7, 0]
    assert min(tensions(0.7, 0, None)[2], *tensions(0, 0)) > 0.1


def test_a_glance_in_a_raw_log_is_folded_into_what_it_saw(site):
    events = [event("ann"), event("bo", type="observe"), event("cy"), event("ann", causal_links=["2"])]
    data = {"events": [each | {"location_id": "yard", "sim_time": at} for at, each in enumerate(events)]}
    assert len(load(data).events) == 4
    path = site.write("log.json", data | {"initial_state": {}})
    _, seen, last = site.json("metrics", path)["events"]
    assert seen["content_metadata"]["witnesses"][0]["observer"] == "bo"
    assert last["causal_links"] == ["3"]
    assert "counts as part of “3”" in site.run("arcs", path, "--events", "1,2").stderr


def test_scenes_break_at_a_new_place_and_a_short_one_joins_its_nearer_neighbour():
    places = {"a": 0.1, "b": 0.7, "c": 0.8}
    run = load({"events": [event("ann", location_id=place, tension=places[place]) for place in "aaabccc"]})
    assert [(scene.location, len(scene.event_ids), scene.scene_type) for scene in run.scenes] == [
        ("a", 3, "maintenance"),
        ("c", 4, "escalation"),
    ]


def test_the_payload_can_be_saved_but_never_over_its_export(site):
    path = site.write("mill.yml", OUTLINE.read_text())
    assert "0.90  flood" in site.run("metrics", path, "--out", "out/mill.json").stdout
    saved = json.loads((site.root / "out/mill.json").read_text())
    assert saved == site.json("metrics", path)
    assert site.json("metrics", "out/mill.json")["events"] == saved["events"]
    assert site.run("metrics", path, "--out", path).exit_code == 2
    assert path.read_text() == OUTLINE.read_text()


@pytest.mark.parametrize("seed", [1, 2, 3, 7])
def test_a_real_raw_log_gives_the_simulators_own_payload(site, corpus, seed):
    ours = site.json("metrics", corpus / f"simulations/seed_{seed}.nf-sim.json")
    theirs = json.loads((corpus / f"simulations/seed_{seed}.nf-viz.json").read_text())
    assert ours.keys() >= theirs.keys()
    assert [each["id"] for each in ours["events"]] == [each["id"] for each in theirs["events"]]
    for one, other in zip(ours["events"], theirs["events"], strict=True):
        for metric in ("tension", "irony", "significance", "thematic_shift", "tension_components"):
            assert one["metrics"][metric] == pytest.approx(other["metrics"][metric], abs=1e-4)
    for key in ("event_ids", "scene_type"):
        assert [scene[key] for scene in ours["scenes"]] == [scene[key] for scene in theirs["scenes"]]
