"""Names that are probably another name, misspelt."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from storybible.memo import memoize
from storybible.names.choosing import Vocabulary
from storybible.names.model import Kind, Name
from storybible.text import lexicon
from storybible.text.words import WORD, capitalised_words

SHORTEST = 4
# From this length, two letters may be wrong.
LONG = 8
# A misspelling occurs at most this many times, or at most this share as often as the right spelling.
FEW = 3
RARE_SHARE = 0.1
# Two spellings that are equally common are taken for two people, unless they have this many letters.
SHORTEST_TIE = 6
LONGEST_CASE_ENDING = 2
SAME_BREATH = 40

_SOUNDS = {"ph": "f", "ck": "k", "c": "k", "z": "s", "ey": "i", "ie": "i", "ee": "i", "y": "i"}
_DERIVED = ("s", "es", "n", "an", "ns")
_NEXT_WORD = re.compile(r" ([a-z]+)")


class Use(NamedTuple):
    passage: str
    prose: str
    start: int


@dataclass
class Spelling:
    """A capitalised word. If it is part of a name, `kind` is that name's and `company` holds its other words."""

    word: str
    uses: list[Use] = field(default_factory=list)
    kind: Kind | None = None
    company: set[str] = field(default_factory=set)

    @property
    def wordings(self) -> tuple[str, ...]:
        """The words by which the canon file may point to it: alone, or with the rest of its name."""
        return self.word, *(f"{self.word} {other} {self.word}" for other in sorted(self.company))


class Slip(NamedTuple):
    wrong: Spelling
    right: Spelling


def find_slips(
    prose: Mapping[str, str], names: Iterable[Name], declared: Iterable[str], ignored: Iterable[str]
) -> Iterator[Slip]:
    """The author has `declared` some spellings to be names, and `ignored` others."""
    spellings = _spellings(prose, names)
    sure = {word for name in declared for word in WORD.findall(name)}
    unwanted = {word.casefold() for name in ignored for word in name.split()}
    known = sorted(w for w, s in spellings.items() if s.kind and w.casefold() not in unwanted)
    is_english = cache(lambda: Vocabulary(prose.values()).is_english)
    for word, suspect in sorted(spellings.items()):
        if word in sure or word.casefold() in unwanted:
            continue
        if not suspect.kind and lexicon.looks_english(word.lower()) and not _acts_alone(suspect):
            continue
        if _is_a_known_word(suspect):
            continue
        near = process.extract(word, known, scorer=OSA.distance, score_cutoff=2, limit=None)
        meant = [
            spellings[other]
            for other, edits, _ in near
            if _is_close(suspect, other, edits)
            and _is_rarer(suspect, spellings[other], other in sure)
            and not _are_two_names(suspect, spellings[other])
            and (not _may_be_inflected(word, other) or is_english())
        ]
        if meant:
            yield Slip(suspect, max(meant, key=lambda spelling: len(spelling.uses)))


def _spellings(prose: Mapping[str, str], names: Iterable[Name]) -> dict[str, Spelling]:
    spellings: dict[str, Spelling] = {}
    for passage, text in prose.items():
        for word, start in _plain_capitals(text):
            if word not in spellings:
                spellings[word] = Spelling(word)
            spellings[word].uses.append(Use(passage, text, start))
    for name in names:
        for spelling in (name.name, *name.aliases):
            parts = [word for word in WORD.findall(spelling) if word in spellings]
            for word in parts:
                spellings[word].kind = spellings[word].kind or name.kind
                spellings[word].company.update(part for part in parts if part != word)
    return spellings


@memoize
def _plain_capitals(text: str) -> tuple[tuple[str, int], ...]:
    return tuple(
        (word, match.start())
        for match in capitalised_words(text)
        if len(word := match[0]) > 2 and word.isalpha() and not text.startswith(("'t", "’t"), match.end())
        if not word.isupper() and word.lower() not in lexicon.TITLES
    )


def _is_a_known_word(spelling: Spelling) -> bool:
    """A month, a real place or an everyday word is meant as it stands, unless it is used as a person's name."""
    word = spelling.word.lower()
    is_known = word in lexicon.NOT_NAMES or word in lexicon.ATLAS or lexicon.is_english(word)
    return (
        is_known
        and spelling.kind is not Kind.CHARACTER
        and not spelling.company
        and not _acts_alone(spelling)
    )


def _acts_alone(spelling: Spelling) -> bool:
    """Tell whether it is only ever the subject of a verb that follows a speech, as no plural is."""

    def is_speaking(use: Use) -> bool:
        verb = _NEXT_WORD.match(use.prose, use.start + len(spelling.word))
        follows_speech = use.prose.endswith(('" ', "” ", "’ "), 0, use.start)
        if verb is None or not lexicon.is_verb(verb[1]) or verb[1] in lexicon.AUXILIARIES:
            return False
        return follows_speech and (verb[1].endswith("s") or verb[1] in lexicon.SPEECH_VERBS)

    return spelling.word.lower() not in lexicon.FUNCTION_WORDS and all(map(is_speaking, spelling.uses))


def _is_close(suspect: Spelling, other: str, edits: float) -> bool:
    word = suspect.word
    shorter, longer = sorted((word.casefold(), other.casefold()), key=len)
    if shorter == longer:
        return False
    if any(longer == shorter + ending for ending in _DERIVED if ending != shorter[-1]):
        return word.casefold() == f"{shorter}s" and _acts_alone(suspect)
    if _sound(shorter) == _sound(longer):
        return True
    if len(word) <= SHORTEST and word.lower() in lexicon.GIVEN_NAMES:
        return False
    return len(shorter) >= SHORTEST and (edits == 1 or (len(shorter) >= LONG and word[0] == other[0]))


def _may_be_inflected(word: str, other: str) -> bool:
    """In many languages a name's ending changes with its part in the sentence."""
    return Prefix.distance(word, other) <= LONGEST_CASE_ENDING


def _sound(word: str) -> str:
    word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    for letters, sound in _SOUNDS.items():
        word = word.replace(letters, sound)
    return re.sub(r"(.)\1", r"\1", word)


def _is_rarer(suspect: Spelling, name: Spelling, is_declared: bool) -> bool:
    slips, right = len(suspect.uses), len(name.uses)
    if slips == right:
        is_likely = len(name.word) >= SHORTEST_TIE or bool(suspect.company & name.company)
        return slips <= FEW and (is_declared or (is_likely and suspect.word > name.word))
    return slips < right and slips <= max(FEW, RARE_SHARE * right)


def _are_two_names(one: Spelling, other: Spelling) -> bool:
    """Maria Lopez is not Marie Curie, Bell is not Ball, and "Kian and Jian" are two people."""
    shares_a_name = bool(one.company & other.company)
    if not shares_a_name and one.company and other.company:
        return True
    if not shares_a_name and lexicon.is_english(one.word.lower()) and lexicon.is_english(other.word.lower()):
        return True
    if (one.word.lower() in lexicon.ATLAS or _is_only_a_place(one)) and other.kind is Kind.CHARACTER:
        return True
    beside = re.compile(
        rf"\b(?:{one.word}(?:,| and| or| to) {other.word}|{other.word}(?:,| and| or| to) {one.word})\b"
    )
    return any(beside.search(prose, max(0, at - SAME_BREATH), at + SAME_BREATH) for _, prose, at in one.uses)


def _is_only_a_place(spelling: Spelling) -> bool:
    return spelling.kind is Kind.PLACE and all(
        prose.endswith(" in ", 0, at) for _, prose, at in spelling.uses
    )
