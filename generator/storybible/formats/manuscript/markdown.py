"""Markdown as manuscripts use it."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# The parser silently drops whatever is nested past its limit. A character of a prefix opens two levels at most.
LONGEST_PREFIX = 40

_DEEP_PREFIX = re.compile(r"^(?:[ \t>]|[-+*] |\d{1,9}[.)] ){20,}+(?=\S)", re.M)
_TILDES = re.compile(r"^~{3,}(?=[ \t]*$)", re.M)
_ORNAMENT = re.compile(r"(?:\s*+\\?[-*#~•·⁂§◆◇◊❖❦❧※✦✧★☆=_+—–<>＊])++\s*+")
_KEY_VALUE = r"""[\w-]++=(?:"[^"\n]*+"|[^\s{}]++)"""
_ATTRIBUTES = rf"\{{:? *+(?:(?:[#.][^\W\d][^\s{{}}]*+|{_KEY_VALUE}|-|=\w++) *+)++\}}"
# Pandoc's and kramdown's attributes, spans, fenced divs and page breaks.
_EXTENSION = re.compile(
    rf"(?<!!)\[([^\[\]\n]*+)\]{_ATTRIBUTES}|{_ATTRIBUTES}|^:{{3,}}+(?: *+(?:\{{[^{{}}\n]*+\}}|[\w-]++))?[ :]*+$"
    r"|^\\(?:newpage|pagebreak|clearpage) *+$",
    re.M,
)


def parse(text: str, *, blocks_only: bool = False) -> "list[Token]":
    """An indented paragraph is prose, not code; "[Narrator]: Hush" defines no link; "~~~" is a scene break."""
    text = _DEEP_PREFIX.sub(_shallow, _TILDES.sub("***", text))
    return _parser(blocks_only).parse(_EXTENSION.sub(lambda found: found[1] or "", text))


def parse_inline(text: str) -> str:
    """Return the words of one line."""
    (line,) = _parser(False).parseInline(text)
    return "".join(part.content for part in line.children or () if part.type in ("text", "code_inline"))


def is_scene_break(line: str) -> bool:
    return bool(_ORNAMENT.fullmatch(line))


def _shallow(prefix: re.Match[str]) -> str:
    kept = prefix[0][:LONGEST_PREFIX]
    return kept if kept == prefix[0] else kept.rstrip("-+*.)0123456789")


@cache
def _parser(blocks_only: bool) -> "MarkdownIt":
    # Imported here, as it would add a tenth of a second to every build of a Twine story.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["strikethrough", "table"])
    return parser.disable(["code", "reference", *(["inline"] if blocks_only else [])])
