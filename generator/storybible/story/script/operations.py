"""Abstract operators and built-in functions. Each is sound: its result covers every possible concrete result."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import product

from storybible.story.script.ink_lists import apply_to_members
from storybible.story.script.values import (
    EITHER,
    FALSE,
    NOT_A_NUMBER,
    NULL,
    TRUE,
    UNKNOWN,
    UNSET,
    Bag,
    InkList,
    OneOf,
    Range,
    Record,
    Value,
    agreed,
    as_bag,
    as_text,
    between,
    bounds,
    flag,
    is_plain,
    joined,
    options,
    truth,
)

MAX_COMBINATIONS = 600
MAX_LENGTH = 500
"""The longest string or list that is kept exact."""
LARGEST_NUMBER = 2**53


def apply(name: str, operands: list[Value]) -> Value:
    """Apply an operator to every combination of its operands' alternatives, and join the results."""
    if name in _UNEXPANDED_OPERATIONS:
        return _UNEXPANDED_OPERATIONS[name](*operands)
    for operand in operands:
        if isinstance(operand, OneOf | InkList):
            break
    else:
        return _apply_once(name, operands)
    each = [tuple(options(operand)) for operand in operands]
    if math.prod(map(len, each)) > MAX_COMBINATIONS:
        return UNKNOWN
    return joined(
        *(
            apply_to_members(name, given) if InkList in map(type, given) else _apply_once(name, given)
            for given in product(*each)
        )
    )


def _apply_once(name: str, operands: Sequence[Value]) -> Value:
    function, arity = _OPERATIONS.get(name, (None, None))
    return function(*operands) if function and operands and arity in (None, len(operands)) else UNKNOWN


def same(one: Value, other: Value) -> bool | None:
    """Test strict equality; None if it could go either way."""
    if isinstance(one, OneOf) or isinstance(other, OneOf):
        return agreed(same(a, b) for a in options(one) for b in options(other))
    if one is UNKNOWN or other is UNKNOWN:
        return None
    if is_plain(one) and is_plain(other):
        return one == other and one is not NOT_A_NUMBER
    if (first := bounds(one)) and (second := bounds(other)):
        return None if first[0] <= second[1] and second[0] <= first[1] else False
    # Whether lists compare by value or by identity depends on the story format.
    return False if is_plain(one) or is_plain(other) else None


def _loosely_same(one: Value, other: Value) -> Value:
    if one is UNKNOWN or other is UNKNOWN:
        return EITHER
    if one in (NULL, UNSET) or other in (NULL, UNSET):
        return flag(one in (NULL, UNSET) and other in (NULL, UNSET))
    if isinstance(one, str) and isinstance(other, str):
        return flag(one == other)
    return flag(same(_number(one), _number(other)))


def _number(value: Value) -> Value:
    if isinstance(value, int | float | Range):
        return value
    if isinstance(value, str):
        try:
            return _normalised(float(value.strip() or 0))
        except ValueError:
            return NOT_A_NUMBER
    if value in (UNSET, NOT_A_NUMBER):
        return NOT_A_NUMBER
    return 1 if value is TRUE else 0 if value in (FALSE, NULL) else UNKNOWN


def _normalised(number: float) -> Value:
    return UNKNOWN if not abs(number) < LARGEST_NUMBER else int(number) if number == int(number) else number


def _ordering(test: Callable[..., bool]) -> Callable[[Value, Value], Value]:
    def compare(one: Value, other: Value) -> Value:
        if isinstance(one, str) and isinstance(other, str):
            return flag(test(one, other))
        one, other = _number(one), _number(other)
        if one is NOT_A_NUMBER or other is NOT_A_NUMBER:
            return FALSE
        if not (first := bounds(one)) or not (second := bounds(other)):
            return EITHER
        surely, maybe = test(first[0], second[1]), test(first[1], second[0])
        return flag(surely if surely == maybe else None)

    return compare


def _arithmetic(function: Callable[..., float]) -> Callable[..., Value]:
    """Lift a function to intervals. It must take its extremes at their corners."""

    def lifted(*operands: Value) -> Value:
        numbers = [_number(operand) for operand in operands]
        if NOT_A_NUMBER in numbers:
            return NOT_A_NUMBER
        spans = [span for number in numbers if (span := bounds(number))]
        if len(spans) < len(numbers) or len(spans) > 8:
            return UNKNOWN
        results = [function(*corner) for corner in product(*map(set, spans))]
        if len(results) == 1:
            return _normalised(results[0])
        return UNKNOWN if any(map(math.isnan, results)) else between(min(results), max(results))

    return lifted


def _rounding(function: Callable[[float], float]) -> Callable[..., Value]:
    return _arithmetic(lambda number: function(number) if math.isfinite(number) else number)


_sum, _difference, _quotient = map(_arithmetic, (operator.add, operator.sub, operator.truediv))


