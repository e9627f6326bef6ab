"""Natural sort of file names: chapter 2 before chapter 10, whether in digits, words or Roman numerals."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from storybible.grouping import grouped
from storybible.wording import CARDINALS, TENS

_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_NUMBER_WORDS = {"zero": 0} | CARDINALS | {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
_ROMAN = re.compile(r"(?=.)c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
# Front matter sorts before the chapters, and back matter after them.
_SECTION_RANKS = {
    "foreword": -4, "preface": -3, "introduction": -2, "prologue": -1, "prolog": -1, "пролог": -1,
    "epilogue": 1, "epilog": 1, "эпилог": 1, "afterword": 2, "appendix": 3,
}  # fmt: skip
_WORD = re.compile(r"[A-Z]?[a-z]++|[^\W\d_]++|\d++")

_CJK_DIGITS = {"零": 0, "〇": 0, "两": 2} | {digit: at for at, digit in enumerate("一二三四五六七八九", 1)}
_CJK_UNITS = {"十": 10, "百": 100, "千": 1000}
CJK_NUMERAL = f"[{''.join((*_CJK_DIGITS, *_CJK_UNITS))}]{{1,12}}"
_CJK_ORDINAL = re.compile(f"(?<=第){CJK_NUMERAL}")

_SortKey = tuple[int, list[str], str]


def in_natural_order(files: Iterable[Path]) -> list[Path]:
    files = list(files)
    steps = {(file.parts[:depth], name) for file in files for depth, name in enumerate(_names(file))}
    keys = {
        (folder, name): key
        for folder, names in grouped(steps).items()
        for name, key in _sort_keys(names).items()
    }
    return sorted(
        files, key=lambda f: ([keys[f.parts[:depth], name] for depth, name in enumerate(_names(f))], str(f))
    )


def name_words(name: str) -> list[str]:
    """Split a file name into lower-case words and numbers, also at camel-case boundaries."""
    name = _CJK_ORDINAL.sub(lambda numeral: str(cjk_number(numeral[0])), name)
    return [word.casefold() for word in _WORD.findall(name)]


def _names(file: Path) -> tuple[str, ...]:
    return (*file.parent.parts, file.stem)


def _sort_keys(names: list[str]) -> dict[str, _SortKey]:
    """Key the names in one folder.

    “I” and “Second” are ordinary words too, so each counts as a number only if most names with the same prefix have
    a number there.
    """
    words = {name: name_words(name) for name in names}
    sections = {name: _section_rank(each) for name, each in words.items()}
    chapters = (each for name, each in words.items() if not sections[name])
    positions = [(tuple(each[:at]), word) for each in chapters for at, word in enumerate(each)]
    totals = Counter(before for before, _ in positions)
    numbered = Counter(before for before, word in positions if number_in(word) is not None)
    keys = {}
    for name, each in words.items():
        parts: list[str] = []
        for at, word in enumerate(each):
            number, before = number_in(word), tuple(each[:at])
            follows_tens = at and each[at - 1] in TENS and parts[-1].isdigit()
            if follows_tens and _NUMBER_WORDS.get(word, 10) < 10:
                parts[-1] = f"{int(parts[-1]) + _NUMBER_WORDS[word]:020}"
            elif number is not None and (
                word.isdecimal() or 2 * numbered[before] >= totals[before] + bool(_ROMAN.fullmatch(word))
            ):
                parts.append(f"{number:020}")
            else:
                # The space puts “1 Out” before “1.1 Weir”.
                parts.append(f" {word}" if parts and parts[-1].isdigit() else word)
        keys[name] = sections[name], parts, name.casefold()
    return keys


def _section_rank(words: list[str]) -> int:
    title = words[1:] if words[:1] == ["the"] else words
    return _SECTION_RANKS.get(title[0], 0) if title else 0


def number_in(word: str) -> int | None:
    """Parse a lower-case word as digits, a Roman numeral or an English number."""
    if word.isdecimal():
        return int(word)
    if _ROMAN.fullmatch(word):
        digits = [_ROMAN_DIGITS[letter] for letter in word]
        return sum(-digit if digit < later else digit for digit, later in pairwise([*digits, 0]))
    return _NUMBER_WORDS.get(word)


def cjk_number(numeral: str) -> int:
    """Parse Chinese or Japanese numerals, with units (二十一) or without (二一)."""
    total = digits = 0
    for sign in numeral:
        if sign in _CJK_UNITS:
            total, digits = total + (digits or 1) * _CJK_UNITS[sign], 0
        else:
            digits = 10 * digits + _CJK_DIGITS[sign]
    return total + digits
