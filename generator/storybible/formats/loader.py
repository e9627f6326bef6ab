"""Loading a story from the author's files, through the format that claims them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.candidates import FileRules
from storybible.formats.discovery import StoryFinder
from storybible.formats.raw import RawStory
from storybible.formats.registry import FORMATS, format_of
from storybible.grouping import grouped
from storybible.story.model import Story
from storybible.story.script.ir import Node


def read_story(paths: Iterable[Path], format: str | None = None, rules: FileRules | None = None) -> Story:
    """Read files, folders and patterns as one story. `format` overrides the dialect that the story names."""
    finder = StoryFinder(list(paths), rules or FileRules())
    raw, *others = finder.stories()
    texts = finder.candidates.texts
    story = FORMATS[raw.reader].read(replace(raw, findings=[]), texts, format)
    findings = (*raw.findings, *(_other_story(other, raw) for other in others), *story.findings)
    if not (story.passages or raw.passages):
        remedy = findings[0].message if findings else "Write its first lines."
        raise StoryBibleError("There is no story here yet.", remedy=remedy, file=raw.file)
    return replace(story, findings=(*_in_passages(texts.findings, story), *findings), left_out=finder.omitted)


def read_condition(story: Story, text: str) -> Node | None:
    """Parse a condition that is written in a story's own language. None means that it cannot be evaluated."""
    return format_of(story).read_condition(story, text)


def game_files(paths: Sequence[Path], rules: FileRules) -> list[Path]:
    """Return the files from which a story with links would be read; none, if there are only chapters."""
    games = StoryFinder(paths, rules).games()
    return list(dict.fromkeys((games[0].file, *games[0].parts))) if games else []


def _other_story(other: RawStory, story: RawStory) -> Finding:
    title = other.title or other.file.name
    problem = f"“{title}” is a different story from “{story.title or story.file.name}”, and was not read."
    hint = FORMATS[story.reader].merge_hint if other.reader == story.reader else ""
    remedy = f"{kinds.OTHER_STORY.remedy} {hint}"
    return kinds.OTHER_STORY.finding(problem, file=other.file, subjects=[title], remedy=remedy)


def _in_passages(findings: Iterable[Finding], story: Story) -> Iterator[Finding]:
    """Keep the findings that are in the story's own files, and name the passage that each is in."""
    by_file = grouped((passage.file, passage) for passage in story.passages.values())
    for finding in findings:
        if finding.file in by_file or finding.file in story.included:
            above = (p for p in by_file.get(finding.file or Path(), ()) if p.line <= (finding.line or 0))
            passage = max(above, key=lambda passage: passage.line, default=None)
            yield replace(finding, passage=passage.name if passage else None)
