"""Keeping Python's search for garbage out of the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nearly all that loading makes stays in use, so searching it for garbage again and again is wasted time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This puts it all among the old objects, which are seldom searched.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()
