"""What every part of the site works from: the project, the templates, and where things are."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial, reduce
from operator import and_
from pathlib import Path
from typing import Any

from markupsafe import Markup

from storybible.bible.model import Candidate, Evidence, Fact, Summary
from storybible.bible.profiles import Sentence, profiles
from storybible.errors import StoryBibleError
from storybible.files.git import head_commit
from storybible.findings.model import Finding
from storybible.grouping import grouped
from storybible.settings import Audience
from storybible.site import prose_html
from storybible.site.editions.edition import Edition
from storybible.site.editions.progress import ReadingProgress
from storybible.site.markup import href
from storybible.site.outputs import Writer
from storybible.site.templates import Templates
from storybible.text.quotes import locate
from storybible.text.words import Span

AN_ENDING, A_LATER_TURN = "an ending", "a turn in the story"

Weights = Callable[[], Mapping[str, Mapping[str, int]]]
"""Gives, for each name in the order in which they are met, its weight in each passage."""


class Context:
    """In the reader edition most pages are made without the endings and deaths, and `whole` has them.

    `veiled` are the passages whose titles are held back here, and `folded` all those whose pages are behind a click.
    """

    def __init__(self, edition: Edition) -> None:
        self._edition, self.project, self.progress = edition, edition.project, edition.progress
        self.whole = Context(edition.whole) if edition.whole else self
        self.veiled, self.folded = edition.veil.untitled, edition.veil.passages
        self.for_readers = edition.audience is Audience.READER
        self.templates = Templates(self.project.settings.templates, site=self)
        self.addresses = edition.addresses
        self._passage_slugs = edition.addresses.passages
        every = self.project.story.passages if self.project.story else {}
        self.passages = {name: passage for name, passage in every.items() if name in self._passage_slugs}
        # Most of these stand on many pages, and a template is slow to call, so each is made once.
        self._hrefs = {name: href(f"passages/{slug}") for name, slug in self._passage_slugs.items()}
        self.entity_link = cache(lambda name: self._link(self.entity_href(name), name))
        self.passage_link = cache(lambda name: self._link(self.passage_href(name), self.title(name)))
        self.step = cache(lambda step: self.render("parts/step.html", name=step[0], choice=step[1]))
        self.file = cache(self._file)
        self._facts: dict[tuple[str, tuple[Evidence, ...]], Markup] = {}

    def render(self, template: str, /, **values: Any) -> Markup:
        return self.templates.render(template, **values)

    def later(self, template: str, /, **values: Any) -> Writer:
        return partial(self.render, template, **values)

    def admits(self, audience: Audience) -> bool:
        """Tell whether this edition has what is declared for an audience."""
        return audience is Audience.READER or not self.for_readers

    def unfolded(self, text: str) -> str:
        """Return words that give something away, for a place that no fold can cover. Readers get none."""
        return text if self.admits(Audience.AUTHOR) else ""

    @cached_property
    def findings(self) -> list[Finding]:
        return self._edition.findings()

    @cached_property
    def withheld(self) -> Mapping[str, str]:
        return self._edition.withheld()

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
        return head_commit(self.project.settings.root) if self.whole is self else self.whole.commit

    @cached_property
    def ending_ranks(self) -> dict[str, tuple[bool, int]]:
        routes = self.project.routes
        return (
            {n: (n != routes.default_route[-1], -routes.count([n])) for n in routes.endings} if routes else {}
        )

    def nearest_first(self, passages: Iterable[str]) -> list[str]:
        return self.project.continuity.excerpts.nearest_first(passages)

    def summary(self, passage: str) -> Summary | None:
        return self.project.bible.summaries.get(passage)

    def entity_path(self, spelling: str) -> str | None:
        entity = self.project.bible.find(spelling)
        return self.addresses.names[entity.name] if entity else None

    def candidate_path(self, candidate: Candidate) -> str:
        return self.addresses.names[candidate.name]

    def entity_href(self, spelling: str) -> Markup | None:
        path = self.entity_path(spelling)
        return href(path) if path else None

    def title(self, passage: str) -> str:
        if passage not in self.veiled:
            return passage
        return AN_ENDING if passage in self._edition.veil.endings else A_LATER_TURN

    def passage_path(self, name: str | None) -> str | None:
        slug = self._passage_slugs.get(name or "")
        return f"passages/{slug}" if slug else None

    def passage_href(self, name: str | None, anchor: str = "") -> Markup | None:
        address = self._hrefs.get(name or "")
        return Markup(f"{address}#{anchor}") if address and anchor else address

    def quote_href(self, passage: str, quote: str) -> Markup | None:
        """Address a quote: highlighted if it is a fact's or a finding's, else just its passage."""
        span = locate(quote, self.passages[passage].prose) if passage in self.passages else None
        return self._highlight_href(passage, span[0]) if span else self.passage_href(passage)

    def evidence_href(self, evidence: Evidence) -> Markup | None:
        if evidence.passage and evidence.end:
            return self._highlight_href(evidence.passage, evidence.start)
        return self.passage_href(evidence.passage)

    def fact(self, fact: Fact) -> Markup:
        """Render a fact as a list item."""
        key = fact.id, fact.evidence
        if key not in self._facts:
            self._facts[key] = self.render("parts/fact.html", fact=fact)
        return self._facts[key]

    def told(self, *passages: str, text: str = "") -> Markup:
        """Mark an element as known from any of some passages. With none, it is for those who have read all."""
        return _told(self.bits(lambda progress: progress.of_any(passages) & progress.of_names_in(text)))

    def told_by_all(self, facts: Sequence[Fact]) -> Markup:
        return _told(self.bits(lambda progress: progress.of_all(p for fact in facts for p in fact.passages)))

    def told_with(self, *facts: Fact) -> Markup:
        return _told(self.bits(lambda progress: reduce(and_, map(progress.of_fact, facts))))

    def told_as(self, spelling: str) -> Markup:
        return _told(self.bits(lambda progress: progress.of_spelling(spelling)))

    def leaders(self, first: Sequence[str], weights: Weights, most: int) -> dict[str, Markup]:
        """Return the names to list, each with the attributes by which Read up to ranks it among those known so far.

        `first` are the leaders of the whole story. Any others lead only for a part of the way.
        """
        if not self.progress:
            return dict.fromkeys(first, Markup())
        places = self.progress.leaders(weights(), most)
        return {
            name: Markup(
                f' data-places="{" ".join(map(str, places.get(name, [0])))}"{" data-early" * (name not in first)}'
            )
            for name in dict.fromkeys((*first, *places))
        }

    @property
    def begun(self) -> int | None:
        """`Page.told` for a page that every reader may open, as each thing on it is marked for itself."""
        return self.bits(lambda progress: progress.of_all(()))

    def bits(self, measure: Callable[[ReadingProgress], int]) -> int | None:
        """Only a reader edition with somewhere to get to has any."""
        return measure(self.progress) if self.progress else None

    def _file(self, path: Path) -> str:
        """Name a file without giving away the folders of the machine that built the site."""
        root = self.project.settings.root
        return path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name

    def problem(self, error: StoryBibleError) -> str:
        place = (
            f"{self.file(error.file)}{f', line {error.line}' if error.line else ''}: " if error.file else ""
        )
        return f"{place}{error.problem} {error.remedy}".replace(f"{self.project.settings.root}{os.sep}", "")

    @cached_property
    def highlights(self) -> dict[str, list[Span]]:
        facts = self.project.bible.facts
        quotes = grouped((e.passage, (e.start, e.end)) for fact in facts for e in fact.verified)
        for quote in (quote for finding in self.findings for quote in finding.quotes):
            if quote.passage in self.passages and (
                span := locate(quote.text, self.passages[quote.passage].prose)
            ):
                quotes.setdefault(quote.passage, []).append(span)
        mentions = self.project.bible.mentions
        return {
            name: prose_html.highlights(quotes.get(name, ()), mentions.get(name, ()))
            if passage.quoted_spans is None
            else list(passage.quoted_spans)
            for name, passage in self.passages.items()
        }

    def _link(self, address: Markup | None, label: str) -> Markup:
        return self.templates.macro("parts/links.html", "to")(address, label)

    def _highlight_href(self, passage: str, offset: int) -> Markup | None:
        runs = (self.whole if passage in self.folded else self).highlights[passage]
        index = bisect_right(runs, offset, key=lambda run: run[0]) - 1
        inside = index >= 0 and offset < runs[index][1]
        return self.passage_href(passage, prose_html.anchor(runs[index]) if inside else "")


def _told(bits: int | None) -> Markup:
    return Markup("" if bits is None else f' data-told="{bits:x}"')
