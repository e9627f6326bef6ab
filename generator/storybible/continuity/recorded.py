"""Conflicts that a legacy tool wrote into the cache. They may have any shape, and none is dropped."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from storybible.cache.model import Cache
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.statements import quote_at
from storybible.findings import kinds
from storybible.findings.model import Quote, Severity
from storybible.story.model import Story
from storybible.text.quotes import locate
from storybible.wording import listed


def recorded_conflicts(cache: Cache, file: Path, story: Story | None) -> Iterator[TwoSidedFinding]:
    for entry in _as_list(cache.categorized_facts.get("conflicts")):
        record = entry if isinstance(entry, dict) else {"description": entry}
        facts = [fact if isinstance(fact, dict) else {"fact": fact} for fact in _as_list(record.get("facts"))]
        statements = [_text(fact.get("fact")).rstrip(".") for fact in facts if fact.get("fact")]
        quotes = tuple(filter(None, (_quote(fact.get("evidence"), story) for fact in facts)))
        description = _text(record.get("description")).rstrip(".") or "Two facts disagree"
        sides = f" It set {listed((f'“{s}”' for s in statements), 'against')}." if statements else ""
        severity = next((s for s in Severity if s == _text(record.get("severity")).lower()), None)
        anchor = next((quote for quote in quotes if quote.file), Quote("", "", file))
        problem = f"{description}. An older tool recorded this in the cache.{sides}"
        finding = kinds.RECORDED_CONFLICT.finding(
            problem, *anchor.place, subjects=[description, *statements], severity=severity, quotes=quotes
        )
        wordings = (description, *statements, *(quote.text for quote in quotes))
        yield TwoSidedFinding(finding, (wordings, wordings))


def _quote(evidence: Any, story: Story | None) -> Quote | None:
    """Return a fact's first quote, with its place in the story if it is still there."""
    for item in _as_list(evidence):
        record = item if isinstance(item, dict) else {"quote": item}
        if text := _text(record.get("quote")):
            for passage in story.passages.values() if story else ():
                if span := locate(text, passage.prose):
                    return quote_at(passage, *span)
            return Quote(text, _text(record.get("passage")))
    return None


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _text(value: Any) -> str:
    return "" if value is None else str(value).strip()
