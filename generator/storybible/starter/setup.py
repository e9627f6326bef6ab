"""Sets a folder up as a site, and says what is left for the author to do."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from storybible.errors import StoryBibleError, shown_path
from storybible.files.guard import NEW_FILE, save, unchanged
from storybible.files.ignores import IGNORE_FILE
from storybible.files.text import read_bytes
from storybible.formats.registry import is_linear
from storybible.project import read_optional_canon
from storybible.settings import (
    CONFIG_NAMES,
    DEFAULT_CANON,
    Audience,
    Options,
    Settings,
    read_options,
    read_site_dir,
)
from storybible.starter import gitignore
from storybible.starter.caches import caches_in
from storybible.starter.requirement import COPY_FOLDER, COPY_PATTERN
from storybible.starter.site_files import Starter, starter
from storybible.starter.sources import Sources, find_sources
from storybible.starter.workflows import Publishing, publishing
from storybible.wording import listed

_PAGES_IS_PUBLIC = "GitHub Pages is public, even if your repository is private"


@dataclass(frozen=True)
class Setup:
    """`files` are all that the site needs. Those that are not among the `written` were there already."""

    sources: Sources
    plan: Starter
    cache: str | None
    files: list[str]
    written: list[str]
    public: str
    steps: list[str]


def set_up(folder: Path, story: Sequence[str], *, copy: bool) -> Setup:
    """With no `story`, and none in the folder's config, it is looked for."""
    config = next((folder / name for name in CONFIG_NAMES if (folder / name).exists()), None)
    options = read_options(config) if config else None
    settings = Settings.resolve(folder, options or Options())
    if story and options:
        remedy = "Name the story there, under `story:`, and run `storybible init` without --story."
        raise StoryBibleError("This site is already set up.", remedy=remedy, file=config)
    named = Options(story=[Path(each).as_posix() for each in story]) if story else options
    sources = find_sources(folder, named, read_optional_canon(settings.canon))
    caches = [path.relative_to(folder).as_posix() for path in caches_in(folder) if path != settings.cache]
    cache = caches.pop() if len(caches) == 1 and not (options or settings.cache.exists()) else None
    plan = starter(folder, sources, cache)

    steps, github, files = [], Publishing(), dict[str, str | bytes]()
    if config and not options:
        # An existing site without the plugin has its own pages and publishing, so write nothing to it.
        steps.append(
            f"Add this to {config.name}. If it has a list of plugins already, add just the story-bible lines to it."
            f"\n\nplugins:\n  - search\n  - story-bible:\n      story: {plan.setting}{plan.cache_line}\n\n"
            "Then run `storybible init` again if you want a canon file and the GitHub workflows."
        )
    else:
        github = publishing(folder, has_site=config is not None, copy=copy)
        files = _files(folder, config, plan, github)
        if ignored := gitignore.ignored_among(folder, files):
            steps.append(
                f"Git ignores {listed(ignored)}, which GitHub needs. Change the line in {IGNORE_FILE} that says so."
            )
        lines = gitignore.wanted_lines(folder, read_site_dir(config) if config else plan.site_dir, files)
        if (content := gitignore.with_lines(folder, lines)) is None:
            steps.append(
                f"Git cannot read your {IGNORE_FILE}. Save it as UTF-8 text, and run `storybible init` again."
            )
        else:
            files[IGNORE_FILE] = content
    written = _write(folder, files, {*github.renewable, IGNORE_FILE})

    config_name = config.name if config else "mkdocs.yml"
    steps += _source_advice(sources, caches, settings, config_name)
    where = "" if folder == Path.cwd() else f" in {shown_path(folder)}"
    steps.append(f"Run `mkdocs serve`{where}, and open the address that it prints.")
    if github.files:
        steps.append(
            "To publish on GitHub, set Settings › Pages › Source to “GitHub Actions” there. Then commit your story "
            "and the files that were written, and push. Anyone who can open the repository can read all that "
            "you commit."
        )
    steps += github.advice
    return Setup(sources, plan, cache, list(files), written, _what_is_public(settings.options), steps)


def _source_advice(
    sources: Sources, unread_caches: list[str], settings: Settings, config_name: str
) -> Iterator[str]:
    if unread_caches:
        first = json.dumps(unread_caches[0], ensure_ascii=False)
        yield (
            f"The site will not read the facts in {listed(unread_caches)}. To use them in place of "
            f"{settings.options.cache}, put `cache: {first}` under `story-bible:` in {config_name}."
        )
    if sources.named_notes:
        yield (
            f"`story:` names {listed(sources.named_notes)}, which is therefore published as part of the story. "
            "If it holds notes or drafts, take it out of that list."
        )
    if sources.left or (is_linear(sources.story) and sources.taken[1:]):
        yield (
            f"Check the files above. To add one, name it under `story:` in {config_name}. "
            f"To take one out, list it under `leave_out:` in {settings.canon.name}."
        )


def _files(folder: Path, config: Path | None, plan: Starter, github: Publishing) -> dict[str, str | bytes]:
    files: dict[str, str | bytes] = {**plan.files, **github.files}
    if config:
        files = {
            name: text for name, text in files.items() if name != "mkdocs.yml" and not name.endswith(".md")
        }
    if Settings.resolve(folder, Options()).canon.name != DEFAULT_CANON:
        files.pop(DEFAULT_CANON, None)
    return files


def _what_is_public(options: Options) -> str:
    if options.audience is Audience.AUTHOR:
        return (
            f"{_PAGES_IS_PUBLIC}. With `audience: author`, a push publishes your whole text, spoilers and review "
            "pages. Delete that line to publish the readers' edition."
        )
    text = "its whole text" if options.full_text else "short quotes"
    return (
        f"{_PAGES_IS_PUBLIC}. A push publishes the story's names, facts, outline and {text}, "
        "but nothing from other files, no review pages, and no passage marked as a spoiler or a draft."
    )


def _write(folder: Path, files: dict[str, str | bytes], renewable: set[str]) -> list[str]:
    """Write each file that is missing, or is `renewable` and out of date. Return the names written."""
    written = []
    for name, content in files.items():
        path, wanted = folder / name, content if isinstance(content, bytes) else content.encode()
        before = read_bytes(path) if name in renewable and path.is_file() else None
        if not os.path.lexists(path) or before not in (None, wanted):
            save(path, wanted, NEW_FILE if before is None else unchanged(before))
            written.append(name)
            for earlier in path.parent.glob(COPY_PATTERN) if name.startswith(COPY_FOLDER) else ():
                if earlier != path:
                    earlier.unlink()
    return written
