"""Memoization for `mkdocs serve`, so that a rebuild repeats only the work that an edit has changed.

An entry lives for as long as each build uses it. A size limit, as in `functools.lru_cache`, would either thrash
on a long story or hold every draft of a short one.
"""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_evictions: list[Callable[[], None]] = []


def memoize(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """Cache a pure function by its arguments, which must be immutable and all that it reads.

    Results are shared between callers and between builds, so nobody may mutate them.
    """
    current: dict[tuple[*Arguments], Result] = {}
    previous: dict[tuple[*Arguments], Result] = {}

    @wraps(function)
    def memoized(*arguments: *Arguments) -> Result:
        try:
            return current[arguments]
        except KeyError:
            pass
        result = current[arguments] = (
            previous.pop(arguments) if arguments in previous else function(*arguments)
        )
        return result

    def evict() -> None:
        nonlocal current, previous
        current, previous = {}, current

    _evictions.append(evict)
    return memoized


def evict_unused() -> None:
    """End a generation: drop every entry that has not been used since the last call."""
    for evict in _evictions:
        evict()
