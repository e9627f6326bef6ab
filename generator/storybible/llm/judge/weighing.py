"""Adding up several narrow answers about one pair. A small model is right about none of them often enough alone."""

import math

from storybible.llm.judge import questions
from storybible.llm.questions import Task

ENOUGH = 2.0
"""The sum of the answers' log odds at which a pair is reported."""
HOPELESS = -1.5
"""Below this after the first question, the later ones seldom make up the difference."""
SUREST = 1 - 1e-6


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - SUREST), SUREST)
    return math.log(chance / (1 - chance))


def certainty_of_a_clash(earlier: str, later: str, screened: float) -> Task[float | None]:
    """Over a half if the pair is to be reported. `screened` is the entailment model's probability."""
    pair = questions.pair(earlier, later)
    if (both := (yield from questions.BOTH_TRUE.ask(pair))) is None:
        return None
    evidence = log_odds(screened) + log_odds(both.of["no"])
    if evidence > HOPELESS:
        if (difference := (yield from questions.WHAT_DIFFERS.ask(pair))) is None:
            return None
        fixed = yield from questions.FIXED.ask(difference.question, difference.A, difference.B)
        changes = yield from questions.SOON_CHANGES.ask(difference.question)
        if fixed is None or changes is None:
            return None
        evidence += log_odds(fixed.of["fixed"]) + log_odds(changes.of["no"])
    return 1 / (1 + math.exp(ENOUGH - evidence))
