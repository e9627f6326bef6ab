"""Whom a fact is about, what sort it is, and what it says in a form for programs."""

import pytest

from extractions import FILE, NAMES, entries
from readings import asked, noting, reading
from small_story import all_facts


def test_a_narrator_who_is_named_is_one_person(site, read):
    called = " ".join(f'"Come {where}, Marrec," said Ysolde.' for where in ("in", "up", "down"))
    read(
        f"I was a ferryman. I knew Ysolde. {called}", noting("The speaker was a ferryman.", "I knew Ysolde.")
    )
    bible = site.build().bible()
    assert {fact["subject"] for fact in all_facts(bible).values()} == {"Marrec"}
    assert set(bible["characters"]) == {"Marrec", "Ysolde"}


@pytest.mark.parametrize(
    ("claims", "canon", "subject"),
    [
        (["The kettle is black."], {}, None),
        (["The kettle is black.", "The kettle leaks."], {}, "kettle"),
        (["The kettle is black."], {"names": {"kettle": {"kind": "thing"}}}, "kettle"),
    ],
)
def test_an_unnamed_thing_needs_two_facts_or_the_author_to_get_a_page(site, read, claims, canon, subject):
    site.write("canon.yml", canon)
    read(" ".join(claims), noting(*claims, worth="fact", subject={"about": "The kettle"}, kind="thing"))
    bible = site.build().bible()
    assert all_facts(bible)[claims[0]].get("subject") == subject
    assert [entity["name"] for entity in bible["entities"]] == [subject] * bool(subject)


@pytest.mark.parametrize(
    ("claim", "about", "fact_type"),
    [
        ("Ysolde is forbidden wine.", "Ysolde", "character_identity"),
        ("The narrator is forbidden wine.", "The narrator", "character_identity"),
        ("A warden is forbidden wine.", "A warden", "world_rule"),
    ],
)
def test_what_holds_for_one_person_is_no_rule_of_the_world(site, read, claim, about, fact_type):
    read(f"{NAMES} I know it. {claim}", noting(claim, subject={"about": about, "rule": True}))
    assert all_facts(site.build().bible())[claim]["type"] == fact_type


def test_the_model_is_asked_whom_a_fact_is_about_only_if_no_name_opens_it(read, stand_in):
    claims = "Ysolde is tall.", "The best rower is Marrec."
    facts = read(" ".join((NAMES, *claims)), noting(*claims, subject={"about": "Marrec"}))["facts"]
    assert ([fact["subject"] for fact in facts], asked(stand_in, "subject")) == (
        ["Ysolde", "Marrec"],
        [claims[1]],
    )


@pytest.mark.parametrize(
    ("claim", "answers", "expected"),
    [
        ("Ysolde is sixty.", {"details": {"age": "sixty"}}, ("age", "sixty")),
        ("Ysolde is old.", {"details": {"age": "ninety"}}, (None, None)),
        ("Ysolde is a miller.", {"details": {"role": "miller"}}, ("job", "miller")),
        ("Ysolde is long dead.", {"details": {"dead": True}, "truth": "Yes"}, ("alive", "no")),
        ("Ysolde is Marrec's sister.", {}, ("sister of", "Marrec")),
        (
            "Ysolde is Marrec's aunt.",
            {"truth": lambda _, said: "No" if " of " in said else "Yes"},
            (None, None),
        ),
        ("Ysolde drowns.", {"deed": "killed", "truth": "Yes"}, ("alive", "no")),
        (
            "Ysolde kills Marrec.",
            {"deed": "killed"},
            (None, None),
        ),
    ],
)
def test_an_attribute_is_kept_only_if_the_statement_has_it(site, read, claim, answers, expected):
    read(f"{NAMES} {claim}", noting(claim, **answers))
    fact = all_facts(site.build().bible())[claim]
    assert (fact["subject"], fact.get("attribute"), fact.get("value")) == ("Ysolde", *expected)


@pytest.mark.parametrize(
    ("prose", "mark"),
    [
        ('"It is late. The mill is haunted," said Marrec.', "Marrec’s word"),
        ("— The mill is haunted, said Marrec.", "Marrec’s word"),
        ('"Go," said Marrec.\n"Why?" said Ysolde.\n"The mill is haunted."', "Marrec’s word"),
        ('"The mill is haunted."', "a character’s word"),
        ('"Hush," said Marrec, for the mill is haunted.', None),
    ],
)
def test_what_only_speech_tells_is_marked_as_someones_word(site, read, prose, mark):
    read(f"{NAMES}\n{prose}", noting("The mill is haunted.", subject={"about": "The mill"}))
    page = site.build().text("passages/start")
    assert (mark in page) if mark else ("’s word" not in page)


def test_a_deed_gives_who_has_what_and_a_date_gives_the_scene(site, model):
    told = "Marrec hands Ysolde the oar. In 1850 Ysolde rowed away. Marrec hands it over."
    site.write(FILE, f":: Start\n{told}\n:: Quay\n{NAMES}")
    parties = {
        "oar": {"who": "Marrec", "what": "the oar", "to": "Ysolde"},
        "over": {"who": "Marrec", "what": "it", "to": ""},
    }
    model.answer = reading(
        deed=lambda text, _: "gives" if "hands" in text else "other",
        parties=lambda text, _: parties[text.strip(".").split()[-1]],
        date="Yes",
        subject={"about": "Ysolde"},
    )
    site.run("extract")
    keys = ("attribute", "value", "related", "when")
    assert [[fact.get(key) for key in keys] for fact in entries(site)["Start"]["facts"]] == [
        ["loses", "the oar", "Ysolde", None],
        [None, None, None, "1850"],
        [None, None, None, None],
    ]


def test_a_pronoun_is_nobodys_page_and_the_player_has_one(site, read):
    claims = "She is a miller.", "You are a rower.", "The protagonist is tall."
    entry = read("She was a miller. You were a rower. You were tall.", noting(*claims, worth="fact"))
    assert [note["fact"] for note in entry["set_aside"]] == [claims[0]]
    assert [len(person["identity"]) for person in site.build().bible()["characters"].values()] == [2]


def test_a_first_name_that_only_the_model_uses_is_the_same_person(read):
    entry = read('"No," said Corwin Pike. "Yes," said Pike. Pike was rich.', noting("Corwin is rich."))
    assert entry["facts"][0]["subject"] == "Corwin Pike"


@pytest.mark.parametrize(("long_ago", "fact_type"), [("Yes", "timeline"), ("No", "character_identity")])
def test_the_past_tense_alone_does_not_make_a_fact_history(read, long_ago, fact_type):
    answer = noting("Ysolde was at sea.", details={"past": True}, history=long_ago)
    assert read(f"{NAMES} Ysolde was at sea.", answer)["facts"][0]["type"] == fact_type


def test_a_report_is_no_rule_though_the_model_first_calls_it_one(read):
    claim = "The carts are blue."
    answer = noting(claim, subject={"about": "The carts", "rule": True}, worth="fact", rule="report")
    assert [fact["type"] for fact in read(f"{NAMES} {claim}", answer)["facts"]] == ["character_identity"]


@pytest.mark.parametrize(
    ("about", "kept"), [("The boy", 0), ("The boy's coat", 0), ("The boy’s coat", 0), ("The mill's door", 1)]
)
def test_nothing_is_filed_under_someone_who_could_be_anyone(read, about, kept):
    claim = f"{about} is wet."
    entry = read(f"{NAMES} {claim}", noting(claim, worth="fact", subject={"about": about}))
    assert (len(entry["facts"]), len(entry.get("set_aside", []))) == (kept, 1 - kept)
