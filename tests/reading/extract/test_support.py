"""Which of a model's notes become facts."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from comparisons import CACHE
from readings import noting
from storybible.names.model import Kind
from storybible.reading.extract.sifting import Notes, Sifter
from storybible.reading.extract.support import Reason
from storybible.story.model import Passage

CAST = "\n:: Cast\nThen Marrec said that he was cold. Then Ysolde said that she was not. They lived in Quill."


@pytest.fixture
def read(site, fake_ollama):
    def entry(prose, *lasting, cast=CAST, **notes):
        site.write("story/story.twee", f":: Start\n{prose}{cast}")
        fake_ollama.answer = noting(lasting, places=["Quill"], **notes)
        assert site.run("extract", *fake_ollama.options).exit_code == 0
        return json.loads((site.root / CACHE).read_text(encoding="utf-8"))["passage_extractions"]["Start"]

    return entry


@pytest.mark.parametrize(
    ("prose", "note", "subject", "kind"),
    [
        ("Marrec yawned. He was a ferryman.", "Marrec was a ferryman", "Marrec", "character_identity"),
        ("Ysolde met Marrec. Her hair was red.", "Ysolde's hair was red", "Ysolde", "character_identity"),
        ("Marrec rubbed his grey eyes.", "Marrec had grey eyes", "Marrec", "character_identity"),
        ("Marrec, a ferryman, came in.", "Marrec was a ferryman", "Marrec", "character_identity"),
        ("In came the ferryman, Marrec.", "Marrec was the ferryman", "Marrec", "character_identity"),
        ("Marrec could not swim.", "Marrec could not swim", "Marrec", "character_identity"),
        ("Ysolde was Marrec's sister.", "Ysolde was Marrec' s sister", "Ysolde", "relationship"),
        ("Quill was small, and it had no inn.", "Quill had no inn", "Quill", "setting"),
        ("Ysolde had lost a son years ago.", "Ysolde had lost a son years ago", "Ysolde", "timeline"),
        ("No boat may sail at night.", "No boat may sail at night", None, "world_rule"),
        ("Marrec sighed, and sold the boat.", "Marrec sold the boat", "Marrec", "event"),
        ("The monster had two heads.", "The monster had two heads", "monster", "character_identity"),
        ("You are a knight.", "You are a knight", "player", "character_identity"),
    ],
)
def test_a_note_that_the_passage_bears_out_is_kept(read, prose, note, subject, kind):
    (fact,) = read(prose, note)["facts"]
    assert (fact.get("subject"), fact["type"], fact["evidence"][0]["quote"]) == (subject, kind, prose)


@pytest.mark.parametrize(
    ("prose", "note", "reason"),
    [
        ("Marrec had a boat.", "Marrec had dark hair", Reason.NOT_SAID),
        ("Marrec had two sons.", "Marrec had three sons", Reason.NOT_SAID),
        ("Marrec was not a ferryman.", "Marrec was a ferryman", Reason.CHANGED),
        ("Marrec was a ferryman.", "Marrec wasn't a ferryman", Reason.CHANGED),
        ("If it rained, Marrec sold the boat.", "Marrec sold the boat", Reason.CHANGED),
        ("Was Marrec a ferryman?", "Marrec was a ferryman", Reason.CHANGED),
        ("Ysolde thought Marrec was a thief.", "Marrec was a thief", Reason.CHANGED),
        ("Marrec saw Ysolde. She was a thief.", "Marrec was a thief", Reason.SOMEONE_ELSE),
        ("Ysolde met Marrec and sold the boat.", "Marrec sold the boat", Reason.SOMEONE_ELSE),
        ("Marrec slept, and Ysolde sold the boat.", "Marrec sold the boat", Reason.SOMEONE_ELSE),
        ("Marrec's father was a thief.", "Marrec was a thief", Reason.SOMEONE_ELSE),
        ("The friend of Marrec was a thief.", "Marrec was a thief", Reason.SOMEONE_ELSE),
        ("Ysolde killed Marrec.", "Marrec killed Ysolde", Reason.SOMEONE_ELSE),
        ("Marrec was killed by Ysolde.", "Marrec killed Ysolde", Reason.CHANGED),
        ("Marrec yawned. He was a ferryman.", "He was a ferryman", Reason.NO_SUBJECT),
        ('"I am a king," said Marrec.', "I am a king", Reason.NO_SUBJECT),
        ("Marrec nodded slowly.", "Marrec nodded slowly", Reason.SLIGHT),
    ],
)
def test_any_other_is_set_aside_with_its_reason(read, prose, note, reason):
    entry = read(prose, note)
    assert f"{note}." not in [fact["fact"] for fact in entry["facts"]]
    assert [(item["fact"], item["reason"]) for item in entry["set_aside"]] == [(note, reason)]


def test_what_is_embroidered_is_cut_and_a_repeat_is_kept_once(read):
    entry = read(
        "Marrec was a ferryman.", "Marrec was a ferryman and a spy", events=["Marrec was a ferryman."]
    )
    assert [fact["fact"] for fact in entry["facts"]] == ["Marrec was a ferryman."]


def test_plain_descriptions_that_the_model_missed_are_added(read):
    prose = 'Marrec was a ferryman. He was sixty years old, and his beard was white. He was tired. "Ysolde is a witch."'
    entry = read(prose, "Marrec was a ferryman")
    added = ["Marrec was sixty years old.", "Marrec's beard was white."]
    assert ([fact["fact"] for fact in entry["facts"][1:]], entry.get("set_aside")) == (added, None)


def test_a_note_in_other_words_brings_in_the_passages_own(read):
    entry = read(
        "Marrec yawned. He sold the old boat at the fair.", "Marrec got rid of the old boat at the fair"
    )
    assert [fact["fact"] for fact in entry["facts"]] == ["Marrec sold the old boat at the fair."]
    assert len(entry["set_aside"]) == 1


@pytest.mark.parametrize(
    ("prose", "facts"),
    [
        ("Then Marrec, the old ferryman, came in.", ["Marrec was the old ferryman."]),
        ("Ysolde saw Marrec, the dog, and a goat.", []),
        ("Seeing Marrec, the dog barked.", []),
    ],
)
def test_an_aside_describes_and_a_list_does_not(read, prose, facts):
    assert [fact["fact"] for fact in read(prose)["facts"]] == facts


def test_an_unnamed_thing_needs_the_passage_and_a_fact(read):
    others = {"the auger": "thing", "dragon": "person", "Marrec": "place", "floor": "thing"}
    entry = read("Marrec lay on the floor. The auger was rusty.", "The auger was rusty", others=others)
    assert entry["entities"] == [{"name": "Marrec", "kind": "character"}, {"name": "auger", "kind": "thing"}]


def test_another_language_goes_by_the_words_and_the_models_list(read):
    prose = "Ce matin-là, Élodie vendit sa barque. Depuis longtemps, Élodie était meunière."
    entry = read(
        prose, "Élodie était meunière", "Élodie était reine", events=["Élodie vendit sa barque"], cast=""
    )
    assert [fact["type"] for fact in entry["facts"]] == ["character_identity", "event"]
    assert [item["fact"] for item in entry["set_aside"]] == ["Élodie était reine"]


WORDS = st.sampled_from(
    ["Odo", "the", "The", "he", "his", "was", "had", "not", "boat", "man", "and", "I", *",'\"?é鐘"]
)
TEXTS = st.lists(WORDS, max_size=8).map(" ".join)


@settings(suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(TEXTS, min_size=1, max_size=3), st.lists(TEXTS, max_size=3), TEXTS)
def test_whatever_the_model_says_a_quote_is_the_passages(sentences, notes, other):
    prose = "\n".join(sentences)
    spans = [(prose.index(sentence), prose.index(sentence) + len(sentence)) for sentence in sentences]
    sifter = Sifter(
        Passage("P", prose, prose, None, 1), spans, {"Odo": "Odo"}, {"Odo": Kind.CHARACTER}, {}, True
    )
    sifter.sift(Notes({}, {other: Kind.THING}, notes, sentences), range(len(spans)))
    assert all(fact.evidence[0].quote and fact.evidence[0].quote in prose for fact in sifter.facts)
