"""`storybible check` with no model, on whole novels: untouched, and with plain contradictions planted at random.

python benchmarks/plain_checks.py --fetched clones
"""

import argparse
import random
import re
import tempfile
from pathlib import Path

from harness import storybible
from novels import SEALED, Novel

PLANTS = (
    ("{} had blue eyes.", "{}'s brown eyes were tired."),
    ("{}'s hair was red.", "{} had long black hair."),
    ("{} was twenty years old.", "{} was thirty-five years old."),
)
PEOPLE = 3


def planted(text, names, chance):
    """Return the text with each pair's sentences as paragraphs of their own, and the pairs."""
    paragraphs = text.split("\n\n")
    pairs = [[sentence.format(name) for sentence in pair] for name in names for pair in PLANTS]
    for sentence in (sentence for pair in pairs for sentence in pair):
        paragraphs.insert(chance.randrange(len(paragraphs) // 50, len(paragraphs)), sentence)
    return "\n\n".join(paragraphs), pairs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fetched", type=Path, required=True)
    fetched, chance = parser.parse_args().fetched, random.Random(2)
    for novel in (Novel(name, fetched) for name in SEALED):
        with tempfile.TemporaryDirectory() as folder:
            untouched = storybible(folder, "check", "--story", novel.file)["findings"]
            cast = storybible(folder, "inspect", "--story", novel.file)["names"]
            text = novel.file.read_text(encoding="utf-8")
            people = [name["name"] for name in cast if name["kind"] == "character"]
            people.sort(key=lambda name: len(re.findall(rf"\b{re.escape(name)}\b", text)))
            text, pairs = planted(text, people[-PEOPLE:], chance)
            (Path(folder) / "novel.txt").write_text(text, encoding="utf-8")
            findings = storybible(folder, "check", "--story", "novel.txt")["findings"]
        quoted = {quote["quote"] for finding in findings for quote in finding["quotes"]}
        missed = [pair for pair in pairs if quoted.isdisjoint(pair)]
        print(
            f"{novel.name}: {len(untouched)} findings; {len(pairs) - len(missed)}/{len(pairs)} found", missed
        )


if __name__ == "__main__":
    main()
