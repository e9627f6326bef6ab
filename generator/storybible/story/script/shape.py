"""What some code does, apart from the lines on which it stands. Editing prose moves code, and leaves its shape."""

from collections.abc import Hashable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from storybible.story.script.language import ALWAYS, Block, Node, Program


class Shape(NamedTuple):
    """Where two `key`s are equal, so is the code, and the `nodes` of the two match in order."""

    key: tuple[Hashable, ...]
    nodes: list[Node]


def shape_of(*roots: object) -> Shape:
    """`roots` are nodes, blocks, programs and plain values, in any nesting of lists, tuples and dictionaries."""
    key: list[Any] = []
    numbers: dict[Node, int] = {}
    pending: list[Any] = list(roots)
    for item in pending:
        kind: Any = type(item)
        if kind is str or item is None:
            key.append(item)
        elif kind is list or kind is tuple or kind is dict:
            key += kind, len(item)
            pending += item.items() if kind is dict else item
        elif item is ALWAYS:
            key.append(item)
        elif not isinstance(item, (Node, Block, Program)):
            key += kind, repr(item)  # Values can be equal and still differ, as 1 and 1.0 do.
        elif isinstance(item, Node) and item in numbers:
            key += Node, numbers[item]
        else:
            if isinstance(item, Node):
                numbers[item] = len(numbers)
            key.append(kind)
            pending += _parts(kind)(item)
    return Shape(tuple(key), list(numbers))


@cache
def _parts(kind: Any) -> "attrgetter[tuple[object, ...]]":
    return attrgetter(*(each.name for each in fields(kind) if each.name != "line"))
