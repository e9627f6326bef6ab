"""Holds each weekday against the date that is given with it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from storybible.continuity.conflicts import Clash
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.pair_queries import PairQueries
from storybible.continuity.statements import Statement, Statements
from storybible.findings import kinds
from storybible.findings.model import Severity
from storybible.text.dates import DAY_OF_A_MONTH, day_and_month

WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# Before and long after these years, a story may well keep another calendar.
OUR_CALENDAR = range(1753, 2200)

_DATED = re.compile(
    rf"\b(?P<weekday>{'|'.join(WEEK)})(?: (?:morning|afternoon|evening|night))?,? (?:the )?(?P<date>{DAY_OF_A_MONTH})"
)


class _Dated(NamedTuple):
    statement: Statement
    words: str
    weekday: int
    day: int
    month: int
    year: int | None


def weekday_clashes(statements: Statements, meetings: PairQueries) -> Iterator[Clash]:
    """Compare each date with the next, if that is in the same month. Any further on may be a year later."""
    in_order = sorted(_dates(statements), key=lambda each: meetings.reading_order(each.statement))
    for one, other in pairwise(in_order):
        is_comparable = one.month == other.month and one.day <= other.day and not (one.year or other.year)
        if is_comparable and (other.day - one.day - other.weekday + one.weekday) % len(WEEK):
            topic = f"the calendar: {one.words} does not fit {other.words}"
            yield Clash([one.statement], [other.statement], topic, frozenset(), years_needed=0)


def wrong_weekdays(statements: Statements) -> Iterator[TwoSidedFinding]:
    for statement, words, weekday, day, month, year in _dates(statements):
        with suppress(ValueError):
            if year and year in OUR_CALENDAR and (real := date(year, month, day).weekday()) != weekday:
                finding = kinds.CONFLICT.finding(
                    f"The story has “{words}”, but that day was a {WEEK[real]}.",
                    *statement.quote.place,
                    subjects=[words],
                    remedy="Change the day or the date, or list it under “intended” in the canon file.",
                    severity=Severity.MINOR,
                    quotes=(statement.quote,),
                )
                yield TwoSidedFinding(finding, ((WEEK[weekday],), (words,)))


def _dates(statements: Statements) -> Iterator[_Dated]:
    for statement in statements.select(_has_a_weekday, unnamed=True):
        for found in () if statement.fact or statement.is_carried else _DATED.finditer(statement.text):
            if parts := day_and_month(found["date"]):
                yield _Dated(statement, found[0], WEEK.index(found["weekday"]), *parts)


def _has_a_weekday(text: str) -> bool:
    return "day" in text and bool(_DATED.search(text))
