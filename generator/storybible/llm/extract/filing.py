"""Gives a checked fact its subject, type, attribute and date, so that no program has to parse it again."""

import re
from dataclasses import dataclass

from storybible.bible.cast import name_key
from storybible.cache.model import Deed, FactType, StoredFact
from storybible.llm.extract import questions
from storybible.llm.extract.names import Names
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.reasons import Reason
from storybible.llm.questions import Task
from storybible.text.dates import moment_in
from storybible.text.lexicon import DETERMINERS, PEOPLE, PRONOUNS
from storybible.text.words import capitalised_words, folded, words

# The model's answer is kept only if it finds that the statement says this of the subject and the value.
_PLAIN_DETAILS = {
    "age": "{} is {} years old.",
    "job": "{} works as {}.",
    "home": "{} lives in {}.",
    "birthplace": "{} was born in {}.",
    "eyes": "{} has {} eyes.",
    "hair": "{} has {} hair.",
}
_PLAIN_DEEDS = {
    Deed.GAINS: "{} now has {}.",
    Deed.LOSES: "{} parts with {}.",
    Deed.USES: "{} uses {}.",
    Deed.DESTROYS: "{1} is destroyed.",
    Deed.LEARNS: "{} learns {}.",
}
_DEEDS = {
    "takes": Deed.GAINS,
    "gives": Deed.LOSES,
    "loses": Deed.LOSES,
    "uses": Deed.USES,
    "destroyed": Deed.DESTROYS,
    "learns": Deed.LEARNS,
}
MOST_WORDS_FOR_A_THING = 6
_POSSESSIVES = frozenset(("his", "her", "their", "its", "my", "your", "our"))


