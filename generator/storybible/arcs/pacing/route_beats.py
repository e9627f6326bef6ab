"""Labels and scores the beats of a route.

A simulation's arc is chosen to fit the grammar, but a route is as its author wrote it. So labels here depend on
tension alone, and a phase may be missing.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from storybible.arcs.classifier import AFTERMATH_BEGINS, OPENING_ENDS
from storybible.arcs.grammar import ArcMoment, BeatType, most_present
from storybible.arcs.score import BUILD, Score, tension_range, tension_shape, weighted

FULL_CLIMB = 0.6
MAX_CLIMB_PER_BEAT = 0.3  # A larger jump is a shock rather than a build.


def turning_point(tensions: Sequence[float]) -> int:
    """Return the index of the peak. Ties go to the one nearest `AFTERMATH_BEGINS`."""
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


def score_of(moments: Sequence[ArcMoment], variance_divisor: float) -> Score:
    """Only the ascent counts for range, so a route earns nothing by opening at its peak and falling."""
    tensions = [moment.tension for moment in moments]
    ascent = tensions[: turning_point(tensions) + 1]
    ascent = ascent[ascent.index(min(ascent)) :]
    parts = {"peak_tension": max(tensions)}
    if tensions[1:]:
        climbs = (min(high - low, MAX_CLIMB_PER_BEAT) for low, high in pairwise(accumulate(ascent, max)))
        parts[BUILD] = min(sum(climbs) / FULL_CLIMB, 1.0)
        parts["tension_variance"] = tension_range(ascent, variance_divisor)
    if tensions[2:]:
        parts["tension_shape"] = tension_shape(tensions)
    if any(moment.cast for moment in moments):
        parts["protagonist_dominance"] = most_present(moments)[1] / len(moments)
    return weighted(parts)
