"""Sorting a model's notes on a passage into facts, and statements that are set aside."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from storybible.bible.cast import name_key
from storybible.cache.model import FactType, StoredEntity, StoredEvidence, StoredFact, StoredSetAside
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.reading.extract import own_words
from storybible.reading.extract.fact_types import is_slight, is_vague, type_of
from storybible.reading.extract.support import Reason, Scene, Support
from storybible.story.model import Passage
from storybible.text import grammar, lexicon
from storybible.text.grammar import Word, split_words
from storybible.text.pronouns import People
from storybible.text.sentences import sentences
from storybible.text.words import Span, folded
from storybible.wording import capitalised

# Who "I" and "you" are when nobody is speaking.
VIEWPOINTS = {"i": "narrator", "my": "narrator", "you": "player", "your": "player"}
LONGEST_DESCRIPTION = 3
_PLACES = (lexicon.PLACE_WORDS | lexicon.KINDS_OF_PLACE) - lexicon.word_set(
    "arms bar center centre corner deep end gap keep north south east west pass place point reach state"
)
_DEPENDENT = lexicon.word_set("if when that which who")
_PERSONAL = lexicon.word_set("he she him his her them their")
_VAGUE = lexicon.word_set("he she it they we his her its their our this that these those there")
_CLAUSE_BREAK = re.compile(r"[,;] | (?:and|but) ")
# Some models' tokenisers leave "Maren' s" and "couldn' t".
_LOOSE_APOSTROPHE = re.compile(r"(?<=\w)(['’]) (?=(?:s|t|d|ll|re|ve)\b)")
_LOST_S = re.compile(r"(?<=[^\Ws])(['’])(?= [a-z])")


@dataclass(frozen=True)
class Notes:
    """A model's reply: the kinds of the names that we gave it and of those it adds, and its statements."""

    names: Mapping[str, Kind]
    others: Mapping[str, Kind]
    lasting: Sequence[str]
    events: Sequence[str]


