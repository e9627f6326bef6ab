"""The one filter between an author's project and the pages: each audience's edition of it.

Pages and templates are given an `Edition` and nothing else, so one that forgets its audience has nothing to leak.
"""

from dataclasses import dataclass, field
from functools import cached_property

from storybible.errors import StoryBibleError
from storybible.findings.model import Finding
from storybible.formats.registry import is_linear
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
from storybible.story.model import Passage


@dataclass(frozen=True)
class Edition:
    """What one audience may see.

    Attributes:
        whole: For readers, the same edition with what the `veil` hides, for content that is unveiled a click.
    """

    audience: Audience
    project: Project
    addresses: Addresses
    whole: "Edition | None" = None
    veil: Veil = field(default_factory=Veil)
    progress: ReadingProgress | None = None

    @cached_property
    def passages(self) -> dict[str, Passage]:
        """The passages that have a page."""
        every = self.project.story.passages if self.project.story else {}
        return {name: passage for name, passage in every.items() if name in self.addresses.passages}

    @cached_property
    def findings(self) -> list[Finding]:
        return all_findings(self.project) if self.audience is Audience.AUTHOR else []

    @cached_property
    def withheld(self) -> dict[str, WithheldReason]:
        """For the author, the passages that readers will not see."""
        story, routes = self.project.story, self.project.routes
        is_author = self.audience is Audience.AUTHOR
        return withheld_passages(story, routes, self.project.canon) if is_author and story and routes else {}


def edition_of(project: Project, audience: Audience) -> tuple[Edition, list[StoryBibleError]]:
    """Also return the project's problems. They are for the terminal, never for a page."""
    shown = project if audience is Audience.AUTHOR else without_spoilers(project)
    edition = _for_the_author(shown) if audience is Audience.AUTHOR else _for_readers(shown)
    return edition, [*shown.problems.values(), *project.simulations.problems]


def _for_the_author(project: Project) -> Edition:
    project = with_simulated_characters(project)
    progress = progress_of(project, frozenset()) if project.story and is_linear(project.story) else None
    return Edition(Audience.AUTHOR, project, plain_addresses(project), progress=progress)


def _for_readers(whole: Project) -> Edition:
    veil = veil_of(whole)
    seen = with_simulated_characters(without_veiled_text(whole, veil))
    progress = progress_of(seen, veil.endings)
    story, requests = whole.story, quote_requests(whole, seen)
    redactor = Redactor(
        QuoteQuota(story, requests) if story and not whole.settings.options.full_text else None
    )
    addresses = spoiler_free_addresses(seen, veil.untitled)
    unveiled = Edition(
        Audience.READER,
        redactor.project(whole),
        with_veiled_entities(addresses, seen, whole),
        progress=progress,
    )
    return Edition(Audience.READER, redactor.project(seen), addresses, unveiled, veil, progress)
