"""The files that the `story` setting stands for, less those that the author or git has ruled out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from storybible.errors import StoryBibleError
from storybible.files.ignores import Ignores
from storybible.formats.folders import files_in
from storybible.settings import CONFIG_NAMES, expand_patterns, is_pattern
from storybible.story.model import Omission


@dataclass(frozen=True)
class Choices:
    """What the canon file says of the story's files. `listed` has the chapters that it orders, in lower case."""

    is_left_out: Callable[[Path], bool] = lambda _: False
    listed: frozenset[str] = frozenset()


class Scope(NamedTuple):
    """A folder in which files were looked for. It `is_mixed` if it is the project's own, with all else in it."""

    folder: Path
    is_mixed: bool


class Candidate(NamedTuple):
    """A file has no `scope` if it was named outright. It `is_expected` to be a story's if a pattern matched it."""

    file: Path
    scope: Scope | None
    is_expected: bool


class Candidates:
    """`omitted` fills up as files are asked about."""

    def __init__(self, paths: Sequence[Path], choices: Choices) -> None:
        self._paths, self._choices = paths, choices
        self._named = {path for path in paths if path.is_file()}
        folders = (path.parent if is_pattern(path) or path in self._named else path for path in paths)
        self._folders = sorted(set(folders), key=lambda folder: -len(folder.parts))
        self._ignores: dict[Path, Ignores] = {}
        self.omitted: dict[Path, Omission] = {}

    def __iter__(self) -> Iterator[Candidate]:
        for path in expand_patterns(self._paths):
            if not path.exists():
                remedy = "Check the story's name and place."
                raise StoryBibleError("There is no such file or folder.", remedy=remedy, file=path)
            if path.is_dir():
                scope = Scope(path, any((path / name).exists() for name in CONFIG_NAMES))
                for file in files_in(path):
                    yield Candidate(
                        file, None if file in self._named else scope, is_expected=file in self._named
                    )
            else:
                yield Candidate(
                    path, None if path in self._named else Scope(path.parent, True), is_expected=True
                )

    def is_omitted(self, file: Path) -> bool:
        """Ask this of every file, also of one that the story's own source brings in."""
        if self._choices.is_left_out(file):
            self.omitted[file] = Omission.LEFT_OUT
        elif file not in self._named and file in self._ignores_for(file):
            self.omitted[file] = Omission.IGNORED
        return file in self.omitted

    def _ignores_for(self, file: Path) -> Ignores:
        folder = next((folder for folder in self._folders if file.is_relative_to(folder)), file.parent)
        if folder not in self._ignores:
            self._ignores[folder] = Ignores(folder)
        return self._ignores[folder]
