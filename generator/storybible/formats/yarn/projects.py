"""Reading the list of source files in a `.yarnproject`."""

import os
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, Field

from storybible.errors import StoryBibleError
from storybible.files.documents import parse_json
from storybible.files.order import in_natural_order
from storybible.files.text import read_text

_EVERY_FILE = ["**/*.yarn"]
_REMEDY = "Open the project in your game engine and save it again, or name the folder of .yarn files instead."


class _YarnProject(BaseModel):
    sources: list[str] = Field(_EVERY_FILE, alias="sourceFiles")
    excluded: list[str] | None = Field(None, alias="excludeFiles")


def project_files(file: Path, suffixes: tuple[str, ...]) -> list[Path]:
    text = read_text(file)
    # Before Yarn Spinner 2.3 the file was itself Yarn, and Unity kept the list elsewhere.
    if text.lstrip().startswith("{"):
        project = parse_json(text, file, remedy=_REMEDY).validate(_YarnProject, remedy=_REMEDY)
    else:
        project = _YarnProject.model_validate({})
    found = _matching(file, project.sources) - _matching(file, project.excluded or ())
    return in_natural_order(path for path in found if path.suffix.lower() in suffixes)


def _matching(file: Path, patterns: Iterable[str]) -> set[Path]:
    try:
        found = [path for pattern in patterns for path in file.parent.glob(pattern.replace("\\", "/"))]
    except (ValueError, NotImplementedError, IndexError) as error:
        problem = "One of its file patterns is empty, or is not relative to its folder."
        raise StoryBibleError(
            problem, remedy="Correct “sourceFiles” or “excludeFiles”.", file=file
        ) from error
    return {Path(os.path.normpath(path)) for path in found if path.is_file()}
