"""Who is who, from the whole story's evidence, through the real commands."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.names.finding import find_names

FILLER = "The rain went on, and nothing else was heard in the house. " * 60


def pages(site, *chapters):
    for number, text in enumerate(chapters, 1):
        site.write(f"story/{number}.md", text)
    return {each["name"]: each for each in site.json("inspect")["names"]}


def doubts(site):
    return [f["subjects"] for f in site.json("inspect")["findings"] if f["code"] == "same-person"]


def test_a_page_is_titled_as_the_story_usually_calls_them(site):
    text = "Mr. Ashby bowed. " * 30 + "Marlow Ashby signed it. Sir Odo Quill sat. " + "Sir Odo slept. " * 3
    assert set(pages(site, text)) == {"Mr. Ashby", "Sir Odo Quill"}


def test_a_mother_is_not_her_daughter(site):
    text = 'Edith Quill came in. Edith sat. "Sit up, Edith," said Mrs. Quill. Mrs. Quill sighed.'
    assert set(pages(site, text)) == {"Edith Quill", "Mrs. Quill"}
    assert doubts(site) == []


def test_a_father_is_not_his_son(site):
    talk = '"Sit," said Mr. Quill, who was fond of George. "I will," said George, and he sat.\n\nIt grew dark.\n\n'
    assert set(pages(site, f"George Quill came in. {talk * 3}")) == {"George Quill", "Mr. Quill"}


def test_a_title_that_several_sisters_have_goes_to_none_of_them_unasked(site):
    text = (
        "The Miss Quills came. The Miss Quills left. Clara Quill sang. " + "Clara sat. Miss Quill stood. " * 5
    )
    assert pages(site, text)["Clara Quill"]["aliases"] == ["Clara"]


@pytest.mark.parametrize("other", ["Marian", "Marius Neri"])
def test_a_name_that_only_begins_alike_is_someone_else(site, other):
    assert pages(site, f'Mary ran. Mary hid. Mary slept.\n\n"Wait, {other}!"')["Mary"]["aliases"] == []


def test_two_names_are_one_person_if_one_answers_to_the_other(site):
    talk = '"Will you stay, Miss Tarn?" said Odo.\n\n"I will," said Edith, and she sat.\n\n'
    people = [{name, *each["aliases"]} for name, each in pages(site, talk * 8).items()]
    assert people == [{"Edith", "Miss Tarn"}, {"Odo"}]


def test_a_spelling_that_sisters_share_is_resolved_where_it_stands(site):
    sisters = "Edith Quill sang, and she was glad. Clara Quill read, and she was not. "
    both = sisters + "Edith laughed. Clara frowned. " * 30 + "\n\nSomebody asked for Miss Quill."
    found = pages(
        site, both, "Miss Quill had a cold. It was a long winter for all of them, but Clara bore it."
    )
    assert {name: each["passages"] for name, each in found.items()} == {
        "Edith Quill": ["1"],
        "Clara Quill": ["1", "2"],
    }
    [shared] = site.json("inspect")["candidates"]
    assert (shared["name"], shared["passages"]) == ("Miss Quill", ["1"])
    assert sorted(shared["may_be"]) == ["Clara Quill", "Edith Quill"]
    assert "but the story shows too little to be sure" in site.build().text("characters/miss-quill")


def test_a_latecomer_does_not_take_over_an_old_name(site):
    found = pages(site, f"Mary played. {FILLER}\n\n" * 12, "It was said that Mary King had freckles.")
    assert set(found) == {"Mary", "Mary King"}


NICKNAME = "Margaret ran. Margaret hid. Margaret slept. Peggy crossed the yard."


def test_a_doubtful_join_is_offered_with_the_lines_that_make_it(site):
    assert "Peggy" not in pages(site, NICKNAME)["Margaret"]["aliases"]
    assert doubts(site) == [["Peggy", "Margaret"]]
    review = site.build().html("review")
    assert "Peggy crossed the yard." in review
    site.write("canon.yml", html.unescape(re.search(r">(names:.*?)</pre>", review, re.S)[1]))
    assert pages(site)["Margaret"]["aliases"] == ["Peggy"]
    assert doubts(site) == []


@pytest.mark.parametrize(
    "canon",
    [
        {"names": {"Peggy": {}, "Margaret": {}}},
        {"accepted": [{"finding": "same-person", "subject": "Peggy"}]},
    ],
)
def test_an_author_can_say_that_they_are_two(site, canon):
    site.write("canon.yml", canon)
    assert pages(site, NICKNAME)["Margaret"]["aliases"] == []
    assert doubts(site) == []


def test_a_canon_entry_with_no_kind_keeps_that_of_the_most_used_name(site):
    site.write("canon.yml", {"names": {"Tarnby": {"aliases": ["Edith"]}}})
    text = '"No," said Edith. Edith sat. Edith rose. There was no pride in Tarnby.'
    assert pages(site, text)["Tarnby"]["kind"] == "character"


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (
            "They drank at the Coach and Horses, and slept in the Coach and Horses.",
            {"Coach and Horses": "place"},
        ),
        ("Odo poured the Lapsang Souchong. It was good, for Lapsang Souchong.", {"Odo": "character"}),
        ("Odo ran. Odo hid. We read Odo & Edith.", {"Odo": "character"}),
        (
            "They met at Randalls, and dined at Randalls. Randall smiled.",
            {"Randalls": "place", "Randall": "character"},
        ),
        ("We lived in Tarnby, and taught in Tarnby School.", {"Tarnby": "place", "Tarnby School": "place"}),
        ("We lived in Tarnby Hall. It was cold in Tarnby.", {"Tarnby Hall": "place"}),
        ('"He is at 4 Cable Street, Tarnby."', {"Cable Street": "place"}),
        ("Mr. Bates bowed. Mr. Bates left, with all the Bateses.", {"Mr. Bates": "character"}),
    ],
)
def test_junk_is_kept_out_of_the_cast(text, kinds):
    assert {name.name: name.kind for name in find_names({"A": text}) if not name.is_doubtful} == kinds


SPELLINGS = [
    "Edith",
    "Edith Quill",
    "Miss Quill",
    "Mr. Quill",
    "Mrs. Quill",
    "Quill",
    "Odo",
    "Odo Quill",
    "Edie",
]
SENTENCES = ["{} ran.", '"Go," said {}.', '"Stay, {}."', "We saw {}.", "{} and Wren left."]


@given(st.lists(st.tuples(st.sampled_from(SENTENCES), st.sampled_from(SPELLINGS)), max_size=20))
def test_no_spelling_is_lost_or_has_two_owners_and_no_man_is_his_wife(sentences):
    names = find_names({"A": "\n".join(sentence.format(name) for sentence, name in sentences)})
    owners = [(spelling, name.name) for name in names for spelling in (name.name, *name.aliases)]
    assert len(dict(owners)) == len(owners)
    assert {name for _, name in sentences} - {"Quill"} <= dict(owners).keys()
    titled = [owner for spelling, owner in owners if spelling in ("Mr. Quill", "Mrs. Quill", "Miss Quill")]
    assert len(set(titled)) == len(titled)
    assert {other.name for name in names for other in name.namesakes} <= {name.name for name in names}


@pytest.mark.parametrize(
    "link", [", known to her friends as “{}”,", " (otherwise {}),", ", whom everybody called {},"]
)
def test_a_name_that_the_story_gives_as_someones_is_theirs(site, link):
    text = f"Edith Quill{link.format('Tansy')} came in. " + '"Sit," said Tansy. Tansy sat. ' * 3
    assert [sorted([name, *page["aliases"]]) for name, page in pages(site, text).items()] == [
        ["Edith Quill", "Tansy"]
    ]


def test_a_married_name_that_the_story_gives_is_joined(site):
    text = "Miss Quill, now Mrs. Ashby, came in. " + '"Sit," said Mrs. Ashby. ' * 3
    assert pages(site, text)["Mrs. Ashby"]["aliases"] == ["Miss Quill"]


def test_a_relatives_other_name_is_not_theirs(site):
    text = 'She was the sister of Edith Quill, known as Tansy. "Sit," said Tansy. "No," said Edith.'
    assert set(pages(site, text)) == {"Edith Quill", "Tansy"}


def test_another_name_is_only_offered_if_the_two_talk_together(site):
    talk = '"Sit," said Tansy.\n\n"No," said Edith Quill.\n\n' * 3
    assert set(pages(site, f"Edith Quill, alias Tansy, came in.\n\n{talk}")) == {"Edith Quill", "Tansy"}
    assert [set(each) for each in doubts(site)] == [{"Edith Quill", "Tansy"}]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Mr. George Quill came in. " + "George sat. " * 9 + "They spoke of Sir George.", "George Quill"),
        ('"Sit, William," said Edith. ' * 3 + FILLER * 2 + "She had read of Bill Sikes.", "William"),
    ],
    ids=["another title", "a nickname far away"],
)
def test_a_passing_namesake_is_not_joined(site, text, name):
    assert {"Sir George", "Bill Sikes"}.isdisjoint(pages(site, text)[name]["aliases"])


@pytest.mark.parametrize(
    "text",
    [
        '"Sit," said the German. "Now," said the German. He read a German book.',
        "They feared the General Strike.",
        '"You have not used Pear\'s soap," he said.',
    ],
)
def test_what_only_looks_like_a_persons_name_has_no_page(site, text):
    assert [page for page in pages(site, text).values() if page["kind"] == "character"] == []


def test_a_name_and_its_short_form_that_alternate_are_offered_and_never_meet(site):
    scene = '"Sit," said Roberta.\n\n"No," said Tom.\n\nIt rained.\n\nIt hailed.\n\n'
    scene += '"Go," said Bobbie.\n\n"No," said Tom.'
    assert {"Roberta", "Bobbie"} <= set(pages(site, *[f"{scene}\n\n{FILLER}"] * 12))
    assert [set(each) for each in doubts(site)] == [{"Roberta", "Bobbie"}]
    page = site.build().text("characters/roberta")
    assert ("most often with Tom." in page, "may be the same person as Bobbie" in page) == (True, True)


def test_a_pet_name_is_offered_to_whoever_answers_to_it(site):
    talk = '"Come on, Phil," said Tom.\n\n"I am coming," said Phyllis. Phyllis ran.\n\nIt rained.\n\n'
    pages(site, talk * 12)
    assert doubts(site) == [["Phil", "Phyllis"]]


def test_a_mother_keeps_her_page_beside_a_passing_mother_goose(site):
    text = '"Sit," said Mother. Tom gave Mother his hand. ' * 15 + "He had read Mother Goose."
    assert pages(site, text)["Mother"]["aliases"] == []


def test_a_ship_is_no_character_however_much_she_does(site):
    text = "Then the Gnat dived, and she rolled. Tom slept in the Gnat. Soon the Gnat surfaced. " * 10
    assert pages(site, text)["Gnat"]["kind"] != "character"


def test_a_world_that_people_live_on_is_no_character(site):
    text = (
        "Tom flew to Marva. He had a wife on Marva. Tom spoke to Marva's council, and came back to Marva. "
        * 10
    )
    assert pages(site, text)["Marva"]["kind"] != "character"
