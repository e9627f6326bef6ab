import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.text.sentences import sentence_around, sentences


@pytest.mark.parametrize(
    "divided",
    [
        'Mr. Quill ran. |"Why?" she asked.\n|A line\nwrapped. |End',
        "“I am a king. |I rule here,” said Lt. Orr. |He sat (at last). |It was Maren's. |She left… |Gone.",
        "Ada J. Finch paid 3.5 crowns at example.com. |Then she left.",
        "He typed `Stop. |Wait.` and left. |‹Non. |Merci,› she said.",
        "He sat with me. |Tom was ill. |Ann said no. |“Orr vs. Quill is No. 4.”",
        "• He came. |He went.\n|• Again",
        "雨停了。|“你好。”|她说！|好",
        "वह घर गया। |वह सो गया।",
        pytest.param(" |".join(f"Mr. Quill ran {n} miles." for n in range(400)), id="a long line"),
        pytest.param("It ran" + " on and on" * 900 + ". |It stopped.", id="a long sentence"),
    ],
)
def test_where_sentences_end(divided):
    prose = divided.replace("|", "")
    assert [prose[a:b] for a, b in sentences(prose)] == [part.strip() for part in divided.split("|")]


@given(st.text("Aa .?\"'\nMr…。」)-•😀\u0301\t"))
def test_sentences_lose_no_words_and_never_overlap(prose):
    spans = sentences(prose)
    assert "".join("".join(prose[a:b] for a, b in spans).split()) == "".join(prose.split())
    assert all(prose[a:b] == prose[a:b].strip() != "" for a, b in spans)


def test_a_long_sentence_is_cut_between_words():
    prose = "It rained. Slowly and wearily Odo climbed homeward over the hill. It stopped."
    at = prose.index("Odo")
    assert prose[slice(*sentence_around(prose, at, at + 3, 100))].split()[::8] == ["Slowly", "hill."]
    assert prose[slice(*sentence_around(prose, at, at + 3, 10))] == "wearily Odo climbed"
