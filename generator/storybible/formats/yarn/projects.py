"""Which `.yarn` files make one story, as a `.yarnproject` file says."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from pydantic import BaseModel, Field

from storybible.errors import StoryBibleError
from storybible.files.documents import parse_json
from storybible.files.order import in_natural_order
from storybible.files.text import read_text
from storybible.formats.raw import RawStory

YARN = "yarn"
YARN_SUFFIX, PROJECT_SUFFIX = ".yarn", ".yarnproject"

_EVERY_FILE = ["**/*.yarn"]
_REMEDY = "Open the project in your game engine and save it again, or name the folder of .yarn files instead."


class _Project(BaseModel):
    sources: list[str] = Field(_EVERY_FILE, alias="sourceFiles")
    excluded: list[str] | None = Field(None, alias="excludeFiles")


def yarn_stories(
    files: list[Path], projects: list[Path], is_left_out: Callable[[Path], bool]
) -> list[RawStory]:
    """Each project is a story. Where there is none, all the files are one."""
    found = {tuple(f for f in _files_of(each) if not is_left_out(f)): each for each in reversed(projects)}
    stories = [
        RawStory(project, project.stem, format=YARN, parts=[*parts])
        for parts, project in found.items()
        if parts
    ]
    if stories or not files:
        return stories
    folder = Path(os.path.commonpath([file.resolve() for file in files]))
    return [RawStory(files[0], folder.stem, format=YARN, parts=files)]


def _files_of(file: Path) -> list[Path]:
    text = read_text(file)
    # Before Yarn Spinner 2.3 the file was itself Yarn, and Unity kept the list elsewhere.
    if text.lstrip().startswith("{"):
        project = parse_json(text, file, remedy=_REMEDY).validate(_Project, remedy=_REMEDY)
    else:
        project = _Project.model_validate({})
    return in_natural_order(_matching(file, project.sources) - _matching(file, project.excluded or ()))


def _matching(file: Path, patterns: Iterable[str]) -> set[Path]:
    try:
        found = [path for pattern in patterns for path in file.parent.glob(pattern.replace("\\", "/"))]
    except (ValueError, NotImplementedError, IndexError) as error:
        problem = "One of its file patterns is empty, or is not relative to its folder."
        raise StoryBibleError(
            problem, remedy="Correct “sourceFiles” or “excludeFiles”.", file=file
        ) from error
    return {
        Path(os.path.normpath(path))
        for path in found
        if path.suffix.lower() == YARN_SUFFIX and path.is_file()
    }
