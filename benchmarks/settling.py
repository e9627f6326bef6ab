"""How well a model settles the doubtful names and joins of the tuning novels, against `data/`'s labels.

python benchmarks/settling.py --fetched clones --model smollm3:3b [--most 40]
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from harness import Model, data, model_options
from novels import TUNING, Novel, plain
from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon
from storybible.cache.model import statements_key
from storybible.formats.loader import read_story
from storybible.llm.extract.settling import cast_tasks


def labelled_tasks(novel):
    """Yield each question that the labels can score, with its field in the answer and the right value."""
    story = read_story([novel.file])
    bible = assemble(story, None, None, Canon())
    tasks = cast_tasks(story, bible)
    kinds = {
        name: kind for kind, names in data("kinds.yml")[novel.name].items() for name in names.split("; ")
    }
    people = [set(map(plain, person.split(", "))) for person in data("aliases.yml")[novel.name].split("; ")]
    for name in (each.name for each in bible.candidates if each.name in kinds):
        if task := tasks.get(statements_key([name])):
            yield "kind", task, kinds[name]
    for name, other, _ in bible.doubtful_joins:
        owners = [{n for n, names in enumerate(people) if plain(each) in names} for each in (name, other)]
        if all(owners) and (task := tasks.get(statements_key([name, other]))):
            yield "is_same", task, bool(owners[0] & owners[1])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fetched", type=Path, required=True)
    parser.add_argument("--most", type=int, default=80, help="questions of each sort")
    model_options(parser, required=True)
    arguments = parser.parse_args()
    model = Model(arguments)
    every = [each for name in TUNING for each in labelled_tasks(Novel(name, arguments.fetched))]
    random.Random(0).shuffle(every)
    for field in ("is_same", "kind"):
        sample, seconds = [each for each in every if each[0] == field][: arguments.most], model.seconds
        answers = [getattr(answer, field) for answer in model.run(task for _, task, _ in sample)]
        verdicts = Counter(
            "left open" if answer is None else "right" if answer == label else "wrong"
            for answer, (_, _, label) in zip(answers, sample, strict=True)
        )
        print(f"{field}: {dict(verdicts)}, {(model.seconds - seconds) / len(sample):.0f} s each")
        print("  labels:", Counter(label for _, _, label in sample))


if __name__ == "__main__":
    main()
