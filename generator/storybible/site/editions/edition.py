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
from storybible.site.addresses import Addresses, plain_addresses, spoiler_free_addresses, with_veiled_entities
from storybible.site.editions.progress import ReadingProgress, progress_of
from storybible.site.editions.quota import QuoteQuota, quote_requests
from storybible.site.editions.redaction import Redactor
from storybible.site.editions.spoiler_filter import without_spoilers
from storybible.site.editions.veil import Veil, veil_of, without_veiled_text
from storybible.site.editions.withheld import WithheldReason, withheld_passages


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
    progress: ReadingProgress | None = None
    findings: Callable[[], list[Finding]] = list
    withheld: Callable[[], Mapping[str, WithheldReason]] = dict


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
    seen = with_simulated_characters(without_veiled_text(whole, veil))
    progress = progress_of(seen, veil.endings)
    story, wishes = whole.story, quote_requests(whole, seen)
    redactor = Redactor(QuoteQuota(story, wishes) if story and not whole.settings.options.full_text else None)
    addresses = spoiler_free_addresses(seen, veil.untitled)
    behind = Edition(
        Audience.READER,
        redactor.project(whole),
        with_veiled_entities(addresses, seen, whole),
        progress=progress,
    )
    return Edition(Audience.READER, redactor.project(seen), addresses, behind, veil, progress)
