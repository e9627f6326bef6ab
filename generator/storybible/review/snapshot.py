"""Loads the project as it was at a git revision, without checking it out or running anything in it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from storybible.errors import StoryBibleError, shown_path
from storybible.files.git import GitError, commit_named, repository_root, unpack
from storybible.project import Project, load_project
from storybible.settings import (
    CONFIG_NAMES,
    Settings,
    expand_patterns,
    find_config,
    is_pattern,
    read_options,
    read_settings,
)


@dataclass(frozen=True)
class ProjectSnapshot:
    """Its files were temporary, and no longer exist. `notes` lists what could not be loaded as it was."""

    project: Project
    commit: str
    notes: tuple[str, ...] = ()


def project_at(now: Project, revision: str) -> ProjectSnapshot:
    settings = now.settings
    first = (*settings.story, settings.cache)[0]
    top = repository_root(first.resolve())
    if top is None:
        raise GitError(
            "This is not in a git repository, so there is no earlier version to compare it with.",
            remedy="Run `git init` and commit your story.",
            file=first,
        )
    commit = commit_named(top, revision)
    with TemporaryDirectory() as folder:
        copy = _PartialCheckout(top, commit, Path(folder).resolve())
        then = _settings_at_revision(settings, copy)
        # An ink or Twee 1 story can include files that no setting names.
        included = {copy.path_of(p.file) for p in now.story.passages.values()} if now.story else set()
        included.update(map(copy.path_of, now.story.included if now.story else ()))
        copy.fetch([*then.story, then.cache, then.canon, *included])
        existing = tuple(path for path in then.story if _exists(path))
        project = load_project(replace(then, story=existing, simulations=()))
    outside = [
        p for p in (*settings.story, settings.cache, settings.canon) if _exists(p) and copy.path_of(p) == p
    ]
    notes = [
        f"{shown_path(path)} is not in this repository, so it is taken as it is now." for path in outside
    ]
    notes += [
        f"The {part} could not be read as it was then, so it is taken as empty. {error.problem}"
        for part, error in project.problems.items()
        if error.file is None or error.file in copy.files or error.file in then.story
    ]
    return ProjectSnapshot(project, commit, tuple(notes))


def _exists(path: Path) -> bool:
    return expand_patterns([path])[0].exists()


class _PartialCheckout:
    """A temporary folder, into which a commit's files are unpacked on demand."""

    def __init__(self, top: Path, commit: str, folder: Path) -> None:
        self._top, self._commit, self._folder = top, commit, folder
        self.files: set[Path] = set()

    def path_of(self, path: Path) -> Path:
        """Map a path into the copy. One that is outside the repository is returned unchanged."""
        real = path.resolve()
        return self._folder / real.relative_to(self._top) if repository_root(real) == self._top else path

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self._folder)

    def fetch(self, paths: Iterable[Path]) -> None:
        wanted = set(filter(self.holds, (path.parent if is_pattern(path) else path for path in paths)))
        outermost = [path.relative_to(self._folder) for path in wanted if wanted.isdisjoint(path.parents)]
        self.files.update(unpack(self._top, self._commit, outermost, self._folder))


def _settings_at_revision(now: Settings, copy: _PartialCheckout) -> Settings:
    """Follow the revision's own mkdocs.yml, so that a story that has moved is still found."""
    root = copy.path_of(now.root)
    then = replace(now, root=root, story=tuple(map(copy.path_of, now.story)))
    then = replace(then, cache=copy.path_of(now.cache), canon=copy.path_of(now.canon))
    if not copy.holds(root) or find_config(now.root) is None:
        return then
    copy.fetch(root / name for name in CONFIG_NAMES)
    try:
        config = next(filter(Path.is_file, (root / name for name in CONFIG_NAMES)), None)
        options = (config and read_options(config)) or now.options
    except StoryBibleError:
        options = now.options
    inputs = (Path(os.path.normpath(path)) for path in Settings.resolve(root, options).inputs)
    copy.fetch(inputs)
    old, configured = Settings.resolve(root, options), read_settings(now.root)
    # Keep a path that was given on the command line, or that is outside the repository.
    follows = {
        key: getattr(old, key)
        for key, paths in {"story": old.story, "cache": (old.cache,), "canon": (old.canon,)}.items()
        if getattr(now, key) == getattr(configured, key) and any(_exists(p) and copy.holds(p) for p in paths)
    }
    return replace(then, options=options, **follows)
