"""Files that may hold a story but that no format reads, and what to do with each."""

import re
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.formats.folders import MANUSKRIPT

_WORD_PROCESSOR = "Save it from your word processor as a Word document (.docx), and name that file instead."
_CONVERSIONS = {
    ".tws": "In Twine 1, choose File › Export › Twee Source Code, and name that file instead.",
    ".zip": "Unzip it, and name the folder instead.",
    ".doc": "In Word, choose File › Save As › Word Document (.docx), and name that file instead.",
    **dict.fromkeys((".odt", ".rtf", ".pages", ".pdf", ".epub"), _WORD_PROCESSOR),
}
_GAME = (
    "Of branching stories, Twine, ink and Yarn can be read. For a bible of one way through this game, save the text "
    "of a playthrough as a .txt file, and name that file instead."
)
_NOVELWRITER = (
    "a novelWriter project",
    "In novelWriter, choose Tools › Build Manuscript, build it as Markdown or Word, and name that file instead.",
)
_MANUSKRIPT = (
    "a Manuskript project",
    "In Manuskript, choose File › Compile, pick Markdown, and name that file instead.",
)
_TOOLS = {
    ".nwx": _NOVELWRITER,
    ".nwd": _NOVELWRITER,
    ".msk": _MANUSKRIPT,
    ".rpy": ("a Ren'Py game", _GAME),
    ".fountain": (
        "a Fountain screenplay",
        "Export it from your screenwriting program as Word or plain text, and name that file instead.",
    ),
}
UNSUPPORTED = frozenset({*_CONVERSIONS, *_TOOLS})

# Each command as ChoiceScript writes it, so that a line of prose in *emphasis* is not taken for one.
_CHOICESCRIPT = re.compile(
    r"^[ \t]*+\*(?:(?:fake_choice|choice|scene_list|stat_chart|finish|ending|page_break|line_break)[ \t]*+$"
    r"|(?:goto|goto_scene|gosub|gosub_scene|label|create|temp|set) \w++(?: [^*\n]*+)?$)",
    re.M,
)
_FEWEST_COMMANDS = 2


class OtherToolError(StoryBibleError):
    """The file belongs to another tool's project, so the documents beside it may be only its notes."""


def refuse_unsupported(file: Path) -> None:
    suffix = file.suffix.lower()
    if suffix in _CONVERSIONS:
        raise StoryBibleError(f"A {suffix} file cannot be read.", remedy=_CONVERSIONS[suffix], file=file)
    if tool := _MANUSKRIPT if file.name == MANUSKRIPT else _TOOLS.get(suffix):
        raise _other_tool(file, *tool)


def refuse_choicescript(file: Path, text: str) -> None:
    """Its scenes are .txt files, so only their commands tell them from chapters."""
    commands = _CHOICESCRIPT.findall(text) if file.suffix.lower() == ".txt" else []
    if len(commands) >= _FEWEST_COMMANDS or (commands and file.with_name("startup.txt").is_file()):
        raise _other_tool(file, "a ChoiceScript game", _GAME)


def _other_tool(file: Path, what: str, remedy: str) -> OtherToolError:
    return OtherToolError(f"This belongs to {what}, which cannot be read.", remedy=remedy, file=file)
