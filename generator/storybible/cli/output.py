"""What every command prints, and its exit codes."""

import json
import sys
from typing import Any

import click

from storybible.errors import StoryBibleError
from storybible.terminal import printable

EXIT_FINDINGS = 1
EXIT_BAD_INPUT = 2


class StoryBibleCommand(click.Command):
    """Turns a `StoryBibleError` into a message and an exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StoryBibleError as error:
            warn(str(error))
            if ctx.params.get("as_json"):
                print_json({"error": str(error)})
            ctx.exit(EXIT_BAD_INPUT)


def say(text: str = "", **style: Any) -> None:
    """Print a line with its control characters made harmless. `style` is as for `click.style`."""
    click.secho(_encodable(printable(text)), **style)


def warn(text: str) -> None:
    click.echo(_encodable(printable(text)), err=True)


def print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(value, indent=2))


def _encodable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