def _plus(one: Value, other: Value) -> Value:
    if isinstance(one, str) or isinstance(other, str):
        first, second = as_text(one), as_text(other)
        if first is None or second is None or len(first + second) > MAX_LENGTH:
            return UNKNOWN
        return first + second
    if isinstance(one, tuple | Bag) and isinstance(other, tuple | Bag):
        if isinstance(one, tuple) and isinstance(other, tuple) and len(one + other) <= MAX_LENGTH:
            return one + other
        bags = as_bag(one), as_bag(other)
        return Bag(bags[0].certain | bags[1].certain, bags[0].possible | bags[1].possible)
    if isinstance(one, Record) and isinstance(other, Record):
        return Record({**one.fields, **other.fields})
    return _sum(one, other)


def _minus(one: Value, other: Value) -> Value:
    if isinstance(one, Record) and isinstance(other, tuple) and all(map(is_plain, other)):
        return Record({key: value for key, value in one.fields.items() if key not in map(as_text, other)})
    if not isinstance(one, tuple | Bag):
        return UNKNOWN if isinstance(one, str) and isinstance(other, str) else _difference(one, other)
    if not isinstance(other, tuple | Bag):
        return UNKNOWN
    if isinstance(one, tuple):
        gone = [truth(_contains(other, item)) for item in one]
        if None not in gone:
            return tuple(item for item, is_gone in zip(one, gone, strict=True) if not is_gone)
    bag = as_bag(one)
    kept = frozenset(item for item in bag.certain if _contains(other, item) is FALSE)
    return Bag(kept, bag.possible - as_bag(other).certain)


def _divided(one: Value, other: Value) -> Value:
    span = bounds(_number(other))
    return _quotient(one, other) if span and not span[0] <= 0 <= span[1] else UNKNOWN


def _remainder(one: Value, other: Value) -> Value:
    if not isinstance(other, int | float) or other <= 0 or not (span := bounds(one)):
        return UNKNOWN
    if isinstance(one, int | float):
        return _normalised(math.fmod(one, other))
    return Range(0 if span[0] >= 0 else -other, other)


def _power(base: Value, exponent: Value) -> Value:
    if isinstance(base, int | float) and isinstance(exponent, int | float):
        with suppress(ValueError, OverflowError):
            return _normalised(math.pow(base, exponent))
    return UNKNOWN


def _any(truths: Iterable[bool | None]) -> bool | None:
    found = set(truths)
    return True if True in found else None if None in found else False


def _contains(whole: Value, item: Value) -> Value:
    if isinstance(whole, tuple):
        return flag(_any(same(each, item) for each in whole))
    if isinstance(whole, Bag):
        is_absent = item not in whole.possible and all(same(each, item) is False for each in whole.possible)
        return TRUE if item in whole.certain else FALSE if is_absent else EITHER
    if isinstance(whole, Record) and (key := as_text(item)) is not None:
        return apply("defined", [whole.fields.get(key, UNSET)])
    return flag(item in whole if isinstance(whole, str) and isinstance(item, str) else None)


def _count(whole: Value, item: Value) -> Value:
    if isinstance(whole, tuple):
        matches = [same(each, item) for each in whole]
        return between(matches.count(True), len(matches) - matches.count(False))
    has = truth(_contains(whole, item))
    return 0 if has is False else Range(1 if has else 0, math.inf)


def _position(whole: Value, item: Value) -> Value:
    has = truth(_contains(whole, item))
    if has and isinstance(whole, tuple) and all(map(is_plain, whole)):
        return whole.index(item)
    return -1 if has is False else Range(0 if has else -1, math.inf)


def part(whole: Value, key: Value) -> Value:
    if key == "length" and isinstance(whole, tuple | str | Bag):
        if isinstance(whole, Bag):
            return between(len(whole.certain), math.inf if whole.possible else 0)
        return len(whole)
    if isinstance(whole, Record):
        name = as_text(key)
        return joined(UNSET, *whole.fields.values()) if name is None else whole.fields.get(name, UNSET)
    if isinstance(whole, tuple) and isinstance(key, int):
        return whole[key] if 0 <= key < len(whole) else UNSET
    if isinstance(whole, tuple | Bag) and not isinstance(key, str):
        return joined(UNSET, *as_bag(whole).possible)
    return UNKNOWN


def _counted_from_one(whole: Value, key: Value) -> Value:
    """Harlowe's indexing: 1 is the first item, and -1 the last."""
    if isinstance(whole, tuple) and isinstance(key, int):
        return part(whole, key - 1 if key > 0 else len(whole) + key)
    return UNKNOWN if isinstance(key, tuple) else part(whole, key)


