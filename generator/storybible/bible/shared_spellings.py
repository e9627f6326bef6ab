"""Resolves a spelling that several people have, such as "Miss Quill", where it stands."""

from collections.abc import Collection, Sequence

from storybible.text.words import NameMention, mentions_within

# An owner counts if they are named within this many characters. One who is named right beside it is someone else.
NEARBY, BESIDE = 1500, 40


def owner_at(offset: int, owners: Collection[str], mentions: Sequence[NameMention]) -> str | None:
    """Return the only owner whom the passage's unambiguous `mentions` name nearby."""
    near = [
        each for each in mentions_within(mentions, offset - NEARBY, offset + NEARBY) if each.name in owners
    ]
    names = {mention.name for mention in near}
    return (
        names.pop() if len(names) == 1 and all(abs(each.start - offset) > BESIDE for each in near) else None
    )
