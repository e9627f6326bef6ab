"""Holding a model's statement against the passage: is it there, does it say that, and of that subject?

A small model's opinion of its own work is worth little, so the words decide. The price is that a true
statement in other words than the author's is set aside.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from storybible.continuity.english import NUMBER_WORDS
from storybible.text import grammar, lexicon
from storybible.text.grammar import JOINERS, Word, acts, is_possessive, text_at
from storybible.text.lexicon import word_set
from storybible.text.pronouns import IT, PRONOUNS, People
from storybible.text.words import Span

_NEGATIONS = word_set("not never no cannot nobody nothing none neither nor without hardly scarcely")
_DOUBTS = word_set("""
    if unless whether would might may could should perhaps maybe probably suppose supposed wish wished hope hoped
    dreamed dreamt imagined pretended lied claimed thought think believed believe seemed seems
    wanted tried meant planned refused denied feared wondered""")
_NEARLY = word_set("almost nearly")
_TELLING = NUMBER_WORDS | word_set("only always all every before after above below under inside outside")
_GLUE = (lexicon.FUNCTION_WORDS - _TELLING) | word_set("'s 'd 'm 're 've 'll its himself herself , ; : — --")
_LINKING_VERBS = word_set("is was are were has had have")
# How many other words may stand among a statement's when it has them in another order, as "brown hair" does.
LOOSEST_PHRASE = 3
# How many sentences a quote reaches back to show who "she" is.
SHOWN_REACH = 2
LONGEST_QUOTE = 500


class Reason(StrEnum):
    """Why a statement is set aside, from the furthest miss to the nearest."""

    NOT_SAID = "No sentence of the passage has its words"
    CHANGED = "The passage denies it, doubts it or says it differently"
    SOMEONE_ELSE = "The passage does not clearly say it of this subject"
    NO_SUBJECT = "It does not say whom or what it is about"
    SLIGHT = "It is a passing gesture, or too slight to keep"


@dataclass(frozen=True)
class Support:
    """The passage's words for a statement, or, with `reason`, the nearest that it has."""

    quote: Span | None
    reason: Reason | None = None


@dataclass(frozen=True)
class Scene:
    """A passage as words. `spans` holds each sentence's place in the prose."""

    sentences: Sequence[Sequence[Word]]
    spans: Sequence[Span]
    people: People

    def support(self, statement: Sequence[Word], within: range) -> Support:
        """Find the sentence that bears a statement out. A name that opens the statement is its subject."""
        lead = next((i for i, word in enumerate(statement[:2]) if word.name), None)
        lead = lead if lead == 0 or text_at(statement, 0) in lexicon.ARTICLES else None
        subject = None if lead is None else statement[lead]
        rest = statement if lead is None else statement[lead + 1 :]
        claim = [w for w in rest if w.name or not (w.text in _GLUE or _is_negation(w) or w.text in _DOUBTS)]
        if not claim or (all(word.name for word in claim) and text_at(rest, 0) not in _LINKING_VERBS):
            return Support(None, Reason.SLIGHT)
        misses = [Support(None, Reason.NOT_SAID)]
        for number in within:
            for places in self._matches(claim, number):
                found = self._weigh(subject, rest, number, places)
                if found.reason is None:
                    return found
                misses.append(found)
        return max(misses, key=lambda miss: list(Reason).index(miss.reason or Reason.NOT_SAID))

    def _matches(self, claim: Sequence[Word], number: int) -> Iterator[list[int]]:
        """Yield where a sentence has all of a claim's words: in its order, or else close together."""
        sentence = self.sentences[number]
        options = [
            [i for i, word in enumerate(sentence) if word.key == wanted.key]
            or [
                i
                for i in range(len(sentence))
                if wanted.name and self._meaning(wanted, number, i) is not None
            ]
            for wanted in claim
        ]
        if not all(options):
            return
        for first in options[0]:
            places = [first]
            for later in options[1:]:
                places += [i for i in later if i > places[-1]][:1]
            if len(places) < len(claim):
                places = [min(found, key=lambda i: abs(i - first)) for found in options]
                names = [i for i in places if sentence[i].name]
                if max(places) - min(places) >= len(claim) + LOOSEST_PHRASE or names != sorted(names):
                    continue
            yield sorted(places)

    def _weigh(self, subject: Word | None, rest: Sequence[Word], number: int, places: list[int]) -> Support:
        sentence, span = self.sentences[number], self.spans[number]
        start, shown_from = places[0], number
        if subject:
            if (found := self._find_subject(subject, rest, number, places)) is None:
                return Support(span, Reason.SOMEONE_ELSE)
            start, shown_from = min(found[0], start), found[1]
        skipped = (i for i in range(start + 1, places[-1]) if i not in places and acts(sentence, i))
        said = {word.text for word in rest}
        if any(sentence[i].text not in said and not self._is(subject, number, i) for i in skipped):
            return Support(span, Reason.SOMEONE_ELSE)
        if _changes_meaning(sentence, rest, places):
            return Support(span, Reason.CHANGED)
        is_long = span[1] - span[0] > LONGEST_QUOTE
        return Support(
            (sentence[start].start, sentence[places[-1]].end) if is_long else self.quote(number, shown_from)
        )

    def quote(self, number: int, named_in: int) -> Span:
        """Return a sentence, reaching back to the one that names its subject if that is near."""
        wider = self.spans[named_in][0], self.spans[number][1]
        is_near = 0 < number - named_in <= SHOWN_REACH and wider[1] - wider[0] <= LONGEST_QUOTE
        return wider if is_near else self.spans[number]

    def person_meant(self, number: int, index: int) -> Word | None:
        """Return the earlier mention of whoever a "he" or a "she" plainly is."""
        meant = self.people.meant(self.sentences, number, index)
        is_earlier = meant and meant[1].start < self.sentences[number][index].start
        return meant[1] if meant and is_earlier and meant[1].name in self.people.names else None

    def _find_subject(
        self, subject: Word, rest: Sequence[Word], number: int, places: list[int]
    ) -> tuple[int, int] | None:
        """Return the word that stands for the subject, and the sentence that names it."""
        sentence = self.sentences[number]
        opening = text_at(rest, 0)
        # After the claim, only as in "the miller, Yusra".
        after = places[-1] + 1 + (text_at(sentence, places[-1] + 1) in (",", "named", "called"))
        is_named_after = after < len(sentence) and sentence[after].name == subject.name
        has_verb = any(word.is_verb for word in sentence[places[0] : after] if word.text != "named")
        if opening in _LINKING_VERBS and is_named_after and not has_verb:
            return after, number
        glue = (_GLUE - grammar.PREPOSITIONS) | {word.text for word in rest[:2]}
        for index in reversed(range(places[0])):
            if (named_in := self._meaning(subject, number, index)) is None:
                continue
            between = [word.text for word in sentence[index + 1 : places[0]] if word.text != "'s"]
            is_adjacent = all(text in glue or text.endswith("ly") for text in between)
            if opening == "'s" or is_possessive(sentence, index):
                owns = is_possessive(sentence, index) and opening in ("'s", "had", "has")
                if owns and len(between) <= LOOSEST_PHRASE and not JOINERS.intersection(between):
                    return index, named_in
                continue
            is_described = text_at(sentence, index + 1) in (",", "who") and "and" not in between
            is_free = _is_free(sentence, index, [text for text in between if text != opening])
            if is_adjacent and (acts(sentence, index) or is_described or is_free):
                return index, named_in
            # A later clause, or a later part of one, with the same subject: "Yusra sighed, and locked the door".
            goes_on = JOINERS.intersection(between[-3:]) or _LINKING_VERBS.intersection(between[:1])
            if acts(sentence, index) and goes_on and not _has_new_subject(sentence, index, places[0]):
                return index, named_in
        return None

    def _is(self, subject: Word | None, number: int, index: int) -> bool:
        return subject is not None and self._meaning(subject, number, index) is not None

    def _meaning(self, named: Word, number: int, index: int) -> int | None:
        """If a word stands for a name, return the sentence in which the name itself is."""
        word = self.sentences[number][index]
        if word.name or (pronoun := PRONOUNS.get(word.text)) is None:
            return number if word.name == named.name else None
        if pronoun == IT:
            return self._thing_meant(named, number, index)
        meant = self.people.meant(self.sentences, number, index)
        return meant[0] if meant and meant[1].name == named.name and named.name in self.people.names else None

    def _thing_meant(self, named: Word, number: int, index: int) -> int | None:
        if named.name in self.people.names and named.name in self.people.genders:
            return None
        for n in range(number, max(number - SHOWN_REACH - 1, -1), -1):
            sentence = self.sentences[n][:index] if n == number else self.sentences[n]
            if any(word.name == named.name for word in sentence):
                return n
            if n < number and PRONOUNS.get(text_at(sentence, 0)) != IT:
                break
        return None