def _with_part(whole: Value, key: Value, value: Value) -> Value:
    if isinstance(key, OneOf) or isinstance(whole, OneOf):
        return joined(*(_with_part(w, k, value) for w in options(whole) for k in options(key)))
    if (isinstance(whole, Record) or whole is UNSET) and (name := as_text(key)) is not None:
        return Record({**(whole.fields if isinstance(whole, Record) else {}), name: value})
    if isinstance(whole, tuple) and isinstance(key, int) and 0 <= key <= len(whole) < MAX_LENGTH:
        return (*whole[:key], value, *whole[key + 1 :])
    return UNKNOWN


def _with_new(whole: Value, items: Value) -> Value:
    return _plus(whole, _minus(items, whole)) if isinstance(whole, tuple) else _plus(whole, items)


def _record(*entries: Value) -> Value:
    keys = [key for each in entries[::2] if (key := as_text(each)) is not None]
    return Record(dict(zip(keys, entries[1::2], strict=True))) if 2 * len(keys) == len(entries) else UNKNOWN


def _concatenated(*lists: Value) -> Value:
    whole: Value = ()
    for each in lists:
        whole = apply("+", [whole, apply("items", [each])])
    return whole


def _span(first: Value, last: Value) -> Value:
    if isinstance(first, int) and isinstance(last, int) and abs(last - first) < MAX_LENGTH:
        return tuple(range(min(first, last), max(first, last) + 1))
    return UNKNOWN


def _type(value: Value) -> Value:
    if value is UNKNOWN:
        return UNKNOWN
    if bounds(value) or value is NOT_A_NUMBER:
        return "number"
    if isinstance(value, str) or value is UNSET:
        return "undefined" if value is UNSET else "string"
    return "boolean" if value in (TRUE, FALSE) else "object"


def _on_text(function: Callable[[str], str]) -> Callable[[Value], Value]:
    return lambda value: UNKNOWN if (text := as_text(value)) is None else function(text)


_UNEXPANDED_OPERATIONS: dict[str, Callable[..., Value]] = {
    "list": lambda *items: items,
    "record": _record,
    "with part": _with_part,
    "among": lambda value, *others: joined(*others) if value is UNKNOWN else value,
    "copy": lambda *values: values[0],
    "last": lambda *values: values[-1],
    "lists": _concatenated,
}
"""These take a `OneOf` whole, not one alternative at a time."""
_OPERATIONS: dict[str, tuple[Callable[..., Value], int | None]] = {
    "is": (lambda one, other: flag(same(one, other)), 2),
    "==": (_loosely_same, 2),
    "<": (_ordering(operator.lt), 2),
    "<=": (_ordering(operator.le), 2),
    ">": (_ordering(operator.gt), 2),
    ">=": (_ordering(operator.ge), 2),
    "+": (lambda *terms: reduce(_plus, terms), None),
    "-": (_minus, 2),
    "*": (_arithmetic(operator.mul), 2),
    "/": (_divided, 2),
    "%": (_remainder, 2),
    "min": (_arithmetic(lambda *numbers: min(numbers)), None),
    "max": (_arithmetic(lambda *numbers: max(numbers)), None),
    "clamp": (_arithmetic(lambda number, low, high: max(low, min(number, high))), 3),
    "floor": (_rounding(math.floor), 1),
    "ceil": (_rounding(math.ceil), 1),
    "trunc": (_rounding(math.trunc), 1),
    "round": (_rounding(lambda number: math.floor(number + 0.5)), 1),
    "round half even": (_rounding(round), 1),
    "abs": (lambda value: abs(value) if isinstance(value, int | float) else UNKNOWN, 1),
    "emptied": (lambda _: InkList(frozenset()), 1),
    "power": (_power, 2),
    "number": (_number, 1),
    "pasted": (lambda value: value if bounds(value) else UNKNOWN, 1),
    "string": (_on_text(str), 1),
    "lower": (_on_text(str.lower), 1),
    "upper": (_on_text(str.upper), 1),
    "trim": (_on_text(str.strip), 1),
    "defined": (lambda value: EITHER if value is UNKNOWN else flag(value is not UNSET), 1),
    "boolean": (lambda value: value if value in (TRUE, FALSE) else EITHER, 1),
    "is boolean": (lambda value: EITHER if value is UNKNOWN else flag(value in (TRUE, FALSE)), 1),
    "is divert target": (lambda value: flag(value is UNKNOWN or str(value).startswith("-> ")), 1),
    "contains": (_contains, 2),
    "count": (_count, 2),
    "position": (_position, 2),
    "part": (part, 2),
    "nth": (_counted_from_one, 2),
    "with new": (_with_new, 2),
    "span": (_span, 2),
    "items": (lambda value: value if isinstance(value, tuple | Bag) else UNKNOWN, 1),
    "single": (lambda value: UNKNOWN if isinstance(value, tuple | Bag) else value, 1),
    "some of": (
        lambda whole, _: (
            Bag(frozenset(), as_bag(whole).possible) if isinstance(whole, tuple | Bag) else UNKNOWN
        ),
        2,
    ),
    "type": (_type, 1),
}
"""Each with its arity, or None for any number of operands."""
