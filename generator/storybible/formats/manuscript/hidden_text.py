"""Removing the text that Word formats as hidden, which mammoth would convert like any other."""

from io import BytesIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

_STYLES = "word/styles.xml"
_OFF = ("0", "false", "off")


def without_hidden_text(document: bytes) -> bytes:
    with ZipFile(BytesIO(document)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))}
    if not any(b"vanish" in part for part in parts.values()):
        return document
    styles = _hidden_styles(parts.get(_STYLES, b"<styles/>"))
    with ZipFile(shown := BytesIO(), "w") as archive:
        for name, part in parts.items():
            has_text = name.startswith("word/") and name.endswith(".xml") and name != _STYLES
            archive.writestr(name, _without_hidden_runs(part, styles) if has_text else part)
    return shown.getvalue()


def _without_hidden_runs(part: bytes, styles: dict[str, bool]) -> bytes:
    """A run's own formatting wins over its character style, and that over its paragraph's style."""
    root = ElementTree.fromstring(part)
    for paragraph in root.findall(".//{*}p"):
        inherited = styles.get(_value(paragraph.find("{*}pPr/{*}pStyle")), False)
        for run in paragraph.findall(".//{*}r"):
            own = _is_hidden(run)
            if own or (own is None and styles.get(_value(run.find("{*}rPr/{*}rStyle")), inherited)):
                # The marks that open and close a field must stay in pairs.
                run[:] = run.findall("{*}fldChar")
    return bytes(ElementTree.tostring(root, encoding="utf-8"))


def _hidden_styles(part: bytes) -> dict[str, bool]:
    """Return, by id, each style that says whether its text is hidden, itself or through one that it is based on."""
    styles = {_value(style, "styleId"): style for style in ElementTree.fromstring(part).findall("{*}style")}
    found = {}
    for name in styles:
        base, seen = name, set[str]()
        while base in styles and base not in seen and _is_hidden(styles[base]) is None:
            seen.add(base)
            base = _value(styles[base].find("{*}basedOn"))
        if base in styles and (is_hidden := _is_hidden(styles[base])) is not None:
            found[name] = is_hidden
    return found


def _is_hidden(element: Element) -> bool | None:
    mark = element.find("{*}rPr/{*}vanish")
    return None if mark is None else _value(mark) not in _OFF


def _value(element: Element | None, attribute: str = "val") -> str:
    values = element.attrib.items() if element is not None else ()
    return next((value for key, value in values if key.endswith(f"}}{attribute}")), "")
