import pytest
from hypothesis import given
from hypothesis import strategies as st

import small_story
from small_story import FACTS, TWEE, all_facts, fact
from storybible.bible.deduplication import merge
from storybible.bible.model import Fact
from storybible.cache.model import FactType
from storybible.text.quotes import locate
from storybible.text.words import words


def test_categories_cross_nature_with_reach(site):
    lore = fact("The wolf loves honey.", "The wolf had eaten the honey", "Dawn", None, "world_rule")
    bible = small_story.write(site, [*FACTS, lore]).build().bible()
    found = {text: (fact["category"], fact["routes"]) for text, fact in all_facts(bible).items()}
    assert found["The wolf loves honey."] == ("constant", "1")
    assert found["Wenna opens the gate."] == ("constant", "2")
    assert found["Piran kills the wolf."] == ("variable", "1")
    assert (
        all_facts(bible)["Piran holds the door."]["condition"] == "After choosing “Bar the door” in “Start”"
    )
    assert [f["fact"] for f in bible["characters"]["Piran"]["zero_action_state"]] == ["Piran kills the wolf."]


def test_the_share_that_makes_a_constant_is_a_setting(site):
    bible = small_story.write(site).build(constant_share=0.5).bible()
    assert all_facts(bible)["Piran kills the wolf."]["category"] == "constant"


def test_a_happening_inside_a_condition_is_a_variable_even_on_every_route(site):
    twee = TWEE.replace("At last Wenna opened the gate.", "(if: $brave)[At last Wenna opened the gate.]")
    opened = all_facts(small_story.write(site, twee=twee).build().bible())["Wenna opens the gate."]
    assert opened["category"] == "variable"
    assert "$brave" in opened["condition"]


def test_evidence_has_the_storys_words_file_and_line(site):
    loose = fact("Piran strikes.", '"piran  KILLED the wolf"', "Axe", "Piran")
    [evidence] = all_facts(small_story.write(site, [loose]).build().bible())["Piran strikes."]["evidence"]
    assert (evidence["quote"], evidence["file"], evidence["line"]) == (
        "Piran killed the wolf",
        "story/main.twee",
        11,
    )


def test_duplicates_keep_all_their_evidence(site):
    again = fact("Wenna is the beekeeper", "Wenna wept", "Dawn", "Wenna", "character_identity")
    [merged] = small_story.write(site, [FACTS[0], again]).build().bible()["characters"]["Wenna"]["identity"]
    assert [evidence["passage"] for evidence in merged["evidence"]] == ["Start", "Dawn"]


@pytest.mark.parametrize(
    ("statements", "left"),
    [
        (["The mill is near the old stone bridge", "The mill is located near an old stone bridge."], 1),
        (["Ana carries her father's hunting knife", "Ana carries her father's sharp hunting knife"], 1),
        (["The mill by the river is haunted at night", "The mill by the river is not haunted at night"], 2),
        (["The mill by the river is haunted at night", "The mill by the river isn't haunted at night"], 2),
        (["Mr. Ashe owns the mill by the river", "Mrs. Ashe owns the mill by the river"], 2),
        (["The miller has 2 daughters in the city", "The miller has 3 daughters in the city"], 2),
        (["The miller has daughters in the big city", "The miller has two daughters in the big city"], 2),
        (["Ana is able to read the old script", "Ana is unable to read the old script"], 2),
        (["Ana owes a great deal to Una", "Una owes a great deal to Ana"], 2),
        ([f"Ana is the {age}sister of the miller's wife" for age in ("", "older ", "younger ")], 3),
    ],
)
def test_only_statements_that_mean_the_same_merge(statements, left):
    assert len(merge(Fact("", None, text, FactType.SETTING) for text in statements)) == left


@given(st.text("ab É'.,\n“雪", max_size=40), st.data())
def test_any_run_of_a_passages_words_is_found_there(prose, data):
    every = words(prose)
    start = data.draw(st.integers(0, len(every)))
    wanted = every[start : data.draw(st.integers(start, len(every)))]
    span = locate(" ".join(wanted), prose)
    assert (words(prose[slice(*span)]) if span else []) == wanted


def test_part_of_a_word_is_not_a_quote():
    assert locate("able to swim", "He was unable to swim.") is None
