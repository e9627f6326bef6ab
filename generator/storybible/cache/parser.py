"""Parses and validates a cache of any version."""

from pathlib import Path
from typing import Any

from storybible.cache.legacy.model import Aggregate, OldCache
from storybible.cache.model import FORMAT_VERSION, Cache
from storybible.files.documents import Document, parse_json, refuse_conflict_markers
from storybible.files.text import decode_text, read_bytes
from storybible.memo import memoize

REMEDY = "Restore the file from git, or move it away and run `storybible extract` to make a new one."
_MERGE = "Run `storybible extract`: it merges the two sides, passage by passage."
CACHE_KEYS = {"passage_extractions", "categorized_facts", "summarized_facts"}


def read_cache(path: Path) -> Cache | None:
    """Return a cache that is shared between builds, and so read-only. `store` gives a copy to change."""
    return _parse_file(read_bytes(path), path) if path.exists() else None


@memoize
def _parse_file(raw: bytes, path: Path) -> Cache:
    text = decode_text(raw, path)
    refuse_conflict_markers(text, path, remedy=_MERGE)
    return parse_cache(parse_json(text, path, remedy=REMEDY))


def parse_cache(document: Document) -> Cache:
    data = document.data
    if not isinstance(data, dict):
        raise document.error((), "This is not a story bible cache.", remedy=REMEDY)
    document.check_version(FORMAT_VERSION, at=("meta", "format_version"))
    if data and not CACHE_KEYS & data.keys():
        problem = "This is not a story bible cache: it has no passage_extractions."
        raise document.error((), problem, remedy=REMEDY)
    if is_from_older_tool(data):
        from storybible.cache.legacy.migration import migrate  # Its patterns are slow to compile.

        return migrate(document.validate(OldCache, remedy=REMEDY))
    cache = document.validate(Cache, remedy=REMEDY)
    # Later versions only added keys. Version 2's `answers` round-trip as an unknown key.
    cache.meta.format_version = FORMAT_VERSION
    if cache.categorized_facts:
        document.validate(Aggregate, at=("categorized_facts",), remedy=REMEDY)
    return cache


def is_from_older_tool(data: dict[str, Any]) -> bool:
    return not isinstance(data.get("meta"), dict) or data["meta"].get("format_version") is None
