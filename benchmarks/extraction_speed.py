"""The processor time that `storybible extract` itself takes, with a stand-in model that answers at once.

Usage: python benchmarks/extraction_speed.py
"""

import json
import random
import resource
import sys
import tempfile
from pathlib import Path

from harness import storybible
from storybible.formats.loader import read_story

sys.path.append(str(Path(__file__).parents[1] / "tests/helpers"))
from ollama_servers import FakeOllama
from readings import reading, sentences_of

VERBS = ("carried", "mended", "hid", "sold", "found", "painted", "buried", "weighed")
FILLER = "The road went on between wet hedges, and for a long while nobody had anything to say about it."
WORDS_IN_A_PARAGRAPH = 50
chance = random.Random(1)


def word():
    return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(4))


def chapter(words, names):
    """Each paragraph has one sentence for the stand-in to note."""
    return "\n\n".join(
        f"{FILLER} Later that day {chance.choice(names)} {chance.choice(VERBS)} the {word()} kettle, as was "
        f"only to be expected. {FILLER}"
        for _ in range(words // WORDS_IN_A_PARAGRAPH)
    )


def notes(lines, _):
    told = (sentence for sentence in sentences_of(lines) if sentence.startswith("Later"))
    return {"facts": [f"{sentence.removeprefix('Later that day ').partition(',')[0]}." for sentence in told]}


def measure(title, model, words, *, names=12, passages=1, cached=0):
    cast = [word().title() for _ in range(names)]
    with tempfile.TemporaryDirectory() as folder:
        twee = [f":: New {n}\n{chapter(words, cast)}" for n in range(passages)]
        entries = {}
        for n in range(cached // 20):
            facts = [f"{chance.choice(cast)} {chance.choice(VERBS)} the {word()}." for _ in range(20)]
            twee.append(f":: Old {n}\n{' '.join(facts)}")
            entries[f"Old {n}"] = [
                {"fact": f, "subject": f.split()[0], "type": "event", "evidence": [{"quote": f}]}
                for f in facts
            ]
        story = Path(folder, "story.twee")
        story.write_text("\n\n".join(twee))
        hashes = {name: passage.content_hash for name, passage in read_story([story]).passages.items()}
        stored = {
            n: {"content_hash": hashes[n], "model": model.model, "facts": f} for n, f in entries.items()
        }
        cache = {"meta": {"format_version": 1}, "passage_extractions": stored}
        Path(folder, "story-bible-cache.json").write_text(json.dumps(cache))
        model.chats.clear()
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        result = storybible(folder, "extract", "--story", story, *model.options)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    print(
        f"{title}: {seconds:.1f} s, for {len(model.chats):,} questions and {result['facts']:,} facts",
        flush=True,
    )


def main():
    model = FakeOllama()
    model.answer = reading(notes=notes)
    measure("One paragraph", model, 50)
    measure("A chapter of 16,000 words", model, 16_000)
    measure("A chapter of 32,000 words", model, 32_000)
    measure("20 passages beside 4,320 cached facts", model, 150, passages=20, cached=4320)
    measure("600 names", model, 600, names=600, passages=60)


if __name__ == "__main__":
    main()
