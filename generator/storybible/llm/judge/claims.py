"""A claim is one value in one sentence or fact, with the names and pronouns round it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from storybible.continuity import english
from storybible.continuity.analysis import Continuity
from storybible.continuity.referents import referents
from storybible.continuity.statements import Statement
from storybible.llm.judge.values import Sort, Value, values_in
from storybible.names.model import Kind
from storybible.text.words import NameMention, mentions_within, words

# How many words on each side of a value the model is shown.
WORDS_BEFORE, WORDS_AFTER = 22, 11
LONGEST_CAPTION = 6

_STOP = re.compile("[.!?…]")


@dataclass(frozen=True, eq=False)
class Sentence:
    """A statement, with its names and its pronouns' likely referents. Offsets are in its text."""

    statement: Statement
    mentions: Sequence[NameMention]
    pronouns: Sequence[NameMention]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(each.name for each in (*self.mentions, *self.pronouns))

    def shown(self, start: int = 0, end: int | None = None) -> str:
        """Return a part of the text for the model, with a name in brackets after the first pronoun for each."""
        text = self.statement.text
        end = len(text) if end is None else end
        cut_off = (f"{text[each.start : each.end]} … " for each in self.mentions[:1] if each.start < start)
        pieces = list(cut_off)
        firsts = {each.name: each for each in reversed(mentions_within(self.pronouns, start, end))}
        for each in sorted(firsts.values(), key=lambda each: each.start):
            pieces += text[start : each.end], f" [{each.name}]"
            start = each.end
        return " ".join("".join((*pieces, text[start:end])).split()).strip('"“”')


@dataclass(frozen=True, eq=False)
class Claim:
    sentence: Sentence
    value: Value

    @property
    def statement(self) -> Statement:
        return self.sentence.statement

    @property
    def answer(self) -> str:
        return " ".join(self.statement.text[self.value.start : self.value.end].split())

    @property
    def key(self) -> str:
        return f"{self.statement.digest} {self.answer}"

    @cached_property
    def excerpt(self) -> str:
        starts = [word.start() for word in re.finditer(r"\S+", self.statement.text)]
        at = bisect_right(starts, self.value.start) - 1
        after = starts[at + WORDS_AFTER :]
        return self.sentence.shown(starts[max(at - WORDS_BEFORE, 0)], after[0] if after else None)


def sentences_of(continuity: Continuity) -> list[Sentence]:
    """Return the story's sentences and its lasting facts, in reading order."""
    story, bible, statements = continuity.story, continuity.bible, continuity.statements
    found: list[Sentence] = []
    by_passage: dict[str, tuple[list[NameMention], list[NameMention]]] = {}
    for statement in sorted(statements.select(unnamed=True), key=continuity.meetings.reading_order):
        if statement.is_happening or statement.is_carried or _is_a_caption(statement):
            continue
        if statement.fact or not story or statement.passage not in bible.mentions:
            found.append(Sentence(statement, statements.finder.find(statement.text), ()))
            continue
        if (name := statement.passage) not in by_passage:
            named = sorted(
                (*bible.mentions[name], *bible.doubtful_mentions[name]), key=lambda each: each.start
            )
            proper = [each for each in named if not each.name.islower()]
            by_passage[name] = proper, referents(story.passages[name], bible, continuity.scenes)
        found.append(Sentence(statement, *(_within(each, statement) for each in by_passage[name])))
    return found


def claims_in(sentences: Sequence[Sentence], continuity: Continuity) -> dict[str, Claim]:
    """Return the claims by key. Of a sentence that is told twice, the first telling is taken."""

    def is_a_person(name: str) -> bool:
        return continuity.bible.kind_of(name) is Kind.CHARACTER

    claims: dict[str, Claim] = {}
    for sentence in sentences:
        for value in values_in(sentence.statement.text, sentence.mentions, is_a_person):
            if _may_last(claim := Claim(sentence, value)):
                claims.setdefault(claim.key, claim)
    return claims


def _may_last(claim: Claim) -> bool:
    """Most colours are scenery, or the look of a moment."""
    if claim.value.sort is not Sort.COLOUR:
        return True
    following = words(claim.statement.text[claim.value.end :])[:1]
    is_someones = claim.sentence.names or not english.LOOKS.isdisjoint(words(claim.excerpt))
    return bool(is_someones) and english.MOODS.isdisjoint(following)


def _is_a_caption(statement: Statement) -> bool:
    return not (statement.fact or _STOP.search(statement.text) or statement.text.split()[LONGEST_CAPTION:])


def _within(mentions: Sequence[NameMention], statement: Statement) -> list[NameMention]:
    start = statement.start
    inside = mentions_within(mentions, start, start + len(statement.text))
    return [NameMention(each.name, each.start - start, each.end - start) for each in inside]
