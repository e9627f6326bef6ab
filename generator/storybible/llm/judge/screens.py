"""Finding the statements that are alike, and ruling out most pairs before a chat model is asked."""

import os
import zlib
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from storybible.llm.ollama.errors import UnavailableError
from storybible.text.likeness import fragments

ENTAILMENT_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
NO_MODEL = "none"
# An entailment model is all but sure of any two sentences that merely differ, so only its surest answers count.
CONTRADICTS, CONTRADICTS_IN_REVERSE, CONTRADICTS_AT_ANY_TIME = 0.98, 0.9, 0.5
DIMENSIONS = 2048

Vectors = NDArray[np.float32]


class Screen(Protocol):
    """A way of choosing pairs.

    Attributes:
        partners: How many statements each claim is held against, of those that are `least_likeness` like it.
    """

    name: str | None
    partners: int
    least_likeness: float

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """Return a row of length 1 for each text."""


class ByWording:
    """For an install without the `judge` extra. It rules nothing out, so it offers fewer pairs."""

    name: str | None = None
    partners, least_likeness = 2, 0.15

    def vectors(self, texts: Sequence[str]) -> Vectors:
        rows = np.zeros((len(texts), DIMENSIONS), np.float32)
        for row, text in zip(rows, texts, strict=True):
            row[[zlib.crc32(fragment.encode()) % DIMENSIONS for fragment in fragments(text)]] = 1
        rows *= np.log1p(len(texts) / np.maximum(rows.sum(axis=0), 1))
        rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
        return rows


class ByMeaning:
    """Two small models that run in this process. Each is loaded, and if need be fetched, when it is first used."""

    partners, least_likeness = 3, 0.2

    def __init__(self, entailment_model: str, embedding_model: str) -> None:
        self.name: str | None = entailment_model
        self._embedding_model = embedding_model

    def vectors(self, texts: Sequence[str]) -> Vectors:
        embedder = _load("SentenceTransformer", self._embedding_model, "--embedding-model")
        return np.asarray(embedder.encode(list(texts), normalize_embeddings=True), np.float32)

    def chance_of_a_clash(self, earlier: str, later: str) -> float | None:
        """Return how likely two statements are to clash even with time between them; None if they are ruled out."""
        if self._clash(earlier, later) < CONTRADICTS or self._clash(later, earlier) < CONTRADICTS_IN_REVERSE:
            return None
        # Told that time has passed, the model lets someone sit and then stand, but not change their birthplace.
        chance = self._clash(earlier, f"At some other time: {later}")
        return chance if chance >= CONTRADICTS_AT_ANY_TIME else None

    def _clash(self, premise: str, hypothesis: str) -> float:
        model, label = self._entailment
        return float(model.predict([(premise, hypothesis)], apply_softmax=True)[0][label])

    @cached_property
    def _entailment(self) -> tuple[Any, int]:
        model = _load("CrossEncoder", self.name or "", "--entailment-model")
        labels = {label.lower(): number for number, label in model.config.id2label.items()}
        if "contradiction" not in labels:
            raise UnavailableError(
                f"{self.name} is not an entailment model: it has no answer called “contradiction”.",
                remedy="Name another with --entailment-model, or leave the option out.",
            )
        return model, labels["contradiction"]


def has_extra() -> bool:
    return find_spec("sentence_transformers") is not None


def chosen_screen(entailment_model: str | None = None, embedding_model: str | None = None) -> Screen:
    entailment = entailment_model or os.environ.get("STORYBIBLE_ENTAILMENT_MODEL") or ENTAILMENT_MODEL
    embedding = embedding_model or os.environ.get("STORYBIBLE_EMBEDDING_MODEL") or EMBEDDING_MODEL
    return ByMeaning(entailment, embedding) if entailment.lower() != NO_MODEL and has_extra() else ByWording()


def _load(kind: str, name: str, option: str) -> Any:
    # It takes several seconds to import, and most runs have nothing new to ask.
    import sentence_transformers
    from transformers.utils import logging

    logging.disable_progress_bar()
    try:
        # Half-precision weights are many times slower on most CPUs.
        return getattr(sentence_transformers, kind)(name, model_kwargs={"dtype": "float32"})
    except (OSError, ValueError) as error:
        raise UnavailableError(
            f"The model {name} could not be loaded.",
            remedy=f"It is fetched from Hugging Face once, so check your connection, or give its folder with {option}. "
            f"To go on without it, add `--entailment-model {NO_MODEL}`.",
        ) from error
