"""Text files in whatever encoding an editor chose, and writes that cannot half-happen."""

import os
import re
import unicodedata
from pathlib import Path

import chardet

from storybible.errors import StoryBibleError
from storybible.memory import remembered

MAX_FILE_BYTES = 100 * 1024 * 1024

# What editors save in. Left to consider every encoding, chardet takes curly quotes for rare letters.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("mac-roman", "iso8859-2", "koi8-r", "euc-jp", "gb18030", "big5hkscs"),
)
_SAVE_AS_UTF8 = "Open it in your editor and save it as UTF-8 text."


def read_text(path: Path) -> str:
    """Read a file in any of the `ENCODINGS`."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise StoryBibleError(
                f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.",
                remedy="Split it into smaller files.",
                file=path,
            )
        raw = path.read_bytes()
        text = _decoded(raw)
    except UnicodeDecodeError as error:
        problem = "A character here is damaged, or in an encoding that cannot be told."
        line = raw.count(b"\n", 0, error.start) + 1
        raise StoryBibleError(problem, remedy=_SAVE_AS_UTF8, file=path, line=line) from error
    except OSError as error:
        raise StoryBibleError(
            f"The file cannot be opened ({error.strerror}).",
            remedy="Check its name, and that you are allowed to read it.",
            file=path,
        ) from error
    if "\0" in text:
        raise StoryBibleError("This is not a text file.", remedy=_SAVE_AS_UTF8, file=path)
    return text


@remembered
def _decoded(raw: bytes) -> str:
    found = chardet.detect(raw, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS, compat_names=False)
    return tidied(raw.decode(found["encoding"] or "utf-8").lstrip("\ufeff").removesuffix("\x1a"))


def tidied(text: str) -> str:
    """Compose accents with their letters, and end every line with a plain line feed."""
    return unicodedata.normalize("NFC", re.sub(r"\r\r?\n|\r", "\n", text))


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StoryBibleError(
            f"The file could not be saved ({error.strerror}), and is as it was.",
            remedy="Check that the disk has room and that you may write there, then try again.",
            file=path,
        ) from error
