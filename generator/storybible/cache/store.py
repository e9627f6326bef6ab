"""Changes the cache: under a lock, atomically, and in a layout that git can diff and merge."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from storybible.cache.merging import merge_conflicted
from storybible.cache.model import FORMAT_VERSION, Cache
from storybible.cache.parser import is_from_older_tool, parse_cache
from storybible.errors import StoryBibleError, translating_os_errors
from storybible.files.documents import CONFLICT_MARKER, parse_json
from storybible.files.guard import NEW_FILE, FileKind, save
from storybible.files.text import read_text
from storybible.story.model import Story

LOCK_SECONDS = 60
_DAMAGED_REMEDY = "It has been left as it is. Restore it from git, or move it away to start afresh."

LOADED_CACHE = FileKind("a cache", lambda _: True)
"""Accepts any content. Use it only after `load`, which raises for a file that is not a cache."""

_one_line = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(frozen=True)
class LoadedCache:
    """A cache, and the state of the file that it came from.

    Attributes:
        had_conflicts: The file holds git's conflict markers, and `cache` is the two sides merged.
        legacy_text: The file's text, if an older tool wrote it.
    """

    cache: Cache
    had_conflicts: bool = False
    legacy_text: str | None = None


def load(path: Path, story: Story | None = None, *, is_limited: bool = True) -> LoadedCache:
    """Read a private copy of the cache, or start an empty one. `story` decides a merge conflict."""
    if not path.exists():
        return LoadedCache(Cache())
    text = read_text(path, is_limited=is_limited)
    if CONFLICT_MARKER.search(text):
        return LoadedCache(merge_conflicted(text, path, story), had_conflicts=True)
    document = parse_json(text, path, remedy=_DAMAGED_REMEDY)
    return LoadedCache(parse_cache(document), legacy_text=text if is_from_older_tool(document.data) else None)


@contextmanager
def editing(path: Path, story: Story | None = None) -> Iterator[Cache]:
    """Yield the cache as it is on disk, and save it if the block changes it and does not raise.

    The lock is held throughout, so never call a model inside the block. A damaged or newer file raises.
    """
    with _locked(path):
        stored = load(path, story)
        before = cache_text(stored.cache)
        yield stored.cache
        after = cache_text(stored.cache)
        if after != before or stored.had_conflicts:
            if stored.legacy_text is not None:
                save(legacy_path(path), stored.legacy_text, NEW_FILE)
            save(path, after, LOADED_CACHE)


def legacy_path(path: Path) -> Path:
    """Return an unused path at which to keep a legacy cache's original text."""
    names = (path.with_name(f"{path.stem}.legacy{n if n > 1 else ''}{path.suffix}") for n in count(1))
    return next(name for name in names if not name.exists())


def cache_text(cache: Cache) -> str:
    """Serialise with passages sorted by name and one fact a line, which keeps diffs small."""
    data = cache.model_dump(mode="json", exclude_defaults=True)
    entries = data.pop("passage_extractions", {})
    by_hash: dict[str, Any] = {
        key: data.pop(key)
        for key in ("verdicts", "same_facts", "profile_sentences", "name_answers")
        if key in data
    }
    ordered: dict[str, Any] = {
        "meta": {"format_version": FORMAT_VERSION} | data.pop("meta", {}),
        "passage_extractions": {
            name: entries[name] | {"facts": entries[name].get("facts", [])} for name in sorted(entries)
        },
        "categorized_facts": data.pop("categorized_facts", {}),
        **{key: dict(sorted(answers.items())) for key, answers in by_hash.items()},
    }
    return _format_json(ordered | data, "") + "\n"


def _format_json(value: Any, indent: str) -> str:
    inner = indent + "  "
    # A story has thousands of verdicts, so each keeps to one line.
    if value and isinstance(value, dict) and not {"clash", "model"} <= value.keys():
        lines = [f"{inner}{_one_line(key)}: {_format_json(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if value and isinstance(value, list):
        return "[\n" + ",\n".join(inner + _one_line(item) for item in value) + f"\n{indent}]"
    return _one_line(value)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    target = path.resolve()
    with translating_os_errors("The file cannot be changed", path):
        try:
            lock = FileLock(target.with_name(f".{target.name}.lock")).acquire(timeout=LOCK_SECONDS)
        except Timeout as error:
            problem = "Another storybible command is still saving this file."
            raise StoryBibleError(problem, remedy="Let it finish, then try again.", file=path) from error
    with lock:
        yield