@dataclass
class Filing:
    """Fills in one fact. Whatever the model adds must be in the statement's own words."""

    fact: StoredFact
    piece: Piece
    names: Names

    def run(self) -> Task[Reason | None]:
        """Return why the fact cannot be kept, if it cannot."""
        fact = self.fact
        if not (yield from self._find_subject()):
            return Reason.UNCLEAR
        if fact.type is FactType.EVENT:
            yield from self._file_event()
        elif fact.type is FactType.IDENTITY and self._may_be_of_a_person:
            yield from self._file_description()
        return None

    def _file_event(self) -> Task[None]:
        answer = yield from questions.DEED.ask(self.fact.fact)
        deed = answer.picked if answer else None
        if deed == "killed":
            yield from self._add_death()
        elif deed in _DEEDS:
            yield from self._add_deed(_DEEDS[deed])
        if deed == "past":
            yield from self._mark_as_history()
        else:
            yield from self._add_date()

    def _file_description(self) -> Task[None]:
        fact = self.fact
        if not (details := (yield from questions.DETAILS.ask(fact.fact))):
            return
        if details.dead:
            yield from self._add_death()
        if details.role and not fact.attribute:
            yield from self._add_tie()
        values = details.model_dump() | {"job": details.role}
        for attribute, plainly in _PLAIN_DETAILS.items():
            value = values[attribute].strip(" .")
            is_open = self._has(value) and not fact.attribute
            if is_open and (yield from self._says(plainly.format(self._spelling, value))):
                fact.attribute, fact.value = attribute, value
        if details.past and not fact.attribute:
            yield from self._mark_as_history()

    def _find_subject(self) -> Task[bool]:
        """A rule or a setting may have no subject. Anything else needs one."""
        fact, names = self.fact, self.names
        if named := names.subject_of(fact.fact, self.piece):
            fact.subject = named
        elif not (PRONOUNS | _POSSESSIVES).isdisjoint(words(fact.fact)[:1]):
            return False
        elif reply := (yield from questions.SUBJECT.ask(fact.fact)):
            phrase = reply.about.strip(" .")
            has_a_name = names.within(phrase) or any(word.start() for word in capitalised_words(phrase))
            may_be_a_rule = reply.rule and fact.type.is_lasting and not has_a_name
            if may_be_a_rule and (yield from questions.RULE.ask(fact.fact)):
                fact.type = FactType.WORLD_RULE
            if self._has(phrase) and (named := names.usual(phrase) or next(iter(names.within(phrase)), None)):
                fact.subject = named
            elif fact.type is not FactType.WORLD_RULE and _is_about_just_anyone(phrase):
                fact.subject = next(filter(names.is_character, names.within(fact.fact)), None)
                return fact.subject is not None and fact.type is FactType.EVENT
            elif self._has(phrase) and set(words(name_key(phrase))) <= set(words(self.piece.text)):
                fact.subject = phrase if name_key(phrase) not in PRONOUNS else None
            else:
                return fact.type is FactType.WORLD_RULE
        return fact.subject is not None

    def _mark_as_history(self) -> Task[None]:
        """A small model calls any note in the past tense "past", so it is asked again, narrowly."""
        if (yield from questions.LONG_AGO.ask(passage=self.fact.fact)):
            self.fact.type = FactType.HISTORY

    def _add_tie(self) -> Task[None]:
        fact, names = self.fact, self.names
        people = [name for name in names.within(fact.fact) if names.is_character(name)]
        if not people[1:] or not (tie := (yield from questions.TIE.ask(fact.fact))):
            return
        who, of = names.usual(tie.who), names.usual(tie.of)
        are_named = who != of and who in people and of in people
        if are_named and (yield from self._says(f"{tie.who} is the {tie.role} of {tie.of}.")):
            fact.type, fact.subject, fact.related = FactType.RELATIONSHIP, who, of
            fact.attribute, fact.value = f"{tie.role.strip().lower()} of", of

    def _add_death(self) -> Task[None]:
        if (yield from self._says(f"{self._spelling} is dead.")):
            self.fact.attribute, self.fact.value = "alive", "no"

    def _add_deed(self, deed: Deed) -> Task[None]:
        fact, names = self.fact, self.names
        parties = yield from questions.PARTIES.ask(fact.fact)
        if not parties or not self._has(parties.what) or name_key(parties.what) in PRONOUNS:
            return
        thing, who = names.usual(parties.what), names.usual(parties.who)
        is_a_clause = len(words(parties.what)) > MOST_WORDS_FOR_A_THING
        if (thing and names.is_character(thing)) or (is_a_clause and deed is not Deed.LEARNS):
            return
        has_doer = deed is Deed.DESTROYS or (who and self._has(parties.who))
        if not (has_doer and (yield from self._says(_PLAIN_DEEDS[deed].format(parties.who, parties.what)))):
            return
        if deed is not Deed.DESTROYS:
            fact.subject = who
            fact.related = names.usual(parties.to) if deed is Deed.LOSES and self._has(parties.to) else None
        fact.attribute, fact.value = deed.value, parties.what.strip(" .")

    def _add_date(self) -> Task[None]:
        """Add a date that the statement and its quote both give, if the scene is set then."""
        quote = self.fact.evidence[0].quote
        moment, quoted = moment_in(self.fact.fact), moment_in(quote)
        is_quoted = moment and quoted and moment.parts == quoted.parts
        if moment and is_quoted and (yield from questions.SCENE_DATE.ask(moment.text, passage=quote)):
            self.fact.when = moment.text

    @property
    def _may_be_of_a_person(self) -> bool:
        """The cast lacks a name that only ever opens a sentence, or is in a script with no capitals."""
        subject = self.fact.subject or ""
        if self.names.usual(subject):
            return not self.names.is_place_or_thing(subject)
        return not subject.islower() and DETERMINERS.isdisjoint(words(subject)[:1])

    @property
    def _spelling(self) -> str:
        """The subject as the statement has it. A model doubts that "Maren Holt" is meant by "Maren"."""
        statement, subject = self.fact.fact, self.fact.subject or ""
        return next(
            (statement[a:b] for name, a, b in self.names.mentions(statement) if name == subject), subject
        )

    def _says(self, claim: str) -> Task[bool]:
        statement = self.fact.fact
        if folded(claim) == folded(statement):
            return True
        return bool((yield from questions.ENTAILS.ask(claim, passage=statement)))

    def _has(self, part: str) -> bool:
        return bool(folded(part).strip()) and folded(part) in folded(self.fact.fact)


def _is_about_just_anyone(phrase: str) -> bool:
    """Spot "the boy", who is another boy in each chapter, and what is his: "the boy's coat"."""
    return any(not PEOPLE.isdisjoint(words(part)[-1:]) for part in re.split("['’]s ", phrase))
