"""The names that `storybible inspect` lists for LitBank excerpts, beside those that capital letters alone give.

LitBank (CC BY 4.0) was labelled by David Bamman, Olivia Lewke and Anya Mansoor. The rules were developed
on the first, third, fifth... excerpts in name order; the others are held out. `--errors` lists the
mistakes on the development half.

    STORYBIBLE_CORPUS=... python benchmarks/names.py
"""

import json
import random
import re
import sys
import tempfile
from statistics import quantiles

from harness import corpus, storybible

RESAMPLES = 2000
# The scorer's own list, so that a change to the product's titles cannot move the score.
TITLES = re.compile(
    r"^(?:(?:the|mr|mrs|ms|miss|dr|sir|lady|lord|madame|mistress|master|aunt|uncle|captain|colonel|general"
    r"|major|king|queen|rev|father|mother)\.? )+"
)
MID_SENTENCE_CAPITALS = re.compile(
    r"(?:(?<=[a-z,;] )|(?<=Mr\. |Dr\. )|(?<=Mrs\. ))[A-Z][a-z]+(?: [A-Z][a-z]+)*"
)


def ours(path):
    """Return each name's spellings, the chief one first."""
    with tempfile.TemporaryDirectory() as folder:
        names = storybible(folder, "inspect", "--story", path)["names"]
    return [[name["name"], *name["aliases"]] for name in names]


def capitals(path):
    """Take each run of capitalised words in mid-sentence, unless the text has all of them in lower case too."""
    text = path.read_text(encoding="utf-8")
    lower = set(re.findall(r"\b[a-z]+", text))
    runs = {run for run in MID_SENTENCE_CAPITALS.findall(text) if not lower.issuperset(run.lower().split())}
    return [[name] for name in sorted(set(map(plain, runs))) if not TITLES.fullmatch(f"{name} ")]


def plain(name):
    return TITLES.sub("", re.sub(r"['’]s$", "", name.lower()))


def score(method, path):
    """Return whether each character was found, and whether each name found is labelled as one."""
    labels = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    names = [list(map(plain, spellings)) for spellings in method(path)]
    spellings, proper = {s for name in names for s in name}, set(map(plain, labels["proper_names"]))
    missed = [c for c in labels["characters"] if spellings.isdisjoint(map(plain, c))]
    if "--errors" in sys.argv:
        print(f"{path.stem}: missed {missed}, extra {sorted(spellings - proper)}")
    return [c not in missed for c in labels["characters"]], [name[0] in proper for name in names]


def share(by_excerpt):
    """Give a share, and the range in which 95% of its values fall when the excerpts are resampled."""
    draw = random.Random(0).choices
    samples = (draw(by_excerpt, k=len(by_excerpt)) for _ in range(RESAMPLES))
    low, *_, high = quantiles([sum(map(sum, s)) / max(1, sum(map(len, s))) for s in samples], n=40)
    hits, total = sum(map(sum, by_excerpt)), sum(map(len, by_excerpt))
    return f"{hits / total:.2f} ({hits} of {total}; {low:.2f} to {high:.2f})"


def main():
    excerpts = sorted(path.with_suffix(".txt") for path in (corpus() / "litbank").glob("*.json"))
    halves = {"development": excerpts[::2]} | ({} if "--errors" in sys.argv else {"held out": excerpts[1::2]})
    for half, paths in halves.items():
        for method in (ours, capitals):
            recall, precision = zip(*(score(method, path) for path in paths), strict=True)
            print(f"{half}, {method.__name__}: recall {share(recall)}, precision {share(precision)}")


if __name__ == "__main__":
    main()
