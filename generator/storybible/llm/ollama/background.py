"""Calls on daemon threads. A pool's threads are joined at exit, so Ctrl-C would wait minutes for a reply."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

# Windows cannot interrupt a wait.
_POLL_SECONDS = 0.2


def start(function: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()

    def call() -> None:
        try:
            future.set_result(function())
        except BaseException as error:  # noqa: BLE001 - `result` raises it again
            future.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    return future


def result(future: Future[T], timeout: float = math.inf) -> T:
    """Raise `TimeoutError`, and abandon the thread, if it has not finished in time."""
    deadline = time.monotonic() + timeout
    while not future.done() and time.monotonic() < deadline:
        wait([future], _POLL_SECONDS)
    return future.result(timeout=0)
