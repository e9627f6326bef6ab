"""Someone who acts after their death, and a thing that is used after it has gone."""

from collections.abc import Iterable, Iterator
from itertools import islice

from storybible.continuity.dating import Dating
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.meetings import Meetings
from storybible.continuity.standing.changes import ALIVE, Change, Need
from storybible.continuity.standing.following import Standings
from storybible.continuity.statements import Statement
from storybible.findings import kinds
from storybible.findings.model import Severity
from storybible.grouping import grouped
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.queries import Routes
from storybible.wording import capitalised

# A death that a long branch forgets is one finding. Each passage tried for it costs a search.
MOST_NEEDS_TRIED = 20


def unmet_needs(
    needs: Iterable[Need], standings: Standings, routes: Routes, meetings: Meetings
) -> Iterator[TwoSidedFinding]:
    """Report the first need that each change breaks, if some reader can be shown to meet both in that order."""
    dating = meetings.dating
    left_out = dating.flashbacks | routes.asides
    present = (need for need in needs if need.statement.passage not in left_out)
    in_order = sorted(present, key=lambda need: meetings.reading_order(need.statement))
    by_track = grouped((change.track, change) for change in standings.changes)
    reported: set[tuple[object, str, int]] = set()
    for track, wanted in grouped((need.track, need) for need in in_order).items():
        changes = sorted(by_track.get(track, ()), key=lambda c: meetings.reading_order(c.statement))
        undone = [change.statement for change in changes if change.holds]
        avoiding = frozenset(statement.spot for statement in undone if statement.spot)
        for change in (
            change for change in changes if not change.holds and change.statement.passage not in routes.asides
        ):
            first = change.statement
            later = (need for need in wanted if _may_follow(first, need.statement, undone, routes, dating))
            for need in islice(later, MOST_NEEDS_TRIED):
                second = need.statement
                if (
                    way := first.spot
                    and second.spot
                    and routes.texts.walkthrough(first.spot, second.spot, avoiding)
                ):
                    if (key := (track.what or track.who, second.passage, second.start)) not in reported:
                        reported.add(key)
                        yield _finding(change, need, way, routes)
                    break


def _may_follow(
    first: Statement, second: Statement, undone: list[Statement], routes: Routes, dating: Dating
) -> bool:
    """What undoes a change in the passages between is left to the search."""
    if first.passage == second.passage:
        is_undone = any(u.passage == first.passage and first.start < u.start <= second.start for u in undone)
        return first.start < second.start and not first.overlaps(second) and not is_undone
    is_undone = any(
        (u.passage == first.passage and u.start >= first.start)
        or (u.passage == second.passage and u.start <= second.start)
        for u in undone
    )
    is_earlier = dating.is_later(first.passage, than=second.passage)
    return routes.leads_to(first.passage, second.passage) and not (is_undone or is_earlier)


def _finding(change: Change, need: Need, way: Walkthrough, routes: Routes) -> TwoSidedFinding:
    first, second = change.statement, need.statement
    who, place = capitalised(change.track.who), f"“{first.passage}”"
    if change.track.matter == ALIVE:
        judge = f", according to {need.model}" if need.model else ""
        problem = f"{who} speaks or acts after dying in {place}{judge}."
    elif change.track.who:
        problem = f"{who} uses the {change.track.what} after parting with it in {place}."
    else:
        problem = f"The {change.track.what} is used after it is destroyed or lost for good in {place}."
    is_read = change.track.matter != ALIVE and not all(s.fact and s.fact.by_author for s in (first, second))
    goes_back = second.passage in routes.always_before(first.passage)
    remarks = (
        problem,
        "A model may have missed where it comes back." if is_read else "",
        "The reader gets there by going back to an earlier passage." if goes_back else "",
        "The way there depends on chance." if way.needs_luck else "",
    )
    finding = kinds.CONFLICT.finding(
        " ".join(filter(None, remarks)),
        *second.quote.place,
        subjects=filter(None, (change.track.who, change.track.what)),
        remedy="Put the later lines under a condition, or list the pair under “intended” in the canon file.",
        severity=Severity.MINOR if is_read or goes_back else None,
        quotes=(first.quote, second.quote),
        route=way.passages,
        walkthrough=way.steps,
    )
    return TwoSidedFinding(finding, ((first.text, first.quote.text), (second.text, second.quote.text)))
