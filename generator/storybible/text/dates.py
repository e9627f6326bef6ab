"""Reading the days, dates and times that stories use."""

import re
from dataclasses import dataclass
from enum import StrEnum

from storybible.memo import memoize
from storybible.text.normalising import normalised

_MONTHS = [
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
_MONTH = rf"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _MONTHS)})\.?"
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
_DIGIT = re.compile(r"\d")


class Calendar(StrEnum):
    DAYS = "days"
    """Day 1, Day 2..."""
    YEARS = "years"


@dataclass(frozen=True)
class Moment:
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
        """Tell whether its figures were probably meant as a date that we can order."""
        has_figures = any(map(str.isdigit, self.text))
        return has_figures and not self.calendar and not re.fullmatch(_WITHOUT_A_YEAR, self.text.lower())

    def is_before(self, other: "Moment") -> bool:
        """Day 3 is neither before noon on Day 3 nor after it."""
        shared = min(len(self.parts), len(other.parts))
        return self.calendar is other.calendar and self.parts[:shared] < other.parts[:shared]


@memoize
def read_moment(text: str) -> Moment:
    """Read words that are nothing but a time."""
    plain = normalised(text).strip(" .")
    found = next(
        filter(None, (_moment(re.fullmatch(pattern, plain), text) for pattern in _patterns_for(plain))), None
    )
    return found or Moment(text)


def moment_in(sentence: str) -> Moment | None:
    """Return the date that a sentence gives, if it gives one."""
    plain = normalised(sentence)
    matches = (match for pattern in _patterns_for(plain) if (match := re.search(pattern, plain)))
    return next(filter(None, (_moment(match, match[0].strip(" ,.").title()) for match in matches)), None)


def _patterns_for(plain: str) -> tuple[str, ...]:
    """Every date has a digit. A story with none is spared the patterns, which are slow to compile."""
    return _DATES if _DIGIT.search(plain) else ()


def _moment(match: re.Match[str] | None, text: str) -> Moment | None:
    if match is None:
        return None
    found = {name: value for name, value in match.groupdict().items() if value}
    if not found.get("month", "0").isdigit():
        found["month"] = str([name[:3] for name in _MONTHS].index(found["month"][:3]) + 1)
    half = found.pop("half", None)
    numbers = {name: int(value) for name, value in found.items()}
    if half:
        numbers["hour"] = numbers["hour"] % 12 + 12 * (half == "p")
    if "hour" in numbers:
        numbers.setdefault("minute", 0)
    if not (
        1 <= numbers.get("month", 1) <= 12
        and 1 <= numbers.get("day", 1) <= 31
        and numbers.get("hour", 0) <= 24
    ):
        return None
    units = ("count",) if "count" in numbers else ("year", "month", "day")
    is_timed = units[-1] in numbers
    parts = tuple(
        numbers[unit] for unit in (*units, *(("hour", "minute") if is_timed else ())) if unit in numbers
    )
    return Moment(text, Calendar.DAYS if "count" in numbers else Calendar.YEARS, parts)
