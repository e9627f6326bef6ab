"""`storybible init`"""

import os
from pathlib import Path

import click

from storybible.cli.common import Command, json_option, print_json, say
from storybible.errors import shown_path
from storybible.files.text import write_text
from storybible.settings import CONFIG_NAMES, DEFAULT_CANON, Options, Settings, read_options
from storybible.site.starter import REQUIREMENT_FORM, requirement, starter
from storybible.story.formats.manuscript.chapters import MANUSCRIPT
from storybible.story.formats.registry import read_story
from storybible.wording import counted


@click.command("init", cls=Command)
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@json_option
def command(folder: Path, as_json: bool) -> None:
    """Find the story in DIR, or here, and write the files that make a site of it. Nothing is overwritten."""
    folder = folder.resolve()
    config = next((folder / name for name in CONFIG_NAMES if (folder / name).exists()), None)
    options = read_options(config) if config else None
    story = read_story((Settings.resolve(folder, options).story if options else ()) or [folder])
    plan = starter(folder, story, has_site=config is not None)

    files = plan.files
    if config:
        # The site has its settings and its pages; if it lacks the plugin, it has its own way to publish too.
        files = {
            n: text for n, text in files.items() if options and n != "mkdocs.yml" and not n.endswith(".md")
        }
    if Settings.resolve(folder, Options()).canon.name != DEFAULT_CANON:
        files = {name: text for name, text in files.items() if name != DEFAULT_CANON}
    kept = [name for name in files if os.path.lexists(folder / name)]
    written = [name for name in files if name not in kept]
    for name in written:
        write_text(folder / name, files[name])

    steps = []
    if config and not options:
        steps.append(
            f"Add this to {config.name}. If it has a list of plugins already, add just the last two lines to it.\n\n"
            f"plugins:\n  - search\n  - story-bible:\n      story: {plan.sources}\n\n"
            "Then run `storybible init` again if you want a canon file and the GitHub workflows."
        )
    if story.format == MANUSCRIPT and len({passage.file.parent for passage in story.passages.values()}) > 1:
        steps.append(
            f"If some of those folders hold notes, not chapters, list them under `leave_out:` in {DEFAULT_CANON}."
        )
    where = "" if folder == Path.cwd() else f" in {shown_path(folder)}"
    steps.append(f"Run `mkdocs serve`{where}, and open the address that it prints.")
    if files and ("requirements.txt" in kept or not requirement()):
        steps.append(
            "Before you publish on GitHub, see that requirements.txt says where to get this plugin:\n"
            f"   {requirement() or REQUIREMENT_FORM}"
        )

    if as_json:
        print_json({"title": story.title, "written": written, "kept": kept, "next": steps})
        return
    say(f"Found “{story.title}”: {counted(len(story.passages), 'passage')} in {plan.sources}.", bold=True)
    for name in files:
        say(f"  {'kept your' if name in kept else 'wrote'} {name}")
    say("\nNext:", bold=True)
    for number, step in enumerate(steps, 1):
        say(f"{number}. {step}")
