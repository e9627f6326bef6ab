"""The one exception that the plugin and the command turn into a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SCRIVENER_SUFFIX = ".scrivx"


def shown_path(path: Path | str) -> str:
    """Format a path for a message: relative to the current folder, if it lies below it."""
    path = Path(path)
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


class StoryBibleError(Exception):
    """An error that the author can fix: what is wrong, where, and what to do next."""

    def __init__(
        self, problem: str, *, remedy: str, file: Path | str | None = None, line: int | None = None
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.remedy = remedy
        self.file = None if file is None else Path(file)
        self.line = line

    def __str__(self) -> str:
        if self.file is None:
            return f"{self.problem} {self.remedy}"
        line = f", {shown_line(self.file, self.line)}" if self.line else ""
        return f"{shown_path(self.file)}{line}: {self.problem} {self.remedy}"


@contextmanager
def translating_os_errors(
    problem: str,
    file: Path | None = None,
    remedy: str = "Check that the disk has room and that you may write there, then try again.",
) -> Iterator[None]:
    """Re-raise an `OSError` as a `StoryBibleError`, with the system's reason. `file` defaults to the error's own."""
    try:
        yield
    except OSError as error:
        message = f"{problem} ({error.strerror})."
        raise StoryBibleError(message, remedy=remedy, file=file or error.filename) from error


def has_paragraphs(file: Path | None) -> bool:
    """Whether a file's line numbers are paragraph numbers, as Word and Scrivener have no lines."""
    return file is not None and file.suffix.lower() in (".docx", SCRIVENER_SUFFIX)


def shown_line(file: Path | None, line: int) -> str:
    return f"{'paragraph' if has_paragraphs(file) else 'line'} {line}"
