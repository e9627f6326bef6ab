"""Finds a passage's quotations and scripted lines, and gives each its speaker."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from storybible.memo import memoize
from storybible.names.speakers import TELLER, Voices, attribute
from storybible.story.model import Cue, LinkKind, Passage
from storybible.text.dialogue import Turn, paragraphs
from storybible.text.speech import scripted_speaker
from storybible.text.words import NameMention, Span

SURE = 0.75

# A name alone on a line labels the next one, as in a screenplay. After a blank line, that needs a colon.
_UNDER_A_LABEL = re.compile(r"""(?::\n\n?|\n)(?=.*[.!?…"”]$)(.+)""", re.MULTILINE)
_SPOKEN = re.compile(r"""\b(?:I|[Yy]our?|[Ww]e|[Mm]y|me|us)\b|[?!"“]""")
_AFTER_A_LABEL = re.compile(r"(?: \([^()\n]{1,40}\))?: (.+)")


class Utterance(NamedTuple):
    """One turn of speech. `speaker` is None if it is not known, or is nobody in the cast.

    Attributes:
        parts: Its quotations, or the words of a scripted line.
        certainty: The speaker's probability.
        turn: None for a scripted line.
    """

    speaker: str | None
    parts: tuple[Span, ...]
    certainty: float = 1.0
    turn: Turn | None = None


def utterances(
    passage: Passage,
    mentions: tuple[NameMention, ...],
    cues: Sequence[Cue],
    genders: Mapping[str, str],
    teller: str | None,
) -> tuple[Utterance, ...]:
    """Return them in order. `genders` has every character, and `cues` have been resolved to them."""
    named = {
        name: genders[name] for name in (*(each.name for each in mentions), teller or "") if name in genders
    }
    choices = tuple(each.start for each in passage.conditionals if each.is_choice)
    # The arms of a condition stand side by side in the prose, but no reader meets one after the other.
    breaks = tuple(sorted({each.end for each in passage.conditionals}))
    labels = frozenset(link.label for link in passage.links if link.kind is LinkKind.CHOICE)
    return _utterances(
        passage.prose, mentions, tuple(cues), tuple(named.items()), teller, (breaks, choices, labels)
    )


@memoize
def _utterances(
    prose: str,
    mentions: tuple[NameMention, ...],
    cues: tuple[Cue, ...],
    genders: tuple[tuple[str, str], ...],
    teller: str | None,
    branching: tuple[tuple[int, ...], tuple[int, ...], frozenset[str]],
) -> tuple[Utterance, ...]:
    breaks, choices, labels = branching
    voices, found = Voices(dict(genders), teller or TELLER), paragraphs(prose, mentions)
    scripted = {cue.start: cue for cue in (*_labelled(prose, mentions, voices, labels), *cues)}
    starts = sorted(scripted)
    lines = [Utterance(cue.speaker or None, ((cue.start, cue.end),)) for cue in scripted.values()]
    turns = (turn for paragraph in found for turn in paragraph.turns)
    chosen = {turn.start for turn in turns if turn.start in choices or _is_a_label(prose, turn, labels)}
    for turn, belief in attribute(found, voices, breaks, chosen):
        index = bisect_right(starts, turn.start) - 1
        if index < 0 or scripted[starts[index]].end <= turn.start:
            key, certainty = next(iter(belief.items()))
            speaker = key if certainty >= SURE and key in voices.genders else None
            lines.append(Utterance(speaker, tuple(turn.quotations), certainty, turn))
    return tuple(sorted(lines, key=lambda line: line.parts))


def _labelled(
    prose: str, mentions: Sequence[NameMention], voices: Voices, labels: frozenset[str]
) -> list[Cue]:
    """A heading or a list of characters has the same shape as a script, but nobody in it speaks twice, or of "you"."""
    cues = []
    for name, start, end in mentions:
        opens = start == 0 or prose[start - 1] == "\n"
        if opens and name in voices.genders and prose[start:end] not in labels:
            said = _AFTER_A_LABEL.match(prose, end) or _UNDER_A_LABEL.match(prose, end)
            is_next_label = said and prose[said.start(1) - 1] == "\n" and scripted_speaker(said[1])
            if said and said[1] not in labels and not is_next_label:
                cues.append(Cue(*said.span(1), name))
    is_repeated = len({cue.speaker for cue in cues}) < len(cues)
    inline = [cue for cue in cues if prose[cue.start - 1] != "\n" or prose[cue.start] in '"“']
    is_spoken = any(_SPOKEN.search(prose, cue.start, cue.end) for cue in inline)
    return cues if is_repeated else inline if is_spoken else []


def _is_a_label(prose: str, turn: Turn, labels: frozenset[str]) -> bool:
    said = prose[turn.start : turn.end]
    return said in labels or said[1:-1] in labels
