"""Finds the words in a sentence that could be a value of something: a number, a colour, a relative, a place, a date.

This only decides what the model is asked about. What each is a value of is the model's to say.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from storybible.continuity import english
from storybible.continuity.english import any_of
from storybible.text import lexicon
from storybible.text.dates import DAY_OF_A_MONTH
from storybible.text.normalisation import normalised
from storybible.text.words import NameMention, words
from storybible.wording import CARDINALS, TENS


class Sort(Enum):
    NUMBER = auto()
    COLOUR = auto()
    TRAIT = auto()
    KIN = auto()
    TIME = auto()
    MATERIAL = auto()
    PLACE = auto()
    NAME = auto()


class Value(NamedTuple):
    """Two values of one sort differ if they have none of their `meanings` in common."""

    sort: Sort
    start: int
    end: int
    meanings: frozenset[str]


_SEASONS = {
    "winter": "december january february",
    "summer": "june july august",
    "autumn": "september october november",
}
_COLOUR = any_of(english.COLOURS)
_UNITS = any_of(list(CARDINALS)[:9])
_NUMBER = (
    rf"{any_of(TENS)}[- ]{_UNITS}|{_UNITS}[- ]and[- ]{any_of(TENS)}|(?:half[- ])?a[- ]dozen|dozen|\d+"
    rf"|(?!one\b){any_of(CARDINALS)}(?: hundred| thousand)?"
)
# A date comes before a number, so that its day and year are not values of their own. "One" is mostly a pronoun.
_PATTERNS = {
    Sort.TIME: rf"(?!May [a-zI]){DAY_OF_A_MONTH}|(?:mid)?{any_of(_SEASONS)}",
    Sort.NUMBER: rf"(?i:(?:{_NUMBER})(?: or (?:{_NUMBER}))?(?!-(?:first|second|third|\w+th)\b))",
    Sort.COLOUR: rf"{_COLOUR}(?:[- ]{_COLOUR})?",
    Sort.TRAIT: any_of(english.TRAITS),
    Sort.KIN: any_of(lexicon.RELATIONS),
    Sort.MATERIAL: rf"{any_of(english.MATERIALS)}(?:en)?",
}
_VALUE = re.compile("|".join(rf"\b(?P<{sort.name}>{pattern})\b" for sort, pattern in _PATTERNS.items()))
_LOCATING = re.compile(r"\b(?:in|at|from|of) (?:the )?$")
_NAMING = re.compile(r"\b(?:name (?:is|was)|named|called|as)(?: her| him| it)?(?: the)? $")


def values_in(
    text: str, mentions: Sequence[NameMention], is_a_person: Callable[[str], bool]
) -> Iterator[Value]:
    for found in _VALUE.finditer(text):
        if not any(each.start <= found.start() < each.end for each in mentions):
            sort = next(sort for sort in _PATTERNS if found[sort.name])
            yield Value(sort, *found.span(), _meanings(sort, found[0]))
    for name, start, end in mentions:
        if not is_a_person(name) and _LOCATING.search(text, 0, start):
            yield Value(Sort.PLACE, start, end, frozenset({name}))
        elif _NAMING.search(text, 0, start):
            yield Value(Sort.NAME, start, end, frozenset({name}))


def differ(one: Value, other: Value) -> bool:
    """A date does not differ from a part of itself, such as its month."""
    pairs = ((a, b) for a in one.meanings for b in other.meanings)
    if one.sort is Sort.TIME:
        return not any({*words(a)} <= {*words(b)} or {*words(b)} <= {*words(a)} for a, b in pairs)
    return one.meanings.isdisjoint(other.meanings)


def _meanings(sort: Sort, said: str) -> frozenset[str]:
    plain = normalised(said)
    match sort:
        case Sort.COLOUR:
            shades = re.split("[- ]", plain)
            return frozenset().union(
                *(english.COLOURS[shade] for shade in shades[shades[0] == "dark" :] or shades)
            )
        case Sort.TRAIT:
            return frozenset({english.TRAITS[plain][1]})
        case Sort.KIN:
            # The question may be put from either side.
            return frozenset(lexicon.RELATIONS[plain])
        case Sort.MATERIAL:
            return english.MATERIALS.get(plain) or english.MATERIALS[plain.removesuffix("en")]
        case Sort.TIME:
            return frozenset(_SEASONS.get(plain.removeprefix("mid"), "").split() or [plain])
        case Sort.NUMBER:
            return frozenset(plain.split(" or "))
        case _:
            return frozenset({plain})
