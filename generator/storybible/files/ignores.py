"""Which files git ignores."""

from contextlib import suppress
from os import fsdecode
from pathlib import Path

from pathspec import GitIgnoreSpec

from storybible.errors import StoryBibleError
from storybible.files.git import GitError, git, repository_root
from storybible.files.text import read_text

IGNORE_FILE = ".gitignore"


class Ignores:
    """The files that git ignores below a folder. If it ignores the folder itself, only the rules inside that count.

    Only git knows what is tracked, so it is asked first. Writers often have no repository yet, or only the git
    inside GitHub Desktop, so the fallback is to parse the .gitignore files.
    """

    def __init__(self, folder: Path) -> None:
        repository = repository_root(folder)
        self._top = repository or Path(folder.anchor)
        self._rules: dict[Path, GitIgnoreSpec] = {}
        self._ignored_by_git: set[Path] | None = None
        if repository:
            with suppress(GitError):
                listing = git(
                    folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
                )
                self._ignored_by_git = {folder / fsdecode(name) for name in listing.split(b"\0") if name}
        if self.has_rule_for(folder, is_folder=True):
            self._top, self._ignored_by_git = folder, None

    def __contains__(self, file: Path) -> bool:
        if self._ignored_by_git is None:
            return self.has_rule_for(file)
        return not self._ignored_by_git.isdisjoint((file, *file.parents))

    def has_rule_for(self, path: Path, *, is_folder: bool = False) -> bool:
        """Match against the .gitignore files alone. The path need not exist, and the innermost matching rule wins."""
        for folder in (parent for parent in path.parents if parent.is_relative_to(self._top)):
            name = path.relative_to(folder).as_posix() + "/" * is_folder
            if (is_ignored := self._rules_in(folder).check_file(name).include) is not None:
                return is_ignored
        return False

    def _rules_in(self, folder: Path) -> GitIgnoreSpec:
        if folder not in self._rules:
            self._rules[folder] = GitIgnoreSpec([])
            for line in _lines(folder / IGNORE_FILE):
                with suppress(ValueError):  # Git skips a malformed pattern too.
                    self._rules[folder] += GitIgnoreSpec.from_lines([line])
        return self._rules[folder]


def _lines(file: Path) -> list[str]:
    with suppress(StoryBibleError):
        return read_text(file).splitlines()
    return []
