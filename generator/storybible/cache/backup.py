"""The file beside the cache that keeps every reading which an extraction has removed or replaced."""

from collections.abc import Hashable, Iterator
from pathlib import Path

from storybible.cache.model import Cache, Entry
from storybible.cache.store import cache_text, load
from storybible.files.text import write_text
from storybible.grouping import grouped


def backup_path(cache: Path) -> Path:
    return cache.with_name(f"{cache.stem}.backup{cache.suffix}")


def readings(cache: Cache) -> Iterator[tuple[str, Entry]]:
    """Yield each entry with its passage's name, the oldest first."""
    yield from ((name, entry) for name, entries in cache.earlier_readings.items() for entry in entries)
    yield from cache.passage_extractions.items()


def reading_id(entry: Entry) -> Hashable:
    """Identify a model's work, whatever its passage is now called and however the entry is flagged."""
    return entry.content_hash, entry.model, entry.extracted_at, *(fact.fact for fact in entry.facts)


def back_up(path: Path, cache: Cache, at_risk: list[Entry]) -> None:
    """Copy the cache, unless the backup has those entries already. Nothing in the last copy is lost."""
    kept = list(readings(load(backup_path(path)).cache))
    if {reading_id(entry) for _, entry in kept}.issuperset(map(reading_id, at_risk)):
        return
    current = set(map(reading_id, cache.passage_extractions.values()))
    earlier = grouped((name, entry) for name, entry in kept if reading_id(entry) not in current)
    write_text(backup_path(path), cache_text(cache.model_copy(update={"earlier_readings": earlier})))
