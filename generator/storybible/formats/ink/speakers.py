"""Reads who speaks each line from its tags. ink has no syntax for that, so these are its authors' conventions."""

import re
from collections.abc import Iterable, Iterator

from storybible.formats.flows.graph import FlowPassage
from storybible.grouping import grouped
from storybible.story.model import Cue
from storybible.text import lexicon

_KEYED = re.compile(r"(?:speaker|speaking|character|char|actor|name|who)\s*[:=]\s*(.+)", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_a-z][^\W\d]*(?:[ .'’-]+[^\W\d]+){0,2}")
_LINE = re.compile(r"\s*(.+)")
_NOBODY = ("narrator", "narration", "none", "null")
FEWEST_LINES = 2


def mark_speakers(parts: Iterable[FlowPassage]) -> None:
    """Use `# speaker: Nell` if the story has it. Otherwise use those bare tags, such as `# NELL`, that are names."""
    tagged = [(part, *line) for part in parts for line in _tagged_lines(part)]
    keyed = [
        (part, Cue(*line.span(1), found[1])) for part, tag, line in tagged if (found := _KEYED.fullmatch(tag))
    ]
    by_tag = grouped((tag, line[1]) for _, tag, line in tagged)
    names = {tag for tag, lines in by_tag.items() if _is_a_speaker(tag, lines)}
    for part, cue in keyed or [(part, Cue(*line.span(1), tag)) for part, tag, line in tagged if tag in names]:
        name = cue.speaker.strip("\"' ").replace("_", " ")
        if (
            name.lower() not in _NOBODY
            and name[:1].isalpha()
            and not any(each.start == cue.start for each in part.cues[-1:])
        ):
            part.cues.append(cue._replace(speaker=name.title() if name.isupper() or name.islower() else name))


def _tagged_lines(part: FlowPassage) -> Iterator[tuple[str, re.Match[str]]]:
    """A tag belongs to the line that it ends, or to the next if it stands alone."""
    prose = "".join(part.prose.pieces) if part.line_tags else ""
    for offset, tag in part.line_tags:
        is_between = prose.startswith("\n", offset) or offset == len(prose)
        if line := _LINE.match(prose, offset if is_between else prose.rfind("\n", 0, offset) + 1):
            yield tag, line


def _is_a_speaker(tag: str, lines: list[str]) -> bool:
    """Tags also give moods and commands: `# ANGRY`, `# CLEAR`."""
    word = tag.lower()
    if not _NAME.fullmatch(tag) or len(lines) < FEWEST_LINES:
        return False
    if word in lexicon.GIVEN_NAMES or not all(map(lexicon.looks_english, re.split("[ _]", word))):
        return " " not in tag or not tag.split()[1].islower()
    is_a_manner = (
        lexicon.is_english(f"{word}ly")
        or lexicon.is_english(f"{word[:-1]}ily")
        or lexicon.is_verb(f"{word}ed")
    )
    is_a_person = word in lexicon.PEOPLE or word in lexicon.TITLES or not (is_a_manner or word.endswith("ed"))
    return is_a_person and all(line.startswith(tuple("\"“‘'")) for line in lines)