def _is_free(sentence: Sequence[Word], index: int, between: list[str]) -> bool:
    """Whether a name is neither an object nor cut off from the claim, as in any language that we do not know."""
    before = index - 1 - (text_at(sentence, index - 1) in lexicon.DETERMINERS)
    return text_at(sentence, before) not in grammar.PREPOSITIONS and not JOINERS.intersection(between)


def _has_new_subject(sentence: Sequence[Word], subject: int, claim: int) -> bool:
    """Spot "and her mother was" or "which was" between a subject and what is claimed of it."""
    for index in range(subject + 1, claim):
        text = sentence[index].text
        if acts(sentence, index) and PRONOUNS.get(text) is None:
            return True
        if text in ("who", "which") and index > subject + 2:
            return True
        opens_phrase = text_at(sentence, index - 1) in JOINERS and text in lexicon.DETERMINERS
        later = (word.text for word in sentence[index : claim + 1])
        if opens_phrase and any(word in lexicon.AUXILIARIES or grammar.is_past(word) for word in later):
            return True
    return False


def _is_negation(word: Word) -> bool:
    return word.text in _NEGATIONS or word.text.endswith("'t")


def _changes_meaning(sentence: Sequence[Word], statement: Sequence[Word], places: list[int]) -> bool:
    opening = max((i + 1 for i in range(places[0]) if sentence[i].text in JOINERS), default=0)
    clause = sentence[opening : places[-1] + 1]
    denies = any(map(_is_negation, statement))
    if denies != any(map(_is_negation, sentence[opening : places[-1] + 1 + denies])):
        return True
    # "Was killed by" turns "killed" round.
    if any(word.text == "by" for word in sentence[places[0] : places[-1]]) != any(
        word.text == "by" for word in statement[1:-1]
    ):
        return True
    doubts = {word.text for word in clause} & _DOUBTS
    doubts |= {text_at(sentence, index - 1) for index in places} & _NEARLY
    doubts |= {word.text for word in sentence} & {"if", "unless", "?"}
    said = {word.text for word in statement}
    return not doubts <= said or not said & _DOUBTS <= {word.text for word in sentence}
