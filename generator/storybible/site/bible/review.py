"""The author's pages of findings: all of them, and the conflicts by themselves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from storybible.findings.model import Area, Finding, FindingKind
from storybible.review.acceptance import settlements
from storybible.review.findings import faults, judging_models
from storybible.review.formatting import by_kind, shortened, tally
from storybible.site.context import Context
from storybible.site.outputs import Page

# However much is wrong, a page stays small enough to read. The command lists everything.
OPEN_PER_SECTION = 10
MOST_PER_SECTION = 60
MOST_PER_PAGE = 160

# Only our own commands, keys and tags are code. The first branch skips quoted story text, which may have backticks.
_CODE = re.compile(r"“[^“”]*”|`(storybible [a-z -]+|[a-z_]+:|ending)`")


@dataclass(frozen=True)
class FindingSection:
    kind: FindingKind
    total: int
    shown: list[Finding]
    folded: list[Finding]
    is_doubtful: bool


def outputs(context: Context) -> Iterator[Page]:
    project = context.project
    if not (project.story or project.bible.facts or context.edition.findings):
        return
    shared = {
        "shortened": shortened,
        "with_code": _with_code,
        "models": judging_models(project),
        "settlements": settlements,
        "canon_file": project.settings.canon,
    }

    def conflicts() -> str:
        found = [finding for finding in context.edition.findings if finding.kind.area is Area.CONFLICT]
        return context.render("review/conflicts.md", sections=_sections(found), **shared)

    def review() -> str:
        found = context.edition.findings
        return context.render(
            "review/review.md", sections=_sections(found), tally=tally(faults(found)), **shared
        )

    yield Page("conflicts", "Conflicts", conflicts, in_nav=True)
    yield Page("review", "Review", review, in_nav=True)


def _sections(findings: list[Finding]) -> list[FindingSection]:
    """The sure findings come first, kind by kind, and then the doubtful ones."""
    groups = [
        (kind, group, is_doubtful)
        for is_doubtful in (False, True)
        for kind, group in by_kind(each for each in findings if each.is_doubtful is is_doubtful).items()
    ]
    most = min(MOST_PER_SECTION, max(OPEN_PER_SECTION, MOST_PER_PAGE // max(len(groups), 1)))
    return [
        FindingSection(kind, len(group), group[:OPEN_PER_SECTION], group[OPEN_PER_SECTION:most], is_doubtful)
        for kind, group, is_doubtful in groups
    ]


def _with_code(message: str) -> list[str]:
    """Split a message into alternating text and code."""
    pieces, done = list[str](), 0
    for found in (found for found in _CODE.finditer(message) if found[1]):
        pieces += message[done : found.start()], found[1]
        done = found.end()
    return [*pieces, message[done:]]
