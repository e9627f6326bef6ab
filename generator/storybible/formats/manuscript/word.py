"""The paragraphs of a Word document, with its tracked changes accepted and its comments and hidden text left out."""

import zipfile
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from storybible.errors import StoryBibleError
from storybible.files.text import MAX_FILE_BYTES, read_bytes, tidied
from storybible.formats.manuscript.hidden_text import without_hidden_text
from storybible.memo import memoize

LINE_BREAK = "\u2028"
"""Stands for a new line within a paragraph."""
TITLE_LEVEL = 6

_STYLES = "\n".join(
    (
        f"p[style-name='Title'] => h{TITLE_LEVEL}:fresh",
        "p[style-name='Heading 6'] => p:fresh",
        "p[style-name^='toc '] => !",
        "p[style-name='TOC Heading'] => !",
    )
)


class Paragraph(NamedTuple):
    """`level` is that of its heading style, or 0."""

    text: str
    level: int


def read_paragraphs(file: Path) -> list[Paragraph]:
    # Pictures can make the file far larger than its text, which is what the limit is for.
    document = read_bytes(file, is_limited=False)
    try:
        with zipfile.ZipFile(BytesIO(document)) as archive:
            size = sum(
                part.file_size for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))
            )
        if size > MAX_FILE_BYTES:
            problem = f"Its text is larger than the limit of {MAX_FILE_BYTES // 2**20} MB."
            raise StoryBibleError(problem, remedy="Split it into smaller files.", file=file)
        html = _as_html(document)
    except StoryBibleError:
        raise
    except Exception as error:  # A damaged archive can fail in any part of the library.
        raise StoryBibleError(
            "This cannot be opened as a Word document. It may be damaged, or have a password.",
            remedy="Open it in Word, and save it again as a .docx file with no password.",
            file=file,
        ) from error
    parser = _Paragraphs()
    parser.feed(html)
    texts = ((tidied("".join(pieces)).replace("\n", " ").strip(), level) for pieces, level in parser.found)
    return [Paragraph(text, level) for text, level in texts if text]


@memoize
def _as_html(document: bytes) -> str:
    # Imported here, as few builds need it.
    import mammoth

    options = {"style_map": _STYLES, "include_embedded_style_map": False, "convert_image": lambda _: []}
    return str(mammoth.convert_to_html(BytesIO(without_hidden_text(document)), **options).value)


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[list[str], int]] = [([], 0)]
        self._is_in_a_mark = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li") or (tag[0] == "h" and tag[1:].isdigit()):
            self.found.append(([], int(tag[1]) if tag[0] == "h" else 0))
        elif tag == "br":
            self.handle_data(LINE_BREAK)
        elif tag == "a":
            self._is_in_a_mark = (dict(attrs).get("href") or "").startswith(("#footnote-", "#endnote-"))

    def handle_endtag(self, tag: str) -> None:
        self._is_in_a_mark &= tag != "a"

    def handle_data(self, data: str) -> None:
        if not self._is_in_a_mark:
            self.found[-1][0].append(data)
