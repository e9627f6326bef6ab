"""Text files in whatever encoding an editor chose, and writes that cannot half-happen."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from storybible.errors import StoryBibleError

MAX_FILE_BYTES = 100 * 1024 * 1024

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE_BYTES = 4096
_SAVE_AS_UTF8 = "Open it in your editor and save it as UTF-8 text."
_NON_ASCII = re.compile(rb"[\x80-\xff]")
_NON_ASCII_RUN = re.compile(rb"[\x80-\xff]{4,}")
# Mac OS Roman keeps its accented letters where Windows-1252 has nothing, or has rare punctuation.
_MAC_ROMAN = re.compile(rb"[\x81\x8d\x8f\x90\x9d]|[a-z][\x87-\x89\x8e\x9f\xd5][a-z\s]|\s\xd2[A-Za-z]")


def read_text(path: Path) -> str:
    """Read a file as composed Unicode with plain line feeds."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise StoryBibleError(
                f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.",
                remedy="Split it into smaller files.",
                file=path,
            )
        raw = path.read_bytes()
    except OSError as error:
        raise StoryBibleError(
            f"The file cannot be opened ({error.strerror}).",
            remedy="Check its name, and that you are allowed to read it.",
            file=path,
        ) from error
    text = _decode(raw, path).lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        raise StoryBibleError("This is not a text file.", remedy=_SAVE_AS_UTF8, file=path)
    return unicodedata.normalize("NFC", re.sub(r"\r\r?\n|\r", "\n", text))


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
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


def _decode(raw: bytes, path: Path) -> str:
    encoding = _declared_encoding(raw)
    try:
        return raw.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        # Valid accents before the bad byte mean damaged UTF-8; another encoding would garble them.
        legacy = None if encoding or not raw[: error.start].isascii() else _decode_legacy(raw)
        if legacy is not None:
            return legacy
        raise StoryBibleError(
            "A character here is damaged, or in an encoding that cannot be told.",
            remedy=_SAVE_AS_UTF8,
            file=path,
            line=raw.count(b"\n", 0, error.start) + 1,
        ) from error


def _declared_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    sample = raw[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_legacy(raw: bytes) -> str | None:
    # Western text has an accent here and there; other alphabets fill whole words with high bytes.
    in_runs = sum(map(len, _NON_ASCII_RUN.findall(raw)))
    if in_runs * 3 < len(_NON_ASCII.findall(raw)):
        return raw.decode("mac-roman" if _MAC_ROMAN.search(raw) else "cp1252")
    from charset_normalizer import from_bytes

    guess = from_bytes(raw).best()
    return None if guess is None else str(guess)
