"""Markdown's footnotes and reference links, whose definitions may be chapters away. Line numbers are preserved."""

import re
from typing import NamedTuple

_FOOTNOTE = re.compile(
    r"^ {0,3}\[\^([^\[\]\s]++)\]:[ \t]*+"
    r"(.*+(?:\n++(?: {2,}+|\t)\S.*+|\n(?![\[#\n]).++)*+)",
    re.M,
)
_FOOTNOTE_MARK = re.compile(r"\[\^([^\[\]\s]++)\]|\^\[([^\[\]\n]++)\]")
# “[Narrator]: Hush” is a line of a script, so a definition must have an address.
_LINK_DEFINITION = re.compile(
    r"^ {0,3}\[([^\[\]\n]++)\]:[ \t]*+"
    r"""(?:<[^<>\n]*+>|(?=\S*?(?:[:/]\S|\.[a-z]{2}))\S++)(?:[ \t]++["'(].*+)?[ \t]*+$""",
    re.M,
)
_REFERENCE = re.compile(r"(!?)\[([^\[\]\n]*+)\](?:\[([^\[\]\n]*+)\]|(?![(\[]))")


class Footnote(NamedTuple):
    """`mark` is the line that refers to it, and `line` the one that has its text. Both count from 0."""

    text: str
    mark: int
    line: int


def without_references(text: str) -> tuple[str, list[Footnote]]:
    """Reduce links to their words, and take out the footnotes. One that nothing refers to is never shown."""
    labels = {label.casefold() for label in _LINK_DEFINITION.findall(text)} if "]:" in text else set()
    labels = {label for label in labels if not label.startswith("^")}

    def shown(link: re.Match[str]) -> str:
        is_defined = (link[3] or link[2]).casefold() in labels
        return link[0] if not is_defined else "" if link[1] else link[2]

    if labels:
        text = _LINK_DEFINITION.sub(lambda found: "" if found[1].casefold() in labels else found[0], text)
        text = _REFERENCE.sub(shown, text)
    return _without_footnotes(text) if "[^" in text or "^[" in text else (text, [])


def _without_footnotes(text: str) -> tuple[str, list[Footnote]]:
    defined: dict[str, list[tuple[str, int]]] = {}
    line = counted = 0
    for found in _FOOTNOTE.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        defined.setdefault(found[1], []).append((" ".join(_FOOTNOTE_MARK.sub("", found[2]).split()), line))
    lines = _FOOTNOTE.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")
    footnotes = []
    for at, typed in enumerate(lines):
        for label, inline in _FOOTNOTE_MARK.findall(typed):
            # Chapters that were joined into one file may each have a [^1].
            if inline or defined.get(label):
                note, line = (inline, at) if inline else defined[label].pop(0)
                footnotes.append(Footnote(note, at, line))
        lines[at] = _FOOTNOTE_MARK.sub("", typed)
    return "\n".join(lines), footnotes
