"""What becomes of a character in each ending, grouped by outcome."""

from collections.abc import Iterable
from dataclasses import dataclass

from storybible.bible.model import Entity, Fact
from storybible.continuity.state.fates import FateKind
from storybible.findings.model import Quote
from storybible.grouping import grouped
from storybible.site.context import Context

MOST_ROWS = 40


@dataclass(frozen=True)
class FateRow:
    """The endings that share one last quote about a character."""

    endings: list[str]
    fact: Fact | None
    quote: Quote | None


@dataclass(frozen=True)
class FateGroup:
    """One outcome, and how many endings have it. `others` are those beyond `MOST_ROWS`."""

    title: str
    count: int
    rows: list[FateRow]
    others: list[str]


def fate_groups(context: Context, entity: Entity) -> list[FateGroup]:
    """The default ending comes first, and then those that most routes lead to."""
    fates, routes = context.project.continuity.fates, context.project.routes
    if not (fates and routes and context.project.continuity.scenes.of(entity.name)):
        return []
    rank = context.ending_ranks
    by_outcome = grouped((f.outcome, f) for f in sorted(fates.of(entity), key=lambda f: rank[f.ending]))
    groups, printed = [], set[str]()
    for outcome in (outcome for outcome in FateKind if outcome in by_outcome):
        alike = list(grouped((fate.quote, fate) for fate in by_outcome[outcome]).values())
        rows = []
        for first, *rest in alike[:MOST_ROWS]:
            fact = first.fact if first.fact and first.fact.id not in printed else None
            printed.update([fact.id] if fact else [])
            rows.append(FateRow([fate.ending for fate in (first, *rest)], fact, first.quote))
        others = [fate.ending for same in alike[MOST_ROWS:] for fate in same]
        groups.append(FateGroup(outcome.value, len(by_outcome[outcome]), rows, others))
    return groups


def facts_in(groups: Iterable[FateGroup]) -> list[Fact]:
    return [row.fact for group in groups for row in group.rows if row.fact]
