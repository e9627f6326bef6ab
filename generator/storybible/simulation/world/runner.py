"""Runs a world through its timeline, and collects the results as a `WorldRun`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from storybible.grouping import grouped
from storybible.simulation.world import export, schema
from storybible.simulation.world.causes import FlipExplainer
from storybible.simulation.world.influence import Floats
from storybible.simulation.world.model import World
from storybible.simulation.world.recorder import SeriesRecorder, as_series
from storybible.simulation.world.tick import Simulation

FINAL_DECIMALS = 12


@dataclass(frozen=True)
class SimulationResult:
    """The export, and the final state without the export's rounding."""

    run: export.WorldRun
    final: dict[str, Any]


def simulate(world: World, ticks: int) -> SimulationResult:
    runner = _WorldRunner(world, ticks)
    for _ in range(ticks):
        runner.advance()
    return SimulationResult(runner.to_export(), _final_state(runner.simulation))


class _WorldRunner:
    def __init__(self, world: World, ticks: int) -> None:
        self.simulation = Simulation(world)
        self._world = world
        self._explainer = FlipExplainer(self.simulation)
        self._readings = self._read()
        self._recorder = SeriesRecorder(self._readings, ticks)
        self._planned = grouped((world.tick_at(entry.at), entry) for entry in world.timeline)
        self._flips: list[export.Flip] = []
        self._events: list[export.ExportedEvent] = []
        # A character's energy changes only with the timeline, so it needs no downsampling.
        self._steps = [{0: energy} for energy in self.simulation.influence.energy.tolist()]

    def advance(self) -> None:
        simulation = self.simulation
        before, tick = self._readings, simulation.tick + 1
        changing = self._apply(self._planned[tick], tick) if tick in self._planned else []
        changing += self._series_indexes([], [index for index, _ in simulation.checkpoints.get(tick, ())])
        for index in simulation.step():
            self._flips.append(self._explainer.explain(index))
            changing += self._series_indexes(simulation.members[index], [index])
        self._readings = self._read()
        self._recorder.record(tick, self._readings)
        self._recorder.pin(tick - 1, before, changing)
        self._recorder.pin(tick, self._readings, changing)

    def _apply(self, entries: list[schema.AnyTimelineEntry], tick: int) -> list[int]:
        """Apply one tick's timeline entries, and return the indexes of the series that may jump."""
        simulation = self.simulation
        self._explainer.accumulate()
        resets = [simulation.tension[e.tension] for e in entries if isinstance(e, schema.Reset)]
        for index in resets:
            self._explainer.restart(index)
        before = simulation.influence.energy
        simulation.apply(entries)
        after = simulation.influence.energy
        for index in (before != after).nonzero()[0]:
            self._steps[index] |= {tick - 1: float(before[index]), tick: float(after[index])}
        self._events += (_event(entry, tick, self._world) for entry in entries)
        return self._series_indexes([n for entry in entries for n in simulation.touched_by(entry)], resets)

    def _read(self) -> Floats:
        now = self.simulation
        return np.concatenate((now.energy, now.weight, now.level, (now.total_energy, now.decay_rate)))

    def _series_indexes(self, narratives: list[int], tensions: list[int]) -> list[int]:
        """Return the offsets of these narratives and tensions in the array that `_read` builds."""
        count = len(self._world.narratives)
        return [*narratives, *(count + n for n in narratives), *(2 * count + t for t in tensions)]

    def to_export(self) -> export.WorldRun:
        world = self._world
        series = self._recorder.series()
        energies, weights = (list(islice(series, len(world.narratives))) for _ in range(2))
        *levels, total_energy, decay_rate = series
        return export.WorldRun(
            name=world.name,
            tagline=world.tagline,
            start_minute=world.start_minute,
            ticks=self.simulation.tick,
            target_min_energy=world.tuning.target_min_energy,
            target_max_energy=world.tuning.target_max_energy,
            total_energy=total_energy,
            decay_rate=decay_rate,
            flips=self._flips,
            events=self._events,
            pressures=[_pressure(*pair) for pair in zip(world.tensions.values(), levels, strict=True)],
            characters=list(self._characters()),
            narratives=list(self._narratives(energies, weights)),
            links=[
                export.ExportedLink(source=source, target=target, relation=relation, strength=strength)
                for (source, target, relation), strength in world.links.items()
            ],
        )

    def _characters(self) -> Iterator[export.ExportedCharacter]:
        for node, steps in zip(self._world.characters.values(), self._steps, strict=True):
            points = steps | {self.simulation.tick: steps[max(steps)]}
            yield export.ExportedCharacter(
                id=node.id,
                name=node.title,
                is_player=node.id == self._world.player,
                energy=as_series(sorted(points.items())),
            )

    def _narratives(
        self, energies: list[export.Series], weights: list[export.Series]
    ) -> Iterator[export.ExportedNarrative]:
        influence = self.simulation.influence
        believers: dict[str, dict[str, float]] = defaultdict(dict)
        for (character, narrative), strength in zip(influence.slot, influence.strength.tolist(), strict=True):
            if strength:
                believers[narrative][character] = strength
        for node, energy, weight in zip(self._world.narratives.values(), energies, weights, strict=True):
            yield export.ExportedNarrative(
                id=node.id,
                name=node.title,
                content=node.content,
                type=node.narrative_type,
                about=sorted(set(node.about.characters)),
                believers=believers[node.id],
                energy=energy,
                weight=weight,
            )


