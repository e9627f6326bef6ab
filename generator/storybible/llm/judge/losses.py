"""Chooses the sentences that may tell of a death or a loss, and the later ones that may have forgotten it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from storybible.bible.scenes import SAME_SCENE
from storybible.continuity import english
from storybible.continuity.analysis import Continuity
from storybible.continuity.heuristics.deaths import speakers_in
from storybible.continuity.state.changes import acting_key, ending_key
from storybible.continuity.statements import Statement
from storybible.llm.judge import questions
from storybible.llm.judge.claims import Sentence
from storybible.llm.questions import Chances, Task
from storybible.names.model import Kind
from storybible.text.words import words

SENTENCES_AFTER_AN_END = 40
# In characters: from a name to the word for a death, and from a thing to the words that tell it from others.
WHO_DIES, WHICH_THING = 60, 50

_DEATH = re.compile(
    r"\b(?:die[sd]|dead|death|killed|buried|drown(?:s|ed)|murdered|slain|funeral|grave|perished)\b"
)
_LOSS = re.compile(
    r"\b(?:los(?:t|es?)|br(?:oke|oken|eaks)|smash\w*|shatter\w*|burn\w*|s[aiu]nks?|destroy\w*|slip\w*|stole\w*"
    r"|pieces|thr[eo]w[ns]?|flung|tor[en]|drop\w*|for good|for ?ever|never .{0,20}again)\b"
)

Ending = Task[str | None]
"""Returns who or what is gone, which is empty if nothing is."""


def possible_ends(
    sentences: Sequence[Sentence], continuity: Continuity
) -> dict[str, tuple[Sentence, Ending]]:
    """Return a task for each verdict key. A death that a rule or a fact has told needs none."""
    known = {change.track.who for change in continuity.standings.deaths} if continuity.standings else set()
    found: dict[str, tuple[Sentence, Ending]] = {}
    for sentence in (each for each in sentences if not each.statement.fact and not each.statement.is_hedged):
        statement = sentence.statement
        for cue in _DEATH.finditer(statement.text):
            for name, start, end in (*sentence.mentions, *(() if statement.spoken else sentence.pronouns)):
                is_a_person = name not in known and continuity.bible.kind_of(name) is Kind.CHARACTER
                if is_a_person and abs(start - cue.start()) <= WHO_DIES:
                    spelling = statement.text[start:end] if (name, start, end) in sentence.mentions else name
                    found.setdefault(
                        ending_key(name, statement), (sentence, _death(sentence, name, spelling))
                    )
        if _LOSS.search(statement.narration):
            found[ending_key("", statement)] = sentence, _loss(statement)
    return found


def later_acts(
    ends: Iterable[tuple[str, Statement]], sentences: Sequence[Sentence], continuity: Continuity
) -> dict[str, Task[bool | None]]:
    """Return a task for each verdict key, given who or what is gone and where."""
    found = {}
    for subject, end in ends:
        is_a_person = continuity.bible.kind_of(subject) is Kind.CHARACTER
        showing = _showing_someone(subject, sentences) if is_a_person else _showing(subject, end, sentences)
        later = ((each, spelling) for each, spelling in showing if _follows(end, each, continuity))
        for statement, spelling in islice(later, SENTENCES_AFTER_AN_END):
            text = " ".join(statement.text.split())
            asking = (
                questions.ALIVE.ask(text, spelling)
                if is_a_person
                else questions.USED.ask(spelling, passage=text)
            )
            found[acting_key(subject, statement)] = _whether(asking)
    return found


def _showing_someone(name: str, sentences: Sequence[Sentence]) -> Iterator[tuple[Statement, str]]:
    """A rule sees them speak, so that needs no question."""
    for sentence in (each for each in sentences if name in each.statement.names and not each.statement.fact):
        statement = sentence.statement
        _, start, end = next(each for each in sentence.mentions if each.name == name)
        is_narrated = re.search(rf"§{statement.names.index(name)}\b(?!')", statement.narration)
        if is_narrated and name not in speakers_in(statement) and not _DEATH.search(statement.text):
            yield statement, statement.text[start:end]


def _showing(thing: str, loss: Statement, sentences: Sequence[Sentence]) -> Iterator[tuple[Statement, str]]:
    """A thing of the same name is the same one only if another word beside it is the same too."""
    pattern = re.compile(rf"\b{re.escape(thing)}\b")

    def marks(text: str) -> set[str]:
        near = (
            text[max(at.start() - WHICH_THING, 0) : at.end() + WHICH_THING] for at in pattern.finditer(text)
        )
        return {stem for part in near for stem in english.stems(part.lower())} - {*english.stems(thing)}

    own = marks(loss.text)
    for statement in (each.statement for each in sentences if thing in each.statement.text):
        if not (statement.fact or statement.spoken or own.isdisjoint(marks(statement.text))):
            yield statement, thing


def _follows(first: Statement, second: Statement, continuity: Continuity) -> bool:
    """The next few sentences may still be telling of the same moment."""
    if first.passage == second.passage:
        return second.start - first.start > SAME_SCENE
    return bool(continuity.routes and continuity.routes.leads_to(first.passage, second.passage))


def _death(sentence: Sentence, name: str, spelling: str) -> Ending:
    dies = yield from questions.DIES.ask(sentence.shown(), spelling)
    return None if dies is None else name if dies else ""


def _loss(statement: Statement) -> Ending:
    text = " ".join(statement.text.split())
    if (answer := (yield from questions.LOST.ask(text))) is None:
        return None
    thing = next(reversed(words(answer)), "none")
    if thing == "none" or thing not in words(text):
        return ""
    gone = yield from questions.GONE.ask(thing, passage=text)
    return None if gone is None else thing if gone else ""


def _whether(asking: Task[Chances | None]) -> Task[bool | None]:
    chances = yield from asking
    return None if chances is None else bool(chances)
