"""Reading source files, with Git's merge-conflict markers blanked out and reported."""

import re
from collections.abc import Callable
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.files.text import read_text
from storybible.findings import kinds
from storybible.findings.model import Finding

_MARKER = re.compile(r"^(?:([<|>])\1{6}(?: .*)?|={7})$", re.M)
_PROBLEM = "Git has left two versions of this text, between <<<<<<< and >>>>>>>, and both were read."


class SourceFiles:
    """A cache of file texts for one load. `findings` has their merge conflicts."""

    def __init__(self, is_omitted: Callable[[Path], bool] = lambda _: False) -> None:
        self._is_omitted = is_omitted
        self._texts: dict[Path, str] = {}
        self.findings: list[Finding] = []

    def read(self, file: Path) -> str:
        if file not in self._texts:
            if self._is_omitted(file):
                raise StoryBibleError(
                    "Git ignores it, or it is under `leave_out:` in the canon file.",
                    remedy="To have it read, name it under `story:` in mkdocs.yml, or take it out of that list.",
                    file=file,
                )
            text = read_text(file)
            self._texts[file] = (
                self._without_markers(text, file) if "<" * 7 in text or ">" * 7 in text else text
            )
        return self._texts[file]

    def _without_markers(self, text: str, file: Path) -> str:
        """Git labels a conflict's first and last marker. A bare row of the same signs may be an ornament."""
        lines, is_open = text.split("\n"), False
        for number, line in enumerate(lines):
            if not _MARKER.match(line) or not (is_open or (line[0] in "<>" and line[8:9].isalnum())):
                continue
            if not is_open:
                self.findings.append(
                    kinds.MERGE_CONFLICT.finding(_PROBLEM, None, file, number + 1, subjects=[file.name])
                )
            lines[number], is_open = "", line[0] != ">"
        return "\n".join(lines)
