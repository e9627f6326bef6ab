"""Adds up several narrow answers about one pair. A small model is right about none of them often enough alone."""

import math

from storybible.llm.judge import questions
from storybible.llm.judge.pairs import Pair
from storybible.llm.judge.values import Sort
from storybible.llm.questions import Task

# All are log odds. A pair is reported if the sum of its answers is enough, and given up at the first hopeless one.
ENOUGH = 3.5
HOPELESS_IF_UNLIKE, HOPELESS_IF_UNANSWERED = -5.0, -1.5
# The model takes nearly anything for passing, except a place, which nearly always is.
LEAST_FIXED, LEAST_FIXED_PLACE = -3.3, 0.7
SUREST = 1 - 1e-6


def certainty_of_a_clash(pair: Pair) -> Task[float | None]:
    """Over a half if the pair is to be reported. None if a question got no answer."""
    first, second = pair
    if (same := (yield from questions.SAME.ask(first.question, second.question))) is None:
        return None
    if (evidence := _log_odds(same.of["yes"])) < HOPELESS_IF_UNLIKE:
        return 0
    # Each question is put to the other's sentence.
    for entry, other in (pair, pair[::-1]):
        question = entry.question if entry.names or not other.names else other.question
        answers = yield from questions.ANSWERS.ask(other.claim.excerpt, question, other.claim.answer)
        if answers is None:
            return None
        if (odds := _log_odds(answers.of["yes"])) < HOPELESS_IF_UNANSWERED:
            return 0
        evidence += odds
    certainty = 1 / (1 + math.exp(ENOUGH - evidence))
    if evidence < ENOUGH:
        return certainty
    least = LEAST_FIXED_PLACE if first.claim.value.sort is Sort.PLACE else LEAST_FIXED
    for entry in pair:
        if (fixed := (yield from questions.FIXED.ask(entry.question))) is None:
            return None
        if _log_odds(fixed.of["fixed"]) >= least:
            return certainty
    return 0


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - SUREST), SUREST)
    return math.log(chance / (1 - chance))
