"""The names that `storybible inspect` lists, beside those that capital letters alone give, and a small tagger.

LitBank (CC BY 4.0) was labelled by David Bamman, Olivia Lewke and Anya Mansoor. `--errors` lists the mistakes on it.
`--fetched` names a folder of cloned Twine games, whose casts are then scored. `--tagger` needs spaCy's en_core_web_sm.

    STORYBIBLE_CORPUS=... python benchmarks/names.py [--fetched clones] [--tagger]
"""

import argparse
import json
import random
import re
import tempfile
from functools import cache
from pathlib import Path
from statistics import quantiles

from harness import corpus, data, fetched_story, storybible
from storybible.formats.loader import read_story
from storybible.story.model import Role

RESAMPLES = 2000
# The scorer's own list, so that a change to the product's titles cannot move the score.
TITLES = re.compile(
    r"^(?:(?:the|mr|mrs|ms|miss|dr|sir|lady|lord|madame|mistress|master|aunt|uncle|captain|colonel|general"
    r"|major|king|queen|rev|father|mother)\.? )+"
)
MID_SENTENCE_CAPITALS = re.compile(
    r"(?:(?<=[a-z,;] )|(?<=Mr\. |Dr\. )|(?<=Mrs\. ))[A-Z][a-z]+(?: [A-Z][a-z]+)*"
)


def ours(path, *, people=False):
    """Return each name's spellings, the chief one first."""
    with tempfile.TemporaryDirectory() as folder:
        names = storybible(folder, "inspect", "--story", path)["names"]
    return [[name["name"], *name["aliases"]] for name in names if name["kind"] == "character" or not people]


def tagger(path, *, people=False):
    kinds = ("PERSON",) if people else ("PERSON", "GPE", "LOC", "FAC", "ORG")
    prose = (p.prose for p in read_story([path]).passages.values() if p.role is not Role.CODE)
    found = {plain(e.text) for text in _spacy().pipe(prose) for e in text.ents if e.label_ in kinds}
    return [[name] for name in sorted(found)]


@cache
def _spacy():
    import spacy

    return spacy.load("en_core_web_sm")


def capitals(path):
    """Take each run of capitalised words in mid-sentence, unless the text has all of them in lower case too."""
    text = path.read_text(encoding="utf-8")
    lower = set(re.findall(r"\b[a-z]+", text))
    runs = {run for run in MID_SENTENCE_CAPITALS.findall(text) if not lower.issuperset(run.lower().split())}
    return [[name] for name in sorted(set(map(plain, runs))) if not TITLES.fullmatch(f"{name} ")]


def plain(name):
    return TITLES.sub("", re.sub(r"['’]s$", "", name.lower()))


def score(method, path, show_errors):
    """Return whether each character was found, and whether each name found is labelled as one."""
    labels = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    names = [list(map(plain, spellings)) for spellings in method(path)]
    spellings, proper = {s for name in names for s in name}, set(map(plain, labels["proper_names"]))
    missed = [c for c in labels["characters"] if spellings.isdisjoint(map(plain, c))]
    if show_errors:
        print(f"{path.stem}: missed {missed}, extra {sorted(spellings - proper)}")
    return [c not in missed for c in labels["characters"]], [name[0] in proper for name in names]


def share(by_excerpt):
    """Give a share, and the range in which 95% of its values fall when the excerpts are resampled."""
    draw = random.Random(0).choices
    samples = (draw(by_excerpt, k=len(by_excerpt)) for _ in range(RESAMPLES))
    low, *_, high = quantiles([sum(map(sum, s)) / max(1, sum(map(len, s))) for s in samples], n=40)
    hits, total = sum(map(sum, by_excerpt)), sum(map(len, by_excerpt))
    return f"{hits / total:.2f} ({hits} of {total}; {low:.2f} to {high:.2f})"


def junk(method, fetched):
    wrong = total = 0
    for game in data("casts.yml"):
        cast = [plain(name) for name, *_ in method(fetched_story(game, fetched), people=True)]
        others = sorted(set(cast) - set(map(plain, game["people"])))
        print(f"  {game['repository']}: {others}")
        wrong, total = wrong + len(others), total + len(cast)
    return f"{wrong} of {total} characters are junk"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--tagger", action="store_true")
    parser.add_argument("--fetched", type=Path)
    arguments = parser.parse_args()
    excerpts = sorted(path.with_suffix(".txt") for path in (corpus() / "litbank").glob("*.json"))
    for method in (ours, capitals, *[tagger] * arguments.tagger):
        recall, precision = zip(*(score(method, path, arguments.errors) for path in excerpts), strict=True)
        print(f"{method.__name__}: recall {share(recall)}, precision {share(precision)}")
        if arguments.fetched and method is not capitals:
            print(f"{method.__name__}: {junk(method, arguments.fetched)}")


if __name__ == "__main__":
    main()
