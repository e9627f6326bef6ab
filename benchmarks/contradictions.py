"""`storybible check` on contradictions planted in real prose, beside a model that is asked to find them all.

Each draft goes through the real commands, with nothing handed to them. An alarm is right if one of its quotes holds
a planted sentence, and the other a sentence which that one contradicts. Every other alarm is false.

    STORYBIBLE_CORPUS=... python benchmarks/contradictions.py --fetched clones [--model smollm3:3b --replies replies]

With --whole, the draft is a whole work. It is checked with its plants, and then edited back to the untouched text.
"""

import argparse
import tempfile
from collections import Counter
from itertools import permutations
from pathlib import Path

from rapidfuzz import fuzz

from harness import Model, model_options, storybible
from planted import Book, drafts

QUESTION = (
    "Chapter 1\n{}\n\nChapter 2\n{}\n\nFind the continuity errors in this story: places where Chapter 2 contradicts "
    "Chapter 1. A change over time, a lie, a dream or a memory is no error. For each error, copy a few words from each "
    "chapter. Reply in JSON."
)
WORDS = {"type": "string", "maxLength": 100}
ERROR = {
    "type": "object",
    "properties": {"chapter_1": WORDS, "chapter_2": WORDS},
    "required": ["chapter_1", "chapter_2"],
}
ANSWER = {
    "type": "object",
    "properties": {"errors": {"type": "array", "items": ERROR, "maxItems": 5}},
    "required": ["errors"],
}


def checking(*judge_options, extract=False):
    """Make a method that returns each alarm's two quotes."""

    def alarms(draft, model):
        with tempfile.TemporaryDirectory() as folder:
            draft.write(Path(folder))
            if extract and (failures := storybible(folder, "extract", *model.options)["failures"]):
                print(f"  failed: {failures}")
            result = storybible(folder, "check", *judge_options, *(model.options if judge_options else ()))
        if result.get("judge", {}).get("failed"):
            print(f"  not all judged: {result['judge']}")
        return alarms_in(result)

    return alarms


def alarms_in(result):
    conflicts = (
        f for f in result["findings"] if f["code"] in ("conflict", "time-runs-backwards", "name-typo")
    )
    return [[quote["quote"] for quote in finding["quotes"]] for finding in conflicts]


def asking_outright(draft, model):
    """The model's words need not be exact: each stands for the sentence that is most like it."""
    errors = model.ask(QUESTION.format(" ".join(draft.first), " ".join(draft.second)), ANSWER, 500)["errors"]
    sides = ((draft.first, "chapter_1"), (draft.second, "chapter_2"))
    found = (
        tuple(max(chapter, key=lambda s: fuzz.partial_ratio(error[key], s)) for chapter, key in sides)
        for error in errors
    )
    return list(dict.fromkeys(found))


def is_about(alarm, plant):
    def holds(quote, sentence):
        quote, sentence = (" ".join(text.split()) for text in (quote, sentence))
        return quote in sentence or sentence in quote

    return any(
        holds(one, plant.sentence) and any(holds(other, sentence) for sentence in plant.against)
        for one, other in permutations(alarm, 2)
    )


def measure(name, method, model, arguments):
    planted = found = raised = right = 0
    for draft in drafts(arguments.half, arguments.fetched):
        alarms = method(draft, model)
        missed = [plant for plant in draft.plants if not any(is_about(alarm, plant) for alarm in alarms)]
        false = [alarm for alarm in alarms if not any(is_about(alarm, plant) for plant in draft.plants)]
        planted, found = planted + len(draft.plants), found + len(draft.plants) - len(missed)
        raised, right = raised + len(alarms), right + len(alarms) - len(false)
        if arguments.errors:
            print(f"  {draft.name}: missed {[plant.sentence for plant in missed]}, false {false}", flush=True)
    print(f"{name}: {found}/{planted} contradictions found, {right}/{raised} alarms right", flush=True)


def measure_whole(name, model, arguments):
    book, steps = Book(arguments.half, arguments.fetched), name.split(", ")
    with tempfile.TemporaryDirectory() as folder:
        for is_planted in (True, False):
            book.write(Path(folder), is_planted=is_planted)
            for step in steps:
                seconds = model.seconds if model else 0
                options = model.options if step not in ("check", "no model") else ()
                result = storybible(
                    folder, *step.replace("no model", "check").split(), "--story", "chapters", *options
                )
                if options:
                    print(
                        f"  {step}: {(model.seconds - seconds) / 60:.1f} minutes of the model's time",
                        flush=True,
                    )
            alarms = alarms_in(result)
            if is_planted:
                found = [plant for plant in book.plants if any(is_about(alarm, plant) for alarm in alarms)]
                right = sum(any(is_about(alarm, plant) for plant in book.plants) for alarm in alarms)
                print(
                    f"{name}: {len(found)}/{len(book.plants)} contradictions found, {right}/{len(alarms)} alarms right"
                )
                print(f"  by kind: {dict(Counter(plant.kind for plant in found))}")
            else:
                print(f"  untouched: {len(alarms)} alarms", alarms if arguments.errors else "", flush=True)


METHODS = {
    "no model": checking(),
    "baseline": asking_outright,
    "extract, check": checking(extract=True),
    "extract, check --judge": checking("--judge", extract=True),
    "check --judge": checking("--judge"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    model_options(parser, required=False)
    parser.add_argument("--fetched", type=Path, required=True, help="a folder of cloned stories")
    parser.add_argument("--half", choices=("sealed", "development"), default="sealed")
    parser.add_argument("--whole", action="store_true")
    parser.add_argument("--only", choices=METHODS, action="append")
    parser.add_argument(
        "--errors", action="store_true", help="list them; not for the sealed half while you tune"
    )
    arguments = parser.parse_args()
    model = Model(arguments) if arguments.model else None
    for name in arguments.only or (METHODS if model else ["no model"]):
        if not arguments.whole:
            measure(name, METHODS[name], model, arguments)
        elif name != "baseline":
            measure_whole(name, model, arguments)


if __name__ == "__main__":
    main()
