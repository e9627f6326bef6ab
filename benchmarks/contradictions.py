"""`storybible check` on contradictions planted after the openings of real novels, beside asking a model outright.

Each opening and its second chapter are checked by the real commands, as an author would run them. An alarm is
right if one of its quotes holds a planted contradiction, and the other is from the opening.

    STORYBIBLE_CORPUS=... python benchmarks/contradictions.py [--model smollm3:3b --replies replies]
"""

import argparse
import tempfile
from pathlib import Path

from harness import Model, data, model_options, opening, storybible

QUESTION = "{}\n\nA later chapter of the same story says: {}\n\nDoes that contradict the passage above? Reply in JSON."
ANSWER = {"type": "object", "properties": {"answer": {"enum": ["yes", "no"]}}, "required": ["answer"]}


def checking(*, extract=False, judge=False):
    """Make a method that returns, for each alarm, the later chapter's words that it sets against the opening."""

    def alarms(first, second, model):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "story").mkdir()
            Path(folder, "story/1.txt").write_text(first, encoding="utf-8")
            Path(folder, "story/2.txt").write_text(" ".join(second), encoding="utf-8")
            if extract and (
                failures := storybible(folder, "extract", "--workers", 1, *model.options)["failures"]
            ):
                print(f"  failed: {failures}")
            findings = storybible(folder, "check", *(["--judge", *model.options] if judge else []))[
                "findings"
            ]
        quotes = (
            {q["passage"]: q["quote"] for q in f["quotes"]} for f in findings if f["code"] == "conflict"
        )
        return [sides["2"] if len(sides) == 2 else "" for sides in quotes]

    return alarms


def asking_outright(first, second, model):
    return [line for line in second if model.ask(QUESTION.format(first, line), ANSWER, 30)["answer"] == "yes"]


def measure(name, method, model):
    planted = found = raised = right = 0
    for case in data("planted.yml"):
        wrong = [line["wrong"] for line in case["chapter"] if "wrong" in line]
        second = [text for line in case["chapter"] for text in line.values()]
        alarms = method(opening(case["excerpt"], case["sentences"]), second, model)
        hits = [[bool(quote) and (quote in line or line in quote) for line in wrong] for quote in alarms]
        planted, raised = planted + len(wrong), raised + len(alarms)
        found, right = found + sum(map(any, zip(*hits, strict=True))), right + sum(map(any, hits))
    print(f"{name}: {found}/{planted} contradictions found, {right}/{raised} alarms right", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    model_options(parser, required=False)
    arguments = parser.parse_args()
    measure("check", checking(), None)
    if arguments.model:
        model = Model(arguments)
        measure("asking outright", asking_outright, model)
        measure("check --judge", checking(judge=True), model)
        measure("extract, then check --judge", checking(extract=True, judge=True), model)


if __name__ == "__main__":
    main()
