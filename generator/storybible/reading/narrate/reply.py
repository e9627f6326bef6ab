"""Finding each beat's prose in a model's reply, and telling whether it is about that beat."""

import re
from collections.abc import Sequence

from storybible.arcs.sheets.model import Beat, BeatSheet

# Prose retells in its own words, so most of a description's words are rightly missing from it.
LEAST_SHARED_TERMS = 0.3
STEM_LENGTH = 4
FEWEST_LETTERS = 60

# Models dress a marker up: “[Beat 2]”, “**Beat 2:**”, “### Beat 2 (setup)”.
_MARKER = re.compile(
    r"\[beat (\d{1,3})[^\]\n]*\]:?\**|^[#*> \t]*beat (\d{1,3})\b(?: ?\([^)\n]*\))?[*:. \t]*", re.I | re.M
)
_NOT_PROSE = re.compile(r"[\W_]*|#.*|[-*] [\w ]{1,20}: .*")
_WORD = re.compile(r"\w+")
_EMPTY_WORDS = frozenset(
    {
        "about",
        "been",
        "from",
        "have",
        "into",
        "that",
        "their",
        "them",
        "there",
        "they",
        "this",
        "what",
        "with",
    }
)


def passages_in(reply: str, numbers: Sequence[int], prompt: str) -> dict[int, list[str]]:
    """Return the paragraphs under each marker that comes in its turn. One beat alone needs no marker."""
    echoes = {_MARKER.sub("", line).strip() for line in prompt.split("\n")}
    markers = list(_MARKER.finditer(reply))
    if len(numbers) == 1 and (not markers or tuple(numbers) != (_number(markers[0]),)):
        return {numbers[0]: _paragraphs(reply[: markers[0].start()] if markers else reply, echoes)}
    passages: dict[int, list[str]] = {}
    latest = 0
    for marker, following in zip(markers, [*markers[1:], None], strict=False):
        paragraphs = _paragraphs(reply[marker.end() : following.start() if following else None], echoes)
        if (number := _number(marker)) in numbers and number >= latest and paragraphs:
            passages.setdefault(latest := number, []).extend(paragraphs)
    return passages


def tells(paragraphs: Sequence[str], sheet: BeatSheet, beat: Beat) -> bool:
    """Tell whether prose has enough of a beat's people and words. It cannot tell that the plot is right."""
    prose = " ".join(paragraphs).casefold()
    names = [set(_WORD.findall(member.name.casefold())) for member in sheet.cast]
    words = set(_WORD.findall(beat.description.casefold()))
    found = [any(word in prose for word in name) for name in names if name & words]
    found += [
        word[:STEM_LENGTH] in prose
        for word in words.difference(_EMPTY_WORDS, *names)
        if len(word) >= STEM_LENGTH
    ]
    return len(prose) >= FEWEST_LETTERS and sum(found) >= LEAST_SHARED_TERMS * len(found)


def _number(marker: re.Match[str]) -> int:
    return int(marker[1] or marker[2])


def _paragraphs(text: str, echoes: set[str]) -> list[str]:
    """Leave out rules, headings and whatever was copied from the outline."""
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return [line for line in lines if line not in echoes and not _NOT_PROSE.fullmatch(line)]
