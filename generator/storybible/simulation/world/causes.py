"""Which narratives and believers drove a flip."""

from collections import defaultdict
from typing import Literal

import numpy as np

from storybible.grouping import grouped
from storybible.simulation.world import rules
from storybible.simulation.world.export import Believer, Driver, Flip
from storybible.simulation.world.influence import Floats
from storybible.simulation.world.recorder import rounded
from storybible.simulation.world.tick import Simulation

MAX_BELIEVERS = 8


class Causes:
    """Adds up the energy that each belief has carried, so as to explain a flip."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._characters = list(simulation.world.characters)
        self._narratives = list(simulation.world.narratives)
        self._tensions = list(simulation.world.tensions.values())
        self._given = np.zeros(len(simulation.influence.flow))
        self._counted_to = 0
        self._resets: dict[int, tuple[int, Floats]] = {}
        self._beliefs_in = _positions(simulation.influence.believed.tolist())
        self._links_to = _positions(simulation.target.tolist())
        self._links_from = _positions(simulation.source.tolist())

    def settle(self) -> None:
        """Add the ticks since the last call to the totals. Call it before anything changes the flows."""
        simulation = self._simulation
        self._given += simulation.influence.flow * (simulation.tick - self._counted_to)
        self._counted_to = simulation.tick

    def restart(self, tension: int) -> None:
        """Start a tension's totals again, since the coming tick resets it."""
        self._resets[tension] = (self._simulation.tick + 1, self._given[self._beliefs(tension)])

    def explain(self, tension: int) -> Flip:
        simulation, node = self._simulation, self._tensions[tension]
        since, given_before = self._resets.get(tension, (0, 0.0))
        cause: Literal["growth", "schedule", "start"] = (
            "schedule" if tension in simulation.lifted else "growth"
        )
        if not since and node.pressure >= node.breaking_point - rules.ROUNDING_SLACK:
            cause = "start"
        drivers = [self._driver(narrative) for narrative in simulation.members[tension]]
        return Flip(
            id=node.id,
            tick=simulation.tick,
            since=since,
            cause=cause,
            narratives=sorted(drivers, key=lambda driver: -driver.energy),
            believers=self._believers(self._beliefs(tension), given_before),
        )

    def _beliefs(self, tension: int) -> list[int]:
        return [
            slot for narrative in self._simulation.members[tension] for slot in self._beliefs_in[narrative]
        ]

    def _believers(self, slots: list[int], given_before: Floats | float) -> list[Believer]:
        influence = self._simulation.influence
        given = self._given[slots] + influence.flow[slots] * (self._simulation.tick - self._counted_to)
        gifts: dict[str, float] = defaultdict(float)
        for slot, gift in zip(slots, (given - given_before).tolist(), strict=True):
            if gift > 0 or influence.strength[slot] > 0:
                gifts[self._characters[influence.believer[slot]]] += gift
        total = sum(gifts.values()) or 1
        believers = [Believer(id=name, share=rounded(gift / total)) for name, gift in gifts.items()]
        return sorted(believers, key=lambda believer: (-believer.share, believer.id))[:MAX_BELIEVERS]

    def _driver(self, narrative: int) -> Driver:
        simulation = self._simulation
        energy, share = simulation.energy, simulation.passed_share
        net: dict[int, float] = defaultdict(float)
        for link in self._links_to[narrative]:
            net[simulation.source[link]] += energy[simulation.source[link]] * share[link]
        for link in self._links_from[narrative]:
            net[simulation.target[link]] -= energy[narrative] * share[link]
        feeder = max(sorted(net), key=net.__getitem__, default=None)
        return Driver(
            id=self._narratives[narrative],
            energy=rounded(energy[narrative]),
            weight=rounded(simulation.weight[narrative]),
            fed_by=self._narratives[feeder] if feeder is not None and rounded(net[feeder]) > 0 else None,
        )


def _positions(values: list[int]) -> dict[int, list[int]]:
    return defaultdict(list, grouped((value, position) for position, value in enumerate(values)))
