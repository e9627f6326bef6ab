"""Our extraction against a one-shot prompt, on passages that nothing was tuned on.

A fact counts as correct only if `data/fact-labels.yml` says that its quote supports it and that it is about
the right subject. Facts with no label there are printed, and count as wrong until they have one. The labels
are a model's, and are keyed by a hash so that none of the corpus is copied here.

    STORYBIBLE_CORPUS=... python benchmarks/extraction.py --model smollm2:1.7b --keep replies.json
"""

import argparse
import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path

import requests
import yaml

from storybible.cache.freshness import passages_to_read
from storybible.llm.client import Ollama
from storybible.names.finding import find_names
from storybible.reading.extract.reader import Reader
from storybible.story.formats.registry import read_story
from storybible.story.model import Passage

DATA = Path(__file__).parent / "data"
# Without a cap, a model that repeats itself would run up the one-shot prompt's bill.
ONE_SHOT_TOKENS = 320


def cases(corpus):
    """Yield each passage, all the passages of the story that it is from, and its key facts."""
    for case in yaml.safe_load((DATA / "key-facts.yml").read_text(encoding="utf-8")):
        if "passage" in case:
            story = read_story(
                [corpus / (f"stories/{case['story']}" if "story" in case else "nanowrimo/story")]
            )
            yield story.passages[case["passage"]], passages_to_read(story), case["facts"]
            continue
        file = next((corpus / "litbank").glob(f"{case['excerpt']}_*.txt"))
        text = file.read_text(encoding="utf-8")
        prose = " ".join(text.splitlines()[case["lines"][0] - 1 : case["lines"][1]])
        yield Passage(file.stem, prose, prose, file, 1), [Passage("", text, text, file, 1)], case["facts"]


def ours(passage, story, ollama):
    """The tokens include those of the tension rating, which the one-shot prompt does not give."""
    before = ollama.usage.tokens_written
    entry = Reader(ollama, find_names({p.name: p.prose for p in story}), story).read(passage)
    facts = [[fact.subject, fact.fact, fact.evidence[0].quote] for fact in entry.facts]
    return {"facts": facts, "tokens": ollama.usage.tokens_written - before}


def one_shot(passage, story, ollama):
    """Keep every whole fact in the reply, even if the reply as a whole is cut off or is not JSON."""
    prompt = f"{(DATA / 'one-shot-prompt.txt').read_text(encoding='utf-8')}{passage.name}\n{passage.prose}"
    request = {
        "model": ollama.model,
        "messages": [{"role": "user", "content": prompt}],
        "options": {"temperature": 0, "num_ctx": ollama.context, "num_predict": ONE_SHOT_TOKENS},
        "stream": False,
    }
    reply = requests.post(f"{ollama.host}/api/chat", json=request, timeout=ollama.timeout).json()
    text = reply["message"]["content"]
    facts = []
    for opening in re.finditer(r'\{\s*"fact"', text):
        with suppress(ValueError):
            fact, _ = json.JSONDecoder().raw_decode(text, opening.start())
            quotes = [e.get("quote", "") for e in fact.get("evidence", []) if isinstance(e, dict)]
            facts.append([None, str(fact["fact"]), quotes[0] if quotes else ""])
    return {"facts": facts, "tokens": reply["eval_count"]}


def report(method, results, labels):
    kept = verbatim = correct = found = wanted = tokens = 0
    for passage, key_facts, result in results:
        right = []
        for fact in result["facts"]:
            digest = hashlib.sha256(json.dumps(fact).encode()).hexdigest()[:10]
            is_verbatim = bool(fact[2]) and fact[2] in passage.prose
            verbatim += is_verbatim
            if digest in labels["correct"]:
                right.append(fact[1].lower())
            elif digest not in labels["wrong"]:
                print(f"  unlabelled {digest} ({passage.name}{'' if is_verbatim else ', misquoted'}): {fact}")
        kept += len(result["facts"])
        correct += len(right)
        wanted += len(key_facts)
        found += sum(
            any(all(re.search(str(w), fact) for w in words) for fact in right) for words in key_facts
        )
        tokens += result["tokens"]
    print(
        f"{method}: {verbatim}/{kept} quotes verbatim, {correct}/{kept} facts correct, "
        f"{found}/{wanted} key facts found, {tokens} tokens written for {len(results)} passages"
    )


def main():
    methods = {"one-shot": one_shot, "ours": ours}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", required=True)
    parser.add_argument("--host")
    parser.add_argument("--only", choices=methods)
    parser.add_argument("--keep", type=Path, help="a file in which to keep the results between runs")
    arguments = parser.parse_args()
    ollama = Ollama(arguments.host, arguments.model)
    ollama.check()
    kept = json.loads(arguments.keep.read_text()) if arguments.keep and arguments.keep.exists() else {}
    for method in [arguments.only] if arguments.only else methods:
        results = []
        for passage, story, key_facts in cases(Path(os.environ["STORYBIBLE_CORPUS"])):
            key = f"{arguments.model} {method} {passage.name}"
            if key not in kept:
                kept[key] = methods[method](passage, story, ollama)
                if arguments.keep:
                    arguments.keep.write_text(json.dumps(kept, indent=1))
            results.append((passage, key_facts, kept[key]))
        report(method, results, yaml.safe_load((DATA / "fact-labels.yml").read_text(encoding="utf-8")))


if __name__ == "__main__":
    main()
