"""Runs tasks against a model: orders their requests for Ollama's prompt cache, and asks nothing twice."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from pydantic import JsonValue, ValidationError

from storybible.cache.journal import Journal
from storybible.errors import StoryBibleError
from storybible.llm.batches import first_batch, put_together
from storybible.llm.ollama import background
from storybible.llm.ollama.client import Ollama
from storybible.llm.ollama.errors import ModelError, UnavailableError
from storybible.llm.questions import Request, T, Task

KeyT = TypeVar("KeyT")

# After so many failures, the rest of a task's requests wait for the next run.
MOST_FAILURES_IN_A_TASK = 3
# Ollama caches one prefix, so each task is taken as far as it goes with that one before another is read.
# More tasks at once spread the cost of reading a prefix, and delay the first result.
TASKS_AT_ONCE = 100


@dataclass(frozen=True)
class Finished(Generic[KeyT, T]):
    """A task's result. `errors` says why any of its requests got no answer."""

    key: KeyT
    result: T
    errors: list[StoryBibleError]


@dataclass
class _Running(Generic[T]):
    task: Task[T]
    blocked_on: Sequence[Request] = ()
    errors: list[StoryBibleError] = field(default_factory=list)


class Runner:
    """Asks one model. A failed request costs the others nothing, unless the model has gone.

    Attributes:
        stopped_by: Why nothing more is being asked. Every later request fails with it.
        has_replayed: Whether the journal of an earlier run had any answers.
        has_asked: Whether any request has gone to the model. Until then, all answers came from the journal.
    """

    def __init__(
        self, ollama: Ollama, journal: Journal | None = None, *, workers: int = 1, patience: int | None = None
    ) -> None:
        """Give up after `patience` failures in a row, or never."""
        self.ollama = ollama
        self.stopped_by: StoryBibleError | None = None
        self._journal, self._workers, self._patience = journal, workers, patience
        self._known = journal.read() if journal else {}
        self.has_replayed = bool(self._known)
        self.has_asked = False
        self._failures_in_a_row = 0
        self._prefix = ("", "")

    def run(self, tasks: Mapping[KeyT, Task[T]]) -> Iterator[Finished[KeyT, T]]:
        """Yield each task's result as soon as it has one."""
        waiting = iter(tasks.items())
        while running := {key: _Running(task) for key, task in islice(waiting, TASKS_AT_ONCE)}:
            queue: dict[Request, _Running[T]] = {}
            while running:
                for key, each in list(running.items()):
                    try:
                        self._advance(each, queue)
                    except StopIteration as finished:
                        del running[key]
                        yield Finished(key, finished.value, each.errors)
                if queue:
                    self._answer_some(queue)

    def _advance(self, running: _Running[T], queue: dict[Request, _Running[T]]) -> None:
        """Resume a task until it needs the model. `queue` holds the open requests, the oldest first."""
        while True:
            has_given_up = len(running.errors) >= MOST_FAILURES_IN_A_TASK
            for request in (request for request in running.blocked_on if not request.is_settled):
                if request not in queue and self._recall(request):
                    continue
                queue[request] = running
                if error := running.errors[-1] if has_given_up else self.stopped_by:
                    self._fail(request, error, queue)
            if running.blocked_on and not any(request.is_settled for request in running.blocked_on):
                return
            running.blocked_on = next(running.task)

    def _answer_some(self, queue: dict[Request, _Running[T]]) -> None:
        self.has_asked = True
        if self.ollama.must_think:
            batches = [first_batch(queue)]
        else:
            if not any(request.prefix == self._prefix for request in queue):
                self._prefix = next(iter(queue)).prefix
            alike = (request for request in queue if request.prefix == self._prefix)
            batches = [[request] for request in islice(alike, self._workers)]
        for request in (request for batch in batches for request in batch):
            # An identical request may have been answered since this one was queued.
            if self._recall(request):
                del queue[request]
        batches = [unknown for batch in batches if (unknown := [r for r in batch if r in queue])]
        for batch, future in [(batch, background.start(partial(self._put, batch))) for batch in batches]:
            try:
                replies = background.result(future)
            except (ModelError, UnavailableError) as error:
                self._failures_in_a_row += 1
                if isinstance(error, UnavailableError) or self._failures_in_a_row == self._patience:
                    self.stopped_by = error
                for request in batch:
                    self._fail(request, error, queue)
                continue
            self._failures_in_a_row = 0
            for request, reply in zip(batch, replies, strict=True):
                del queue[request]
                self._remember(request, reply)

    def _put(self, batch: Sequence[Request]) -> list[JsonValue]:
        if batch[1:]:
            return put_together(batch, self.ollama)
        return [batch[0].question.put(batch[0].messages, self.ollama)]

    def _fail(self, request: Request, error: StoryBibleError, queue: dict[Request, _Running[T]]) -> None:
        request.error = error
        queue.pop(request).errors.append(error)

    def _remember(self, request: Request, reply: JsonValue) -> None:
        key = self._key(request)
        request.reply = self._known[key] = reply
        if self._journal:
            self._journal.add(key, reply)

    def _recall(self, request: Request) -> bool:
        # An answer that has been damaged in the journal is asked for again.
        with suppress(KeyError, ValidationError):
            reply = self._known[self._key(request)]
            request.question.parse(reply)
            request.reply = reply
        return request.is_settled

    def _key(self, request: Request) -> str:
        parts = (self.ollama.model.removesuffix(":latest"), *(m["content"] for m in request.messages))
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
