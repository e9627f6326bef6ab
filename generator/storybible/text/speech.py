"""Telling what characters say from what the narrator does."""

import re
from bisect import bisect_right

# Speech that is never closed ends with its line, unless the line was wrapped by hand. Single marks must be
# closed, as one alone is more often an apostrophe.
_SPEECH = re.compile(
    r"""„[^“”\n]*+[“”]?|["“](?:[^"“”\n]|\n(?=[a-z]))*+["”]?|«[^»\n]*+»?|「[^」\n]*+」?"""
    r"""|(?<![^\s(—])['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,1000}+['’]"""
)


class Speech:
    """The parts of a text that stand between quotation marks."""

    def __init__(self, prose: str) -> None:
        self._edges = [edge for match in _SPEECH.finditer(prose) for edge in match.span()]

    def holds(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1


def without_speech(prose: str) -> str:
    """Blank what is in quotation marks, and leave every other word where it is."""
    return _SPEECH.sub(lambda speech: " " * len(speech[0]), prose)
