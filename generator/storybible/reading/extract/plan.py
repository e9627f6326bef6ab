"""What an extraction has to do, worked out without a model."""

from collections import Counter
from dataclasses import dataclass, field

from storybible.cache.freshness import is_current, is_of_whole_story, match_entries, passages_to_read
from storybible.cache.model import Cache, Entry
from storybible.story.model import Passage, Story


@dataclass
class Plan:
    """How the cache stands against the story.

    Attributes:
        to_read: Each passage for the model, with why: "new", "changed" or "again".
        entries: What the cache should hold before any is read, by the passages' present names.
        renamed: The key that an entry had before, by its passage's name.
        removed: The entries of passages that have gone.
    """

    to_read: list[tuple[Passage, str]] = field(default_factory=list)
    entries: dict[str, Entry] = field(default_factory=dict)
    unchanged: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    removed: dict[str, Entry] = field(default_factory=dict)

    def read_by_others(self, model: str, prompt_version: int) -> Counter[str]:
        """Count the unchanged passages that `--full` might read better, by what read them."""
        readers: Counter[str] = Counter()
        for entry in (self.entries[name] for name in self.unchanged):
            if entry.model is None:
                readers["an older tool"] += 1
            elif entry.model.removesuffix(":latest") != model.removesuffix(":latest"):
                readers[entry.model] += 1
            elif (entry.prompt_version or 0) < prompt_version:
                readers["an earlier version of storybible"] += 1
        return readers


def make_plan(story: Story, cache: Cache, *, full: bool = False) -> Plan:
    stored = cache.passage_extractions
    keys: dict[str, list[str]] = {}
    for key, passage in match_entries(story, cache).items():
        keys.setdefault(passage.name, []).append(key)
    by_hash = {entry.content_hash: key for key, entry in stored.items() if not entry.is_unread}
    plan, used = Plan(), set()
    for passage in passages_to_read(story):
        own = keys.get(passage.name, [])
        # Going by the text also finds passages that have swapped names, or been copied.
        current = (
            k for k in (*own, by_hash.get(passage.content_hash)) if k and is_current(stored[k], passage)
        )
        source = next(current, own[0] if own else None)
        if source is None:
            plan.to_read.append((passage, "new"))
            continue
        used.add(source)
        entry = plan.entries[passage.name] = _moved(stored[source], source, passage.name)
        if source != passage.name:
            plan.renamed[passage.name] = source
        if not is_current(entry, passage):
            entry.stale = not entry.is_unread
            plan.to_read.append((passage, "new" if entry.is_unread else "changed"))
            continue
        entry.stale, entry.redo = False, entry.redo or full
        if entry.redo:
            plan.to_read.append((passage, "again"))
        else:
            plan.unchanged.append(passage.name)
    for key in (key for key in stored if key not in used):
        (plan.entries if is_of_whole_story(key) else plan.removed)[key] = stored[key]
    return plan


def _moved(entry: Entry, old: str, new: str) -> Entry:
    entry = entry.model_copy(deep=True)
    for evidence in (evidence for fact in entry.facts for evidence in fact.evidence):
        if evidence.passage == old:
            evidence.passage = new
    return entry
