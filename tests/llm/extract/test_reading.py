"""What becomes of a model's claims, from the command to the pages."""

import math
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractions import FILE, NAMES, chapter, entries
from ollama_servers import chat_reply
from readings import asked, noting, question_in, reading
from sites import HOSTILE
from small_story import all_facts
from storybible.llm.extract.pieces import PIECE_BYTES, pieces_of
from storybible.llm.extract.reasons import Reason
from storybible.story.model import Passage


def likely(**chances):
    rivals = [{"token": token, "logprob": math.log(chance)} for token, chance in chances.items()]
    word = max(chances, key=chances.get)
    return chat_reply(word, logprobs=[{"token": word, "top_logprobs": rivals}], done_reason="length")


def yes(chance):
    return likely(Yes=chance, No=1 - chance)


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


@pytest.mark.parametrize(
    ("opening", "prose", "is_kept"),
    [("The passage", "", False), ("The key", "", False), ("The passage", "A passage ran below.", True)],
)
def test_a_note_about_something_that_only_the_prompt_has_is_set_aside(read, opening, prose, is_kept):
    claim = f"{opening} is in the cold cellar of Ysolde’s boathouse."
    answer = noting(claim, worth="fact", subject={"about": "Ysolde"})
    entry = read(f"{NAMES} {prose} It was in the cold cellar of Ysolde’s boathouse.", answer)
    assert [fact["fact"] for fact in entry["facts"]] == [claim] * is_kept


def test_no_sentence_becomes_a_fact_unless_the_model_claims_it(read):
    assert read("Ysolde was nineteen years old. Her eyes were grey.", noting())["facts"] == []


def test_a_name_is_asked_about_once_where_a_reader_first_meets_it(site, stand_in):
    site.write(FILE, f":: Quay\n{NAMES} Night fell.\n:: Start\n{NAMES} Marrec rowed. Ysolde swam.\n[[Quay]]")
    stand_in.answer = noting()
    site.run("extract")
    assert asked(stand_in, "kind") == [f"{NAMES} Marrec rowed. Ysolde swam."] * 2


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


def test_a_note_is_not_lost_with_a_longer_one_that_has_all_its_words(read):
    claims = "Ysolde sold the boat.", "Ysolde never sold the boat."
    answer = noting(*claims, truth=lambda _, said: "No" if "never" in said else "Yes")
    assert [fact["fact"] for fact in read(f"{NAMES} {claims[0]}", answer)["facts"]] == [claims[0]]


@pytest.mark.parametrize(("trivia", "types"), [(0.1, ["event"]), (0.3, [])])
def test_a_note_that_is_torn_between_fact_and_event_is_kept_if_it_is_surely_one(read, trivia, types):
    claim, worth = "Ysolde sold the boat.", likely(event=0.5, fact=0.5 - trivia, trivia=trivia)
    assert [fact["type"] for fact in read(f"{NAMES} {claim}", noting(claim, worth=worth))["facts"]] == types


@pytest.mark.parametrize(
    ("prose", "chance", "kept"),
    [("Ysolde sold the boat.", 0.8, 1), ("“I sold the boat.”", 0.8, 0), ("“I sold the boat.”", 0.98, 1)],
)
def test_a_note_on_speech_needs_a_surer_yes(read, prose, chance, kept):
    entry = read(f"{NAMES}\n\n{prose}", noting("Ysolde sold the boat.", truth=yes(chance)))
    assert (len(entry["facts"]), len(entry.get("set_aside", []))) == (kept, 1 - kept)


@pytest.mark.parametrize(("claim", "kept"), [("Ysolde is wet.", 1), ("The road is wet.", 0)])
def test_nameless_scenery_must_surely_matter(read, claim, kept):
    worth = likely(fact=0.8, tr=0.2)
    assert (
        len(read(f"{NAMES} {claim}", noting(claim, worth=worth, subject={"about": "The road"}))["facts"])
        == kept
    )


def test_a_note_on_the_sentence_that_names_she_is_not_pinned_on_the_next_passage(site, stand_in):
    told = "Ysolde measured fourteen inches of ice."
    site.write(
        FILE, f":: Start\n{NAMES} {told}\n[[Mill]]\n:: Mill\nShe had invented every measurement since."
    )
    stand_in.answer = noting("Ysolde's measurement is fourteen inches.")
    site.run("extract")
    assert [len(entries(site)[name]["facts"]) for name in ("Start", "Mill")] == [1, 0]


@pytest.mark.parametrize(
    ("whose", "has_one", "kept"), [("Her", "No", 0), ("His", "Yes", 1), ("Marrec’s", "No", 1)]
)
@pytest.mark.parametrize(("article", "relative"), [("a", "daughter"), ("an", "aunt")])
def test_a_relative_that_a_note_takes_for_granted_is_checked_too(
    read, whose, has_one, kept, article, relative
):
    answer = noting(
        f"Marrec's {relative} is a miller.",
        truth=lambda _, said: has_one if said == f"Marrec has {article} {relative}." else "Yes",
    )
    assert len(read(f"{NAMES} {whose} {relative} is a miller.", answer)["facts"]) == kept
