"""The HTTP client. It returns a complete, validated answer or raises; it never returns part of one."""

import re
import shlex
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Literal, TypeVar

import requests
from pydantic import BaseModel, create_model

from storybible.llm.ollama import background, models
from storybible.llm.ollama.address import base_url, is_local, without_login
from storybible.llm.ollama.errors import (
    CutOffError,
    ModelError,
    OutOfMemoryError,
    RefusedError,
    TooLongError,
    UnaskedThinkingError,
    UnavailableError,
)
from storybible.llm.ollama.replies import (
    ChatResponse,
    ErrorResponse,
    FormT,
    InstalledModel,
    ShowResponse,
    TagsResponse,
    first_token_probabilities,
    first_word_among,
    has_cloud_name,
    parse_choice,
    parse_object,
    probabilities,
)
from storybible.wording import listed

# Ollama answers one request at a time by default, so this covers several workers' turns on a laptop CPU.
DEFAULT_TIMEOUT = 900.0
CONNECT_TIMEOUT = 10.0
ATTEMPTS = 3
RETRY_PAUSE = 0.5
# At temperature 0 a model would only repeat a bad reply.
RETRY_TEMPERATURE = 0.3
DEFAULT_CONTEXT = 4096
# Thinking counts against `num_predict`, so a model that must think gets this many more tokens.
THINKING_TOKENS = 2048
CHOICE_TOKENS = 24
TOP_LOGPROBS = 20
# An older server truncates a prompt to within this many tokens of the context size, or of half of it.
TRUNCATION_MARGIN = 16
MIN_BYTES_PER_TOKEN = 3
MAX_ERROR_LENGTH = 200
# Ollama's default penalty makes a model avoid words from the prompt, and so write "she" for a name.
_NO_REPEAT_PENALTY = {"repeat_penalty": 1.0}
_LOGPROBS = {"logprobs": True, "top_logprobs": TOP_LOGPROBS}
_OUT_OF_MEMORY = re.compile(
    r"(?:requires more|out ?of|insufficient|enough) ?(?:\w+ ?)?memory|(?:unable to|failed to|cannot(?: be)?) alloc"
    r"|bad_alloc|signal: killed",
    re.IGNORECASE,
)

Messages = Sequence[Mapping[str, str]]
AnswerT = TypeVar("AnswerT")


@dataclass(frozen=True)
class _Capabilities:
    think: bool | str | None  # The request's `think` field, or None to omit it.
    max_context: int | None


@dataclass(frozen=True)
class _ChatRequest:
    """`fields` go in the body, and `options` in its options. Only its start is read if it `may_be_cut_off`."""

    messages: Messages
    max_tokens: int
    fields: Mapping[str, Any]
    options: Mapping[str, Any]
    may_be_cut_off: bool = False


