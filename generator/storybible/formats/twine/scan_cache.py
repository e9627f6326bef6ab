"""Scans each passage once, however the rest of the story is edited.

Two things change with most edits, and so are kept out of the cache key:

- The passage's line. It is scanned as if it were on line 1, and the result is copied to where it stands.
- The story's passage names. A scan is told only those that it turns out to ask about.
"""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from storybible.formats.raw import RawPassage
from storybible.formats.twine.javascript.entry import run_script
from storybible.formats.twine.roles import is_ignored, is_script
from storybible.formats.twine.scan.builder import PassageBuilder
from storybible.formats.twine.scan.context import StoryContext
from storybible.formats.twine.scan.relocation import relocated
from storybible.formats.twine.scan.result import ScannedPassage
from storybible.formats.twine.scan.scanner import Dialect, PassageScanner
from storybible.formats.twine.scan.snippet import Snippet
from storybible.memo import memoize

_relocated = memoize(relocated)


def scan_passage(
    raw: RawPassage, dialect: Dialect, story: StoryContext, names: Container[str]
) -> ScannedPassage:
    text_line = raw.text_line and raw.text_line - raw.line + 1
    while True:
        scan = _scan(dialect, story, raw.name, raw.text, raw.file, text_line, raw.tags)
        untold = [name for name in scan.looked_up if name in names and name not in story.passages]
        if not untold:
            return _relocated(scan, raw)
        story = replace(story, passages=story.passages.union(untold))


@memoize
def interned(story: StoryContext) -> StoryContext:
    """Return the last build's context if it is equal, so that each cache lookup compares it by identity."""
    return story


@memoize
def _scan(
    dialect: Dialect,
    story: StoryContext,
    name: str,
    text: str,
    file: Path,
    text_line: int | None,
    tags: tuple[str, ...],
) -> ScannedPassage:
    out, source = PassageBuilder(RawPassage(name, text, file, 1, text_line, tags)), Snippet(text, 0)
    if is_script(out.raw):
        run_script(PassageScanner(source, dialect, out, story), source)
    elif not is_ignored(out.raw):
        PassageScanner(source, dialect, out, story).scan()
        for routine in out.result.routines:
            routine.home = name
    return out.finish()
