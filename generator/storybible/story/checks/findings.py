"""Every check of a story's structure, as one list."""

from storybible.findings import Finding
from storybible.story.checks.conditions import condition_findings
from storybible.story.checks.cut_off import cut_off_findings
from storybible.story.checks.links import link_findings
from storybible.story.checks.stuck import stuck_findings
from storybible.story.checks.variables import variable_findings
from storybible.story.model import Story
from storybible.story.routes.queries import Routes


def structure_findings(story: Story, routes: Routes) -> list[Finding]:
    checks = (link_findings, cut_off_findings, stuck_findings, condition_findings, variable_findings)
    return [*story.findings, *(finding for check in checks for finding in check(story, routes))]
