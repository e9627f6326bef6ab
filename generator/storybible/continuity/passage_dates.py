"""Dates each passage: from the canon file, its tags, its first line or its facts, in that order of precedence."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from storybible.bible.canon import Canon
from storybible.bible.model import Bible
from storybible.findings import kinds
from storybible.findings.model import Finding, Quote
from storybible.story.model import Passage, Role, Story
from storybible.text.dates import StoryMoment, parse_moment

FLASHBACK_TAG = "flashback"
FRONT_MATTER = "its front matter"
NO_DATE = ("none", "unknown")
LONGEST_DATELINE = 60

# "date:1850-03-04" is meant as a date. So are "day-3" and "day3", but not "daytime" or "date-night".
_TAG = re.compile(r"(?P<key>when|date|day|time|year)(?:[:=]|[-_]?(?=\d))(?P<value>.+)", re.I)


@dataclass(frozen=True)
class PassageDate:
    """`source` completes "according to". `quote` is the text that gives the date, if any does."""

    moment: StoryMoment
    source: str
    quote: Quote | None = None


@dataclass(frozen=True)
class PassageDates:
    dates: Mapping[str, PassageDate] = field(default_factory=dict)
    flashbacks: frozenset[str] = frozenset()
    findings: tuple[Finding, ...] = ()

    def is_later(self, passage: str, than: str) -> bool:
        one, other = self.dates.get(than), self.dates.get(passage)
        return bool(one and other and one.moment.is_before(other.moment))


def date_story(story: Story | None, bible: Bible, canon: Canon) -> PassageDates:
    passages = [p for p in story.passages.values() if p.role is Role.STORY] if story else []
    found = {passage.name: next(_dates(passage, bible, canon), None) for passage in passages}
    dates = {name: each for name, each in found.items() if each and each.moment.text.lower() not in NO_DATE}
    flashbacks = {passage.name for passage in passages if passage.has_tag(FLASHBACK_TAG)}
    unread = (p for p in passages if p.name in dates and dates[p.name].moment.is_unreadable)
    findings = tuple(_unread_date_finding(passage, dates[passage.name], canon) for passage in unread)
    return PassageDates(dates, frozenset({*flashbacks, *canon.flashbacks}), findings)


def _dates(passage: Passage, bible: Bible, canon: Canon) -> Iterator[PassageDate]:
    if passage.name in canon.dates:
        yield PassageDate(parse_moment(canon.dates[passage.name]), "the canon file")
    if tagged := _date_in_tags(passage):
        yield PassageDate(parse_moment(tagged), "its tags" if passage.script is not None else FRONT_MATTER)
    line = passage.prose[: LONGEST_DATELINE + 1].partition("\n")[0]
    if len(line) <= LONGEST_DATELINE and not line.isdigit() and (moment := parse_moment(line)).calendar:
        yield PassageDate(
            moment, "its first line", Quote(line, passage.name, passage.file, passage.line_at(0))
        )
    for fact in bible.told_in(passage.name):
        if not (fact.when and (moment := parse_moment(fact.when)).calendar):
            continue
        for told in fact.verified:
            if told.passage == passage.name and told.said_by is None and not told.condition:
                quote = Quote(told.quote, passage.name, told.file, told.line)
                yield PassageDate(moment, "a model’s reading", quote)


def _date_in_tags(passage: Passage) -> str:
    """Join a day and a time that are given apart."""
    tags = {match["key"].lower(): match["value"] for tag in passage.tags if (match := _TAG.fullmatch(tag))}
    tags = {key: value.replace("_", " ").strip() for key, value in tags.items()}
    for key in ("day", "year"):
        if tags.get(key, "").isdigit():
            tags[key] = f"{key.capitalize()} {tags[key]}" if key == "day" or len(tags[key]) < 4 else tags[key]
    day = next((tags[key] for key in ("when", "day", "date", "year") if key in tags), "")
    timed = ", ".join(filter(None, (day, tags.get("time"))))
    return day if parse_moment(day).calendar and not parse_moment(timed).calendar else timed


def _unread_date_finding(passage: Passage, dated: PassageDate, canon: Canon) -> Finding:
    problem = f"“{dated.moment.text}” cannot be put in order as the date of “{passage.name}”."
    is_canon = passage.name in canon.dates
    place = (canon.file, canon.line_of(("dates", passage.name))) if is_canon else (passage.file, passage.line)
    return kinds.UNREAD_DATE.finding(problem, passage.name, *place, subjects=[dated.moment.text])
