"""Enough English grammar to tell whom a sentence is about. Other languages get only its plain words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from storybible.continuity.english import PEOPLE, stem
from storybible.names.mentions import UNSPACED
from storybible.text import lexicon
from storybible.text.lexicon import words
from storybible.text.words import Mention

HE, SHE, IT = "he", "she", "it"
PRONOUNS = {
    **dict.fromkeys(words("he him his himself"), HE),
    **dict.fromkeys(words("she her hers herself"), SHE),
    **dict.fromkeys(words("it its they them their"), IT),
}
SUBJECT_PRONOUNS = words("i you he she it we they")
JOINERS = words(", ; — -- and but then who which yet")
POSSESSIVES = words("his her its their my your our")
PREPOSITIONS = lexicon.PLACE_PREPOSITIONS | words(
    "about above after against among at before behind below beside between by for from of off on onto over "
    "to toward towards under upon with without"
)
PERSONS = (
    (PEOPLE - lexicon.PRONOUNS)
    | lexicon.TITLES
    | words(
        "monster beast traveler traveller innkeeper landlord landlady maid lawyer witch wizard ghost knight thief "
        "blacksmith priest sailor hunter guide leader dragon wolf robot"
    )
)
_NOT_VERBS = words(
    "red bed shed sled seed reed weed speed hundred naked sacred wicked aged rugged ragged beloved"
)
_MEN = lexicon.MALE_TITLES | words("man boy son husband nephew gentleman landlord")
_WOMEN = lexicon.FEMALE_TITLES | words("woman girl daughter wife niece maid landlady")
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+(?:['’]t\b)?|['’]\w{{1,2}}\b|[,;:—?]|--")
# A name is taken for a man's or a woman's if this many times more pronouns say so than say otherwise.
_MAJORITY = 2


@dataclass(frozen=True)
class Word:
    """A word in lower case, a whole name, or a mark that parts clauses. `name` is the entity that it names."""

    text: str
    start: int
    end: int
    name: str | None = None

    @property
    def key(self) -> str:
        return f"§{self.name}" if self.name else stem(self.text)

    @property
    def is_verb(self) -> bool:
        return self.name is None and lexicon.is_verb(self.text) and self.text not in _NOT_VERBS


def split_words(text: str, mentions: Iterable[Mention]) -> list[Word]:
    named = {mention.start: mention for mention in mentions}
    found: list[Word] = []
    for token in _TOKEN.finditer(text):
        if mention := named.get(token.start()):
            found.append(
                Word(text[mention.start : mention.end].casefold(), mention.start, mention.end, mention.name)
            )
        elif not found or token.start() >= found[-1].end:
            found.append(Word(token[0].casefold().replace("’", "'"), *token.span()))
    return found


def is_past(text: str) -> bool:
    is_regular = text.endswith("ed") and text not in _NOT_VERBS
    return is_regular or text in lexicon.IRREGULAR_PASTS


def text_at(sentence: Sequence[Word], index: int) -> str:
    return sentence[index].text if 0 <= index < len(sentence) else ""


def is_possessive(sentence: Sequence[Word], index: int) -> bool:
    return sentence[index].text in POSSESSIVES or text_at(sentence, index + 1) == "'s"


def acts(sentence: Sequence[Word], index: int) -> bool:
    """Whether a word looks like the subject of its clause."""
    word = sentence[index]
    if word.text in SUBJECT_PRONOUNS - {"it", "you"} or (index == 0 and word.name):
        return True
    before = index - 1 - (text_at(sentence, index - 1) in lexicon.DETERMINERS)
    if text_at(sentence, before) in PREPOSITIONS:
        return False
    is_someone = word.name or word.text in PERSONS or word.text in SUBJECT_PRONOUNS
    return bool(is_someone) and index + 1 < len(sentence) and sentence[index + 1].is_verb


def gender_of(word: Word, genders: Mapping[str, str]) -> str | None:
    first = re.split(r"[ .]", word.text)[0]
    return HE if first in _MEN else SHE if first in _WOMEN else genders.get(word.name or "")


def guess_genders(passages: Iterable[Sequence[Sequence[Word]]]) -> dict[str, str]:
    """Give each name the pronoun that mostly comes next after it has acted."""
    votes: dict[str, Counter[str]] = {}
    for sentences in passages:
        actor = None
        for sentence in sentences:
            for index, word in enumerate(sentence):
                if word.name or word.text in PERSONS:
                    actor = word.name if acts(sentence, index) else actor if word.name is None else None
                elif actor and PRONOUNS.get(word.text) in (HE, SHE) and word.text != "him":
                    votes.setdefault(actor, Counter())[PRONOUNS[word.text]] += 1
                    actor = None
    return {
        name: gender
        for name, count in votes.items()
        for gender, other in ((HE, SHE), (SHE, HE))
        if count[gender] > _MAJORITY * count[other]
    }
