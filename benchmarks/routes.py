"""Times the route queries on 1,000 rejoining choices, and on a story with too many states to enumerate.

Usage: python benchmarks/routes.py
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from storybible.formats.loader import read_story
from storybible.routes.queries import Routes

CHOICES = 1000
PASSAGES, FLAGS, COUNTERS = 200, 60, 5


def twee(*, loops):
    """Each left turn is tagged default; with loops, each fork also has a well to visit and come back from."""
    parts = [":: Start\nThe road begins. [[Fork 0]]"]
    for step in range(CHOICES):
        onward = f"Fork {step + 1}" if step + 1 < CHOICES else "End"
        parts.append(
            f":: Fork {step} [tension:{step % 11}]\nThe road divides. [[Left {step}]] [[Right {step}]]"
        )
        parts += [f"[[Well {step}]]\n:: Well {step}\nYou drink. [[Fork {step}]]"] if loops else []
        parts += [
            f":: {side}\nYou walk on. [[{onward}]]" for side in (f"Left {step} [default]", f"Right {step}")
        ]
    return "\n".join([*parts, ":: End\nYou are home."])


def stateful_twee(*, loops):
    """Every passage sets a flag or a counter, and has text and a link behind conditions, beside one free link."""
    chance = random.Random(1)

    def test():
        flag, other = (f"$flag{chance.randrange(FLAGS)}" for _ in range(2))
        counter = f"$count{chance.randrange(COUNTERS)} gte {chance.randint(1, 8)}"
        return chance.choice([flag, f"{flag} and not {other}", counter, f"{flag} or {counter}"])

    first = [f"$flag{n} to false" for n in range(FLAGS)] + [f"$count{n} to 0" for n in range(COUNTERS)]
    parts = [f":: StoryInit\n<<set {', '.join(first)}>>\n:: Start\nIt begins. [[Room 0]]"]
    for room in range(PASSAGES - 2):
        change = chance.choice([f"$flag{room % FLAGS} to true"] * 2 + [f"$count{room % COUNTERS} += 1"])
        free = min(room + chance.randint(1, 2), PASSAGES - 2)
        guarded = min(max(room + chance.randint(-10 if loops else 1, 6), 0), PASSAGES - 2)
        parts.append(
            f":: Room {room}\n<<set {change}>>A room. <<if {test()}>>A draught.<<else>>Still air.<</if>>\n"
            f"[[Room {free}]] <<if {test()}>>[[Room {guarded}]]<</if>> [[Hurry->Room {min(room + 1, PASSAGES - 2)}]]"
        )
    return "\n".join([*parts, f":: Room {PASSAGES - 2}\nYou are home."])


def timed(what, work):
    started = time.perf_counter()
    result = work()
    print(f"  {what}: {time.perf_counter() - started:.2f} s")
    return result


def command(name, file, hash_seed="0"):
    arguments = [sys.executable, "-m", "storybible", name, "--story", file, "--json"]
    return json.loads(
        subprocess.check_output(arguments, cwd=file.parent, env=os.environ | {"PYTHONHASHSEED": hash_seed})
    )


def measure(file, expected):
    routes = timed("read and count", lambda: Routes(read_story([file])))
    timed("every passage's share of routes", lambda: [routes.count([name]) for name in routes.order])
    timed("what comes before every passage", lambda: [routes.always_before(name) for name in routes.order])
    timed("the default route", lambda: routes.default_route)
    counted = timed("storybible inspect", lambda: command("inspect", file))["routes"]
    timed("storybible pacing", lambda: command("pacing", file))
    if not routes.total == int(counted) == expected:
        sys.exit("The count is wrong.")


def measure_states(file):
    report = timed("storybible inspect", lambda: command("inspect", file))
    print(f"  memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")
    print(f"  answers: {dict(Counter(passage['reach'] for passage in report['passages']))}")
    print(f"  routes are counted by {'state' if report['follows_state'] else 'links'}")
    if report != command("inspect", file, hash_seed="1"):
        sys.exit("Two runs gave different answers.")


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "story.twee")
        for loops in (False, True):
            print(f"{PASSAGES} passages, {FLAGS} flags and {COUNTERS} counters{', with loops' * loops}")
            file.write_text(stateful_twee(loops=loops))
            measure_states(file)
        for loops, ways in ((False, 2), (True, 4)):
            print(f"{ways}^{CHOICES} routes{', with a loop at every fork' * loops}")
            file.write_text(twee(loops=loops))
            measure(file, ways**CHOICES)


if __name__ == "__main__":
    main()
