"""The one filter between an author's project and the pages: each audience's edition of it.

Pages and templates are given an `Edition` and nothing else, so one that forgets its audience has nothing to leak.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from storybible.errors import StoryBibleError
from storybible.findings.model import Finding
from storybible.project import Project, with_simulated_characters
from storybible.review.findings import all_findings
from storybible.settings import Audience
from storybible.site.addresses import Addresses, discreet_addresses, plain_addresses, with_later_names
from storybible.site.readers.marks import Reason, withheld_passages
from storybible.site.readers.progress import Progress, progress_of
from storybible.site.readers.quota import Quota, wishes_of
from storybible.site.readers.redaction import Redactor
from storybible.site.readers.spoilers import without_spoilers
from storybible.site.readers.veils import Veil, in_the_open, veil_of


@dataclass(frozen=True)
class Edition:
    """What one audience may see.

    Attributes:
        whole: For readers, the same with what the `veil` hides. It is for the parts of pages that are behind a click.
        withheld: For the author, the passages that readers will not see.
    """

    audience: Audience
    project: Project
    addresses: Addresses
    whole: "Edition | None" = None
    veil: Veil = field(default_factory=Veil)
    progress: Progress | None = None
    findings: Callable[[], list[Finding]] = list
    withheld: Callable[[], Mapping[str, Reason]] = dict


def edition_of(project: Project, audience: Audience) -> tuple[Edition, list[StoryBibleError]]:
    """Also return what is wrong with the project for that audience. That is for the terminal, not for pages."""
    shown = project if audience is Audience.AUTHOR else without_spoilers(project)
    edition = _for_the_author(shown) if audience is Audience.AUTHOR else _for_readers(shown)
    return edition, [*shown.problems.values(), *project.simulations.problems]


def _for_the_author(project: Project) -> Edition:
    project = with_simulated_characters(project)
    story, routes = project.story, project.routes
    return Edition(
        Audience.AUTHOR,
        project,
        plain_addresses(project),
        findings=partial(all_findings, project),
        withheld=lambda: withheld_passages(story, routes, project.canon) if story and routes else {},
    )


def _for_readers(whole: Project) -> Edition:
    veil = veil_of(whole)
    seen = with_simulated_characters(in_the_open(whole, veil))
    progress = progress_of(seen, veil.endings)
    story, wishes = whole.story, wishes_of(whole, seen)
    redactor = Redactor(Quota(story, wishes) if story and not whole.settings.options.full_text else None)
    addresses = discreet_addresses(seen, veil.untitled)
    behind = Edition(
        Audience.READER, redactor.project(whole), with_later_names(addresses, seen, whole), progress=progress
    )
    return Edition(Audience.READER, redactor.project(seen), addresses, behind, veil, progress)
