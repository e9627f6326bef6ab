"""Turning chapters into passages of plain prose."""

import html
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import pairwise
from typing import NamedTuple

from storybible.errors import has_paragraphs
from storybible.formats.manuscript.divisions import ends_a_sentence
from storybible.formats.manuscript.markdown import is_scene_break, parse
from storybible.formats.manuscript.paragraphs import LINE_BREAK, SCENE_BREAK
from storybible.formats.raw import RawPassage, RawStory
from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.story.model import UNTITLED, Link, LinkKind, Passage, Story

# If no line is longer than this, the lines were wrapped by hand, and their ends mean nothing.
MAX_WRAPPED_LINE = 100
# So they were if this share of them carry on a sentence. An author who adds to a line seldom wraps it again.
MIN_RUN_ON_SHARE = 0.25

_UNSEEN_HTML = re.compile(r"<(script|style|svg)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.I | re.S)
_UNPRINTED = re.compile(r"[\u00ad\u2060\ufeff]|(?<=[\0-\u052f])\u200b")
_CELL_EDGES = {"tr_open": "\n", "th_close": " ", "td_close": " "}
# Fenced blocks that a plugin or a converter runs, and that a reader never sees as text.
_QUERY = re.compile(
    r"\s*(?:\{|(?:dataview\w*|query|tasks|base|mermaid|meta-bind|button|toc|chart|leaflet)\b)"
)
_BREAKING_TAG = re.compile(r"</?(?:br|p|div|li|tr|td|th|h\d)\b", re.I)


class Prose(NamedTuple):
    """`marks` pair the offset at which each line begins with its number. `breaks` are the offsets of new scenes."""

    text: str
    marks: tuple[tuple[int, int], ...]
    breaks: tuple[int, ...]


def read_manuscript(raw: RawStory) -> Story:
    return Story(
        raw.title or UNTITLED,
        raw.start,
        raw.format,
        {chapter.name: _passage(chapter) for chapter in raw.passages},
        tuple(raw.findings),
        notes=tuple(raw.notes),
        remarks=tuple(raw.remarks),
        watched=tuple(dict.fromkeys(raw.watched)),
    )


def prose_of(chapter: RawPassage) -> Prose:
    """Return what a reader reads, with the footnotes last."""
    is_counted = has_paragraphs(chapter.file)
    read, first = _paragraphs if is_counted else _prose, chapter.text_line or chapter.line
    body = read(chapter.text)
    texts, marks = [body.text], [(offset, first + number) for offset, number in body.marks]
    offset = len(body.text)
    for line, typed in chapter.footnotes:
        if note := read(typed).text:
            marks.append((offset + 2, (marks[-1][1] + 1 if marks else first) if is_counted else line))
            texts.append(note)
            offset += len(note) + 2
    return Prose("\n\n".join(texts), tuple(marks), body.breaks)


def _passage(chapter: RawPassage) -> Passage:
    prose, marks, breaks = prose_of(chapter)
    links = tuple(Link(name, LinkKind.JUMP, "", chapter.line) for name in chapter.onward)
    ends = [*(offset for offset, _ in marks[1:]), len(prose)]
    secret = tuple(
        (at, end) for (at, line), end in zip(marks, ends, strict=False) if line in chapter.spoiler_lines
    )
    return Passage(
        chapter.name,
        "\n\n".join((chapter.text, *(text for _, text in chapter.footnotes))),
        prose,
        chapter.file,
        chapter.line,
        chapter.tags,
        links=links,
        line_marks=marks,
        spoiler_spans=secret,
        scene_breaks=breaks,
        book=chapter.book,
        part=chapter.part,
    )


@memoize
def _paragraphs(source: str) -> Prose:
    """Read Word or Scrivener, in which each line of the source is a paragraph, counted from 0."""
    typed = enumerate(filter(None, source.split("\n")))
    return _joined((number, "\n\n", text.replace(LINE_BREAK, "\n")) for number, text in typed)


@memoize
def _prose(source: str) -> Prose:
    """Read Markdown or plain text, counting lines from 0."""
    is_wrapped, lines, last = _is_wrapped(source), [], 0
    for line, pieces in grouped(_pieces(source)).items():
        if (text := "".join(pieces)).strip():
            joint = " " if is_wrapped and not pieces[0].startswith("\n") else "\n"
            lines.append((line, "\n\n" if last + 1 < line else joint, text))
            last = line
    return _joined(lines)


def _joined(lines: Iterable[tuple[int, str, str]]) -> Prose:
    """Each line comes with its number, and with the space that parts it from the one before."""
    prose, marks, breaks, is_new_scene = StringIO(), list[tuple[int, int]](), list[int](), False
    for number, joint, typed in lines:
        parts = _UNPRINTED.sub("", typed).split("\n")
        shown = "\n".join(" ".join(part.split()) for part in parts).strip()
        # A wrapped sentence may leave its last dash on a line of its own.
        if is_scene_break(shown) and (joint != " " or shown[2:]):
            is_new_scene = bool(marks)
        elif shown:
            prose.write("" if not marks else "\n\n" if is_new_scene else joint)
            breaks += [prose.tell()] * is_new_scene
            marks.append((prose.tell(), number))
            prose.write(shown)
            is_new_scene = False
    return Prose(prose.getvalue(), tuple(marks), tuple(breaks))


def _is_wrapped(source: str) -> bool:
    lines = source.split("\n")
    if "\n\n" not in source:
        return False
    if max(map(len, lines)) <= MAX_WRAPPED_LINE:
        return True
    run_on = sum(line[:1].islower() and before[-1:].isalpha() for before, line in pairwise(lines))
    return run_on > MIN_RUN_ON_SHARE * sum(map(bool, lines))


def _pieces(source: str) -> Iterator[tuple[int, str]]:
    """Yield what a reader sees, each piece with its line's number from 0. A list item or a row starts with "\\n"."""
    line, lines = 0, source.split("\n")
    for block, following in pairwise([*parse(source), None]):
        assert block is not None
        line = block.map[0] if block.map else line
        if block.type == "list_item_open":
            yield line, f"\n{'•' if block.markup in '*+' else block.info + block.markup} "
        elif block.type in _CELL_EDGES:
            yield line, _CELL_EDGES[block.type]
        elif block.type == "hr" or (block.type == "heading_open" and following and not following.content):
            yield line, SCENE_BREAK
        elif block.type == "heading_close" and block.markup == "-" and ends_a_sentence(lines[line]):
            yield line + 1, SCENE_BREAK
        elif block.type == "fence" and not _QUERY.match(block.info):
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
