"""The pydantic models of Ollama's responses, and parsers for the answers in them."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, OnErrorOmit, ValidationError

from storybible.llm.ollama.errors import ModelError
from storybible.text.words import words

FormT = TypeVar("FormT", bound=BaseModel)

# If the options together are less probable than this, the model was not choosing between them.
MIN_TOTAL_PROBABILITY = 0.05
MIN_PREFIX_LENGTH = 2
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class _TokenLogprob(BaseModel):
    token: str
    logprob: float = 0.0
    top_logprobs: list["_TokenLogprob"] = []


class _Message(BaseModel):
    content: str = ""
    thinking: str = ""


class ChatResponse(BaseModel):
    """From /api/chat. `logprobs` has each generated token, with its most probable alternatives."""

    message: _Message = _Message()
    done: bool = True
    done_reason: str = ""
    prompt_eval_count: int = 0
    logprobs: list[OnErrorOmit[_TokenLogprob]] | None = None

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


class ErrorResponse(BaseModel):
    """From any endpoint, sometimes with status 200."""

    error: str
    signin_url: str = ""


class _RemoteFields(BaseModel):
    """Ollama sets these for a model whose requests it forwards to another server."""

    remote_host: str = ""
    remote_model: str = ""

    @property
    def is_remote(self) -> bool:
        return bool(self.remote_host or self.remote_model)


class InstalledModel(_RemoteFields):
    name: str
    size: int = 0
    details: dict[str, Any] = {}

    @property
    def is_remote(self) -> bool:
        return super().is_remote or has_cloud_name(self.name)

    @property
    def can_chat(self) -> bool:
        return "embed" not in self.name.lower() and "bert" not in str(self.details.get("family"))

    @property
    def must_think(self) -> bool:
        return self.details.get("family") == "gptoss" or "gpt-oss" in self.name.lower()


class TagsResponse(BaseModel):
    models: list[InstalledModel]


class ShowResponse(_RemoteFields):
    """From /api/show. Older servers list no capabilities."""

    capabilities: list[str] | None = None
    details: dict[str, Any] = {}
    model_info: dict[str, Any] = {}


def has_cloud_name(model: str) -> bool:
    return model.strip().lower().removesuffix(":latest").endswith("cloud")


def parse_object(text: str, form: type[FormT]) -> FormT:
    """Parse and validate the first JSON object in a text, ignoring any Markdown fence or prose around it."""
    try:
        value, _ = json.JSONDecoder().raw_decode(text, max(text.find("{"), 0))
        # A lone surrogate cannot be encoded as UTF-8, and so could not be saved.
        return form.model_validate_json(_LONE_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    except ValidationError as error:
        raise ModelError("The reply did not have the form that was asked for.") from error
    except (ValueError, RecursionError) as error:
        raise ModelError("The reply could not be read.") from error


def parse_choice(text: str, key: str, form: type[BaseModel], options: Sequence[str]) -> str:
    """Parse `{key: option}`, or a bare option if the server has ignored the schema."""
    return first_word_among(text, options) or str(getattr(parse_object(text, form), key))


def first_word_among(text: str, options: Sequence[str]) -> str | None:
    """Return the option that a text starts with. A one-token reply may be only a prefix of it."""
    first = next(iter(words(text)), "") if "{" not in text else ""
    whole = next((option for option in options if option.casefold() == first), None)
    is_prefix = len(first) >= MIN_PREFIX_LENGTH and text.isalpha()
    return whole or (_option_with_prefix(first, options) if is_prefix else None)


def first_token_probabilities(reply: ChatResponse, options: Sequence[str]) -> dict[str, float] | None:
    """For a one-token reply that is not an option: get the probabilities from its alternatives."""
    tokens = reply.logprobs or []
    weights = _weights(tokens[0] if len(tokens) == 1 else None, options)
    total = sum(weights.values())
    return (
        {option: weight / total for option, weight in weights.items()}
        if total >= MIN_TOTAL_PROBABILITY
        else None
    )


def probabilities(reply: ChatResponse, answer: str, options: Sequence[str]) -> dict[str, float]:
    """Return each option's probability at the token that starts `answer`. Without logprobs, it has 1."""
    # After reasoning, a model is sure of whatever it concluded, so its probabilities grade nothing.
    tokens = () if reply.has_thinking else reply.logprobs or ()
    token = next((t for t in tokens if _option_with_prefix(t.token, options) == answer), None)
    weights = _weights(token, options)
    total = sum(weights.values())
    if not weights[answer] or not math.isfinite(total):
        return {option: float(option == answer) for option in options}
    return {option: weight / total for option, weight in weights.items()}


def _weights(token: _TokenLogprob | None, options: Sequence[str]) -> dict[str, float]:
    weights = dict.fromkeys(options, 0.0)
    for alternative in token.top_logprobs if token else ():
        if option := _option_with_prefix(alternative.token, options):
            weights[option] += math.exp(min(alternative.logprob, 0))
    return weights


def _option_with_prefix(token: str, options: Sequence[str]) -> str | None:
    start = token.strip(' ":').casefold()
    matches = [option for option in options if option.casefold().startswith(start)]
    return matches[0] if start and len(matches) == 1 else None
