"""The arc search and the metrics, against the simulator that wrote the corpus; and the search's speed.

Usage: STORYBIBLE_CORPUS=... python benchmarks/arcs.py
"""

import json
import os
import random
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from storybible.arcs.classifier import classify
from storybible.arcs.grammar import violations
from storybible.arcs.score import score_arc
from storybible.arcs.search.arc import moments_of
from storybible.arcs.search.best_arcs import annealing_search, best_arcs, exhaustive_search
from storybible.arcs.search.objective import Objective
from storybible.arcs.search.query import Query
from storybible.arcs.stakes import stakes_in
from storybible.simulation.events.loader import read_event_export
from storybible.simulation.parser import parse_data, read_data

FOLDER = Path(os.environ["STORYBIBLE_CORPUS"], "simulations")
UPSTREAM = json.loads((FOLDER / "upstream-arcs.json").read_text())
SEEDS = sorted({arc["seed"] for arc in UPSTREAM})
SMALL_RUNS, SMALL_EVENTS, SMALL_LENGTHS = 30, 18, range(5, 11)
REPEATS = 5


def read(seed, kind):
    return read_event_export(read_data(FOLDER / f"seed_{seed}.nf-{kind}.json"))


def figures(run, protagonist, positions):
    moments = [moments_of(run, "default")[at] for at in positions]
    beats, length = classify(moments), len(moments)
    stakes = stakes_in(run)
    return {
        "valid": not violations(moments, beats, protagonist=protagonist, total_time=run.total_time),
        "beats": length,
        "score": score_arc(moments, beats).composite,
        "significance": fmean(moment.significance for moment in moments),
        "repeats": 1 - len({run.events[at].description for at in positions}) / length,
        "filler": fmean(stakes.filler[at] for at in positions),
        "caused": sum(not stakes.causes[at].isdisjoint(positions) for at in positions) / (length - 1),
    }


def means(label, rows):
    result = {name: fmean(row[name] for row in rows) for name in rows[0]}
    print(f"  {label:<11} {len(rows)} arcs: " + ", ".join(f"{k} {v:.3f}" for k, v in result.items()))
    return result


def quality():
    print("Arcs, at variance divisor 0.05")
    runs = {seed: read(seed, "viz") for seed in SEEDS}
    cases = [(runs[arc["seed"]], arc["protagonist"], arc) for arc in UPSTREAM]
    theirs = means(
        "upstream",
        [
            figures(run, who, [run.position[event] for event in arc["event_ids"]]) | {"score": arc["score"]}
            for run, who, arc in cases
        ],
    )
    usual, longest = (
        means(
            label,
            [figures(run, who, best_arcs(run, who, query, query)[0].positions) for run, who, _ in cases],
        )
        for label, query in (("8-15 beats", Query()), ("20 beats", Query(lengths=(20, 20))))
    )
    gain, kept = usual["score"] - theirs["score"], usual["significance"] / theirs["significance"]
    long_gain = longest["score"] - theirs["score"]
    print(f"  Score {gain:+.3f} with {kept:.1%} of the significance; at 20 beats {long_gain:+.3f}")
    is_valid = usual["valid"] == longest["valid"] == 1
    return is_valid and gain >= 0.12 and kept >= 0.95 and usual["repeats"] <= 0.05 and long_gain >= 0.04


def against_exhaustive():
    """Annealing is called directly, as the search itself would try every selection of the smallest runs."""
    chance, shares = random.Random(1), []
    runs = [read(seed, "viz") for seed in SEEDS]
    while len(shares) < SMALL_RUNS:
        run = chance.choice(runs)
        who = chance.choice(sorted(run.agents))
        near = [at for at, event in enumerate(run.events) if who in event.cast or chance.random() < 0.2]
        small = replace(run, events=tuple(run.events[at] for at in sorted(chance.sample(near, SMALL_EVENTS))))
        objective = Objective(small, who, Query())
        if best := exhaustive_search(objective, SMALL_LENGTHS):
            found = annealing_search(objective, SMALL_LENGTHS)
            shares.append(objective.evaluate(found).value / objective.evaluate(best).value if found else 0)
    print(f"Against exhaustive search, {SMALL_RUNS} samples of {SMALL_EVENTS} events")
    print(f"  The very best in {sum(share > 1 - 1e-9 for share in shares)}; at worst {min(shares):.2%} of it")
    return min(shares) >= 0.99


def tension():
    gaps = []
    for seed in SEEDS:
        ours = {event.id: event.metrics.tension for event in read(seed, "sim").events}
        gaps += [abs(ours.get(e.id, -1) - e.metrics.tension) for e in read(seed, "viz").events]
    close = fmean(gap <= 0.01 for gap in gaps)
    print(
        f"Tension from raw logs: {close:.1%} of {len(gaps)} events within 0.01; largest gap {max(gaps):.1e}"
    )
    return close >= 0.99


def lengthened(times):
    """Lay a raw log end to end with itself."""
    log = json.loads((FOLDER / "seed_1.nf-sim.json").read_text())
    minutes, ticks = log["metadata"]["total_sim_time"], log["events"][-1]["tick_id"] + 1
    log["metadata"]["total_sim_time"] *= times
    log["events"] = [
        event
        | {
            "id": f"{event['id']}-{lap}",
            "causal_links": [f"{cause}-{lap}" for cause in event["causal_links"]],
            "sim_time": event["sim_time"] + lap * minutes,
            "tick_id": event["tick_id"] + lap * ticks,
        }
        for lap in range(times)
        for event in log["events"]
    ]
    return json.dumps(log), len(log["events"])


def speed():
    print(f"Six arcs from a raw log, CPU seconds, fastest of {REPEATS}")
    totals = []
    for times in (1, 10):
        text, size = lengthened(times)
        timings = []
        for _ in range(REPEATS):
            started = time.process_time()
            run = read_event_export(parse_data(text, Path("run.json")))
            loaded = time.process_time()
            assert all(best_arcs(run, who, Query(), Query()) for who in run.agents)
            timings.append((time.process_time() - started, loaded - started))
        total, reading = min(timings)
        print(
            f"  {size:5,} events: {total:.3f} = reading and metrics {reading:.3f} + search {total - reading:.3f}"
        )
        totals.append(total)
    print(f"  Ten times the events take {totals[1] / totals[0]:.1f} times as long")
    return totals[0] < 0.5 and totals[1] <= 12 * totals[0]


if __name__ == "__main__":
    sys.exit(not all([quality(), against_exhaustive(), tension(), speed()]))
