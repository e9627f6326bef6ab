"""Following links outward from some passages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Reversible, Sequence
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


def stages_of(screens: Sequence[str], sources: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Find the loops (strongly connected components) by Kosaraju's method, whose first pass is reading order.

    networkx has this, but importing it was measured to add 0.2 seconds to every build.
    """
    place = {screen: index for index, screen in enumerate(screens)}
    stages, staged = [], set[str]()
    for screen in screens:
        if screen not in staged:
            stage = walk([screen], lambda name: (s for s in sources[name] if s not in staged))
            staged.update(stage)
            stages.append(sorted(stage, key=place.__getitem__))
    return stages
