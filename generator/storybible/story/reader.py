"""Reading a story from its files."""

import re
from collections.abc import Iterable
from pathlib import Path

from storybible.files.text import read_text
from storybible.story.model import Link, LinkKind, Passage, Story

_PASSAGE = re.compile(r"^::([^\[{\n]+)(?:\[(.*?)\])?.*\n?((?:(?!::).*\n?)*)", re.M)
_LINK = re.compile(r"\[\[(?:([^\]]*?)(?:->|\|))?([^\]]*)\]\]")


def read_story(paths: Iterable[Path], format: str | None = None) -> Story:
    passages = {}
    for path in paths:
        for file in sorted(path.rglob("*.twee")) if path.is_dir() else [path]:
            text = read_text(file)
            for match in _PASSAGE.finditer(text):
                name, source, line = (
                    match[1].strip(),
                    match[3].strip(),
                    text.count("\n", 0, match.start()) + 1,
                )
                links = tuple(Link(m[2], LinkKind.CHOICE, m[1] or m[2], line) for m in _LINK.finditer(source))
                prose = _LINK.sub(lambda m: m[1] or m[2], source)
                passages[name] = Passage(
                    name, source, prose, file, line, tuple((match[2] or "").split()), links=links
                )
    title, data = passages.pop("StoryTitle", None), passages.pop("StoryData", None)
    start = data and re.search(r'"start":\s*"(.*?)"', data.source)
    return Story(
        title.source if title else "Untitled story", start[1] if start else "Start", format, passages
    )
