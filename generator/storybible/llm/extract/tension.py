"""Asking how tense a piece is."""

from storybible.llm.extract.asking import Asker
from storybible.llm.extract.turns import about

QUESTION = "How tense is this passage, from 0 (peaceful) to 9 (a struggle for life)? Answer with one digit."
DIGITS = tuple("0123456789")
MOST_TENSION = 10


def tension_of(text: str, asker: Asker) -> float | None:
    """Weigh the answers by how likely the model found each, which tells far more than its first choice."""
    if not (chances := asker.word(about(text, QUESTION), DIGITS)):
        return None
    mean = sum(int(digit) * chance for digit, chance in chances.items()) / (sum(chances.values()) or 1)
    return round(mean * MOST_TENSION / int(DIGITS[-1]), 1)
