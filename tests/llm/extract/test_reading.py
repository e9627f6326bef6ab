"""What becomes of a model's claims, from the command to the pages."""

import json
import math
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comparisons import CACHE
from extractions import entries
from ollama_servers import chat_reply
from readings import asked, noting, question_in, reading
from sites import HOSTILE
from small_story import all_facts
from storybible.llm.extract.checking import Reason
from storybible.llm.extract.pieces import PIECE_BYTES, pieces_of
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
    ("prose", "claim", "quote"),
    [
        (
            "It rained. The boat was sold by Ysolde. Night fell.",
            "Ysolde sold the boat.",
            "The boat was sold by Ysolde.",
        ),
        (
            "It rained. Ysolde came in. She was sixty. Night fell.",
            "Ysolde is sixty.",
            "Ysolde came in. She was sixty.",
        ),
        (
            "Il pleuvait. Le père de Jeanne était forgeron.",
            "Le père de Jeanne est forgeron.",
            "Le père de Jeanne était forgeron.",
        ),
        ("下雨了。阿明是村里的铁匠。天黑了。", "阿明是铁匠。", "阿明是村里的铁匠。"),
    ],
)
def test_a_claim_gets_the_sentences_that_bear_it_out(read, prose, claim, quote):
    (fact,) = read(prose, noting(claim))["facts"]
    assert (fact["fact"], fact["evidence"][0]["quote"]) == (claim, quote)


def test_a_claim_in_quite_other_words_gets_the_quote_that_the_model_confirms(read):
    prose = "Ysolde woke. Ysolde ate. Ysolde washed. Rain fell. Her husband had drowned. Night came."
    answer = noting("Ysolde is a widow.", truth=lambda text, _: "Yes" if "drowned" in text else "No")
    (fact,) = read(prose, answer)["facts"]
    assert "Her husband had drowned." in fact["evidence"][0]["quote"]
    assert "Ysolde woke" not in fact["evidence"][0]["quote"]


@pytest.mark.parametrize(
    ("claim", "answers", "reason"),
    [
        ("Ysolde bought the boat.", {"truth": "No"}, Reason.NOT_BORNE_OUT),
        ("Ysolde bought the boat.", {"truth": yes(0.1)}, Reason.NOT_BORNE_OUT),
        (
            "Quill is a port.",
            {"truth": lambda text, _: "Yes" if text.count(".") > 3 else "No"},
            Reason.NO_QUOTE,
        ),
        ("Ysolde sighed.", {"worth": "trivia"}, Reason.MINOR),
        ("She sighed.", {"subject": {"about": "?"}}, Reason.UNCLEAR),
        ("Ysolde sighed" + " and sighed" * 20, {}, Reason.TOO_LONG),
    ],
)
def test_any_other_is_set_aside_with_its_reason(read, claim, answers, reason):
    entry = read(
        "Ysolde sold the boat. She sighed. Ysolde sighed. It rained. Night fell.", noting(claim, **answers)
    )
    assert (entry["facts"], [(s["fact"], s["reason"]) for s in entry["set_aside"]]) == ([], [(claim, reason)])


def test_no_sentence_becomes_a_fact_unless_the_model_claims_it(read):
    assert read("Ysolde was nineteen years old. Her eyes were grey.", noting())["facts"] == []


def test_a_person_is_asked_about_where_a_reader_first_meets_them(site, stand_in):
    site.write(FILE, f":: Quay\n{NAMES} Night fell.\n:: Start\n{NAMES} Marrec hugged his aunt.\n[[Quay]]")
    said = {"Ysolde": "Ysolde is Marrec's aunt", "Marrec": ""}
    stand_in.answer = noting(who=lambda _, question: {"sentence": said[question[7:13]]})
    site.run("extract")
    assert asked(stand_in, "who") == [f"{NAMES} Marrec hugged his aunt."] * 2
    assert all_facts(site.build().bible())["Ysolde is Marrec's aunt."]["attribute"] == "aunt of"


def test_another_language_is_shown_examples_in_that_language(read, stand_in):
    example = {"lines": "Yusra war sechzig.", "facts": ["Yusra ist sechzig."]}
    entry = read("Greta war Ärztin.", reading(language={"language": "german"}, translation=example))
    (messages,) = (chat["messages"] for chat in stand_in.chats if question_in(chat)[0] == "lines")
    assert {m["content"] for m in messages if m["role"] == "assistant"} == {
        '{"facts":["Yusra ist sechzig."]}'
    }
    assert messages[-1]["content"].endswith("in German.")
    assert entry["facts"][0]["fact"] == "Greta war Ärztin."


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
    read(" ".join(claims), noting(*claims, subject={"about": "The kettle"}, kind="thing"))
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
    read(f"{NAMES} {claim}", noting(claim, type="law", subject={"about": about}))
    assert all_facts(site.build().bible())[claim]["type"] == fact_type


def test_the_model_says_whom_a_fact_is_about(read):
    claim = "Ysolde's brother's face is scarred."
    answer = noting(claim, subject={"about": "Ysolde's brother"})
    assert read(f"{NAMES} {claim}", answer)["facts"][0]["subject"] == "Ysolde's brother"


