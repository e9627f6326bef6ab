"""Parses the days, dates and times that stories use."""

import re
from dataclasses import dataclass
from enum import StrEnum

from storybible.memo import memoize
from storybible.text.normalisation import normalised
from storybible.text.words import words

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTH = rf"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in MONTHS)})\.?"
_DAY = r"(?:the )?(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{3,4})"
_WEEKDAY = r"(?:[a-z]+day,? )?"
_CLOCK = (
    r"(?P<hour>[0-2]?\d)(?:[:.](?P<minute>[0-5]\d)(?::\d\d)?|(?= ?[ap]\.?m))(?: ?(?P<half>[ap])\.?m\b\.?)?"
)
_AT = rf"(?:(?:,? (?:at )?|t){_CLOCK}z?)?"
_DATES = (
    rf"(?:^|(?<=\b(?:on|by|is|of) )|(?<=\bwas ))day (?P<count>\d{{1,5}})\b{_AT}",
    rf"\b{_YEAR}-(?P<month>[01]?\d)(?:-(?P<day>[0-3]?\d){_AT})?\b",
    rf"\b{_WEEKDAY}{_DAY} (?:of )?{_MONTH},? {_YEAR}\b{_AT}",
    rf"\b{_WEEKDAY}{_MONTH} (?:{_DAY},? |of )?{_YEAR}\b{_AT}",
    r"\byear (?P<year>\d{1,5})\b",
    rf"^{_YEAR}$",
    r"(?:^|(?<=\bin )|(?<=\bof ))(?P<year>\d{4})\b(?![,.]\d| [a-z]+[^as]s\b)",
)
_WITHOUT_A_YEAR = rf"{_CLOCK}|{_WEEKDAY}(?:{_DAY} (?:of )?[a-z]+|[a-z]+ \d\d?(?:st|nd|rd|th)?)"
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
]
_DAY_WORDS = {word: day for day, word in enumerate(_ORDINALS, 1)} | {
    "twenty": 20,
    "thirty": 30,
    "thirtieth": 30,
}
_ANY_DAY = rf"(?:(?:twenty|thirty)[- ])?(?:{'|'.join(_ORDINALS)}|thirtieth)|[0-3]?\d(?:st|nd|rd|th)?"
# A month, with any day and year, in the text as it is written.
DAY_OF_A_MONTH = (
    rf"(?:(?P<before>{_ANY_DAY}) (?:of )?)?(?P<name>{'|'.join(map(str.title, MONTHS))})"
    rf"(?: (?:the )?(?P<after>{_ANY_DAY})\b)?(?:,? (?P<year>\d{{4}}))?"
)
_DIGIT = re.compile(r"\d")


class Calendar(StrEnum):
    DAYS = "days"
    """Day 1, Day 2..."""
    YEARS = "years"


@dataclass(frozen=True)
class StoryMoment:
    """A time in the story. Without a calendar, as for "dusk" or "3 March", it can be shown but not ordered.

    `parts` goes from the largest unit to the smallest that is given.
    """

    text: str
    calendar: Calendar | None = None
    parts: tuple[int, ...] = ()

    @property
    def year(self) -> int | None:
        return self.parts[0] if self.calendar is Calendar.YEARS else None

    @property
    def is_unreadable(self) -> bool:
        """Whether it has digits that were probably meant as a full date, but did not parse as one."""
        has_figures = any(map(str.isdigit, self.text))
        return has_figures and not self.calendar and not re.fullmatch(_WITHOUT_A_YEAR, self.text.lower())

    def is_before(self, other: "StoryMoment") -> bool:
        """A partial order: Day 3 is neither before noon on Day 3 nor after it."""
        shared = min(len(self.parts), len(other.parts))
        return self.calendar is other.calendar and self.parts[:shared] < other.parts[:shared]


@memoize
def parse_moment(text: str) -> StoryMoment:
    """Parse text that is wholly a date or a time."""
    plain = normalised(text).strip(" .")
    matches = (match for pattern in _patterns_for(plain) if (match := re.fullmatch(pattern, plain)))
    return next(filter(None, (_moment(match, text) for match in matches)), StoryMoment(text))


def moment_in(sentence: str) -> StoryMoment | None:
    """Search a sentence for a date."""
    plain = normalised(sentence)
    matches = (match for pattern in _patterns_for(plain) if (match := re.search(pattern, plain)))
    return next(filter(None, (_moment(match, match[0].strip(" ,.").title()) for match in matches)), None)


def _patterns_for(plain: str) -> tuple[str, ...]:
    """Every date has a digit, so text with none skips the patterns, which are slow to compile."""
    return _DATES if _DIGIT.search(plain) else ()


def _moment(match: re.Match[str], text: str) -> StoryMoment | None:
    found = {name: value for name, value in match.groupdict().items() if value}
    if not found.get("month", "0").isdigit():
        found["month"] = str([name[:3] for name in MONTHS].index(found["month"][:3]) + 1)
    half = found.pop("half", None)
    numbers = {name: int(value) for name, value in found.items()}
    if half:
        numbers["hour"] = numbers["hour"] % 12 + 12 * (half == "p")
    if "hour" in numbers:
        numbers.setdefault("minute", 0)
    month, day, hour = numbers.get("month", 1), numbers.get("day", 1), numbers.get("hour", 0)
    if not (1 <= month <= 12 and 1 <= day <= 31 and hour <= 24):
        return None
    units = ["count"] if "count" in numbers else ["year", "month", "day"]
    if units[-1] in numbers:
        units += "hour", "minute"
    parts = tuple(numbers[unit] for unit in units if unit in numbers)
    return StoryMoment(text, Calendar.DAYS if "count" in numbers else Calendar.YEARS, parts)


def day_and_month(text: str) -> tuple[int, int, int | None] | None:
    """Return the day, month and year of a match of `DAY_OF_A_MONTH`."""
    found = re.fullmatch(DAY_OF_A_MONTH, text)
    said = words(found["before"] or found["after"] or "") if found else []
    day = sum(_DAY_WORDS.get(word) or int(word.rstrip("stndrh")) for word in said)
    return (
        (day, MONTHS.index(found["name"].lower()) + 1, int(found["year"] or 0) or None)
        if found and day
        else None
    )
