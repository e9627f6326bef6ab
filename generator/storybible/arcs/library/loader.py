"""Loads the files under `simulations`, detects what each holds, and attaches pins and prose to their runs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from storybible.arcs.library import pins, saved_prose
from storybible.arcs.library.model import Simulations
from storybible.arcs.library.saved_prose import SavedProse
from storybible.arcs.search.arc import Arc
from storybible.arcs.search.query import id_part
from storybible.errors import StoryBibleError
from storybible.files.documents import DATA_SUFFIXES, Document
from storybible.files.ignores import Ignores
from storybible.files.text import read_text
from storybible.memo import memoize
from storybible.settings import Settings
from storybible.simulation.events.loader import is_event_export, read_event_export, run_name
from storybible.simulation.events.run import Run
from storybible.simulation.parser import parse_data, read_data
from storybible.simulation.world.export import WorldRun, is_world_export, is_world_source, read_world_export
from storybible.wording import did_you_mean

# A `Document` is a pin file, which cannot be validated until the runs are known. None is a world's source.
_Content = Run | WorldRun | SavedProse | Document | None


def read_simulations(
    settings: Settings, is_left_out: Callable[[Path], bool] = lambda _: False
) -> Simulations:
    """Load every file. A bad one is reported in `problems`, and the rest still load."""
    problems: list[StoryBibleError] = []
    contents: dict[Path, _Content] = {}
    files = dict.fromkeys(file for given in settings.simulations for file in _files(given))
    for path in (file for file in files if not is_left_out(file)):
        try:
            contents[path] = _load(read_text(path), path)
        except StoryBibleError as error:
            problems.append(error)
    merged = _merge_logs([content for content in contents.values() if isinstance(content, Run)])
    runs = {run.name: run for run in _with_unique_names(merged)}
    # The pins and prose of a damaged export have no run. That is not reported as a second problem.
    damaged = {run_name(problem.file) for problem in problems if problem.file}
    worlds = tuple(content for content in contents.values() if isinstance(content, WorldRun))
    sources = tuple(path for path, content in contents.items() if content is None)
    found = Simulations(tuple(runs.values()), worlds, sources)
    for path, content in contents.items():
        if isinstance(content, Document):
            if str(content.data.get("run") or path.stem.removesuffix(".arcs")) not in damaged - runs.keys():
                problems.extend(pins.read_pins(content, runs, settings.options.genre, found.pinned))
        elif isinstance(content, SavedProse) and content.run in runs:
            found.prose.setdefault(runs[content.run], []).append(content)
        elif isinstance(content, SavedProse) and content.run not in damaged:
            problem = f"This prose is for the run “{content.run}”, which is not among the simulations."
            remedy = "Put that export back, or remove this file."
            problems.append(
                StoryBibleError(problem + did_you_mean(content.run, runs), remedy=remedy, file=path)
            )
    return replace(found, problems=tuple(problems))


def open_run(path: Path, settings: Settings) -> tuple[Run, Sequence[Arc]]:
    """Load one export and its pinned arcs for a command. One on the site gets the name that it has there."""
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
        # Naming an export also includes its pin and prose files.
        name = run_name(given)
        for path in sorted(given.parent.glob("*")) if given.exists() else ():
            is_prose = path.name.startswith(f"{id_part(name)}-") and path.name.endswith(saved_prose.SUFFIX)
            if is_prose or path.name == name + pins.SUFFIX:
                yield path
        return
    ignores = Ignores(given)
    for path in sorted(given.rglob("*")):
        is_hidden = any(part.startswith((".", "__MACOSX", "~$")) for part in path.relative_to(given).parts)
        if path.suffix.lower() in DATA_SUFFIXES and not (is_hidden or path.is_dir() or path in ignores):
            yield path


@memoize
def _load(text: str, path: Path) -> _Content:
    """An unchanged file gives the same `Run` object, and so hits every cache that is keyed by it."""
    document = parse_data(text, path)
    if is_world_export(document.data):
        return read_world_export(document)
    if saved_prose.is_prose_file(document.data):
        return saved_prose.read_prose(document)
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


def _merge_logs(runs: Sequence[Run]) -> list[Run]:
    """Merge each raw log with the viewer payload that was made from it."""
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
    logged = {(event.id, event.description) for event in log.export.events} if is_same else set()
    return all((event.id, event.description) in logged for event in run.events)


@memoize
def _with_log(payload: Run, log: Run) -> Run:
    """The payload has the simulator's metrics, and only the log has the agents' initial state."""
    return replace(
        payload,
        files=payload.files + log.files,
        agents={**payload.agents, **log.agents},
        secrets={**log.secrets, **payload.secrets},
    )


def _with_unique_names(runs: Sequence[Run]) -> Iterator[Run]:
    """Disambiguate runs of the same name by folder, then by suffix, then by number."""
    names = Counter(run.name for run in runs)
    places = Counter((run.name, run.files[0].parent.name) for run in runs)
    taken: Counter[str] = Counter()
    for run in runs:
        file, name = run.files[0], run.name
        if names[name] > 1:
            name = f"{file.parent.name}-{name}" if places[name, file.parent.name] == 1 else file.name
        taken[name] += 1
        yield _renamed(run, name if taken[name] == 1 else f"{name}-{taken[name]}")


@memoize
def _renamed(run: Run, name: str) -> Run:
    return run if name == run.name else replace(run, name=name)
