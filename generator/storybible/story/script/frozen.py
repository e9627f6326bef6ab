"""Code as an immutable value without line numbers, for use as a cache key: editing prose moves code, and no more."""

from collections.abc import Callable, Hashable
from dataclasses import fields
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from storybible.story.script.ir import ALWAYS, Block, Effect, Halt, Node, Say, Spot, Trigger

_IMMUTABLE = frozenset((str, int, bool, str | None, tuple[str, ...], Spot | None, Effect, Halt, Trigger))
"""Fields of these types are copied as they are. That is only a shortcut: any other field is encoded."""
_NODE_TYPES = (Node, Block)


class FrozenCode(NamedTuple):
    """Each node is a row of its class and fields, in which an `int` refers to another node.

    A table keeps shared nodes shared, and needs no recursion, however deeply a story nests its code.
    """

    root: Hashable
    rows: tuple[tuple[Any, ...], ...]


def freeze(root: object, *, with_text: bool = False) -> tuple[FrozenCode, list[Any]]:
    """Encode nodes and blocks, in any nesting of lists, tuples and dicts. Also return them by their numbers.

    `Say` statements are left out unless `with_text`, so that an edit to the prose leaves the result equal.
    """
    nodes: list[Any] = [ALWAYS]  # It is compared by identity, so it has a number and no row.
    numbers: dict[Node | Block, int] = {ALWAYS: 0}

    def encode(item: Any) -> Any:
        if (kind := type(item)) is list or kind is tuple:
            return kind, *[encode(each) for each in item if with_text or type(each) is not Say]
        if kind is str or item is None:
            return item
        if isinstance(item, _NODE_TYPES):
            if (number := numbers.setdefault(item, len(nodes))) == len(nodes):
                nodes.append(item)
            return number
        if isinstance(item, dict):
            return dict, *map(encode, item.items())
        return None, item, repr(item)  # Values can be equal and still behave differently, as 1 and 1.0 do.

    encoded, rows = encode(root), []
    for node in islice(nodes, 1, None):  # `encode` appends to the list as it finds children.
        _, get_immutable, others = _layout(node.__class__)
        row = get_immutable(node)
        for name in others:
            row += (encode(getattr(node, name)),)
        rows.append(row)
    return FrozenCode(encoded, tuple(rows)), nodes


def thaw(code: FrozenCode) -> tuple[Any, list[Any]]:
    """Return a copy of what was frozen, with every line 0, and its nodes, numbered as the originals were."""
    nodes = [ALWAYS, *[object.__new__(row[0]) for row in code.rows]]

    def decode(item: Any) -> Any:
        if type(item) is int:
            return nodes[item]
        if type(item) is not tuple:
            return item
        return item[0](map(decode, item[1:])) if item[0] else item[1]

    for node, row in zip(nodes[1:], code.rows, strict=True):
        immutable, _, others = _layout(row[0])
        for index, name in enumerate(immutable, 1):
            setattr(node, name, row[index])
        for index, name in enumerate(others, 1 + len(immutable)):
            setattr(node, name, decode(row[index]))
        if row[0] is not Block:
            node.line = 0
    return decode(code.root), nodes


@cache
def _layout(kind: Any) -> tuple[list[str], Callable[[Any], tuple[Any, ...]], list[str]]:
    """Return the names of a class's immutable fields, a getter for the class and those, and the other names."""
    kept = [each for each in fields(kind) if each.name != "line"]
    immutable = [each.name for each in kept if each.type in _IMMUTABLE]
    return immutable, attrgetter("__class__", *immutable), [f.name for f in kept if f.name not in immutable]
