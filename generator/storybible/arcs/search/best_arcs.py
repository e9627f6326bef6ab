"""Finds a character's best arcs: by exhaustive search if that is cheap, else by simulated annealing."""

import math
import random
from bisect import insort
from collections.abc import Iterator
from itertools import combinations, cycle, islice

from storybible.arcs.grammar import MIN_BEATS, PROTAGONIST_PERCENT
from storybible.arcs.search.arc import Arc
from storybible.arcs.search.objective import Objective
from storybible.arcs.search.query import USUAL_LENGTHS, Query, arc_id, parse_arc_id
from storybible.memo import memoize
from storybible.simulation.events.run import Run

EXHAUSTIVE_LIMIT = 4000
# Restarts = this / pool size. A small pool can afford more, as most of its proposals hit the cache.
STARTS_TIMES_POOL = 260
MIN_STARTS = 3
STEPS_PER_START = 500
FINAL_STEPS = 1100
HOT, WARM, COLD = 0.015, 0.004, 0.0005  # Annealing temperatures.
# Extra rounds of restarts, while no valid arc has been found.
RETRIES = 2

_Selection = tuple[int, ...]


def best_arcs(run: Run, protagonist: str, query: Query, usual: Query, count: int = 1) -> list[Arc]:
    """Return up to `count` arcs, each the best that shares under half its events with those before it."""
    found: list[_Selection] = []
    while len(found) < count and (positions := _search(run, protagonist, query, tuple(found))):
        found.append(positions)
    return [
        Arc(arc_id(run, protagonist, rank, query, usual), protagonist, positions, query.genre)
        for rank, positions in enumerate(found, 1)
    ]


def arc_by_id(run: Run, given: str, usual: Query) -> Arc | None:
    for protagonist, rank, query in parse_arc_id(run, given, usual):
        if arcs := best_arcs(run, protagonist, query, usual, rank)[rank - 1 :]:
            return arcs[0]
    return None


@memoize
def _search(run: Run, protagonist: str, query: Query, earlier: tuple[_Selection, ...]) -> _Selection | None:
    objective = Objective(run, protagonist, query, earlier)
    own = sum(candidate.is_own for candidate in objective.candidates)
    longest = min(len(objective.pool), 100 * own // PROTAGONIST_PERCENT)
    ranges = [query.lengths] if query.lengths else [USUAL_LENGTHS, (MIN_BEATS, USUAL_LENGTHS[0] - 1)]
    for low, high in ranges:
        lengths = range(low, min(high, longest) + 1)
        count = sum(math.comb(len(objective.pool), length) for length in lengths)
        search = exhaustive_search if count <= EXHAUSTIVE_LIMIT else annealing_search
        if best := search(objective, lengths):
            return tuple(objective.pool[index] for index in best)
    return None


def exhaustive_search(objective: Objective, lengths: range) -> _Selection | None:
    best, best_value = None, -math.inf
    for length in lengths:
        for selection in combinations(range(len(objective.pool)), length):
            if (result := objective.evaluate(selection, best_value)).is_valid and result.value > best_value:
                best, best_value = selection, result.value
    return best


def annealing_search(objective: Objective, lengths: range) -> _Selection | None:
    """Anneal briefly from a start around each likely climax, then for longer from the best result."""
    annealer = _Annealer(objective, lengths)
    # One beat counts for less in a long arc, which therefore needs more steps and finer ones.
    effort = max(1, lengths[0] / USUAL_LENGTHS[0])
    for _ in range(1 + RETRIES):
        for start in annealer.starts():
            annealer.anneal(start, int(effort * STEPS_PER_START), HOT / effort)
        if annealer.best:
            annealer.anneal(annealer.best, int(effort * FINAL_STEPS), WARM / effort)
            break
    return annealer.best


class _Annealer:
    def __init__(self, objective: Objective, lengths: range) -> None:
        self._objective, self._lengths = objective, lengths
        # Of the generator's methods, only random() is promised to stay the same between Python versions.
        self._random = random.Random(0).random
        self.best: _Selection | None = None
        self._best_value = -math.inf
        self._upper_bounds: dict[_Selection, float] = {}

    def starts(self) -> Iterator[_Selection]:
        """Yield initial selections: a tense event two thirds of the way in, among events of high merit."""
        events = self._objective.candidates
        indexes = range(len(events))

        def priority(index: int) -> tuple[bool, float]:
            has_room = self._lengths[0] // 2 <= index < len(events) - 1
            return has_room, events[index].tension + (events[index].significance + events[index].is_own) / 4

        count = max(MIN_STARTS, STARTS_TIMES_POOL // len(events))
        peaks = sorted(indexes, key=priority, reverse=True)[: max(MIN_STARTS, count // 2)]
        for number, peak in enumerate(islice(cycle(peaks), count)):
            length = self._lengths[0 if number < len(peaks) else int(self._random() * len(self._lengths))]
            lead = 2 * length // 3
            ranked = sorted(
                (index for index in indexes if index != peak),
                key=lambda i: (
                    events[i].tension >= events[peak].tension,
                    -events[i].merit - (events[i].key_share + self._random() / 4) / 8,
                ),
            )
            before, after = [i for i in ranked if i < peak], [i for i in ranked if i > peak]
            wanted = dict.fromkeys((peak, *before[:lead], *after[: length - lead - 1], *ranked))
            yield tuple(sorted(list(wanted)[:length]))

    def anneal(self, current: _Selection, steps: int, temperature: float) -> None:
        evaluate, cooling = self._objective.evaluate, (COLD / temperature) ** (1 / steps)
        value, proposal = -math.inf, current
        for _ in range(steps):
            # Drawing the Metropolis threshold first lets `evaluate` reject most proposals early.
            threshold = value + temperature * math.log(1 - self._random())
            if self._upper_bounds.get(proposal, threshold) >= threshold:
                result = evaluate(proposal, threshold)
                self._upper_bounds[proposal] = result.value
                if result.value >= threshold:
                    current, value = proposal, result.value
                if result.is_valid and result.value > self._best_value:
                    self.best, self._best_value = proposal, result.value
            proposal = self._neighbour(current)
            temperature *= cooling

    def _neighbour(self, selection: _Selection) -> _Selection:
        """Swap one event for another or, less often, just add or drop one."""
        size, draw = len(self._objective.pool), self._random()
        changed = list(selection)
        adds = len(selection) < size and not (draw < 0.08 and len(selection) - 1 in self._lengths)
        if not (adds and draw > 0.85 and len(selection) + 1 in self._lengths):
            del changed[int(self._random() * len(changed))]
        if adds:
            while (index := int(self._random() * size)) in selection:
                pass
            insort(changed, index)
        return tuple(changed)
