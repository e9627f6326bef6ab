"""Classifying file and folder names: chapter numbers, notes, drafts."""

import re
import unicodedata
from itertools import pairwise, takewhile
from typing import NamedTuple

from storybible.files.order import name_words, number_in
from storybible.names.model import Kind
from storybible.text.lexicon import word_set

_DIVISIONS = word_set("""
    chapter chap ch chapitre kapitel capitulo capitolo hoofdstuk scene episode ep part partie parte teil book act
    volume vol глава часть 第""")
_COUNTING = _DIVISIONS | {"hundred", "and"}
_UNNUMBERED_DIVISION = re.compile(
    r"prolog|epilog|пролог|эпилог|(?:preface|foreword|introduction|prelude|interlude|coda|afterword|appendix)$"
)
_BOOK = word_set("chapter chapitre kapitel capitulo manuscript manuskript manuscrit scene")
_DRAFT = word_set("draft wip revision version")
# As a name's last word, these are decisive: “World Notes”.
_NOTES = word_set("""
    note outline research synopsis synopse idea todo brainstorm brainstorming worldbuilding bible material
    reference feedback critique""")
# These could be in a title, as in “The Old Mill”, so they count only in a name that has no other word.
_SET_ASIDE = word_set("""
    old archive archived backup bak copy trash cut deleted unused discarded superseded scrap scratch misc private
    personal untitled tmp temp export output compiled""")
_REFERENCE = word_set("""
    character cast people place location setting world lore plot plan planning beat theme timeline glossary profile
    sheet summary sketch template journal diary admin business marketing blurb pitch query submission letter
    agent publisher contract invoice budget account password""")
_DISCARDED = word_set(
    "old archive archived backup bak trash cut deleted unused discarded superseded template"
)
_KINDS = {
    Kind.CHARACTER: word_set("character cast people person personae npc personnage personaje figuren"),
    Kind.PLACE: word_set("place location setting lieu lieux lugare orte"),
    Kind.THING: word_set("thing item object artifact artefact"),
}
_FILLERS = word_set("a and for my of to v do list")
_DATE = re.compile(r"(?:19|20)\d\d|\d{6,}")


class Numbering(NamedTuple):
    """A number in a name.

    Attributes:
        series: The same for names that are numbered together.
        is_explicit: Whether the number can only be that of a chapter, a part or the like.
        title: The name's other words.
    """

    series: tuple[str, ...]
    number: int
    is_explicit: bool
    title: tuple[str, ...]

    @property
    def place(self) -> tuple[object, ...]:
        """“Chapter 1 Scene 2”, “1.2” and “1b” each have a place of their own. “1 v2” and “1 draft 2” do not."""
        steps = takewhile(
            lambda word: word in _COUNTING or (word != "v" and number_in(word) is not None), self.title
        )
        scenes = (number_in(word) for before, word in pairwise(self.title) if before in _DIVISIONS)
        letter = self.title if len("".join(self.title)) == 1 else ()
        return (self.series, self.number, *steps, *filter(None, scenes), *letter)


def numbering(name: str) -> Numbering | None:
    words = _words(name)
    if any(map(_DATE.fullmatch, words[:1])):
        return None
    numbers = [(at, n) for at, word in enumerate(words) if (n := number_in(word)) is not None]
    for at, number in numbers:
        if at and words[at - 1] in _DIVISIONS:
            return Numbering((words[at - 1],), number, True, (*words[: at - 1], *words[at + 1 :]))
    for at, number in numbers:
        if words[at].isdecimal() and not _DATE.fullmatch(words[at]):
            is_explicit = not at and (number <= 1 or words[0].startswith("0") or len(words) == 1)
            return Numbering((*words[:at], "#"), number, is_explicit, words[at + 1 :])
    return Numbering((), numbers[0][1], False, words[1:]) if numbers and not numbers[0][0] else None


def sort_prefix(name: str) -> tuple[int, ...]:
    """Return the numbers with which a name begins."""
    return tuple(map(int, takewhile(str.isdecimal, _words(name))))


def is_division(name: str) -> bool:
    """Tell whether a name is such as “Chapter 3”, “Part Two” or “The Prologue”."""
    found = numbering(name)
    is_numbered = found is not None and found.is_explicit and found.series != ("#",)
    return is_numbered or is_unnumbered_division(name)


def is_unnumbered_division(name: str) -> bool:
    words = [word for word in _words(name) if word != "the"]
    return bool(words and _UNNUMBERED_DIVISION.match(words[0]))


def says_book(folder: str) -> bool:
    """Tell whether a folder's name is such as “Chapters” or “Manuscript”. “Chapter 3” is only a part of a book."""
    return (_is_made_of(_terms(folder), _BOOK) and not is_division(folder)) or _terms(folder)[-1:] == [
        "manuscript"
    ]


def says_draft(name: str) -> bool:
    return not _DRAFT.isdisjoint(_terms(name)[-1:]) and not says_notes(name)


def says_set_aside(name: str) -> bool:
    """Unlike `says_notes`, this is false for names that a part of a game could have, such as “characters”."""
    return _is_made_of(_terms(name), _SET_ASIDE | _NOTES | _DRAFT)


def says_notes(name: str) -> bool:
    terms = _terms(name)
    if not _NOTES.isdisjoint(terms[-1:]):
        return True
    marks = _SET_ASIDE | _REFERENCE | _NOTES
    return _is_made_of(terms, marks | _DRAFT | _BOOK) and not marks.isdisjoint(terms)


def says_discarded(folder: str) -> bool:
    return _is_made_of(_terms(folder), _DISCARDED | _DRAFT)


def kind_listed_in(folder: str) -> Kind | None:
    """Return what the notes in a folder such as “Minor Characters” or “Character Sheets” are about."""
    terms = [term for term in _terms(folder) if term not in ("sheet", "sketche", "profile", "note")]
    return next((kind for kind, words in _KINDS.items() if terms[-1:] and terms[-1] in words), None)


def has_aside_word(words: tuple[str, ...]) -> bool:
    return not (_SET_ASIDE | _NOTES | _DRAFT | _REFERENCE).isdisjoint(_terms(" ".join(words)))


def has_own_word(words: tuple[str, ...]) -> bool:
    return not (_SET_ASIDE | _NOTES | _DRAFT | _REFERENCE | _BOOK).issuperset(_terms(" ".join(words)))


def _is_made_of(terms: list[str], vocabulary: frozenset[str]) -> bool:
    return bool(terms) and vocabulary.issuperset(terms)


def _terms(name: str) -> list[str]:
    """Return a name's words in the singular, without its numbers."""
    words = (word for word in _words(name) if word not in _FILLERS and number_in(word) is None)
    return [
        word if word.endswith(("ss", "is")) else re.sub("ies$", "y", word).removesuffix("s") for word in words
    ]


def _words(name: str) -> tuple[str, ...]:
    bare = "".join(
        letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter)
    )
    return tuple(name_words(bare))
