"""Pieces of source with their offsets, and enough lexing to find the strings and brackets in any dialect's code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# An apostrophe straight after a word is Harlowe's possessive, or prose, and opens no string.
STRING = r"""(?<!\\)"(?:[^"\\]|\\[\s\S])*+"|(?<![\w)\]"'\\])'(?:[^'\\]|\\[\s\S])*+'"""
NAME = r"(?:[^\W\d]|\$)[\w$]*+"
MIN_WORDS_IN_A_SENTENCE = 4
MAX_TEXT_LENGTH = 300
"""Of a condition or a label, as it is quoted."""
PLACEHOLDERS = "".join(map(chr, range(0xF8E0, 0xF8FE)))
"""Private-use characters, which stand for the computed parts of markup that is concatenated from strings."""
PLACEHOLDER = re.compile(f"([{PLACEHOLDERS}])")

_STRING = re.compile(STRING)
_STRING_OR_COMMENT = re.compile(rf"{STRING}|`[^`]*+`|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|(?<![:\\])//.*")
_STRUCTURE = re.compile(rf"{STRING}|[()\[\]{{}},+]")
_ESCAPE = re.compile(r"\\([\s\S])")
_WORDS = re.compile(r"[^\W\d_][,;:]? [^\W_]|[^\W\d_][.!?…。！？]+[\"”’')]*$")
_NOT_WORDS = re.compile(r"^[#.][\w-]|://|^[\w-]+: ?[^ ]+;|\.(?:png|jpe?g|gif|svg|webp|mp3|ogg|wav)$", re.I)


@dataclass(frozen=True)
class Snippet:
    text: str
    at: int

    def part(self, start: int, end: int | None = None) -> "Snippet":
        """Return a slice, stripped of white space."""
        text = self.text[start:end]
        return Snippet(text.strip(), self.at + start + len(text) - len(text.lstrip()))

    @property
    def literal(self) -> str | None:
        """The value, if this is a single string literal."""
        return unescaped(self.text[1:-1]) if _STRING.fullmatch(self.text) else None

    def strings(self) -> Iterator["Snippet"]:
        for match in _STRING.finditer(self.text):
            yield Snippet(unescaped(match[0][1:-1]), self.at + match.start() + 1)

    def masked(self) -> str:
        """Return the text with its strings and comments blanked out, and so of the same length."""
        return _STRING_OR_COMMENT.sub(lambda match: _blank(match[0]), self.text)

    def split(self, divider: str) -> list["Snippet"]:
        """Split at the commas, or plus signs, that are in no string and no bracket."""
        parts, depth, start = [], 0, 0
        for match in _STRUCTURE.finditer(self.text):
            depth += (match[0] in ("(", "[", "{")) - (match[0] in (")", "]", "}"))
            if match[0] == divider and depth == 0:
                parts.append(self.part(start, match.start()))
                start = match.end()
        return [part for part in (*parts, self.part(start)) if part.text]


def closing_bracket(text: str, start: int, brackets: str = "()") -> int | None:
    """Return the offset of the bracket that closes the one at `start`."""
    depth = 0
    for match in _STRUCTURE.finditer(text, start):
        depth += (match[0] == brackets[0]) - (match[0] == brackets[1])
        if depth == 0:
            return match.start()
    return None


def reads_as_prose(text: str) -> bool:
    """Tell words for the reader from a key, a style or a file name."""
    return bool(_WORDS.search(text[-500:])) and not _NOT_WORDS.search(text[:500])


def is_sentence(text: str) -> bool:
    return len(text.split()) >= MIN_WORDS_IN_A_SENTENCE and reads_as_prose(text)


def excerpt(code: str) -> str:
    """Return code as it is shown to the author: on one line, and not too long."""
    return " ".join(PLACEHOLDER.sub("…", code[:MAX_TEXT_LENGTH]).split())


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: "\n" if match[1] == "n" else match[1], text)


def _blank(text: str) -> str:
    if text.startswith("`"):
        # What is between backticks is a template or, in SugarCube, an expression: either can read variables.
        return text
    return " " * len(text) if text.startswith("/") else '"' + " " * (len(text) - 2) + '"'
