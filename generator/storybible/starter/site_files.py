"""The files that turn a folder with a story in it into a site."""

import json
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from string import Template

from storybible.settings import DEFAULT_CANON
from storybible.site.markup import text
from storybible.site.templates import BUNDLED
from storybible.story.formats.registry import SUFFIXES_OF_PARTS, story_files
from storybible.story.model import UNTITLED, Story


@dataclass(frozen=True)
class Starter:
    """`sources` is the value for `story:`, as YAML, and `cache_line` any line after it. `files` are by path."""

    sources: str
    cache_line: str
    files: dict[str, str]


def starter(folder: Path, story: Story, cache: str | None, *, has_site: bool) -> Starter:
    sources = _sources(folder, story_files(folder))
    title = folder.name if story.title == UNTITLED else story.title
    # Many stories keep their published game in docs/, where MkDocs would take it for the home page.
    pages = "bible-pages" if "docs/" in sources or (folder / "docs/index.html").exists() else "docs"
    # A build empties its folder, so it gets one that is not there yet, in any letter case, or that is its own.
    taken = {p.name.casefold() for p in folder.iterdir() if not (has_site and (p / "sitemap.xml").exists())}
    built = next(
        n for n in chain(["site", "built-site"], (f"built-site-{n}" for n in count(2))) if n not in taken
    )
    setting = json.dumps(sources[0] if len(sources) == 1 else sources, ensure_ascii=False)
    # Themes print the site's name as it is, so it must hold no tag and close no attribute.
    site_name = json.dumps(title.translate(str.maketrans('<>"', "‹›”")), ensure_ascii=False)
    cache_line = f"\n      cache: {json.dumps(cache, ensure_ascii=False)}" if cache else ""
    files = {
        "mkdocs.yml": _fill(
            "mkdocs.yml", title=site_name, pages=pages, built=built, story=setting + cache_line
        ),
        f"{pages}/index.md": _fill("index.md", title=text(title)),
        DEFAULT_CANON: _fill("canon.yml"),
        ".gitignore": f"/{built}/\n/.venv/\n.*.lock\n.*.journal\n*.backup.json\n",
    }
    return Starter(setting, cache_line, files)


def _sources(folder: Path, files: list[Path]) -> list[str]:
    """Name the story by its top folders and by patterns, so that files written later are read too."""
    return list(dict.fromkeys(_source(file.relative_to(folder)) for file in files))


def _source(file: Path) -> str:
    if len(file.parts) > 1:
        return f"{file.parts[0]}/"
    return f"*{file.suffix.lower()}" if file.suffix.lower() in SUFFIXES_OF_PARTS else file.name


def _fill(name: str, **values: str) -> str:
    return Template((BUNDLED / "starter" / name).read_text(encoding="utf-8")).substitute(values)
