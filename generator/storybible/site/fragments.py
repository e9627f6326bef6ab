"""Pieces of HTML that recur on many pages. A call into Jinja is slow, so each is rendered once in a build."""

from functools import cache

from markupsafe import Markup

from storybible.bible.model import Evidence, Fact
from storybible.site.editions.veil import Veil
from storybible.site.templates import Templates
from storybible.site.urls import Urls


class Fragments:
    def __init__(self, templates: Templates, urls: Urls, veil: Veil) -> None:
        def link(url: Markup | None, label: str) -> Markup:
            return templates.macro("parts/links.html", "to")(url, label)

        self.entity_link = cache(lambda name: link(urls.entity(name), name))
        self.passage_link = cache(lambda name: link(urls.passage(name), veil.title_of(name)))
        self.evidence_link = cache(lambda evidence, label: link(urls.evidence(evidence), label))
        self.step = cache(lambda step: templates.render("parts/step.html", name=step[0], choice=step[1]))
        self._templates = templates
        self._facts: dict[tuple[str, tuple[Evidence, ...], bool], Markup] = {}

    def fact(self, fact: Fact, is_quoted: bool = True) -> Markup:
        """Render a fact as a list item. A passage's page shows it with only that passage's evidence."""
        key = fact.id, fact.evidence, is_quoted
        if key not in self._facts:
            self._facts[key] = self._templates.render("parts/fact.html", fact=fact, is_quoted=is_quoted)
        return self._facts[key]
