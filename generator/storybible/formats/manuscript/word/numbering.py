"""Word's automatic numbers, such as the “Chapter 3” that it prints before a heading."""

import re
from xml.etree.ElementTree import Element

from storybible.formats.manuscript.word.package import value
from storybible.wording import CARDINALS

_PLACEHOLDER = re.compile(r"%([1-9])")
_ROMAN = (
    *((100, "C"), (90, "XC"), (50, "L"), (40, "XL")),
    *((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)
_LARGEST_ROMAN = 399
_WORDS = {number: word for word, number in CARDINALS.items()}


class Numbering:
    """Counts each list's paragraphs, which must be given in document order."""

    def __init__(self, part: Element) -> None:
        self._lists = {value(each, "numId"): each for each in part.iterfind("num")}
        self._levels = {
            value(each, "abstractNumId"): {int(value(level, "ilvl")): level for level in each.iterfind("lvl")}
            for each in part.iterfind("abstractNum")
        }
        self._counts: dict[str, dict[int, int]] = {}
        self._started = set[str]()

    def next_label(self, list_id: str, depth: int) -> str:
        if (instance := self._lists.get(list_id)) is None:
            return ""
        # Instances of one abstract list share its counters, until one overrides the start.
        abstract = value(instance.find("abstractNumId"))
        levels, counts = self._levels.get(abstract, {}), self._counts.setdefault(abstract, {})
        if list_id not in self._started:
            self._started.add(list_id)
            for override in instance.iterfind("lvlOverride"):
                if start := value(override.find("startOverride")):
                    counts[int(value(override, "ilvl"))] = int(start) - 1
        if depth not in levels or value(levels[depth].find("numFmt")) == "bullet":
            return ""
        counts[depth] = counts.get(depth, _start(levels[depth]) - 1) + 1
        for deeper in (at for at in levels if at > depth and value(levels[at].find("lvlRestart")) != "0"):
            counts.pop(deeper, None)

        def shown(placeholder: re.Match[str]) -> str:
            level = levels.get(at := int(placeholder[1]) - 1, levels[depth])
            return _formatted(counts.get(at, _start(level)), value(level.find("numFmt")))

        return _PLACEHOLDER.sub(shown, value(levels[depth].find("lvlText"))).strip()


def _start(level: Element) -> int:
    return int(value(level.find("start")) or 1)


def _formatted(number: int, style: str) -> str:
    """A style that we do not spell out is given in figures."""
    if style.endswith("Roman") and 0 < number <= _LARGEST_ROMAN:
        numeral = ""
        for worth, letters in _ROMAN:
            count, number = divmod(number, worth)
            numeral += letters * count
        return numeral if style.startswith("upper") else numeral.lower()
    if style == "cardinalText" and 0 < number < 100:
        parts = [number] if number in _WORDS else [number - number % 10, number % 10]
        return "-".join(_WORDS[part] for part in parts).capitalize()
    return "" if style == "none" else str(number)
