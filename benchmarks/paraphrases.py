"""How many true statements in other words pass `extract`'s check, and how many untrue ones in the story's own.

The check is not told which lines a statement was made from, as it is during an extraction.

    STORYBIBLE_CORPUS=... python benchmarks/paraphrases.py --model smollm3:3b --replies replies
"""

import argparse
from collections import Counter
from pathlib import Path

from harness import Model, data, model_options, opening
from storybible.llm.extract.checking import HOPELESS, quote_for, support
from storybible.llm.extract.pieces import pieces_of
from storybible.llm.extract.quotes import QuoteFinder
from storybible.story.model import Passage


def passing(statements, piece, asker):
    finder = QuoteFinder(piece.sentences)
    chances = {statement: support(piece.text, statement, asker) for statement in statements}
    for statement, chance in chances.items():
        quotes = finder.candidates(statement, range(len(piece.spans)))
        if chance >= HOPELESS and isinstance(quote_for(statement, chance, piece, quotes, asker), range):
            yield statement


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    model_options(parser, required=True)
    kept, total = Counter(), Counter()
    with Model(parser.parse_args()).asker() as asker:
        for case in data("paraphrases.yml"):
            (piece,) = pieces_of(Passage("", "", opening(case["excerpt"], case["sentences"]), Path(), 1))
            passed = set(passing([*case["true"], *case["untrue"]], piece, asker))
            for label in ("true", "untrue"):
                kept[label] += len(passed.intersection(case[label]))
                total[label] += len(case[label])
            print(
                f"  lost: {sorted(set(case['true']) - passed)}\n  let in: {sorted(passed - set(case['true']))}"
            )
    print(
        f"Kept {kept['true']}/{total['true']} true statements, and {kept['untrue']}/{total['untrue']} untrue"
    )


if __name__ == "__main__":
    main()
