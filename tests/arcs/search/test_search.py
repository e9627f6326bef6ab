import json
import os
import random
import subprocess
import sys
from itertools import combinations
from statistics import fmean

import pytest

from runs import OUTLINE, belief, event, load, outline, random_run
from storybible.arcs.classifier import classify
from storybible.arcs.grammar import violations
from storybible.arcs.search.arc import moments_of
from storybible.arcs.search.best_arcs import annealing_search, arc_by_id, best_arcs, exhaustive_search
from storybible.arcs.search.objective import Objective
from storybible.arcs.search.query import Query
from storybible.arcs.stakes import stakes_in


def is_valid(run, who, positions):
    moments = [moments_of(run, "default")[at] for at in positions]
    return not violations(moments, classify(moments), protagonist=who, total_time=run.total_time)


@pytest.mark.parametrize("seed", range(8))
def test_annealing_comes_within_one_percent_of_trying_everything(seed):
    objective = Objective(load(random_run(random.Random(seed), 14)), "ann", Query())
    best = exhaustive_search(objective, range(5, 10))
    assert (
        objective.evaluate(annealing_search(objective, range(5, 10))).value
        >= 0.99 * objective.evaluate(best).value
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_searchs_quick_verdict_agrees_with_the_grammar(seed):
    run = load(random_run(random.Random(seed), 10))
    objective = Objective(run, "ann", Query())
    selections = [each for length in (4, 5, 7) for each in combinations(range(10), length)]
    verdicts = {each: objective.evaluate(each) for each in selections}
    assert {each for each in selections if is_valid(run, "ann", each)} == {
        each for each, verdict in verdicts.items() if verdict.is_valid
    }
    # Giving up early must never lose a selection that would have cleared the bar.
    assert all(
        objective.evaluate(each, verdict.value - 1e-9) == verdict for each, verdict in verdicts.items()
    )


def test_several_results_are_different_stories():
    run = load(random_run(random.Random(1), 150))
    arcs = best_arcs(run, "ann", Query(), Query(), 3)
    assert [arc.id for arc in arcs] == ["run-ann", "run-ann-2", "run-ann-3"]
    assert all(is_valid(run, "ann", arc.positions) for arc in arcs)
    for one, other in combinations((set(arc.positions) for arc in arcs), 2):
        assert len(one & other) < min(len(one), len(other)) / 2


@pytest.mark.parametrize("direction", [1, -1])
def test_an_arc_moves_along_the_theme_asked_for_and_its_id_finds_it_again(direction):
    data = random_run(random.Random(2), 80)
    run, query = load(data), Query((5, 6), "mystery", "order_chaos", direction)
    arc = best_arcs(run, "bo", query, Query())[0]
    shifts = [run.events[at].metrics.thematic_shift.get("order_chaos", 0) for at in arc.positions]
    assert direction * sum(shifts) > 1
    assert len(shifts) in (5, 6)
    assert arc_by_id(load(data), arc.id, Query()) == arc


def test_an_arc_takes_what_matters_over_filler_that_scores_the_same():
    data = outline()
    idle = event("wenna", type="physical", description="Sweep the floor", tension=0.2, significance=0.5)
    data["events"] += [idle | {"id": f"idle{minute}", "sim_time": minute} for minute in range(1, 90, 7)]
    run = load(data)
    chosen = {run.events[at].id for at in best_arcs(run, "wenna", Query(), Query())[0].positions}
    assert {"whisper", "sacks", "flood"} <= chosen
    assert sum(name.startswith("idle") for name in chosen) <= 1


def test_passing_on_a_secret_follows_from_hearing_it_but_not_from_an_idle_link():
    events = [
        event("ann", "bo", type="confide", deltas=[belief("bo", "s")]),
        event("cy", type="physical"),
        event("bo", "cy", type="reveal", deltas=[belief("cy", "s")], causal_links=["2"]),
    ]
    assert stakes_in(load({"events": events})).causes[2] == {0, 1}
    simulated = [each | {"tick_id": at} for at, each in enumerate(events)]
    assert stakes_in(load({"events": simulated})).causes[2] == {0}


def test_a_short_run_gets_a_shorter_arc_and_a_bystander_none():
    run = load(outline())
    assert 4 <= len(best_arcs(run, "piran", Query(), Query())[0].positions) < 8
    assert best_arcs(run, "piran", Query(lengths=(8, 15)), Query()) == []
    assert best_arcs(load({"events": [event("ann")]}), "ann", Query(), Query()) == []


def test_the_search_is_the_same_in_every_process(site):
    path = site.write("run.json", random_run(random.Random(3), 90))
    command = [sys.executable, "-m", "storybible", "arcs", path, "--json"]
    one, other = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": s}) for s in "12")
    assert one == other
    assert len(json.loads(one)["arcs"]) == 3


@pytest.mark.parametrize(("options", "gain"), [((), 0.12), (("--min-beats", 20, "--max-beats", 20), 0.04)])
def test_the_search_beats_the_simulators_own(site, corpus, options, gain):
    theirs = json.loads((corpus / "simulations/upstream-arcs.json").read_text())
    ours = {
        (seed, arc["protagonist"]): arc["arc_score"]["composite"]
        for seed in {arc["seed"] for arc in theirs}
        for arc in site.json("arcs", corpus / f"simulations/seed_{seed}.nf-viz.json", *options)["arcs"]
    }
    assert fmean(ours[arc["seed"], arc["protagonist"]] - arc["score"] for arc in theirs) >= gain


def test_a_rebuild_searches_again_only_if_the_export_has_changed(site, monkeypatch):
    searches = []
    monkeypatch.setattr(
        "storybible.arcs.search.best_arcs.Objective", lambda *a: searches.append(a) or Objective(*a)
    )
    site.write("simulations/mill.yml", OUTLINE.read_text())
    site.build()
    site.write("docs/index.md", "# Edited\n")
    site.build()
    assert len(searches) == 3
    site.write("simulations/mill.yml", OUTLINE.read_text().replace("0.45", "0.4"))
    site.build()
    assert len(searches) == 6
