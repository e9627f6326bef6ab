"""The bible's front page."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from storybible.findings.model import Area
from storybible.names.model import Kind
from storybible.site.bible.entities import leading_cards, ranked
from storybible.site.context import Context
from storybible.site.outputs import READERS, Page
from storybible.story.model import Role

MOST_CHARACTERS = 6
MOST_PLACES = 4
SHORT_COMMIT = 7


def overview(context: Context, indexes: Sequence[Page]) -> Page:
    return Page(
        "",
        "Overview",
        partial(_write, context, indexes),
        in_nav=True,
        told=context.told.always,
        audience=READERS,
    )


def _write(context: Context, indexes: Sequence[Page]) -> str:
    project = context.project
    story, bible = context.whole.project.story, project.bible
    told = [p for p in story.passages.values() if p.role is Role.STORY] if story else []
    title = story.title if story else project.cache and project.cache.meta.title
    return context.render(
        "bible/overview.md",
        title=title or "Story bible",
        project=project,
        passages=len(told),
        words=sum(passage.words for passage in told),
        characters=leading_cards(context, ranked(bible, Kind.CHARACTER), MOST_CHARACTERS),
        places=leading_cards(context, ranked(bible, Kind.PLACE), MOST_PLACES),
        indexes={page.path: page.title for page in indexes},
        unverified=sum(not (fact.verified or fact.by_author) for fact in bible.facts) if story else 0,
        loose=sum(fact.is_loose for fact in bible.facts),
        is_abridged=any(not each.quote for fact in bible.facts for each in fact.evidence),
        is_only_quotes=any(passage.quoted_spans is not None for passage in told),
        built=_built_from(context),
        behind=sum(f.kind.area is Area.EXTRACTION for f in bible.findings),
    )


def _built_from(context: Context) -> tuple[str, str] | None:
    if not context.commit:
        return None
    sha, day = context.commit[0], datetime.fromisoformat(context.commit[1])
    return sha[:SHORT_COMMIT], f"{day.day} {day:%B %Y}"
