"""The passages that a game begins from its own code."""

from collections.abc import Collection
from dataclasses import replace

from storybible.story.model import Role, Story
from storybible.story.traversal import walk

FEWEST_PIECES = 5
"""Fewer than this that nothing leads to are more likely a draft's loose ends."""


def is_in_pieces(story: Story) -> bool:
    """Tell whether a story has more unjoined openings than its start has passages, as one in a game does."""
    if story.entries or not story.start:
        return False
    passages = story.passages
    joined = walk(
        [story.start], lambda name: (k.target for k in passages[name].links if k.target in passages)
    )
    pieces = len(begun_by_a_game(story).entries)
    return pieces >= FEWEST_PIECES and pieces > len(joined)


def begun_by_a_game(story: Story, named: Collection[str] = ()) -> Story:
    """Take whatever the start does not lead to as begun by the game: first what nothing leads to, then loops.

    `named` are the passages that a computed link may lead to.
    """
    passages = story.passages
    told = [name for name, passage in passages.items() if passage.role is Role.STORY]
    linked = {link.target for name in told for link in passages[name].links}
    reached: set[str] = set()
    entries = []
    for name in sorted(told, key=lambda name: (name != story.start, name not in named, name in linked)):
        if name not in reached:
            entries += [name] * (name != story.start and name not in named)
            reached.update(
                walk(
                    [name],
                    lambda each: (
                        k.target
                        for k in passages[each].links
                        if k.target in passages and k.target not in reached
                    ),
                )
            )
    start = story.start or next(iter((*entries, *told)), None)
    return replace(
        story,
        start=start,
        entries=(*story.entries, *entries),
        is_in_a_game=story.is_in_a_game or bool(entries),
    )
