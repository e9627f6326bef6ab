"""Resolves git's merge conflicts in the cache, passage by passage."""

import re
from pathlib import Path

from storybible.cache.freshness import is_current
from storybible.cache.model import Cache, CacheEntry
from storybible.cache.parser import parse_cache
from storybible.errors import StoryBibleError
from storybible.files.documents import parse_json
from storybible.story.model import Story

_MARKER = re.compile(r"([<|=>])\1{6}(?: |$)")
_NEXT_MARKERS = {">": "<", "<": "|=", "|": "=", "=": ">"}
_REMEDY = (
    "Git's conflict here cannot be merged. Take one side with `git checkout --ours` on this file, "
    "and run `storybible extract` to read the rest again."
)


def merge_conflicted(text: str, path: Path, story: Story | None) -> Cache:
    ours, theirs = (parse_cache(parse_json(side, path, remedy=_REMEDY)) for side in _sides(text, path))
    return merge_caches(ours, theirs, story)


def merge_caches(ours: Cache, theirs: Cache, story: Story | None) -> Cache:
    """Merge `theirs` into `ours`, which is mutated. Of two entries for a passage, the current one wins."""

    def rank(name: str, entry: CacheEntry) -> tuple[bool, bool, str]:
        passage = story.passages.get(name) if story else None
        is_fresh = passage is not None and is_current(entry, passage)
        return is_fresh, not entry.unfinished, entry.extracted_at or ""

    for name, entry in theirs.passage_extractions.items():
        rival = ours.passage_extractions.get(name)
        if rival is None or rank(name, entry) > rank(name, rival):
            ours.passage_extractions[name] = entry
    ours.verdicts = theirs.verdicts | ours.verdicts
    if theirs.judged.by == ours.judged.by:
        # What only one side has seen has not been held against the other's claims.
        unshared = ours.judged.questions.keys() ^ theirs.judged.questions.keys()
        ours.judged.pending = sorted({*ours.judged.pending, *theirs.judged.pending, *unshared})
        ours.judged.questions = theirs.judged.questions | ours.judged.questions
    ours.same_facts = theirs.same_facts | ours.same_facts
    ours.profile_sentences = theirs.profile_sentences | ours.profile_sentences
    ours.name_answers = theirs.name_answers | ours.name_answers
    ours.meta.to_compare |= theirs.meta.to_compare
    return ours.model_copy(update=(theirs.model_extra or {}) | (ours.model_extra or {}))


def _sides(text: str, path: Path) -> tuple[str, str]:
    """Blank the other side's lines rather than dropping them, so that errors give true line numbers."""
    ours, theirs = [], []
    section, opened_at = ">", 1
    for number, line in enumerate(text.split("\n"), 1):
        if marker := _MARKER.match(line):
            if marker[1] not in _NEXT_MARKERS[section]:
                raise StoryBibleError("This marker is out of place.", remedy=_REMEDY, file=path, line=number)
            section, opened_at = marker[1], number
        ours.append(line if not marker and section in "><" else "")
        theirs.append(line if not marker and section in ">=" else "")
    if section != ">":
        raise StoryBibleError("This conflict never ends.", remedy=_REMEDY, file=path, line=opened_at)
    return "\n".join(ours), "\n".join(theirs)
