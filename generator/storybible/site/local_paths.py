"""Naming files on a page without revealing the folders of the machine that built the site."""

import os
from pathlib import Path

from storybible.errors import StoryBibleError


def public_path(root: Path, path: Path) -> str:
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name


def error_text(root: Path, error: StoryBibleError) -> str:
    line = f", line {error.line}" if error.line else ""
    place = f"{public_path(root, error.file)}{line}: " if error.file else ""
    return f"{place}{error.problem} {error.remedy}".replace(f"{root}{os.sep}", "")
