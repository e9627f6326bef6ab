"""A best guess at whom each personal pronoun means. It can be wrong, so it only chooses what a model is asked."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from storybible.bible.lines import Utterance
from storybible.bible.model import Bible
from storybible.bible.scenes import Scenes
from storybible.names.model import Kind
from storybible.story.model import Passage
from storybible.text.clauses import Phrase
from storybible.text.dialogue import paragraphs
from storybible.text.pronouns import PRONOUNS
from storybible.text.words import NameMention

# In characters.
FURTHEST_ANTECEDENT, FURTHEST_MENTION = 3000, 600
TELLER = "the narrator"

_FIRST_PERSON = ("i", "my", "me")
_PRONOUN = re.compile(r"\b(?:[Ss]?[Hh]e|[Hh](?:is|im|er)|I|[Mm][ye]|[Yy]our?)\b")


def referents(passage: Passage, bible: Bible, scenes: Scenes) -> list[NameMention]:
    """Return each pronoun that seems to mean a character, as a mention of them."""
    mentions, lines = bible.mentions[passage.name], scenes.utterances_in(passage.name)
    parts = [(start, end, index) for index, line in enumerate(lines) for start, end in line.parts]
    genders = {each.name: bible.entities[each.name].pronoun for each in mentions}
    actors = sorted(_actors(passage, mentions, lines, genders))
    named = [
        (each.start, genders[each.name], each.name)
        for each in mentions
        if bible.kind_of(each.name) is Kind.CHARACTER
    ]
    found = []
    for pronoun in _PRONOUN.finditer(passage.prose):
        word, at = pronoun[0].lower(), pronoun.start()
        part = bisect_right(parts, (at, len(passage.prose))) - 1
        index = parts[part][2] if part >= 0 and at < parts[part][1] else None
        if word not in PRONOUNS:
            who = (bible.teller or TELLER) if index is None else _in_speech(word, lines, index)
        elif index is None:
            who = _latest(actors, at, PRONOUNS[word], FURTHEST_ANTECEDENT)
            if who is None:
                who = _latest(named, at, PRONOUNS[word], FURTHEST_MENTION)
        else:
            who = _spoken_of(lines[max(index - 1, 0) : index + 1], at, PRONOUNS[word], genders)
        if who:
            found.append(NameMention(who, *pronoun.span()))
    return found


def _actors(
    passage: Passage,
    mentions: tuple[NameMention, ...],
    lines: Sequence[Utterance],
    genders: Mapping[str, str],
) -> Iterator[tuple[int, str, str]]:
    """Yield the offset, gender and name of each subject and speaker. Someone who is only described has no name."""
    for subject in (each for paragraph in paragraphs(passage.prose, mentions) for each in paragraph.subjects):
        if subject.phrase is Phrase.NAME and genders.get(subject.key):
            yield subject.start, genders[subject.key], subject.key
        elif subject.phrase is Phrase.DESCRIPTION and subject.is_someone:
            yield subject.start, subject.gender, ""
    for line in lines:
        if line.speaker and genders.get(line.speaker):
            yield line.parts[0][0], genders[line.speaker], line.speaker


def _latest(actors: Sequence[tuple[int, str, str]], at: int, gender: str, reach: int) -> str | None:
    for index in reversed(range(bisect_right(actors, (at,)))):
        offset, own, name = actors[index]
        if at - offset > reach:
            break
        if own in (gender, ""):
            return name
    return None


def _in_speech(word: str, lines: Sequence[Utterance], index: int) -> str | None:
    line = lines[index]
    if word in _FIRST_PERSON:
        return line.speaker
    addressed = (each.name for each in (line.turn.addressed if line.turn else ()))
    neighbours = (each.speaker for each in lines[max(index - 1, 0) : index + 2])
    return next((name for name in (*addressed, *neighbours) if name and name != line.speaker), None)


def _spoken_of(lines: Sequence[Utterance], at: int, gender: str, genders: Mapping[str, str]) -> str | None:
    named = [each for line in lines if line.turn for each in line.turn.named if each.start < at]
    return next((each.name for each in reversed(named) if genders.get(each.name) == gender), None)
