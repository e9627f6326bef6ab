"""Explicit state-space search, best-first by novelty, until every state is visited or the budget is spent."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from typing import NamedTuple

from storybible.play.coverage import Coverage
from storybible.play.fixpoint import Fixpoint
from storybible.play.player import remaining_offers
from storybible.play.preparation import PreparedStory
from storybible.play.stores import PROGRAM_COUNTER, Store
from storybible.play.turns import SETUP_SCREEN, Budget, Departure, Offer, TooHardError, Turn
from storybible.story.script.ir import Spot, Stop, Trigger
from storybible.story.script.values import truth

MAX_STATES_WORTH_COMPLETING = 12_000
"""More states are too many to count routes over, so the search then stops once it has found the wanted spots."""
MAX_STATES_WITH_ENTRIES = 1000


class Transition(NamedTuple):
    """An edge of the state graph.

    Attributes:
        clicks: The labels that the reader clicks; none for an automatic jump.
        is_move: Whether it enters a screen, rather than changing the state of the current one.
        is_sure: Whether it can surely be taken from its source state, given any luck that it needs.
        is_ambiguous: Whether an earlier choice on the page has the same label, so that a reader may click that one.
    """

    page: "PageState"
    clicks: tuple[str, ...]
    is_move: bool
    is_sure: bool
    needs_luck: bool
    is_frame: bool
    is_ambiguous: bool = False


@dataclass(eq=False, slots=True)
class PageState:
    """A node of the state graph: a screen, with its store and offers. Most fields are as in `Turn`.

    It `is_sure` if a path of sure transitions leads to it.
    """

    screen: str
    store: Store | None
    offers: tuple[Offer, ...]
    departures: Sequence[Departure]
    spots: dict[Spot, bool]
    has_hidden_exit: bool
    needs_luck: bool
    ends: bool
    runs_out: Stop | None
    edges: list[Transition] = field(default_factory=list)
    reveals: list[tuple[tuple[str, ...], bool, dict[Spot, bool]]] = field(default_factory=list)
    """The clicks that only show more text: their labels, whether they are sure, and the spots shown."""
    is_sure: bool = False
    is_expanded: bool = False

    def all_spots(self) -> Iterator[Spot]:
        """Yield the spots that may be shown, at once or by a reveal."""
        return chain(self.spots, *(spots for _, _, spots in self.reveals))


class Exploration:
    """The state graph of a story when only `paths` are tracked. `wanted` are the spots to find witnesses for.

    Attributes:
        is_complete: Whether every state was expanded and every link resolved.
        roots: One state for each outcome of the set-up.
    """

    def __init__(
        self,
        prepared: PreparedStory,
        fixpoint: Fixpoint | None,
        paths: set[str],
        budget: Budget,
        wanted: Iterable[Spot] | None = None,
    ) -> None:
        self._passages, self._fixpoint = prepared.story.passages, fixpoint
        self._has_entries = bool(prepared.story.entries)
        self._is_flow = prepared.story.program.is_flow
        self._player = prepared.player(paths, budget, is_exact=True)
        self._wanted = None if wanted is None else set(wanted)
        self._arrivals: dict[object, list[PageState]] = {}
        self._same_screen_states: dict[object, PageState] = {}
        self._seen: set[object] = set()
        self._queue: list[tuple[bool, int, int, int, PageState]] = []
        self._tie = count()
        self.pages: list[PageState] = []
        self.roots: list[PageState] = []
        self.reached = Coverage()
        self.is_complete = False
        with suppress(TooHardError):
            turns = list(prepared.initial_turns(self._player))
            self.roots = [self._add_state(SETUP_SCREEN, turn, ()) for turn in turns]
            self.reached.shown[SETUP_SCREEN] |= prepared.ambient_spots
            for page in self.roots:
                self._mark_sure(page)
            self._explore()

    def _explore(self) -> None:
        while self._queue:
            if self._wanted == set() and len(self.pages) > MAX_STATES_WORTH_COMPLETING:
                return
            is_unsure, *_, page = heapq.heappop(self._queue)
            can_finish = self._fixpoint and not (self.reached.unresolved or self._fixpoint.reached.opaque)
            # At a host game's entry points every variable is unknown, so unsure states multiply and prove nothing.
            if is_unsure and self._has_entries and len(self.pages) > MAX_STATES_WITH_ENTRIES:
                return
            if not can_finish and (is_unsure or self._wanted == set()):
                return
            if not page.is_expanded:
                self._expand(page)
                page.is_expanded = True
        self.is_complete = not self.reached.unresolved

    def _add_state(self, screen: str, turn: Turn, before: Iterable[Offer]) -> PageState:
        offers = remaining_offers(before, turn) if turn.store is not None else ()
        page = PageState(
            screen,
            turn.store,
            offers,
            turn.departures,
            turn.spots,
            turn.has_hidden_exit,
            turn.needs_luck,
            turn.ends,
            turn.runs_out,
        )
        self.pages.append(page)
        self.reached.ends.update([screen] if turn.ends else ())
        self.reached.shown[screen].update(turn.spots)
        heapq.heappush(self._queue, (True, 0, 0, next(self._tie), page))
        return page

    def _mark_sure(self, first: PageState) -> None:
        """Mark a state and its sure successors, and queue the unexpanded ones ahead of all unsure states."""
        pending = [first]
        while pending:
            if (page := pending.pop()).is_sure:
                continue
            page.is_sure = True
            self._cross_off(page.spots)
            if page.is_expanded:
                pending += [edge.page for edge in page.edges if edge.is_sure]
            else:
                priority = (False, self._novelty_rank(page), -_progress(page), next(self._tie))
                heapq.heappush(self._queue, (*priority, page))

    def _cross_off(self, spots: dict[Spot, bool]) -> None:
        if self._wanted:
            self._wanted.difference_update(spot for spot, is_sure in spots.items() if is_sure)

    def _novelty_rank(self, page: PageState) -> int:
        """Return 0 for a new spot, 1 for a new value of a variable, 2 for one that is new at this place, else 3."""
        values = _variables(page).items()
        where = (
            page.screen,
            page.offers[0].choice if page.offers and self._is_flow else _variables(page).get(PROGRAM_COUNTER),
        )
        for rank, features in enumerate((page.spots.items(), values, [(*where, *each) for each in values])):
            if not self._seen.issuperset(features):
                self._seen.update(page.spots.items(), values, ((*where, *each) for each in values))
                return rank
        return 3

    def _expand(self, page: PageState) -> None:
        for departure in page.departures:
            self._depart(page, departure, (), is_sure=True, needs_luck=False)
        if page.store is None:
            return
        # A reveal makes no new state: the offers that it uncovers are tried from this one.
        pending: list[tuple[Offer, tuple[Offer, ...], tuple[Offer, ...]]] = [
            (o, (), page.offers) for o in page.offers
        ]
        tried = set(page.offers)
        first = {offer.label: offer for offer in reversed(page.offers)} if self._is_flow else {}
        for offer, earlier, offers in pending:
            if offer.choice.trigger is Trigger.REVEAL:
                continue
            taken = (*earlier, offer)
            clicks = tuple(each.label for each in taken if each.choice.trigger is Trigger.CLICK)
            turns = self._player.take(page.screen, page.store, offers, offer)
            is_sure = not (page.departures or any(t.is_doubtful for t in turns)) and all(map(_is_sure, taken))
            for turn in turns:
                self.reached.shown[page.screen].update(turn.spots)
                page.has_hidden_exit |= turn.has_hidden_exit
                if turn.store is None and not turn.spots:
                    for departure in turn.departures:
                        is_ambiguous = first.get(offer.label, offer) is not offer
                        self._depart(
                            page,
                            departure,
                            clicks,
                            is_sure=is_sure,
                            needs_luck=turn.needs_luck,
                            is_ambiguous=is_ambiguous,
                        )
                    continue
                self._player.budget.spend(len(offers) // 2 + len(taken))
                left = offers if offer.choice.repeats else tuple(each for each in offers if each != offer)
                if len(turns) == 1 and _only_reveals(turn, page.store):
                    page.reveals.append((clicks, is_sure, turn.spots))
                    self._cross_off(turn.spots if is_sure and page.is_sure else {})
                    after = remaining_offers(left, turn)
                    pending += [(each, taken, after) for each in turn.offers if each not in tried]
                    tried.update(turn.offers)
                else:
                    stay = self._same_screen_state(page.screen, turn, left)
                    self._add_edge(
                        page, Transition(stay, clicks, False, is_sure, turn.needs_luck, offer.origin.is_frame)
                    )

    def _same_screen_state(self, screen: str, turn: Turn, offers: tuple[Offer, ...]) -> PageState:
        stores = (turn.store or {}, *(each.store for each in turn.departures))
        leaving = tuple((each.targets, each.is_sure) for each in turn.departures)
        left = frozenset(remaining_offers(offers, turn)) if turn.store is not None else None
        key = (screen, left, leaving, *turn.spots.items(), *(frozenset(store.items()) for store in stores))
        self._player.budget.spend(len(offers) // 2)
        if key not in self._same_screen_states:
            self._same_screen_states[key] = self._add_state(screen, turn, offers)
        return self._same_screen_states[key]

    def _depart(
        self,
        page: PageState,
        departure: Departure,
        clicks: tuple[str, ...],
        *,
        is_sure: bool,
        needs_luck: bool,
        is_ambiguous: bool = False,
    ) -> None:
        self.reached.add_departure(page.screen, departure, clicks[-1] if clicks else "")
        targets, is_frame = departure.targets or (), departure.origin.is_frame
        is_sure = is_sure and departure.is_sure and len(targets) == 1
        page.has_hidden_exit |= departure.targets is None or (
            not is_frame and not all(map(self._passages.__contains__, targets))
        )
        for target in filter(self._passages.__contains__, targets):
            store = self._player.arrival(departure.store, page.screen, target)
            store = self._fixpoint.live_part(target, store) if self._fixpoint else store
            key = (target, frozenset(store.items()))
            self._player.budget.spend(2 + len(store) // 4)
            if key not in self._arrivals:
                self._arrivals[key] = [
                    self._add_state(target, turn, ()) for turn in self._player.show(target, store)
                ]
            for later in self._arrivals[key]:
                luck = needs_luck or later.needs_luck
                edge = Transition(later, clicks, not departure.stays, is_sure, luck, is_frame, is_ambiguous)
                self._add_edge(page, edge)

    def _add_edge(self, page: PageState, edge: Transition) -> None:
        page.edges.append(edge)
        if page.is_sure and edge.is_sure:
            self._mark_sure(edge.page)


def _is_sure(offer: Offer) -> bool:
    return offer.is_sure and offer.choice.trigger is not Trigger.OUTSIDE


def _only_reveals(turn: Turn, before: Store) -> bool:
    """Tell whether a click leaves the state as it was. New offers count as a change if they depend on variables."""
    changes = turn.departures or turn.replaced or turn.store != before or (turn.offers and turn.reads)
    return not changes


def _progress(page: PageState) -> int:
    """Count the truthy variables. Stories mostly advance by collecting things, so a higher count goes first."""
    return sum(truth(value) is True for name, value in _variables(page).items() if name != PROGRAM_COUNTER)


def _variables(page: PageState) -> Store:
    """A state that only passes control to another block has no store but that of its departure."""
    return page.store or next((each.store for each in page.departures if PROGRAM_COUNTER in each.store), {})
