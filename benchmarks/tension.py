"""How well a model's tension ratings rank passages, against model-labelled ratings.

The example's ratings are those in its committed cache; the rest are asked for now.

    STORYBIBLE_CORPUS=... python benchmarks/tension.py --model smollm2:1.7b
"""

import argparse
import os
from pathlib import Path
from statistics import correlation

import yaml

from storybible.cache.reader import read_cache
from storybible.llm.client import Ollama
from storybible.reading.extract.reader import Reader
from storybible.story.formats.registry import read_story

HERE = Path(__file__).parent


def ranks(values):
    """Ties share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", required=True)
    parser.add_argument("--host")
    arguments = parser.parse_args()
    labels = yaml.safe_load((HERE / "data/tension.yml").read_text(encoding="utf-8"))["held_out"]
    example = read_cache(HERE.parent / "story-bible-cache.json").passage_extractions
    story = read_story([Path(os.environ["STORYBIBLE_CORPUS"], "nanowrimo/story")])
    reader = Reader(Ollama(arguments.host, arguments.model), [], [])
    pairs = {
        "example": [(label, example[name].tension) for name, label in labels["example"].items()],
        "nanowrimo": [
            (label, reader.read(story.passages[name]).tension) for name, label in labels["nanowrimo"].items()
        ],
    }
    for name, rated in (pairs | {"both": pairs["example"] + pairs["nanowrimo"]}).items():
        spearman = correlation(*map(ranks, zip(*rated, strict=True)))
        print(f"{name}: rank correlation {spearman:.2f} on {len(rated)} passages")


if __name__ == "__main__":
    main()
