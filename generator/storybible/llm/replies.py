"""Reading what a model wrote."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from storybible.llm.errors import ModelError

Schema = Mapping[str, Any]

_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "null": (type(None),),
}
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Reply:
    """`logprobs` is Ollama's record of each token written and of its rivals, if it was asked for."""

    text: str
    logprobs: Any = None


def object_schema(**properties: Schema) -> dict[str, Any]:
    """Describe an object that has all of these keys, in this order."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def answer_in(content: str) -> str:
    """Drop the thinking that some models leave in front of their answer, and any half of an emoji."""
    return _HALF_A_PAIR.sub("\ufffd", content.rpartition("</think>")[2]).strip()


def read_object(text: str, schema: Schema) -> dict[str, Any]:
    """Parse a reply, looking inside any Markdown fence or chatter, and hold it to its schema."""
    try:
        value, _ = json.JSONDecoder().raw_decode(text, max(text.find("{"), 0))
        value = json.loads(_HALF_A_PAIR.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    except (ValueError, RecursionError) as error:
        raise ModelError("The model's reply could not be read.") from error
    if not isinstance(value, dict) or not _fits(value, schema):
        raise ModelError("The model's reply did not have the form that was asked for.")
    return value


def chances(reply: Reply, answer: str, options: Sequence[str]) -> dict[str, float]:
    """Say how likely each option was where the model wrote `answer`. With no record, it is certain."""
    weights = dict.fromkeys(options, 0.0)
    try:
        # From the end, since thinking comes first and may hold the same word.
        token = next(t for t in reversed(reply.logprobs) if _option(t["token"], options) == answer)
        for rival in token["top_logprobs"]:
            if option := _option(rival["token"], options):
                weights[option] += math.exp(rival["logprob"])
    except (StopIteration, TypeError, KeyError, AttributeError, OverflowError):
        weights[answer] = 0.0
    total = sum(weights.values())
    if not weights[answer] or not math.isfinite(total):
        return {option: float(option == answer) for option in options}
    return {option: weight / total for option, weight in weights.items()}


def _option(token: str, options: Sequence[str]) -> str | None:
    start = token.strip(' ":').casefold()
    matches = [option for option in options if option.casefold().startswith(start)]
    return matches[0] if start and len(matches) == 1 else None


def _fits(value: Any, schema: Schema) -> bool:
    wanted = schema.get("type")
    if isinstance(wanted, str) and type(value) not in _TYPES[wanted]:
        return False
    if "enum" in schema and value not in schema["enum"]:
        return False
    if isinstance(value, list):
        return all(_fits(item, schema.get("items", {})) for item in value)
    if isinstance(value, dict):
        known = schema.get("properties", {})
        return all(key in value for key in schema.get("required", ())) and all(
            _fits(item, known.get(key, {})) for key, item in value.items()
        )
    return True
