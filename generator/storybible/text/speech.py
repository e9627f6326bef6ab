"""Separates dialogue from narration."""

import re
from collections.abc import Iterator

from storybible.memo import memoize
from storybible.text.lexicon import QUOTING_VERBS
from storybible.text.words import Span, without_spans

# Speech that is never closed ends with its line, unless the line was wrapped by hand. Single marks must be closed,
# as one alone is more often an apostrophe. If they close after punctuation, they may hold "goin'" and "'em".
_QUOTED = (
    r"""(?=[„"“«「'‘])(?:„[^“”\n]*+[“”]?|["“](?:[^"“”\n]|\n(?=[a-z]))*+["”]?|«[^»\n]*+»?|「[^」\n]*+」?"""
    r"""|(?<![^\s(—])['‘](?:(?=[A-Z])(?:[^'‘’\n]|(?<=\w)['’]|['’](?=[a-z]))++(?<=\S)['’]"""
    r"""|(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,1000}+['’]))"""
)
_DASH = "[—―–]"
_QUOTED_OR_DASHED = re.compile(rf"(?P<dashed>^{_DASH} ?(?=[^a-z\s—―–]).*)|{_QUOTED}", re.MULTILINE)
_SAID = "|".join(sorted(QUOTING_VERBS))
# Spanish and Russian set a tag off with more dashes. French, and English in this style, use only a comma.
_INSET = re.compile(
    rf" {_DASH}[^—―–]*+(?:{_DASH}[.,]? ?)?"
    rf"|(?<=[,?!]) (?:(?:he|she|[A-Z]\w+) )?(?:{_SAID})\b(?:[^.,]|(?<=\b[A-Z][a-z])\.|(?<=\bMrs)\.)*+[.,]? ?"
)
_MARKS = re.compile(r"""^(?:[„"“«「'‘]|[—―–])\s*|\s*["“”»」'’]$""")
# What follows this is the next item of a list or an address, and not someone who is spoken to.
AFTER_A_LISTED_NAME = re.compile(r"[\w,] [A-Z][a-z]+, $")
_SCRIPTED = re.compile(r"([^\s:]{1,30}(?: [^\s:]{1,30}){0,2}): ")


@memoize
def speeches(prose: str) -> tuple[Span, ...]:
    """Return each quotation, with its marks. A line that opens with a dash gives the parts round its tags."""
    found = _QUOTED_OR_DASHED.finditer(prose)
    return tuple(span for each in found for span in (_dashed(each) if each["dashed"] else (each.span(),)))


def _dashed(line: re.Match[str]) -> Iterator[Span]:
    start = line.start()
    for inset in _INSET.finditer(line.string, start + 1, line.end()):
        if inset.start() > start:
            yield start, inset.start()
        start = inset.end()
    if start < line.end():
        yield start, line.end()


@memoize
def without_speech(prose: str) -> str:
    """Replace speech with spaces, which preserves offsets."""
    return without_spans(prose, speeches(prose))


def without_marks(speech: str) -> str:
    return _MARKS.sub("", speech)


def scripted_speaker(line: str) -> str | None:
    """Return the name before the colon, if a line is written as in a script."""
    found = _SCRIPTED.match(line)
    return found[1] if found and not found[1][0].islower() else None
