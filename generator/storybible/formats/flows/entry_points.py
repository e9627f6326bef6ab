"""Inferring entry points: the passages that a host game starts from its own code."""

from collections.abc import Collection
from dataclasses import replace

from storybible.story.model import Role, Story
from storybible.story.traversal import walk

MIN_FRAGMENTS = 5
"""Fewer unreachable fragments than this are more likely a draft's loose ends."""


def is_fragmented(story: Story) -> bool:
    """Tell whether a story has more unreachable fragments than its start reaches passages, as one in a game does."""
    if story.entries or not story.start:
        return False
    fragments = len(with_entry_points(story).entries)
    return fragments >= MIN_FRAGMENTS and fragments > len(_reachable(story, story.start, ()))


def with_entry_points(story: Story, named: Collection[str] = ()) -> Story:
    """Add entry points until every passage is reachable: first passages with no link to them, then one in each cycle.

    `named` are the likely targets of indirect jumps, which count as reachable already.
    """
    passages = story.passages
    names = [name for name, passage in passages.items() if passage.role is Role.STORY]
    linked = {link.target for name in names for link in passages[name].links}
    reached: set[str] = set()
    entries = []
    for name in sorted(names, key=lambda name: (name != story.start, name not in named, name in linked)):
        if name not in reached:
            entries += [name] * (name != story.start and name not in named)
            reached |= _reachable(story, name, reached)
    start = story.start or next(iter((*entries, *names)), None)
    return replace(
        story,
        start=start,
        entries=(*story.entries, *entries),
        is_in_a_game=story.is_in_a_game or bool(entries),
    )


def _reachable(story: Story, start: str, excluded: Collection[str]) -> set[str]:
    def successors(name: str) -> list[str]:
        targets = (link.target for link in story.passages[name].links)
        return [target for target in targets if target in story.passages and target not in excluded]

    return set(walk([start], successors))
