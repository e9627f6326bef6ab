"""Keeping the cyclic garbage collector from rescanning a loaded project, which costs a fifth of a build."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused(*, keep_frozen: bool = False) -> Iterator[None]:
    """Nearly every object that loading a project allocates survives, so collections meanwhile free nothing.

    Afterwards the objects are in the oldest generation, unscanned; or, with `keep_frozen`, exempt until `thaw`.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if not keep_frozen:
            thaw()
        if was_enabled:
            gc.enable()


def thaw() -> None:
    gc.unfreeze()


def skip_collection_at_exit() -> None:
    atexit.register(gc.freeze)
