"""Each passage's tension rating, from 0 to 10, and its source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from storybible.bible.canon import Canon
from storybible.cache.freshness import current_entries
from storybible.cache.model import Cache
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.story.model import Story

MAX_TENSION = 10

_TAG = re.compile(r"tension(?:[:=_-]|(?=\d)|$)(.*)", re.I)
_NUMBER = re.compile(r"(\d{1,2}(?:[.,]\d{1,6})?)(?:/10)?,?")


class RatingSource(StrEnum):
    CANON = "canon"
    TAG = "tag"
    MODEL = "model"

    @property
    def label(self) -> str:
        return {"canon": "the canon file", "tag": "a tag", "model": "the model"}[self]


@dataclass(frozen=True)
class Rating:
    value: float
    source: RatingSource
    model: str | None = None


def ratings_of(story: Story, canon: Canon, cache: Cache | None) -> dict[str, Rating]:
    """The canon file overrides a tag, which overrides the model. A stale cache entry is ignored."""
    ratings = {}
    if cache:
        for name, entry in current_entries(story, cache):
            if entry.tension is not None:
                ratings[name] = Rating(entry.tension, RatingSource.MODEL, entry.model)
    for name, passage in story.passages.items():
        if name in canon.tension:
            ratings[name] = Rating(canon.tension[name], RatingSource.CANON)
        elif tagged := [value for value in map(_parse_tag, passage.tags) if value is not None]:
            ratings[name] = Rating(tagged[0], RatingSource.TAG)
    return ratings


def tag_findings(story: Story) -> Iterator[Finding]:
    """Report each tension tag that is malformed, or that disagrees with an earlier one."""
    for name, passage in story.passages.items():
        tags = [tag for tag in passage.tags if _TAG.fullmatch(tag)]
        used = next((value for value in map(_parse_tag, tags) if value is not None), None)
        for tag in (tag for tag in tags if used is None or _parse_tag(tag) != used):
            problem = f"The tag “{tag}” on “{name}” was ignored."
            yield kinds.BAD_TENSION_TAG.finding(problem, *passage.place, subjects=[tag])


def _parse_tag(tag: str) -> float | None:
    rating = _TAG.fullmatch(tag)
    number = rating and _NUMBER.fullmatch(rating[1])
    value = float(number[1].replace(",", ".")) if number else None
    return value if value is not None and value <= MAX_TENSION else None