class Ollama:
    """One model on one server. Threads may share it.

    Each `ask_` method retries within bounds, then raises `ModelError`, or `UnavailableError` if the
    server or the model has gone. `max_tokens` is for the answer alone: room to think is added here.

    If no model is named, `model` is provisional until `check` has seen what is installed.
    """

    def __init__(
        self,
        host: str | None = None,
        model: str | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        context: int = DEFAULT_CONTEXT,
        allow_cloud: bool = False,
    ) -> None:
        self._url = base_url(host)
        self.host = without_login(self._url)
        self.model = model or ""
        self._is_named = bool(model)
        self.timeout = timeout
        self.context = context
        self._allows_cloud = allow_cloud
        self._capabilities: _Capabilities | None = None
        self._thinks_unasked = False
        self._lock = threading.Lock()
        self._session = requests.Session()
        # Ignore HTTP_PROXY for a local server: a proxy cannot reach it, and should not see the story.
        self._session.trust_env = not is_local(self._url)

    @property
    def must_think(self) -> bool:
        """Whether each request is known to cost a reasoning turn. Call `check` first."""
        return bool(self._capabilities and self._capabilities.think) or self._thinks_unasked

    def prefer(self, model: str | None) -> None:
        """Use this model if it is installed, and none was named."""
        self.model = self.model or model or ""

    def check(self) -> None:
        """Raise `UnavailableError`, with the command that fixes it, unless the model is ready to ask."""
        self._load_capabilities()

    def ask_text(self, messages: Messages, *, max_tokens: int = 1024, temperature: float = 0.0) -> str:
        request = _ChatRequest(messages, max_tokens, {}, {"temperature": temperature})
        return self._ask(request, lambda reply: reply.text)

    def ask_line(self, messages: Messages, *, max_tokens: int) -> str:
        """Return the reply's first line, or as much of it as there was room for."""

        def read(reply: ChatResponse) -> str:
            if not reply.text:
                raise ModelError("The model's reply was empty.")
            return reply.text.splitlines()[0]

        return self._ask(
            _ChatRequest(messages, max_tokens, {}, _NO_REPEAT_PENALTY, may_be_cut_off=True), read
        )

    def ask_json(self, messages: Messages, form: type[FormT], *, max_tokens: int = 512) -> FormT:
        """Ollama does not always enforce the schema, so the reply is validated too."""
        request = _ChatRequest(messages, max_tokens, {"format": _schema(form)}, _NO_REPEAT_PENALTY)
        return self._ask(request, lambda reply: parse_object(reply.text, form))

    def ask_choice(self, messages: Messages, key: str, options: Sequence[str]) -> dict[str, float]:
        """Ask for `{key: option}`, and return each option's probability. Give them different initials."""
        form = _choice_form(key, tuple(options))
        return self._ask(
            _ChatRequest(messages, CHOICE_TOKENS, {"format": _schema(form), **_LOGPROBS}, {}),
            lambda reply: probabilities(reply, parse_choice(reply.text, key, form, options), options),
        )

    def ask_word(self, messages: Messages, options: Sequence[str]) -> dict[str, float]:
        """As `ask_choice`, but at the cost of one token if the model's first word is among the options."""

        def read(reply: ChatResponse) -> dict[str, float] | None:
            answer = first_word_among(reply.text, options)
            return (
                probabilities(reply, answer, options) if answer else first_token_probabilities(reply, options)
            )

        request = _ChatRequest(messages, 1, _LOGPROBS, _NO_REPEAT_PENALTY, may_be_cut_off=True)
        return self._ask(request, read) or self.ask_choice(messages, "answer", options)

    def _ask(self, request: _ChatRequest, read: Callable[[ChatResponse], AnswerT]) -> AnswerT:
        capabilities = self._load_capabilities()
        think = {} if capabilities.think is None else {"think": capabilities.think}
        attempt, cut_offs = 0, 0
        while True:
            thinking_tokens = THINKING_TOKENS if self.must_think else 0
            context = self.context + 2 * thinking_tokens
            temperature = max(request.options.get("temperature", 0), RETRY_TEMPERATURE if attempt else 0)
            options = {
                **request.options,
                "temperature": temperature,
                "seed": attempt,
                "num_ctx": min(context, capabilities.max_context or context),
                "num_predict": (request.max_tokens + thinking_tokens) * 2**cut_offs,
            }
            try:
                return read(self._chat(request, {"options": options, **think}))
            except (ModelError, UnavailableError) as error:
                if isinstance(error, UnaskedThinkingError) and not thinking_tokens:
                    self._thinks_unasked = True
                    continue
                attempt += 1
                if attempt == ATTEMPTS or isinstance(error, RefusedError | OutOfMemoryError):
                    raise
                cut_offs += isinstance(error, CutOffError)
            time.sleep(RETRY_PAUSE * attempt)

    def _chat(self, request: _ChatRequest, settings: Mapping[str, Any]) -> ChatResponse:
        body = {"model": self.model, "messages": list(request.messages), **settings, **request.fields}
        # Unless it is told not to, Ollama drops the start of a long prompt and says nothing.
        reply = self._call("chat", ChatResponse, body | {"stream": False, "truncate": False, "shift": False})
        if _was_truncated(request.messages, reply.prompt_eval_count, settings["options"]["num_ctx"]):
            raise TooLongError
        if reply.was_cut_off and reply.has_thinking:
            raise UnaskedThinkingError
        if request.may_be_cut_off:
            return reply
        if reply.was_cut_off:
            raise CutOffError
        if not reply.text:
            raise ModelError("The model's reply was empty.")
        return reply

    def _load_capabilities(self) -> _Capabilities:
        with self._lock:
            if self._capabilities is None:
                self._refuse_remote(self._is_named and has_cloud_name(self.model))
                installed = self._installed()
                if not (self._is_named or any(models.same_model(m.name, self.model) for m in installed)):
                    self.model = (
                        models.best_of(installed, is_here=is_local(self._url)) or models.recommended()
                    )
                listing = next((m for m in installed if models.same_model(m.name, self.model)), None)
                if listing is None:
                    raise self._no_model(installed)
                self._refuse_remote(listing.is_remote)
                self._capabilities = self._query_capabilities(listing)
            return self._capabilities

    def _refuse_remote(self, is_remote: bool) -> None:
        if is_remote and not self._allows_cloud:
            raise UnavailableError(
                f"{self.model} does not run on this computer: Ollama would send your story to a server "
                "elsewhere. Nothing has been sent.",
                remedy="Choose another model with --model. If you do mean to send it, add --allow-cloud, or set "
                "STORYBIBLE_ALLOW_CLOUD to true.",
            )

    def _installed(self) -> list[InstalledModel]:
        try:
            return self._call("tags", TagsResponse).models
        except ModelError as error:
            raise self._no_server(f" ({error.problem.rstrip('.')})") from error

    def _query_capabilities(self, listing: InstalledModel) -> _Capabilities:
        try:
            shown = self._call("show", ShowResponse, {"model": self.model})
        except ModelError:
            shown = ShowResponse()
        self._refuse_remote(shown.is_remote)
        must_think = listing.must_think or InstalledModel(name="", details=shown.details).must_think
        # gpt-oss cannot stop thinking, and answers with nothing if told to. Others answer best without.
        think: bool | str | None = "low" if must_think else False
        can_think = bool(think) if shown.capabilities is None else "thinking" in shown.capabilities
        limits = [
            n for key, n in shown.model_info.items() if key.endswith(".context_length") and isinstance(n, int)
        ]
        return _Capabilities(think if can_think else None, min(filter(None, limits), default=None))

    def _call(self, endpoint: str, form: type[FormT], request: Mapping[str, Any] | None = None) -> FormT:
        timeout = self.timeout if endpoint == "chat" else min(self.timeout, 3 * CONNECT_TIMEOUT)
        send = partial(
            self._session.request,
            "GET" if request is None else "POST",
            f"{self._url}/api/{endpoint}",
            json=request,
            timeout=(CONNECT_TIMEOUT, timeout),
            allow_redirects=False,
        )
        try:
            # The socket's timeout is for each read, so a server that trickles bytes would never reach it.
            response = background.result(background.start(send), timeout)
        except (requests.ReadTimeout, TimeoutError) as error:
            raise ModelError(
                f"Ollama did not answer within {timeout:g} seconds.", remedy="Allow longer with --timeout."
            ) from error
        except requests.RequestException as error:
            if endpoint == "tags":
                raise self._no_server() from error
            self._installed()  # Raises `UnavailableError` if the server has gone.
            raise ModelError("The connection to Ollama broke.") from error
        text, failure = response.content.decode(errors="replace"), None
        with suppress(ModelError):
            failure = parse_object(text, ErrorResponse) if '"error"' in text else None
        if failure and failure.signin_url:
            problem = f"{self.model} runs in Ollama's cloud, and you are not signed in."
            raise UnavailableError(
                problem, remedy="Run `ollama signin`, or choose another model with --model."
            )
        if failure or response.status_code != requests.codes.ok:
            raise self._error_for(
                endpoint, response.status_code, failure.error if failure else response.reason
            )
        return parse_object(text, form)

    def _error_for(self, endpoint: str, status: int, reason: str) -> ModelError | UnavailableError:
        if endpoint == "chat" and status == requests.codes.not_found:
            return self._no_model(self._installed())
        detail = " ".join(reason.split())[:MAX_ERROR_LENGTH].rstrip(".")
        problem = f"Ollama reported error {status}: {detail}."
        if status == requests.codes.bad_request:
            if "context" in reason:
                return TooLongError()
            return RefusedError(problem, remedy="Update Ollama, or try another model.")
        if _OUT_OF_MEMORY.search(reason):
            smaller = models.smaller_than(self.model)
            return OutOfMemoryError(
                f"There is not enough memory for {self.model}. {problem}",
                remedy=f"Close other programs, or use a smaller model: run `ollama pull {smaller}`, "
                f"and add `--model {smaller}` to the command.",
            )
        return ModelError(problem)

    def _no_server(self, detail: str = "") -> UnavailableError:
        return UnavailableError(
            f"Ollama is not answering at {self.host}{detail}.",
            remedy="Start it with `ollama serve` (it comes from https://ollama.com), "
            "or say where it runs with --host or OLLAMA_HOST.",
        )

    def _no_model(self, installed: Sequence[InstalledModel]) -> UnavailableError:
        local = sorted(m.name for m in installed if m.can_chat and not m.is_remote)
        others = f", or use --model with one that is installed: {listed(local, 'or')}"
        return UnavailableError(
            f"Ollama at {self.host} does not have the model {self.model}.",
            remedy=f"Get it with `ollama pull {shlex.quote(self.model)}`"
            f"{others if local else '. No models are installed yet'}.",
        )


@lru_cache
def _schema(form: type[BaseModel]) -> dict[str, Any]:
    return form.model_json_schema()


@lru_cache
def _choice_form(key: str, options: tuple[str, ...]) -> type[BaseModel]:
    fields: dict[str, Any] = {key: (Literal[options], ...)}
    return create_model("Choice", **fields)


def _was_truncated(messages: Messages, tokens_read: int, context: int) -> bool:
    """Detect truncation by an older server, which ignores `truncate: false`."""
    could_overflow = sum(len(m["content"].encode()) for m in messages) > context * MIN_BYTES_PER_TOKEN
    was_halved = could_overflow and abs(tokens_read - context // 2) <= TRUNCATION_MARGIN
    return was_halved or tokens_read >= context - TRUNCATION_MARGIN
