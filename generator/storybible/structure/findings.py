"""Every check of a story's structure, as one list."""

from storybible.findings.model import Finding
from storybible.routes.queries import Routes
from storybible.story.model import Story
from storybible.structure.conditions import condition_findings
from storybible.structure.dead_ends import stuck_findings
from storybible.structure.links import link_findings
from storybible.structure.unreachable import cut_off_findings
from storybible.structure.variables import variable_findings


def structure_findings(story: Story, routes: Routes) -> list[Finding]:
    checks = (link_findings, cut_off_findings, stuck_findings, condition_findings, variable_findings)
    return [*story.findings, *(finding for check in checks for finding in check(story, routes))]
