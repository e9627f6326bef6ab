"""A three-passage story to extract, and ways to see what became of it."""

import json

from comparisons import CACHE

QUAY, MILL, FORD = "Marrec was a ferryman.", "Ysolde was Marrec's sister.", "Ysolde sold the boat."
STORY = f":: Start\n{QUAY}\n[[Mill]]\n[[Ford]]\n\n:: Mill\n{MILL}\n\n:: Ford\n{FORD}\n"
NAMES = "Everyone knew Marrec, and everyone knew Ysolde."
FILE = "story/story.twee"
BACKUP = "story-bible-cache.backup.json"


def counts(site, *options):
    result = site.json("extract", *options)
    return result["extracted"], result["unchanged"], result["failed"]


def entries(site):
    return json.loads((site.root / CACHE).read_text(encoding="utf-8"))["passage_extractions"]


def facts(site):
    return {name: [fact["fact"] for fact in entry["facts"]] for name, entry in entries(site).items()}


def chapter(edited=None):
    paragraphs = (
        f"Marrec counted {n} eels. "
        + ("The tide turned. " if n == edited else "")
        + f"It rained for {n} days"
        + " on and on" * 30
        + "."
        for n in range(60)
    )
    return ":: Start\n" + "\n\n".join(paragraphs)
