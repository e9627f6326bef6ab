"""Computes the metrics that an export leaves blank, and keeps those that it gives."""

from dataclasses import replace
from statistics import fmean
from typing import Any

from storybible.simulation.events.irony import detect_collapse, shared_irony
from storybible.simulation.events.model import Collapse
from storybible.simulation.events.run import Run
from storybible.simulation.events.scenes import fold_observations, scenes_of
from storybible.simulation.events.significance import significances, themes_of
from storybible.simulation.events.tension import components_of


def fill_metrics(run: Run) -> Run:
    blank = {name: _blank_positions(run, name) for name in ("tension", "irony", "significance")}
    is_unmeasured = len(blank["tension"]) == len(run.events)
    # Add no themes to an export that gives its own tension: guessed themes would change its arcs' scores.
    needs_themes = is_unmeasured and not any(event.metrics.thematic_shift for event in run.events)
    weights = significances(run.events) if blank["significance"] else []
    events = []
    previous_irony = 0.0
    for at, event in enumerate(run.events):
        updates: dict[str, Any] = {}
        irony = event.metrics.irony or 0.0
        if at in blank["irony"]:
            irony = updates["irony"] = shared_irony(run.history, run.history.present(event, at), at)
            if collapse := detect_collapse(run.history, previous_irony, irony, at):
                updates["irony_collapse"] = Collapse.model_validate(collapse)
        if needs_themes:
            updates["thematic_shift"] = themes_of(event)
        if at in blank["tension"]:
            updates["tension_components"] = components_of(run, at, irony)
            updates["tension"] = fmean(updates["tension_components"].values())
        if at in blank["significance"]:
            updates["significance"] = weights[at]
        events.append(event.with_metrics(**updates) if updates else event)
        previous_irony = irony

    # Only a raw log has trivial observations. Every event of an outline is deliberate.
    if run.is_raw_log and is_unmeasured:
        events = fold_observations(events)
    computed = [name for name, positions in blank.items() if positions]
    computed += ["themes"] * needs_themes + ["scenes"] * (not run.export.scenes)
    scenes = tuple(run.export.scenes) or scenes_of(events, run.places)
    return replace(run, events=tuple(events), scenes=scenes, computed=tuple(computed))


def _blank_positions(run: Run, metric: str) -> set[int]:
    """Return the indexes of the events that lack a metric. All zeros count as blank, as raw logs write that."""
    values = [getattr(event.metrics, metric) for event in run.events]
    is_given = any(values)
    return {at for at, value in enumerate(values) if value is None or not is_given}
