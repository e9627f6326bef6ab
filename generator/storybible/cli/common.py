"""What every command shares: its options, its output and its exit codes."""

import dataclasses
import functools
import json
import os
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from storybible.errors import StoryBibleError
from storybible.settings import Settings, StoryFormat, read_settings
from storybible.terminal import printable
from storybible.wording import did_you_mean

EXIT_FINDINGS = 1
EXIT_BAD_INPUT = 2

CommandT = TypeVar("CommandT", bound=Callable[..., Any])


class Command(click.Command):
    """Turns our errors into a message and exit code 2."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StoryBibleError as error:
            warn(str(error))
            if ctx.params.get("as_json"):
                print_json({"error": str(error)})
            ctx.exit(EXIT_BAD_INPUT)


def json_option(function: CommandT) -> CommandT:
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")(function)


def format_option(function: CommandT) -> CommandT:
    formats = click.Choice(get_args(StoryFormat), case_sensitive=False)
    advice = "The story format, if the story does not name it and it is guessed wrongly."
    return click.option("--format", type=formats, help=advice)(function)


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


def say(text: str = "", **style: Any) -> None:
    """Print a line for a person; `style` is as for `click.style`."""
    click.secho(_encodable(printable(text)), **style)


def warn(text: str) -> None:
    click.echo(_encodable(printable(text)), err=True)


def print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(value, indent=2))


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _encodable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
