"""Thirty game days of a large random world: the fast tick against the plain one in the tests."""

import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/helpers"))

from plain_tick import PlainWorld
from storybible.simulation.world.export import export_text
from storybible.simulation.world.runner import simulate
from worlds import load, random_world

TICKS = 8640
NARRATIVES = 1000
LEAST_SPEED_UP = 20
LARGEST_EXPORT_MB = 5
# Four times the graph may take this much more than four times as long.
LINEAR_ALLOWANCE = 1.25


def world_of(narratives):
    return load(random_world(random.Random(1), narratives, 3 * narratives, narratives // 10, TICKS))


def timed(function, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    result = function(*arguments)
    return result, time.perf_counter() - wall, time.process_time() - cpu


def main():
    print(f"{TICKS:,} ticks. The fast times include thinning and explaining flips, but not reading the file.")
    print("narratives    links  characters  wall s   CPU s  export MB")
    results = {}
    for size in (NARRATIVES // 2, NARRATIVES, 2 * NARRATIVES, 4 * NARRATIVES):
        outcome, wall, cpu = timed(simulate, world_of(size), TICKS)
        megabytes = len(export_text(outcome.run).encode()) / 1e6
        results[size] = (outcome, cpu, megabytes)
        print(f"{size:10,} {3 * size:8,} {size // 10:11,} {wall:7.2f} {cpu:7.2f} {megabytes:10.2f}")

    outcome, fast_cpu, megabytes = results[NARRATIVES]
    plain, wall, plain_cpu = timed(PlainWorld(world_of(NARRATIVES)).run, TICKS)
    same_flips = plain.flips == [(flip.id, flip.tick) for flip in outcome.run.flips]
    gap = max(abs(plain.energy[k] / n["energy"] - 1) for k, n in outcome.final["narratives"].items())
    growth = results[4 * NARRATIVES][1] / fast_cpu
    print(f"Plain tick, {NARRATIVES:,} narratives: {wall:.1f} s wall, {plain_cpu:.1f} s CPU.")
    print(
        f"The fast tick is {plain_cpu / fast_cpu:.1f} times faster; 4 times the graph takes {growth:.1f} times as long."
    )
    print(f"The same {len(plain.flips)} flips: {same_flips}. Largest relative gap in energy: {gap:.1e}.")
    fast_enough = plain_cpu / fast_cpu >= LEAST_SPEED_UP and growth <= 4 * LINEAR_ALLOWANCE
    return 0 if same_flips and fast_enough and megabytes < LARGEST_EXPORT_MB else 1


if __name__ == "__main__":
    sys.exit(main())
