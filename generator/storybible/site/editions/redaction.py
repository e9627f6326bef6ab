"""The last step of the readers' edition: it drops sources, code, and text beyond the quota.

The analyses need the whole text, so they run on the unredacted project. The subclasses here wrap them, and let
only redacted results through.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from storybible.arcs.pacing.analysis import Pacing, study_pacing
from storybible.arcs.pacing.ranking import RankedEnding
from storybible.bible.canon import Canon
from storybible.bible.model import Candidate, Entity, Fact
from storybible.bible.profiles import profiles
from storybible.bible.scenes import Scenes, SpokenLine
from storybible.cache.model import Cache, Meta, statements_key
from storybible.continuity.analysis import Continuity
from storybible.continuity.details import CharacterDetail
from storybible.continuity.excerpts import Excerpts
from storybible.continuity.passage_dates import PassageDates
from storybible.continuity.state.fates import Fate, Fates
from storybible.continuity.state.tracker import StateTracker
from storybible.continuity.statements import Statement
from storybible.errors import StoryBibleError
from storybible.findings.model import Quote
from storybible.project import Project
from storybible.settings import Options
from storybible.site.editions.masking import blanked
from storybible.site.editions.quota import QuoteQuota
from storybible.story.model import Passage, Role, Story

_UNEXPLAINED = StoryBibleError("", remedy="")
"""Readers are told which part failed, but not why: the message may quote the source."""


class Redactor:
    """With no `quota`, the whole text is shown."""

    def __init__(self, quota: QuoteQuota | None) -> None:
        self._quota = quota

    def text(self, passage: str, text: str) -> str:
        return text if not self._quota or self._quota.allows(passage, text) else ""

    def quote(self, quote: Quote) -> Quote:
        return Quote(self.text(quote.passage, quote.text), quote.passage)

    def fact(self, fact: Fact) -> Fact | None:
        shown = self._quota.fact(fact) if self._quota else fact
        return shown and shown._replace(
            evidence=tuple(e._replace(file=None, line=None) for e in shown.evidence)
        )

    def statement(self, told: Statement) -> Statement:
        """Keep only what a page needs to link to it."""
        return Statement(
            "", "", told.names, self.quote(told.quote), told.start, None, told.condition, spot=told.spot
        )

    def passage(self, passage: Passage, story: Story) -> Passage:
        if passage.role is Role.CODE:
            passage = replace(passage, prose="", conditionals=())
        elif self._quota:
            spans = self._quota.spans(passage.name)
            edges = [0, *(edge for span in spans for edge in span), len(passage.prose)]
            gaps = list(zip(edges[::2], edges[1::2], strict=True))
            passage = replace(blanked(passage, gaps), conditionals=(), quoted_spans=spans)
        links = tuple(replace(link, file=None) for link in passage.links if link.target in story.passages)
        return replace(passage, source="", file=Path(), file_marks=(), tags=(), script=None, links=links)

    def project(self, project: Project) -> Project:
        story, bible, given = project.story, project.bible, project.settings
        if story:
            passages = {name: self.passage(passage, story) for name, passage in story.passages.items()}
            story = Story(story.title, story.start, story.format, passages)
        summaries = {
            name: line
            for name, line in bible.summaries.items()
            if not (self._quota and self._quota.is_over_quota(name, line.text))
        }
        notes = {name: [note._replace(file=Path()) for note in own] for name, own in bible.notes.items()}
        bible = replace(
            bible, notes=notes, facts=tuple(filter(None, map(self.fact, bible.facts))), summaries=summaries
        )
        cache = project.cache
        if cache:
            sentences = (each for told in profiles(bible, cache.profile_sentences).values() for each in told)
            worded = {statements_key(fact.statement for fact in each.facts): each.text for each in sentences}
            cache = Cache(meta=Meta(last_extracted=cache.meta.last_extracted), profile_sentences=worded)
        options = Options(
            **given.options.model_dump(include={"full_text", "genre", "variance_divisor", "templates"})
        )
        settings = replace(given, options=options, story=(), cache=Path(), canon=Path(), simulations=())
        problems = dict.fromkeys(project.problems, _UNEXPLAINED)
        parts = (settings, story, project.routes, cache, Canon(), bible, project.simulations, problems)
        return _RedactedProject(*parts, _source=project, _redactor=self)


@dataclass(frozen=True, kw_only=True)
class _RedactedProject(Project):
    _source: Project = field(repr=False)
    _redactor: Redactor = field(repr=False)

    @cached_property
    def continuity(self) -> Continuity:
        source, redactor = self._source.continuity, self._redactor
        return _RedactedContinuity(
            self.story, self.routes, self.bible, self.canon, {}, _source=source, _redactor=redactor
        )

    @cached_property
    def pacing(self) -> Pacing | None:
        source = self._source
        if not (source.story and source.routes):
            return None

        def describe(shown: Sequence[str]) -> str:
            summary = self.bible.summaries.get(shown[0])
            return self.continuity.excerpts.opening(shown) or (summary.text if summary else "")

        divisor = self.settings.options.variance_divisor
        found = study_pacing(
            source.story,
            source.routes,
            self.bible,
            self.continuity.scenes,
            source.canon,
            source.cache,
            divisor,
            describe,
        )
        return _RedactedPacing(found.curves, found.ratings, found.unrated, (), found.outline, list)


class _RedactedPacing(Pacing):
    """Omits the ranking of endings and the sources of ratings, which are for the author."""

    @cached_property
    def ranking(self) -> list[RankedEnding]:
        return []

    @property
    def provenance(self) -> str:
        return ""


@dataclass(frozen=True, kw_only=True)
class _RedactedContinuity(Continuity):
    _source: Continuity = field(repr=False)
    _redactor: Redactor = field(repr=False)

    @cached_property
    def dating(self) -> PassageDates:
        dating = self._source.dating
        return PassageDates(
            {name: replace(dated, quote=None) for name, dated in dating.dates.items()}, dating.flashbacks
        )

    @cached_property
    def standings(self) -> StateTracker | None:
        if not (self.routes and self._source.standings):
            return None
        changes = [
            replace(c, statement=self._redactor.statement(c.statement))
            for c in self._source.standings.changes
        ]
        return StateTracker(self.routes, changes, self._source.meetings)

    @cached_property
    def details(self) -> Mapping[str, list[CharacterDetail]]:
        return {
            name: [each._replace(statement=self._redactor.statement(each.statement)) for each in details]
            for name, details in self._source.details.items()
        }

    @cached_property
    def scenes(self) -> Scenes:
        return _RedactedScenes(self._source.scenes, self._redactor)

    @cached_property
    def excerpts(self) -> Excerpts:
        return _RedactedExcerpts(self._source.excerpts, self._redactor)

    @cached_property
    def fates(self) -> Fates | None:
        return self._source.fates and _RedactedFates(self._source.fates, self._redactor)


class _RedactedScenes(Scenes):
    def __init__(self, source: Scenes, redactor: Redactor) -> None:
        self._source, self._redactor = source, redactor

    @cached_property
    def evidence(self) -> dict[str, dict[str, list[int]]]:
        return self._source.evidence

    def companions(self, name: str, passage: str) -> list[str]:
        return self._source.companions(name, passage)

    def lines_of(self, name: str) -> Sequence[SpokenLine]:
        return [replace(line, words="") for line in self._source.lines_of(name)]

    def sample_of(self, name: str) -> list[SpokenLine]:
        return [
            line for line in self._source.sample_of(name) if self._redactor.text(line.passage, line.words)
        ]


class _RedactedExcerpts(Excerpts):
    def __init__(self, source: Excerpts, redactor: Redactor) -> None:
        self._source, self._redactor = source, redactor

    def introduction(self, entity: Entity | Candidate) -> Quote | None:
        quote = self._source.introduction(entity)
        return quote if quote and self._redactor.text(quote.passage, quote.text) else None

    def opening(self, shown: Sequence[str]) -> str:
        return self._redactor.text(shown[0], self._source.opening(shown))

    def closing(self, passage: str) -> str:
        return self._redactor.text(passage, self._source.closing(passage))

    def nearest_first(self, passages: Iterable[str]) -> list[str]:
        return self._source.nearest_first(passages)


class _RedactedFates(Fates):
    def __init__(self, source: Fates, redactor: Redactor) -> None:
        self._source, self._redactor = source, redactor

    def of(self, entity: Entity) -> Iterator[Fate]:
        for ending, outcome, fact, quote in self._source.of(entity):
            yield Fate(
                ending, outcome, fact and self._redactor.fact(fact), quote and self._redactor.quote(quote)
            )
