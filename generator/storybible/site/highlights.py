"""The spans of each passage that facts and findings quote. Its page marks each with an anchor to link to."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from storybible.grouping import grouped
from storybible.site.editions.edition import Edition
from storybible.text.quotes import locate
from storybible.text.words import NameMention, Span


class Highlights:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition

    @cached_property
    def spans(self) -> dict[str, list[Span]]:
        """By passage: sorted, and never overlapping."""
        bible, passages = self._edition.project.bible, self._edition.passages
        quotes = grouped((e.passage, (e.start, e.end)) for fact in bible.facts for e in fact.verified)
        for quote in (quote for finding in self._edition.findings for quote in finding.quotes):
            if quote.passage in passages and (span := locate(quote.text, passages[quote.passage].prose)):
                quotes.setdefault(quote.passage, []).append(span)
        return {
            name: _merged(quotes.get(name, ()), bible.mentions.get(name, ()))
            if passage.quoted_spans is None
            else list(passage.quoted_spans)
            for name, passage in passages.items()
        }

    def anchor_at(self, passage: str, offset: int) -> str:
        """Return the anchor of the highlight that covers an offset, or "" if none does."""
        spans = self.spans[passage]
        index = bisect_right(spans, offset, key=lambda span: span[0]) - 1
        return anchor(spans[index]) if index >= 0 and offset < spans[index][1] else ""


def anchor(span: Span) -> str:
    return f"q{span[0]}"


def _merged(quotes: Iterable[Span], mentions: Sequence[NameMention]) -> list[Span]:
    """Join quotes that overlap, and widen any that cuts a name in two, as HTML elements must nest."""
    wanted = set(quotes)
    runs: list[tuple[int, int, bool]] = []
    for start, end in sorted({*wanted, *((m.start, m.end) for m in mentions)} if wanted else ()):
        is_quote = (start, end) in wanted
        if runs and start < runs[-1][1]:
            runs[-1] = runs[-1][0], max(end, runs[-1][1]), is_quote or runs[-1][2]
        else:
            runs.append((start, end, is_quote))
    return [(start, end) for start, end, is_quote in runs if is_quote]
