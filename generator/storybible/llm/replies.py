"""The forms of Ollama's replies, and reading the answer out of one."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, OnErrorOmit, ValidationError

from storybible.llm.errors import ModelError
from storybible.text.words import words

FormT = TypeVar("FormT", bound=BaseModel)

_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


class _Token(BaseModel):
    token: str
    logprob: float = 0.0
    top_logprobs: list["_Token"] = []


class _Message(BaseModel):
    content: str = ""


class Reply(BaseModel):
    """What /api/chat returns. `logprobs` lists each token written, with the others that it could have been."""

    message: _Message = _Message()
    done: bool = True
    done_reason: str = ""
    prompt_eval_count: int = 0
    logprobs: list[OnErrorOmit[_Token]] | None = None

    @property
    def text(self) -> str:
        """The answer, without the thinking that some models leave in front of it."""
        return self.message.content.rpartition("</think>")[2].strip()


class Failure(BaseModel):
    """What any endpoint returns when it goes wrong, sometimes with status 200."""

    error: str


class _Installed(BaseModel):
    name: str


class Tags(BaseModel):
    """What /api/tags returns."""

    models: list[_Installed]


class Description(BaseModel):
    """What /api/show returns. Older servers list no capabilities."""

    capabilities: list[str] | None = None
    details: dict[str, Any] = {}
    model_info: dict[str, Any] = {}


def read_object(text: str, form: type[FormT]) -> FormT:
    """Find the JSON in a text, inside any Markdown fence or chatter, and check that it has the right form."""
    try:
        value, _ = json.JSONDecoder().raw_decode(text, max(text.find("{"), 0))
        # Half of an emoji cannot be written to any file.
        return form.model_validate_json(_HALF_A_PAIR.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    except ValidationError as error:
        raise ModelError("The reply did not have the form that was asked for.") from error
    except (ValueError, RecursionError) as error:
        raise ModelError("The reply could not be read.") from error


def read_choice(text: str, key: str, form: type[BaseModel], options: Sequence[str]) -> str:
    """Take `{key: option}`, or a reply that starts with the option, as when Ollama has not applied the form."""
    bare = (option for option in options if "{" not in text and words(text)[:1] == [option.casefold()])
    return next(bare, None) or str(getattr(read_object(text, form), key))


def chances(reply: Reply, answer: str, options: Sequence[str]) -> dict[str, float]:
    """Say how likely each option was where the model wrote `answer`. Without likelihoods, the answer is certain."""
    weights = dict.fromkeys(options, 0.0)
    # Search from the end, since thinking comes first and may hold the same word.
    token = next((t for t in reversed(reply.logprobs or ()) if _option(t.token, options) == answer), None)
    for rival in token.top_logprobs if token else ():
        if option := _option(rival.token, options):
            weights[option] += math.exp(min(rival.logprob, 0))
    total = sum(weights.values())
    if not weights[answer] or not math.isfinite(total):
        return {option: float(option == answer) for option in options}
    return {option: weight / total for option, weight in weights.items()}


def _option(token: str, options: Sequence[str]) -> str | None:
    start = token.strip(' ":').casefold()
    matches = [option for option in options if option.casefold().startswith(start)]
    return matches[0] if start and len(matches) == 1 else None
