"""The file in which an author pins arcs of their own choosing."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from storybible.arcs.search.query import id_part
from storybible.arcs.search.selection import Arc, Rejection, examine, find_character, find_events
from storybible.errors import StoryBibleError
from storybible.files.documents import Document
from storybible.simulation.events.model import Ids
from storybible.simulation.events.run import Run
from storybible.wording import did_you_mean, listed

SUFFIX = ".arcs.yml"
FORMAT_VERSION = 1
MAX_PINNED_EVENTS = 1000

_REMEDY = "Each arc under “arcs:” has “events”, and may have a “title” and a “protagonist”."


class Pin(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)

    events: Annotated[Ids, Field(min_length=1, max_length=MAX_PINNED_EVENTS)]
    title: str | None = None
    protagonist: str | None = None


class Pins(BaseModel):
    """Arcs of one run. `run` can be left out if there is only one, or if the file is named after it."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)

    format_version: int = FORMAT_VERSION
    run: str | None = None
    arcs: list[Pin] | None


def is_pin_file(data: Any) -> bool:
    return isinstance(data, dict) and "arcs" in data


def read_pins(
    document: Document, runs: Mapping[str, Run], genre: str
) -> Iterator[tuple[Run, Arc] | StoryBibleError]:
    """Yield each pinned arc with its run, or else what is wrong with it."""
    document.check_version(FORMAT_VERSION)
    pins = document.validate(Pins, remedy=_REMEDY)
    run = _run_of(document, pins, runs)
    for index, pin in enumerate(pins.arcs or ()):
        try:
            protagonist = find_character(run, pin.protagonist) if pin.protagonist else None
            positions = find_events(run, pin.events)
        except StoryBibleError as error:
            yield document.error(("arcs", index), error.problem, remedy=error.remedy)
            continue
        outcome = examine(run, positions, genre, protagonist)
        if isinstance(outcome, Rejection):
            rules = " ".join(violation.message for violation in outcome.violations)
            remedy = " ".join(outcome.suggestions) or "Choose other events."
            yield document.error(("arcs", index), f"These events do not make an arc. {rules}", remedy=remedy)
        else:
            name = id_part(pin.title).lower() if pin.title else str(index + 1)
            arc_id = f"{id_part(run.name)}-pinned-{name}"
            yield run, Arc(arc_id, outcome, positions, genre, pin.title or "", is_pinned=True)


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
