import pytest

import small_story
from sites import REPOSITORY
from small_story import FACTS, all_facts, fact

FIXTURE = (REPOSITORY / "tests/fixtures/canon-v1.yml").read_text()


def unmatched(site, canon):
    findings = small_story.write(site, canon=canon).json("check")["findings"]
    return [f for f in findings if f["code"] == "canon-unmatched"]


def test_the_first_canon_format_applies_whole(site):
    bible = small_story.write(site, canon=FIXTURE).build().bible()
    facts = all_facts(bible)
    assert facts["Wenna is a beekeeper."]["subject"] == "Wenna Penhale"
    assert "She keeps the bees." in site.text("characters/wenna-penhale")
    assert "Start" in site.text("places/the-orchard")
    assert [item["fact"] for item in bible["set_aside"]] == ["Piran holds the door."]
    assert facts["Piran fells the wolf."]["evidence"][0]["status"] == "verified"
    assert "The bees obey Wenna." in site.text("world-rules")
    assert bible["meta"]["routes"] == "3"
    assert bible["characters"]["Piran"]["zero_action_state"] == []


def test_an_alias_merges_two_entities_with_their_facts_and_passages(site):
    bible = small_story.write(site, canon="names:\n  Wenna:\n    aliases: Piran").build().bible()
    assert list(bible["characters"]) == ["Wenna"]
    assert {fact["subject"] for fact in all_facts(bible).values()} == {"Wenna"}
    assert len(bible["entities"][0]["passages"]) == 5


def test_an_ignored_name_loses_its_page_and_its_facts_are_counted(site):
    bible = small_story.write(site, canon="ignore: piran").build().bible()
    assert "Piran" not in bible["characters"]
    assert len(bible["set_aside"]) == 2


def test_a_fact_can_move_to_someone_else_and_survives_new_wording(site):
    canon = "correct:\n  - quote: Wenna wept\n    move_to: Wenna\n    type: Identity"
    for wording in ("The wolf cries.", "There is weeping."):
        small_story.write(site, [*FACTS, fact(wording, "left. Wenna wept.", "Dawn", "wolf")], canon=canon)
        assert wording in [f["fact"] for f in site.build().bible()["characters"]["Wenna"]["identity"]]


@pytest.mark.parametrize(
    ("canon", "line", "subject", "hint"),
    [
        ("names:\n  Wennna:\n    kind: place", 2, "Wennna", "“Wenna”?"),
        ("names:\n  Wenna:\n    aliases:\n      - Granny", 4, "Granny", "Wenna"),
        ("\nignore: [Zed]", 2, "Zed", ""),
        ("reject:\n  - flies to the moon", 2, "flies to the moon", ""),
        ("add:\n  - fact: Bees sing.\n    quote: the bees all sang", 3, "the bees all sang", ""),
        ("links:\n  Axe:\n    - Mornin", 3, "Mornin", "“Morning”?"),
        ("tension:\n  Ax: 3", 2, "Ax", "“Axe”?"),
    ],
)
def test_an_entry_that_matches_nothing_is_a_finding(site, canon, line, subject, hint):
    [finding] = unmatched(site, canon)
    assert (finding["line"], finding["subjects"]) == (line, [subject])
    assert hint in finding["message"]


@pytest.mark.parametrize(
    ("canon", "words"),
    [
        (
            "names:\n  Wenna:\n    sumary: x",
            "line 3: names › Wenna › sumary is not a key that belongs here. Did you mean",
        ),
        (
            "names:\n  Wenna: {}\n  Wenna: {}",
            "line 3: This cannot be read as YAML: “Wenna” is already given on line 2",
        ),
        ("tension:\n  Axe: 11", "line 2: tension › Axe should be less than or equal to 10"),
        ("correct:\n  - fact: wolf", "line 2: correct › item 1: say what to change"),
        ("names:\n\tWenna:", "line 2"),
        ("version: 2", "line 1: This file is in format 2"),
    ],
)
def test_a_mistake_is_reported_with_its_line(site, canon, words):
    result = small_story.write(site, canon=canon).run("check")
    assert result.exit_code == 2
    assert f"canon.yml, {words}" in result.stderr


@pytest.mark.parametrize(
    "canon", ["", "# only a comment\n", "names:\nreject:\n", "Names:\n  Wenna:\n    Kind: Character"]
)
def test_blanks_and_letter_case_are_forgiven(site, canon):
    assert unmatched(site, canon) == []
