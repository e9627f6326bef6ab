"""Results kept by their inputs, so that a long-running `mkdocs serve` does only the work that an edit needs.

Nothing is kept until `start_remembering` is called. A result that is kept is shared, so it must never be changed.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Generic, TypeVar, TypeVarTuple

ResultT = TypeVar("ResultT")
Inputs = TypeVarTuple("Inputs")

_memories: list["Memory[object]"] = []
_is_remembering = False


class Memory(Generic[ResultT]):
    """Holds what has been asked for since `forget_unused` was last called, and what was before that."""

    def __init__(self) -> None:
        self.recent: dict[Hashable, ResultT] = {}
        self.earlier: dict[Hashable, ResultT] = {}
        _memories.append(self)  # type: ignore[arg-type]

    def recall(self, key: Hashable) -> ResultT | None:
        found = self.recent.get(key)
        if found is None and (found := self.earlier.pop(key, None)) is not None:
            self.recent[key] = found
        return found

    def keep(self, key: Hashable, result: ResultT) -> ResultT:
        if _is_remembering:
            self.recent[key] = result
        return result


def remembered(work: Callable[[*Inputs], ResultT]) -> Callable[[*Inputs], ResultT]:
    """Keep the results of a function that depends on nothing but its arguments."""
    memory = Memory[ResultT]()

    @wraps(work)
    def recall(*inputs: *Inputs) -> ResultT:
        if not _is_remembering:
            return work(*inputs)
        found = memory.recall(inputs)
        return memory.keep(inputs, work(*inputs)) if found is None else found

    return recall


def is_remembering() -> bool:
    return _is_remembering


def start_remembering() -> None:
    global _is_remembering
    _is_remembering = True


def stop_remembering() -> None:
    global _is_remembering
    _is_remembering = False
    for memory in _memories:
        memory.recent, memory.earlier = {}, {}


def forget_unused() -> None:
    """Call when a whole site has been made. What it did not need belongs to text that is gone."""
    for memory in _memories:
        memory.recent, memory.earlier = {}, memory.recent
