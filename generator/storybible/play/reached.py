"""All that one playing of a story came to."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from storybible.play.turns import Departure, Origin
from storybible.story.script.language import Spot


class Way(NamedTuple):
    """A link that was taken."""

    label: str
    origin: Origin


@dataclass
class Reached:
    """If the playing covered every state, no reader comes to anything else.

    Attributes:
        shown: For each screen, the spots on it.
        moves: For each screen, the ways to each next one.
        anywhere: The screens from which a link may lead to any passage, each with that link.
        obscure: The screens with a choice whose code is not among the story's files, and may do anything.
        ends: The screens on which the story may say that it is over.
    """

    shown: defaultdict[str, set[Spot]] = field(default_factory=lambda: defaultdict(set))
    moves: defaultdict[str, dict[str, dict[Way, None]]] = field(default_factory=lambda: defaultdict(dict))
    anywhere: dict[str, Way] = field(default_factory=dict)
    obscure: set[str] = field(default_factory=set)
    ends: set[str] = field(default_factory=set)

    def spots(self) -> set[Spot]:
        return {spot for spots in self.shown.values() for spot in spots}

    def add_departure(self, screen: str, departure: Departure, label: str) -> None:
        if departure.stays:
            return
        way = Way(label, departure.origin)
        if departure.targets is None:
            self.anywhere.setdefault(screen, way)
        for target in departure.targets or ():
            self.moves[screen].setdefault(target, {})[way] = None

    def narrow(self, other: "Reached") -> None:
        """Keep only what another complete playing also came to."""
        self.ends &= other.ends
        for screen in list(self.shown):
            if screen not in other.shown:
                del self.shown[screen]
                self.moves.pop(screen, None)
                continue
            self.shown[screen] &= other.shown[screen]
            if screen not in other.anywhere:
                is_open = self.anywhere.pop(screen, None)
                moves = other.moves[screen]
                self.moves[screen] = (
                    moves if is_open else {t: w for t, w in self.moves[screen].items() if t in moves}
                )
