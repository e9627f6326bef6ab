"""What a character's page says, with a model's facts, with none, and with an older tool's."""

import re

import pytest

import small_story
from small_story import FACTS, fact

TWEE = """\
:: Start
Wenna was nineteen years old. Piran was Wenna's brother. Wenna carried Jago's knife.
"We must go before the tide turns," said Wenna. "Tell Jago that we are leaving, Piran."
[[Sail->Storm]] [[Walk->Road]] [[Stay->Hearth]]

:: Storm
"Hold on to the mast," said Piran. Piran drowned.
[[Swim->Beach]] [[Drift->Rocks]]

:: Beach
Wenna crawled up the sand.

:: Rocks
Wenna woke on a ledge.

:: Road
"You took your time," said Jago. Jago laughed.

:: Hearth
Wenna and Piran sat by the fire.
"""


def test_with_no_model_it_says_who_they_are_and_how_they_end(site):
    site.write("story/main.twee", TWEE)
    wenna, piran = (site.build().text(f"characters/{name}") for name in ("wenna", "piran"))
    assert all(
        words in wenna for words in ("Age 19", "Brother Piran", "First seen Start", "most often with Piran")
    )
    assert (
        '"We must go before the tide turns,"' in wenna
        or "Tell Jago" in wenna.partition("In their own words")[2]
    )
    assert "Dead in 2 of 4 endings Ending The last that is told Beach · Rocks Piran drowned." in piran
    assert re.search("There at the end in 1 of 4 endings .* Hearth Wenna and Piran sat by the fire", piran)
    assert re.search("Last seen earlier in 1 of 4 endings .* Road ", piran)
    assert site.broken_links() == []


def test_being_there_is_told_from_being_mentioned(site):
    site.write("story/main.twee", TWEE)
    jago = site.build().text("characters/jago")
    assert "Where they appear Road Where else they are named Start" in jago
    assert "Only named on the way there in 3 of 4 endings" in jago
    assert "Who they meet" not in jago


def test_a_fact_is_printed_once_and_never_beside_its_own_words(site):
    more = [
        fact("Piran is a light sleeper.", "Piran heard it", "Start", "Piran", "character_identity"),
        fact("Piran is a woodsman.", "with one blow", "Axe", "Piran", "character_identity"),
        fact("All night, Piran held the door shut", "All night Piran held the door shut.", "Door", "Piran"),
    ]
    small_story.write(site, [*FACTS, *more]).build()
    piran = site.text("characters/piran")
    assert [piran.count(each["fact"]) for each in (*FACTS[1:3], *more[:2])] == [1, 1, 1, 1]
    assert "All night Piran held" in piran
    assert "All night, Piran" not in piran
    assert "If the reader does nothing" in piran
    assert "zero action" not in piran


def old_cache(**entities):
    def listed(facts):
        return [
            {"name": name, "facts": [{"fact": said, "evidence": quote} for said, quote in told]}
            for name, told in facts.items()
        ]

    return {
        "passage_extractions": {
            "Start": {"entities": {kind: listed(each) for kind, each in entities.items()}}
        }
    }


def test_an_older_tools_slips_are_doubted_and_nothing_is_lost(site):
    site.write("story/main.twee", small_story.TWEE)
    characters = {
        "Wenna": [
            ("is a beekeeper", "Wenna was a beekeeper"),
            ("is a famous sailor", "Old Wenna kept the orchard"),
        ],
        "Piran": [
            ("fetches a weapon", "[[Fetch the axe->Axe]]"),
            ("listens", "and Piran heard [[them->Axe]]"),
        ],
        "Everyone": [("is a gossip", "Everyone said that")],
    }
    site.write(
        "story-bible-cache.json",
        old_cache(characters=characters, locations={"Dawn": [("is a place", "Dawn")]}),
    )
    site.build()
    assert [entity["name"] for entity in site.bible()["entities"]] == ["Piran", "Wenna"]
    assert "Everyone is a gossip" in site.text("characters/everyone")
    assert "the name of a passage" in site.text("places/dawn")
    assert all(words in site.text("set-aside") for words in ("Piran fetches a weapon", "Dawn is a place"))
    assert "and Piran heard them" in site.text("characters/piran")
    wenna = site.text("characters/wenna")
    assert "famous sailor the quote may not say this" in wenna
    assert wenna.count("the quote may not say this") == 1


def test_the_real_storys_old_cache_has_no_junk_in_its_cast(site, corpus):
    site.build(story=corpus / "nanowrimo/story", cache=corpus / "nanowrimo/caches/I.json")
    names = {entity["name"].casefold() for entity in site.bible()["entities"]}
    assert names.isdisjoint({"no one", "luck", "thirteen people", "tallest", "day 18 keb", "day 27 keb"})
    assert {"javlyn", "terence", "nivek", "cave"} <= names
    assert re.search(r"There at the end in 3\d of 35 endings", site.text("characters/javlyn"))
    pages = list(site.out.rglob("index.html"))
    assert max(page.stat().st_size for page in pages) < 150_000
    quotes = (quote for page in pages for quote in re.findall('sb-quote"><span>([^<]*)', page.read_text()))
    assert [quote for quote in quotes if "&#91;&#91;" in quote] == []


@pytest.mark.parametrize("subject", ["Wenna", "Wennna"])
def test_a_misspelling_that_is_corrected_goes_with_no_model(site, subject):
    slipped = small_story.TWEE.replace("Wenna wept.", "Wennna wept.")
    cache = small_story.cache([*FACTS, fact("Wennna weeps.", "Wennna wept.", "Dawn", subject)])
    cache["passage_extractions"]["Dawn"] |= {
        "content_hash": "0",
        "entities": [{"name": "Wennna", "kind": "character"}],
    }
    site.write("story-bible-cache.json", cache)
    site.write("story/main.twee", slipped)
    assert "name-typo" in {finding["code"] for finding in site.json("check")["findings"]}
    site.write("story/main.twee", small_story.TWEE)
    site.build()
    assert [
        p for p in site.out.rglob("*.*") if "wennna" in f"{p} {p.read_text(errors='ignore')}".lower()
    ] == []
    assert "Wenna weeps." in site.text("characters/wenna")
    assert "unverified" not in site.text("characters/wenna")


def test_the_first_sight_of_someone_is_one_that_a_reader_can_have(site):
    site.write(
        "story/main.ink",
        """VAR testing = false
        {testing: -> cellar}
        -> yard
        === yard ===
        You cross the yard.
        * [Knock] -> hall
        === hall ===
        "It is the truth, Jago." Jago bolted the door. Jago sighed.
        * [Go down] -> cellar
        === cellar ===
        "Mind the step," said Jago.
        -> END
        """,
    )
    opening = site.build().text("characters/jago").partition("What becomes")[0]
    assert "First seen hall" in opening
    assert "Jago bolted the door." in opening
