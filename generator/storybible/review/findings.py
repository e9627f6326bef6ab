"""Every check, as one list."""

from collections.abc import Iterable, Iterator

from storybible.continuity.intended import TwoSidedFinding, unintended
from storybible.continuity.namesakes import doubtful_joins
from storybible.continuity.recorded import recorded_conflicts
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.project import Project
from storybible.review.acceptance import unaccepted
from storybible.structure.findings import structure_findings


def all_findings(project: Project) -> list[Finding]:
    """Return the findings that are not accepted, by severity and then by file and line."""
    story, routes = project.story, project.routes
    # `check --judge` creates a cache too. Its author has not asked for extraction, so no passage counts as unread.
    is_only_judged = (
        project.cache
        and (project.cache.verdicts or project.cache.judged.by)
        and not project.cache.passage_extractions
    )
    found = [
        *(structure_findings(story, routes) if story and routes else ()),
        *(f for f in project.bible.findings if not (is_only_judged and f.kind is kinds.UNREAD_PASSAGE)),
        *project.continuity.dating.findings,
        *(doubtful_joins(story, project.bible) if story else ()),
        *unintended(_continuity(project), project.canon, is_complete=story is not None),
    ]
    kept = unaccepted(found, project.canon, is_complete=story is not None)
    return sorted(
        kept,
        key=lambda f: (
            -f.severity.rank,
            f.is_doubtful,
            f.file is None,
            str(f.file),
            f.line or 0,
            f.kind.code,
        ),
    )


def faults(findings: Iterable[Finding]) -> list[Finding]:
    """Leave out the questions about who is who. They are the bible's doubts, and nothing is wrong with the story."""
    return [finding for finding in findings if finding.kind is not kinds.SAME_PERSON]


def judging_models(project: Project) -> list[str]:
    return sorted({verdict.model for verdict in project.cache.verdicts.values()}) if project.cache else []


def _continuity(project: Project) -> Iterator[TwoSidedFinding]:
    yield from project.continuity.findings()
    if project.cache:
        yield from recorded_conflicts(project.cache, project.settings.cache, project.story)
