"""Following things that change along the routes. Sets are integers, one bit a member."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from storybible.grouping import grouped
from storybible.routes.history import members
from storybible.routes.network import Network
from storybible.story.script.language import Spot


class Mark(NamedTuple):
    """A place at which something changes, and so overrules every earlier mark on its `track`."""

    track: Hashable
    spot: Spot
    start: int


class Latest:
    """Which marks can be the last on their tracks when a reader comes to a passage.

    Args:
        shows: Whether a node shows a spot to all its readers, to none, or (None) to some.
    """

    def __init__(
        self, network: Network, marks: Sequence[Mark], shows: Callable[[str, Spot], bool | None]
    ) -> None:
        self._network, self._marks = network, marks
        tracks = grouped((mark.track, index) for index, mark in enumerate(marks))
        # A track's own bit stands for the readers who have met none of its marks.
        self._unmarked = {track: 1 << (len(marks) + number) for number, track in enumerate(tracks)}
        whole = {track: sum(1 << n for n in own) | self._unmarked[track] for track, own in tracks.items()}
        in_order = sorted(range(len(marks)), key=lambda index: marks[index].start)
        by_passage = grouped((marks[index].spot[0], index) for index in in_order)
        effects = {}
        for node in network.screens if marks else ():
            added = removed = 0
            for index in (index for name in network.shown[node] for index in by_passage.get(name, ())):
                is_shown = shows(node, marks[index].spot)
                if is_shown:
                    added &= ~whole[marks[index].track]
                    removed |= whole[marks[index].track]
                added |= (is_shown is not False) << index
            effects[node] = added, removed
        self._held = self._spread(effects) if marks else {}

    def before(self, passage: str) -> tuple[int, ...]:
        """Return the marks by their numbers."""
        return members(self._bits(passage), range(len(self._marks)))

    def unmarked(self, passage: str) -> set[Hashable]:
        """Return the tracks on which some reader has met no mark yet."""
        return set(members(self._bits(passage) >> len(self._marks), list(self._unmarked)))

    def _bits(self, passage: str) -> int:
        bits = 0
        for node in self._network.hosts.get(passage, ()):
            bits |= self._held.get(node, 0)
        return bits

    def _spread(self, effects: dict[str, tuple[int, int]]) -> dict[str, int]:
        network = self._network
        held = dict.fromkeys(network.screens, 0) | dict.fromkeys(network.starts, sum(self._unmarked.values()))

        def after_move(node: str, target: str) -> int:
            added, removed = effects[node]
            return held[target] | held[node] & ~removed | added

        network.settle(held, after_move)
        return held
