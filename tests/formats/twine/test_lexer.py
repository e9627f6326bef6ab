"""A lexer's `lookahead` only saves time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from storybible.formats.twine.dialects.harlowe.dialect import HARLOWE
from storybible.formats.twine.scan.lexer import MarkupLexer

WITHOUT_LOOKAHEAD = MarkupLexer(*HARLOWE.lexer.rules)
PIECES = [*"a ,._$()[]|<>&;:*-=#`{}\\'/~^\n", "http://a", "ftp://b", "(if:", "&amp;", "<b>", "---", "\uf8e0"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_the_same_tokens_are_found(text):
    quick, plain = (lexer.pattern.finditer(text) for lexer in (HARLOWE.lexer, WITHOUT_LOOKAHEAD))
    assert [(found.lastgroup, found.span()) for found in quick] == [
        (found.lastgroup, found.span()) for found in plain
    ]
