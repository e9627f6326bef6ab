"""Splits a passage's dialogue into turns, each with its tag and the names in and round it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from storybible.memo import memoize
from storybible.text.clauses import NAME, Phrase, Subject, lead_in, skeleton, subjects, tag_after, tag_before
from storybible.text.speech import AFTER_A_LISTED_NAME, speeches
from storybible.text.words import NameMention, Span, mentions_within

# A quotation in the middle of a sentence, with no punctuation and fewer words than this, is a term or a title.
FEWEST_SPOKEN_WORDS = 5

_LINE = re.compile(r"[^\n]+")
_START = attrgetter("start")
_BEFORE_A_VOCATIVE = re.compile(
    r"""(?:(?P<comma>,|\b[Oo]h?!?) |^\W? ?|[.!?—] |--)(?:(?:[Mm]y )?(?:own )?[Dd]ear(?:est)? )?$"""
)
_AFTER_A_VOCATIVE = re.compile(
    r"""(?: dear)?(?:(?P<comma>,)(?! (?:who|whom|whose|which|the|an?|and [A-Z]|[A-Z]\w))|[.!?;—]|--|["”]?$)"""
)
_IN_APPOSITION = re.compile(
    r"\b(?:[Mm]y|[Hh]is|[Hh]er|[Yy]our|[Oo]ur|[Tt]h(?:e|is|at)) (?!dear|(?:is|was)\b)\w+, $"
)
_GOES_ON_AS_A_SUBJECT = re.compile(
    r",[\w ]{1,25}, (?:is|was|has|had|will|would|did|does)\b(?! (?:I|you|s?he|it|we|they|th\w+)\b)"
)
_PUNCTUATED = re.compile(r"[,.!?…—。！？-]\W{0,2}$")


@dataclass
class Turn:
    """What one speaker says in one paragraph.

    Attributes:
        tag: Who the narration says is speaking.
        addressed: Those whom it calls by name; `named` has the others that it mentions.
        lead_in: The unfinished sentence of narration before it, which may be in the paragraph before.
        is_open: Its last quotation mark is missing, as when a speech runs on into the next paragraph.
    """

    quotations: list[Span]
    tag: Subject | None
    addressed: list[NameMention] = field(default_factory=list)
    named: list[NameMention] = field(default_factory=list)
    lead_in: Span | None = None
    is_open: bool = False

    @property
    def start(self) -> int:
        return self.quotations[0][0]

    @property
    def end(self) -> int:
        return self.quotations[-1][1]


@dataclass
class Paragraph:
    """`subjects` and `narrated` are from its narration. Results are cached, so only this module may change one."""

    start: int
    end: int
    subjects: list[Subject]
    narrated: list[NameMention]
    turns: list[Turn]


@memoize
def paragraphs(prose: str, mentions: tuple[NameMention, ...]) -> tuple[Paragraph, ...]:
    quoted = speeches(prose)
    text = skeleton(prose, ((each.start, each.end) for each in mentions), quoted)
    names = {mention.start: mention.name for mention in mentions}
    found = []
    for line in _LINE.finditer(text):
        start, end = line.span()
        acting = list(subjects(text, (start, end), names))
        spoken = quoted[bisect_left(quoted, (start,)) : bisect_left(quoted, (end,))]
        turns = list(_turns(prose, text, (start, end), spoken, acting, names))
        for turn in turns:
            _add_names(turn, prose, mentions)
            turn.lead_in = lead_in(text, turn.start)
        tags = [turn.tag for turn in turns if turn.tag and turn.tag.sentence == (0, 0)]
        acting = sorted({each.start: each for each in (*tags, *acting)}.values(), key=_START)
        narrated = [each for each in mentions_within(mentions, start, end) if text[each.start] == NAME]
        found.append(Paragraph(start, end, acting, narrated, turns))
    return tuple(found)


def _turns(
    prose: str, text: str, line: Span, quoted: Sequence[Span], acting: list[Subject], names: dict[int, str]
) -> Iterator[Turn]:
    turn: Turn | None = None
    for index, (start, end) in enumerate(quoted):
        since = quoted[index - 1][1] if index else line[0]
        until = quoted[index + 1][0] if index + 1 < len(quoted) else line[1]
        before = acting[bisect_left(acting, since, key=_START) : bisect_left(acting, start, key=_START)]
        tag = tag_after(text, prose[start:end], (end, until), names)
        if not tag and before and tag_before(text, before[-1], start):
            tag = before[-1]
        if not tag and _is_a_term(prose, start, end):
            continue
        actor = tag or next((each for each in reversed(before) if each.is_main and each.is_someone), None)
        if turn and not _is_another(turn.tag, actor, is_tag=tag is not None) and text[since:start].strip():
            turn.quotations.append((start, end))
            turn.tag = tag if tag and (not turn.tag or tag.phrase is Phrase.NAME) else turn.tag
        else:
            yield from filter(None, [turn])
            turn = Turn([(start, end)], tag)
        turn.is_open = prose[start] in '"“' and prose[end - 1] not in '"”'
    yield from filter(None, [turn])


def _is_a_term(prose: str, start: int, end: int) -> bool:
    is_inside = prose[max(start - 2, 0) : start].rstrip(" ").isalpha()
    is_short = prose.count(" ", start, end) + 1 < FEWEST_SPOKEN_WORDS
    is_spoken = prose[start + 1 : start + 2].isupper() and _PUNCTUATED.search(prose[end - 4 : end])
    return is_inside and (is_short or prose[start + 1].islower()) and not is_spoken


def _is_another(speaker: Subject | None, actor: Subject | None, *, is_tag: bool) -> bool:
    """Whether the subject before a quotation, or its tag, may be someone other than the speaker so far."""
    if actor is None or (speaker and speaker.key == actor.key):
        return False
    if speaker is None:
        return actor.phrase is Phrase.NAME and not is_tag
    if actor.phrase is Phrase.PRONOUN:
        return speaker.phrase is Phrase.TELLER or speaker.gender not in ("", actor.gender)
    return True


def _add_names(turn: Turn, prose: str, mentions: Sequence[NameMention]) -> None:
    for start, end in turn.quotations:
        for mention in mentions_within(mentions, start, end):
            before = prose[max(start, mention.start - 30) : mention.start]
            opening = _BEFORE_A_VOCATIVE.search(before)
            closing = _AFTER_A_VOCATIVE.match(prose, mention.end, end)
            # A name that is a whole sentence is as often an answer, or a cry about someone who is not there.
            is_set_off = opening and closing and (opening["comma"] or closing["comma"])
            is_a_subject = _GOES_ON_AS_A_SUBJECT.match(prose, mention.end, end)
            # The comma after a name that is the whole quotation belongs to the tag.
            is_alone = mention.start - start <= 1 and end - mention.end <= len(',"')
            is_addressed = is_set_off and not (
                is_alone
                or is_a_subject
                or _IN_APPOSITION.search(before)
                or AFTER_A_LISTED_NAME.search(before)
            )
            (turn.addressed if is_addressed else turn.named).append(mention)
