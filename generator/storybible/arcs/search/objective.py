"""The search's objective function: the score, plus terms for substance, causality and variety.

The score alone would be highest for two idle moments on either side of an explosion.
"""

import heapq
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from storybible.arcs import score
from storybible.arcs.classifier import classify
from storybible.arcs.grammar import ArcMoment, BeatType, is_protagonist, is_well_formed, min_span
from storybible.arcs.search.arc import moments_of
from storybible.arcs.search.query import USUAL_LENGTHS, Query
from storybible.arcs.stakes import Stakes, duplicate_key, secret_of, stakes_in
from storybible.simulation.events.run import Run

SUBSTANCE_WEIGHT = 0.185
KEY_EVENTS_WEIGHT = 0.035
CAUSE_WEIGHT = 0.045
THEME_WEIGHT = 0.3
REPEAT_COST = 0.15
ECHO_COST = 0.025
FILLER_COST = 0.035
STRAY_COST = 0.06
OFFSTAGE_TURN_COST = 0.05
USED_TURN_COST = 0.06
EXPLOSIVE_SETUP_COST = 0.02
FAULT_COST = 0.25
KEY_EVENTS = 5

POOL_SIZE = 70
POOL_PEAKS = 4
POOL_LULLS = 8
POOL_COPIES = 3

_WEIGHTS = {name: part.weight for name, part in score.PARTS.items()}


class Evaluation(NamedTuple):
    value: float
    is_valid: bool


class _PoolEvent(NamedTuple):
    """An event's features, precomputed for the inner loop."""

    tension: float
    irony: float
    significance: float
    merit: float
    key_share: float
    is_own: bool
    wording: Hashable
    action: Hashable
    themes: tuple[float, ...]
    links: tuple[int, int, int, int]  # Bit masks of: itself, its cast, its causal links, its `Stakes.causes`.