def _pressure(node: schema.Tension, level: export.Series) -> export.Pressure:
    return export.Pressure(
        id=node.id,
        name=node.title,
        description=node.description,
        type=node.pressure_type,
        breaking_point=node.breaking_point,
        narratives=sorted(set(node.narratives)),
        level=level,
    )


def _event(entry: schema.AnyTimelineEntry, tick: int, world: World) -> export.ExportedEvent:
    match entry:
        case schema.Travel(character=character, to=place):
            text = f"{world.characters[character].title} arrives at {world.places[place].title}."
        case schema.BeliefChange(character=character, narrative=name, believes=strength):
            who, what = world.characters[character].title, world.narratives[name].title
            text = (
                f"{who} now believes “{what}” ({strength:.0%})." if strength else f"{who} rejects “{what}”."
            )
        case schema.FocusChange(narrative=name, focus=focus):
            text = f"The focus on “{world.narratives[name].title}” becomes {focus:g}."
        case schema.Mention(narrative=name):
            text = f"“{world.narratives[name].title}” comes up again."
        case schema.Reset(tension=name, pressure=level):
            text = f"“{world.tensions[name].title}” is reset to {level:g}."
    ids = {kind: name for _, name, kind in entry.references()}
    return export.ExportedEvent(
        tick=tick,
        type=entry.type,
        text=text,
        note=entry.note,
        character=ids.get("character"),
        narrative=ids.get("narrative"),
        pressure=ids.get("tension"),
    )


def _final_state(simulation: Simulation) -> dict[str, Any]:
    def by_id(names: Any, values: Floats) -> dict[str, float]:
        return {
            name: round(value, FINAL_DECIMALS) for name, value in zip(names, values.tolist(), strict=True)
        }

    world = simulation.world
    characters = by_id(world.characters, simulation.influence.energy)
    energy, weight = by_id(world.narratives, simulation.energy), by_id(world.narratives, simulation.weight)
    return {
        "characters": {name: {"energy": value} for name, value in characters.items()},
        "narratives": {name: {"energy": energy[name], "weight": weight[name]} for name in world.narratives},
        "pressures": by_id(world.tensions, simulation.level),
        "total_energy": round(simulation.total_energy, FINAL_DECIMALS),
        "decay_rate": round(simulation.decay_rate, FINAL_DECIMALS),
    }
