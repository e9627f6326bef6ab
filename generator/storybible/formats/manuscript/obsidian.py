"""What Obsidian adds to Markdown, and the folder in which a vault keeps its templates."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.files.documents import parse_json
from storybible.files.text import read_text

_UNSEEN = re.compile(
    r"!\[\[[^\[\]\n]*+\]\]"
    r"|(?<!\S)\^[A-Za-z0-9-]++[ \t]*+$"
    r"|(?<=>)[ \t]?\[![\w-]++\][+-]?"
    r"|^(?:#[^\W\d][\w/-]*+[ \t]*+)++$"
    r"|^(?:[-*←→|·<> \t]*+\[\[[^\[\]\n]*+\]\]){2,}+[←→|·<> \t]*+$"
    r"|`\$?= ?[\w\[(][^`\n]*+`|<%[^%\n]*+%>",
    re.M,
)
# Dataview's fields: on a line of their own, or in brackets within one.
_FIELD = re.compile(
    r"^[-*> \t]*+(\w[\w -]{0,30}+)\**+::\**+(?: (.*+))?$"
    r"|\[(\w[\w -]{0,30}+):: ([^\[\]\n]*+)\]",
    re.M,
)
_PLUGIN_KEYS = ("excalidraw-plugin", "kanban-plugin")
_LINK = re.compile(r"\[\[([^\[\]\n|]*+)(?:\|([^\[\]\n]*+))?\]\]")
_TAG = re.compile(r"(?<![^\s\[,%])#([^\W\d][\w/-]*+)")
_HIGHLIGHT = re.compile(r"(?<!=)==(?=[^\s=])([^=\n]++)==")
_PLACEHOLDER = re.compile(r"\{\{[^{}\n]*+\}\}|<%[^%\n]*+%>")
_TEMPLATE_SETTINGS = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}


def words_only(text: str) -> str:
    """Drop embeds, ids, tags, fields and rows of links, and reduce wikilinks to their text. No line moves."""
    text = _UNSEEN.sub("", _FIELD.sub(lambda field: field[4] or "", text) if "::" in text else text)
    return _HIGHLIGHT.sub(r"\1", _LINK.sub(_shown, text))


def typed_tags(text: str) -> list[tuple[int, str]]:
    """Return each #tag with the index of its line."""
    return [(number, tag) for number, line in enumerate(text.split("\n")) for tag in _TAG.findall(line)]


def typed_fields(text: str) -> list[tuple[int, str, str]]:
    """Return each of Dataview's fields that has a value: the index of its line, its key and that value."""
    found = (
        (number, field) for number, line in enumerate(text.split("\n")) for field in _FIELD.findall(line)
    )
    return [(number, (a or c).strip(), (b or d).strip()) for number, (a, b, c, d) in found if b or d]


def is_a_plugins_data(keys: Collection[str]) -> bool:
    """Tell by its front matter whether a note is a drawing or a board."""
    return any(key in keys for key in _PLUGIN_KEYS)


def without_placeholders(front_matter: str) -> str:
    """`{{date}}` is filled in when a template is used. Until then it is not YAML."""
    return _PLACEHOLDER.sub("", front_matter)


def without_templates(files: list[Path]) -> list[Path]:
    folders = _template_folders(files)
    return [file for file in files if folders.isdisjoint(file.parents)]


def _vaults_of(files: list[Path]) -> set[Path]:
    folders = {folder for file in files for folder in file.parents}
    return {folder for folder in folders if (folder / ".obsidian").is_dir()}


def _template_folders(files: list[Path]) -> set[Path]:
    found = set[Path]()
    for vault in _vaults_of(files):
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
