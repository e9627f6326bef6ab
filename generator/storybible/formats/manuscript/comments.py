"""Removing an author's or an editor's comments from Markdown and plain text. Every line keeps its number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_CALLOUT = r"^[ \t]*+>[ \t>]*+\[!(?:{kinds})[^\]\n]*+\].*+(?:\n(?!#+ )[^\S\n]*+\S.*+)*+"
_SPOILER_CALLOUT = re.compile(_CALLOUT.format(kinds=r"[\w-]*?spoiler|private|secret"), re.I | re.M)
_BRACKETS = {
    "<!--": "-->",
    "%%": "%%",  # Obsidian
    "{>>": "<<}",  # CriticMarkup
    "{--": "--}",
    "{/*": "*/}",  # MDX
    "{# ": "#}",  # Jinja
}
_ATTRIBUTES = r"""(?:"[^"<>]*+"|'[^'<>]*+'|[^<>"'])*?"""
_HIDDEN_ELEMENT = (
    rf"<(?P<element>span|div|p|section|aside)\b(?={_ATTRIBUTES}\shidden[\s>=]|[^<>]*?display: *none)"
    r"(?s:.*?)(?:</(?P=element)>|(?P<open_element>\Z))"
)
# One pass, so that a comment's opening mark means nothing inside code or inside another comment.
_TOKEN = re.compile(
    "|".join(
        (
            r"(?P<code>^```.*+\n(?s:.*?)(?:^```|\Z)|`[^`\n]++`)",
            rf"(?P<opening>{'|'.join(map(re.escape, _BRACKETS))})",
            r"\{%-? *comment *-?%\}(?s:.*?)(?:\{%-? *endcomment *-?%\}|(?P<open_liquid>\Z))",  # Liquid
            r"^ {0,3}\[[^\[\]\n]*+\]:[ \t]*+(?:#|<>)(?:[ \t]++\([^()]*+\)[ \t]*+$|(?:[ \t].*+)?$)",  # [//]: # (…)
            _CALLOUT.format(kinds="todo|comment|note"),
            _HIDDEN_ELEMENT,
            r"\{#[^{}\n]*?#\}",  # Jinja without its space, which is not a heading's {#id}
            r"\{~~[^{}]*?~>|~~\}|\{\+\+|\+\+\}",  # CriticMarkup's changes, read as if accepted
            r"(?<![\[!])\[(?:(?-i:TODO|FIXME|TK)\b|todo:)[^\[\]]*+\](?![(\[])",
        )
    ),
    re.I | re.M,
)
# Google Docs exports a comment as [a] in the text, and again before its words at the foot of the file.
_FIRST_FOOT_COMMENT = re.compile(r"^\[a\](?=[^\s:(\[])", re.M)
_FOOT_LABEL = re.compile(r"^\[[a-z]{1,3}\]", re.M)
_ANCHOR = re.compile(r"\[[a-z]{1,3}\]")


class Uncommented(NamedTuple):
    """`unclosed` is the line, from 1, and the missing mark of a comment that runs on to the end of the text."""

    text: str
    unclosed: tuple[int, str] | None = None


def without_comments(text: str) -> Uncommented:
    text, pieces, done = _without_foot_comments(text), list[str](), 0
    while token := _TOKEN.search(text, done):
        end, missing = _end_of(token, text)
        if missing:
            pieces.append(text[done : token.start()])
            return Uncommented("".join(pieces), (text.count("\n", 0, token.start()) + 1, missing))
        kept = token["code"] or "\n" * text.count("\n", token.start(), end)
        pieces += text[done : token.start()], kept
        done = end
    return Uncommented("".join((*pieces, text[done:])))


def _end_of(token: re.Match[str], text: str) -> tuple[int, str | None]:
    """Return where a token's comment ends, and its closing mark if that never comes."""
    if token["opening"]:
        closing = _BRACKETS[token["opening"]]
        found = text.find(closing, token.end())
        return (len(text), closing) if found < 0 else (found + len(closing), None)
    if token["open_element"] is not None:
        return token.end(), f"</{token['element']}>"
    return token.end(), None if token["open_liquid"] is None else "{% endcomment %}"


def spoiler_lines(text: str) -> Iterator[int]:
    """Yield the index of each line in a callout such as `> [!spoiler]`."""
    line = counted = 0
    for callout in _SPOILER_CALLOUT.finditer(text):
        line, counted = line + text.count("\n", counted, callout.start()), callout.start()
        yield from range(line, line + callout[0].count("\n") + 1)


def _without_foot_comments(text: str) -> str:
    foot = _FIRST_FOOT_COMMENT.search(text, text.find("[a]") + 1) if text.count("[a]") == 2 else None
    if not foot:
        return text
    labels = set(_FOOT_LABEL.findall(text, foot.start()))
    return _ANCHOR.sub(lambda anchor: "" if anchor[0] in labels else anchor[0], text[: foot.start()])