@pytest.mark.parametrize(
    ("claim", "answers", "expected"),
    [
        ("Ysolde is sixty.", {"detail": {"attribute": "age", "value": "sixty"}}, ("age", "sixty")),
        ("Ysolde is old.", {"detail": {"attribute": "age", "value": "ninety"}}, (None, None)),
        ("Ysolde is Marrec's sister.", {}, ("sister of", "Marrec")),
        (
            "Ysolde is Marrec's aunt.",
            {"truth": lambda _, said: "No" if " of " in said else "Yes"},
            (None, None),
        ),
        ("Ysolde drowns.", {"truth": "Yes"}, ("alive", "no")),
        (
            "Ysolde kills Marrec.",
            {},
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
        ('"The mill is haunted."', "Napoleon", "a character’s word"),
        ('"Hush," said Marrec, for the mill is haunted.', "Marrec", None),
    ],
)
def test_what_only_speech_tells_is_marked_as_someones_word(site, read, prose, speaker, mark):
    read(f"{NAMES}\n{prose}", noting("The mill is haunted.", speaker={"speaker": speaker}))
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
    ":: Start\nMarrec was a ferryman. Marrec was tall.\n[[North]]\n[[South]]\n"
    ":: North\nMarrec was rich.\n[[End]]\n:: South [spoiler]\nMarrec was a spy.\n[[End]]\n:: End\nMarrec was old."
)


def profile(site, **options):
    (marrec,) = (e for e in site.build(**options).bible()["entities"] if e["name"] == "Marrec")
    return [line["sentence"] for line in marrec["profile"]]


def test_a_profile_leads_to_its_facts_and_never_joins_branches(site, stand_in):
    site.write(FILE, BRANCHES)
    site.run("extract")
    joined = "Marrec was a ferryman, and Marrec was tall."
    assert sorted(profile(site)) == [joined, "Marrec was a spy.", "Marrec was old.", "Marrec was rich."]
    assert site.html("characters/marrec").count('href="#fact-') == 5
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
    assert "In short: Marrec was rich." in site.build().text("passages")
    site.write("canon.yml", {"reject": ["was tall"], "summaries": {"North": "Money.", "Nort": "Lost."}})
    assert "tall" not in " ".join(profile(site))
    assert "Money." in site.text("passages/north")
    assert "In short" not in site.text("passages/north")
    assert "No passage is called “Nort”" in site.run("check").stdout
    site.write("canon.yml", {"names": {"Marrec": {"summary": "Rows."}}})
    assert profile(site) == []


def test_a_summary_goes_when_its_passage_changes(site, read):
    read("Marrec was rich.", reading())
    site.write(FILE, ":: Start\nMarrec was poor.")
    assert "In short" not in site.build().text("passages/start")


def test_profiles_that_could_not_be_worded_are_finished_by_the_next_run(site, stand_in):
    site.write(FILE, BRANCHES)
    stand_in.answer = reading(profile="")
    assert "nor profiles worded" in site.run("extract").stdout
    stand_in.answer = reading()
    stand_in.chats.clear()
    assert site.run("extract").exit_code == 0
    assert (asked(stand_in, "lines"), ", and " in profile(site)[0]) == ([], True)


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
    claims = f"Marrec was {HOSTILE}", "Marrec was tall."
    line = {"sentence": HOSTILE}
    read(f"{NAMES} Marrec was tall.", noting(*claims, summary=line, profile=line))
    site.build()
    for page in ("characters", "characters/marrec", "passages", "passages/start"):
        assert (HOSTILE in site.text(page), "<script>alert" in site.html(page)) == (True, False)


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
    told = "".join(piece.told(lines) for piece in pieces for lines in piece.groups_of_lines())
    assert told.replace(" ", "") == "".join("".join(passage.sentences).split())
    assert all(len(" ".join(piece.sentences).encode()) <= PIECE_BYTES for piece in pieces)


def test_a_deed_gives_who_has_what_and_a_date_gives_the_scene(site, model):
    told = "Marrec hands Ysolde the oar. In 1850 Ysolde rowed away. Marrec hands it over."
    site.write(FILE, f":: Start\n{told}")
    parties = {
        "oar": {"who": "Marrec", "what": "the oar", "to": "Ysolde"},
        "over": {"who": "Marrec", "what": "it", "to": ""},
    }
    model.answer = reading(
        deed=lambda text, _: "gives" if "hands" in text else "other",
        parties=lambda text, _: parties[text.strip(".").split()[-1]],
        date="Yes",
    )
    site.run("extract")
    keys = ("attribute", "value", "related", "when")
    assert [[fact.get(key) for key in keys] for fact in entries(site)["Start"]["facts"]] == [
        ["loses", "the oar", "Ysolde", None],
        [None, None, None, "1850"],
        [None, None, None, None],
    ]


def test_a_pronoun_is_nobodys_page(site, model):
    site.write(FILE, ":: Start\nShe sold the boat. You bought it.")
    model.answer = reading(subject=lambda text, _: {"about": text.split()[0]})
    site.run("extract")
    entry = entries(site)["Start"]
    assert ([f["subject"] for f in entry["facts"]], entry["set_aside"][0]["fact"]) == (
        ["The player"],
        "She sold the boat.",
    )


def test_catching_up_with_a_new_version_asks_only_its_new_questions(site, model, extracted):
    cache = site.root / CACHE
    cache.write_text(cache.read_text().replace('"prompt_version": 3', '"prompt_version": 2'))
    model.chats.clear()
    assert site.json("extract", "--full")["extracted"] == 3
    assert asked(model, "lines") == []
