"""Loads the story, cache, canon file and simulations into a `Project`, which the site and the commands read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from storybible.arcs.library.model import Simulations
from storybible.arcs.pacing.analysis import Pacing, study_pacing
from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon, read_canon
from storybible.bible.model import Bible, Entity
from storybible.bible.story_loader import arranged_story, choices_of
from storybible.cache.model import Cache
from storybible.cache.parser import read_cache
from storybible.continuity.analysis import Continuity
from storybible.errors import StoryBibleError
from storybible.files.text import recording_reads
from storybible.names.model import Kind
from storybible.routes.queries import Routes
from storybible.settings import DEFAULT_CANON, Settings
from storybible.story.model import Story

T = TypeVar("T")


class InputKind(StrEnum):
    STORY = "story"
    CACHE = "cache"
    CANON = "canon file"


@dataclass(frozen=True)
class Project:
    """An input that cannot be read is left empty, with its error in `problems`, so that a site still builds."""

    settings: Settings
    story: Story | None
    routes: Routes | None
    cache: Cache | None
    canon: Canon
    bible: Bible
    simulations: Simulations
    problems: Mapping[InputKind, StoryBibleError]
    files_read: frozenset[Path] = frozenset()

    @cached_property
    def continuity(self) -> Continuity:
        verdicts = self.cache.verdicts if self.cache else {}
        return Continuity(self.story, self.routes, self.bible, self.canon, verdicts)

    @cached_property
    def pacing(self) -> Pacing | None:
        if not (self.story and self.routes):
            return None
        divisor, describe = self.settings.options.variance_divisor, self.continuity.excerpts.opening
        return study_pacing(
            self.story,
            self.routes,
            self.bible,
            self.continuity.scenes,
            self.canon,
            self.cache,
            divisor,
            describe,
        )


def load_project(settings: Settings) -> Project:
    problems: dict[InputKind, StoryBibleError] = {}

    def attempt(part: InputKind, read: Callable[[], T | None]) -> T | None:
        try:
            return read()
        except StoryBibleError as error:
            problems[part] = error
            return None

    with recording_reads() as files_read:
        canon = attempt(InputKind.CANON, lambda: _read_sole_canon(settings)) or Canon()
        paths, format = settings.story, settings.options.format
        story = attempt(InputKind.STORY, lambda: arranged_story(paths, format, canon)) if paths else None
        cache = attempt(InputKind.CACHE, lambda: read_cache(settings.cache))
        simulations = _load_simulations(settings, canon)
    problems = {part: problems[part] for part in InputKind if part in problems}
    routes = canon.routes_of(story) if story else None
    bible = assemble(story, routes, cache, canon, settings.options.constant_share)
    return Project(settings, story, routes, cache, canon, bible, simulations, problems, frozenset(files_read))


def _load_simulations(settings: Settings, canon: Canon) -> Simulations:
    if not settings.simulations:
        return Simulations()
    # Most sites have none, and the readers take longer to import than a small story takes to read.
    from storybible.arcs.library.loader import read_simulations

    choices = choices_of(canon, {path.parent for path in settings.simulations})
    return read_simulations(settings, choices.is_left_out)


def load_sound_project(settings: Settings) -> Project:
    """Load the story, cache and canon for a command, and raise the first error."""
    project = load_project(replace(settings, simulations=()))
    for problem in project.problems.values():
        raise problem
    return replace(project, settings=settings)


def with_simulated_characters(project: Project) -> Project:
    """Add an entity for each simulated character, unless the story has one of that name."""
    bible = project.bible
    names = sorted(name for name in project.simulations.character_names if bible.find(name) is None)
    entities = {**bible.entities, **{name: Entity(name, Kind.CHARACTER) for name in names}}
    return replace(project, bible=replace(bible, entities=entities))


def _read_sole_canon(settings: Settings) -> Canon:
    """Read the canon file, and refuse a second under another of its accepted names."""
    names = settings.canon_files if settings.canon in settings.canon_files else ()
    for other in (path for path in names if path != settings.canon and path.exists()):
        raise StoryBibleError(
            f"There is a {settings.canon.name} too, and a story has one canon file.",
            remedy=f"Move what this one says into {settings.canon.name}, and delete it.",
            file=other,
        )
    return read_optional_canon(settings.canon)


def read_optional_canon(path: Path) -> Canon:
    # Any other name was set explicitly, so a missing file is an error.
    return Canon() if path.name == DEFAULT_CANON and not path.exists() else read_canon(path)
