"""A Scrivener project, read in place. Versions 1 to 3 have the same binder, and keep their texts in two ways."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from storybible.errors import StoryBibleError
from storybible.files.text import read_bytes, tidied
from storybible.formats.manuscript.paragraphs import SCENE_BREAK, Paragraph, ParagraphDocument
from storybible.memo import memoize

LONGEST_TITLE_PAGE = 600
"""In characters."""

_REPAIR = "Open the project in Scrivener, wait for any syncing to finish, and save it again."
# striprtf reads a picture's bytes one at a time, and appends a link's address to its words.
_PICTURE_OR_ADDRESS = re.compile(rb"(?<![0-9a-fA-F\r\n])[0-9a-fA-F\r\n]{200,}+|HYPERLINK(?= *+\")")
_ANNOTATION = re.compile(r"\{\\Scrv_annot.*?(?:\\end_Scrv_annot\}|\Z)", re.S)
_FOOTNOTE = re.compile(r"\{\\Scrv_fn=(.*?)(?:\\end_Scrv_fn\}|\Z)")
# Style marks, linked pictures, and the placeholders that Compile fills in.
_MARK = re.compile(r"<!?\$[^<>\n]{1,200}+>|\{\$SCRImageLink[^{}\n]*+\}|\{\\Scrv_ps=|\\end_Scrv_ps\}")
_TITLE_PAGE_MARK = re.compile(r"<\$(?:projecttitle|fullname|author|surname|wc\d*)>", re.I)


class BinderEntry(NamedTuple):
    """`folders` are the titles of the items above it, outermost first."""

    item: Element
    folders: tuple[str, ...]

    @property
    def title(self) -> str:
        return " ".join((self.item.findtext("Title") or "").split())

    @property
    def is_compiled(self) -> bool:
        return self.item.findtext("MetaData/IncludeInCompile") == "Yes"


class ScrivenerProject:
    def __init__(self, file: Path) -> None:
        self.file = file
        try:
            self._root = fromstring(read_bytes(file))
        except (ParseError, LookupError, ValueError) as error:
            line = error.position[0] if isinstance(error, ParseError) else None
            problem = "The binder of this Scrivener project is damaged" + (
                f" on line {line}." if line else "."
            )
            raise StoryBibleError(problem, remedy=_REPAIR, file=file) from error
        self._is_by_uuid = (file.parent / "Files" / "Data").is_dir()
        self.text_folder = file.parent / "Files" / ("Data" if self._is_by_uuid else "Docs")

    def draft(self) -> ParagraphDocument:
        """Return what Compile would print. Each item is a heading at its depth in the binder."""
        draft = self._root.find("Binder/BinderItem[@Type='DraftFolder']")
        if draft is None or not self.text_folder.is_dir():
            problem = f"This Scrivener project has no {'Draft' if draft is None else 'Files'} folder."
            raise StoryBibleError(problem, remedy=_REPAIR, file=self.file)
        paragraphs: list[Paragraph] = []
        for entry in _entries(draft.findall("Children/BinderItem")):
            text = self._raw_text(entry) if entry.is_compiled else ""
            is_a_title_page = len(text) < LONGEST_TITLE_PAGE and _TITLE_PAGE_MARK.search(text)
            own = [] if is_a_title_page else list(_paragraphs(text))
            if own or entry.item.find("Children/BinderItem") is not None:
                label = entry.title or "Untitled"
                paragraphs += [Paragraph(SCENE_BREAK, len(entry.folders) + 1, label=label), *own]
        title = self._root.findtext("ProjectProperties/ProjectTitle") or self.file.stem
        return ParagraphDocument(paragraphs, title)

    def others(self) -> Iterator[BinderEntry]:
        """Yield the items that are neither compiled, nor templates, nor in the Trash."""
        templates = self._root.findtext("TemplateFolderUUID")
        for top in self._root.iterfind("Binder/BinderItem"):
            if top.get("Type") != "TrashFolder" and top.get("UUID", "") != templates:
                is_draft = top.get("Type") == "DraftFolder"
                yield from (entry for entry in _entries([top]) if not (is_draft and entry.is_compiled))

    def paragraphs_of(self, entry: BinderEntry) -> list[str]:
        return [paragraph.text for paragraph in _paragraphs(self._raw_text(entry))]

    def _raw_text(self, entry: BinderEntry) -> str:
        """An item that has never had any text has no file."""
        key = entry.item.get("UUID" if self._is_by_uuid else "ID", "")
        path = self.text_folder / (f"{key}/content.rtf" if self._is_by_uuid else f"{key}.rtf")
        if not (re.fullmatch(r"[\w-]{1,64}", key) and path.is_file()):
            return ""
        try:
            return _plain_text(read_bytes(path))
        except (ValueError, LookupError, TypeError, OverflowError) as error:
            problem = f"The text of “{entry.title}” is damaged."
            raise StoryBibleError(problem, remedy=_REPAIR, file=self.file) from error


def _entries(items: list[Element]) -> Iterator[BinderEntry]:
    waiting = [BinderEntry(item, ()) for item in reversed(items)]
    while waiting:
        yield (entry := waiting.pop())
        children = reversed(entry.item.findall("Children/BinderItem"))
        waiting += [BinderEntry(child, (*entry.folders, entry.title)) for child in children]


@memoize
def _plain_text(rtf: bytes) -> str:
    # Imported here, as few builds need it.
    from striprtf.striprtf import rtf_to_text

    source = _PICTURE_OR_ADDRESS.sub(b"", rtf).decode("cp1252", "replace")
    text: str = rtf_to_text(source)  # type: ignore[no-untyped-call]
    # RTF counts in UTF-16, so an emoji arrives as two surrogates.
    return tidied(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _paragraphs(text: str) -> Iterator[Paragraph]:
    for line in _MARK.sub("", _ANNOTATION.sub("", text)).split("\n"):
        if shown := _FOOTNOTE.sub("", line).strip():
            yield Paragraph(shown, footnotes=tuple(_FOOTNOTE.findall(line)))
