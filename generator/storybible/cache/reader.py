"""Opening a cache of any age."""

from pathlib import Path

from storybible.cache.legacy.migration import migrate
from storybible.cache.legacy.shapes import Aggregate, OldCache
from storybible.cache.model import FORMAT_VERSION, Cache
from storybible.errors import StoryBibleError
from storybible.files.documents import CONFLICT_MARKER, Document, parse_json
from storybible.files.text import read_text

REMEDY = "Restore the file from git, or move it away and run `storybible extract` to make a new one."
_CACHE_KEYS = {"passage_extractions", "categorized_facts", "summarized_facts"}


def read_cache(path: Path) -> Cache | None:
    if not path.exists():
        return None
    text = read_text(path)
    if marker := CONFLICT_MARKER.search(text):
        raise StoryBibleError(
            "Git has left conflict markers here.",
            remedy="Run `storybible extract`: it merges the two sides, passage by passage.",
            file=path,
            line=text.count("\n", 0, marker.start()) + 1,
        )
    return cache_from(parse_json(text, path, remedy=REMEDY))


def cache_from(document: Document) -> Cache:
    data = document.data
    if not isinstance(data, dict):
        raise document.error((), "This is not a story bible cache.", remedy=REMEDY)
    meta = data.get("meta")
    version = meta.get("format_version") if isinstance(meta, dict) else None
    if isinstance(version, int | float | str) and version not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise document.error(
            ("meta", "format_version"),
            f"This cache has format {version}, and this version of the plugin reads format {FORMAT_VERSION}.",
            remedy="Upgrade mkdocs-story-bible to the newer version that wrote it.",
        )
    if data and not _CACHE_KEYS & data.keys():
        raise document.error(
            (), "This is not a story bible cache: it has no passage_extractions.", remedy=REMEDY
        )
    if version is None:
        return migrate(document.validate(OldCache, remedy=REMEDY))
    cache = document.validate(Cache, remedy=REMEDY)
    if cache.categorized_facts:
        document.validate(Aggregate, at=("categorized_facts",), remedy=REMEDY)
    return cache
