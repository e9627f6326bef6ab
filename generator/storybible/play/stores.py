"""Abstract stores: a map from each variable to its abstract value. An absent variable has its default."""

from collections.abc import Callable, Iterable

from storybible.story.script.ir import ELSEWHERE, PREVIOUS, is_story_variable
from storybible.story.script.values import UNKNOWN, Value, joined, widened

Store = dict[str, Value]

PROGRAM_COUNTER = "#at"
"""In a flow story, the block at which to resume and then the return labels, joined by `STEP`."""
HAVOC = "#forgotten"
"""Present once unknown code may have changed any variable. Absent variables are then unknown, not unset."""


class StoreLattice:
    """Lookup, join and widening of stores. None is bottom: unreachable code. `unset` is a variable's default."""

    def __init__(self, unset: Value) -> None:
        self._unset = unset

    def get(self, store: Store, name: str) -> Value:
        if (value := store.get(name)) is not None:
            return value
        if HAVOC in store or name.startswith(("@", "_@")):
            return UNKNOWN
        if name[0] == "#":
            return "" if name in (PREVIOUS, ELSEWHERE) else 0
        return self._unset

    def join(self, stores: Iterable[Store | None]) -> Store | None:
        whole = None
        for store in stores:
            if store is not None:
                whole = store if whole is None else self._combine(whole, store, joined)
        return whole

    def grow(self, old: Store, new: Store, *, widens: bool) -> Store | None:
        """Join or widen `old` with `new`. Return None if `old` already covers it."""
        both = self._combine(old, new, widened if widens else joined)
        is_same = all(self.get(old, name) == value for name, value in both.items() if name != HAVOC)
        return None if is_same and (HAVOC in old) == (HAVOC in both) else both

    def _combine(self, one: Store, other: Store, merge: Callable[[Value, Value], Value]) -> Store:
        both = {**one, **other}
        for name, value in both.items():
            if name != HAVOC and (one.get(name) is not value or name not in other):
                first, second = self.get(one, name), self.get(other, name)
                both[name] = first if first == second else merge(first, second)
        return both


def havocked(store: Store) -> Store:
    """Return the store after unknown code has run: only temporaries and the engine's variables survive."""
    kept = {name: value for name, value in store.items() if not is_story_variable(name) and name[0] != "@"}
    return {**kept, HAVOC: UNKNOWN}
