"""The energy that characters feed into narratives. It changes only at timeline entries, not on every tick."""

import numpy as np
from numpy.typing import NDArray

from storybible.simulation.world import rules
from storybible.simulation.world.model import World
from storybible.simulation.world.schema import BeliefChange

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


def index_columns(rows: list[tuple[int, int]]) -> tuple[Indexes, Indexes]:
    table = np.array(rows, dtype=np.intp).reshape(-1, 2)
    return table[:, 0].copy(), table[:, 1].copy()


def sum_by_group(groups: Indexes, values: Floats, count: int) -> Floats:
    """Sum values by group index. `bincount` adds in order, so every machine rounds alike."""
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


class Influence:
    """Beliefs and locations, and the arrays derived from them. Call `recompute` after changing either.

    Attributes:
        slot: Maps each (character, narrative) belief held at any time in the run to its index.
        believer, believed, strength: By slot: the character's index, the narrative's index and the strength.
        flow: By slot, the energy that a belief carries in one tick. `inflow` sums it by narrative.
        base_weight: By narrative, its belief intensity times its connection to the player.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        character = {name: index for index, name in enumerate(world.characters)}
        narrative = {name: index for index, name in enumerate(world.narratives)}
        from_timeline = {(e.character, e.narrative) for e in world.timeline if isinstance(e, BeliefChange)}
        self.slot = {pair: index for index, pair in enumerate(sorted(from_timeline | world.beliefs.keys()))}
        self.believer, self.believed = index_columns([(character[c], narrative[n]) for c, n in self.slot])
        self.strength = np.array([world.beliefs.get(pair, 0.0) for pair in self.slot], dtype=np.float64)
        self.locations = dict(world.locations)

        self._player = character[world.player]
        self._subject, self._subject_of = index_columns(
            [
                (character[subject], narrative[name])
                for name, node in world.narratives.items()
                for subject in sorted(set(node.about.characters))
            ]
        )
        people = world.characters.values()
        self._is_companion = np.array([person.character_type == "companion" for person in people])
        self._connection = np.array(
            [
                rules.CONNECTIONS.get(person.character_type, rules.DEFAULT_CONNECTION)
                if person.connection is None
                else person.connection
                for person in people
            ]
        )
        self.recompute()

    def recompute(self) -> None:
        world = self._world
        characters, narratives = len(world.characters), len(world.narratives)
        here = self.locations.get(world.player)
        proximity = np.array(
            [world.geography.proximity(here, self.locations.get(c)) for c in world.characters]
        )
        self.player_belief = sum_by_group(
            self.believed, self.strength * (self.believer == self._player), narratives
        )
        intensity = sum_by_group(self._subject, self.player_belief[self._subject_of], characters)
        self.energy = intensity * proximity
        self.flow = self.energy[self.believer] * self.strength * rules.BELIEF_FLOW_RATE
        self.inflow = sum_by_group(self.believed, self.flow, narratives)

        familiarity = np.where(self._is_companion | (intensity > 0), rules.ABOUT_SOMEONE_KNOWN, 0.0)
        familiarity[self._player] = 1
        connection = np.where(self.player_belief > 0, 1.0, rules.ABOUT_STRANGERS)
        np.maximum.at(connection, self._subject_of, familiarity[self._subject])
        importance = self._connection * proximity
        self.base_weight = (
            sum_by_group(self.believed, importance[self.believer] * self.strength, narratives) * connection
        )
