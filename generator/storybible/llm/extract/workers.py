"""Reading several passages at once."""

import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from storybible.llm.extract.reader import Reading
from storybible.llm.ollama.errors import ModelError, UnavailableError
from storybible.story.model import Passage

# Windows cannot interrupt a wait that has no end.
_WAIT_SECONDS = 0.2

Result = tuple[Passage, Reading | ModelError | UnavailableError]


def readings(
    passages: Sequence[Passage], read: Callable[[Passage], Reading], workers: int
) -> Generator[Result | None, None, None]:
    """Yield each passage's reading, or what went wrong, as soon as there is one. Yield None while waiting.

    The threads are daemons, as a pool's are not: Ctrl-C must not wait minutes for a reply.
    """
    waiting = iter(passages)
    done: SimpleQueue[tuple[Passage, Reading | Exception]] = SimpleQueue()
    gone: list[UnavailableError] = []
    closed = threading.Event()

    def work() -> None:
        while not closed.is_set() and (passage := next(waiting, None)):
            try:
                done.put((passage, gone[0] if gone else read(passage)))
            except Exception as error:  # noqa: BLE001 - raised again below, unless it is the model's
                gone.extend([error] if isinstance(error, UnavailableError) else [])
                done.put((passage, error))

    for _ in range(min(workers, len(passages))):
        threading.Thread(target=work, daemon=True).start()
    try:
        left = len(passages)
        while left:
            found: Result | None = None
            with suppress(Empty):
                passage, result = done.get(timeout=_WAIT_SECONDS)
                if not isinstance(result, Reading | ModelError | UnavailableError):
                    raise result
                found, left = (passage, result), left - 1
            yield found
    finally:
        closed.set()
