"""What becomes of a model's claims, from the command to the pages."""

import json
import math
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comparisons import CACHE
from extractions import chapter, entries
from ollama_servers import chat_reply
from readings import asked, noting, question_in, reading
from sites import HOSTILE
from small_story import all_facts
from storybible.llm.extract.pieces import PIECE_BYTES, pieces_of
from storybible.llm.extract.reasons import Reason
from storybible.story.model import Passage

FILE = "story/story.twee"
NAMES = "Everyone knew Marrec, and everyone knew Ysolde."


@pytest.fixture
def read(site, stand_in):
    def read(prose, answer, *options):
        site.write(FILE, f":: Start\n{prose}")
        stand_in.answer = answer
        assert site.json("extract", *options)["failed"] == 0
        return json.loads((site.root / CACHE).read_text(encoding="utf-8"))["passage_extractions"]["Start"]

    return read


def yes(chance):
    rivals = [{"token": token, "logprob": math.log(p)} for token, p in (("Yes", chance), ("No", 1 - chance))]
    word = "Yes" if chance > 0.5 else "No"
    return chat_reply(word, logprobs=[{"token": word, "top_logprobs": rivals}], done_reason="length")


@pytest.mark.parametrize(
    ("prose", "claim", "subject", "quote"),
    [
        (
            "It rained. The boat was sold by Ysolde. Night fell.",
            "Ysolde sold the boat.",
            "Ysolde",
            "The boat was sold by Ysolde.",
        ),
        (
            "It rained. Ysolde came in. She was sixty. Night fell.",
            "Ysolde is sixty.",
            "Ysolde",
            "Ysolde came in. She was sixty.",
        ),
        (
            "Il pleuvait. Le père de Jeanne était forgeron.",
            "Le père de Jeanne est forgeron.",
            "Le père de Jeanne",
            "Le père de Jeanne était forgeron.",
        ),
        ("下雨了。阿明是村里的铁匠。天黑了。", "阿明是铁匠。", "阿明", "阿明是村里的铁匠。"),
    ],
)
def test_a_claim_gets_the_sentences_that_bear_it_out(read, prose, claim, subject, quote):
    (fact,) = read(prose, noting(claim, worth="fact", subject={"about": subject}))["facts"]
    assert (fact["fact"], fact["evidence"][0]["quote"]) == (claim, quote)


@pytest.mark.parametrize(("for_the_quote", "kept"), [("Yes", 1), ("No", 0)])
def test_a_yes_with_no_likelihood_must_be_given_for_the_quote_too(read, for_the_quote, kept):
    prose = "Rain fell. Night came. Dogs barked. Owls flew. Ysolde sold the boat."
    answer = noting(
        "Ysolde sells the boat.", truth=lambda text, _: "Yes" if "Rain" in text else for_the_quote
    )
    assert len(read(prose, answer)["facts"]) == kept


@pytest.mark.parametrize(
    ("claim", "answers", "reason"),
    [
        ("Ysolde sold a boat.", {"truth": "No"}, Reason.NOT_BORNE_OUT),
        ("Ysolde sold a boat.", {"truth": yes(0.6)}, Reason.NOT_BORNE_OUT),
        ("Ysolde is a widow.", {}, Reason.NO_QUOTE),
        ("Ysolde sold the boat to Yusra.", {}, Reason.NO_QUOTE),
        ("The narrator sold the boat.", {}, Reason.NO_QUOTE),
        ("Ysolde sighed.", {"worth": "trivia"}, Reason.MINOR),
        ("Night fell.", {"subject": {"about": "a stranger"}}, Reason.UNCLEAR),
        ("She sighed.", {"worth": "fact"}, Reason.UNCLEAR),
        ("Yusra sold the boat.", {"worth": "fact", "subject": {"about": "Yusra"}}, Reason.UNCLEAR),
        ("The story is about a boat.", {}, Reason.NO_QUOTE),
        ("Ysolde sighed" + " and sighed" * 20, {}, Reason.TOO_LONG),
    ],
)
def test_any_other_is_set_aside_with_its_reason(read, claim, answers, reason):
    entry = read(
        f"{NAMES} Ysolde sold the boat. She sighed. It rained. Night fell.", noting(claim, **answers)
    )
    assert (entry["facts"], [(s["fact"], s["reason"]) for s in entry["set_aside"]]) == ([], [(claim, reason)])


