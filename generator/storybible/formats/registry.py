"""Handing the author's files to the reader of their format.

To add a format, recognise its files in `Finds`, and give `_read` its reader.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.candidates import Choices
from storybible.formats.finds import Finds, no_story
from storybible.formats.ink.files import INK, INK_SUFFIX
from storybible.formats.manuscript.chapters import CHAPTER_SUFFIXES, MANUSCRIPT
from storybible.formats.manuscript.prose import read_manuscript
from storybible.formats.raw import RawStory
from storybible.formats.twine.sources.twee import TWEE_SUFFIXES
from storybible.formats.yarn.projects import YARN_SUFFIX
from storybible.grouping import grouped
from storybible.settings import expand_patterns
from storybible.story.model import Story
from storybible.story.script.language import Node

SUFFIXES_OF_PARTS = (*TWEE_SUFFIXES, *CHAPTER_SUFFIXES, ".docx", INK_SUFFIX, YARN_SUFFIX)
"""The kinds of file of which a story may have many, and gain more."""


def read_story(paths: Iterable[Path], format: str | None = None, choices: Choices | None = None) -> Story:
    """Read files, folders and patterns as one story. `format` overrides the Twine format that the story names."""
    paths = list(paths)
    finds = Finds(paths, choices or Choices())
    raw = _one_story(expand_patterns(paths), finds)
    story = _read(raw, format, finds)
    if raw.parts:
        story = replace(story, findings=(*raw.findings, *story.findings))
        if not story.passages:
            faults = (finding.message for finding in story.findings)
            raise StoryBibleError(
                "There is no story here yet.", remedy=next(faults, "Write its first lines."), file=raw.file
            )
    return replace(
        story, findings=(*_placed(finds.texts.findings, story), *story.findings), left_out=finds.omitted
    )


def _read(raw: RawStory, format: str | None, finds: Finds) -> Story:
    """Each reader is imported when it is needed, as that takes longer than reading a short story."""
    if raw.parts and raw.format == INK:
        from storybible.formats.ink.reader import read_ink

        return read_ink(raw.file, finds.texts)
    if raw.parts:
        from storybible.formats.yarn.reader import read_yarn

        return read_yarn(raw.parts, raw.title or "", finds.texts)
    if raw.format == MANUSCRIPT:
        return read_manuscript(raw)
    from storybible.formats.twine.reader import read_twine

    return read_twine(raw, format)


def read_condition(story: Story, text: str) -> Node | None:
    """Read a condition that is written in a story's own language. None means that it cannot be followed."""
    from storybible.formats.ink.reader import read_ink_condition
    from storybible.formats.twine.reader import read_twine_condition
    from storybible.formats.yarn.reader import read_yarn_condition

    if story.program.is_flow:
        return (read_ink_condition if story.format == INK else read_yarn_condition)(story, text)
    return None if story.format == MANUSCRIPT else read_twine_condition(story, text)


def _one_story(paths: list[Path], finds: Finds) -> RawStory:
    """Find the one story among some paths. A built copy of it is passed over, and any other is reported."""
    stories = finds.stories()
    if not stories:
        raise finds.errors[0] if finds.errors else no_story(paths[0] if paths else None, finds.omitted)
    story, *others = stories
    for other in others:
        is_twine = not (story.parts or other.parts)
        if is_twine and other.is_copy_of(story):
            continue
        if is_twine and other.file in paths and other.file != story.file:
            other.title, other.start = story.title or other.title, story.start or other.start
            story.absorb(other)
            continue
        title = other.title or other.file.name
        problem = f"“{title}” is a different story from “{story.title or story.file.name}”, and was not read."
        remedy = kinds.OTHER_STORY.remedy
        if story.format == other.format == INK:
            remedy += " If it is part of this one, name it in an INCLUDE line."
        story.findings.append(
            kinds.OTHER_STORY.finding(problem, file=other.file, subjects=[title], remedy=remedy)
        )
    return story


def _placed(findings: Iterable[Finding], story: Story) -> Iterator[Finding]:
    """Keep the findings that are in the story's own files, and name the passage that each is in."""
    by_file = grouped((passage.file, passage) for passage in story.passages.values())
    for finding in findings:
        if finding.file in by_file or finding.file in story.included:
            above = (p for p in by_file.get(finding.file or Path(), ()) if p.line <= (finding.line or 0))
            passage = max(above, key=lambda passage: passage.line, default=None)
            yield replace(finding, passage=passage.name if passage else None)


def game_files(paths: Sequence[Path], choices: Choices) -> list[Path]:
    """Return the files from which a story with links would be read; none, if there are only chapters."""
    finds = Finds(paths, choices)
    games = finds.games()
    return finds.files_of(games[0]) if games else finds.route_files
