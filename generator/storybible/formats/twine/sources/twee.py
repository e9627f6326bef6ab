"""Twee 1, 2 and 3. Where compilers disagree this follows Tweego, but reports a fault and reads on."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from storybible.errors import StoryBibleError
from storybible.files.documents import parse_json
from storybible.findings import kinds
from storybible.findings.model import Severity
from storybible.formats.raw import RawPassage, RawStory, trimmed
from storybible.memo import memoize

TWEE_SUFFIXES = (".twee", ".tw", ".twee2", ".tw2", ".twee3", ".tw3")

_HEADER = re.compile(r"\n\ufeff?::(.*)")
_PARTS = re.compile(
    r"(?P<name>(?:\\.?|[^\\\[{])*+)(?:\[(?P<tags>(?:\\.?|[^\\\]{])*+)(?P<closed>\])?)?(?P<rest>.*)"
)
_TWEE2_POSITION = re.compile(r"<-?[\d.]+, ?-?[\d.]+>$")
_TWEE2_START = re.compile(r"story_start_name\s*=\s*(['\"])(.+?)\1")
_UNTRIMMED = re.compile(r"\s*+((?:\s*+(?:\\.?|[^\s\\]))*+)")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED_COLONS = re.compile(r"^\\(?=\\*::)", re.M)
_STRAY_BRACKET = re.compile(r"(?<!\\)[\]}]")
_COMMENT_START = ("/*", "/%", "<!--", "//", "#")
_DATA_FIELD = r'"{}"\s*:\s*"([^"\\\n]*)"'


def looks_like_twee(text: str) -> bool:
    """Three colons do not count: they open a fenced div in pandoc's Markdown."""
    return bool(
        re.match(r"\s*::(?!:)", text) or re.search(r"^:: ?(?:Start|StoryData|StoryTitle)\b", text, re.M)
    )


def read_twee(text: str, file: Path) -> RawStory:
    story = RawStory(file)
    preamble, *parts = _HEADER.split(f"\n{text}")
    _check_preamble(preamble[1:], story)
    line = preamble.count("\n") + 1
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        name, tags = _read_header(header, story, line)
        source, text_line = trimmed(_ESCAPED_COLONS.sub("", body) if "\\" in body else body, line)
        _add(story, RawPassage(name, source, file, line, text_line, tags))
        line += body.count("\n") + 1
    return story


def _add(story: RawStory, passage: RawPassage) -> None:
    if passage.name == "StoryTitle":
        story.title = " ".join(passage.text.split())
    elif passage.name == "StoryData":
        _read_story_data(passage, story)
    else:
        if "twee2" in passage.tags and (start := _TWEE2_START.search(passage.text)):
            story.start = start[2]
        story.passages.append(passage)


def _check_preamble(preamble: str, story: RawStory) -> None:
    text, line = trimmed(preamble, 1)
    if any(map(str.isalpha, text)) and not text.startswith(_COMMENT_START):
        problem = "This text is in no passage, so no reader sees it."
        story.findings.append(
            kinds.STRAY_TEXT.finding(problem, None, story.file, line, subjects=[story.file.name])
        )


class _HeaderFault(NamedTuple):
    problem: str
    remedy: str = ""
    severity: Severity | None = None


def _read_header(header: str, story: RawStory, line: int) -> tuple[str, tuple[str, ...]]:
    name, tags, rest, fault = _header_parts(header)
    name = name or f"Untitled ({story.file.name}, line {line})"
    if fault:
        problem, remedy, severity = fault
        story.findings.append(
            kinds.BAD_HEADER.finding(
                f"The header of “{name}” {problem}.",
                name,
                story.file,
                line,
                subjects=filter(None, (name, rest)),
                remedy=remedy,
                severity=severity,
            )
        )
    return name, tags


@memoize
def _header_parts(header: str) -> tuple[str, tuple[str, ...], str, _HeaderFault | None]:
    """Return the name, the tags, the text after them, and what is wrong."""
    parts = _PARTS.match(_trim(_TWEE2_POSITION.sub("", _trim(header))))
    assert parts is not None
    name = _ESCAPE.sub(r"\1", _trim(parts["name"]))
    tags = tuple(_ESCAPE.sub(r"\1", tag) for tag in (parts["tags"] or "").split())
    rest = parts["rest"].strip()
    fault = None
    if not name:
        fault = _HeaderFault(
            "has no name", "Type one after the two colons, or a backslash before them if they are prose."
        )
    elif _STRAY_BRACKET.search(parts["name"]):
        fault = _HeaderFault("has a stray bracket in its name", "Remove it, or put a backslash before it.")
    elif parts["tags"] is not None and not parts["closed"]:
        fault = _HeaderFault("never closes its tags", "Add the ].")
    elif rest and not (rest.startswith("{") and rest.endswith("}")):
        fault = _HeaderFault(f"has “{rest[:40]}” left over")
    elif rest and not _is_json(rest):
        fault = _HeaderFault(
            "has a damaged {position}, which was ignored", "Mend or delete it.", Severity.MINOR
        )
    return name, tags, rest, fault


def _trim(text: str) -> str:
    """Trim white space, but not a space that has a backslash before it."""
    match = _UNTRIMMED.match(text)
    return match[1] if match else text


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _read_story_data(passage: RawPassage, story: RawStory) -> None:
    keys = ("start", "format", "ifid")
    remedy = kinds.BAD_STORY_DATA.remedy
    try:
        document = parse_json(passage.text, story.file, remedy=remedy, first_line=passage.text_line or 1)
        data = document.data if isinstance(document.data, dict) else {}
    except StoryBibleError as error:
        story.findings.append(
            kinds.BAD_STORY_DATA.finding(error.problem, None, story.file, error.line, remedy=error.remedy)
        )
        data = {key: m[1] for key in keys if (m := re.search(_DATA_FIELD.format(key), passage.text))}
    story.start, story.format, story.ifid = (
        v if isinstance(v := data.get(key), str) else None for key in keys
    )
