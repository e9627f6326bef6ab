"""The forms of Ollama's replies, and reading the answer out of one."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, OnErrorOmit, ValidationError

from storybible.llm.ollama.errors import ModelError
from storybible.text.words import words

FormT = TypeVar("FormT", bound=BaseModel)

# With less likelihood than this between them, the options were not what the model had in mind.
LEAST_WEIGHT = 0.05
SHORTEST_START = 2
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


class _Token(BaseModel):
    token: str
    logprob: float = 0.0
    top_logprobs: list["_Token"] = []


class _Message(BaseModel):
    content: str = ""
    thinking: str = ""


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

    @property
    def has_thinking(self) -> bool:
        return bool(self.message.thinking) or self.message.content.lstrip().startswith("<think>")

    @property
    def was_cut_off(self) -> bool:
        return self.done_reason == "length" or not self.done


class Failure(BaseModel):
    """What any endpoint returns when it goes wrong, sometimes with status 200."""

    error: str


class _Hosted(BaseModel):
    """Ollama sets these for a model that it runs by forwarding each request to another server."""

    remote_host: str = ""
    remote_model: str = ""

    @property
    def is_remote(self) -> bool:
        return bool(self.remote_host or self.remote_model)


class Installed(_Hosted):
    name: str


class Tags(BaseModel):
    """What /api/tags returns."""

    models: list[Installed]


class Description(_Hosted):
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
    return first_word_among(text, options) or str(getattr(read_object(text, form), key))


def first_word_among(text: str, options: Sequence[str]) -> str | None:
    """Return the option that a text starts with. A reply of one token may hold only the start of it."""
    first = next(iter(words(text)), "") if "{" not in text else ""
    whole = next((option for option in options if option.casefold() == first), None)
    return whole or (_option(first, options) if len(first) >= SHORTEST_START and text.isalpha() else None)


def chances_of_first_token(reply: Reply, options: Sequence[str]) -> dict[str, float] | None:
    """Weigh the options by the tokens that the model passed over, where its one token was none of them."""
    tokens = reply.logprobs or []
    weights = _weights(tokens[0] if len(tokens) == 1 else None, options)
    total = sum(weights.values())
    return {option: weight / total for option, weight in weights.items()} if total >= LEAST_WEIGHT else None


def chances(reply: Reply, answer: str, options: Sequence[str]) -> dict[str, float]:
    """Say how likely each option was where the model wrote `answer`. Without likelihoods, the answer is certain."""
    # Search from the end, since thinking comes first and may hold the same word.
    token = next((t for t in reversed(reply.logprobs or ()) if _option(t.token, options) == answer), None)
    weights = _weights(token, options)
    total = sum(weights.values())
    if not weights[answer] or not math.isfinite(total):
        return {option: float(option == answer) for option in options}
    return {option: weight / total for option, weight in weights.items()}


def _weights(token: _Token | None, options: Sequence[str]) -> dict[str, float]:
    weights = dict.fromkeys(options, 0.0)
    for rival in token.top_logprobs if token else ():
        if option := _option(rival.token, options):
            weights[option] += math.exp(min(rival.logprob, 0))
    return weights


def _option(token: str, options: Sequence[str]) -> str | None:
    start = token.strip(' ":').casefold()
    matches = [option for option in options if option.casefold().startswith(start)]
    return matches[0] if start and len(matches) == 1 else None
