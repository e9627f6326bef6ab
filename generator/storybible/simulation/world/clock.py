"""Parses and formats game time and travel time."""

import math
import re
from dataclasses import dataclass

from storybible.wording import counted, did_you_mean, listed

TICK_MINUTES = 5
DAY_MINUTES = 24 * 60
DAY_TICKS = DAY_MINUTES // TICK_MINUTES
MAX_DAYS = 3650

TIMES_OF_DAY = {
    "dawn": 6 * 60,
    "morning": 8 * 60,
    "midmorning": 10 * 60,
    "midday": 12 * 60,
    "noon": 12 * 60,
    "afternoon": 15 * 60,
    "dusk": 18 * 60,
    "evening": 20 * 60,
    "night": 22 * 60,
    # Midnight ends its day, so it is that day's last tick.
    "midnight": DAY_MINUTES - TICK_MINUTES,
}

_UNIT_MINUTES = {"minute": 1, "hour": 60, "day": DAY_MINUTES, "week": 7 * DAY_MINUTES}
_DAY_AND_TIME = re.compile(r"day ?(\d{1,9})(?:(?: ?, ?| )(.+))?")
_CLOCK = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)")
_DISTANCE = re.compile(r"(\d{1,6}(?:\.\d{1,9})?|\.\d{1,9}|half an?) ?(minute|hour|day|week)s?")
_MAX_QUOTED_LENGTH = 40


@dataclass(frozen=True, order=True)
class Distance:
    """A road's travel time. Zero minutes means the same spot, or adjacent regions if `is_border`."""

    minutes: int
    is_border: bool = False


def parse_time(value: object) -> int:
    """Return the minutes since day 1 began, for `Day 14`, `Day 4, Night` or `Day 2 14:30`."""
    match = _DAY_AND_TIME.fullmatch(_normalise(value))
    if not match:
        raise ValueError(f"{_quoted(value)} is not a time; write it like “Day 14” or “Day 16 dawn”")
    if not 1 <= int(match[1]) <= MAX_DAYS:
        raise ValueError(f"days run from 1 to {MAX_DAYS}")
    return (int(match[1]) - 1) * DAY_MINUTES + (_time_of_day(match[2]) if match[2] else 0)


def parse_start_time(value: object) -> int:
    """As `parse_time`, but a bare time of day falls on day 1."""
    words = _normalise(value)
    return parse_time(value) if _DAY_AND_TIME.fullmatch(words) else _time_of_day(words)


def parse_distance(value: object) -> Distance:
    words = _normalise(value)
    if words in ("same", "adjacent"):
        return Distance(0, is_border=words == "adjacent")
    match = _DISTANCE.fullmatch(words)
    if not match:
        raise ValueError(
            f"{_quoted(value)} is not a distance; write it like “1.5 days”, “4 hours”, “adjacent” or “same”"
        )
    amount = 0.5 if match[1].startswith("half") else float(match[1])
    return Distance(round(amount * _UNIT_MINUTES[match[2]]))


def tick_at(minute: int, start_minute: int) -> int:
    """Return the first tick at or after a minute."""
    return max(1, math.ceil((minute - start_minute) / TICK_MINUTES))


def spell_tick(tick: float, start_minute: int) -> str:
    day, minute = divmod(start_minute + round(tick * TICK_MINUTES), DAY_MINUTES)
    return f"Day {day + 1}, {minute // 60:02}:{minute % 60:02}"


def spell_duration(ticks: int) -> str:
    """Format a duration in its largest unit and the next, as in “2 days and 3 hours”."""
    days, minutes = divmod(ticks * TICK_MINUTES, DAY_MINUTES)
    hours, minutes = divmod(minutes, 60)
    amounts = ((days, "day"), (hours, "hour"), (0 if days else minutes, "minute"))
    return listed(counted(amount, unit) for amount, unit in amounts if amount) or "no time"


def _time_of_day(words: str) -> int:
    if clock := _CLOCK.fullmatch(words):
        return int(clock[1]) * 60 + int(clock[2])
    word = re.sub("[- ]", "", words)
    if word not in TIMES_OF_DAY:
        hint = did_you_mean(word, TIMES_OF_DAY) or f" Use {', '.join(TIMES_OF_DAY)}, or a time like 14:30."
        raise ValueError(f"{_quoted(words)} is not a time of day.{hint}")
    return TIMES_OF_DAY[word]


def _normalise(value: object) -> str:
    return " ".join(str(value).casefold().split())


def _quoted(value: object) -> str:
    return f"“{str(value)[:_MAX_QUOTED_LENGTH]}”"
