"""Every check, as one list."""

from typing import TYPE_CHECKING

from storybible.findings import Finding

if TYPE_CHECKING:
    from storybible.project import Project


def all_findings(project: "Project") -> list[Finding]:
    """Return what needs the author's eye, worst first."""
    return sorted(project.bible.findings, key=lambda finding: -finding.severity.rank)
