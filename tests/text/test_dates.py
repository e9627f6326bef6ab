import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.text.dates import moment_in, parse_moment


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Day 3", (3,)),
        ("day twelve, 8 pm", (12, 20, 0)),
        ("DAY 3 at 07:30", (3, 7, 30)),
        ("1850", (1850,)),
        ("Year 12", (12,)),
        ("1850-03-04T09:15:00Z", (1850, 3, 4, 9, 15)),
        ("Monday, the 4th of March, 1850", (1850, 3, 4)),
        ("Mar. 4, 1850, 12:05 am", (1850, 3, 4, 0, 5)),
        ("March 1850", (1850, 3)),
        ("dusk", ()),
        ("1850-13-04", ()),
        ("03/04/1850", ()),
    ],
)
def test_dates_are_read_as_people_write_them(text, parts):
    assert parse_moment(text).parts == parts


@pytest.mark.parametrize(
    "text", ["He ran in 1500 yards of mud.", "It cost 1850 crowns.", "One day three men came."]
)
def test_other_numbers_are_no_dates(text):
    assert moment_in(text) is None


@given(
    st.lists(st.sampled_from(["Day", "1850", "3", "-", ":", "March", "pm", ",", " ", "٣", "t", "30"])).map(
        "".join
    )
)
def test_any_words_give_a_moment_that_is_not_before_itself(text):
    assert not parse_moment(text).is_before(parse_moment(text))
