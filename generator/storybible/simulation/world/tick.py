"""The energy tick, vectorised with numpy. tests/helpers/plain_tick.py has the same rules as plain loops."""

from collections import defaultdict, deque
from collections.abc import Iterable

import numpy as np

from storybible.simulation.world import rules, schema
from storybible.simulation.world.clock import TICK_MINUTES
from storybible.simulation.world.influence import Floats, Indexes, Influence, index_columns, sum_by_group
from storybible.simulation.world.model import World

_MAX_AGE = rules.RECENCY[-1][0] + 1
_RECENCY_BY_AGE = np.array(
    [
        next((f for limit, f in rules.RECENCY if age <= limit), rules.MIN_RECENCY)
        for age in range(_MAX_AGE + 1)
    ]
)


class Simulation:
    """The mutable state of a run. Arrays are indexed by narrative or tension, in the `World`'s order."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.tick = 0
        self.decay_rate = rules.DECAY_RATE
        self.influence = Influence(world)
        self.narrative = {name: index for index, name in enumerate(world.narratives)}
        self.tension = {name: index for index, name in enumerate(world.tensions)}

        narratives, tensions = world.narratives.values(), world.tensions.values()
        self.energy = _floats(n.weight if n.energy is None else n.energy for n in narratives)
        self.weight = _floats(n.weight for n in narratives)
        self.focus = _floats(n.focus for n in narratives)
        self.total_energy = float(self.energy.sum())
        self._last_active = np.zeros(len(narratives), dtype=np.intp)
        self._is_lasting = np.array([n.narrative_type in rules.LASTING_TYPES for n in narratives], dtype=bool)

        self.level = _floats(t.pressure for t in tensions)
        self.members = [sorted({self.narrative[name] for name in t.narratives}) for t in tensions]
        self._breaking_point = _floats(t.breaking_point - rules.ROUNDING_SLACK for t in tensions)
        # Infinite for a tension that has flipped, until it is reset.
        self._flips_at = self._breaking_point.copy()
        self._recent_flips: deque[int] = deque()
        self.forced_by_checkpoint: set[int] = set()
        """The tensions that reached their breaking point in the last tick only because of a checkpoint."""

        self._index_links()
        self._index_tensions()
        self._recompute()

    def apply(self, entries: Iterable[schema.AnyTimelineEntry]) -> None:
        """Apply the timeline entries for the next tick."""
        for entry in entries:
            match entry:
                case schema.Travel(character=character, to=place):
                    self.influence.locations[character] = place
                case schema.BeliefChange(character=character, narrative=name, believes=strength):
                    self.influence.strength[self.influence.slot[character, name]] = strength
                case schema.FocusChange(narrative=name, focus=focus):
                    self.focus[self.narrative[name]] = focus
                case schema.Reset(tension=name, pressure=level):
                    index = self.tension[name]
                    self.level[index] = level
                    self._flips_at[index] = self._breaking_point[index]
            self._last_active[self.touched_by(entry)] = self.tick + 1
        self.influence.recompute()
        self._recompute()

    def touched_by(self, entry: schema.AnyTimelineEntry) -> list[int]:
        """Return the narratives whose age a timeline entry resets."""
        if isinstance(entry, schema.Reset):
            return self.members[self.tension[entry.tension]]
        return [] if isinstance(entry, schema.Travel) else [self.narrative[entry.narrative]]

    def step(self) -> list[int]:
        """Advance one tick, and return the tensions that flipped."""
        self.tick += 1
        age = self.tick - self._last_active
        self.inject()
        self.propagate()
        self.decay(age)
        self.adjust_decay_rate()
        self.reweigh(age)
        self.build_pressure()
        return self.find_flips()

    def inject(self) -> None:
        self.energy += self.influence.inflow

    def propagate(self) -> None:
        received = sum_by_group(
            self.target, self.energy.take(self.source) * self.passed_share, len(self.energy)
        )
        self.energy *= self._kept_share
        self.energy += received

    def decay(self, age: Indexes) -> None:
        faded = np.maximum(self.energy * (1 - self.decay_rate * self._decay_share), rules.MIN_ENERGY)
        np.copyto(self.energy, faded, where=age > rules.FRESH_TICKS)

    def adjust_decay_rate(self) -> None:
        self.total_energy = float(self.energy.sum())
        too_hot = self.total_energy > self.world.tuning.target_max_energy
        if too_hot:
            self._scale_decay_rate(1 + rules.CONSERVATION_STEP)
        if self.total_energy < self.world.tuning.target_min_energy:
            self._scale_decay_rate(1 - rules.CONSERVATION_STEP)
        if not len(self.level):
            return
        while self._recent_flips and self.tick - self._recent_flips[0] > rules.RECENT_TICKS:
            self._recent_flips.popleft()
        average = float(self.level.sum()) / len(self.level)
        slack = rules.ROUNDING_SLACK
        if not too_hot and (
            average < rules.COLD_AVERAGE - slack or self.level.max() <= rules.HOT_LEVEL + slack
        ):
            self._scale_decay_rate(1 - rules.CRITICALITY_STEP)
        if average > rules.HOT_AVERAGE + slack or len(self._recent_flips) > rules.MAX_RECENT_FLIPS:
            self._scale_decay_rate(1 + rules.CRITICALITY_STEP)

    def reweigh(self, age: Indexes) -> None:
        weight = self.weight
        weaker = np.minimum(weight.take(self._disputed), weight.take(self._disputing))
        bonus = sum_by_group(self._disputed, weaker, len(weight)) * rules.CONTRADICTION_BONUS
        raw = self.influence.base_weight * (1 + bonus) * _RECENCY_BY_AGE.take(age, mode="clip")
        gap = np.minimum(raw, 1) - weight
        weight += gap * np.where(gap > 0, self._rise, self._fall)

    def build_pressure(self) -> None:
        gain = self._growth_rate * np.maximum.reduceat(self.weight.take(self._member), self._first_member)
        if self.world.tuning.energy_drives_pressure:
            hottest = np.maximum.reduceat(self.energy.take(self._member), self._first_member)
            gain *= hottest / (1 + hottest)
        self.level[self._growing] = np.minimum(self.level.take(self._growing) + gain, 1)
        # A checkpoint applies only on its own tick. As a lasting floor, it would undo every later reset.
        due = self.checkpoints.get(self.tick, ())
        self.forced_by_checkpoint = {
            index for index, floor in due if self.level[index] < self._flips_at[index] <= floor
        }
        for index, floor in due:
            self.level[index] = max(self.level[index], floor)

    def find_flips(self) -> list[int]:
        flipped: list[int] = (self.level >= self._flips_at).nonzero()[0].tolist()
        for index in flipped:
            self._flips_at[index] = np.inf
            self._last_active[self.members[index]] = self.tick
            self._recent_flips.append(self.tick)
        return flipped

    def _scale_decay_rate(self, factor: float) -> None:
        self.decay_rate = min(rules.MAX_DECAY_RATE, max(rules.MIN_DECAY_RATE, self.decay_rate * factor))

    def _index_links(self) -> None:
        """Build the edge arrays. Each transfer is a fixed share of its source, so the outflow cap is precomputed."""
        flows = []
        for (source, target, relation), strength in self.world.links.items():
            flows.append((self.narrative[source], self.narrative[target], relation, strength))
            if relation in rules.MUTUAL_RELATIONS:
                flows.append((self.narrative[target], self.narrative[source], relation, strength))
        self.source, self.target = index_columns([flow[:2] for flow in flows])
        share = _floats(rules.LINK_FACTORS[relation] * strength for _, _, relation, strength in flows)
        price = _floats(rules.SUPERSEDED_COST if flow[2] == "supersedes" else 1 for flow in flows)
        outflow = sum_by_group(self.source, share * price, len(self.energy))
        scale = rules.MAX_OUTFLOW_SHARE / np.maximum(outflow, rules.MAX_OUTFLOW_SHARE)
        self.passed_share = share * scale[self.source]
        self._kept_share = 1 - outflow * scale
        self._is_contradiction = np.array([flow[2] == "contradicts" for flow in flows], dtype=bool)

    def _index_tensions(self) -> None:
        tensions = list(self.world.tensions.values())
        growing = [i for i, t in enumerate(tensions) if t.pressure_type != "scheduled" and self.members[i]]
        self._growing = np.array(growing, dtype=np.intp)
        self._group, self._member = index_columns(
            [(g, n) for g, i in enumerate(growing) for n in self.members[i]]
        )
        self._first_member = np.searchsorted(self._group, np.arange(len(growing)))
        self._growth_per_focus = _floats(
            TICK_MINUTES * tensions[i].base_rate / len(self.members[i]) for i in growing
        )
        self.checkpoints: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for index, tension in enumerate(tensions):
            for minute, level in tension.checkpoints if tension.pressure_type != "gradual" else ():
                self.checkpoints[self.world.tick_at(minute)].append((index, level))

    def _recompute(self) -> None:
        """Precompute the arrays that change only at timeline entries."""
        self._rise = np.minimum(1, self.focus)
        self._fall = 1 / np.maximum(1, self.focus)
        self._decay_share = np.where(self._is_lasting, rules.LASTING_DECAY_SHARE, 1) * self._fall
        self._growth_rate = self._growth_per_focus * sum_by_group(
            self._group, self.focus[self._member], len(self._growing)
        )
        disputes = self._is_contradiction & (self.influence.player_belief[self.target] > 0)
        self._disputed, self._disputing = self.source[disputes], self.target[disputes]


def _floats(values: Iterable[float]) -> Floats:
    return np.fromiter(values, dtype=np.float64)
