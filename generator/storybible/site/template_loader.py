"""Finding a template, the author's copy before ours, and explaining a failure that such a copy has caused."""

import re
import traceback
from collections.abc import Callable
from pathlib import Path

import jinja2

from storybible.errors import StoryBibleError, shown_path

# Jinja gives the missing name only in its message.
_UNDEFINED = re.compile(r"^'(\w+)' is undefined|(?:has no attribute|the requested name) '(\w+)'")
_BAD_MACRO = re.compile(r"(?:TemplateModule.* has no attribute|^macro) '(\w+)'")


class TemplateLoader(jinja2.FileSystemLoader):
    def __init__(self, bundled: Path, overrides: Path | None) -> None:
        super().__init__([overrides, bundled] if overrides else bundled, "utf-8-sig")
        self._bundled, self._overrides = bundled, overrides or bundled
        self._copies: dict[Path, tuple[str, str]] = {}
        """The author's files that have been loaded, each with its template name and its source."""

    def get_source(self, environment: jinja2.Environment, name: str) -> tuple[str, str, Callable[[], bool]]:
        try:
            source, file, is_current = super().get_source(environment, name)
        except UnicodeDecodeError as error:
            raise StoryBibleError(
                "This file is not in UTF-8.", remedy="Save it as UTF-8.", file=self._overrides / name
            ) from error
        if Path(file) != self._bundled / name:
            self._copies[Path(file)] = name, source
        return source, file, is_current

    def blame(self, error: Exception) -> StoryBibleError | None:
        """Trace a failure to the author's file. None means that no copy is involved, so the bug is ours."""
        if (macro := _BAD_MACRO.search(str(error))) and (blamed := self._outdated_macro(macro[1], error)):
            return blamed
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if Path(frame.filename) in self._copies:
                return self._error(_problem(error), Path(frame.filename), frame.lineno)
        return None

    def _outdated_macro(self, macro: str, error: Exception) -> StoryBibleError | None:
        """Find a copy that lacks one of our macros, or declares it differently. The traceback has only the caller."""
        declaration = re.compile(rf"\{{%[-+]?\s*(?:macro|set)\s+{macro}\b.*?%\}}", re.S)
        for file, (name, source) in self._copies.items():
            built_in = self._bundled / name
            if not (built_in.is_file() and (ours := declaration.search(built_in.read_text("utf-8")))):
                continue
            if not (theirs := declaration.search(source)):
                return self._error(f"This template lacks the macro “{macro}”, which others call.", file)
            # A macro accepts a `{% call %}` block only if its body uses `caller`.
            if theirs[0] != ours[0] or "caller" in str(error):
                problem = f"The macro “{macro}” does not take the arguments that other templates give it."
                return self._error(problem, file, source.count("\n", 0, theirs.start()) + 1)
        return None

    def _error(self, problem: str, file: Path, line: int | None = None) -> StoryBibleError:
        built_in = self._bundled / self._copies[file][0]
        remedy = "Mend it."
        if built_in.is_file():
            remedy = (
                "Mend it, or delete it to use the built-in one. If you copied it from an earlier release, "
                f"copy {shown_path(built_in)} again and redo your changes."
            )
        return StoryBibleError(problem, remedy=remedy, file=file, line=line)


def _problem(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        missing = error.name
    elif isinstance(error, jinja2.UndefinedError) and (found := _UNDEFINED.search(str(error))):
        missing = found[1] or found[2]
    else:
        return f"This template cannot be used: {str(error).rstrip('.')}."
    return f"This template uses “{missing}”, which this release does not have."
