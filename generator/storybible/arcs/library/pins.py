"""Loads a `.arcs.yml` file, in which an author pins arcs by listing their events."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from storybible.arcs.search.arc import Arc, Rejection, find_character, find_events, validate_arc
from storybible.arcs.search.query import id_part
from storybible.errors import StoryBibleError
from storybible.files.documents import Document
from storybible.simulation.events.model import Ids
from storybible.simulation.events.run import Run
from storybible.wording import did_you_mean, listed

SUFFIX = ".arcs.yml"
FORMAT_VERSION = 1
MAX_PINNED_EVENTS = 1000

_REMEDY = "Each arc under “arcs:” has “events”, and may have a “title” and a “protagonist”."


class _PinModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


class Pin(_PinModel):
    events: Annotated[Ids, Field(min_length=1, max_length=MAX_PINNED_EVENTS)]
    title: str | None = None
    protagonist: str | None = None


class Pins(_PinModel):
    """Arcs of one run. `run` can be left out if there is only one, or if the file is named after it."""

    format_version: int = FORMAT_VERSION
    run: str | None = None
    arcs: list[Pin] | None


def is_pin_file(data: Any) -> bool:
    return isinstance(data, dict) and "arcs" in data


def read_pins(
    document: Document, runs: Mapping[str, Run], genre: str, pinned: dict[Run, list[Arc]]
) -> Iterator[StoryBibleError]:
    """Add each valid arc to `pinned`, and yield an error for each of the rest."""
    try:
        document.check_version(FORMAT_VERSION)
        pins = document.validate(Pins, remedy=_REMEDY)
        run = _run_of(document, pins, runs)
    except StoryBibleError as error:
        yield error
        return
    for index, pin in enumerate(pins.arcs or ()):
        try:
            arc = _arc_of(pin, index + 1, run, genre)
            if any(other.id == arc.id for other in pinned.get(run, ())):
                raise StoryBibleError("Another pinned arc has this name.", remedy="Give it its own title.")
            pinned.setdefault(run, []).append(arc)
        except StoryBibleError as error:
            yield document.error(("arcs", index), error.problem, remedy=error.remedy)


def _arc_of(pin: Pin, number: int, run: Run, genre: str) -> Arc:
    protagonist = find_character(run, pin.protagonist) if pin.protagonist else None
    positions = find_events(run, pin.events)
    outcome = validate_arc(run, positions, genre, protagonist)
    if isinstance(outcome, Rejection):
        rules = " ".join(violation.message for violation in outcome.violations)
        remedy = " ".join(outcome.suggestions) or "Choose other events."
        raise StoryBibleError(f"These events do not make an arc. {rules}", remedy=remedy)
    name = id_part(pin.title).lower() if pin.title else number
    arc_id = f"{id_part(run.name)}-pinned-{name}"
    return Arc(arc_id, outcome, positions, genre, pin.title or "", is_pinned=True)


def _run_of(document: Document, pins: Pins, runs: Mapping[str, Run]) -> Run:
    wanted = pins.run or document.path.stem.removesuffix(".arcs")
    for run in runs.values():
        if wanted.casefold() in (run.name.casefold(), *(file.name.casefold() for file in run.files)):
            return run
    if not pins.run and len(runs) == 1:
        return next(iter(runs.values()))
    raise document.error(
        ("run",),
        f"The run “{wanted}” is not among the simulations.{did_you_mean(wanted, runs)}",
        remedy=f"Set “run:” to {listed(runs, 'or')}." if runs else "Put its export in the same folder.",
    )
