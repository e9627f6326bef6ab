"""Scores an arc from 0 to 1, as a weighted mean of seven parts."""

import operator
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from storybible.arcs.grammar import MIN_BEATS, ArcMoment, BeatType, most_present

DEFAULT_VARIANCE_DIVISOR = 0.05
NO_THEME = 0.5
NO_IRONY_DROP = 0.2


class ScorePart(NamedTuple):
    weight: float
    label: str
    meaning: str


PARTS = {
    "tension_variance": ScorePart(0.20, "Range", "How far the tension moves"),
    "peak_tension": ScorePart(0.15, "Peak", "How tense the tensest beat is"),
    "tension_shape": ScorePart(0.15, "Shape", "A steady rise to a late peak, then a fall"),
    "significance": ScorePart(0.15, "Turning point", "How much the turning point changes"),
    "thematic_coherence": ScorePart(0.15, "Theme", "How closely the beats keep to one theme"),
    "irony_arc": ScorePart(0.10, "Irony", "How much that was hidden comes out"),
    "protagonist_dominance": ScorePart(0.10, "Focus", "How many of the beats one character is in"),
}
BUILD = "build"
EVERY_PART = {
    BUILD: ScorePart(0.60, "Build", "How far the tension climbs to its peak, a step at a time"),
    **PARTS,
}
"""Only a route is scored on `BUILD`, whose weight equals that of the route's other parts together."""


@dataclass(frozen=True)
class Score:
    """`parts` holds only what was scored, and `composite` is their mean by the weights in `EVERY_PART`."""

    composite: float
    parts: Mapping[str, float]


def score_arc(
    moments: Sequence[ArcMoment],
    beats: Sequence[BeatType],
    *,
    variance_divisor: float = DEFAULT_VARIANCE_DIVISOR,
) -> Score:
    tensions = [moment.tension for moment in moments]
    turns = (moment for moment, beat in zip(moments, beats, strict=True) if beat is BeatType.TURNING_POINT)
    parts = {
        "tension_variance": tension_range(tensions, variance_divisor),
        "peak_tension": max(tensions, default=0.0),
        "tension_shape": tension_shape(tensions),
        "significance": next((turn.significance for turn in turns), 0.0),
        "thematic_coherence": coherence(theme_sizes(moments).values()),
        "irony_arc": irony_arc([moment.irony for moment in moments]),
        "protagonist_dominance": most_present(moments)[1] / max(len(moments), 1),
    }
    return weighted(parts)


def weighted(parts: Mapping[str, float]) -> Score:
    weights = {name: part.weight for name, part in EVERY_PART.items() if name in parts}
    mean = sum(weight * parts[name] for name, weight in weights.items()) / sum(weights.values())
    return Score(mean, {name: parts[name] for name in weights})


def tension_range(tensions: Sequence[float], variance_divisor: float) -> float:
    if len(tensions) < 2:
        return 0.0
    mean = sum(tensions) / len(tensions)
    variance = sum(map(operator.mul, tensions, tensions)) / len(tensions) - mean * mean
    return min(max(variance, 0.0) / variance_divisor, 1.0)


def tension_shape(tensions: Sequence[float]) -> float:
    steps = len(tensions) - 1
    if steps < 2:
        return 0.0
    peak = tensions.index(max(tensions))
    position = peak / steps
    placement = 1.0 if 0.5 <= position <= 0.8 else 0.7 if 0.4 <= position <= 0.9 else 0.3
    rising = sum(map(operator.le, tensions, tensions[1 : peak + 1])) / (peak or 1)
    falling = sum(map(operator.ge, tensions[peak:], tensions[peak + 1 :])) / (steps - peak or 1)
    return placement / 2 + (rising + falling) / 4


def theme_sizes(moments: Sequence[ArcMoment]) -> dict[str, float]:
    """Sum the absolute thematic shifts, by axis."""
    sizes: dict[str, float] = {}
    for moment in moments:
        for axis, shift in moment.themes.items():
            sizes[axis] = sizes.get(axis, 0.0) + abs(shift)
    return sizes


def coherence(sizes: Collection[float]) -> float:
    total = sum(sizes)
    return max(sizes) / total if total else NO_THEME


def irony_arc(ironies: Sequence[float]) -> float:
    if len(ironies) < MIN_BEATS:
        return 0.0
    half = len(ironies) // 2
    early, late = sum(ironies[:half]) / half, sum(ironies[half:]) / (len(ironies) - half)
    return (early - late) / early if late < early else NO_IRONY_DROP
