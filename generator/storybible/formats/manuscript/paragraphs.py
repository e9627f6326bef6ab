"""What the readers of Word and Scrivener produce: a flat list of paragraphs, some of which are headings."""

from typing import NamedTuple

LINE_BREAK = "\u2028"
"""Stands for a new line within a paragraph."""
SCENE_BREAK = "* * *"


class Paragraph(NamedTuple):
    """`level` is its outline level, from 1; body text has 0.

    Attributes:
        label: The heading's title, if `text` is not that. A binder's titles are not printed.
    """

    text: str
    level: int = 0
    footnotes: tuple[str, ...] = ()
    label: str = ""


class ParagraphDocument(NamedTuple):
    paragraphs: list[Paragraph]
    title: str | None = None
