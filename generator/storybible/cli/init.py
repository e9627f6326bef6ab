from pathlib import Path

import click

from storybible.cli.file_lists import left_lines, structure_lines, taken_lines
from storybible.cli.options import json_option
from storybible.cli.output import StoryBibleCommand, print_json, say
from storybible.errors import shown_path
from storybible.files.ignores import IGNORE_FILE
from storybible.starter.requirement import COPY_FOLDER
from storybible.starter.setup import set_up
from storybible.starter.site_files import Starter
from storybible.starter.sources import Sources
from storybible.wording import counted


@click.command("init", cls=StoryBibleCommand)
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--story",
    multiple=True,
    help="The story's file or folder within DIR, if it is not found. Can be repeated.",
)
@click.option(
    "--copy", is_flag=True, help="Put a copy of the plugin in DIR for GitHub, even if it has an address."
)
@json_option
def command(folder: Path, story: tuple[str, ...], copy: bool, as_json: bool) -> None:
    """Find the story in DIR, or here, and write the files that make a site of it. Nothing of yours is overwritten."""
    setup = set_up(folder.resolve(), story, copy=copy)
    sources, cache, files = setup.sources, setup.cache, setup.files
    kept = [name for name in files if name not in setup.written]
    if as_json:
        story_files, left_out = (list(map(shown_path, paths)) for paths in (sources.taken, sources.left))
        found = {"title": setup.plan.title, "story_files": story_files, "left_out": left_out, "cache": cache}
        print_json(
            found | {"written": setup.written, "kept": kept, "public": setup.public, "next": setup.steps}
        )
        return
    _show_sources(sources, setup.plan)
    if cache:
        say(f"\nIts facts are in {cache}.", bold=True)
    if files:
        say("\nFor the site:", bold=True)
    for name in files:
        purpose = " (a copy of this plugin, for GitHub to install)" * name.startswith(COPY_FOLDER)
        verb = "kept your" if name in kept else "added our lines to" if name == IGNORE_FILE else "wrote"
        say(f"  {verb} {name}{purpose}")
    say(f"\n{setup.public}", bold=True)
    say("\nNext:", bold=True)
    for number, step in enumerate(setup.steps, 1):
        say(f"{number}. {step}")


def _show_sources(sources: Sources, plan: Starter) -> None:
    story = sources.story
    say(f"Found “{plan.title}”: {counted(len(story.passages), 'passage')} in {plan.setting}.", bold=True)
    for heading, lines in (
        ("Taken for the story:", list(taken_lines(sources.taken))),
        ("How it was divided:", list(structure_lines(story))),
        ("Left out:", list(left_lines(sources.left, sources.taken))),
    ):
        if lines:
            say(f"\n{heading}", bold=True)
            say("\n".join(f"  {line}" for line in lines))
