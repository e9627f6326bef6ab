"""Whether we offer the choices that inkjs does in its own test stories, and how reading grows with a story's size.

STORYBIBLE_CORPUS=... STORYBIBLE_TEST_ENGINES=... python benchmarks/ink.py --fetched clones
"""

import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/helpers"))

from flows import first_difference, in_inkjs
from harness import corpus, fetched_story
from storybible.errors import StoryBibleError
from storybible.formats.loader import read_story
from storybible.play.turns import TooHardError
from storybible.routes.queries import Routes
from storybible.structure.findings import structure_findings

INKJS = {
    "repository": "y-lohse/inkjs",
    "commit": "dfa1d83e35e561784d82fa41293bf24a0d54fdd1",
    "story": "src/tests/inkfiles/original",
}
PLAYS, TURNS = 10, 40


def difference(file, plays):
    try:
        story = read_story([file])
        return next(filter(None, (first_difference(story, play) for play in plays)), None)
    except (StoryBibleError, TooHardError) as error:
        return repr(error)


def agreement(folder):
    """A story with no choices agrees easily, so those that have some are also counted apart."""
    results = []
    for file in sorted(folder.rglob("*.ink")):
        result = in_inkjs(
            os.environ["STORYBIBLE_TEST_ENGINES"], file, seeds=list(range(1, PLAYS + 1)), turns=TURNS
        )
        if "errors" not in result:
            if fault := difference(file, result["plays"]):
                print(f"  {file.relative_to(folder)}: {fault}")
            results.append((not fault, any(play["taken"] for play in result["plays"])))
    choosing = [agrees for agrees, has_choices in results if has_choices]
    print(f"Same choices in {sum(agrees for agrees, _ in results)} of {len(results)} stories that compile")
    print(f"Of those with choices: {sum(choosing)} of {len(choosing)}")


def copies(text, names, times):
    """Write a story out several times over, with each copy's names its own."""
    pattern = re.compile(rf"\b(?:{'|'.join(names)})\b")
    return "\n".join(pattern.sub(rf"\g<0>_{number}", text) if number else text for number in range(times))


def growth(suffix, text, names):
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "story" + suffix)
            file.write_text(copies(text, names, times), encoding="utf-8")
            started = time.process_time()
            story = read_story([file])
            read = time.process_time()
            structure_findings(story, Routes(story))
            words = sum(passage.words for passage in story.passages.values())
            checked = time.process_time() - read
            print(f"{suffix}, {words:,} words: read in {read - started:.2f} s, checked in {checked:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--fetched", type=Path, help="a folder of cloned stories; without it only speed is measured"
    )
    if fetched := parser.parse_args().fetched:
        agreement(fetched_story(INKJS, fetched))
    ink = (corpus() / "ink/the-intercept/TheIntercept.ink").read_text(encoding="utf-8-sig")
    growth(".ink", ink, re.findall(r"^(?:\s*=== (?:function )?|VAR )(\w+)", ink, re.M))
    yarn = "\n".join(
        file.read_text(encoding="utf-8-sig") for file in (corpus() / "yarn/wild-space").glob("*.yarn")
    )
    growth(".yarn", yarn, re.findall(r"^title: (\w+)", yarn, re.M))


if __name__ == "__main__":
    main()
