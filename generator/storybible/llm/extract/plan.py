"""What an extraction has to do, worked out without a model."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from storybible.cache.backup import reading_id, readings
from storybible.cache.freshness import is_current, is_of_whole_story, match_entries, passages_to_read
from storybible.cache.model import Cache, CacheEntry
from storybible.grouping import grouped
from storybible.llm.ollama.models import same_model
from storybible.story.model import Passage, Story


@dataclass
class Plan:
    """How the cache stands against the story.

    Attributes:
        to_read: Each passage for the model, with why: "new", "changed", "again" or "finish".
        entries: What the cache should hold before any is read, by the passages' present names.
        renamed: The key that an entry had before, by its passage's name.
        removed: The entries of passages that have gone.
        restored: The passages whose present text has a reading in the backup.
        at_risk: The entries that the run removes, or may replace.
    """

    to_read: list[tuple[Passage, str]] = field(default_factory=list)
    entries: dict[str, CacheEntry] = field(default_factory=dict)
    unchanged: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    removed: dict[str, CacheEntry] = field(default_factory=dict)
    restored: list[str] = field(default_factory=list)
    at_risk: list[CacheEntry] = field(default_factory=list)

    def read_by_others(self, model: str, prompt_version: int) -> Counter[str]:
        """Count the unchanged passages that `--full` might read better, by what read them."""
        readers: Counter[str] = Counter()
        for entry in (self.entries[name] for name in self.unchanged):
            if entry.model is None:
                readers["an older tool"] += 1
            elif not same_model(entry.model, model):
                readers[entry.model] += 1
            elif (entry.prompt_version or 0) < prompt_version:
                readers["an earlier version of storybible"] += 1
        return readers


def make_plan(story: Story, cache: Cache, backup: Cache, *, full: bool, only: Collection[str] | None) -> Plan:
    """`only` names the passages that may be read. The rest keep what they have."""
    stored = cache.passage_extractions
    keys = grouped((passage.name, key) for key, passage in match_entries(story, cache).items())
    by_hash = {entry.content_hash: key for key, entry in stored.items() if not entry.is_unread}
    spare = {entry.content_hash: (name, entry) for name, entry in readings(backup) if entry.model}
    plan, used = Plan(), set()
    for passage in passages_to_read(story):
        own = keys.get(passage.name, [])
        # Going by the text also finds passages that have swapped names, or been copied.
        current = (
            k for k in (*own, by_hash.get(passage.content_hash)) if k and is_current(stored[k], passage)
        )
        source = next(current, own[0] if own else None)
        entry = None
        if source is not None:
            used.add(source)
            entry = _moved(stored[source], source, passage.name)
            if source != passage.name:
                plan.renamed[passage.name] = source
        if not (entry and is_current(entry, passage)) and passage.content_hash in spare:
            name, entry = spare[passage.content_hash]
            entry = _moved(entry, name, passage.name)
            plan.restored.append(passage.name)
        is_wanted, why = only is None or passage.name in only, "new"
        if entry:
            plan.entries[passage.name] = entry
            entry.stale = not (entry.is_unread or is_current(entry, passage))
            entry.redo = entry.redo or (full and is_wanted and is_current(entry, passage))
            reasons = {
                "new": entry.is_unread,
                "changed": entry.stale,
                "again": entry.redo,
                "finish": entry.unfinished,
            }
            why = next((reason for reason, holds in reasons.items() if holds), "")
        if not why:
            plan.unchanged.append(passage.name)
        elif is_wanted:
            plan.to_read.append((passage, why))
    for key in (key for key in stored if key not in used):
        (plan.entries if is_of_whole_story(key) else plan.removed)[key] = stored[key]
    replaced = {passage.name for passage, _ in plan.to_read}
    safe = {reading_id(entry) for name, entry in plan.entries.items() if name not in replaced}
    plan.at_risk = [
        entry for entry in stored.values() if not entry.is_unread and reading_id(entry) not in safe
    ]
    return plan


def _moved(entry: CacheEntry, old: str, new: str) -> CacheEntry:
    """Return a copy that can be flagged, with its quotes under the passage's present name."""
    if old == new:
        return entry.model_copy()
    entry = entry.model_copy(deep=True)
    for evidence in (evidence for fact in entry.facts for evidence in fact.evidence):
        if evidence.passage == old:
            evidence.passage = new
    return entry
