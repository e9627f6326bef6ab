"""Chooses a model when the author has named none."""

import math
from collections.abc import Sequence

import psutil

from storybible.llm.ollama.replies import InstalledModel

GIB = 2**30
# Each with the memory that a computer needs for it, the best first. None must think, and all have full
# attention, so Ollama can reuse a cached prefix for many short questions.
RECOMMENDED = {"qwen3:30b-instruct": 30 * GIB, "qwen3:4b-instruct": 6 * GIB, "llama3.2:3b": 0}
SMALLEST = "llama3.2:1b"
# The rest of the memory is for the context, the system and other programs.
USABLE_SHARE = 0.7


def memory() -> int:
    return int(psutil.virtual_memory().total)


def recommended() -> str:
    return next(name for name, needed in RECOMMENDED.items() if memory() >= needed)


def smaller_than(model: str) -> str:
    """Return what to try when a model does not fit in memory."""
    names = [*RECOMMENDED, SMALLEST]
    return names[names.index(model) + 1] if model in RECOMMENDED else names[1]


def same_model(one: str, other: str) -> bool:
    return one.lower().removesuffix(":latest") == other.lower().removesuffix(":latest")


def best_of(installed: Sequence[InstalledModel], *, is_here: bool) -> str | None:
    """Prefer one that fits, then one that need not think, then ours, then the largest.

    A model that runs on another server is never chosen. Another computer's memory is not known.
    """
    room = memory() * USABLE_SHARE if is_here else math.inf

    def rank(model: InstalledModel) -> tuple[bool, bool, bool, int]:
        fits = model.size <= room
        return fits, not model.must_think, model.name in RECOMMENDED, model.size if fits else -model.size

    usable = [model for model in installed if model.can_chat and not model.is_remote]
    return max(usable, key=rank).name if usable else None
