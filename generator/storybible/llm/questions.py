"""Declares questions for a model, and composes them into tasks that `runner` schedules.

A task is a generator. It yields the requests that it is blocked on, and is resumed whenever some may have been
answered. So each task reads as straight-line code, while the runner orders the requests of many.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from pydantic import JsonValue, TypeAdapter

from storybible.errors import StoryBibleError
from storybible.llm.ollama.client import Messages, Ollama
from storybible.llm.ollama.replies import FormT

T = TypeVar("T")
Task = Generator[Sequence["Request"], None, T]

YES_OR_NO = ("yes", "no")
CHOICE_TOKENS = 8
_TEXT = TypeAdapter(str)
_CHANCES = TypeAdapter(dict[str, float])


@dataclass(frozen=True, kw_only=True, eq=False)
class Question(ABC, Generic[T]):
    """One kind of question.

    Attributes:
        wording: A format string for the fields that `ask` is given.
        instruction: The system message.
        examples: Worked examples, each a whole question and its answer.
        max_tokens: Room for the answer.
    """

    wording: str = "{}"
    instruction: str = ""
    examples: Mapping[str, object] = field(default_factory=dict)
    max_tokens: int = CHOICE_TOKENS

    def ask(self, *fields: str, passage: str = "") -> Task[T | None]:
        """Return None if the request fails. The runner records why."""
        request = Request(self, self.wording.format(*fields), passage)
        while not request.is_settled:
            yield [request]
        return None if request.error else self.parse(request.reply)

    @property
    @abstractmethod
    def reply_type(self) -> Any:
        """The pydantic type of one answer in a batch."""

    @abstractmethod
    def put(self, messages: Messages, ollama: Ollama) -> JsonValue:
        """Make one request, and return the reply in a form that the journal can store."""

    @abstractmethod
    def parse(self, reply: Any) -> T:
        """Raise `ValidationError` if a stored reply is damaged."""


@dataclass(frozen=True)
class Chances:
    """Each option's probability. `picked` is the likeliest of those that reach their thresholds."""

    of: Mapping[str, float]
    picked: str | None

    def __bool__(self) -> bool:
        return self.picked is not None

    @property
    def is_graded(self) -> bool:
        """False if the server gave no probabilities, or the model reasoned its way to certainty."""
        return 1 not in self.of.values()


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Question[Chances]):
    """A one-word question. An option with no threshold is never picked."""

    options: tuple[str, ...] = YES_OR_NO
    thresholds: Mapping[str, float] = field(default_factory=dict)

    @property
    def reply_type(self) -> Any:
        return Literal[self.options]

    def put(self, messages: Messages, ollama: Ollama) -> JsonValue:
        return dict(ollama.ask_word(messages, self.options))

    def parse(self, reply: Any) -> Chances:
        given = _CHANCES.validate_python({reply: 1} if isinstance(reply, str) else reply)
        chances = {option: given.get(option, 0.0) for option in self.options}
        passed = (option for option, least in self.thresholds.items() if chances[option] >= least)
        return Chances(chances, max(passed, key=chances.__getitem__, default=None))


@dataclass(frozen=True, kw_only=True, eq=False)
class Form(Question[FormT]):
    """A question that is answered in JSON."""

    form: type[FormT]

    @property
    def reply_type(self) -> Any:
        return self.form

    def put(self, messages: Messages, ollama: Ollama) -> JsonValue:
        return ollama.ask_json(messages, self.form, max_tokens=self.max_tokens).model_dump()

    def parse(self, reply: Any) -> FormT:
        return self.form.model_validate(reply)


@dataclass(frozen=True, kw_only=True, eq=False)
class Line(Question[str]):
    """A question that is answered in one short line. JSON round it would double the time."""

    @property
    def reply_type(self) -> Any:
        return str

    def put(self, messages: Messages, ollama: Ollama) -> JsonValue:
        return ollama.ask_line(messages, max_tokens=self.max_tokens)

    def parse(self, reply: Any) -> str:
        return _TEXT.validate_python(reply).strip()


@dataclass(eq=False)
class Request:
    """A question about one thing. The runner sets `reply` or `error`."""

    question: Question[Any]
    text: str
    passage: str
    reply: JsonValue = None
    error: StoryBibleError | None = None

    @property
    def is_settled(self) -> bool:
        return self.reply is not None or self.error is not None

    @property
    def prefix(self) -> tuple[str, str]:
        """Requests with one prefix start with the same tokens, which Ollama reads once if they are consecutive."""
        return self.question.instruction, self.passage

    @property
    def messages(self) -> Messages:
        question = self.question
        turns = [("system", question.instruction)] if question.instruction else []
        for asked, answer in question.examples.items():
            turns += [("user", asked), ("assistant", as_text(answer))]
        turns.append(("user", f"Passage:\n{self.passage}\n\n{self.text}" if self.passage else self.text))
        return [{"role": role, "content": content} for role, content in turns]


def as_text(answer: object) -> str:
    if isinstance(answer, str):
        return answer
    return json.dumps(answer, ensure_ascii=False, separators=(",", ":"))


def gather(tasks: Iterable[Task[T]]) -> Task[list[T]]:
    """Run tasks side by side, and return their results in order."""
    running = dict(enumerate(tasks))
    blocked: dict[int, Sequence[Request]] = {}
    results: dict[int, T] = {}
    while True:
        for number, task in list(running.items()):
            if number not in blocked or any(request.is_settled for request in blocked[number]):
                try:
                    blocked[number] = next(task)
                except StopIteration as finished:
                    results[number] = finished.value
                    del running[number]
        if not running:
            return [results[number] for number in sorted(results)]
        yield [request for number in running for request in blocked[number]]