class Objective:
    """Evaluates one protagonist's arcs. A selection is a sorted tuple of indexes into `pool`.

    `earlier` holds the arcs already found. A valid arc shares under half its events with each.
    """

    def __init__(
        self, run: Run, protagonist: str, query: Query, earlier: Sequence[Sequence[int]] = ()
    ) -> None:
        moments, stakes = moments_of(run, query.genre), stakes_in(run)
        personal = stakes.of[protagonist]
        used = {at for arc in earlier for at in arc}
        ranked = sorted(personal.keys() - used, key=lambda at: (-personal[at], at))
        keys = _take_distinct(run, ranked, KEY_EVENTS, copies=1)
        self.pool = _candidate_pool(run, protagonist, query, keys, used, POOL_SIZE + len(used))
        self.moments = [moments[at] for at in self.pool]
        self._query, self._span = query, min_span(run.total_time)
        # Summed over beats, not averaged, so that a longer causal chain favours a longer arc.
        self._cause_bonus = CAUSE_WEIGHT / (query.lengths or USUAL_LENGTHS)[0]
        self._leans = [query.lean(moment.themes) for moment in self.moments]
        bits = {at: 1 << index for index, at in enumerate(self.pool)}

        def mask(positions: Iterable[int]) -> int:
            return sum(bits.get(at, 0) for at in positions)

        self._earlier = [(mask(arc), len(arc)) for arc in earlier]
        self._used_turns = {
            arc[classify([moments[at] for at in arc]).index(BeatType.TURNING_POINT)] for arc in earlier
        }
        people = {name: 1 << index for index, name in enumerate(run.agents)}
        axes = sorted({axis for moment in self.moments for axis in moment.themes})
        key_total = sum(personal[at] for at in keys) or 1
        self.candidates = []
        for at, moment in zip(self.pool, self.moments, strict=True):
            cast = sum(people[name] for name in moment.cast)
            self.candidates.append(
                _PoolEvent(
                    *(moment.tension, moment.irony, moment.significance),
                    merit=_merit(stakes, protagonist, at, moment),
                    key_share=personal[at] / key_total if at in keys else 0.0,
                    is_own=protagonist in moment.cast,
                    wording=duplicate_key(run.events[at]),
                    action=_action_key(run, stakes, at),
                    themes=tuple(abs(moment.themes.get(axis, 0.0)) for axis in axes),
                    links=(bits[at], cast, mask(_causes(run, [at])), mask(stakes.causes[at])),
                )
            )

    def evaluate(self, selection: Sequence[int], floor: float = -math.inf) -> Evaluation:
        """Evaluate a selection. If it cannot reach `floor`, skip labelling it and return an upper bound."""
        length = len(selection)
        tensions, ironies, weights, merits, keys, owns, wordings, actions, themes, links = zip(
            *map(self.candidates.__getitem__, selection), strict=True
        )
        own = sum(owns)
        value = (
            _WEIGHTS["tension_variance"] * score.tension_range(tensions, self._query.variance_divisor)
            + _WEIGHTS["peak_tension"] * max(tensions)
            + _WEIGHTS["tension_shape"] * score.tension_shape(tensions)
            + _WEIGHTS["irony_arc"] * score.irony_arc(ironies)
            + sum(merits) / length
            + KEY_EVENTS_WEIGHT * sum(keys)
            - REPEAT_COST * (1 - len(set(wordings)) / length)
            - ECHO_COST * (1 - len(set(actions)) / length)
        )
        best_turn = _WEIGHTS["significance"] * max(weights)
        sizes = list(map(sum, zip(*themes, strict=True)))
        value += _WEIGHTS["thematic_coherence"] * score.coherence(sizes)
        faults = 0 if is_protagonist(own, length) else 1 + (length - own) / length
        if self._query.theme:
            lean = sum(map(self._leans.__getitem__, selection))
            value += THEME_WEIGHT * lean / (sum(sizes) or 1)
            faults += round(lean, 9) <= 0

        included, previous, *_ = links[0]
        caused = 0
        for bit, cast, linked, causes in links[1:]:
            faults += not (cast & previous or linked & included)
            # An effect whose causes are all left out puzzles a reader.
            caused += 1 if causes & included else -bool(causes)
            included, previous = included | bit, cast
        value += self._cause_bonus * caused
        start, end = self.moments[selection[0]].time, self.moments[selection[-1]].time
        faults += start is not None and end is not None and end - start < self._span
        for mask, other_length in self._earlier:
            faults += max(0, (included & mask).bit_count() - (min(length, other_length) - 1) // 2)
        if (upper_bound := value + best_turn - FAULT_COST * faults) < floor:
            return Evaluation(upper_bound, False)

        moments = [self.moments[index] for index in selection]
        beats = classify(moments)
        turn = beats.index(BeatType.TURNING_POINT)
        faults += not is_well_formed(beats)
        value += _WEIGHTS["significance"] * weights[turn] - FAULT_COST * faults
        value -= OFFSTAGE_TURN_COST * (not owns[turn])
        opening = moments[: beats.count(BeatType.SETUP)]
        value -= EXPLOSIVE_SETUP_COST * any(moment.kind == "catastrophe" for moment in opening)
        value -= USED_TURN_COST * (self.pool[selection[turn]] in self._used_turns)
        return Evaluation(value, not faults)


def _merit(stakes: Stakes, protagonist: str, at: int, moment: ArcMoment) -> float:
    """Return the part of an event's value that does not depend on the rest of the arc."""
    return (
        _WEIGHTS["protagonist_dominance"] * (protagonist in moment.cast)
        + SUBSTANCE_WEIGHT * stakes.substance[at]
        - FILLER_COST * stakes.filler[at]
        - STRAY_COST * (at not in stakes.of[protagonist])
    )


def _action_key(run: Run, stakes: Stakes, at: int) -> Hashable:
    """Return a key that is equal for events that would read as the same beat twice."""
    event = run.events[at]
    if stakes.filler[at]:
        return event.type
    return (event.type, event.source_agent, secret_of(event)) if event.type else at


def _causes(run: Run, positions: Iterable[int]) -> set[int]:
    links = (cause for at in positions for cause in run.events[at].causal_links)
    return {run.position[cause] for cause in links if cause in run.position}


def _take_distinct(run: Run, ranked: Iterable[int], count: int, copies: int) -> list[int]:
    """Take the first `count` events, but no more than `copies` with one description."""
    seen: Counter[Hashable] = Counter()
    taken: list[int] = []
    for at in ranked:
        seen[wording := duplicate_key(run.events[at])] += 1
        if seen[wording] <= copies and len(taken) < count:
            taken.append(at)
    return taken


def _candidate_pool(
    run: Run, protagonist: str, query: Query, keys: Sequence[int], used: set[int], size: int
) -> list[int]:
    """Choose at most `size` events to search among, so that a longer run costs little more."""
    if len(run.events) <= size:
        return list(range(len(run.events)))
    moments, stakes = moments_of(run, query.genre), stakes_in(run)
    personal = stakes.of[protagonist]
    own = [at for at in personal if protagonist in moments[at].cast]

    def worth(at: int) -> float:
        return personal.get(at, 0) / 2 + stakes.substance[at] - (at in used)

    by_worth = sorted(personal, key=worth, reverse=True)
    on_theme = (at for at in by_worth if query.lean(moments[at].themes) > 0)
    calm = sorted(own, key=lambda at: 2 * moments[at].tension - stakes.substance[at])
    groups = (
        keys,
        heapq.nlargest(POOL_PEAKS, own, key=lambda at: moments[at].tension),
        heapq.nlargest(POOL_PEAKS // 2, range(len(moments)), key=lambda at: moments[at].tension),
        _take_distinct(run, on_theme, size // 4, POOL_COPIES),
        # Calm events from each half, for setup and aftermath; then late ones with little irony left.
        _take_distinct(run, (at for at in calm if 2 * at < len(moments)), POOL_LULLS, 1),
        _take_distinct(run, (at for at in calm if 2 * at >= len(moments)), POOL_LULLS, 1),
        heapq.nsmallest(POOL_LULLS // 2, own[len(own) // 2 :], key=lambda at: moments[at].irony),
        own[:1] + own[-1:],
        heapq.nlargest(KEY_EVENTS // 2, sorted(_causes(run, keys)), key=worth),
        _take_distinct(run, by_worth, size, POOL_COPIES),
        own,
        sorted(_causes(run, own)),
        heapq.nlargest(size, range(len(moments)), key=worth) if len(personal) < size else (),
    )
    return sorted(list(dict.fromkeys(at for group in groups for at in group))[:size])
