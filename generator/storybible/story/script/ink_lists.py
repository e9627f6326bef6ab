"""Operators on ink's lists, which are sets of named and numbered items."""

from collections.abc import Callable, Iterable

from storybible.story.script.values import UNKNOWN, InkList, InkListItem, Value, flag


def apply_to_members(name: str, operands: tuple[Value, ...]) -> Value:
    """At least one of the operands must be an ink list."""
    match operands:
        case [InkList() as one] if name in _OF_ONE:
            return _OF_ONE[name](one)
        case [InkList() as one, InkList() as other] if name in _OF_TWO:
            return _OF_TWO[name](one, other)
        case [InkList() as one, int() as step] if name in ("+", "-"):
            return _shifted(one, step if name == "+" else -step)
        case [InkList() as one, int() as number] if name == "numbered":
            return _like(one, (item for item in _every(one) if item.number == number))
        case [InkList() as one, InkList() | int() as low, InkList() | int() as high] if name == "list range":
            least = _least(low) if isinstance(low, InkList) else low
            most = _most(high) if isinstance(high, InkList) else high
            return _like(one, (item for item in one.items if least <= item.number <= most))
    return UNKNOWN


def _like(model: InkList, items: Iterable[InkListItem]) -> InkList:
    return InkList(frozenset(items), model.lists)


def _every(members: InkList) -> list[InkListItem]:
    """Return all items of the declared lists that a value's items come from. An empty value remembers its lists."""
    own = {item.home for item in members.items}
    return [item for items in members.lists for item in items if not own or item.home in own]


def _least(members: InkList) -> int:
    return min((item.number for item in members.items), default=0)


def _most(members: InkList) -> int:
    return max((item.number for item in members.items), default=0)


def _shifted(members: InkList, step: int) -> InkList:
    wanted = {(item.home, item.number + step) for item in members.items}
    return _like(members, (item for item in _every(members) if (item.home, item.number) in wanted))


def _is_above(one: InkList, other: InkList) -> bool:
    return bool(one.items) and (not other.items or _least(one) > _most(other))


def _is_not_below(one: InkList, other: InkList) -> bool:
    return bool(one.items) and (
        not other.items or (_least(one) >= _least(other) and _most(one) >= _most(other))
    )


_OF_ONE: dict[str, Callable[[InkList], Value]] = {
    "list count": lambda one: len(one.items),
    "list value": _most,
    "list min": lambda one: _like(one, sorted(one.items)[:1]),
    "list max": lambda one: _like(one, sorted(one.items)[-1:]),
    "list all": lambda one: _like(one, _every(one)),
    "list invert": lambda one: _like(one, set(_every(one)) - one.items),
    "each alone": lambda one: tuple(_like(one, [item]) for item in sorted(one.items)) or (one,),
    "emptied": lambda one: _like(one, ()),
    "string": str,
}
_OF_TWO: dict[str, Callable[[InkList, InkList], Value]] = {
    "+": lambda one, other: InkList(one.items | other.items, one.lists | other.lists),
    "-": lambda one, other: _like(one, one.items - other.items),
    "^": lambda one, other: _like(one, one.items & other.items),
    "==": lambda one, other: flag(one == other),
    "contains": lambda one, other: flag(bool(other.items) and other.items <= one.items),
    ">": lambda one, other: flag(_is_above(one, other)),
    "<": lambda one, other: flag(_is_above(other, one)),
    ">=": lambda one, other: flag(_is_not_below(one, other)),
    "<=": lambda one, other: flag(_is_not_below(other, one)),
}
