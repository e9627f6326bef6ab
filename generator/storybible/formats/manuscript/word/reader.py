"""The paragraphs that Word shows, with tracked changes accepted, and no comments, hidden text or contents."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from storybible.errors import StoryBibleError
from storybible.files.text import read_bytes, tidied
from storybible.formats.manuscript.divisions import division, ends_a_sentence
from storybible.formats.manuscript.paragraphs import LINE_BREAK, Paragraph, ParagraphDocument
from storybible.formats.manuscript.word.numbering import Numbering
from storybible.formats.manuscript.word.package import Parts, read_parts, value
from storybible.formats.manuscript.word.styles import Styles, outline_level
from storybible.memo import memoize

_TITLE = -1
_PAGE_BREAK = "\f"
_CHARACTERS = {"tab": " ", "ptab": " ", "cr": LINE_BREAK, "noBreakHyphen": "-"}
# Properties, deletions, ruby's pronunciation, and the copy of a drawing that is kept for older programs.
_UNSHOWN = frozenset({"pPr", "rPr", "sdtPr", "del", "moveFrom", "rt", "Fallback"})
_NO_PROPERTIES = Element("pPr")


def read_word(file: Path) -> ParagraphDocument:
    # Pictures can make the file far larger than its text, which is what the limits are for.
    archive = read_bytes(file, is_limited=False)
    try:
        return _parse(archive)
    except StoryBibleError as error:
        raise StoryBibleError(error.problem, remedy=error.remedy, file=file) from error
    except Exception as error:  # zipfile, zlib and expat each have errors of their own for damage.
        raise StoryBibleError(
            "This cannot be opened as a Word document. It may be damaged, or have a password.",
            remedy="Open it in Word, and save it again as a .docx file with no password.",
            file=file,
        ) from error


@memoize
def _parse(archive: bytes) -> ParagraphDocument:
    parts = read_parts(archive)
    return _with_title(list(_Walker(parts).paragraphs(parts.document)))


def _with_title(paragraphs: list[Paragraph]) -> ParagraphDocument:
    """The Title style names the book. Where it is used again, each time over prose, it heads chapters."""
    titles = [at for at, paragraph in enumerate(paragraphs) if paragraph.level == _TITLE]
    ends = (at for at, each in enumerate(paragraphs) if not each.level and ends_a_sentence(each.text))
    first_prose = next(ends, len(paragraphs))
    headings = [at for at, paragraph in enumerate(paragraphs[:first_prose]) if paragraph.level]
    heads_chapters = any(at > first_prose for at in titles)
    front = [at for at in titles if at < first_prose and not (heads_chapters and at == headings[-1])]
    title = paragraphs[front[0]].text.replace(LINE_BREAK, " ") if front else None
    for at in titles:
        paragraphs[at] = Paragraph("") if at in front else paragraphs[at]._replace(level=1)
    return ParagraphDocument(paragraphs, title)


@dataclass
class _Line:
    """What has been gathered of one paragraph. `boxes` are the text boxes that are anchored in it."""

    style: str = ""
    pieces: list[str] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)


@dataclass
class _Field:
    """An open field. Its instruction comes first, and then the result that Word shows."""

    instruction: str = ""
    has_result: bool = False

    @property
    def is_shown(self) -> bool:
        return self.has_result and self.instruction.split()[:1] != ["TOC"]


class _Walker:
    def __init__(self, parts: Parts) -> None:
        self._styles, self._numbering = Styles(parts.styles), Numbering(parts.numbering)
        notes = (*parts.footnotes, *parts.endnotes)
        self._notes = {(f"{note.tag}Reference", value(note, "id")): note for note in notes}
        self._fields: list[_Field] = []

    def paragraphs(self, container: Element) -> Iterator[Paragraph]:
        line = _Line()
        for element in _paragraph_elements(container):
            found = element.find("pPr")
            properties = _NO_PROPERTIES if found is None else found
            line.style = value(properties.find("pStyle"))
            self._gather(element, line)
            if not _runs_on(properties):
                yield from self._finished(line, properties)
                line = _Line()
        yield from self._finished(line, _NO_PROPERTIES)

    def _finished(self, line: _Line, properties: Element) -> Iterator[Paragraph]:
        name = self._styles.name(line.style)
        if name.startswith("toc "):
            return
        own = properties.find("outlineLvl")
        level = self._styles.level(line.style) if own is None else outline_level(own)
        level = _TITLE if name == "title" else level
        pages = tidied("".join(line.pieces)).replace("\n", " ").split(_PAGE_BREAK)
        texts = [text for page in pages if (text := page.strip())]
        label = self._label(properties, line.style)
        if label and (level or ((numbered := division(label)) and numbered.word)):
            texts[:1] = [" ".join((label, *texts[:1]))]
        for at, text in enumerate(texts):
            yield Paragraph(text, 0 if at else level, () if at else tuple(line.footnotes))
        for box in line.boxes:
            yield from self.paragraphs(box)

    def _label(self, properties: Element, style: str) -> str:
        def setting(name: str) -> str:
            own = properties.find(f"numPr/{name}") if properties.find("numPr") is not None else None
            return value(self._styles.inherited(style, f"pPr/numPr/{name}") if own is None else own)

        list_id = setting("numId")
        return self._numbering.next_label(list_id, int(setting("ilvl") or 0)) if list_id else ""

    def _gather(self, parent: Element, line: _Line, *, is_hidden: bool = False) -> None:
        for element in parent:
            tag = element.tag
            if tag in _UNSHOWN:
                continue
            if tag == "r":
                self._gather(element, line, is_hidden=self._styles.is_hidden(element, line.style))
            elif tag in ("fldChar", "instrText"):
                self._track_field(element)
            elif is_hidden:
                continue
            elif tag == "txbxContent":
                line.boxes.append(element)
            elif len(element):
                self._gather(element, line)
            elif not self._fields or all(each.is_shown for each in self._fields):
                self._add(element, line)

    def _add(self, element: Element, line: _Line) -> None:
        if element.tag == "t":
            line.pieces.append(element.text or "")
        elif element.tag == "br":
            line.pieces.append(_PAGE_BREAK if value(element, "type") in ("page", "column") else LINE_BREAK)
        elif element.tag in _CHARACTERS:
            line.pieces.append(_CHARACTERS[element.tag])
        # Popped, so that a note which refers to itself is read once.
        elif (note := self._notes.pop((element.tag, value(element, "id")), None)) is not None:
            line.footnotes += [paragraph.text for paragraph in self.paragraphs(note)]

    def _track_field(self, element: Element) -> None:
        stage = value(element, "fldCharType")
        if stage == "begin":
            self._fields.append(_Field())
        elif self._fields and stage == "end":
            self._fields.pop()
        elif self._fields:
            self._fields[-1].instruction += element.text or ""
            self._fields[-1].has_result |= stage == "separate"


def _paragraph_elements(container: Element) -> Iterator[Element]:
    for element in container:
        if element.tag == "p":
            yield element
        elif element.tag not in _UNSHOWN and element.find("trPr/del") is None:
            yield from _paragraph_elements(element)


def _runs_on(properties: Element) -> bool:
    """Whether a paragraph is joined to the next: it is a drop cap, or its paragraph mark has been deleted."""
    if not len(properties):
        return False
    is_a_drop_cap = value(properties.find("framePr"), "dropCap") in ("drop", "margin")
    return is_a_drop_cap or any(mark.tag in ("del", "moveFrom") for mark in properties.iterfind("rPr/*"))
