"""The questions that ask a model for a passage's names, facts and tension."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from storybible.llm.client import Messages
from storybible.names.model import Kind

KindWord = Literal["person", "place", "thing"]
KINDS = {"person": Kind.CHARACTER, "place": Kind.PLACE, "thing": Kind.THING}
TENSION_LEVELS = {"calm": 0, "uneasy": 3, "desperate": 10}
MOST_OTHERS = 2
# How many more notes than were asked for a list may hold.
SPARE_NOTES = 2
LONGEST_NAME = 40
LONGEST_FACT = 200
_PLAIN = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+)*")

INSTRUCTION = (
    "Take notes for a story bible. names: is each a person, a place or a thing? others: unnamed figures or "
    "objects that matter. lasting: who people are, their looks and relationships, what places are like, the "
    "world's rules, and its history. events: what happens that changes something. Each note is one short "
    "sentence in the passage's own words and language, and starts with whom or what it is about. Skip small "
    "gestures and guesses. A list may be empty."
)
_EXAMPLES: Sequence[tuple[str, dict[str, Any]]] = (
    (
        "Yusra looked up and sighed. She was the miller of Quill, and her left arm was scarred. "
        '"Is that you, Benno?" Her nephew came in, yawning. Behind him limped a pedlar. He wore a green hood. '
        '"Nobody may trade after dark," said Yusra. She wiped her hands, and locked the pedlar in the barn.',
        {
            "names": {"Yusra": "person", "Quill": "place", "Benno": "person"},
            "lasting": [
                "Yusra was the miller of Quill",
                "Yusra's left arm was scarred",
                "Benno was Yusra's nephew",
                "The pedlar wore a green hood",
                "Nobody may trade after dark",
            ],
            "events": ["Yusra locked the pedlar in the barn"],
            "others": [{"name": "pedlar", "kind": "person"}],
        },
    ),
)


def facts_question(text: str, names: Sequence[str]) -> Messages:
    return about(text, _names_line(names))


def tension_question(text: str) -> Messages:
    return about(text, "How tense is this passage: calm, uneasy or desperate?")


class Other(BaseModel):
    name: Annotated[str, Field(json_schema_extra={"maxLength": LONGEST_NAME})]
    kind: KindWord


class Reply(BaseModel):
    names: dict[str, KindWord]
    lasting: list[str]
    events: list[str]
    others: Annotated[list[Other], Field(json_schema_extra={"maxItems": MOST_OTHERS})]


def reply_form(names: Sequence[str], openings: Iterable[str], lasting: int, events: int) -> type[Reply]:
    """Add what only steers the model, and is no reason to refuse a reply: its names, lengths and first words.

    Held to `openings`, a small model names its subject instead of copying "she".
    """
    choices = "|".join(sorted({found[0] for opening in openings if (found := _PLAIN.match(opening))}))
    note: dict[str, Any] = (
        {"pattern": f'^({choices})[^"\\\\\\n]+$'} if choices else {"maxLength": LONGEST_FACT}
    )
    kinds = {name: {"type": "string", "enum": list(KINDS)} for name in names}

    def steered(kind: Any, **schema: Any) -> Any:
        return kind, Field(json_schema_extra=schema)

    return create_model(
        "Notes",
        __base__=Reply,
        names=steered(
            dict[str, KindWord], properties=kinds, required=list(names), additionalProperties=False
        ),
        **{
            key: steered(list[str], items={"type": "string", **note}, minItems=n, maxItems=n + SPARE_NOTES)
            for key, n in (("lasting", lasting), ("events", events))
        },
    )


def about(text: str, question: str) -> Messages:
    """Put the question last, so that Ollama reads the rest once for all the questions on a passage."""
    turns = [{"role": "system", "content": INSTRUCTION}]
    for example, reply in _EXAMPLES:
        turns.append(_asked(example, _names_line(list(reply["names"]))))
        turns.append({"role": "assistant", "content": json.dumps(reply, separators=(",", ":"))})
    return [*turns, _asked(text, question)]


def _names_line(names: Sequence[str]) -> str:
    return f"Take notes. Names: {', '.join(names) or 'none'}"


def _asked(text: str, question: str) -> dict[str, str]:
    return {"role": "user", "content": f"Passage: {text}\n\n{question}"}
