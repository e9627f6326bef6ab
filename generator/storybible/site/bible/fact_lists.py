"""Ordering and grouping facts for a reader."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from storybible.bible.model import Fact
from storybible.cache.model import FactType
from storybible.grouping import grouped

UNKNOWN_BRANCH = "On a branch that cannot be told"


class FactGroup(NamedTuple):
    title: str
    facts: list[Fact]


def best_first(facts: Iterable[Fact]) -> list[Fact]:
    """Sort the author's facts first, then by how many passages support each, then by how many routes have it."""
    return sorted(
        facts,
        key=lambda fact: (
            not fact.by_author,
            fact.is_loose,
            -len({evidence.passage for evidence in fact.verified}),
            not fact.evidence,
            fact.type is FactType.RELATIONSHIP,
            -(fact.routes or len(fact.passages)),
        ),
    )


def group_by(facts: Iterable[Fact], title: Callable[[Fact], str]) -> list[FactGroup]:
    return [FactGroup(*item) for item in grouped((title(fact), fact) for fact in facts).items()]


def by_branch(facts: Iterable[Fact]) -> list[FactGroup]:
    def branch(fact: Fact) -> str:
        return fact.condition or (f"In “{fact.passages[0]}”" if fact.passages else UNKNOWN_BRANCH)

    return group_by(facts, branch)


def paginate(groups: Sequence[FactGroup], per_page: int) -> list[list[FactGroup]]:
    """Fill pages with whole groups, splitting only a group that is larger than a page."""
    pages: list[list[FactGroup]] = [[]]
    room = per_page
    for title, facts in groups:
        for start in range(0, len(facts), per_page):
            part = facts[start : start + per_page]
            if len(part) > room:
                pages.append([])
                room = per_page
            pages[-1].append(FactGroup(title, part))
            room -= len(part)
    return pages
