"""Precision and recall of `storybible check` on planted contradictions and look-alikes that are fine.

Each case becomes a small story, checked three ways: as bare prose; with a cache that holds each of its two
sentences as a fact; and with those among six other facts about the same subject, so that the judge has to
choose its pairs. So this measures the checks and the judge, and not extraction. The cases were written and
labelled by a model. They are for working on the rules: `contradictions.py` gives the figure that a user gets.

    python benchmarks/contradiction_pairs.py [--set development] [--model smollm2:1.7b [--host URL]]
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from storybible.cache.model import Entry, FactType, StoredEvidence, StoredFact
from storybible.cache.store import editing
from storybible.llm.client import Ollama
from storybible.project import load_sound_project
from storybible.reading.judge.run import judge_project
from storybible.review.findings import all_findings
from storybible.settings import Options, Settings

CASES = Path(__file__).parent / "data/pairs"
ONE_ROUTE = ":: Start\n{}\n\n[[on->First]]\n\n:: First\n{}\n\n[[on->Second]]\n\n:: Second\n{}\n"
TWO_BRANCHES = ":: Start\n{}\n\n[[left->First]]\n[[right->Second]]\n\n:: First\n{}\n\n:: Second\n{}\n"
BYSTANDERS = (
    "{} was mentioned in the almanac.",
    "{} featured in a ballad.",
    "{} interested the tax collector.",
    "{} appeared in a painting.",
    "{} puzzled most visitors.",
    "{} got a paragraph in the gazette.",
)
MODES = ("prose alone", "as facts", "among other facts")


class Remembering(Ollama):
    """Asks each question once, and keeps the answers in a file if given one."""

    def __init__(self, host, model, file):
        super().__init__(host, model)
        self.file = file
        self.answers = json.loads(file.read_text()) if file and file.exists() else {}

    def ask_choice(self, messages, key, options):
        question = json.dumps([self.model, messages])
        if question not in self.answers:
            self.answers[question] = super().ask_choice(messages, key, options)
            if self.file:
                self.file.write_text(json.dumps(self.answers))
        return self.answers[question]


def write_case(folder, group, case, mode):
    subject, first, second, natures = (*case, "LL")[:4]
    told = {"First": [(first, natures[0])], "Second": [(second, natures[1])], "Start": []}
    if mode == "among other facts":
        told["Start"] = [(sentence.format(subject or "This country"), "L") for sentence in BYSTANDERS]
    prose = (" ".join(sentence for sentence, _ in told[name]) for name in ("Start", "First", "Second"))
    (folder / "story.twee").write_text(
        (TWO_BRANCHES if group == "other_branch" else ONE_ROUTE).format(*prose)
    )
    settings = Settings.resolve(folder, Options(story="story.twee"))
    if mode != "prose alone":
        story = load_sound_project(settings).story
        kinds = {"L": FactType.IDENTITY if subject else FactType.WORLD_RULE, "H": FactType.EVENT}
        with editing(settings.cache) as cache:
            for name, sentences in told.items():
                facts = [
                    StoredFact(
                        fact=text, subject=subject, type=kinds[nature], evidence=[StoredEvidence(quote=text)]
                    )
                    for text, nature in sentences
                ]
                content_hash = story.passages[name].content_hash
                cache.passage_extractions[name] = Entry(
                    content_hash=content_hash, model="benchmark", facts=facts
                )
    return settings


def raises_alarm(group, case, mode, ollama):
    with tempfile.TemporaryDirectory() as folder:
        settings = write_case(Path(folder), group, case, mode)
        if ollama and (errors := judge_project(load_sound_project(settings), ollama).errors):
            raise SystemExit(errors[0])
        codes = {finding.code for finding in all_findings(load_sound_project(settings))}
    # Lasting facts that differ by branch are rightly a lesser finding. Happenings that do are just variables.
    return "conflict" in codes or ("differs-by-branch" in codes and case[3:] == ["HH"])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--set", choices=("held_out", "development"), default="held_out")
    parser.add_argument("--model", help="also measure --judge with this Ollama model")
    parser.add_argument("--host")
    parser.add_argument("--answers", type=Path, help="a file in which to keep the model's answers")
    arguments = parser.parse_args()
    groups = yaml.safe_load((CASES / f"{arguments.set}.yml").read_text(encoding="utf-8"))
    planted = len(groups["contradictions"])
    print(f"{planted} contradictions, {sum(map(len, groups.values())) - planted} look-alikes")
    judges = (
        [None, Remembering(arguments.host, arguments.model, arguments.answers)] if arguments.model else [None]
    )
    for ollama in judges:
        for mode in MODES:
            alarms = Counter()
            for group, cases in groups.items():
                for case in cases:
                    alarm = raises_alarm(group, case, mode, ollama)
                    alarms[group] += alarm
                    if arguments.set == "development" and alarm != (group == "contradictions"):
                        print(f"    {'false alarm' if alarm else 'missed'}: {case[1]} / {case[2]}")
            found = alarms["contradictions"]
            print(
                f"{'--judge' if ollama else 'no model'}, {mode}: "
                f"precision {found / max(alarms.total(), 1):.2f} ({found}/{alarms.total()}), "
                f"recall {found / planted:.2f} ({found}/{planted})"
            )


if __name__ == "__main__":
    main()
