"""The files that the `story` setting expands to, and those of them that the author or git has ruled out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from storybible.errors import StoryBibleError
from storybible.files.ignores import Ignores
from storybible.formats.folders import files_in
from storybible.formats.source_files import SourceFiles
from storybible.settings import CONFIG_NAMES, expand_patterns, is_pattern
from storybible.story.model import Omission


@dataclass(frozen=True)
class FileRules:
    """What the author has said about which files are the story.

    Attributes:
        is_left_out: The canon file's `leave_out`.
        listed: The casefolded entries of its `order`.
        is_guessed: The paths are only where a story is being looked for.
    """

    is_left_out: Callable[[Path], bool] = lambda _: False
    listed: frozenset[str] = frozenset()
    is_guessed: bool = False


class SearchRoot(NamedTuple):
    """A folder that was searched. It `is_mixed` if it may hold much else, as a project's own folder does."""

    folder: Path
    is_mixed: bool


class CandidateFiles:
    """The state of one search, which the collectors share.

    Attributes:
        paths: The setting's files and folders, with its patterns expanded.
        roots: Where each file was first found, if it was not named by its path.
        omitted: The files that have been ruled out so far, and why.
        errors: From files that could not be read, and need not be part of the story.
    """

    def __init__(self, paths: Sequence[Path], rules: FileRules) -> None:
        self.paths, self.rules = expand_patterns(paths), rules
        self.texts = SourceFiles(self.is_omitted)
        self.roots: dict[Path, SearchRoot] = {}
        self.omitted: dict[Path, Omission] = {}
        self.errors: list[StoryBibleError] = []
        self._named = {path for path in paths if path.is_file()}
        folders = (path.parent if is_pattern(path) or path in self._named else path for path in paths)
        self._folders = sorted(set(folders), key=lambda folder: -len(folder.parts))
        self._ignores: dict[Path, Ignores] = {}

    def __iter__(self) -> Iterator[tuple[Path, bool]]:
        """Yield each file, and whether the setting names it, by its path or by a pattern."""
        for path in self.paths:
            if not path.exists():
                remedy = "Check the story's name and place."
                raise StoryBibleError("There is no such file or folder.", remedy=remedy, file=path)
            if is_folder := path.is_dir():
                root = SearchRoot(path, any((path / name).exists() for name in CONFIG_NAMES))
            else:
                root = SearchRoot(path.parent, is_mixed=True)
            for file in files_in(path) if is_folder else [path]:
                if file not in self._named:
                    self.roots.setdefault(file, root)
                yield file, file in self._named or not is_folder

    def is_omitted(self, file: Path) -> bool:
        """Every file must pass this before it is read, even one that a source file includes."""
        if why := self.ruled_out(file):
            self.omitted[file] = why
        return file in self.omitted

    def ruled_out(self, file: Path, top: Path | None = None) -> Omission | None:
        """`top` is the folder in which it was found, if that is not one of the story's."""
        if self.rules.is_left_out(file):
            return Omission.LEFT_OUT
        return Omission.IGNORED if file not in self._named and file in self._ignores_for(file, top) else None

    def _ignores_for(self, file: Path, top: Path | None) -> Ignores:
        folder = top or next((folder for folder in self._folders if file.is_relative_to(folder)), file.parent)
        if folder not in self._ignores:
            self._ignores[folder] = Ignores(folder)
        return self._ignores[folder]
