"""The list of story formats, and what other packages may ask of it."""

from storybible.formats.format import Format
from storybible.formats.ink.format import INK
from storybible.formats.manuscript.format import MANUSCRIPT
from storybible.formats.twine.format import ALLPATHS, TWINE
from storybible.formats.unsupported import UNSUPPORTED
from storybible.formats.yarn.format import YARN
from storybible.story.model import Story

FORMATS = {format.name: format for format in (TWINE, INK, YARN, ALLPATHS, MANUSCRIPT)}
"""A file is offered to them in this order. A manuscript takes any plain text, so it comes last."""


def format_of(story: Story) -> Format:
    return next(format for format in FORMATS.values() if story.format in (format.name, *format.dialects))


def is_linear(story: Story) -> bool:
    """Tell whether a story is chapters in a row, with no links of its own."""
    return format_of(story).is_linear


def source_suffixes() -> set[str]:
    """Return the suffixes of files that could be taken for a part of a story."""
    return {suffix for format in FORMATS.values() for suffix in format.suffixes}


def document_suffixes() -> set[str]:
    """Return the suffixes that chapters and notes have, whether or not we can read them."""
    return set(UNSUPPORTED).union(*(format.suffixes for format in FORMATS.values() if format.is_linear))


def plain_document_suffixes() -> set[str]:
    """Return the suffixes of documents that are sniffed, so that a report of ours is not taken for a chapter."""
    return {suffix for format in FORMATS.values() if format.is_linear for suffix in format.sniffed_suffixes}


def noteworthy_suffixes() -> set[str]:
    """Return the suffixes of files that an author would expect to hear of, if they are not read."""
    return source_suffixes().union(UNSUPPORTED)
