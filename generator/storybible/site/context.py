"""What every part of the site works from: the project, the templates, and where things are."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from markupsafe import Markup

from storybible.bible.model import Candidate, Evidence, Fact, Summary
from storybible.bible.profiles import Sentence, profiles
from storybible.errors import StoryBibleError
from storybible.findings import Finding
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.project import Project
from storybible.review.findings import all_findings
from storybible.site import prose_html
from storybible.site.markup import href, unique_slugs
from storybible.site.templates import Templates
from storybible.story.model import Role
from storybible.text.quotes import locate
from storybible.text.words import Span

FOLDERS = {Kind.CHARACTER: "characters", Kind.PLACE: "places", Kind.THING: "things"}


class Context:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.for_readers = project.settings.for_readers
        self.templates = Templates(project.settings.templates, site=self)
        self.passages = {
            name: passage
            for name, passage in (project.story.passages.items() if project.story else ())
            if not (self.for_readers and passage.role is Role.CODE)
        }
        self._passage_slugs = unique_slugs(self.passages)
        self._entity_slugs = unique_slugs(
            [*project.bible.entities, *(c.name for c in project.bible.candidates)]
        )
        # Most of these stand on many pages, and a template is slow to call, so each is made once.
        self._hrefs = {name: href(f"passages/{slug}") for name, slug in self._passage_slugs.items()}
        self.entity_link = cache(lambda name: self._link(self.entity_href(name), name))
        self.passage_link = cache(lambda name: self._link(self.passage_href(name), name))
        self.file = cache(self._file)
        self._facts: dict[tuple[str, tuple[Evidence, ...]], Markup] = {}

    def render(self, template: str, /, **values: Any) -> Markup:
        return self.templates.render(template, **values)

    @cached_property
    def findings(self) -> list[Finding]:
        return [] if self.for_readers else all_findings(self.project)

    @cached_property
    def profiles(self) -> dict[str, list[Sentence]]:
        """Each main character's profile, unless the author has written a summary. None gives away an ending."""
        bible, cache = self.project.bible, self.project.cache
        return {
            name: [s for s in sentences if not any(map(self.gives_away_an_ending, s.facts))]
            for name, sentences in profiles(bible, cache.profile_sentences if cache else {}).items()
            if not bible.entities[name].summary
        }

    def summary(self, passage: str) -> Summary | None:
        return None if passage in self.veiled else self.project.bible.summaries.get(passage)

    def entity_path(self, spelling: str) -> str | None:
        entity = self.project.bible.find(spelling)
        return f"{FOLDERS[entity.kind]}/{self._entity_slugs[entity.name]}" if entity else None

    def candidate_path(self, candidate: Candidate) -> str:
        """A doubtful name has the address that it will keep if it is confirmed."""
        return f"{FOLDERS[candidate.kind]}/{self._entity_slugs[candidate.name]}"

    def entity_href(self, spelling: str) -> Markup | None:
        path = self.entity_path(spelling)
        return href(path) if path else None

    def passage_path(self, name: str | None) -> str | None:
        return f"passages/{self._passage_slugs[name]}" if name in self._passage_slugs else None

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

    @cached_property
    def veiled(self) -> frozenset[str]:
        """The passages that a reader must ask to see."""
        return frozenset(self.project.routes.endings if self.for_readers and self.project.routes else ())

    def gives_away_an_ending(self, fact: Fact) -> bool:
        return bool(fact.passages) and self.veiled.issuperset(fact.passages)

    def apart_from_endings(self, facts: Sequence[Fact]) -> tuple[list[Fact], list[Fact]]:
        """Split facts into those to show, and those that would give away an ending."""
        late = [fact for fact in facts if self.gives_away_an_ending(fact)]
        return [fact for fact in facts if not self.gives_away_an_ending(fact)], late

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
            for name in self.passages
        }

    def _link(self, address: Markup | None, label: str) -> Markup:
        return self.templates.macro("parts/links.html", "to")(address, label)

    def _highlight_href(self, passage: str, offset: int) -> Markup | None:
        runs = self.highlights[passage]
        index = bisect_right(runs, offset, key=lambda run: run[0]) - 1
        inside = index >= 0 and offset < runs[index][1]
        return self.passage_href(passage, prose_html.anchor(runs[index]) if inside else "")
