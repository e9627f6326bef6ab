"""Finding each beat's prose in a model's reply, and telling whether it is about that beat."""

import re
from collections.abc import Sequence

from storybible.arcs.sheets.model import Beat, BeatSheet
from storybible.text.lexicon import FUNCTION_WORDS
from storybible.text.stems import stem
from storybible.text.words import words

# Prose retells in its own words, so most of a description's words are rightly missing from it.
LEAST_SHARED_TERMS = 0.3
FEWEST_LETTERS = 60

# Models dress a marker up: “[Beat 2]”, “**Beat 2:**”, “### Beat 2 (setup)”.
_MARKER = re.compile(
    r"\[beat (\d{1,3})[^\]\n]*\]:?\**|^[#*> \t]*beat (\d{1,3})\b(?: ?\([^)\n]*\))?[*:. \t]*", re.I | re.M
)
_NOT_PROSE = re.compile(r"[\W_]*|#.*|[-*] [\w ]{1,20}: .*")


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
    prose = " ".join(paragraphs)
    written, described = set(map(stem, words(prose))), set(words(beat.description))
    names = [set(words(member.name)) for member in sheet.cast]
    found = [not written.isdisjoint(map(stem, name)) for name in names if name & described]
    found += [stem(word) in written for word in described.difference(FUNCTION_WORDS, *names) if word[1:]]
    return len(prose) >= FEWEST_LETTERS and sum(found) >= LEAST_SHARED_TERMS * len(found)


def _number(marker: re.Match[str]) -> int:
    return int(marker[1] or marker[2])


def _paragraphs(text: str, echoes: set[str]) -> list[str]:
    """Leave out rules, headings and whatever was copied from the outline."""
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return [line for line in lines if line not in echoes and not _NOT_PROSE.fullmatch(line)]
