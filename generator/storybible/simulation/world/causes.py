"""Attributes a flip (a tension reaching its breaking point) to the narratives and believers that drove it."""

from collections import defaultdict

import numpy as np

from storybible.grouping import grouped
from storybible.simulation.world import rules
from storybible.simulation.world.export import Believer, Driver, Flip, FlipCause
from storybible.simulation.world.influence import Floats
from storybible.simulation.world.recorder import rounded
from storybible.simulation.world.tick import Simulation

MAX_BELIEVERS = 8


class FlipExplainer:
    """Keeps a running total of the energy that has flowed through each belief."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._characters = list(simulation.world.characters)
        self._narratives = list(simulation.world.narratives)
        self._tensions = list(simulation.world.tensions.values())
        self._total_flow = np.zeros(len(simulation.influence.flow))
        self._counted_to = 0
        self._resets: dict[int, tuple[int, Floats]] = {}
        self._beliefs_in = _indexes_by_value(simulation.influence.believed.tolist())
        self._links_to = _indexes_by_value(simulation.target.tolist())
        self._links_from = _indexes_by_value(simulation.source.tolist())

    def accumulate(self) -> None:
        """Add the flow since the last call to the totals. Must be called before the flows change."""
        simulation = self._simulation
        self._total_flow += simulation.influence.flow * (simulation.tick - self._counted_to)
        self._counted_to = simulation.tick

    def restart(self, tension: int) -> None:
        """Take the current totals as the baseline of a tension that the next tick resets."""
        self._resets[tension] = (self._simulation.tick + 1, self._total_flow[self._beliefs(tension)])

    def explain(self, tension: int) -> Flip:
        simulation, node = self._simulation, self._tensions[tension]
        since, flow_at_reset = self._resets.get(tension, (0, 0.0))
        cause: FlipCause = "schedule" if tension in simulation.forced_by_checkpoint else "growth"
        if not since and node.pressure >= node.breaking_point - rules.ROUNDING_SLACK:
            cause = "start"
        drivers = [self._driver(narrative) for narrative in simulation.members[tension]]
        return Flip(
            id=node.id,
            tick=simulation.tick,
            since=since,
            cause=cause,
            narratives=sorted(drivers, key=lambda driver: -driver.energy),
            believers=self._believers(self._beliefs(tension), flow_at_reset),
        )

    def _beliefs(self, tension: int) -> list[int]:
        return [slot for member in self._simulation.members[tension] for slot in self._beliefs_in[member]]

    def _believers(self, slots: list[int], flow_at_reset: Floats | float) -> list[Believer]:
        influence = self._simulation.influence
        uncounted_ticks = self._simulation.tick - self._counted_to
        flow_now = self._total_flow[slots] + influence.flow[slots] * uncounted_ticks
        contributions: dict[str, float] = defaultdict(float)
        for slot, contribution in zip(slots, (flow_now - flow_at_reset).tolist(), strict=True):
            if contribution > 0 or influence.strength[slot] > 0:
                contributions[self._characters[influence.believer[slot]]] += contribution
        total = sum(contributions.values()) or 1
        believers = [Believer(id=name, share=rounded(flow / total)) for name, flow in contributions.items()]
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


def _indexes_by_value(values: list[int]) -> dict[int, list[int]]:
    return defaultdict(list, grouped((value, position) for position, value in enumerate(values)))
