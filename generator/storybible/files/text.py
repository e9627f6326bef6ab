"""Reads the author's files, in whatever encoding an editor chose."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from storybible.errors import StoryBibleError, translating_os_errors
from storybible.memo import memoize

MAX_FILE_BYTES = 100 * 1024 * 1024

# What editors save in. Left to consider every encoding, chardet takes curly quotes for rare letters.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("mac-roman", "iso8859-2", "koi8-r", "euc-jp", "gb18030", "big5hkscs"),
)
_CHECK_ACCESS = "Check its name, and that you are allowed to read it."
_SAVE_AS_UTF8 = "Open it in your editor and save it as UTF-8 text."

_opened: ContextVar[set[Path]] = ContextVar("opened")


@contextmanager
def recording_reads() -> Iterator[set[Path]]:
    """Collect each file that is opened within the block, even if it then cannot be read."""
    token = _opened.set(opened := set[Path]())
    try:
        yield opened
    finally:
        _opened.reset(token)


def read_bytes(path: Path, *, is_limited: bool = True) -> bytes:
    """All input is read through this, so that `recording_reads` can tell the write guard what not to replace."""
    _opened.get(set()).add(path)
    with translating_os_errors("The file cannot be opened", path, _CHECK_ACCESS):
        if is_limited and path.stat().st_size > MAX_FILE_BYTES:
            raise StoryBibleError(
                f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.",
                remedy="Split it into smaller files.",
                file=path,
            )
        return path.read_bytes()


def read_text(path: Path, *, is_limited: bool = True) -> str:
    return decode_text(read_bytes(path, is_limited=is_limited), path)


def decode_text(raw: bytes, path: Path) -> str:
    """Decode a file in any of the `ENCODINGS`. `path` is only for error messages."""
    try:
        text = tidied(_decode(raw).lstrip("\ufeff").removesuffix("\x1a"))
    except UnicodeDecodeError as error:
        problem = "A character here is damaged, or in an encoding that cannot be told."
        line = raw.count(b"\n", 0, error.start) + 1
        raise StoryBibleError(problem, remedy=_SAVE_AS_UTF8, file=path, line=line) from error
    if "\0" in text:
        raise StoryBibleError("This is not a text file.", remedy=_SAVE_AS_UTF8, file=path)
    return text


def _decode(raw: bytes) -> str:
    # UTF-16 without a byte-order mark can be valid UTF-8, but its null bytes give it away.
    if b"\0" not in raw:
        with suppress(UnicodeDecodeError):
            return raw.decode()
    return raw.decode(_detect_encoding(raw))


@memoize
def _detect_encoding(raw: bytes) -> str:
    import chardet  # Slow to import, and most projects are all UTF-8.

    found = chardet.detect(raw, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def tidied(text: str) -> str:
    """Normalise Unicode to NFC, and line endings to line feeds."""
    return unicodedata.normalize("NFC", re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text)
