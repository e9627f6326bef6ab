import json
import re

import jsonschema
import pytest

from small_story import TWEE, all_facts
from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon
from storybible.cache.freshness import passage_id
from storybible.cache.parser import read_cache
from storybible.text.words import folded

QUOTE = "Wenna was a beekeeper"


def old_cache(site, entries, **more):
    site.write("story/main.twee", TWEE)
    site.write("story-bible-cache.json", {"passage_extractions": entries, **more})
    return all_facts(site.build().bible())


@pytest.mark.parametrize(
    ("evidence", "passages"),
    [
        (QUOTE, ["Start"]),
        ([QUOTE, "Piran held the door"], ["Start", "Door"]),
        ([{"passage": "Start", "quote": QUOTE}], ["Start"]),
        ([{"passage": passage_id("Dawn"), "quote": "Wenna wept"}], ["Dawn"]),
        (f'"{QUOTE}" and "Piran held the door"', ["Start", "Door"]),
        (None, []),
    ],
)
def test_every_form_of_evidence_finds_its_passage(site, evidence, passages):
    stored = {"fact": "Wenna keeps bees", "type": "character_identity", "evidence": evidence}
    shown = old_cache(site, {"path-0a1b2c3d": {"facts": [stored]}})["Wenna keeps bees"]
    assert [e["passage"] for e in shown["evidence"] if e["status"] == "verified"] == passages
    assert "Wenna keeps bees" in site.text("characters/wenna")


def test_an_entitys_fragments_become_sentences_of_the_right_nature(site):
    fragments = ["is a beekeeper", "was stung by a bee", "Orchard keeper", "is a character in the story"]
    shown = old_cache(site, {"Start": {"entities": {"characters": [{"name": "Wenna", "facts": fragments}]}}})
    assert {text: fact["nature"] for text, fact in shown.items()} == {
        "Wenna is a beekeeper": "lasting",
        "Wenna was stung by a bee": "happening",
        "Wenna: Orchard keeper": "lasting",
    }
    assert "Wenna is a character in the story" in site.text("set-aside")


def test_facts_held_only_in_the_aggregate_view_are_shown(site):
    view = {
        "constants": {"world_rules": [{"fact": "Bees obey", "evidence": "the bees obeyed her"}]},
        "characters": {"Piran": {"variables": [{"fact": "Becomes king", "condition": "If he is brave"}]}},
    }
    shown = old_cache(site, {}, categorized_facts=view)
    assert "Bees obey" in site.text("world-rules")
    assert (shown["Becomes king"]["subject"], shown["Becomes king"]["condition"]) == (
        "Piran",
        "If he is brave",
    )


@pytest.mark.parametrize("shape", [*"ABCDEFGHI", "empty"])
def test_no_fact_of_a_real_cache_is_lost(corpus, shape):
    path = corpus / f"nanowrimo/caches/{shape}.json"
    raw = []
    for entry in json.loads(path.read_text())["passage_extractions"].values():
        entities = [entity for group in entry.get("entities", {}).values() for entity in group]
        raw += [fact for holder in (entry, *entities) for fact in holder.get("facts", [])]
    cache = read_cache(path)
    kept = "".join(
        folded(f.fact) for e in cache.passage_extractions.values() for f in (*e.facts, *e.set_aside)
    )
    assert all(folded(fact if isinstance(fact, str) else fact["fact"]) in kept for fact in raw)
    bible = assemble(None, None, cache, Canon())
    assert len(bible.facts) + bible.merged + len(bible.set_aside) == bible.stored >= len(raw)


@pytest.fixture
def schema(corpus):
    spec = (corpus.parent / "specs/story-bible.md").read_text()
    return json.loads(re.search(r'```json\n(\{\n  "\$schema".*?)```', spec, re.DOTALL)[1])


@pytest.mark.parametrize("shape", [*"ABCDEFGHI", "empty"])
def test_each_real_cache_builds_alone(site, corpus, schema, shape):
    site.build(cache=corpus / f"nanowrimo/caches/{shape}.json")
    jsonschema.validate(site.bible(), schema)
    assert ("Javlyn" in site.bible()["characters"]) == (shape != "empty")
    assert not {"If", "Unknown"} & site.bible()["characters"].keys()


def test_the_real_story_knows_its_names_and_branches(site, corpus, schema):
    real = corpus / "nanowrimo"
    site.build(
        story=real / "story",
        cache=real / "caches/I.json",
        simulations=corpus / "simulations/seed_1.nf-viz.json",
    )
    bible = site.bible()
    jsonschema.validate(bible, schema)
    assert len(next(e for e in bible["entities"] if e["name"] == "Nivek")["passages"]) == 19
    killings = [
        fact
        for text, fact in all_facts(bible).items()
        if re.search("(monster|creature).*(killed|slain)", text)
    ]
    assert len(killings) >= 4
    assert {fact["category"] for fact in killings} == {"variable"}
    assert site.broken_links() == []
    assert max(page.stat().st_size for page in site.out.rglob("*.html")) < 300_000
