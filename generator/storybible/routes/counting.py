"""Counting routes without listing them.

Screens that lead round to one another form a loop. Each way into and out of a loop counts as two routes:
one that meets only what it cannot avoid, and one that meets all of the loop. So a passage is on every
counted route exactly when no reader can miss it.
"""

from collections import Counter, defaultdict

from storybible.routes.network import Network
from storybible.story.traversal import stages_of, walk

WAYS_THROUGH_A_LOOP = 2
_OVER = ""
"""Where a screen leads on which the story can be over, though other readers go on."""


class Tally:
    """Route counts. `stages` holds single screens and whole loops, each before all that it leads to."""

    def __init__(self, graph: Network) -> None:
        self._graph = graph
        self.stages = stages_of(graph.screens, graph.sources)
        self.stage_of = {screen: index for index, stage in enumerate(self.stages) for screen in stage}
        self._exits = {
            screen: [target for target in moves if self.stage_of[target] != self.stage_of[screen]]
            for screen, moves in graph.moves.items()
        }
        for screen in graph.finishing:
            self._exits[screen].append(_OVER)
        self._arrivals = Counter(graph.starts)
        for stage in self.stages:
            leaving = _ways(stage) * sum(self._arrivals[screen] for screen in stage)
            for screen in stage:
                for target in self._exits[screen]:
                    self._arrivals[target] += leaving
        self._onward = [0] * len(self.stages)
        for index, stage in reversed(list(enumerate(self.stages))):
            beyond = sum(self._from(target) for screen in stage for target in self._exits[screen])
            self._onward[index] = _ways(stage) * (beyond or 1)
        self.total = sum(map(self._from, graph.starts))
        self._counts: dict[frozenset[str], int] = {}

    def count(self, screens: frozenset[str]) -> int:
        """Count the routes that meet at least one of the screens."""
        if screens not in self._counts:
            self._counts[screens] = self._count(screens) if screens else 0
        return self._counts[screens]

    def _from(self, screen: str) -> int:
        return 1 if screen == _OVER else self._onward[self.stage_of[screen]]

    def _count(self, screens: frozenset[str]) -> int:
        """Add up the routes by the stage at which they first meet one of the screens."""
        marked = {self.stage_of[screen] for screen in screens}
        counted: defaultdict[str, int] = defaultdict(int)
        total = 0
        for index in range(min(marked), max(marked) + 1):
            stage = self.stages[index]
            if len(stage) > 1:
                total += self._cross_loop(index, screens if index in marked else frozenset(), counted)
                continue
            screen = stage[0]
            carried = counted.get(screen, 0)
            if index in marked:
                total += (self._arrivals[screen] - carried) * self._onward[index]
                carried = self._arrivals[screen]
            if carried:
                for target in self._exits[screen]:
                    counted[target] += carried
        return total

    def _cross_loop(self, index: int, screens: frozenset[str], counted: defaultdict[str, int]) -> int:
        stage = self.stages[index]
        entries = [screen for screen in stage if screen in self._arrivals]
        last_screens = [screen for screen in stage if self._exits[screen]]
        carried = WAYS_THROUGH_A_LOOP * sum(counted[entry] for entry in entries)
        fresh = {e: ways for e in entries if screens and (ways := self._arrivals[e] - counted[e])}
        meeting = WAYS_THROUGH_A_LOOP * sum(fresh.values())
        if not last_screens:
            return meeting - sum(ways for entry, ways in fresh.items() if entry not in screens)
        missing = self._count_avoiding(index, fresh, screens)
        total = 0
        for last in last_screens:
            for target in self._exits[last]:
                total += (meeting - missing[last]) * self._from(target)
                counted[target] += carried + meeting - missing[last]
        return total

    def _count_avoiding(self, index: int, arrivals: dict[str, int], avoided: frozenset[str]) -> Counter[str]:
        """For each screen with a way out of a loop, count the arrivals that can get there past `avoided`."""
        graph, free = self._graph, set(self.stages[index]) - avoided
        waiting = {entry: ways for entry, ways in arrivals.items() if entry in free}
        missing: Counter[str] = Counter()
        while waiting:
            entry, ways = waiting.popitem()
            ahead = walk([entry], lambda screen: free.intersection(graph.moves[screen]))
            if waiting:
                # Entries that lead to one another reach the same ways out, so one search serves them all.
                behind = walk([entry], lambda screen: free.intersection(graph.sources[screen]))
                ways += sum(waiting.pop(e) for e in list(waiting) if e in ahead and e in behind)
            missing.update({screen: ways for screen in ahead if self._exits[screen]})
        return missing


def _ways(stage: list[str]) -> int:
    return WAYS_THROUGH_A_LOOP if len(stage) > 1 else 1
