"""Markdown as manuscripts use it."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token

_TILDES = re.compile(r"^~{3,}(?=[ \t]*$)", re.MULTILINE)


def parse(text: str, *, blocks_only: bool = False) -> "list[Token]":
    """An indented paragraph is prose, not code; "[Narrator]: Hush" defines no link; "~~~" is a scene break."""
    # Imported here, as it would add a tenth of a second to every build of a Twine story.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable("strikethrough")
    parser.disable(["code", "reference", *(["inline"] if blocks_only else [])])
    return parser.parse(_TILDES.sub("***", text))
