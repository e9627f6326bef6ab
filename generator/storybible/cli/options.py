"""The options that commands share, and checks on their values."""

import dataclasses
import functools
import os
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import click

from storybible.errors import StoryBibleError
from storybible.settings import Settings, StoryFormat, read_settings
from storybible.wording import did_you_mean

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
format_option = click.option(
    "--format",
    type=click.Choice(get_args(StoryFormat), case_sensitive=False),
    help="The story format, if the story does not name it and it is guessed wrongly.",
)


def settings_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add --story, --cache and --canon, and pass the command one `settings` argument in their place."""
    path = click.Path(path_type=Path)

    @click.option("--story", type=path, multiple=True, help="A story file or folder. Can be repeated.")
    @click.option("--cache", type=path, help="The cache file.")
    @click.option("--canon", type=path, help="The canon file.")
    @functools.wraps(function)
    def command(story: tuple[Path, ...], cache: Path | None, canon: Path | None, **arguments: Any) -> None:
        settings = read_settings(Path.cwd())
        settings = dataclasses.replace(
            settings,
            story=tuple(map(_absolute, story)) or settings.story,
            cache=_absolute(cache or settings.cache),
            canon=_absolute(canon or settings.canon),
        )
        function(settings=settings, **arguments)

    return command


def require_story(settings: Settings) -> None:
    if not settings.story:
        raise StoryBibleError(
            "There is no story to read here.",
            remedy="Name its file or folder with --story, or run `storybible init` in the folder that holds it.",
        )


def require_passage(name: str, passages: Collection[str]) -> None:
    if name not in passages:
        raise StoryBibleError(
            f"There is no passage “{name}”.{did_you_mean(name, passages)}",
            remedy="Type its name exactly, in quotation marks if it has spaces.",
        )


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def with_format(settings: Settings, format: str | None) -> Settings:
    return (
        replace(settings, options=settings.options.model_copy(update={"format": format}))
        if format
        else settings
    )
