"""Splits a model's reply into each beat's prose, and checks that the prose is about that beat."""

import re
from collections.abc import Sequence

from storybible.arcs.sheets.model import Beat, BeatSheet
from storybible.text.lexicon import FUNCTION_WORDS
from storybible.text.stems import stem
from storybible.text.words import words

# Low, because good prose paraphrases its beat's description.
MIN_SHARED_TERMS = 0.3
MIN_PROSE_LENGTH = 60

# Models vary the marker: “[Beat 2]”, “**Beat 2:**”, “### Beat 2 (setup)”.
_MARKER = re.compile(
    r"\[beat (\d{1,3})[^\]\n]*\]:?\**|^[#*> \t]*beat (\d{1,3})\b(?: ?\([^)\n]*\))?[*:. \t]*", re.I | re.M
)
_NOT_PROSE = re.compile(r"[\W_]*|#.*|[-*] [\w ]{1,20}: .*")


def split_into_beats(reply: str, numbers: Sequence[int], prompt: str) -> dict[int, list[str]]:
    """Return paragraphs by beat number, skipping markers that are out of order. A lone beat needs none."""
    prompt_lines = {_MARKER.sub("", line).strip() for line in prompt.split("\n")}
    markers = list(_MARKER.finditer(reply))
    if len(numbers) == 1 and (not markers or tuple(numbers) != (_number(markers[0]),)):
        return {numbers[0]: _paragraphs(reply[: markers[0].start()] if markers else reply, prompt_lines)}
    beats: dict[int, list[str]] = {}
    latest = 0
    for marker, following in zip(markers, [*markers[1:], None], strict=False):
        paragraphs = _paragraphs(reply[marker.end() : following.start() if following else None], prompt_lines)
        if (number := _number(marker)) in numbers and number >= latest and paragraphs:
            beats.setdefault(latest := number, []).extend(paragraphs)
    return beats


def covers_beat(paragraphs: Sequence[str], sheet: BeatSheet, beat: Beat) -> bool:
    """Tell whether prose shares enough names and word stems with a beat. This does not check the plot."""
    prose = " ".join(paragraphs)
    written, described = set(map(stem, words(prose))), set(words(beat.description))
    names = [set(words(member.name)) for member in sheet.cast]
    found = [not written.isdisjoint(map(stem, name)) for name in names if name & described]
    found += [stem(word) in written for word in described.difference(FUNCTION_WORDS, *names) if word[1:]]
    return len(prose) >= MIN_PROSE_LENGTH and sum(found) >= MIN_SHARED_TERMS * len(found)


def _number(marker: re.Match[str]) -> int:
    return int(marker[1] or marker[2])


def _paragraphs(text: str, prompt_lines: set[str]) -> list[str]:
    """Split a text into lines, dropping rules, headings and lines copied from the prompt."""
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return [line for line in lines if line not in prompt_lines and not _NOT_PROSE.fullmatch(line)]
