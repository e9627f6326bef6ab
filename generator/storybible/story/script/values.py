"""The abstract domain. A value is a constant, a finite set of alternatives, an interval, or `UNKNOWN` (top).

Numbers and strings are Python's own, and a list is a tuple. Booleans are not, since Python takes `False` for `0`,
and a story may tell them apart.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

MAX_NUMBERS, MAX_NUMBERS_IN_A_LOOP = 16, 5
MAX_OPTIONS = 300


class Singleton:
    """A singleton value."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


TRUE, FALSE, NULL = Singleton("true"), Singleton("false"), Singleton("null")
UNSET, NOT_A_NUMBER, UNKNOWN = Singleton("not set"), Singleton("not a number"), Singleton("unknown")


@dataclass(frozen=True, slots=True)
class Range:
    """A closed interval of numbers. Either bound may be infinite."""

    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Bag:
    """A list of unknown order and length, which has all of `certain` and nothing outside `possible`."""

    certain: frozenset["Value"]
    possible: frozenset["Value"]


@dataclass(frozen=True, slots=True)
class OneOf:
    options: frozenset["Value"]


class InkListItem(NamedTuple):
    """An entry in one of ink's declared lists. `home` is that list's name."""

    number: int
    home: str
    name: str


@dataclass(frozen=True, slots=True)
class InkList:
    """An ink list value. `lists` has all the items of each declared list that it draws on."""

    items: frozenset[InkListItem]
    lists: frozenset[frozenset[InkListItem]] = field(default=frozenset(), compare=False)

    def __str__(self) -> str:
        return ", ".join(item.name for item in sorted(self.items))


class Record:
    """An object or a map."""

    __slots__ = ("_hash", "fields")

    def __init__(self, fields: Mapping[str, "Value"]) -> None:
        self.fields = fields
        self._hash = hash(frozenset(fields.items()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.fields == other.fields


Value: TypeAlias = Singleton | float | str | Range | Bag | OneOf | Record | InkList | tuple["Value", ...]

EITHER = OneOf(frozenset((TRUE, FALSE)))


def flag(truth: bool | None) -> Value:
    return EITHER if truth is None else TRUE if truth else FALSE


def options(value: Value) -> Iterable[Value]:
    return value.options if isinstance(value, OneOf) else (value,)


def is_plain(value: Value) -> bool:
    """Tell whether a value is one known scalar or ink list."""
    return value is not UNKNOWN and isinstance(value, Singleton | int | float | str | InkList)


def between(low: float, high: float) -> Value:
    if math.isnan(low) or math.isnan(high):
        return Range(-math.inf, math.inf)
    return low if low == high and math.isfinite(low) else Range(low, high)


def bounds(value: Value) -> tuple[float, float] | None:
    if isinstance(value, Range):
        return value.low, value.high
    return (value, value) if isinstance(value, int | float) else None


def truth(value: Value) -> bool | None:
    """Return a value's truthiness by JavaScript's rules; None if it could be either."""
    if isinstance(value, Singleton):
        return None if value is UNKNOWN else value is TRUE
    if isinstance(value, int | float | str):
        return bool(value)
    if isinstance(value, Range):
        return None if value.low <= 0 <= value.high else True
    if isinstance(value, OneOf):
        return agreed(map(truth, value.options))
    return bool(value.items) if isinstance(value, InkList) else True


def agreed(truths: Iterable[bool | None]) -> bool | None:
    found = set(truths)
    return found.pop() if len(found) == 1 else None


def as_bag(items: tuple[Value, ...] | Bag) -> Bag:
    if isinstance(items, Bag):
        return items
    return Bag(frozenset(filter(is_plain, items)), frozenset(o for item in items for o in options(item)))


def joined(*values: Value) -> Value:
    """Return an upper bound of the values. Its alternatives include at most one range, one list and one record."""
    found = {option for value in values for option in options(value)}
    if len(found) == 1:
        return found.pop()
    if UNKNOWN in found or not found or sum(isinstance(value, InkList) for value in found) > MAX_NUMBERS:
        return UNKNOWN
    spans = {value: span for value in found if (span := bounds(value))}
    if len(spans) > MAX_NUMBERS or any(isinstance(value, Range) for value in spans):
        found -= spans.keys()
        found.add(between(min(low for low, _ in spans.values()), max(high for _, high in spans.values())))
    if len(lists := [value for value in found if isinstance(value, tuple | Bag)]) > 1:
        found = {*found.difference(lists), _joined_lists(lists)}
    if len(records := [value for value in found if isinstance(value, Record)]) > 1:
        keys = sorted({key for record in records for key in record.fields})
        fields = {key: joined(*(record.fields.get(key, UNSET) for record in records)) for key in keys}
        found = {*found.difference(records), Record(fields)}
    return (
        found.pop() if len(found) == 1 else UNKNOWN if len(found) > MAX_OPTIONS else OneOf(frozenset(found))
    )


def _joined_lists(lists: list[tuple[Value, ...] | Bag]) -> Value:
    rows = [each for each in lists if isinstance(each, tuple)]
    is_table = any(not is_plain(item) or isinstance(item, int | float) for row in rows for item in row)
    if is_table and len(rows) == len(lists) and len(set(map(len, rows))) == 1:
        return tuple(joined(*column) for column in zip(*rows, strict=True))
    bags = [as_bag(each) for each in lists]
    possible = joined(*(item for bag in bags for item in bag.possible))
    return Bag(frozenset.intersection(*(bag.certain for bag in bags)), frozenset(options(possible)))


def widened(old: Value, new: Value) -> Value:
    """Join two values, and push any bound that has grown to infinity, so that a fixpoint iteration terminates."""
    both = joined(old, new)
    if both == old:
        return old
    spans = [span for option in options(both) if (span := bounds(option))]
    if len(spans) > MAX_NUMBERS_IN_A_LOOP and _gains_a_number(old, both):
        both = joined(both, Range(min(spans)[0], max(spans)[1]))
    found = []
    for option in options(both):
        alike = next((each for each in options(old) if type(each) is type(option)), None)
        if isinstance(option, Range) and isinstance(alike, Range):
            low = -math.inf if option.low < alike.low else alike.low
            found.append(between(low, math.inf if option.high > alike.high else alike.high))
        elif isinstance(option, Record) and isinstance(alike, Record):
            found.append(Record({k: widened(alike.fields.get(k, v), v) for k, v in option.fields.items()}))
        elif isinstance(option, tuple) and isinstance(alike, tuple):
            found.append(tuple(map(widened, alike, option)))
        else:
            found.append(option)
    return joined(*found)


def _gains_a_number(old: Value, new: Value) -> bool:
    return any(bounds(option) and option not in options(old) for option in options(new))


def as_text(value: Value) -> str | None:
    """Convert a plain value to a string as JavaScript would. Return None for any other."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if not is_plain(value):
        return None
    return "undefined" if value is UNSET else "NaN" if value is NOT_A_NUMBER else str(value)
