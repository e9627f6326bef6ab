"""A path from the start to every passage of the map, as a prefix tree that the map's script walks upward."""

from collections.abc import Iterable

from storybible.routes.queries import Routes
from storybible.story.traversal import walk


class PathTree:
    """`steps` holds (passage, index of its parent step or -1). `last` maps a passage to the step that ends its path."""

    def __init__(self, routes: Routes, names: Iterable[str]) -> None:
        self.steps: list[tuple[str, int]] = []
        self.last: dict[str, int] = {}
        self._indexes: dict[tuple[str, int], int] = {}
        if routes.has_conditions:
            # With conditions, the shortest path by links may be unplayable, so ask for a route to each passage.
            for name in (name for name in names if name in routes.screens):
                before = -1
                for passage in routes.branch_to(name):
                    before = self._step(passage, before)
                self.last[name] = before
            return
        self.last = {start: self._step(start, -1) for start in routes.starts}
        for name in walk(routes.starts, lambda name: (link.target for link in routes.moves_from(name))):
            for link in routes.moves_from(name):
                if link.target not in self.last:
                    self.last[link.target] = self._step(link.target, self.last[name])

    def _step(self, passage: str, before: int) -> int:
        if (passage, before) not in self._indexes:
            self._indexes[passage, before] = len(self.steps)
            self.steps.append((passage, before))
        return self._indexes[passage, before]
