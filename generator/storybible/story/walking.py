"""Following links outward from some passages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Reversible
from typing import TypeVar

StepT = TypeVar("StepT")


def walk(roots: Iterable[StepT], after: Callable[[StepT], Iterable[StepT]]) -> dict[StepT, int]:
    """Return all that can be reached, nearest first, with its distance."""
    distances = dict.fromkeys(roots, 0)
    queue = list(distances)
    for name in queue:
        for following in after(name):
            if following not in distances:
                distances[following] = distances[name] + 1
                queue.append(following)
    return distances


def way_to(last: StepT, came_from: Mapping[StepT, StepT]) -> tuple[StepT, ...]:
    """Return the steps that a search took to `last`, given the step before each."""
    way = [last]
    while way[-1] in came_from:
        way.append(came_from[way[-1]])
    return tuple(reversed(way))


def reading_order(starts: Reversible[str], moves: Mapping[str, Iterable[str]]) -> tuple[str, ...]:
    """Order screens branch by branch, with a passage where branches rejoin after all of them."""
    finished: list[str] = []
    seen: set[str] = set()
    stack: list[tuple[str, Iterator[str]]] = [("", reversed(starts))]
    while stack:
        following = next((name for name in stack[-1][1] if name not in seen), None)
        if following is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(following)
            stack.append((following, reversed(list(moves[following]))))
    return tuple(reversed(finished[:-1]))
