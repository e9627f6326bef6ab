"""Filling in the metrics that an export leaves blank. Those that it gives are kept."""

from dataclasses import replace
from statistics import fmean
from typing import Any

from storybible.simulation.events.irony import collapse, shared_irony
from storybible.simulation.events.model import Collapse
from storybible.simulation.events.run import Run
from storybible.simulation.events.scenes import folded, scenes_of
from storybible.simulation.events.significance import significances, themes_of
from storybible.simulation.events.tension import components_of


def measured(run: Run) -> Run:
    blank = {name: _blank_positions(run, name) for name in ("tension", "irony", "significance")}
    is_unmeasured = len(blank["tension"]) == len(run.events)
    # An export that gives tension and no themes keeps none, since guessed themes would change its scores.
    needs_themes = is_unmeasured and not any(event.metrics.thematic_shift for event in run.events)
    weights = significances(run.events) if blank["significance"] else []
    events = []
    previous_irony = 0.0
    for at, event in enumerate(run.events):
        found: dict[str, Any] = {}
        irony = event.metrics.irony or 0.0
        if at in blank["irony"]:
            irony = found["irony"] = shared_irony(run.history, run.history.present(event, at), at)
            if fall := collapse(run.history, previous_irony, irony, at):
                found["irony_collapse"] = Collapse.model_validate(fall)
        if needs_themes:
            found["thematic_shift"] = themes_of(event)
        if at in blank["tension"]:
            found["tension_components"] = components_of(run, at, irony)
            found["tension"] = fmean(found["tension_components"].values())
        if at in blank["significance"]:
            found["significance"] = weights[at]
        events.append(event.with_metrics(**found) if found else event)
        previous_irony = irony

    # Only a simulator's log has trivial observations to fold away. An outline's events are all meant.
    if run.is_raw_log and is_unmeasured:
        events = folded(events)
    computed = [name for name, positions in blank.items() if positions]
    computed += ["themes"] * needs_themes + ["scenes"] * (not run.export.scenes)
    scenes = tuple(run.export.scenes) or scenes_of(events, run.places)
    return replace(run, events=tuple(events), scenes=scenes, computed=tuple(computed))


def _blank_positions(run: Run, metric: str) -> set[int]:
    """Return the events that lack a metric. If all are 0 they all do, since raw logs write 0 for blank."""
    values = [getattr(event.metrics, metric) for event in run.events]
    is_given = any(values)
    return {at for at, value in enumerate(values) if value is None or not is_given}
