"""How well a model's tension ratings rank passages, against model-labelled ratings.

The baseline asks the same model to choose one of three words, and weighs them by their likelihoods too.

    STORYBIBLE_CORPUS=... python benchmarks/tension.py --model smollm3:3b --replies replies
"""

import argparse
from pathlib import Path
from statistics import correlation

from harness import Model, corpus, data, model_options
from storybible.formats.loader import read_story
from storybible.llm.extract.pieces import pieces_of
from storybible.llm.extract.reader import tension_of
from storybible.llm.questions import Choice

GRADES = {"calm": 0, "uneasy": 3, "desperate": 10}


THREE_WORDS = Choice(
    wording="How tense is this passage: calm, uneasy or desperate? Answer with one word.",
    options=tuple(GRADES),
)


def three_words(text):
    chances = yield from THREE_WORDS.ask(passage=text)
    return sum(GRADES[word] * chance for word, chance in chances.of.items())


def ranks(values):
    """Ties share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    model_options(parser, required=True)
    stories = {
        "nanowrimo": corpus() / "nanowrimo/story",
        "example": Path(__file__).parents[1] / "example/story",
    }
    model = Model(parser.parse_args())
    for story, labels in data("tension.yml")["held_out"].items():
        passages = read_story([stories[story]]).passages
        ratings = [
            [
                max(model.run(rate(p.text) for p in pieces_of(passages[name])))
                for rate in (tension_of, three_words)
            ]
            for name in labels
        ]
        ours, baseline = (
            correlation(ranks(list(labels.values())), ranks(r)) for r in zip(*ratings, strict=True)
        )
        print(
            f"{story}, {len(labels)} passages: {ours:.2f}, against {baseline:.2f} by three words", flush=True
        )


if __name__ == "__main__":
    main()
