import pytest

from storybible.text.speech import without_speech
from storybible.text.stems import stem
from storybible.text.words import count_words, words


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("— Wait―the rope—it frays.", 5),
        ("雨停了，船还没来。", 7),
        ("Don't go -- it's half-lit.", 4),
        ("그는 집에 갔다.", 3),
    ],
)
def test_words_are_counted_as_a_writer_would(text, count):
    assert count_words(text) == count


def test_a_word_keeps_its_accents_and_vowel_signs():
    assert words("Zoe\u0308’s किताब_2 雨停") == ["zoe\u0308", "s", "किताब", "2", "雨", "停"]


def test_a_stem_joins_the_forms_of_a_word_and_no_others():
    assert len(set(map(stem, ["hate", "hates", "hated"]))) == len(set(map(stem, ["marry", "married"]))) == 1
    assert all(
        stem(one) != stem(other) for one, other in [("hate", "hat"), ("pine", "pin"), ("cared", "car")]
    )


@pytest.mark.parametrize(
    ("prose", "narration"),
    [
        ('"Go," he said, “now.”', "he said,"),
        ("'It's Odo's,' said the boys' aunt.", "said the boys' aunt."),
        ("„Geh“, sagte er. «Va», dit-il.", ", sagte er. , dit-il."),
        ('"Never closed\nHe left.', "He left."),
        ('"Wrapped\nby hand," he said.', "he said."),
        ("Tell 'em it's late.", "Tell 'em it's late."),
    ],
)
def test_speech_is_told_from_narration(prose, narration):
    assert " ".join(without_speech(prose).split()) == narration
    assert len(without_speech(prose)) == len(prose)
