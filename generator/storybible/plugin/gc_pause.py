"""Keeping the cyclic garbage collector from rescanning a loaded project, which costs a fifth of a build."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """Nearly every object that loading a project allocates survives, so collections meanwhile free nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # Moves the new objects to the oldest generation without scanning them.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()


def skip_collection_at_exit() -> None:
    atexit.register(gc.freeze)
