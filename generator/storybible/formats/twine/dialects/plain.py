"""The dialect of a story that shows no sign of a format: links, HTML and Markdown. The others start from it."""

import re

from storybible.formats.twine.javascript.entry import translate_expression
from storybible.formats.twine.markup import links, text
from storybible.formats.twine.markup.html_tags import HTML
from storybible.formats.twine.scan.lexer import MarkupLexer
from storybible.formats.twine.scan.scanner import Dialect, PassageScanner

PLAIN = Dialect(
    name=None,
    signature=None,
    lexer=MarkupLexer((links.OPENER, links.link), *HTML, *text.MARKDOWN, (r"''|//", text.emphasis)),
    variable=re.compile(r"\$\w+"),
    expression=translate_expression,
    has_twinescript=True,
    split_link=links.split_as_editor,
    is_computed_target=re.compile(r"\s*(?:\$[^\W\d]|(?:previous|either|passage)\s*\()").match,
    computed_target=PassageScanner.expression,
    is_external=links.URL.match,
)
