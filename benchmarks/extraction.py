"""`storybible extract` on other people's prose, beside one prompt with no check, and beside copying.

Each passage is read by the real command, as a story of one chapter. A fact counts as true only if
`data/fact-labels.yml` says that the passage bears it out and that it is not filed under the wrong subject.
Facts with no label are printed, and count as untrue until they have one. The labels are a model's, and are
keyed by a hash so that none of the corpus is copied here.

    STORYBIBLE_CORPUS=... python benchmarks/extraction.py --model smollm3:3b --replies replies
"""

import argparse
import hashlib
import json
import re
import tempfile
from pathlib import Path

from harness import DATA, Model, corpus, data, model_options, opening, storybible
from storybible.formats.loader import read_story
from storybible.project import load_sound_project
from storybible.settings import Options, Settings
from storybible.text.sentences import sentences

LONGEST_STATEMENT = 20
# The one prompt may list this many facts, and has room to finish them.
MOST_FACTS, MOST_TOKENS = 20, 2500
_TEXT = {"type": "string"}
_FACT = {"subject": _TEXT, "fact": _TEXT, "quote": _TEXT}
_FACTS = {
    "type": "array",
    "items": {"type": "object", "properties": _FACT, "required": list(_FACT)},
    "maxItems": MOST_FACTS,
}


def prose_of(case):
    if "excerpt" in case:
        return opening(case["excerpt"], case["sentences"])
    return read_story([corpus() / case["story"]]).passages[case["passage"]].prose


def ours(prose, model):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "chapter.txt").write_text(prose, encoding="utf-8")
        if failures := storybible(folder, "extract", "--story", "chapter.txt", *model.options)["failures"]:
            print(f"  failed: {failures}")
        bible = load_sound_project(Settings.resolve(Path(folder), Options(story=["chapter.txt"]))).bible
    return [(fact.subject, fact.statement, fact.evidence[0].quote) for fact in bible.facts]


def one_prompt(prose, model):
    prompt = f"{prose}\n\n{(DATA / 'one-prompt.txt').read_text(encoding='utf-8')}"
    schema = {"type": "object", "properties": {"facts": _FACTS}, "required": ["facts"]}
    facts = model.ask(prompt, schema, MOST_TOKENS)["facts"]
    return list(dict.fromkeys((fact["subject"], fact["fact"], fact["quote"]) for fact in facts))


def copying(prose, model):
    return [(None, prose[start:end], prose[start:end]) for start, end in sentences(prose)]


def is_true(fact, labels):
    digest = hashlib.sha256(json.dumps(fact[:2]).encode()).hexdigest()[:10]
    if digest not in (*labels["true"], *labels["untrue"]):
        print(f"  unlabelled {digest}: {fact}")
    return digest in labels["true"]


def measure(method, model):
    cases, labels = data("key-facts.yml"), data("fact-labels.yml")
    kept = verbatim = true = found = words = 0
    model.seconds = 0
    for case in cases:
        prose = prose_of(case)
        facts = method(prose, model)
        right = [fact for fact in facts if method is copying or is_true(fact, labels)]
        short = [f"{who or ''}: {what}" for who, what, _ in right if len(what.split()) <= LONGEST_STATEMENT]
        found += sum(
            any(all(re.search(pattern, statement, re.I) for pattern in patterns) for statement in short)
            for patterns in case["facts"]
        )
        verbatim += sum(bool(quote) and quote in prose for _, _, quote in facts)
        kept, true, words = kept + len(facts), true + len(right), words + len(prose.split())
    print(
        f"{method.__name__}: {found}/{sum(len(case['facts']) for case in cases)} key facts found, "
        f"{true}/{kept} facts true, {verbatim}/{kept} quotes verbatim, "
        f"{model.seconds / 60 / words * 1000:.1f} minutes for each 1,000 of {words:,} words",
        flush=True,
    )


def main():
    methods = {method.__name__: method for method in (ours, one_prompt, copying)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    model_options(parser, required=True)
    parser.add_argument("--only", choices=methods)
    arguments = parser.parse_args()
    model = Model(arguments)
    for name in [arguments.only] if arguments.only else methods:
        measure(methods[name], model)


if __name__ == "__main__":
    main()
