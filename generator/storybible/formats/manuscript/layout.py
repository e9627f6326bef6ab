"""Telling narrative from reference material by how its lines are laid out, and how many of them are speech."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from storybible.formats.file_names import is_division
from storybible.text.speech import scripted_speaker, speeches

REFERENCE_SHARE, SHEET_SHARE = 0.2, 0.5
"""Of a text's lines, those that are headings, list items, table rows or fields."""
FEWEST_LINES_OF_EVIDENCE = 2
LEAST_WORDS_UNDER_A_HEADING = 50
MOST_WORDS_PER_SENTENCE = 100

_SENTENCE_END = re.compile(r"[.!?…][\"'”’»*_)]*+(?:\s|$)|[。！？]")
_LETTER = re.compile(r"[^\W\d_]")
_WORDS = re.compile(r"[^\W\d_][\w .'’/&()-]*")
_ITEM = re.compile(r"[-+•|] |\d++[.)] ")
# Many languages open speech with a dash, which is often typed as a hyphen. Such a line is evidence of nothing.
_HYPHENED_SENTENCE = re.compile(r"- [^:]*[.!?…,]$")
_UTTERANCE = re.compile(r"[\"“„«「'‘—―–]\W*+[^a-z].*[.,!?…—。！？]\W*$")
_CONVERSATIONAL = re.compile(r"[?!]$|\b(?:I|[Yy]ou|[Ww]e)\b")


@dataclass(frozen=True)
class Sample:
    """A file's text and headings."""

    text: str
    headings: Sequence[str]

    @property
    def is_prose(self) -> bool:
        return len(self.text.split()) <= MOST_WORDS_PER_SENTENCE * len(_SENTENCE_END.findall(self.text))

    @cached_property
    def is_narrative(self) -> bool:
        """False proves nothing, as a story need have no dialogue."""
        spoken = sum(_has_speech(line) for line in self._lines if not self._is_structure(line))
        return spoken + len(self._turns) >= max(self._structure + 1, FEWEST_LINES_OF_EVIDENCE)

    @property
    def is_reference(self) -> bool:
        return self._is_structured(REFERENCE_SHARE)

    @property
    def is_a_sheet(self) -> bool:
        """Whether it is reference material beyond doubt. A diary's dated entries may pass for the weaker test."""
        is_sparse = len(self.text.split()) < LEAST_WORDS_UNDER_A_HEADING * self._topics
        return self._is_structured(REFERENCE_SHARE if is_sparse else SHEET_SHARE)

    def _is_structured(self, share: float) -> bool:
        least = max(share * len(self._lines), FEWEST_LINES_OF_EVIDENCE)
        return self._structure >= least and not self.is_narrative

    @cached_property
    def _lines(self) -> list[str]:
        """Without emphasis, and with a starred item marked as the others are."""
        lines = (line.lstrip("> \t") for line in self.text.split("\n") if _LETTER.search(line))
        return [re.sub(r"^\* ", "+ ", line).replace("*", "").strip("_ ") for line in lines]

    @cached_property
    def _turns(self) -> set[str]:
        """The lines of a script. They look like fields, but their speakers ask, exclaim or say “I”."""
        labelled = {line: label for line in self._lines if (label := _label(line))}
        speakers = {label for line, label in labelled.items() if _CONVERSATIONAL.search(line)}
        return {line for line, label in labelled.items() if label in speakers} if len(speakers) > 1 else set()

    @cached_property
    def _topics(self) -> int:
        """The first heading is a title, and a chapter's or a scene's is as much at home in a story."""
        return sum(not is_division(title) for title in self.headings[1:])

    @cached_property
    def _structure(self) -> int:
        return self._topics + sum(map(self._is_structure, self._lines))

    def _is_structure(self, line: str) -> bool:
        if _ITEM.match(line):
            return not _HYPHENED_SENTENCE.match(line)
        return bool(_label(line)) and line not in self._turns


def _has_speech(line: str) -> bool:
    return any(_UTTERANCE.match(line, start, end) for start, end in speeches(line))


def _label(line: str) -> str | None:
    """Return a field's key, or a scripted line's speaker."""
    label = scripted_speaker(line)
    return label if label and _WORDS.fullmatch(label) else None
