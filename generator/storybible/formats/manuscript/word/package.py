"""The XML parts of a .docx archive, with limits that are checked before anything is parsed."""

from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from storybible.errors import StoryBibleError
from storybible.files.text import MAX_FILE_BYTES

MAX_PARAGRAPHS = 200_000
MAX_TAGS = 5_000_000

_PARAGRAPH_TAGS = (b"<w:p>", b"<w:p ", b"<w:p/")
_OFF = ("0", "false", "off")


class Parts(NamedTuple):
    """A part that the archive lacks is an empty element. Tags have no namespace: see `_without_namespaces`."""

    document: Element
    styles: Element
    numbering: Element
    footnotes: Element
    endnotes: Element


def read_parts(archive_bytes: bytes) -> Parts:
    with ZipFile(BytesIO(archive_bytes)) as archive:
        members = {member.filename.replace("\\", "/").lower(): member for member in archive.infolist()}
        # Word Online calls the main part document2.xml.
        main = min(name for name in members if name.startswith("word/document") and name.endswith(".xml"))
        wanted = [members.get(name) for name in (main, *(f"word/{part}.xml" for part in Parts._fields[1:]))]
        _refuse_past(MAX_FILE_BYTES // 2**20, "MB", sum(part.file_size for part in wanted if part) / 2**20)
        parts = [archive.read(part) if part else b"<none/>" for part in wanted]
    _refuse_past(MAX_PARAGRAPHS, "paragraphs", sum(p.count(tag) for p in parts for tag in _PARAGRAPH_TAGS))
    _refuse_past(MAX_TAGS, "formatting marks", sum(part.count(b"<") for part in parts))
    return Parts(*(_without_namespaces(fromstring(part)) for part in parts))


def value(element: Element | None, attribute: str = "val") -> str:
    values = element.attrib.items() if element is not None else ()
    return next((text for key, text in values if key.endswith(f"}}{attribute}")), "")


def is_on(element: Element) -> bool:
    return value(element) not in _OFF


def _refuse_past(limit: int, unit: str, amount: float) -> None:
    if amount > limit:
        problem = f"Its text is larger than the limit of {limit:,} {unit}."
        raise StoryBibleError(problem, remedy="Split it into smaller files.")


def _without_namespaces(root: Element) -> Element:
    """Transitional and Strict documents differ in their namespaces, and not in the local names that we read."""
    local: dict[str, str] = {}
    for element in root.iter():
        element.tag = local.get(element.tag) or local.setdefault(element.tag, element.tag.rpartition("}")[2])
    return root
