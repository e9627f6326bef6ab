"""Putting files in the order in which a reader would: chapter 2 before chapter 10, however the numbers are written."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from storybible.grouping import grouped

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {
    "zero": 0,
    **{word: number for words in (_UNITS, _ORDINALS) for number, word in enumerate(words.split(), 1)},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
}
_ROMAN = re.compile(r"(?=.)c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_EDGES = {
    "foreword": -4,
    "preface": -3,
    "introduction": -2,
    "prologue": -1,
    "prolog": -1,
    "пролог": -1,
    "epilogue": 1,
    "epilog": 1,
    "эпилог": 1,
    "afterword": 2,
    "appendix": 3,
}
_WORD = re.compile(r"[A-Z]?[a-z]++|[^\W\d_]++|\d++")

Key = tuple[int, list[str], str]


def in_natural_order(files: Iterable[Path]) -> list[Path]:
    files = list(files)
    steps = {(file.parts[:depth], name) for file in files for depth, name in enumerate(_names(file))}
    keys = {
        (folder, name): key for folder, names in grouped(steps).items() for name, key in _keys(names).items()
    }
    return sorted(
        files, key=lambda f: ([keys[f.parts[:depth], name] for depth, name in enumerate(_names(f))], str(f))
    )


def name_words(name: str) -> list[str]:
    """Split a file's name into words and numbers, also where only a capital letter parts them."""
    return [word.casefold() for word in _WORD.findall(name)]


def _names(file: Path) -> tuple[str, ...]:
    return (*file.parent.parts, file.stem)


def _keys(names: list[str]) -> dict[str, Key]:
    """“I” and “Second” are words too, so each is a number only where most of its neighbours have one."""
    words = {name: name_words(name) for name in names}
    edges = {
        name: next((_EDGES[w] for w in each[: 1 + (each[:1] == ["the"])] if w in _EDGES), 0)
        for name, each in words.items()
    }
    places = [
        (tuple(each[:at]), word)
        for name, each in words.items()
        if not edges[name]
        for at, word in enumerate(each)
    ]
    totals = Counter(before for before, _ in places)
    numbered = Counter(before for before, word in places if number_in(word) is not None)
    keys = {}
    for name, each in words.items():
        parts: list[str] = []
        for at, word in enumerate(each):
            number, before = number_in(word), tuple(each[:at])
            if (
                at
                and each[at - 1] in _TENS.split()
                and parts[-1].isdigit()
                and _NUMBER_WORDS.get(word, 10) < 10
            ):
                parts[-1] = f"{int(parts[-1]) + _NUMBER_WORDS[word]:020}"
            elif number is not None and (
                word.isdecimal() or 2 * numbered[before] >= totals[before] + bool(_ROMAN.fullmatch(word))
            ):
                parts.append(f"{number:020}")
            else:
                parts.append(word)
        keys[name] = edges[name], parts, name.casefold()
    return keys


def number_in(word: str) -> int | None:
    if word.isdecimal():
        return int(word)
    if _ROMAN.fullmatch(word):
        digits = [_ROMAN_DIGITS[letter] for letter in word]
        return sum(
            -digit if digit < later else digit for digit, later in zip(digits, [*digits[1:], 0], strict=True)
        )
    return _NUMBER_WORDS.get(word)
