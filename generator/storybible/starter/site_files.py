"""The files that turn a folder with a story in it into a site."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from string import Template

from storybible.formats.registry import is_linear
from storybible.settings import DEFAULT_CANON
from storybible.site.markup import text
from storybible.site.templates import BUNDLED
from storybible.starter.sources import Sources
from storybible.story.model import UNTITLED


@dataclass(frozen=True)
class Starter:
    """`setting` is the value for `story:`, as YAML, and `cache_line` any line after it. `files` are by path."""

    title: str
    setting: str
    cache_line: str
    site_dir: str
    files: dict[str, str]


def starter(folder: Path, sources: Sources, cache: str | None) -> Starter:
    is_named_after_a_folder = (
        is_linear(sources.story) and sources.story.title in sources.taken[0].parent.parts
    )
    title = folder.name if sources.story.title == UNTITLED or is_named_after_a_folder else sources.story.title
    # MkDocs publishes all of docs_dir and empties site_dir, so neither may be an existing folder.
    taken = {path.name.casefold() for path in folder.iterdir()}
    pages, built = _free_name("docs", "bible-pages", taken), _free_name("site", "built-site", taken)
    setting = json.dumps(sources.setting if sources.setting[1:] else sources.setting[0], ensure_ascii=False)
    # Themes print the site's name as it is, so it must hold no tag and close no attribute.
    site_name = json.dumps(title.translate(str.maketrans('<>"', "‹›”")), ensure_ascii=False)
    cache_line = f"\n      cache: {json.dumps(cache, ensure_ascii=False)}" if cache else ""
    files = {
        "mkdocs.yml": _fill(
            "mkdocs.yml", title=site_name, pages=pages, built=built, story=setting + cache_line
        ),
        f"{pages}/index.md": _fill("index.md", title=text(title)),
        DEFAULT_CANON: _fill("canon.yml"),
    }
    return Starter(title, setting, cache_line, built, files)


def _free_name(usual: str, other: str, taken: Collection[str]) -> str:
    return next(
        name for name in chain([usual, other], (f"{other}-{n}" for n in count(2))) if name not in taken
    )


def _fill(name: str, **values: str) -> str:
    return Template((BUNDLED / "starter" / name).read_text(encoding="utf-8")).substitute(values)
