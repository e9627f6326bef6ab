"""The backup beside the cache, which keeps entries that an extraction removed or replaced."""

from collections.abc import Hashable, Iterator
from itertools import accumulate
from pathlib import Path

from storybible.cache.model import Cache, CacheEntry
from storybible.cache.store import LOADED_CACHE, cache_text, load
from storybible.files.guard import save
from storybible.files.text import MAX_FILE_BYTES
from storybible.grouping import grouped

EARLIER_PER_PASSAGE = 3
EARLIER_BYTES = MAX_FILE_BYTES // 4


def backup_path(cache: Path) -> Path:
    return cache.with_name(f"{cache.stem}.backup{cache.suffix}")


def load_backup(cache: Path) -> Cache:
    """Ignore the limit on file size: backups that earlier releases wrote were unbounded."""
    return load(backup_path(cache), is_limited=False).cache


def readings(cache: Cache) -> Iterator[tuple[str, CacheEntry]]:
    """Yield each entry with its passage's name, the oldest first."""
    yield from ((name, entry) for name, entries in cache.earlier_readings.items() for entry in entries)
    yield from cache.passage_extractions.items()


def reading_id(entry: CacheEntry) -> Hashable:
    """Identify an extraction, regardless of its passage's current name and of the entry's flags."""
    return entry.content_hash, entry.model, entry.extracted_at, *(fact.fact for fact in entry.facts)


def back_up(path: Path, cache: Cache, at_risk: list[CacheEntry]) -> None:
    """Copy the cache, unless the backup has `at_risk` already. The old backup moves to `earlier_readings`."""
    kept = list(readings(load_backup(path)))
    if {reading_id(entry) for _, entry in kept}.issuperset(map(reading_id, at_risk)):
        return
    current = set(map(reading_id, cache.passage_extractions.values()))
    earlier = grouped((name, entry) for name, entry in kept if reading_id(entry) not in current)
    copy = cache.model_copy(update={"earlier_readings": _bounded(earlier, cache)})
    save(backup_path(path), cache_text(copy), LOADED_CACHE)


def _bounded(earlier: dict[str, list[CacheEntry]], cache: Cache) -> dict[str, list[CacheEntry]]:
    """Trim to `EARLIER_BYTES`, a generation at a time, so that each passage keeps one entry before any keeps two."""
    ranked = [
        (age + (name in cache.passage_extractions), name, entry)
        for name, entries in earlier.items()
        for age, entry in enumerate(reversed(entries[-EARLIER_PER_PASSAGE:]))
    ]
    ranked.sort(key=lambda each: each[2].extracted_at or "", reverse=True)
    ranked.sort(key=lambda each: each[0])
    texts = (entry.model_dump_json(exclude_defaults=True, indent=1) for *_, entry in ranked)
    totals = accumulate(len(text.encode()) for text in texts)
    fitting = [each[1:] for each, total in zip(ranked, totals, strict=True) if total <= EARLIER_BYTES]
    return dict(sorted(grouped(reversed(fitting)).items()))
