"""Findings as GitHub Actions annotations, which a pull request shows beside the line."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from storybible.errors import shown_path
from storybible.files.git import repository_root
from storybible.findings.model import Finding, Severity
from storybible.review.formatting import way_lines
from storybible.terminal import printable

_LEVELS = {Severity.CRITICAL: "error", Severity.MAJOR: "warning", Severity.MINOR: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(findings: Iterable[Finding]) -> Iterator[str]:
    """Return one line for each finding. GitHub shows the first ten of each level, so put the worst first."""
    for finding in findings:
        properties = {
            "file": finding.file and path_in_repository(finding.file),
            "line": finding.file and finding.line,
            "title": finding.kind.heading,
        }
        place = ",".join(
            f"{key}={printable(str(value)).translate(_IN_PROPERTY)}"
            for key, value in properties.items()
            if value
        )
        lines = [
            finding.message,
            *(f"“{' '.join(q.text.split())}” ({q.passage or 'your note'})" for q in finding.quotes),
        ]
        lines += way_lines(finding)
        message = printable("\n".join(lines)).translate(_IN_MESSAGE)
        yield f"::{_LEVELS[finding.severity]} {place}::{message}"


def path_in_repository(file: Path) -> str:
    """Name a file as GitHub does: from the top of its repository, wherever the command was run."""
    top = repository_root(file)
    return file.relative_to(top).as_posix() if top else shown_path(file)