def test_no_sentence_becomes_a_fact_unless_the_model_claims_it(read):
    assert read("Ysolde was nineteen years old. Her eyes were grey.", noting())["facts"] == []


def test_a_name_is_asked_about_once_where_a_reader_first_meets_it(site, stand_in):
    site.write(FILE, f":: Quay\n{NAMES} Night fell.\n:: Start\n{NAMES} Marrec rowed.\n[[Quay]]")
    stand_in.answer = noting()
    site.run("extract")
    assert asked(stand_in, "kind") == [f"{NAMES} Marrec rowed."] * 2


@pytest.mark.parametrize(
    ("other_way_in", "subjects"), [("", ["Ysolde"]), (":: Ford\nMarrec swam.\n[[Mill]]", [])]
)
def test_a_passage_that_opens_with_she_gets_the_name_from_the_only_one_before(
    site, stand_in, other_way_in, subjects
):
    start = f":: Start\n{NAMES} Ysolde knocked. It rained.\n[[Mill]] {'[[Ford]]' * bool(other_way_in)}"
    site.write(FILE, f"{start}\n:: Mill\nShe was a miller.\n{other_way_in}")
    stand_in.answer = noting("Ysolde is a miller.")
    site.run("extract")
    found = entries(site)["Mill"]["facts"]
    assert [(f["subject"], f["evidence"][0]["quote"]) for f in found] == [
        (s, "She was a miller.") for s in subjects
    ]


def test_a_narrator_who_is_named_is_one_person(site, read):
    called = " ".join(f'"Come {where}, Marrec," said Ysolde.' for where in ("in", "up", "down"))
    read(
        f"I was a ferryman. I knew Ysolde. {called}", noting("The speaker was a ferryman.", "I knew Ysolde.")
    )
    bible = site.build().bible()
    assert {fact["subject"] for fact in all_facts(bible).values()} == {"Marrec"}
    assert set(bible["characters"]) == {"Marrec", "Ysolde"}


def test_a_choices_label_is_not_read(site, model):
    site.write(FILE, f":: Start\n{NAMES}\n[[Ysolde was a spy.->Mill]]\n:: Mill\nNight fell.")
    model.answer = noting("Ysolde was a spy.")
    site.run("extract")
    assert (entries(site)["Start"]["facts"], "spy" in "".join(asked(model, "notes"))) == ([], False)


def test_a_chapter_has_a_curve_while_its_text_is_as_it_was_read(site, read):
    text = chapter().partition("\n")[2]
    entry = read(text, noting(tension=lambda text, _: "9" if " 30 eels" in text else "0"))
    assert sorted(piece["tension"] for piece in entry["pieces"])[-2:] == [0, 10]
    assert (
        "Marrec counted 0 eels." in site.build().html("passages/start").partition("as the model rates it")[2]
    )
    pages = site.build(audience="reader").out.glob("bible/**/*.html")
    assert not any("as the model rates it" in page.read_text(encoding="utf-8") for page in pages)
    site.write(FILE, chapter(edited=3))
    assert "as the model rates it" not in site.build().html("passages/start")


