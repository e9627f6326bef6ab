"""The screens, spots and moves that one analysis reached."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from storybible.play.turns import Departure, Origin
from storybible.story.script.ir import Spot


class TakenLink(NamedTuple):
    label: str
    origin: Origin


@dataclass
class Coverage:
    """If the analysis was exhaustive, this is an upper bound on what any reader can reach.

    Attributes:
        shown: The spots shown on each screen.
        moves: By source and then target screen, the links taken, as an ordered set.
        unresolved: The screens with a link whose target could be any passage, each with the first such link.
        opaque: The screens with a choice that runs code missing from the story's files, which could do anything.
        ends: The screens on which the story may declare its end.
    """

    shown: defaultdict[str, set[Spot]] = field(default_factory=lambda: defaultdict(set))
    moves: defaultdict[str, dict[str, dict[TakenLink, None]]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    unresolved: dict[str, TakenLink] = field(default_factory=dict)
    opaque: set[str] = field(default_factory=set)
    ends: set[str] = field(default_factory=set)

    def spots(self) -> set[Spot]:
        return {spot for spots in self.shown.values() for spot in spots}

    def add_departure(self, screen: str, departure: Departure, label: str) -> None:
        if departure.stays:
            return
        way = TakenLink(label, departure.origin)
        if departure.targets is None:
            self.unresolved.setdefault(screen, way)
        for target in departure.targets or ():
            self.moves[screen].setdefault(target, {})[way] = None

    def intersect(self, other: "Coverage") -> None:
        """Tighten this bound with that of another exhaustive analysis."""
        self.ends &= other.ends
        for screen in list(self.shown):
            if screen not in other.shown:
                del self.shown[screen]
                self.moves.pop(screen, None)
                continue
            self.shown[screen] &= other.shown[screen]
            if screen not in other.unresolved:
                was_unresolved = self.unresolved.pop(screen, None)
                moves = other.moves[screen]
                self.moves[screen] = (
                    moves if was_unresolved else {t: w for t, w in self.moves[screen].items() if t in moves}
                )
