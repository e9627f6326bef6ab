"""How long it takes to read a story of 1,000 rejoining choices and to answer every question about its routes.

Usage: python benchmarks/routes.py
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from storybible.story.formats.registry import read_story
from storybible.story.routes.queries import Routes

CHOICES = 1000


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


def timed(what, work):
    started = time.perf_counter()
    result = work()
    print(f"  {what}: {time.perf_counter() - started:.2f} s")
    return result


def command(name, file):
    arguments = [sys.executable, "-m", "storybible", name, "--story", file, "--json"]
    return json.loads(subprocess.check_output(arguments, cwd=file.parent))


def measure(file, expected):
    routes = timed("read and count", lambda: Routes(read_story([file])))
    timed("every passage's share of routes", lambda: [routes.count([name]) for name in routes.order])
    timed("what comes before every passage", lambda: [routes.always_before(name) for name in routes.order])
    timed("the default route", lambda: routes.default_route)
    counted = timed("storybible inspect", lambda: command("inspect", file))["routes"]
    timed("storybible pacing", lambda: command("pacing", file))
    if not routes.total == int(counted) == expected:
        sys.exit("The count is wrong.")


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "story.twee")
        for loops, ways in ((False, 2), (True, 4)):
            print(f"{ways}^{CHOICES} routes{', with a loop at every fork' * loops}")
            file.write_text(twee(loops=loops))
            measure(file, ways**CHOICES)


if __name__ == "__main__":
    main()
