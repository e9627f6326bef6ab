"""Separates dialogue from narration."""

import re

from storybible.memo import memoize
from storybible.text.words import Span

# Speech that is never closed ends with its line, unless the line was wrapped by hand. Single marks must be
# closed, as one alone is more often an apostrophe.
_SPEECH = re.compile(
    r"""(?=[„"“«「'‘])(?:„[^“”\n]*+[“”]?|["“](?:[^"“”\n]|\n(?=[a-z]))*+["”]?|«[^»\n]*+»?|「[^」\n]*+」?"""
    r"""|(?<![^\s(—])['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,1000}+['’])"""
)


# French, Spanish and Russian open a speech with a dash, and do not mark its end.
_SPEECH_OR_DASHED_LINE = re.compile(rf"^[—―].*|{_SPEECH.pattern}", re.MULTILINE)
_SCRIPTED = re.compile(r"([^\s:]{1,30}(?: [^\s:]{1,30}){0,2}): ")


def speeches(prose: str) -> list[Span]:
    return [speech.span() for speech in _SPEECH_OR_DASHED_LINE.finditer(prose)]


@memoize
def without_speech(prose: str) -> str:
    """Replace quoted speech with spaces, which preserves offsets."""
    return _SPEECH.sub(lambda speech: " " * len(speech[0]), prose)


def scripted_speaker(line: str) -> str | None:
    """Return the name before the colon, if a line is written as in a script."""
    found = _SCRIPTED.match(line)
    return found[1] if found and not found[1][0].islower() else None
