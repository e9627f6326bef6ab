"""What characters give to narratives. It changes only when the timeline changes something."""

import numpy as np
from numpy.typing import NDArray

from storybible.simulation.world import rules
from storybible.simulation.world.model import World
from storybible.simulation.world.schema import BeliefChange

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


def columns(rows: list[tuple[int, int]]) -> tuple[Indexes, Indexes]:
    table = np.array(rows, dtype=np.intp).reshape(-1, 2)
    return table[:, 0].copy(), table[:, 1].copy()


def totals(groups: Indexes, values: Floats, count: int) -> Floats:
    """Sum values by group, in order, so that every machine rounds alike."""
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


class Influence:
    """Beliefs and whereabouts. After changing either, call `recount`.

    Attributes:
        believer, believed, strength: One entry for each belief held at any time in the run.
        flow: The energy that each belief carries in a tick, and `inflow` the same by narrative.
        standing: Each narrative's belief intensity times its connection to the player.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        character = {name: index for index, name in enumerate(world.characters)}
        narrative = {name: index for index, name in enumerate(world.narratives)}
        later = {(h.character, h.narrative) for h in world.timeline if isinstance(h, BeliefChange)}
        self.slot = {pair: index for index, pair in enumerate(sorted(later | world.beliefs.keys()))}
        self.believer, self.believed = columns([(character[c], narrative[n]) for c, n in self.slot])
        self.strength = np.array([world.beliefs.get(pair, 0.0) for pair in self.slot], dtype=np.float64)
        self.locations = dict(world.locations)

        self._player = character[world.player]
        self._subject, self._story = columns(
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
        self.recount()

    def recount(self) -> None:
        world = self._world
        characters, narratives = len(world.characters), len(world.narratives)
        here = self.locations.get(world.player)
        proximity = np.array(
            [world.geography.proximity(here, self.locations.get(c)) for c in world.characters]
        )
        self.player_belief = totals(
            self.believed, self.strength * (self.believer == self._player), narratives
        )
        intensity = totals(self._subject, self.player_belief[self._story], characters)
        self.energy = intensity * proximity
        self.flow = self.energy[self.believer] * self.strength * rules.BELIEF_FLOW_RATE
        self.inflow = totals(self.believed, self.flow, narratives)

        familiarity = np.where(self._is_companion | (intensity > 0), rules.ABOUT_SOMEONE_KNOWN, 0.0)
        familiarity[self._player] = 1
        connection = np.where(self.player_belief > 0, 1.0, rules.ABOUT_STRANGERS)
        np.maximum.at(connection, self._story, familiarity[self._subject])
        importance = self._connection * proximity
        self.standing = (
            totals(self.believed, importance[self.believer] * self.strength, narratives) * connection
        )
