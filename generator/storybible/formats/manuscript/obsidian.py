"""What Obsidian adds to Markdown, and the folder in which a vault keeps its templates."""

import re
from contextlib import suppress
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.files.documents import parse_json
from storybible.files.text import read_text

_UNSEEN = re.compile(
    r"!\[\[[^\[\]\n]*+\]\]"
    r"|(?<!\S)\^[A-Za-z0-9-]++[ \t]*+$"
    r"|(?<=>)[ \t]?\[![\w-]++\][+-]?"
    r"|^(?:#[^\W\d][\w/-]*+[ \t]*+)++$",
    re.M,
)
_LINK = re.compile(r"\[\[([^\[\]\n|]*+)(?:\|([^\[\]\n]*+))?\]\]")
_TAG = re.compile(r"(?<![^\s\[,%])#([^\W\d][\w/-]*+)")
_HIGHLIGHT = re.compile(r"(?<!=)==(?=[^\s=])([^=\n]++)==")
_PLACEHOLDER = re.compile(r"\{\{[^{}\n]*+\}\}|<%[^%\n]*+%>")
_TEMPLATE_SETTINGS = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}


def words_only(text: str) -> str:
    """Drop embeds, block ids and tags, and replace each wikilink by its text. Line numbers are preserved."""
    text = _UNSEEN.sub("", text)
    return _HIGHLIGHT.sub(r"\1", _LINK.sub(_shown, text))


def typed_tags(text: str) -> list[tuple[int, str]]:
    """Return each #tag with the index of its line."""
    return [(number, tag) for number, line in enumerate(text.split("\n")) for tag in _TAG.findall(line)]


def without_placeholders(front_matter: str) -> str:
    """`{{date}}` is filled in when a template is used. Until then it is not YAML."""
    return _PLACEHOLDER.sub("", front_matter)


def without_templates(files: list[Path]) -> list[Path]:
    folders = _template_folders(files)
    return [file for file in files if folders.isdisjoint(file.parents)]


def _template_folders(files: list[Path]) -> set[Path]:
    vaults = {folder for file in files for folder in file.parents}
    found = set[Path]()
    for vault in (folder for folder in vaults if (folder / ".obsidian").is_dir()):
        found.update(folder for folder in vault.iterdir() if folder.name.casefold().strip("_") == "templates")
        for name, key in _TEMPLATE_SETTINGS.items():
            file = vault / ".obsidian" / name
            with suppress(StoryBibleError):
                settings = parse_json(read_text(file), file, remedy="").data
                if isinstance(settings, dict) and (folder := str(settings.get(key) or "").strip("/")):
                    found.add(vault / folder)
    return found


def _shown(link: re.Match[str]) -> str:
    note, _, part = link[1].rstrip("\\").partition("#")
    return (link[2] or "").rpartition("|")[2] or note.rpartition("/")[2] or part.lstrip("^")