def test_another_language_is_shown_examples_in_that_language(read, stand_in):
    example = {"passage": "Yusra war sechzig.", "facts": ["Yusra ist sechzig."], "summary": "Alt."}
    entry = read(
        "Dort war Greta Ärztin.",
        reading(worth="fact", subject={"about": "Greta"}, language={"answer": "german"}, translation=example),
    )
    (messages,) = (chat["messages"] for chat in stand_in.chats if question_in(chat)[0] == "notes")
    assert {m["content"] for m in messages if m["role"] == "assistant"} == {
        '{"facts":["Yusra ist sechzig."],"summary":"Alt."}'
    }
    assert messages[-1]["content"].endswith("in German.")
    assert entry["facts"][0]["fact"] == "Dort war Greta Ärztin."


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
    ("prose", "speaker", "mark"),
    [
        ('"It is late. The mill is haunted," said Marrec.', "Marrec", "Marrec’s word"),
        ("— The mill is haunted, said Marrec.", "Marrec", "Marrec’s word"),
        ('"The mill is haunted."', "Marrec", "a character’s word"),
        ('"The mill is haunted," said Marrec.', "Napoleon", "a character’s word"),
        ('"Hush," said Marrec, for the mill is haunted.', "Marrec", None),
    ],
)
def test_what_only_speech_tells_is_marked_as_someones_word(site, read, prose, speaker, mark):
    read(
        f"{NAMES}\n{prose}",
        noting("The mill is haunted.", subject={"about": "The mill"}, speaker={"answer": speaker}),
    )
    page = site.build().text("passages/start")
    assert (mark in page) if mark else ("’s word" not in page)


@pytest.mark.parametrize(("same", "count"), [("Yes", 1), ("No", 2)])
def test_a_fact_told_twice_is_one_fact_with_two_quotes(site, stand_in, same, count):
    one, other = "Marrec was the only ferryman.", "Marrec was working as the sole ferryman."
    site.write(FILE, f":: Start\n{one}\n[[Quay]]\n:: Quay\n{other}")
    stand_in.answer = reading(truth=lambda text, said: same if {text, said} == {one, other} else "Yes")
    site.run("extract")
    facts = site.build().bible()["characters"]["Marrec"]["identity"]
    assert (len(facts), sum(len(fact["evidence"]) for fact in facts)) == (count, 2)


BRANCHES = (
    ":: Start\nMarrec was a ferryman. Marrec was tall. Marrec was fair.\n[[North]]\n[[South]]\n"
    ":: North\nMarrec was rich.\n[[End]]\n:: South [spoiler]\nMarrec was a spy.\n[[End]]\n:: End\nMarrec was old."
)


def profile(site, **options):
    (marrec,) = (e for e in site.build(**options).bible()["entities"] if e["name"] == "Marrec")
    return [line["sentence"] for line in marrec["profile"]]


def test_a_profile_leads_to_its_facts_and_never_joins_branches(site, stand_in):
    site.write(FILE, BRANCHES)
    site.run("extract")
    joined = "Marrec was a ferryman, and Marrec was tall, and Marrec was fair."
    assert sorted(profile(site)) == [joined, "Marrec was a spy.", "Marrec was old.", "Marrec was rich."]
    assert site.html("characters/marrec").count('href="#fact-') == 6
    assert site.broken_links() == []
    assert sorted(profile(site, audience="reader")) == [joined, "Marrec was rich."]
    assert "spy" not in "".join(path.read_text(encoding="utf-8") for path in site.out.glob("bible/**/*.html"))


def test_a_profile_sentence_must_be_borne_out_by_its_facts(site, stand_in):
    site.write(FILE, BRANCHES)
    stand_in.answer = reading(
        profile={"sentence": "Marrec is king."}, truth=lambda text, said: "Yes" if said in text else "No"
    )
    site.run("extract")
    assert profile(site)[:2] == ["Marrec was a ferryman.", "Marrec was tall."]


def test_the_canon_file_overrules_profiles_and_summaries(site, stand_in):
    site.write(FILE, BRANCHES)
    site.run("extract")
    assert "Marrec was rich." in site.build().text("passages")
    site.write("canon.yml", {"reject": ["was tall"], "summaries": {"North": "Money.", "Nort": "Lost."}})
    assert "tall" not in " ".join(profile(site))
    assert "Money." in site.text("passages/north")
    assert "model’s summary" not in site.text("passages/north")
    assert "No passage is called “Nort”" in site.run("check").stdout
    site.write("canon.yml", {"names": {"Marrec": {"summary": "Rows."}}})
    assert profile(site) == []


def test_a_summary_goes_when_its_passage_changes(site, read):
    read("Marrec was rich.", reading())
    site.write(FILE, ":: Start\nMarrec was poor.")
    assert "model’s summary" not in site.build().text("passages/start")


