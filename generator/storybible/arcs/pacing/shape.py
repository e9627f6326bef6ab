"""The shape of a route: where it turns, what each beat does, and how well it builds.

A simulation's arc is chosen to fit the grammar of a story. A route is as it was written, so its labels follow its
tension alone, and a phase may be missing.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from storybible.arcs.beats import AFTERMATH_BEGINS, OPENING_ENDS
from storybible.arcs.grammar import BeatType, Moment, most_present
from storybible.arcs.score import BUILD, Score, tension_range, tension_shape, weighted

FULL_CLIMB = 0.6
MOST_CLIMBED_AT_ONCE = 0.3
"""More than this in one beat is a shock, and counts for no more."""


def turning_point(tensions: Sequence[float]) -> int:
    """Return the peak; of several, the one nearest to where a story usually turns."""
    peaks = (at for at, tension in enumerate(tensions) if tension == max(tensions))
    return min(peaks, key=lambda at: abs(at - AFTERMATH_BEGINS * (len(tensions) - 1)))


def labels_of(tensions: Sequence[float]) -> list[BeatType]:
    turn = turning_point(tensions)
    opening = max(1, min(turn - 1, round(OPENING_ENDS * len(tensions))))

    def label(at: int) -> BeatType:
        if at >= turn:
            return BeatType.TURNING_POINT if at == turn else BeatType.CONSEQUENCE
        if at < opening:
            return BeatType.SETUP
        return BeatType.ESCALATION if tensions[at] > tensions[at - 1] else BeatType.COMPLICATION

    return [label(at) for at in range(len(tensions))]


def score_of(moments: Sequence[Moment], variance_divisor: float) -> Score:
    """Only the way up counts for range, so a route earns nothing by opening at its height and falling."""
    tensions = [moment.tension for moment in moments]
    way_up = tensions[: turning_point(tensions) + 1]
    way_up = way_up[way_up.index(min(way_up)) :]
    parts = {"peak_tension": max(tensions)}
    if tensions[1:]:
        climbs = (min(high - low, MOST_CLIMBED_AT_ONCE) for low, high in pairwise(accumulate(way_up, max)))
        parts[BUILD] = min(sum(climbs) / FULL_CLIMB, 1.0)
        parts["tension_variance"] = tension_range(way_up, variance_divisor)
    if tensions[2:]:
        parts["tension_shape"] = tension_shape(tensions)
    if any(moment.cast for moment in moments):
        parts["protagonist_dominance"] = most_present(moments)[1] / len(moments)
    return weighted(parts)
