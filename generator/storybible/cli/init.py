"""`storybible init`"""

import json
import os
from pathlib import Path

import click

from storybible.cli.common import Command, json_option, print_json, say
from storybible.errors import shown_path
from storybible.files.text import write_bytes
from storybible.settings import CONFIG_NAMES, DEFAULT_CANON, Options, Settings, read_options
from storybible.starter.caches import caches_in
from storybible.starter.installing import COPY_FOLDER, COPY_PATTERN
from storybible.starter.publishing import Publishing, publishing
from storybible.starter.site_files import starter
from storybible.story.formats.manuscript.chapters import MANUSCRIPT
from storybible.story.formats.registry import read_story
from storybible.wording import counted, listed


@click.command("init", cls=Command)
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--copy", is_flag=True, help="Put a copy of the plugin in DIR for GitHub, even if it has an address."
)
@json_option
def command(folder: Path, copy: bool, as_json: bool) -> None:
    """Find the story in DIR, or here, and write the files that make a site of it. Nothing of yours is overwritten."""
    folder = folder.resolve()
    config = next((folder / name for name in CONFIG_NAMES if (folder / name).exists()), None)
    options = read_options(config) if config else None
    settings = Settings.resolve(folder, options or Options())
    story = read_story((settings.story if options else ()) or [folder])
    caches = [path.relative_to(folder).as_posix() for path in caches_in(folder) if path != settings.cache]
    cache = caches.pop() if len(caches) == 1 and not (options or settings.cache.exists()) else None
    plan = starter(folder, story, cache, has_site=config is not None)

    # A site has its settings and its pages; if it lacks the plugin, it has its own way to publish too.
    is_only_advised = bool(config and not options)
    github = Publishing() if is_only_advised else publishing(folder, has_site=config is not None, copy=copy)
    files: dict[str, str | bytes] = {} if is_only_advised else {**plan.files, **github.files}
    if config:
        files = {
            name: text for name, text in files.items() if name != "mkdocs.yml" and not name.endswith(".md")
        }
    if Settings.resolve(folder, Options()).canon.name != DEFAULT_CANON:
        files.pop(DEFAULT_CANON, None)
    written = _write(folder, files, github.renewable)
    kept = [name for name in files if name not in written]

    steps = []
    if config and not options:
        steps.append(
            f"Add this to {config.name}. If it has a list of plugins already, add just the story-bible lines to it."
            f"\n\nplugins:\n  - search\n  - story-bible:\n      story: {plan.sources}{plan.cache_line}\n\n"
            "Then run `storybible init` again if you want a canon file and the GitHub workflows."
        )
    if caches:
        steps.append(
            f"The site will not read the facts in {listed(caches)}. To use them in place of "
            f"{settings.options.cache}, put `cache: {json.dumps(caches[0], ensure_ascii=False)}` under `story-bible:` "
            f"in {config.name if config else 'mkdocs.yml'}."
        )
    if story.format == MANUSCRIPT and len({passage.file.parent for passage in story.passages.values()}) > 1:
        steps.append(
            f"If some of those folders hold notes, not chapters, list them under `leave_out:` in {DEFAULT_CANON}."
        )
    where = "" if folder == Path.cwd() else f" in {shown_path(folder)}"
    steps.append(f"Run `mkdocs serve`{where}, and open the address that it prints.")
    if github.files:
        steps.append(
            "To publish on GitHub, set Settings › Pages › Source to “GitHub Actions” there. Then commit your story "
            "and all the files above, and push."
        )
    steps += github.advice

    if as_json:
        print_json({"title": story.title, "written": written, "kept": kept, "cache": cache, "next": steps})
        return
    say(f"Found “{story.title}”: {counted(len(story.passages), 'passage')} in {plan.sources}.", bold=True)
    if cache:
        say(f"Its facts are in {cache}.", bold=True)
    for name in files:
        purpose = " (a copy of this plugin, for GitHub to install)" * name.startswith(COPY_FOLDER)
        say(f"  {'kept your' if name in kept else 'wrote'} {name}{purpose}")
    say("\nNext:", bold=True)
    for number, step in enumerate(steps, 1):
        say(f"{number}. {step}")


def _write(folder: Path, files: dict[str, str | bytes], renewable: set[str]) -> list[str]:
    """Write what is missing, and what is `renewable` and out of date. Return the names of both."""
    written = []
    for name, content in files.items():
        path, wanted = folder / name, content if isinstance(content, bytes) else content.encode()
        if not os.path.lexists(path) or (name in renewable and path.read_bytes() != wanted):
            write_bytes(path, wanted)
            written.append(name)
            for earlier in path.parent.glob(COPY_PATTERN) if name.startswith(COPY_FOLDER) else ():
                if earlier != path:
                    earlier.unlink()
    return written
