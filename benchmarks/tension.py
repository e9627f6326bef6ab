"""How well a model's tension ratings rank passages, against model-labelled ratings.

STORYBIBLE_CORPUS=... python benchmarks/tension.py --model smollm3:3b
"""

import argparse
import tempfile
from pathlib import Path
from statistics import correlation

from harness import corpus, data
from storybible.cache.journal import Journal
from storybible.llm.client import Ollama
from storybible.reading.extract.asking import Answers, Asker
from storybible.reading.extract.pieces import pieces_of
from storybible.reading.extract.tension import tension_of
from storybible.story.formats.registry import read_story


def ranks(values):
    """Ties share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", required=True)
    parser.add_argument("--host")
    arguments = parser.parse_args()
    labels = data("tension.yml")["held_out"]["nanowrimo"]
    passages = read_story([corpus() / "nanowrimo/story"]).passages
    with tempfile.TemporaryDirectory() as folder:
        asker = Asker(Answers(Ollama(arguments.host, arguments.model), Journal(Path(folder, "cache")), ()))
        ratings = [
            max(tension_of(piece.text, asker) for piece in pieces_of(passages[name])) for name in labels
        ]
    spearman = correlation(ranks(list(labels.values())), ranks(ratings))
    print(f"Rank correlation {spearman:.2f} on {len(labels)} passages")


if __name__ == "__main__":
    main()
