"""Following links outward from some passages."""

from collections.abc import Callable, Iterable


def walk(roots: Iterable[str], after: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """Return all that can be reached, nearest first, with its distance."""
    distances = dict.fromkeys(roots, 0)
    queue = list(distances)
    for name in queue:
        for following in after(name):
            if following not in distances:
                distances[following] = distances[name] + 1
                queue.append(following)
    return distances
