"""Files that may hold a story but that no format reads, and how to convert each."""

from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.formats.folders import SCRIVENER_SUFFIX

_WORD_PROCESSOR = "Save it from your word processor as a Word document (.docx), and name that file instead."
UNSUPPORTED = {
    ".tws": "In Twine 1, choose File › Export › Twee Source Code, and name that file instead.",
    ".zip": "Unzip it, and name the folder instead.",
    ".doc": "In Word, choose File › Save As › Word Document (.docx), and name that file instead.",
    SCRIVENER_SUFFIX: "In Scrivener, choose File › Compile, pick Word (.docx), and name that file instead.",
    **dict.fromkeys((".odt", ".rtf", ".pages", ".pdf", ".epub"), _WORD_PROCESSOR),
}


def refuse_unsupported(file: Path) -> None:
    if (suffix := file.suffix.lower()) in UNSUPPORTED:
        what = "A Scrivener project" if suffix == SCRIVENER_SUFFIX else f"A {suffix} file"
        raise StoryBibleError(f"{what} cannot be read.", remedy=UNSUPPORTED[suffix], file=file)