class Sifter:
    """Gathers one passage's entry from the notes on each of its pieces."""

    def __init__(
        self,
        passage: Passage,
        spans: Sequence[Span],
        spellings: Mapping[str, str],
        kinds: Mapping[str, Kind],
        genders: Mapping[str, str],
        is_english: bool,
    ) -> None:
        self._passage, self._spans, self._genders, self._is_english = passage, spans, genders, is_english
        self._spellings, self._kinds = dict(spellings), dict(kinds)
        self._narration = passage.narration
        self._listed: dict[str, Kind] = {}
        self._seen: set[str] = set()
        self.facts: list[StoredFact] = []
        self.set_aside: list[StoredSetAside] = []

    @property
    def entities(self) -> list[StoredEntity]:
        return [StoredEntity(name=name, kind=kind) for name, kind in sorted(self._listed.items())]

    def sift(self, notes: Notes, piece: range) -> None:
        self._kinds |= notes.names
        self._listed |= notes.names
        statements = [
            (_tidy(note[start:end]), number < len(notes.lasting))
            for number, note in enumerate((*notes.lasting, *notes.events))
            for start, end in sentences(note)
        ]
        for spelling, kind in notes.others.items():
            self._describe(spelling, kind)
        # "The walk was long" needs its subject checked like any other, though no page will be made for it.
        passing = {
            phrase.casefold(): phrase.casefold()
            for text, _ in statements
            if (phrase := _opening_phrase(text)) and not self._describe(phrase, _kind_of(phrase, text))
        }
        finder = MentionFinder(passing | self._spellings)
        prose = self._passage.prose
        mentions = finder.find(prose)
        people = People({name for name, kind in self._kinds.items() if kind is Kind.CHARACTER}, self._genders)
        starts = [mention.start for mention in mentions]
        inside = (
            mentions[bisect_left(starts, start) : bisect_left(starts, end)] for start, end in self._spans
        )
        scene = Scene(
            [split_words(prose, *each) for each in zip(inside, self._spans, strict=True)], self._spans, people
        )
        missed = []
        for text, is_lasting in statements:
            if folded(text).strip() and folded(text) not in self._seen:
                self._seen.add(folded(text))
                if self._consider(text, is_lasting, scene, finder, piece) not in (None, Reason.SLIGHT):
                    missed.append(split_words(text, finder.find(text)))
        if not self._is_english:
            return
        for text in map(capitalised, own_words.descriptions(scene, piece, prose, self._narration)):
            statement = split_words(text, finder.find(text))
            support = self._support(statement, scene, piece)
            if support.quote and not support.reason:
                self._keep(self._fact(text, statement, support.quote, is_lasting=True))
        meant = {own_words.pointed_at(note, scene, piece) for note in missed}
        for number in (number for number in piece if number in meant):
            self._add_sentence(scene, number)

    def _add_sentence(self, scene: Scene, number: int) -> None:
        """Keep a sentence as it stands, unless it has given a fact already."""
        prose = self._passage.prose
        sentence = prose[slice(*scene.spans[number])]
        retelling = own_words.retold(scene, number, prose, self._narration)
        if retelling is None or any(
            fact.evidence[0].quote.endswith(sentence) and fact.type is FactType.EVENT for fact in self.facts
        ):
            return
        claim, quote = list(retelling.claim), scene.quote(number, retelling.named_in)
        fact = self._fact(retelling.text, claim, quote, is_lasting=False)
        fact.subject = retelling.subject if retelling.subject in self._kinds else fact.subject
        dangles = fact.subject is None and any(word.text in ("he", "she", "his", "her") for word in claim)
        if not (dangles or is_vague(claim) or self._is_slight(claim, fact)):
            self._keep(fact)

    def _is_slight(self, statement: list[Word], fact: StoredFact) -> bool:
        is_person = self._kinds.get(fact.subject or "") is Kind.CHARACTER
        return self._is_english and is_slight(statement, fact.type, is_person=is_person)

    def _describe(self, spelling: str, kind: Kind | None) -> bool:
        """Take in an unnamed figure or thing, if the passage has it and it is none that we know."""
        name = name_key(spelling)
        if name in map(name_key, self._spellings):
            return True
        parts = name.split()
        is_sound = 0 < len(parts) <= LONGEST_DESCRIPTION and lexicon.FUNCTION_WORDS.isdisjoint(parts)
        found = MentionFinder({name: name}).find(self._passage.prose) if kind and is_sound else ()
        if not kind or not found or MentionFinder(self._spellings).find(spelling):
            return False
        # "The road" deserves a page only in a passage that dwells on it.
        if kind is Kind.PLACE and len(found) == 1 and not spelling.istitle():
            return False
        written = min(
            (self._passage.prose[m.start : m.end] for m in found), key=lambda text: not text.islower()
        )
        self._spellings[name] = written
        self._kinds[written] = kind
        return True

    def _consider(
        self, text: str, is_lasting: bool, scene: Scene, finder: MentionFinder, piece: range
    ) -> Reason | None:
        """Keep a statement, or set it aside and say why."""
        misses = []
        for wording in _wordings(text):
            statement = split_words(wording, finder.find(wording))
            support = self._support(statement, scene, piece)
            if support.reason is None and support.quote:
                fact = self._fact(wording, statement, support.quote, is_lasting)
                if not self._is_slight(statement, fact):
                    self._keep(fact)
                    return None
                support = Support(support.quote, Reason.SLIGHT)
            misses.append(support)
        quote = self._passage.prose[slice(*misses[0].quote)] if misses[0].quote else ""
        self.set_aside.append(StoredSetAside(fact=text, reason=str(misses[0].reason), quote=quote))
        return misses[0].reason

    def _support(self, statement: list[Word], scene: Scene, piece: range) -> Support:
        said = {word.text for word in statement}
        if not statement or statement[0].text in _VAGUE:
            return Support(None, Reason.NO_SUBJECT)
        if self._is_english and is_vague(statement):
            return Support(None, Reason.NO_SUBJECT)
        support = scene.support(statement, piece)
        if support.quote and not support.reason and self._is_english:
            prose = self._narration[slice(*support.quote)]
            narration = {word.text for word in split_words(prose)}
            # In speech, "I" could be anyone.
            if said & {*VIEWPOINTS, "me", "we", "us", "our"} - narration:
                return Support(support.quote, Reason.NO_SUBJECT)
            if self._kinds.keys().isdisjoint(w.name for w in statement) and said & _PERSONAL:
                return Support(support.quote, Reason.NO_SUBJECT)
        return support

    def _fact(self, text: str, statement: list[Word], quote: Span, is_lasting: bool) -> StoredFact:
        lead = statement[statement[0].text in lexicon.ARTICLES and len(statement) > 1]
        subject = lead.name if lead.name in self._kinds else None
        if self._is_english and (viewpoint := VIEWPOINTS.get(statement[0].text)):
            subject, self._kinds[viewpoint] = viewpoint, Kind.CHARACTER
        is_person = self._kinds[subject] is Kind.CHARACTER if subject else None
        named = (word.name for word in statement if word.name != subject)
        other = next((name for name in named if self._kinds.get(name or "") is Kind.CHARACTER), None)
        if self._is_english:
            fact_type = type_of(
                statement, is_lasting=is_lasting, is_person=is_person, names_other=bool(other)
            )
        else:
            lasting = {True: FactType.IDENTITY, False: FactType.SETTING, None: FactType.WORLD_RULE}[is_person]
            fact_type = lasting if is_lasting else FactType.EVENT
        return StoredFact(
            fact=text if text.endswith(tuple('.!?…。！？"”')) else f"{text}.",
            subject=subject,
            type=fact_type,
            related=other if fact_type is FactType.RELATIONSHIP else None,
            evidence=[StoredEvidence(passage=self._passage.name, quote=self._passage.prose[slice(*quote)])],
        )

    def _keep(self, fact: StoredFact) -> None:
        """Of two facts from one sentence, where one says all that the other does, keep the fuller."""
        name = _telling_words(fact.subject or "")
        said = _telling_words(fact.fact) - name
        for kept in list(self.facts):
            is_same_line = any(
                a.endswith(b) for a, b in permutations(f.evidence[0].quote for f in (kept, fact))
            )
            if kept.subject == fact.subject and is_same_line:
                theirs = _telling_words(kept.fact) - name
                if said <= theirs:
                    return
                if theirs < said:
                    self.facts.remove(kept)
        self.facts.append(fact)
        self._listed |= {name: self._kinds[name] for name in (fact.subject, fact.related) if name}


