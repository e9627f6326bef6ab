"""Resolves a spelling that several people have, such as "Miss Quill", where it stands."""

from bisect import bisect_left
from collections.abc import Collection, Sequence

from storybible.text.words import NameMention

# An owner counts if they are named within this many characters. One who is named right beside it is someone else.
NEARBY, BESIDE = 1500, 40


def owner_at(offset: int, owners: Collection[str], mentions: Sequence[NameMention]) -> str | None:
    """Return the only owner whom the passage's unambiguous `mentions` name nearby."""
    low, high = (
        bisect_left(mentions, at, key=lambda each: each.start) for at in (offset - NEARBY, offset + NEARBY)
    )
    near = [mention for mention in mentions[low:high] if mention.name in owners]
    names = {mention.name for mention in near}
    return (
        names.pop() if len(names) == 1 and all(abs(each.start - offset) > BESIDE for each in near) else None
    )
