"""Describes abstract values in English, for findings and pages."""

import math

from storybible.story.script.values import (
    UNKNOWN,
    UNSET,
    Bag,
    InkList,
    OneOf,
    Range,
    Record,
    Value,
    as_bag,
    as_text,
    bounds,
)
from storybible.wording import counted, listed

MAX_SHOWN = 8
LONGEST_STRING = 40


def described_value(value: Value) -> str:
    """Return words that can follow “it is”."""
    if isinstance(value, OneOf):
        return _several(value.options, "or")
    if isinstance(value, Range):
        return _range(value)
    if isinstance(value, tuple | Bag):
        items = as_bag(value).possible
        if UNKNOWN in items or any(isinstance(item, tuple | Bag | Record) for item in items):
            return "a list"
        return f"a list that may hold {_several(items, 'and')}" if items else "an empty list"
    if isinstance(value, InkList):
        return f"({value})"
    if isinstance(value, Record):
        return "a group of values"
    if isinstance(value, str):
        return f"“{value if len(value) <= LONGEST_STRING else value[:LONGEST_STRING] + '…'}”"
    if isinstance(value, float):
        return _number(value)
    return "not known" if value is UNKNOWN else "not set" if value is UNSET else as_text(value) or ""


def _several(values: frozenset[Value], joiner: str) -> str:
    ordered = sorted(
        (value is UNSET, bounds(value) or (math.inf, 0), described_value(value)) for value in values
    )
    words = [each[-1] for each in ordered]
    if len(words) > MAX_SHOWN:
        words[MAX_SHOWN - 1 :] = [counted(len(words) - MAX_SHOWN + 1, "other")]
    return listed(words, joiner)


def _range(span: Range) -> str:
    if math.isinf(span.low):
        return "a number" if math.isinf(span.high) else f"{_number(span.high)} or less"
    return _number(span.low) + (" or more" if math.isinf(span.high) else f" to {_number(span.high)}")


def _number(value: float) -> str:
    return f"{round(value, 6) + 0:.12g}"
