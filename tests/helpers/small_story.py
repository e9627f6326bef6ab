"""A five-passage story with two routes, and helpers to write caches for it."""

TWEE = """\
:: StoryTitle
The Orchard

:: Start
Old Wenna kept the orchard. Everyone said that Wenna was a beekeeper, and that the bees obeyed her.
One night a wolf came over the wall, and Piran heard it.
[[Fetch the axe->Axe]]
[[Bar the door->Door]]

:: Axe
In the dark Piran killed the wolf with one blow.
[[Morning]]

:: Door
All night Piran held the door shut.
[[Dawn]]

:: Dawn
The wolf had eaten the honey and left. Wenna wept.
[[Morning]]

:: Morning
At last Wenna opened the gate.
"""


def fact(statement, quote, passage, subject=None, type="event", **more):
    evidence = [{"passage": passage, "quote": quote}]
    return {"fact": statement, "subject": subject, "type": type, "evidence": evidence, **more}


FACTS = [
    fact("Wenna is a beekeeper.", "Wenna was a beekeeper", "Start", "Wenna", "character_identity"),
    fact("Piran kills the wolf.", "Piran killed the wolf with one blow.", "Axe", "Piran"),
    fact("Piran holds the door.", "Piran held the door shut", "Door", "Piran"),
    fact("Wenna opens the gate.", "Wenna opened the gate", "Morning", "Wenna"),
]


def cache(facts=FACTS):
    entries = {}
    for item in facts:
        entry = entries.setdefault(item["evidence"][0]["passage"], {"model": "test", "facts": []})
        entry["facts"].append(item)
    return {"meta": {"format_version": 1}, "passage_extractions": entries, "categorized_facts": {}}


def write(site, facts=FACTS, twee=TWEE, canon=None):
    site.write("story/main.twee", twee)
    site.write("story-bible-cache.json", cache(facts))
    if canon is not None:
        site.write("canon.yml", canon)
    return site


def all_facts(bible):
    """Every fact in story-bible.json, by its statement."""
    groups = [bible["constants"], bible["variables"], *bible["characters"].values()]
    return {fact["fact"]: fact for group in groups for facts in group.values() for fact in facts}
