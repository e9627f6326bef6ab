"""Matches cache entries to passages, and detects stale ones by content hash."""

import hashlib
from collections.abc import Iterator, Mapping

from storybible.cache.legacy.model import SUMMARY_KEY
from storybible.cache.model import Cache, CacheEntry
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.story.model import Passage, Role, Story
from storybible.wording import counted

_ROUTE_KEY = "path-"
# An older tool's empty entry usually means a failed reading, but not for a passage shorter than this.
FEWEST_WORDS_WITH_A_FACT = 15


def passages_to_read(story: Story) -> list[Passage]:
    return [passage for passage in story.passages.values() if passage.role is Role.STORY and passage.words]


def is_current(entry: CacheEntry, passage: Passage) -> bool:
    return not entry.is_unread and _is_hash_of(entry.content_hash, passage)


def is_of_whole_story(key: str) -> bool:
    """Whether an entry is a legacy summary or a legacy reading of a whole route, and so has no passage."""
    return key == SUMMARY_KEY or key.startswith(_ROUTE_KEY)


def passage_id(name: str) -> str:
    """The id that AllPaths, and the caches made from it, use for a passage."""
    return hashlib.md5(name.encode(), usedforsecurity=False).hexdigest()[:12]


def match_entries(story: Story, cache: Cache) -> dict[str, Passage]:
    """Pair entry keys with passages: by name, by id, or by their text if the passage was renamed."""
    entries = cache.passage_extractions
    by_id = {passage_id(name): passage for name, passage in story.passages.items()}
    matched = {key: passage for key in entries if (passage := story.passages.get(key) or by_id.get(key))}
    taken = {passage.name for passage in matched.values()}
    unclaimed = {h: p for p in passages_to_read(story) if p.name not in taken for h in _hashes(p)}
    for key, entry in entries.items():
        if key not in matched and entry.content_hash in unclaimed:
            matched[key] = unclaimed[entry.content_hash]
    return matched


def has_changed(entry: CacheEntry, passage: Passage) -> bool:
    return entry.content_hash is not None and not _is_hash_of(entry.content_hash, passage)


def freshness_findings(
    story: Story, stored: Mapping[str, CacheEntry], matched: dict[str, Passage]
) -> Iterator[Finding]:
    entries = {passage.name: stored[key] for key, passage in matched.items()}
    for passage in passages_to_read(story):
        entry = entries.get(passage.name)
        if entry is not None and entry.is_unread and passage.words < FEWEST_WORDS_WITH_A_FACT:
            continue
        if entry is None or entry.is_unread:
            kind, problem = kinds.UNREAD_PASSAGE, "has not been read for facts yet"
        elif has_changed(entry, passage):
            kind, problem = kinds.STALE_PASSAGE, "has changed since its facts were read"
        elif entry.unfinished:
            kind, problem = kinds.UNREAD_PASSAGE, "has been read only in part"
        else:
            continue
        yield kind.finding(f"“{passage.name}” {problem}.", *passage.place)
    gone = [key for key, entry in stored.items() if key not in matched and entry.facts]
    if count := sum(not is_of_whole_story(key) for key in gone):
        # They are not named: a title may be as private as the text that was taken out.
        yield kinds.STALE_PASSAGE.finding(
            f"The cache still has facts from {counted(count, 'passage')} that the story no longer has. No page "
            "shows them, but anyone who can open the cache can read them."
        )


def _is_hash_of(stored: str | None, passage: Passage) -> bool:
    return stored == passage.content_hash or stored in _hashes(passage)


def _hashes(passage: Passage) -> tuple[str, ...]:
    """Return the current hash, and the two that legacy tools computed from the source."""
    source = passage.source.encode()
    older = hashlib.sha256(source).hexdigest()[:16], hashlib.md5(source, usedforsecurity=False).hexdigest()
    return passage.content_hash, *older


def current_entries(story: Story, cache: Cache) -> list[tuple[str, CacheEntry]]:
    """Return the entries that were read from their passage's present text, each with its name."""
    pairs = (
        (cache.passage_extractions[key], passage) for key, passage in match_entries(story, cache).items()
    )
    return [(passage.name, entry) for entry, passage in pairs if is_current(entry, passage)]
