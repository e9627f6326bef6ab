"""Recall and precision of `find_names` on LitBank excerpts, and its speed on a long story.

LitBank (CC BY 4.0) was labelled by David Bamman, Olivia Lewke and Anya Mansoor. The rules were developed
on the first, third, fifth... excerpts in name order; the others are held out. `--errors` lists the
mistakes on the development half.
"""

import json
import os
import re
import sys
import time
from pathlib import Path

from storybible.names.finding import find_names

LONG_STORY_PASSAGES = 2000
PASSAGE_CHARACTERS = 2000

# The scorer's own list, so that a change to the product's titles cannot move the score.
TITLES = re.compile(
    r"^(?:(?:the|mr|mrs|ms|miss|dr|sir|lady|lord|madame|mistress|master|aunt|uncle|captain|colonel|general"
    r"|major|king|queen|rev|father|mother)\.? )+"
)


def plain(name):
    return TITLES.sub("", re.sub(r"['’]s$", "", name.lower()))


def score(excerpts, show_errors=False):
    """Return recall, precision by name, and precision counting each alias too."""
    recalled, right, right_spellings = [], [], []
    for path in excerpts:
        labels = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        names = find_names({"excerpt": path.read_text(encoding="utf-8")})
        spellings = {plain(spelling) for name in names for spelling in (name.name, *name.aliases)}
        proper = set(map(plain, labels["proper_names"]))
        missed = [c for c in labels["characters"] if spellings.isdisjoint(map(plain, c))]
        recalled += [character not in missed for character in labels["characters"]]
        right += [plain(name.name) in proper for name in names]
        right_spellings += [spelling in proper for spelling in spellings]
        if show_errors:
            print(f"{path.stem}: missed {missed}, extra {sorted(spellings - proper)}")
    return [
        f"{sum(hits) / len(hits):.3f} ({sum(hits)}/{len(hits)})"
        for hits in (recalled, right, right_spellings)
    ]


def speed(excerpts):
    text = " ".join(path.read_text(encoding="utf-8") for path in excerpts)
    starts = (n * PASSAGE_CHARACTERS % (len(text) - PASSAGE_CHARACTERS) for n in range(LONG_STORY_PASSAGES))
    prose = {str(n): text[start : start + PASSAGE_CHARACTERS] for n, start in enumerate(starts)}
    wall, cpu = time.perf_counter(), time.process_time()
    find_names(prose)
    words = sum(len(passage.split()) for passage in prose.values())
    print(
        f"{len(prose):,} passages, {words:,} words: "
        f"{time.perf_counter() - wall:.1f} s ({time.process_time() - cpu:.1f} s of CPU)"
    )


def main():
    if "STORYBIBLE_CORPUS" not in os.environ:
        sys.exit("Set STORYBIBLE_CORPUS to the folder that holds litbank/.")
    corpus = Path(os.environ["STORYBIBLE_CORPUS"]) / "litbank"
    excerpts = sorted(path.with_suffix(".txt") for path in corpus.glob("*.json"))
    if "--errors" in sys.argv:
        print(*score(excerpts[::2], show_errors=True))
        return
    for label, part in (("development", excerpts[::2]), ("held out", excerpts[1::2]), ("all", excerpts)):
        print("{:12} recall {}, precision {}, with aliases {}".format(label, *score(part)))
    speed(excerpts)


if __name__ == "__main__":
    main()
