"""Writing a conversation that shows a model what is wanted."""

import json
from collections.abc import Iterable, Mapping

from storybible.llm.ollama.client import Messages


def briefing(instruction: str, examples: Iterable[tuple[str, object]] = ()) -> Messages:
    turns: list[Mapping[str, str]] = [{"role": "system", "content": instruction}]
    for question, answer in examples:
        turns += [*asked(question), *answered(answer)]
    return turns


def asked(question: str) -> Messages:
    return [{"role": "user", "content": question}]


def answered(answer: object) -> Messages:
    text = (
        answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
    )
    return [{"role": "assistant", "content": text}]


def about(text: str, question: str) -> Messages:
    """Put the question last, so that Ollama reads the text once for all the questions on it."""
    return asked(f"Passage:\n{text}\n\n{question}")
