"""The options of every command that asks a model."""

import functools
from collections.abc import Callable
from typing import Any

import click

from storybible.llm.ollama.client import DEFAULT_TIMEOUT, Ollama

MAX_TIMEOUT = 86_400


def ollama_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add --host, --model, --timeout and --allow-cloud, and pass the command one `ollama` argument in their place.

    Nothing is sent until the command asks a question or calls `ollama.check()`.
    """

    @click.option(
        "--host",
        envvar="OLLAMA_HOST",
        metavar="URL",
        help="Where Ollama runs. [default: OLLAMA_HOST, or here]",
    )
    @click.option(
        "--model",
        envvar="STORYBIBLE_MODEL",
        show_envvar=True,
        metavar="NAME",
        help="The Ollama model to ask. [default: the one that made the cache, or the best installed]",
    )
    @click.option(
        "--timeout",
        type=click.FloatRange(0, MAX_TIMEOUT, min_open=True),
        default=DEFAULT_TIMEOUT,
        show_default=True,
        metavar="SECONDS",
        help="How long to wait for the whole of one reply.",
    )
    @click.option(
        "--allow-cloud",
        is_flag=True,
        envvar="STORYBIBLE_ALLOW_CLOUD",
        show_envvar=True,
        help="Allow a cloud model, which sends your story off this computer.",
    )
    @functools.wraps(function)
    def command(
        host: str | None, model: str | None, timeout: float, allow_cloud: bool, **arguments: Any
    ) -> None:
        function(ollama=Ollama(host, model, timeout=timeout, allow_cloud=allow_cloud), **arguments)

    return command
