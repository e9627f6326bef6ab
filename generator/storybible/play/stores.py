"""The values of all the variables at one moment. A variable that is left out has its default."""

from collections.abc import Callable, Iterable

from storybible.story.script.language import ELSEWHERE, PREVIOUS, is_story_variable
from storybible.story.script.values import UNKNOWN, Value, joined, widened

Store = dict[str, Value]

AT = "#at"
"""Is in a store on its way to a block, and says which."""
FORGOTTEN = "#forgotten"
"""Is in a store once any variable may have changed."""


class Stores:
    """What is done with stores, in a story whose variables hold `unset` at first."""

    def __init__(self, unset: Value) -> None:
        self._unset = unset

    def get(self, store: Store, name: str) -> Value:
        if (value := store.get(name)) is not None:
            return value
        if FORGOTTEN in store or name.startswith(("@", "_@")):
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
        """Return a store that covers both, or None if the old one does."""
        both = self._combine(old, new, widened if widens else joined)
        is_same = all(self.get(old, name) == value for name, value in both.items() if name != FORGOTTEN)
        return None if is_same and (FORGOTTEN in old) == (FORGOTTEN in both) else both

    def _combine(self, one: Store, other: Store, merge: Callable[[Value, Value], Value]) -> Store:
        both = {**one, **other}
        for name, value in both.items():
            if name != FORGOTTEN and (one.get(name) is not value or name not in other):
                first, second = self.get(one, name), self.get(other, name)
                both[name] = first if first == second else merge(first, second)
        return both


def forgotten(store: Store) -> Store:
    """Return a store in which code that we cannot see may have changed every variable of the story's."""
    kept = {name: value for name, value in store.items() if not is_story_variable(name) and name[0] != "@"}
    return {**kept, FORGOTTEN: UNKNOWN}
