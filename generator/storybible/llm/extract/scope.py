"""Telling one chapter from a story that has lost the rest."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from storybible.bible.story_loader import arranged_story
from storybible.cache.freshness import match_entries
from storybible.cache.store import load
from storybible.errors import StoryBibleError
from storybible.findings import kinds
from storybible.formats.folders import files_in
from storybible.project import read_optional_canon
from storybible.settings import Settings
from storybible.story.model import Story


def story_and_part(settings: Settings, configured: Sequence[Path]) -> tuple[Story, set[str] | None]:
    """Return the story that the cache is for and, if `--story` names only part of it, that part's passages.

    The whole is the `configured` story, or else the files beside those named, if the cache has read them.
    """
    named, format = settings.story, settings.options.format
    canon = read_optional_canon(settings.canon)
    story = arranged_story(named, format, canon)
    if tuple(configured) == named:
        return story, None
    files = {passage.file.resolve() for passage in story.passages.values()}
    beside = (f for file in filter(Path.is_file, named) for f in _of_its_kind(file))
    for paths in (configured, beside):
        with suppress(StoryBibleError):
            whole = arranged_story(paths, format, canon)
            part = {name for name, passage in whole.passages.items() if passage.file.resolve() in files}
            read = {passage.name for passage in match_entries(whole, load(settings.cache).cache).values()}
            # Two drafts of one story, side by side, are not its parts.
            has_drafts = any(finding.kind is kinds.DUPLICATE_PASSAGE for finding in whole.findings)
            is_covered = files <= {passage.file.resolve() for passage in whole.passages.values()}
            if is_covered and (paths is configured or (read - part and not has_drafts)):
                return whole, part
    return story, None


def _of_its_kind(file: Path) -> list[Path]:
    return [
        other for other in files_in(file.parent, deep=False) if other.suffix.lower() == file.suffix.lower()
    ]
