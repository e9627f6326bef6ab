"""The files that turn a folder with a story in it into a site."""

import json
from dataclasses import dataclass
from importlib.metadata import distribution
from itertools import chain, count
from pathlib import Path
from string import Template

from storybible.settings import DEFAULT_CANON
from storybible.site.markup import text
from storybible.site.templates import BUNDLED
from storybible.story.formats.registry import SUFFIXES_OF_PARTS, story_files
from storybible.story.model import UNTITLED, Story

DISTRIBUTION = "mkdocs-story-bible"
REQUIREMENT_FORM = f"{DISTRIBUTION} @ git+https://github.com/OWNER/{DISTRIBUTION}"


@dataclass(frozen=True)
class Starter:
    """`sources` is the value for `story:`, as YAML. `files` maps a path in the folder to its text."""

    sources: str
    files: dict[str, str]


def starter(folder: Path, story: Story, *, has_site: bool) -> Starter:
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
    files = {
        "mkdocs.yml": _fill("mkdocs.yml", title=site_name, pages=pages, built=built, story=setting),
        f"{pages}/index.md": _fill("index.md", title=text(title)),
        DEFAULT_CANON: _fill("canon.yml"),
        "requirements.txt": f"# What GitHub installs to build the site.\n{requirement() or '# ' + REQUIREMENT_FORM}\n",
        ".gitignore": f"/{built}/\n/.venv/\n.*.lock\n.*.journal\n*.backup.json\n",
    }
    for workflow in sorted((BUNDLED / "workflows").iterdir()):
        files[f".github/workflows/{workflow.name}"] = workflow.read_text(encoding="utf-8")
    return Starter(setting, files)


def requirement() -> str | None:
    """Say how to install this very version elsewhere, if it came from somewhere that others can reach."""
    origin = json.loads(distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    if not origin.get("url", "").startswith("https://"):
        return None
    vcs = origin.get("vcs_info")
    return f"{DISTRIBUTION} @ " + (
        f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}" if vcs else origin["url"]
    )


def _sources(folder: Path, files: list[Path]) -> list[str]:
    """Name the story by its top folders and by patterns, so that files written later are read too."""
    return list(dict.fromkeys(_source(file.relative_to(folder)) for file in files))


def _source(file: Path) -> str:
    if len(file.parts) > 1:
        return f"{file.parts[0]}/"
    return f"*{file.suffix.lower()}" if file.suffix.lower() in SUFFIXES_OF_PARTS else file.name


def _fill(name: str, **values: str) -> str:
    return Template((BUNDLED / "starter" / name).read_text(encoding="utf-8")).substitute(values)
