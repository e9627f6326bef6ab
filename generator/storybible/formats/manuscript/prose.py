"""Turning chapters into passages of plain prose."""

import html
import re
from collections.abc import Iterator
from io import StringIO
from itertools import accumulate, count, pairwise

from storybible.errors import has_paragraphs
from storybible.formats.manuscript.markdown import parse
from storybible.formats.manuscript.word import LINE_BREAK
from storybible.formats.raw import RawPassage, RawStory
from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.story.model import UNTITLED, Link, LinkKind, Passage, Story

# If no line is longer than this, the lines were wrapped by hand, and their ends mean nothing.
MAX_WRAPPED_LINE = 100
# So they were if this share of them carry on a sentence. An author who adds to a line seldom wraps it again.
MIN_RUN_ON_SHARE = 0.25

_UNSEEN_HTML = re.compile(r"<(script|style|svg)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.I | re.S)
_BREAKING_TAG = re.compile(r"</?(?:br|p|div|li|tr|td|th|h\d)\b", re.I)


def read_manuscript(raw: RawStory) -> Story:
    passages = {chapter.name: _passage(chapter) for chapter in raw.passages}
    return Story(raw.title or UNTITLED, raw.start, raw.format, passages, tuple(raw.findings))


def _passage(chapter: RawPassage) -> Passage:
    read = _paragraphs if has_paragraphs(chapter.file) else _prose
    prose, starts = read(chapter.text)
    marks = tuple((offset, (chapter.text_line or chapter.line) + number) for offset, number in starts)
    links = tuple(Link(name, LinkKind.JUMP, "", chapter.line) for name in chapter.onward)
    where = chapter.file, chapter.line
    ends = [*(offset for offset, _ in marks[1:]), len(prose)]
    secret = tuple(
        (at, end) for (at, line), end in zip(marks, ends, strict=False) if line in chapter.spoiler_lines
    )
    return Passage(
        chapter.name,
        chapter.text,
        prose,
        *where,
        chapter.tags,
        links=links,
        line_marks=marks,
        spoiler_spans=secret,
    )


def _paragraphs(source: str) -> tuple[str, tuple[tuple[int, int], ...]]:
    """Return the prose of a Word chapter, and the offset in it at which each paragraph begins."""
    typed = filter(None, source.split("\n"))
    texts = ["\n".join(" ".join(line.split()) for line in text.split(LINE_BREAK)) for text in typed]
    offsets = accumulate((len(text) + 2 for text in texts[:-1]), initial=0)
    return "\n\n".join(texts), tuple(zip(offsets, count(), strict=False))


@memoize
def _prose(source: str) -> tuple[str, tuple[tuple[int, int], ...]]:
    """Return the prose, and the offset in it at which each line begins, counting lines from 0."""
    is_wrapped = _is_wrapped(source)
    lines = grouped(_pieces(source))
    prose = StringIO()
    marks: list[tuple[int, int]] = []
    for line, pieces in lines.items():
        if shown := "\n".join(" ".join(part.split()) for part in "".join(pieces).split("\n")).strip():
            if marks and marks[-1][1] + 1 < line:
                prose.write("\n\n")
            elif marks:
                prose.write(" " if is_wrapped and not pieces[0].startswith("\n") else "\n")
            marks.append((prose.tell(), line))
            prose.write(shown)
    return prose.getvalue(), tuple(marks)


def _is_wrapped(source: str) -> bool:
    lines = source.split("\n")
    if "\n\n" not in source:
        return False
    if max(map(len, lines)) <= MAX_WRAPPED_LINE:
        return True
    run_on = sum(line[:1].islower() and before[-1:].isalpha() for before, line in pairwise(lines))
    return run_on > MIN_RUN_ON_SHARE * sum(map(bool, lines))


def _pieces(source: str) -> Iterator[tuple[int, str]]:
    """Yield what a reader sees, each piece with its line's number from 0. A list item starts with "\\n"."""
    for block in parse(source):
        line = block.map[0] if block.map else 0
        if block.type == "list_item_open":
            yield line, f"\n{'•' if block.markup in '*+' else block.info + block.markup} "
        elif block.type == "fence":
            yield from enumerate(block.content.split("\n")[:-1], line + 1)
        elif block.type == "html_block":
            yield from enumerate(html.unescape(_without_html(block.content)).rstrip().split("\n"), line)
        for part in block.children or ():
            if part.type in ("text", "code_inline"):
                yield line, part.content
            elif part.type == "html_inline" and _BREAKING_TAG.match(part.content):
                yield line, "\n"
            line += part.type in ("softbreak", "hardbreak") or part.content.count("\n")


def _without_html(text: str) -> str:
    """Drop tags and scripts, but none of their line feeds."""
    return _UNSEEN_HTML.sub(
        lambda tag: "\n" * tag[0].count("\n") or " " * bool(_BREAKING_TAG.match(tag[0])), text
    )
