"""Every check, as one list."""

from collections.abc import Iterator

from storybible.continuity.conflicts import all_clashes, conflicts
from storybible.continuity.intended import TwoSidedFinding, unintended
from storybible.continuity.introductions import early_names
from storybible.continuity.misspellings import name_typos
from storybible.continuity.recorded import recorded_conflicts
from storybible.continuity.statements import Statements
from storybible.continuity.timeline import Timeline
from storybible.findings import Finding
from storybible.project import Project
from storybible.story.checks.findings import structure_findings


def all_findings(project: Project) -> list[Finding]:
    """Return what needs the author's eye: the worst first, and then by file and line."""
    story, routes = project.story, project.routes
    # Judging makes a cache too. An author who has never extracted needs no reminder for every passage.
    is_only_judged = project.cache and project.cache.verdicts and not project.cache.passage_extractions
    found = [
        *(structure_findings(story, routes) if story and routes else ()),
        *(f for f in project.bible.findings if not (is_only_judged and f.code == "unread-passage")),
        *unintended(_continuity(project), project.canon, is_complete=story is not None),
    ]
    return sorted(found, key=lambda f: (-f.severity.rank, f.file is None, str(f.file), f.line or 0, f.code))


def judging_models(project: Project) -> list[str]:
    return sorted({verdict.model for verdict in project.cache.verdicts.values()}) if project.cache else []


def _continuity(project: Project) -> Iterator[TwoSidedFinding]:
    story, routes, cache, bible = project.story, project.routes, project.cache, project.bible
    clashes = all_clashes(Statements(story, bible), cache.verdicts if cache else {})
    yield from conflicts(clashes, Timeline(story, routes))
    if cache:
        yield from recorded_conflicts(cache, project.settings.cache, story)
    if story and routes:
        yield from name_typos(story, bible, project.canon)
        yield from early_names(story, routes, bible)
