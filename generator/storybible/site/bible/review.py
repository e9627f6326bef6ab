"""The author's pages of findings: all of them, and the conflicts by themselves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from storybible.findings import Finding
from storybible.review.findings import judging_models
from storybible.review.headings import CONFLICT_CODES, by_code, heading, shortened, tally
from storybible.site.context import Context
from storybible.site.outputs import Page

# However much is wrong, a page stays small enough to read. The command lists everything.
OPEN_PER_SECTION = 10
MOST_PER_SECTION = 60
MOST_PER_PAGE = 160

_CODE = re.compile(r"`([^`]+)`")


@dataclass(frozen=True)
class Section:
    code: str
    title: str
    total: int
    shown: list[Finding]
    folded: list[Finding]


def outputs(context: Context) -> Iterator[Page]:
    project, findings = context.project, context.findings
    if context.for_readers or not (findings or project.story or project.bible.facts):
        return
    conflicts = [finding for finding in findings if finding.code in CONFLICT_CODES]
    shared = {"shortened": shortened, "with_code": _CODE.split, "models": judging_models(project)}
    body = context.render("review/conflicts.md", sections=_sections(conflicts), **shared)
    yield Page("conflicts", "Conflicts", body, in_nav=True)
    body = context.render("review/review.md", sections=_sections(findings), tally=tally(findings), **shared)
    yield Page("review", "Review", body, in_nav=True)


def _sections(findings: list[Finding]) -> list[Section]:
    groups = by_code(findings)
    most = min(MOST_PER_SECTION, max(OPEN_PER_SECTION, MOST_PER_PAGE // max(len(groups), 1)))
    return [
        Section(code, heading(code), len(group), group[:OPEN_PER_SECTION], group[OPEN_PER_SECTION:most])
        for code, group in groups.items()
    ]
