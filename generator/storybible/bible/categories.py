"""Categorises facts as constants or variables, by their type and by how many routes tell them."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from storybible.bible.model import Category, Fact
from storybible.cache.legacy.model import Aggregate
from storybible.cache.model import Cache
from storybible.routes.queries import Routes
from storybible.story.script.ir import Spot
from storybible.text.words import folded
from storybible.wording import counted

DEFAULT_CONSTANT_SHARE = 0.8
MOST_WAYS_NAMED = 3

_QuoteSite = tuple[str | None, str | None, Spot | None]
"""A quote's passage, condition and spot."""


def by_routes(routes: Routes, constant_share: float) -> Callable[[Fact], Fact]:
    """Make the categoriser. An event is a constant if at least `constant_share` of the routes tell it."""
    countable = routes.is_complete and routes.total > 0
    enough = math.ceil(Fraction(str(constant_share)) * routes.total)
    default = {name for screen in routes.default_route for name in routes.always_shown(screen)}

    @cache
    def way_to(passage: str) -> str:
        if not (last := routes.last_choice_to(passage)):
            return f"reaching “{passage}”"
        way = f"choosing “{last.label}” in “{last.passage}”"
        way += f" if {last.condition}" if last.condition else ""
        decisive = routes.count([last.target]) == routes.count([passage])
        return way if decisive else f"{way}, then reaching “{passage}”"

    def count(passages: Sequence[str], certain: Sequence[str], guarded: Sequence[Spot]) -> int | None:
        most = routes.count(passages)
        if not guarded or routes.count(certain) == most:
            return most
        return routes.texts.count([*((name, 0) for name in certain), *guarded])

    @cache
    def category_fields(
        passages: tuple[str, ...], is_lasting: bool, quotes: tuple[_QuoteSite, ...]
    ) -> dict[str, Any]:
        conditions = {passage: condition for passage, condition, _ in quotes if condition}
        unguarded = {passage for passage, condition, _ in quotes if not condition}
        certain = [p for p in passages if p in unguarded or p not in conditions]
        guarded = [spot for _, condition, spot in quotes if condition and spot]
        reach = count(passages, certain, guarded) if countable and passages else None
        if is_lasting:
            return {"routes": reach, "condition": None}
        is_default = not default.isdisjoint(certain) or any(map(routes.default_shows, guarded))
        found: dict[str, Any] = {"routes": reach, "zero_action": is_default}
        if countable and (routes.count(certain) if reach is None else reach) >= enough and passages:
            return found | {"condition": None}
        each_way = (way_to(p) if p in certain else f"reaching “{p}” when {conditions[p]}" for p in passages)
        ways = list(dict.fromkeys(each_way))
        if len(ways) > MOST_WAYS_NAMED:
            ways[MOST_WAYS_NAMED - 1 :] = [f"in {counted(len(ways) - MOST_WAYS_NAMED + 1, 'other way')}"]
        found["category"] = Category.VARIABLE
        return found | {"condition": f"After {', or '.join(ways)}"} if ways else found

    def categorise(fact: Fact) -> Fact:
        quotes = tuple([(e.passage, e.condition, e.spot) for e in fact.verified])
        return fact._replace(**category_fields(fact.passages, fact.type.is_lasting, quotes))

    return categorise


def as_stored(cache: Cache) -> Callable[[Fact], Fact]:
    """Make the categoriser for a cache with no story, which reuses the categories saved in `categorized_facts`."""
    constants: set[str] = set()
    zero_action: set[str] = set()
    conditions: dict[str, str] = {}
    for section, _, stored in Aggregate.model_validate(cache.categorized_facts).facts():
        key = folded(stored.fact)
        # Older tools called everything a constant; only our own label says that routes were counted.
        if stored.category == Category.CONSTANT and stored.type == "event":
            constants.add(key)
        if section == "zero_action_state":
            zero_action.add(key)
        if stored.condition:
            conditions[key] = stored.condition

    def categorise(fact: Fact) -> Fact:
        if fact.type.is_lasting:
            return fact._replace(condition=None)
        key = folded(fact.statement)
        return fact._replace(
            category=Category.CONSTANT if key in constants else Category.VARIABLE,
            condition=conditions.get(key, fact.condition),
            zero_action=key in zero_action,
        )

    return categorise