def _tidy(text: str) -> str:
    return capitalised(
        _LOST_S.sub(r"\1s", _LOOSE_APOSTROPHE.sub(r"\1", " ".join(text.split())))
        .replace("'S ", "'s ")
        .strip(" ,;")
    )


def _wordings(text: str) -> Iterator[str]:
    """Yield a statement, then its first clause: a model often starts truly and goes on to embroider."""
    yield text
    if cut := _CLAUSE_BREAK.search(text):
        words = split_words(text[: cut.start()])
        if any(word.is_verb for word in words[1:-1]) and _DEPENDENT.isdisjoint(w.text for w in words):
            yield text[: cut.start()]


def _telling_words(text: str) -> set[str]:
    return own_words.telling_words(split_words(text))


def _opening_phrase(text: str) -> str | None:
    """Return "old mill" from "The old mill was empty" or "The old mill's door was shut"."""
    words = split_words(text)
    if not words or words[0].text != "the":
        return None
    for index, word in enumerate(words[2 : LONGEST_DESCRIPTION + 2], 2):
        is_plural = word.text.endswith("s") and any(later.is_verb for later in words[index + 1 : index + 2])
        if word.text == "'s" or word.text in lexicon.FUNCTION_WORDS or (word.is_verb and not is_plural):
            return text[words[1].start : words[index - 1].end]
    return None


def _kind_of(phrase: str, statement: str) -> Kind | None:
    """Say what a phrase is, if its last word or its capitals show that it deserves a page."""
    head = phrase.split()[-1].casefold()
    if head in grammar.PERSONS or head.removesuffix("s") in grammar.PERSONS:
        return Kind.CHARACTER
    if phrase.istitle():
        return Kind.THING if _PLACES.isdisjoint(folded(statement).split()) else Kind.PLACE
    return Kind.PLACE if head in _PLACES else None
