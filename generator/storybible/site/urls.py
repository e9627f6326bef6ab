"""The URL of an entity, a passage or a quote, in the form of `markup.href`. It is None if there is no page."""

from markupsafe import Markup

from storybible.bible.model import Evidence
from storybible.site.editions.edition import Edition
from storybible.site.highlights import Highlights
from storybible.site.markup import href
from storybible.text.quotes import locate


class Urls:
    def __init__(self, edition: Edition, highlights: Highlights, whole_highlights: Highlights) -> None:
        """The page of a veiled passage is rendered from the whole story, so its anchors are in `whole_highlights`."""
        self._edition, self._highlights, self._whole_highlights = edition, highlights, whole_highlights
        self._passages = {name: href(path) for name, path in edition.addresses.passages.items()}

    def entity_path(self, spelling: str) -> str | None:
        entity = self._edition.project.bible.find(spelling)
        return self._edition.addresses.names[entity.name] if entity else None

    def passage_path(self, name: str) -> str | None:
        return self._edition.addresses.passages.get(name)

    def entity(self, spelling: str) -> Markup | None:
        path = self.entity_path(spelling)
        return href(path) if path else None

    def passage(self, name: str | None, anchor: str = "") -> Markup | None:
        url = self._passages.get(name or "")
        return Markup(f"{url}#{anchor}") if url and anchor else url

    def quote(self, passage: str, quote: str) -> Markup | None:
        """Link to the quote's highlight if it has one, and otherwise to its passage."""
        passages = self._edition.passages
        span = locate(quote, passages[passage].prose) if passage in passages else None
        return self._highlight(passage, span[0]) if span else self.passage(passage)

    def evidence(self, evidence: Evidence) -> Markup | None:
        if evidence.passage and evidence.end:
            return self._highlight(evidence.passage, evidence.start)
        return self.passage(evidence.passage)

    def _highlight(self, passage: str, offset: int) -> Markup | None:
        highlights = self._whole_highlights if passage in self._edition.veil.passages else self._highlights
        return self.passage(passage, highlights.anchor_at(passage, offset))
