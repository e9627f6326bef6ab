"""Resolving the formatting that says what a paragraph is, through the styles that it inherits from."""

import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

from storybible.formats.manuscript.word.package import is_on, value

BODY_TEXT = 9
"""The outline level, counted from 0, that means none."""

_HEADING = re.compile(r"heading ([1-9])")


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {value(style, "styleId"): style for style in part.iterfind("style")}
        self.inherited = cache(self._inherited)
        self.level = cache(self._level)

    def name(self, style_id: str) -> str:
        """A built-in style has an id in the user's language, and a name in English."""
        style = self._styles.get(style_id)
        return (value(style.find("name")) if style is not None else style_id).lower()

    def is_hidden(self, run: Element, paragraph_style: str) -> bool:
        """A run's own formatting wins over its character style, and that over its paragraph's style."""
        own = run.find("rPr")
        mark = own.find("vanish") if own is not None else None
        if mark is None and own is not None:
            mark = self.inherited(value(own.find("rStyle")), "rPr/vanish")
        if mark is None:
            mark = self.inherited(paragraph_style, "rPr/vanish")
        return mark is not None and is_on(mark)

    def _level(self, style_id: str) -> int:
        for name in self._lineage(style_id):
            style = self._styles.get(name)
            if style is not None and (level := style.find("pPr/outlineLvl")) is not None:
                return outline_level(level)
            if heading := _HEADING.fullmatch(self.name(name)):
                return int(heading[1])
        return 0

    def _inherited(self, style_id: str, path: str) -> Element | None:
        styles = (self._styles[name] for name in self._lineage(style_id) if name in self._styles)
        return next((found for style in styles if (found := style.find(path)) is not None), None)

    def _lineage(self, style_id: str) -> Iterator[str]:
        seen = set[str]()
        while style_id and style_id not in seen:
            yield style_id
            seen.add(style_id)
            style = self._styles.get(style_id)
            style_id = value(style.find("basedOn")) if style is not None else ""


def outline_level(mark: Element) -> int:
    return (int(value(mark) or 0) + 1) % (BODY_TEXT + 1)
