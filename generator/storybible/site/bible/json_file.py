"""story-bible.json: the bible for programs. Nothing in it depends on when or where it was built."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic_core import to_json

from storybible.bible.model import Evidence, Fact
from storybible.bible.profiles import Sentence
from storybible.bible.sections import in_sections, outline
from storybible.cache.freshness import passage_id
from storybible.findings.model import Area
from storybible.site.context import Context
from storybible.wording import digits

FILE_NAME = "story-bible.json"
SCHEMA_VERSION = "1.0.0"


def bible_json(context: Context, profiles: Mapping[str, Sequence[Sentence]]) -> str:
    project = context.project
    bible, routes = project.bible, project.routes

    def evidence(item: Evidence) -> dict[str, Any]:
        described: dict[str, Any] = {"quote": item.quote, "status": item.standing.value}
        if item.passage:
            described["passage"] = item.passage
        if item.passage and item.file:
            described |= {
                "passage_id": passage_id(item.passage),
                "file": context.file(item.file),
                "line": item.line,
            }
        return described

    def describe(fact: Fact) -> dict[str, Any]:
        described = outline(fact) | {
            "id": fact.id,
            "nature": "lasting" if fact.type.is_lasting else "happening",
            "evidence": [evidence(item) for item in fact.evidence],
            "passages": list(fact.passages),
            "related": fact.related,
            "attribute": fact.attribute,
            "value": fact.value,
            "when": fact.when,
            "said_by": fact.said_by,
            "routes": None if fact.routes is None else digits(fact.routes),
            "stale": fact.stale or None,
            "loose": fact.is_loose or None,
            "by_author": fact.by_author or None,
        }
        return {key: value for key, value in described.items() if value is not None}

    data = {
        "meta": _meta(context),
        **in_sections(bible, set(routes.endings if routes else ()), describe),
        "entities": [
            {
                "name": e.name,
                "kind": e.kind.value,
                "aliases": e.aliases,
                "passages": e.passages,
                "summary": e.summary,
                "profile": [
                    {"sentence": sentence.text, "facts": [fact.id for fact in sentence.facts]}
                    for sentence in profiles.get(e.name, ())
                ],
            }
            for e in bible.entities.values()
        ],
        "summaries": {name: line.text for name, line in bible.summaries.items() if name in context.passages},
        "conflicts": [
            {
                "type": finding.kind.code,
                "severity": finding.severity.value,
                "description": finding.message,
                "evidence": [{"passage": quote.passage, "quote": quote.text} for quote in finding.quotes],
                "route": finding.route,
            }
            for finding in context.edition.findings
            if finding.kind.area is Area.CONFLICT
        ],
        "set_aside": [
            {"fact": item.statement, "reason": item.reason, "passage": item.passage, "quote": item.quote}
            for item in bible.set_aside
        ],
    }
    return to_json(data, indent=1).decode() + "\n"


def _meta(context: Context) -> dict[str, Any]:
    project = context.project
    commit, committed = context.commit or ("unknown", None)
    meta = {
        "version": "1.0",
        "schema_version": SCHEMA_VERSION,
        "commit": commit,
        "generated": _in_utc(committed or (project.cache.meta.last_extracted if project.cache else None)),
        "title": project.story and project.story.title,
        "routes": digits(project.routes.total) if project.routes and project.routes.is_complete else None,
    }
    return {key: value for key, value in meta.items() if value is not None}


def _in_utc(stamp: str | None) -> str | None:
    try:
        moment = datetime.fromisoformat(stamp or "")
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
