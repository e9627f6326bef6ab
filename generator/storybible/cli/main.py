"""The command group. It imports a subcommand only to run it, which keeps `--help` fast."""

from importlib import import_module

import click

COMMANDS = {
    "init": "Set up a site for the story in a folder.",
    "inspect": "Show a story's passages, routes and names.",
    "reach": "Tell whether a reader can come to a passage, and how.",
    "lines": "List who says what, or all that one character says.",
    "extract": "Read new and changed passages with Ollama, and save their facts.",
    "check": "Look for broken links and continuity errors.",
    "diff": "Show what the bible gained, lost and changed since a git revision.",
    "pacing": "Show tension, beats and pacing notes for each ending.",
    "arcs": "Find the best stories in a simulation, as beat sheets.",
    "metrics": "Work out tension, irony and scenes for a raw simulation log.",
    "narrate": "Turn an arc into prose with Ollama.",
    "simulate": "Run a world's narrative energy, and find where it breaks.",
    "export": "Write the site's pages as plain Markdown.",
    "schema": "Print the JSON Schema of a file that you write.",
    "pull-request": "Do a GitHub workflow's work on a pull request.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"storybible.cli.{cmd_name.replace('-', '_')}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-story-bible")
def main() -> None:
    """Keep a story bible for your branching story. New here? Start with `storybible init`."""
