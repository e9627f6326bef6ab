"""Finding a character's best arcs: by trying every selection where they are few, else by annealing."""

import math
import random
from bisect import insort
from collections.abc import Iterator, Sequence
from itertools import combinations, cycle, islice
from weakref import WeakKeyDictionary

from storybible.arcs.grammar import MIN_BEATS, PROTAGONIST_PERCENT
from storybible.arcs.search.objective import Objective
from storybible.arcs.search.query import USUAL_LENGTHS, Query, arc_id, read_arc_id
from storybible.arcs.search.selection import Arc
from storybible.simulation.events.run import Run

EXHAUSTIVE_LIMIT = 4000
# Starts = this / pool size. A small pool gets more, as most of its selections are scored only once.
STARTS_TIMES_POOL = 260
FEWEST_STARTS = 3
STEPS_PER_START = 500
FINAL_STEPS = 1100
HOT, WARM, COLD = 0.015, 0.004, 0.0005
# Extra rounds, for when a round finds nothing valid at all.
RETRIES = 2

_Selection = tuple[int, ...]
_found: WeakKeyDictionary[Run, dict[tuple[str, Query], list[_Selection | None]]] = WeakKeyDictionary()


def best_arcs(run: Run, protagonist: str, query: Query, usual: Query, count: int = 1) -> list[Arc]:
    """Return up to `count` arcs, each the best that shares under half its events with those before it."""
    found = _found.setdefault(run, {}).setdefault((protagonist, query), [])
    while len(found) < count and None not in found:
        found.append(_search(run, protagonist, query, [arc for arc in found if arc]))
    return [
        Arc(arc_id(run, protagonist, rank, query, usual), protagonist, positions, query.genre)
        for rank, positions in enumerate(found[:count], 1)
        if positions
    ]


def arc_by_id(run: Run, given: str, usual: Query) -> Arc | None:
    for protagonist, rank, query in read_arc_id(run, given, usual):
        if arcs := best_arcs(run, protagonist, query, usual, rank)[rank - 1 :]:
            return arcs[0]
    return None


def _search(run: Run, protagonist: str, query: Query, earlier: Sequence[_Selection]) -> _Selection | None:
    objective = Objective(run, protagonist, query, earlier)
    own = sum(candidate.is_own for candidate in objective.candidates)
    longest = min(len(objective.pool), 100 * own // PROTAGONIST_PERCENT)
    ranges = [query.lengths] if query.lengths else [USUAL_LENGTHS, (MIN_BEATS, USUAL_LENGTHS[0] - 1)]
    for low, high in ranges:
        lengths = range(low, min(high, longest) + 1)
        few = sum(math.comb(len(objective.pool), length) for length in lengths) <= EXHAUSTIVE_LIMIT
        if best := exhaustive(objective, lengths) if few else annealed(objective, lengths):
            return tuple(objective.pool[index] for index in best)
    return None


def exhaustive(objective: Objective, lengths: range) -> _Selection | None:
    best, top = None, -math.inf
    for length in lengths:
        for selection in combinations(range(len(objective.pool)), length):
            if (verdict := objective.judge(selection, top)).is_valid and verdict.value > top:
                best, top = selection, verdict.value
    return best


def annealed(objective: Objective, lengths: range) -> _Selection | None:
    """Anneal briefly from a selection round each likely climax, then for longer from the best result."""
    walker = _Walker(objective, lengths)
    # One beat counts for less in a long arc, which therefore needs more steps and finer ones.
    effort = max(1, lengths[0] / USUAL_LENGTHS[0])
    for _ in range(1 + RETRIES):
        for start in walker.starts():
            walker.walk(start, int(effort * STEPS_PER_START), HOT / effort)
        if walker.best:
            walker.walk(walker.best, int(effort * FINAL_STEPS), WARM / effort)
            break
    return walker.best


class _Walker:
    def __init__(self, objective: Objective, lengths: range) -> None:
        self._objective, self._lengths = objective, lengths
        # Of the generator's methods, only random() is promised to stay the same between Python versions.
        self._random = random.Random(0).random
        self.best: _Selection | None = None
        self._top = -math.inf
        self._ceilings: dict[_Selection, float] = {}

    def starts(self) -> Iterator[_Selection]:
        """Yield first selections: a tense event as the climax, two thirds of the way through weighty ones."""
        events = self._objective.candidates
        indexes = range(len(events))

        def promise(index: int) -> tuple[bool, float]:
            has_room = self._lengths[0] // 2 <= index < len(events) - 1
            return has_room, events[index].tension + (events[index].significance + events[index].is_own) / 4

        count = max(FEWEST_STARTS, STARTS_TIMES_POOL // len(events))
        peaks = sorted(indexes, key=promise, reverse=True)[: max(FEWEST_STARTS, count // 2)]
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

    def walk(self, current: _Selection, steps: int, heat: float) -> None:
        judge, cooling = self._objective.judge, (COLD / heat) ** (1 / steps)
        value, proposal = -math.inf, current
        for _ in range(steps):
            # The value needed for acceptance is drawn first, so that `judge` can stop early on most proposals.
            bar = value + heat * math.log(1 - self._random())
            if self._ceilings.get(proposal, bar) >= bar:
                verdict = judge(proposal, bar)
                self._ceilings[proposal] = verdict.value
                if verdict.value >= bar:
                    current, value = proposal, verdict.value
                if verdict.is_valid and verdict.value > self._top:
                    self.best, self._top = proposal, verdict.value
            proposal = self._neighbour(current)
            heat *= cooling

    def _neighbour(self, selection: _Selection) -> _Selection:
        """Swap one event for another; now and then, only add or only drop one."""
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
