"""Finding the files under `simulations`, telling what each holds, and matching them to their runs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from storybible.arcs.library import pins, prose
from storybible.arcs.library.model import Simulations
from storybible.arcs.library.prose import Prose
from storybible.arcs.search.query import id_part
from storybible.arcs.search.selection import Arc
from storybible.errors import StoryBibleError
from storybible.files.documents import DATA_SUFFIXES, Document
from storybible.files.ignores import Ignores
from storybible.files.text import read_text
from storybible.settings import Settings
from storybible.simulation.events.loader import is_event_export, read_event_export, run_name
from storybible.simulation.events.run import Run
from storybible.simulation.parser import parse_data, read_data
from storybible.simulation.world.export import WorldRun, is_world_export, is_world_source, read_world_export
from storybible.wording import did_you_mean

_Content = Run | WorldRun | Prose | Document | None

# `mkdocs serve` rebuilds in one process. An unchanged file gives the same Run, whose arcs are remembered.
_last_read: dict[Path, tuple[str, _Content]] = {}


def read_simulations(
    settings: Settings, is_left_out: Callable[[Path], bool] = lambda _: False
) -> Simulations:
    """Read every file. One that cannot be used becomes a problem, and the rest still load."""
    problems: list[StoryBibleError] = []
    contents: dict[Path, _Content] = {}
    files = dict.fromkeys(file for given in settings.simulations for file in _files(given))
    for path in (file for file in files if not is_left_out(file)):
        try:
            contents[path] = _read(path)
        except StoryBibleError as error:
            problems.append(error)
    runs = {run.name: run for run in _named(_paired([c for c in contents.values() if isinstance(c, Run)]))}
    # The pins and prose of a damaged export have no run. That is not reported as a second problem.
    damaged = {run_name(problem.file) for problem in problems if problem.file}
    worlds = tuple(content for content in contents.values() if isinstance(content, WorldRun))
    sources = tuple(path for path, content in contents.items() if content is None)
    found = Simulations(tuple(runs.values()), worlds, sources)
    for path, content in contents.items():
        if isinstance(content, Document):
            if str(content.data.get("run") or path.stem.removesuffix(".arcs")) not in damaged - runs.keys():
                problems.extend(_add_pins(found, content, runs, settings.options.genre))
        elif isinstance(content, Prose) and content.run in runs:
            found.prose.setdefault(runs[content.run], []).append(content)
        elif isinstance(content, Prose) and content.run not in damaged:
            problem = f"This prose is for the run “{content.run}”, which is not among the simulations."
            remedy = "Put that export back, or remove this file."
            problems.append(
                StoryBibleError(problem + did_you_mean(content.run, runs), remedy=remedy, file=path)
            )
    return replace(found, problems=tuple(problems))


def open_run(path: Path, settings: Settings) -> tuple[Run, Sequence[Arc]]:
    """Read one export for a command, with its pinned arcs. If the site shows it, read it as the site does."""
    path = path.absolute()
    if path.is_dir():
        raise StoryBibleError("This is a folder.", remedy="Name one event export in it.", file=path)
    is_on_site = any(path.resolve().is_relative_to(given.resolve()) for given in settings.simulations)
    found = read_simulations(settings if is_on_site else replace(settings, simulations=(path,)))
    for run in found.runs:
        if any(file.resolve() == path.resolve() for file in run.files):
            return run, found.pinned.get(run, ())
    return read_event_export(read_data(path)), ()


def _files(given: Path) -> Iterator[Path]:
    if not given.is_dir():
        yield given
        # An export named on its own still brings the files that are named after it.
        for path in sorted(given.parent.glob("*")) if given.exists() else ():
            is_prose = path.name.startswith(id_part(run_name(given)) + "-") and path.name.endswith(
                prose.SUFFIX
            )
            if is_prose or path.name == run_name(given) + pins.SUFFIX:
                yield path
        return
    ignores = Ignores(given)
    for path in sorted(given.rglob("*")):
        is_hidden = any(part.startswith((".", "__MACOSX", "~$")) for part in path.relative_to(given).parts)
        if path.suffix.lower() in DATA_SUFFIXES and not (is_hidden or path.is_dir() or path in ignores):
            yield path


def _read(path: Path) -> _Content:
    text = read_text(path)
    if path not in _last_read or _last_read[path][0] != text:
        _last_read[path] = (text, _recognise(parse_data(text, path)))
    return _last_read[path][1]


def _recognise(document: Document) -> _Content:
    if is_world_export(document.data):
        return read_world_export(document)
    if prose.is_prose_file(document.data):
        return prose.read_prose(document)
    if is_world_source(document.data):
        return None
    if is_event_export(document.data):
        return read_event_export(document)
    if pins.is_pin_file(document.data):
        return document
    raise document.error(
        (),
        "This is not an event export, a world, a list of pinned arcs or saved prose.",
        remedy="An event export lists its events under “events”. If it is something else, move it elsewhere.",
    )


def _paired(runs: Sequence[Run]) -> list[Run]:
    """Show a raw log and its viewer payload as one run."""
    logs = [run for run in runs if run.is_raw_log]
    joined = []
    for run in (run for run in runs if not run.is_raw_log):
        log = next((log for log in logs if _is_log_of(log, run)), None)
        if log:
            logs.remove(log)
        joined.append(_with_log(run, log) if log else run)
    return sorted((*joined, *logs), key=lambda run: run.files)


def _is_log_of(log: Run, run: Run) -> bool:
    simulation = run.export.metadata.simulation_id
    is_same = simulation == log.export.metadata.simulation_id and bool(simulation or log.name == run.name)
    told = {(event.id, event.description) for event in log.export.events} if is_same else set()
    return all((event.id, event.description) in told for event in run.events)


@lru_cache(maxsize=64)
def _with_log(payload: Run, log: Run) -> Run:
    """Join a payload, for the simulator's metrics, to its log, for how everyone felt at the start."""
    return replace(
        payload,
        files=payload.files + log.files,
        agents={**payload.agents, **log.agents},
        secrets={**log.secrets, **payload.secrets},
    )


def _named(runs: Sequence[Run]) -> Iterator[Run]:
    """Tell apart runs of one name by their folders, or failing that their suffixes."""
    names = Counter(run.name for run in runs)
    places = Counter((run.name, run.files[0].parent.name) for run in runs)
    taken: Counter[str] = Counter()
    for run in runs:
        file, name = run.files[0], run.name
        if names[name] > 1:
            name = f"{file.parent.name}-{name}" if places[name, file.parent.name] == 1 else file.name
        taken[name] += 1
        yield _renamed(run, name if taken[name] == 1 else f"{name}-{taken[name]}")


@lru_cache(maxsize=64)
def _renamed(run: Run, name: str) -> Run:
    return run if name == run.name else replace(run, name=name)


def _add_pins(
    found: Simulations, document: Document, runs: dict[str, Run], genre: str
) -> Iterator[StoryBibleError]:
    try:
        outcomes = list(pins.read_pins(document, runs, genre))
    except StoryBibleError as error:
        outcomes = [error]
    for index, outcome in enumerate(outcomes):
        if isinstance(outcome, StoryBibleError):
            yield outcome
            continue
        run, arc = outcome
        arcs = found.pinned.setdefault(run, [])
        if any(other.id == arc.id for other in arcs):
            yield document.error(
                ("arcs", index), "Another pinned arc has this name.", remedy="Give it its own title."
            )
        else:
            arcs.append(arc)
