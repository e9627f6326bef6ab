"""`storybible extract` on other people's prose, beside the same model's plain notes with no check.

Each excerpt is read by the real command, as one chapter of its whole work. `data/fact-labels.yml` says of each
statement whether it is sound, trivial or wrong. One with no label is printed, and counts as wrong until it has
one. The labels are a model's, and are keyed by a hash so that none of the works is copied here.

    STORYBIBLE_CORPUS=... python benchmarks/extraction.py --model smollm3:3b --fetched clones --replies replies

`--without` shows what a question is worth, by reading again with an answer to it that changes nothing.
"""

import argparse
import hashlib
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

from harness import Model, corpus, data, fetched_story, model_options, opening, storybible
from storybible.formats.loader import read_story
from storybible.llm.extract import questions
from storybible.llm.extract.language import ENGLISH
from storybible.llm.extract.notes import notes_on
from storybible.llm.extract.pieces import pieces_of
from storybible.project import load_sound_project
from storybible.settings import Options, Settings
from storybible.story.model import Passage

# A longer statement could match any key fact by copying.
LONGEST_STATEMENT = 25
EXCERPT = "story/2.txt"
IDLE_ANSWERS = {
    "WORTH": "fact",
    "TRUTH": "yes",
    "ENTAILS": "yes",
    "RULE": "rule",
    "DEED": "other",
    "DETAILS": "{}",
    "SUBJECT": '{"about": ""}',
}


def idle_answer(name, messages):
    """Answer one kind of question as Ollama would, with a likelihood just short of certainty."""
    question, answer = getattr(questions, name), IDLE_ANSWERS[name]
    own_words = question.instruction or max(question.wording.split("{}"), key=len)
    if not any(own_words in message["content"] for message in messages):
        return None
    rivals = [{"token": answer, "logprob": 0}, {"token": "no", "logprob": -9}]
    return {"message": {"content": answer}, "done": True, "logprobs": [rivals[0] | {"top_logprobs": rivals}]}


def parts_of(case, clones):
    """Return the text before an excerpt, the excerpt, and the text after it."""
    if "excerpt" in case:
        return "", opening(case["excerpt"], case["sentences"]), ""
    story = read_story([fetched_story(case, clones) if "repository" in case else corpus() / case["story"]])
    whole = "\n\n".join(passage.prose for passage in story.passages.values())
    if "passage" in case:
        return whole.partition(story.passages[case["passage"]].prose)
    first, last = (r"\s+".join(map(re.escape, case[end].split())) for end in ("from", "to"))
    return whole.partition(re.search(f"{first}.*?{last}", whole, re.DOTALL)[0])


def ours(parts, model):
    """Return each fact's statement, how it is filed, and its quote."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "story").mkdir()
        (folder / "mkdocs.yml").write_text("site_name: A\nplugins: [story-bible: {story: story}]")
        for number, text in enumerate(parts, 1):
            if text.strip():
                (folder / f"story/{number}.txt").write_text(text, encoding="utf-8")
        if failures := storybible(folder, "extract", "--story", EXCERPT, *model.options)["failures"]:
            print(f"  failed: {failures}")
        project = load_sound_project(Settings.resolve(folder, Options(story=["story"])))
    read = {fact.fact for entry in project.cache.passage_extractions.values() for fact in entry.facts}
    return [
        (fact.statement, [fact.subject, fact.type, fact.attribute, fact.value], fact.evidence[0].quote)
        for fact in project.bible.facts
        if fact.statement in read
    ]


def plain_notes(parts, model):
    pieces = pieces_of(Passage("", "", parts[1], Path(), 1))
    notes = model.run(notes_on(piece, ENGLISH) for piece in pieces)
    return [(note, [], "") for note in dict.fromkeys(note for some in notes for note in some.facts)]


def label_of(fact, labels):
    digest = hashlib.sha256(json.dumps(fact[:2]).encode()).hexdigest()[:8]
    label = next((label for label, digests in labels.items() if digest in digests), None)
    if label is None:
        print(f"  unlabelled {digest}: {fact[0]} {fact[1] or ''}")
    return label or "wrong"


def measure(method, cases, model, clones, without=None):
    model.answer_instead = lambda messages: without and idle_answer(without, messages)
    labels, count = data("fact-labels.yml"), Counter()
    model.seconds = model.requests = 0
    for case in cases:
        parts = parts_of(case, clones)
        labelled = [(fact, label_of(fact, labels)) for fact in method(parts, model)]
        true = (fact for fact, label in labelled if label != "wrong")
        short = [f"{filed[:1]}: {what}" for what, filed, _ in true if len(what.split()) <= LONGEST_STATEMENT]
        for patterns in case["facts"]:
            count["found"] += any(all(re.search(p, line, re.I) for p in patterns) for line in short)
        text = " ".join(parts[1].split())
        count.update(label for _, label in labelled)
        count.update(kept=len(labelled), words=len(text.split()), key=len(case["facts"]))
        count["filed"] += sum(any(filed[2:]) for (_, filed, _), label in labelled if label != "wrong")
        count["verbatim"] += sum(bool(q) and " ".join(q.split()) in text for (_, _, q), _ in labelled)
    thousands = count["words"] / 1000
    print(
        f"{f'without {without}' if without else method.__name__}: {count['found']}/{count['key']} key facts found. "
        f"Of {count['kept']} facts, {count['wrong']} are wrong, {count['trivial']} are trivial, "
        f"{count['filed']} have a right attribute and {count['verbatim']} are quoted verbatim. "
        f"{model.seconds / 60 / thousands:.1f} minutes and {model.requests / thousands:.0f} requests for each "
        f"1,000 of {count['words']:,} words",
        flush=True,
    )


def main():
    methods = {method.__name__: method for method in (ours, plain_notes)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    model_options(parser, required=True)
    parser.add_argument(
        "--fetched", type=Path, default=Path("clones"), help="a folder of cloned repositories"
    )
    parser.add_argument("--set", choices=("development", "sealed"), default="sealed")
    parser.add_argument("--only", choices=methods)
    parser.add_argument("--without", choices=IDLE_ANSWERS, nargs="+", default=[])
    arguments = parser.parse_args()
    model, cases = Model(arguments), data(f"key-facts/{arguments.set}.yml")
    for name in [arguments.only] if arguments.only else methods:
        measure(methods[name], cases, model, arguments.fetched)
    for question in arguments.without:
        measure(ours, cases, model, arguments.fetched, without=question)


if __name__ == "__main__":
    main()
