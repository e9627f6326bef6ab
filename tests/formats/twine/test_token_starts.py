"""A scanner's `TOKEN_START` only saves time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from storybible.formats.twine.dialects.harlowe.markup import Harlowe
from storybible.formats.twine.dialects.showing import _pattern

PIECES = [*"a ,._$()[]|<>&;:*-=#`{}\\'/~^\n", "http://a", "ftp://b", "(if:", "&amp;", "<b>", "---", "\uf8e0"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_the_same_tokens_are_found(text):
    quick, plain = (_pattern(Harlowe.TOKENS, start).finditer(text) for start in (Harlowe.TOKEN_START, ""))
    assert [(found.lastgroup, found.span()) for found in quick] == [
        (found.lastgroup, found.span()) for found in plain
    ]
