"""Putting each question to the model once, and keeping the answer."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import JsonValue, TypeAdapter, ValidationError

from storybible.cache.journal import Journal
from storybible.llm.ollama.client import Messages, Ollama
from storybible.llm.ollama.errors import ModelError
from storybible.llm.ollama.replies import FormT

# After so many failures in a row, the rest of a passage's questions wait for the next run.
MOST_FAILURES_IN_A_ROW = 3
_CHANCES = TypeAdapter(dict[str, float])

T = TypeVar("T")


class Answers:
    """All that one model has answered so far, by a hash of the question. Threads may share it."""

    def __init__(self, ollama: Ollama, journal: Journal, earlier: Iterable[Mapping[str, JsonValue]]) -> None:
        self.ollama = ollama
        self.known = {key: answer for answers in earlier for key, answer in answers.items()} | journal.read()
        self._journal = journal

    def add(self, key: str, answer: JsonValue) -> None:
        self.known[key] = answer
        self._journal.add(key, answer)


class Asker:
    """Asks about one passage. A question that fails gives None, and costs the others nothing.

    Attributes:
        failures: Why each question that failed did so.
        unanswered: How many questions have given None.
    """

    def __init__(self, answers: Answers) -> None:
        self.failures: list[ModelError] = []
        self.unanswered = 0
        self._answers = answers
        self._ollama = answers.ollama
        self._used: dict[str, JsonValue] = {}
        self._failures_in_a_row = 0

    def take_answers(self) -> dict[str, JsonValue]:
        """Return the answers that have been used since this was last called."""
        used, self._used = self._used, {}
        return used

    def form(self, messages: Messages, form: type[FormT], max_tokens: int) -> FormT | None:
        return self._ask(
            messages,
            lambda: self._ollama.ask_json(messages, form, max_tokens=max_tokens).model_dump(
                exclude_defaults=True
            ),
            form.model_validate,
        )

    def word(self, messages: Messages, options: Sequence[str]) -> dict[str, float] | None:
        """Return how likely each option is."""

        def put() -> JsonValue:
            chances = self._ollama.ask_word(messages, options)
            return {option: rounded for option, chance in chances.items() if (rounded := round(chance, 2))}

        def read(stored: Any) -> dict[str, float]:
            chances = _CHANCES.validate_python(stored)
            return {option: chances.get(option, 0.0) for option in options}

        return self._ask(messages, put, read)

    def _ask(self, messages: Messages, put: Callable[[], JsonValue], read: Callable[[Any], T]) -> T | None:
        asked = "\0".join((self._ollama.model.removesuffix(":latest"), *(m["content"] for m in messages)))
        key = hashlib.sha256(asked.encode()).hexdigest()[:12]
        if key in self._answers.known:
            # An answer that has been damaged in the file is asked for again.
            with suppress(ValidationError):
                answer = read(self._answers.known[key])
                self._used[key] = self._answers.known[key]
                return answer
        if self._failures_in_a_row == MOST_FAILURES_IN_A_ROW:
            self.unanswered += 1
            return None
        try:
            self._used[key] = put()
        except ModelError as error:
            self.failures.append(error)
            self.unanswered += 1
            self._failures_in_a_row += 1
            return None
        self._failures_in_a_row = 0
        self._answers.add(key, self._used[key])
        return read(self._used[key])
