"""Names that are probably another name, misspelt."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from storybible.memo import memoize
from storybible.names.choosing import Vocabulary
from storybible.names.given_names import is_given_name, nicknames_of
from storybible.names.model import Kind, Name
from storybible.text import lexicon
from storybible.text.speech import without_speech
from storybible.text.words import WORD, capitalised_words

SHORTEST = 4
# From this length, two letters may be wrong.
LONG = 8
# A misspelling occurs at most this many times, or at most this share as often as the right spelling.
FEW = 3
RARE_SHARE = 0.1
LONGEST_CASE_ENDING = 2
SAME_BREATH, NEARBY = 40, 600
ESTABLISHED = 3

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
    is_sure: bool = False
    known: Container[str] = ()
    """The words of all the story's names."""

    @cached_property
    def count(self) -> int:
        """Branches repeat a sentence word for word, slips and all, which counts once."""
        return len(
            {
                (prose[max(at - SAME_BREATH, 0) : at], prose[at : at + SAME_BREATH])
                for _, prose, at in self.uses
            }
        )

    @property
    def is_spoken(self) -> bool:
        """Whether only speakers use it, who may have an accent or a cold."""
        return all(without_speech(prose)[at] == " " for _, prose, at in self.uses)

    @cached_property
    def neighbours(self) -> set[str]:
        """The names that are used near it."""
        near = (prose[max(at - NEARBY, 0) : at + NEARBY] for _, prose, at in self.uses)
        return {word[0] for text in near for word in capitalised_words(text) if word[0] in self.known}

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
        if _is_a_real_word(suspect) and not suspect.company:
            continue
        near = process.extract(word, known, scorer=OSA.distance, score_cutoff=2, limit=None)
        meant = [
            spellings[other]
            for other, edits, _ in near
            if _is_close(suspect, other, edits)
            and _is_rarer(suspect, spellings[other], other in sure)
            and not _are_two_names(suspect, spellings[other])
            and (
                bool(suspect.company & spellings[other].company) or _stands_in_for(suspect, spellings[other])
            )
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
    known: set[str] = set()
    for name in names:
        for spelling in (name.name, *name.aliases):
            parts = [word for word in WORD.findall(spelling) if word in spellings]
            for word in parts:
                spellings[word].kind = spellings[word].kind or name.kind
                spellings[word].company.update(part for part in parts if part != word)
                spellings[word].is_sure |= not name.is_doubtful
                known.add(word)
    for each in spellings.values():
        each.known = known
    return spellings


@memoize
def _plain_capitals(text: str) -> tuple[tuple[str, int], ...]:
    return tuple(
        (word, match.start())
        for match in capitalised_words(text)
        if len(word := match[0]) > 2 and word.isalpha() and not text.startswith(("'t", "’t"), match.end())
        if not word.isupper() and word.lower() not in lexicon.TITLES
    )


def _is_a_real_word(spelling: Spelling) -> bool:
    word = spelling.word.lower()
    if word in lexicon.NOT_NAMES or word in lexicon.ATLAS or word in lexicon.FOREIGN_FUNCTION_WORDS:
        return True
    return lexicon.is_english(word) or (not spelling.kind and lexicon.looks_english(word))


def _stands_in_for(suspect: Spelling, name: Spelling) -> bool:
    """With no other part of a name to go by, it must be no word, and have the name's role and its company."""
    if _is_a_real_word(suspect) or name.count < ESTABLISHED or not name.is_sure:
        return False
    is_clipped = all(prose.endswith(("'", "’"), 0, at) for _, prose, at in suspect.uses)
    if is_clipped or name.word.lower() in lexicon.NOT_NAMES - lexicon.MONTH_NAMES:
        return False
    # A place has words made from it, such as “Tarnbian”.
    if name.kind is not Kind.CHARACTER and _may_be_inflected(suspect.word, name.word):
        return False
    if _is_a_name_of_its_own(suspect.word.lower(), name.word.lower()):
        return False
    if suspect.kind and suspect.is_sure and suspect.kind is not name.kind:
        return False
    # In speech, two wrong letters or the same one twice are more often an accent or a pet name.
    if suspect.is_spoken and (suspect.count > 1 or OSA.distance(suspect.word, name.word) > 1):
        return False
    own = suspect.neighbours - {suspect.word}
    return not own or not own.isdisjoint({name.word, *name.neighbours})


def _is_a_name_of_its_own(word: str, other: str) -> bool:
    """June is not Jane, and Pete is short for Peter. But Catherine and Katherine are one name."""
    if word in nicknames_of(other) and _sound(word) != _sound(other):
        return True
    return is_given_name(word) and _sound(word) != _sound(other)


def _is_close(suspect: Spelling, other: str, edits: float) -> bool:
    word = suspect.word
    shorter, longer = sorted((word.casefold(), other.casefold()), key=len)
    if shorter == longer:
        return False
    if any(longer == shorter + ending for ending in _DERIVED if ending != shorter[-1]):
        return word.casefold() == f"{shorter}s" and _acts_alone(suspect)
    if _sound(shorter) == _sound(longer):
        return True
    return len(shorter) >= SHORTEST and (edits == 1 or (len(shorter) >= LONG and word[0] == other[0]))


def _acts_alone(spelling: Spelling) -> bool:
    """Tell whether it is only ever the subject of a verb that follows a speech, as no plural is."""

    def is_speaking(use: Use) -> bool:
        verb = _NEXT_WORD.match(use.prose, use.start + len(spelling.word))
        follows_speech = use.prose.endswith(('" ', "” ", "’ "), 0, use.start)
        if verb is None or not lexicon.is_verb(verb[1]) or verb[1] in lexicon.AUXILIARIES:
            return False
        return follows_speech and (verb[1].endswith("s") or verb[1] in lexicon.SPEECH_VERBS)

    return spelling.word.lower() not in lexicon.FUNCTION_WORDS and all(map(is_speaking, spelling.uses))


def _may_be_inflected(word: str, other: str) -> bool:
    """In many languages a name's ending changes with its part in the sentence."""
    return Prefix.distance(word, other) <= LONGEST_CASE_ENDING


def _sound(word: str) -> str:
    word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    for letters, sound in _SOUNDS.items():
        word = word.replace(letters, sound)
    return re.sub(r"(.)\1", r"\1", word)


def _is_rarer(suspect: Spelling, name: Spelling, is_declared: bool) -> bool:
    slips, right = suspect.count, name.count
    if slips == right:
        return slips <= FEW and is_declared
    return slips < right and slips <= max(FEW, RARE_SHARE * right)


def _are_two_names(one: Spelling, other: Spelling) -> bool:
    """Maria Lopez is not Marie Curie, Bell is not Ball, and "Kian and Jian" are two people."""
    shares_a_name = bool(one.company & other.company)
    if not shares_a_name and one.company:
        return True
    if not shares_a_name and lexicon.is_english(one.word.lower()) and lexicon.is_english(other.word.lower()):
        return True
    if (one.word.lower() in lexicon.ATLAS or _is_only_a_place(one)) and other.kind is Kind.CHARACTER:
        return True
    if shares_a_name and _is_a_name_of_its_own(one.word.lower(), other.word.lower()):
        return is_given_name(other.word.lower())
    beside = re.compile(rf"\b(?:{one.word}\b[^.!?\n]*\b{other.word}|{other.word}\b[^.!?\n]*\b{one.word})\b")
    return any(beside.search(prose, max(0, at - SAME_BREATH), at + SAME_BREATH) for _, prose, at in one.uses)


def _is_only_a_place(spelling: Spelling) -> bool:
    return spelling.kind is Kind.PLACE and all(
        prose.endswith(" in ", 0, at) for _, prose, at in spelling.uses
    )
