"""Findings for someone who acts after their death, and for a thing that is used after it has gone."""

from collections.abc import Iterable, Iterator
from itertools import islice

from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.pair_queries import PairQueries
from storybible.continuity.passage_dates import PassageDates
from storybible.continuity.state.changes import ALIVE, Precondition, StateChange
from storybible.continuity.statements import Statement
from storybible.findings import kinds
from storybible.grouping import grouped
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.queries import Routes
from storybible.wording import capitalised

# Each precondition that is tried against a change costs a route search.
MOST_SEARCHES = 20


def violated_preconditions(
    needs: Iterable[Precondition], told: Iterable[StateChange], routes: Routes, meetings: PairQueries
) -> Iterator[TwoSidedFinding]:
    """Report the first precondition that each change breaks, if a walkthrough meets both with no reversal between."""
    dating = meetings.dating
    left_out = dating.flashbacks | routes.asides
    present = (need for need in needs if need.statement.passage not in left_out)
    in_order = sorted(present, key=lambda need: meetings.reading_order(need.statement))
    by_track = grouped((change.track, change) for change in told)
    reported: set[tuple[str, str, int]] = set()
    for track, wanted in grouped((need.track, need) for need in in_order).items():
        changes = sorted(by_track.get(track, ()), key=lambda c: meetings.reading_order(c.statement))
        reversals = [change.statement for change in changes if change.holds]
        avoiding = frozenset(statement.spot for statement in reversals if statement.spot)
        for change in changes:
            first = change.statement
            if change.holds or not first.spot or first.passage in routes.asides:
                continue
            later = (need for need in wanted if _may_follow(first, need.statement, reversals, routes, dating))
            for need in islice(later, MOST_SEARCHES):
                second = need.statement
                if second.spot and (way := routes.texts.walkthrough(first.spot, second.spot, avoiding)):
                    if (key := (track.what or track.who, second.passage, second.start)) not in reported:
                        reported.add(key)
                        yield _finding(change, need, way, routes)
                    break


def _may_follow(
    first: Statement, second: Statement, reversals: list[Statement], routes: Routes, dating: PassageDates
) -> bool:
    """A cheap prefilter. Reversals in the passages between are left to the route search."""
    after_first = [each for each in reversals if each.passage == first.passage and each.start >= first.start]
    if first.passage == second.passage:
        is_undone = any(first.start < each.start <= second.start for each in after_first)
        return first.start < second.start and not first.overlaps(second) and not is_undone
    if after_first or any(r.passage == second.passage and r.start <= second.start for r in reversals):
        return False
    is_earlier = dating.is_later(first.passage, than=second.passage)
    return routes.leads_to(first.passage, second.passage) and not is_earlier


def _finding(change: StateChange, need: Precondition, way: Walkthrough, routes: Routes) -> TwoSidedFinding:
    first, second = change.statement, need.statement
    who, place = capitalised(change.track.who), f"“{first.passage}”"
    model = change.model or need.model
    judge = f", according to {model}" if model else ""
    if change.track.matter == ALIVE:
        problem = f"{who} speaks or acts after dying in {place}{judge}."
    elif change.track.who:
        problem = f"{who} uses the {change.track.what} after parting with it in {place}."
    else:
        problem = f"The {change.track.what} is used after it is destroyed or lost for good in {place}{judge}."
    is_by_author = all(each.fact and each.fact.by_author for each in (first, second))
    is_extracted = change.track.matter != ALIVE and not is_by_author
    goes_back = second.passage in routes.always_before(first.passage)
    remarks = (
        problem,
        "A model may have missed where it comes back." if is_extracted else "",
        "The reader gets there by going back to an earlier passage." if goes_back else "",
        "The way there depends on chance." if way.needs_luck else "",
    )
    finding = kinds.CONFLICT.finding(
        " ".join(filter(None, remarks)),
        *second.quote.place,
        subjects=filter(None, (change.track.who, change.track.what)),
        remedy="Put the later lines under a condition, or list the pair under “intended” in the canon file.",
        is_doubtful=is_extracted or goes_back or bool(model),
        quotes=(first.quote, second.quote),
        route=way.passages,
        walkthrough=way.steps,
    )
    return TwoSidedFinding(finding, (first.wordings, second.wordings))
