"""Faults in how a story is joined up."""

from storybible.findings import Finding
from storybible.story.model import Story
from storybible.story.routes import Routes


def structure_findings(story: Story, routes: Routes) -> list[Finding]:
    return list(story.findings)
