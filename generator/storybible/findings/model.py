"""What a check reports. The terminal, the site and the pull-request report all show these."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from itertools import count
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

    @property
    def place(self) -> tuple[str, Path | None, int | None]:
        return self.passage, self.file, self.line


class Area(Enum):
    """What a kind of finding is about, which decides the page and the part of a report that list it."""

    STRUCTURE = auto()
    CONFLICT = auto()
    CONSISTENCY = auto()
    EXTRACTION = auto()
    CANON = auto()

    @property
    def is_upkeep(self) -> bool:
        """Whether the bible needs the work and not the story, so that there is nothing to accept."""
        return self in (Area.EXTRACTION, Area.CANON)


@dataclass(frozen=True)
class CanonList:
    """A list in the canon file to which adding a finding's passage settles it, and the case in which that is right."""

    key: str
    case: str


@dataclass(frozen=True)
class FindingKind:
    """A kind of finding. `kinds` declares them all.

    Attributes:
        code: Its stable name in JSON and in the canon file, such as `broken-link`.
        severity: The default, which a check may override.
        remedy: The default advice. A check that knows more, such as the name that was meant, gives its own.
        explanation: Shown under the heading on the Conflicts page.
        position: The order of declaration.
    """

    code: str
    severity: Severity
    heading: str
    remedy: str
    area: Area = Area.STRUCTURE
    settled_by: CanonList | None = None
    explanation: str = ""
    position: int = field(default_factory=count().__next__, init=False)

    def finding(
        self,
        problem: str,
        passage: str | None = None,
        file: Path | None = None,
        line: int | None = None,
        *,
        subjects: Iterable[str] = (),
        remedy: str = "",
        severity: Severity | None = None,
        is_doubtful: bool = False,
        quotes: tuple[Quote, ...] = (),
        route: tuple[str, ...] = (),
        walkthrough: tuple[tuple[str, str | None], ...] = (),
    ) -> "Finding":
        return Finding(
            kind=self,
            severity=Severity.MINOR if is_doubtful else severity or self.severity,
            is_doubtful=is_doubtful,
            subjects=tuple(subjects),
            problem=problem,
            remedy=remedy.strip() or self.remedy,
            passage=passage or None,
            file=file,
            line=line,
            quotes=quotes,
            route=route,
            walkthrough=walkthrough,
        )


@dataclass(frozen=True)
class Finding:
    """One thing for the author to look at, made by `FindingKind.finding`.

    Attributes:
        subjects: What it is about besides its passage, such as a link's target or a variable; the main one first.
            Code identifies a finding by kind, passage and subjects, and never parses its wording.
        problem: What is wrong, in a writer's words.
        quotes: The words that show it; both sides, when two things disagree.
        route: Passages in reading order on which a reader meets it.
        walkthrough: The same, with the choice to make at each step, where the choices matter.
        sides: Words from each side of a disagreement, by which the canon file can say that it is intended.
        is_doubtful: Findings like it are often wrong, so it is minor and comes last.
    """

    kind: FindingKind
    severity: Severity
    subjects: tuple[str, ...]
    problem: str
    remedy: str
    passage: str | None
    file: Path | None
    line: int | None
    quotes: tuple[Quote, ...]
    route: tuple[str, ...]
    walkthrough: tuple[tuple[str, str | None], ...]
    sides: tuple[str, str] | None = None
    is_doubtful: bool = False

    @property
    def message(self) -> str:
        return f"{self.problem} {self.remedy}"

    @property
    def identity(self) -> tuple[object, ...]:
        """What stays the same when lines move or the message is reworded."""
        return (self.kind.code, self.passage, *(sorted(quote.text for quote in self.quotes) or self.subjects))

    def as_json(self) -> dict[str, Any]:
        return {
            "code": self.kind.code,
            "severity": self.severity.value,
            "doubtful": self.is_doubtful,
            "message": self.message,
            "subjects": list(self.subjects),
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
