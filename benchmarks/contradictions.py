"""`storybible check` on contradictions planted in real prose, beside a model that is asked to find them all.

Each draft goes through the real commands, with nothing handed to them. An alarm is right if one of its quotes holds
a planted sentence, and the other a sentence which that one contradicts. Every other alarm is false.

    STORYBIBLE_CORPUS=... python benchmarks/contradictions.py --fetched clones [--model smollm3:3b --replies replies]
"""

import argparse
import tempfile
from pathlib import Path

from rapidfuzz import fuzz

from harness import Model, model_options, storybible
from planted import drafts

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
        conflicts = (f for f in result["findings"] if f["code"] in ("conflict", "time-runs-backwards"))
        return [[quote["quote"] for quote in finding["quotes"]] for finding in conflicts]

    return alarms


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

    return holds(alarm[1], plant.sentence) and any(holds(alarm[0], sentence) for sentence in plant.against)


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


METHODS = {
    "no model": checking(),
    "baseline": asking_outright,
    "extract, check": checking(extract=True),
    "extract, check --judge": checking("--judge", extract=True),
    "check --judge": checking("--judge"),
    "without the extra": checking("--judge", "--entailment-model", "none", extract=True),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    model_options(parser, required=False)
    parser.add_argument("--fetched", type=Path, required=True, help="a folder of cloned stories")
    parser.add_argument("--half", choices=("sealed", "development"), default="sealed")
    parser.add_argument("--only", choices=METHODS, action="append")
    parser.add_argument(
        "--errors", action="store_true", help="list them; not for the sealed half while you tune"
    )
    arguments = parser.parse_args()
    model = Model(arguments) if arguments.model else None
    for name in arguments.only or (METHODS if model else ["no model"]):
        measure(name, METHODS[name], model, arguments)


if __name__ == "__main__":
    main()
