"""Ranks a story's endings by score, and names each one's main weakness."""

from collections.abc import Mapping
from typing import NamedTuple

from storybible.arcs.grammar import BeatType
from storybible.arcs.pacing.curves import Curve
from storybible.arcs.pacing.ratings import MAX_TENSION
from storybible.arcs.pacing.sheets import Outline
from storybible.arcs.score import BUILD, EVERY_PART, Score
from storybible.wording import counted

MIN_SHORTFALL = 0.25  # A part of the score that is closer than this to 1 is not a weakness.


class RankedEnding(NamedTuple):
    curve: Curve
    score: float
    weakness: str


def ranked_endings(outlines: Mapping[Curve, Outline]) -> list[RankedEnding]:
    """Best first. A route with only one rating has no build to score, and is left out."""
    ranked = [
        RankedEnding(curve, score.composite, _weakness(outline, score))
        for curve, outline in outlines.items()
        if curve.has_ending and not curve.is_named
        if (score := outline.sheet.score) and BUILD in score.parts
    ]
    return sorted(ranked, key=lambda each: -each.score)


def _weakness(outline: Outline, score: Score) -> str:
    short = {name: 1 - value for name, value in score.parts.items() if 1 - value >= MIN_SHORTFALL}
    worst = max(short, key=lambda name: short[name] * EVERY_PART[name].weight, default=None)
    beats = [beat for beat in outline.sheet.beats if beat.tension is not None]
    at, turn = next((at, beat) for at, beat in enumerate(beats) if beat.type is BeatType.TURNING_POINT)
    heights = [round((beat.tension or 0) * MAX_TENSION, 1) for beat in beats]
    low, peak = min(heights[: at + 1]), heights[at]
    if worst in (BUILD, "tension_variance"):
        if low == peak:
            return f"Nothing builds: it opens at {peak:g}, and never rises above that."
        if low < heights[at - 1] or peak - low <= 3:
            return f"It climbs only from {low:g} to {peak:g}, in “{turn.id}”."
        return f"It jumps from {low:g} to {peak:g} in “{turn.id}”, with no steps between."
    if worst == "peak_tension":
        return f"Its tensest passage, “{turn.id}”, reaches only {peak:g}."
    if worst == "tension_shape":
        return f"It peaks in “{turn.id}”, with {counted(at, 'beat')} before and {len(beats) - at - 1} after."
    return "No one character is in most of its beats." if worst else ""
