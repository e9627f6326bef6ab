"""What every page is built from: one edition of the project, and the helpers that link to it and render it."""

from functools import cache, cached_property, partial
from typing import Any

from markupsafe import Markup

from storybible.bible.model import Summary
from storybible.bible.profiles import Sentence, profiles
from storybible.cache.freshness import current_entries
from storybible.cache.model import StoredPiece
from storybible.files.git import head_commit
from storybible.settings import Audience
from storybible.site.editions.edition import Edition
from storybible.site.fragments import Fragments
from storybible.site.highlights import Highlights
from storybible.site.local_paths import error_text, public_path
from storybible.site.outputs import Writer
from storybible.site.progress_marks import ProgressMarks
from storybible.site.templates import Templates
from storybible.site.urls import Urls


class Context:
    """Templates know this as `site`. The manual's templates.md lists the parts that authors may rely on.

    Attributes:
        whole: In the readers' edition, a second context that also has the endings and deaths, for content that
            is behind a click. In the author's it is this one.
    """

    def __init__(self, edition: Edition) -> None:
        self.edition, self.project, self.passages = edition, edition.project, edition.passages
        self.veil, self.progress = edition.veil, edition.progress
        self.for_readers = edition.audience is Audience.READER
        self.whole = Context(edition.whole) if edition.whole else self
        self.highlights = Highlights(edition)
        self.urls = Urls(edition, self.highlights, self.whole.highlights)
        self.told = ProgressMarks(edition.progress)
        self.templates = Templates(self.project.settings.templates, site=self)
        self.html = Fragments(self.templates, self.urls, self.veil)
        self.file = cache(partial(public_path, self.project.settings.root))
        self.problem = partial(error_text, self.project.settings.root)

    def render(self, template: str, /, **values: Any) -> Markup:
        return self.templates.render(template, **values)

    def later(self, template: str, /, **values: Any) -> Writer:
        """Defer a render until the output is written."""
        return partial(self.render, template, **values)

    def admits(self, audience: Audience) -> bool:
        """Tell whether this edition includes content that is declared for an audience."""
        return audience is Audience.READER or not self.for_readers

    def author_only(self, text: str) -> str:
        """Drop a spoiler for readers, where no fold can cover it, as in a tooltip."""
        return "" if self.for_readers else text

    def book_of(self, passage: str) -> str:
        """Return the book of a series that a chapter is in, unless the chapter's name already says."""
        book = self.passages[passage].book if passage in self.passages else ""
        return "" if ", " in passage and book.startswith(passage.partition(", ")[0]) else book

    def summary(self, passage: str) -> Summary | None:
        return self.project.bible.summaries.get(passage)

    @cached_property
    def rated_pieces(self) -> dict[str, list[StoredPiece]]:
        """The pieces of each passage whose present text has been read whole. Readers get none."""
        story, cache = self.project.story, self.project.cache
        if self.for_readers or not story or not cache:
            return {}
        return {name: e.pieces for name, e in current_entries(story, cache) if not e.unfinished}

    @cached_property
    def profiles(self) -> dict[str, list[Sentence]]:
        """Each main character's profile, unless the author has written a summary."""
        bible, cache = self.project.bible, self.project.cache
        found = profiles(bible, cache.profile_sentences if cache else {})
        return {
            name: list(sentences) for name, sentences in found.items() if not bible.entities[name].summary
        }

    @cached_property
    def commit(self) -> tuple[str, str] | None:
        """The hash and ISO date of HEAD."""
        return head_commit(self.project.settings.root) if self.whole is self else self.whole.commit

    @cached_property
    def ending_ranks(self) -> dict[str, tuple[bool, int]]:
        """A sort key for each ending: the default one first, then those with most routes."""
        routes = self.project.routes
        return (
            {n: (n != routes.default_route[-1], -routes.count([n])) for n in routes.endings} if routes else {}
        )
