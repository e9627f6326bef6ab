"""Adding up several narrow answers about one pair. A small model is right about none of them often enough alone."""

import math
from dataclasses import dataclass

from storybible.llm.judge import questions
from storybible.llm.ollama.client import Ollama

ENOUGH = 2.0
"""The sum of the answers' log odds at which a pair is reported."""
HOPELESS = -1.5
"""Below this after the first step, the later ones seldom make up the difference."""
SUREST = 1 - 1e-6


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - SUREST), SUREST)
    return math.log(chance / (1 - chance))


@dataclass
class Weighing:
    """A pair that the entailment model takes for a contradiction, with the evidence so far."""

    earlier: str
    later: str
    evidence: float
    difference: questions.Difference | None = None

    @property
    def certainty(self) -> float:
        """Over a half if the pair is to be reported."""
        return 1 / (1 + math.exp(ENOUGH - self.evidence))

    def ask_if_both_hold(self, ollama: Ollama) -> None:
        self.evidence += log_odds(questions.chance_of_an_error(self.earlier, self.later, ollama))

    def ask_what_differs(self, ollama: Ollama) -> None:
        if self.evidence > HOPELESS:
            self.difference = questions.difference_between(self.earlier, self.later, ollama)

    def ask_if_it_is_fixed(self, ollama: Ollama) -> None:
        if self.difference:
            self.evidence += log_odds(questions.chance_that_it_is_fixed(self.difference, ollama))

    def ask_if_it_lasts(self, ollama: Ollama) -> None:
        if self.difference:
            self.evidence += log_odds(questions.chance_that_it_lasts(self.difference, ollama))


STEPS = (
    Weighing.ask_if_both_hold,
    Weighing.ask_what_differs,
    Weighing.ask_if_it_is_fixed,
    Weighing.ask_if_it_lasts,
)
"""Ollama remembers only its latest briefing, so each step is taken for many pairs before the next."""
