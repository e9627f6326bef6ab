"""What a check reports. The terminal, the site and the pull-request report all show these."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from storybible.errors import shown_path


class Severity(StrEnum):
    MINOR = "minor"
    MAJOR = "major"
    CRITICAL = "critical"

    @property
    def rank(self) -> int:
        return list(Severity).index(self)


@dataclass(frozen=True)
class Quote:
    """The story's own words, and where they stand."""

    text: str
    passage: str
    file: Path | None = None
    line: int | None = None


@dataclass(frozen=True)
class Finding:
    """One thing for the author to look at.

    Attributes:
        code: A stable name such as `broken-link`.
        message: What is wrong and what to do about it, in a writer's words.
        quotes: The words that show it; both sides, when two things disagree.
        route: Passages in reading order on which a reader meets it.
        walkthrough: The same, with the choice to make at each step, where the choices matter.
        sides: Words from each side of a disagreement, by which the canon file can say that it is intended.
    """

    code: str
    severity: Severity
    message: str
    passage: str | None = None
    file: Path | None = None
    line: int | None = None
    quotes: tuple[Quote, ...] = ()
    route: tuple[str, ...] = ()
    walkthrough: tuple[tuple[str, str | None], ...] = ()
    sides: tuple[str, str] | None = None

    @classmethod
    def at(cls, place: Quote, code: str, severity: Severity, message: str, **more: Any) -> "Finding":
        return cls(code, severity, message, place.passage or None, place.file, place.line, **more)

    def as_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity.value,
            "message": self.message,
            "passage": self.passage,
            "file": self.file and shown_path(self.file),
            "line": self.line,
            "quotes": [
                {"quote": q.text, "passage": q.passage, "file": q.file and shown_path(q.file), "line": q.line}
                for q in self.quotes
            ],
            "route": list(self.route),
            "walkthrough": [{"passage": passage, "choice": choice} for passage, choice in self.walkthrough],
        }
