"""Everything an author has, loaded once. A part that cannot be read becomes a problem, not a crash."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from storybible.arcs.library.model import Simulations
from storybible.arcs.pacing.study import Pacing, study_pacing
from storybible.bible.arranging import arranged_story, choices_of
from storybible.bible.assemble import assemble
from storybible.bible.canon import Canon, read_canon
from storybible.bible.model import Bible, Entity
from storybible.cache.model import Cache
from storybible.cache.reader import read_cache
from storybible.continuity.study import Continuity
from storybible.errors import StoryBibleError
from storybible.files.text import recording_reads
from storybible.names.model import Kind
from storybible.routes.queries import Routes
from storybible.settings import DEFAULT_CANON, Settings
from storybible.story.model import Story

T = TypeVar("T")


class Part(StrEnum):
    STORY = "story"
    CACHE = "cache"
    CANON = "canon file"


@dataclass(frozen=True)
class Project:
    settings: Settings
    story: Story | None
    routes: Routes | None
    cache: Cache | None
    canon: Canon
    bible: Bible
    simulations: Simulations
    problems: Mapping[Part, StoryBibleError]
    files_read: frozenset[Path] = frozenset()

    @cached_property
    def continuity(self) -> Continuity:
        return Continuity(
            self.story, self.routes, self.bible, self.canon, self.cache.verdicts if self.cache else {}
        )

    @cached_property
    def pacing(self) -> Pacing | None:
        if not (self.story and self.routes):
            return None
        divisor = self.settings.options.variance_divisor
        return study_pacing(
            self.story,
            self.routes,
            self.bible,
            self.canon,
            self.cache,
            divisor,
            self.continuity.excerpts.opening,
        )


def load_project(settings: Settings) -> Project:
    problems: dict[Part, StoryBibleError] = {}

    def attempt(part: Part, read: Callable[[], T | None]) -> T | None:
        try:
            return read()
        except StoryBibleError as error:
            problems[part] = error
            return None

    with recording_reads() as files_read:
        canon = attempt(Part.CANON, lambda: _only_canon(settings)) or Canon()
        story = attempt(
            Part.STORY,
            lambda: (
                arranged_story(settings.story, settings.options.format, canon) if settings.story else None
            ),
        )
        cache = attempt(Part.CACHE, lambda: read_cache(settings.cache))
        simulations = _load_simulations(settings, canon)
    problems = {part: problems[part] for part in Part if part in problems}
    routes = canon.routes_of(story) if story else None
    bible = assemble(story, routes, cache, canon, settings.options.constant_share)
    return Project(settings, story, routes, cache, canon, bible, simulations, problems, frozenset(files_read))


def _load_simulations(settings: Settings, canon: Canon) -> Simulations:
    if not settings.simulations:
        return Simulations()
    # Most sites have none, and the readers take longer to import than a small story takes to read.
    from storybible.arcs.library.reader import read_simulations

    return read_simulations(
        settings, choices_of(canon, {path.parent for path in settings.simulations}).is_left_out
    )


def load_sound_project(settings: Settings) -> Project:
    """Load the story, cache and canon for a command, which should stop at the first problem."""
    project = load_project(replace(settings, simulations=()))
    for problem in project.problems.values():
        raise problem
    return replace(project, settings=settings)


def with_simulated_characters(project: Project) -> Project:
    """Give each simulated character an entity, unless the story has one of that name."""
    bible = project.bible
    names = sorted(name for name in project.simulations.character_names if bible.find(name) is None)
    entities = {**bible.entities, **{name: Entity(name, Kind.CHARACTER) for name in names}}
    return replace(project, bible=replace(bible, entities=entities))


def _only_canon(settings: Settings) -> Canon:
    names = settings.canon_files if settings.canon in settings.canon_files else ()
    for other in (path for path in names if path != settings.canon and path.exists()):
        raise StoryBibleError(
            f"There is a {settings.canon.name} too, and a story has one canon file.",
            remedy=f"Move what this one says into {settings.canon.name}, and delete it.",
            file=other,
        )
    return read_optional_canon(settings.canon)


def read_optional_canon(path: Path) -> Canon:
    # A file under any other name was asked for, so its absence is a slip worth reporting.
    return Canon() if path.name == DEFAULT_CANON and not path.exists() else read_canon(path)
