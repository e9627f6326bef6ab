"""Generic graph traversals."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Reversible, Sequence
from typing import TypeVar

VertexT = TypeVar("VertexT")


def walk(roots: Iterable[VertexT], successors: Callable[[VertexT], Iterable[VertexT]]) -> dict[VertexT, int]:
    """Breadth-first search. Return every reachable node with its distance, nearest first."""
    distances = dict.fromkeys(roots, 0)
    queue = list(distances)
    for name in queue:
        for successor in successors(name):
            if successor not in distances:
                distances[successor] = distances[name] + 1
                queue.append(successor)
    return distances


def way_to(last: VertexT, parents: Mapping[VertexT, VertexT]) -> tuple[VertexT, ...]:
    """Return the path from a search's root to `last`, given each node's parent."""
    path = [last]
    while path[-1] in parents:
        path.append(parents[path[-1]])
    return tuple(reversed(path))


def reading_order(starts: Reversible[str], edges: Mapping[str, Iterable[str]]) -> tuple[str, ...]:
    """Return the reverse postorder: branch by branch, with a node where branches rejoin after all of them."""
    finished: list[str] = []
    seen: set[str] = set()
    stack: list[tuple[str, Iterator[str]]] = [("", reversed(starts))]
    while stack:
        successor = next((name for name in stack[-1][1] if name not in seen), None)
        if successor is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(successor)
            stack.append((successor, reversed(list(edges[successor]))))
    return tuple(reversed(finished[:-1]))


def stages_of(nodes: Sequence[str], predecessors: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Return the strongly connected components in topological order. `nodes` must be in `reading_order`.

    This is the second pass of Kosaraju's algorithm. networkx has one, but importing it adds 0.2 seconds to a build.
    """
    position = {node: index for index, node in enumerate(nodes)}
    components, assigned = [], set[str]()
    for node in nodes:
        if node not in assigned:
            component = walk([node], lambda name: (s for s in predecessors[name] if s not in assigned))
            assigned.update(component)
            components.append(sorted(component, key=position.__getitem__))
    return components
