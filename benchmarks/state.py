"""How many passages of the corpus's stories get a definite reachability, and whether the real engines agree.

Usage: STORYBIBLE_TEST_ENGINES=FOLDER python benchmarks/state.py [--plays N] [--formats FOLDER] [STORY]...
"""

import argparse
import os
import sys
import time
from collections import Counter
from pathlib import Path

from harness import corpus
from storybible.formats.loader import read_story
from storybible.routes.queries import Routes
from storybible.story.model import Role

sys.path.append(str(Path(__file__).parents[1] / "tests/helpers"))
from engines import Engine, chromium

CLICKS_IN_A_PLAY = 60
TRIES_WITH_LUCK = 50
SHORTEST_TELLING_TEXT = 15


def dead_texts(story, routes):
    """Return the first words of each text found to be unreachable, if they occur nowhere else in the story."""
    everything = " ".join(" ".join(passage.prose.split()) for passage in story.passages.values())
    texts = (
        " ".join(passage.prose[each.start : each.end].split())[:60]
        for passage in story.passages.values()
        for each in passage.conditionals
        if routes.play.answer(each.spot) == "no"
    )
    return [text for text in texts if len(text) >= SHORTEST_TELLING_TEXT and everything.count(text) == 1]


def measure(browser, path, arguments):
    started = time.process_time()
    story = read_story([path])
    routes = Routes(story)
    answers = {name: routes.answer(name) for name, p in story.passages.items() if p.role is Role.STORY}
    seconds = time.process_time() - started
    engine = Engine(browser, os.environ["STORYBIBLE_TEST_ENGINES"], [path], story, arguments.formats)
    ways = {name: routes.play.walkthrough((name, 0)) for name, answer in answers.items() if answer == "yes"}
    lost = [
        name
        for name, way in ways.items()
        if not any(
            name in (engine.follow(way.steps) or ()) for _ in range(TRIES_WITH_LUCK if way.needs_luck else 1)
        )
    ]
    met, wrong, dead = set(), set(), dead_texts(story, routes)
    for play in range(1, arguments.plays + 1):
        passages, texts = engine.wander(CLICKS_IN_A_PLAY, play * 1_000_003, dead)
        met |= passages
        wrong |= texts | {name for name in passages if answers[name] == "no"}
    engine.close()
    counts = Counter(answers.values())
    print(
        f"{path}, in {engine.format.parent.name}: {len(answers)} passages in {seconds:.1f} s; {counts['yes']} yes, "
        f"{counts['no']} no, {counts['unknown']} not known. "
        f"{len(ways) - len(lost)} of {len(ways)} walkthroughs arrive. "
        f"Random play met {len(met)} passages, {len(met - ways.keys())} of them unproved, and was watched for "
        f"{len(dead)} texts.",
        flush=True,
    )
    for what, names in (("Did not arrive", lost), ("Met, though called out of reach", sorted(wrong))):
        if names:
            print(f"  {what}: {names}", flush=True)
    return counts + Counter(wrong=len(wrong))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("stories", nargs="*", type=Path)
    parser.add_argument("--plays", type=int, default=1000)
    parser.add_argument(
        "--formats", type=Path, help="later releases of the formats, such as Twine's story-formats"
    )
    arguments = parser.parse_args()
    stories = arguments.stories or [*sorted((corpus() / "stories").glob("*/")), corpus() / "nanowrimo/story"]
    with chromium() as browser:
        total = sum((measure(browser, path, arguments) for path in stories), Counter())
    definite = total["yes"] + total["no"]
    print(f"A definite answer for {definite} of {definite + total['unknown']} passages.")
    sys.exit("Some answers were wrong." if total["wrong"] else 0)


if __name__ == "__main__":
    main()
