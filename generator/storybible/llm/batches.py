"""Packs many requests into one, for a model that spends a reasoning turn on each."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import JsonValue, create_model

from storybible.grouping import grouped
from storybible.llm.ollama.client import MIN_BYTES_PER_TOKEN, Ollama
from storybible.llm.questions import Request, as_text

# The prompt and the answers, without the thinking. The client allows a thinking model 8,192 tokens in all.
BATCH_TOKENS = 5800
MOST_REQUESTS = 60
INSTRUCTION = (
    "Answer every numbered question, each on its own merits and from its own section alone. "
    "Reply with one JSON object, which has each question's number as a key."
)


def first_batch(requests: Iterable[Request]) -> list[Request]:
    """Take as many as fit, and at least one."""
    batch: list[Request] = []
    prefixes = set()
    tokens = 0
    for request in requests:
        shown = request.text if request.prefix in prefixes else _heading(request) + request.text
        prefixes.add(request.prefix)
        tokens += len(shown.encode()) // MIN_BYTES_PER_TOKEN + request.question.max_tokens
        if batch and (tokens > BATCH_TOKENS or len(batch) == MOST_REQUESTS):
            break
        batch.append(request)
    return batch


def put_together(batch: Sequence[Request], ollama: Ollama) -> list[JsonValue]:
    numbered = {str(number): request for number, request in enumerate(batch, 1)}
    sections = [
        _heading(numbered[numbers[0]]) + "\n\n".join(f"Question {n}: {numbered[n].text}" for n in numbers)
        for numbers in grouped((request.prefix, number) for number, request in numbered.items()).values()
    ]
    fields: dict[str, Any] = {n: (request.question.reply_type, ...) for n, request in numbered.items()}
    messages = [
        {"role": "system", "content": INSTRUCTION},
        {"role": "user", "content": "\n\n---\n\n".join(sections)},
    ]
    room = sum(request.question.max_tokens for request in batch)
    reply = ollama.ask_json(messages, create_model("Answers", **fields), max_tokens=room)
    return list(reply.model_dump().values())


def _heading(request: Request) -> str:
    question = request.question
    examples = (f"Example: {asked}\nAnswer: {as_text(answer)}" for asked, answer in question.examples.items())
    passage = request.passage and f"Passage:\n{request.passage}"
    return "".join(f"{part}\n\n" for part in (question.instruction, *examples, passage) if part)
