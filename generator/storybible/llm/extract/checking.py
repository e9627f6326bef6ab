"""Asking whether the story really says what a claim does, and where."""

from dataclasses import dataclass
from enum import StrEnum

from storybible.llm.extract.asking import Asker
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.turns import about

YES_OR_NO = ("yes", "no")
# The least likelihood of "yes" at which a statement is believed. A model that gives none says 0 or 1.
BELIEVED = 0.5
# A claim is asked about twice: beside its whole piece, and beside its quote alone. These make different
# mistakes, so it is kept if the two likelihoods, averaged as odds, reach this.
KEPT = 0.6
# Below this on either question, the other cannot save it.
HOPELESS = 0.2
CONVINCING = 0.75
# For what is worked out from a kept statement, where silence costs little.
SURELY = 0.9
# Stored likelihoods have two decimals, so 1 stands for anything above this.
_NEAR_CERTAIN = 0.995


class Reason(StrEnum):
    """Why a claim was set aside, in the author's words."""

    NOT_BORNE_OUT = "Asked again, the model did not find that the passage says this"
    NO_QUOTE = "No sentence was found that says this"
    MINOR = "It is a passing detail"
    UNCLEAR = "It does not say who or what is meant"
    TOO_LONG = "It is too long to be one fact"


@dataclass(frozen=True)
class Refusal:
    reason: Reason
    quote: range | None = None


def truth_question(statement: str) -> str:
    return f"Statement: {statement}\n\nIs the statement true, according to the passage? Answer yes or no."


def support(text: str, statement: str, asker: Asker) -> float | None:
    """Return how likely the model finds it that a text bears a statement out."""
    chances = asker.word(about(text, truth_question(statement)), YES_OR_NO)
    return chances["yes"] if chances else None


def bears_out(text: str, statement: str, asker: Asker) -> bool | None:
    chance = support(text, statement, asker)
    return None if chance is None else chance >= BELIEVED


def surely_says(text: str, statement: str, asker: Asker) -> bool | None:
    chance = support(text, statement, asker)
    return None if chance is None else chance >= SURELY


def quote_for(
    statement: str, in_piece: float, piece: Piece, quotes: list[range], asker: Asker
) -> range | Refusal | None:
    """Ask about each likely quote until one bears the claim out. `in_piece` is its support in the whole piece."""
    for quote in quotes if in_piece >= BELIEVED else quotes[:1]:
        if (alone := support(piece.told(quote), statement, asker)) is None:
            return None
        # Every further try is another chance for a false claim, and so must be more convincing.
        least = HOPELESS if quote is quotes[0] else CONVINCING
        if alone >= least and _odds(alone) * _odds(in_piece) >= _odds(KEPT) ** 2:
            return quote
    return Refusal(Reason.NO_QUOTE if in_piece >= BELIEVED else Reason.NOT_BORNE_OUT, quotes[0])


def _odds(chance: float) -> float:
    chance = min(chance, _NEAR_CERTAIN)
    return chance / (1 - chance)