def test_profiles_that_could_not_be_worded_are_finished_by_the_next_run(site, stand_in):
    site.write(FILE, BRANCHES)
    stand_in.answer = reading(profile="")
    assert "nor profiles worded" in site.run("extract").stdout
    stand_in.answer = reading()
    stand_in.chats.clear()
    assert site.run("extract").exit_code == 0
    assert (asked(stand_in, "notes"), ", and " in profile(site)[0]) == ([], True)


def test_the_canon_file_still_matches_after_a_new_reading(site, read):
    prose = f"{NAMES} Marrec was a ferryman. Marrec kept bees. Ysolde sold the boat."
    read(prose, reading())
    site.write(
        "canon.yml",
        {"reject": ["was a ferryman"], "correct": [{"fact": "kept bees", "to": "Marrec has hives."}]},
    )
    read(prose, noting("Marrec is a ferryman.", "Ysolde sells the boat."), "--full")
    assert set(all_facts(site.build().bible())) == {"Marrec has hives.", "Ysolde sells the boat."}
    assert "canon-unmatched" not in {finding["code"] for finding in site.json("check")["findings"]}


def test_what_the_model_writes_stays_text(site, read):
    claims = [f"Marrec was {HOSTILE}", "Marrec was tall.", "Marrec was fair."]
    story = f"{NAMES} {' '.join(claims)}".replace("<", "&lt;")
    read(story, reading(notes={"facts": claims, "summary": HOSTILE}, profile={"sentence": HOSTILE}))
    site.build()
    for page in ("characters", "characters/marrec", "passages", "passages/start"):
        assert (HOSTILE in site.text(page), "<script>alert" in site.html(page)) == (True, False)


@pytest.mark.parametrize("line", ["Marrec survives a terrible storm.", "Marrec was rich, said Yusra."])
def test_a_summary_that_strays_from_the_story_is_dropped(read, line):
    assert "summary" not in read("Marrec was rich, they said.", reading(notes={"facts": [], "summary": line}))


@given(
    st.lists(
        st.tuples(st.sampled_from(["Ab cd. ", "é" * 90 + ". ", "鐘", "word ", "\n\n"]), st.integers(1, 400)),
        max_size=6,
    )
)
def test_pieces_hold_every_word_once_and_in_order(runs):
    passage = Passage(
        "Start", "", "Begin. " + "".join(text * times for text, times in runs), Path("story.twee"), 1
    )
    pieces = pieces_of(passage)
    told = "".join(piece.text for piece in pieces)
    assert told.replace(" ", "") == "".join("".join(passage.sentences).split())
    assert all(len(" ".join(piece.sentences).encode()) <= PIECE_BYTES for piece in pieces)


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


def test_a_note_that_only_repeats_part_of_another_is_not_asked_about(read, stand_in):
    claims = "Ysolde sold the boat.", "Ysolde sold the old boat."
    read(f"{NAMES} {claims[1]}", noting(*claims))
    assert asked(stand_in, "worth") == [claims[1]]


@pytest.mark.parametrize(("claim", "kept"), [("Ysolde is wet.", 1), ("The road is wet.", 0)])
def test_nameless_scenery_must_surely_matter(read, claim, kept):
    rivals = [{"token": token, "logprob": math.log(p)} for token, p in (("fact", 0.8), ("tr", 0.2))]
    worth = chat_reply("fact", logprobs=[{"token": "fact", "top_logprobs": rivals}])
    assert (
        len(read(f"{NAMES} {claim}", noting(claim, worth=worth, subject={"about": "The road"}))["facts"])
        == kept
    )


@pytest.mark.parametrize(("long_ago", "fact_type"), [("Yes", "timeline"), ("No", "character_identity")])
def test_the_past_tense_alone_does_not_make_a_fact_history(read, long_ago, fact_type):
    answer = noting("Ysolde was at sea.", details={"past": True}, history=long_ago)
    assert read(f"{NAMES} Ysolde was at sea.", answer)["facts"][0]["type"] == fact_type
