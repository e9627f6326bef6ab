"""Playing a story state by state, the newest-looking first, until every state is met or the budget is spent."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from typing import NamedTuple

from storybible.play.estimate import Estimate
from storybible.play.game import Game
from storybible.play.player import left_on_page
from storybible.play.reached import Reached
from storybible.play.stores import AT, Store
from storybible.play.turns import SET_UP, Budget, Departure, Offer, TooHardError, Turn
from storybible.story.script.language import Spot, Stop, Trigger
from storybible.story.script.values import truth

MAX_PAGES_WORTH_FINISHING = 12_000
"""Past this there are too many to count routes over, so the search stops once it has found what is wanted."""
MAX_PAGES_WORTH_GUESSING = 1000


class Edge(NamedTuple):
    """A step to a page. One that is no `move` stays on the screen.

    Attributes:
        clicks: The labels that the reader clicks; none if the story moves them on.
        is_sure: Whether a reader who is on the first page can surely take it, given any luck that it needs.
        is_namesake: Whether an earlier choice on the page has the same label, so that a reader may take that.
    """

    page: "Page"
    clicks: tuple[str, ...]
    is_move: bool
    is_sure: bool
    is_lucky: bool
    is_frame: bool
    is_namesake: bool = False


@dataclass(eq=False, slots=True)
class Page:
    """A screen in one state. It `is_open` if it has a way on that leads to no page of ours.

    `ends` and `runs_out` are as for a `Turn`.
    """

    screen: str
    store: Store | None
    offers: tuple[Offer, ...]
    departures: Sequence[Departure]
    spots: dict[Spot, bool]
    is_open: bool
    is_lucky: bool
    ends: bool
    runs_out: Stop | None
    edges: list[Edge] = field(default_factory=list)
    asides: list[tuple[tuple[str, ...], bool, dict[Spot, bool]]] = field(default_factory=list)
    """The clicks that only show more text: their labels, whether they are sure, and what they show."""
    is_sure: bool = False
    is_played: bool = False

    def all_spots(self) -> Iterator[Spot]:
        """Yield what the page may show, at once or after a click that only shows more."""
        return chain(self.spots, *(spots for _, _, spots in self.asides))


class Exploration:
    """The pages that readers come to when only `paths` are followed.

    Attributes:
        is_complete: Whether every state has been met.
        roots: The ways in which the set-up can go.
    """

    def __init__(
        self,
        game: Game,
        estimate: Estimate | None,
        paths: set[str],
        budget: Budget,
        wanted: Iterable[Spot] | None = None,
    ) -> None:
        self._passages, self._estimate = game.story.passages, estimate
        self._has_entries = bool(game.story.entries)
        self._flows = game.story.program.is_flow
        self._player = game.player(paths, budget, is_exact=True)
        self._wanted = None if wanted is None else set(wanted)
        self._arrivals: dict[object, list[Page]] = {}
        self._stays: dict[object, Page] = {}
        self._seen: set[object] = set()
        self._queue: list[tuple[bool, int, int, int, Page]] = []
        self._tie = count()
        self.pages: list[Page] = []
        self.roots: list[Page] = []
        self.reached = Reached()
        self.is_complete = False
        with suppress(TooHardError):
            self.roots = [self._page(SET_UP, turn, ()) for turn in list(game.beginnings(self._player))]
            self.reached.shown[SET_UP] |= game.loose_spots
            for page in self.roots:
                self._make_sure(page)
            self._explore()

    def _explore(self) -> None:
        while self._queue:
            if self._wanted == set() and len(self.pages) > MAX_PAGES_WORTH_FINISHING:
                return
            is_doubtful, *_, page = heapq.heappop(self._queue)
            can_finish = self._estimate and not (self.reached.anywhere or self._estimate.reached.obscure)
            # Where a game begins most of the story, every variable there is unknown, and nothing can be proved.
            if is_doubtful and self._has_entries and len(self.pages) > MAX_PAGES_WORTH_GUESSING:
                return
            if not can_finish and (is_doubtful or self._wanted == set()):
                return
            if not page.is_played:
                self._play(page)
                page.is_played = True
        self.is_complete = not self.reached.anywhere

    def _page(self, screen: str, turn: Turn, before: Iterable[Offer]) -> Page:
        offers = left_on_page(before, turn) if turn.store is not None else ()
        page = Page(
            screen,
            turn.store,
            offers,
            turn.departures,
            turn.spots,
            turn.is_open,
            turn.is_lucky,
            turn.ends,
            turn.runs_out,
        )
        self.pages.append(page)
        self.reached.ends.update([screen] if turn.ends else ())
        self.reached.shown[screen].update(turn.spots)
        heapq.heappush(self._queue, (True, 0, 0, next(self._tie), page))
        return page

    def _make_sure(self, first: Page) -> None:
        pending = [first]
        while pending:
            if (page := pending.pop()).is_sure:
                continue
            page.is_sure = True
            self._found(page.spots)
            if page.is_played:
                pending += [edge.page for edge in page.edges if edge.is_sure]
            else:
                heapq.heappush(
                    self._queue, (False, self._staleness(page), -_progress(page), next(self._tie), page)
                )

    def _found(self, spots: dict[Spot, bool]) -> None:
        if self._wanted:
            self._wanted.difference_update(spot for spot, is_sure in spots.items() if is_sure)

    def _staleness(self, page: Page) -> int:
        """Rank a page: by showing new text, by a value that is new, or by one that is new at this place."""
        values = _variables(page).items()
        where = (
            page.screen,
            page.offers[0].choice if page.offers and self._flows else _variables(page).get(AT),
        )
        for rank, signs in enumerate((page.spots.items(), values, [(*where, *each) for each in values])):
            if not self._seen.issuperset(signs):
                self._seen.update(page.spots.items(), values, ((*where, *each) for each in values))
                return rank
        return 3

    def _play(self, page: Page) -> None:
        for departure in page.departures:
            self._depart(page, departure, (), is_sure=True, is_lucky=False)
        if page.store is None:
            return
        # A click that only adds to the page makes no new state: what it reveals is tried from this one.
        pending: list[tuple[Offer, tuple[Offer, ...], tuple[Offer, ...]]] = [
            (o, (), page.offers) for o in page.offers
        ]
        tried = set(page.offers)
        first = {offer.label: offer for offer in reversed(page.offers)} if self._flows else {}
        for offer, earlier, offers in pending:
            if offer.choice.trigger is Trigger.REVEAL:
                continue
            taken = (*earlier, offer)
            clicks = tuple(each.label for each in taken if each.choice.trigger is Trigger.CLICK)
            turns = self._player.take(page.screen, page.store, offers, offer)
            is_sure = not (page.departures or any(t.is_doubtful for t in turns)) and all(map(_is_sure, taken))
            for turn in turns:
                self.reached.shown[page.screen].update(turn.spots)
                page.is_open |= turn.is_open
                if turn.store is None and not turn.spots:
                    for departure in turn.departures:
                        is_namesake = first.get(offer.label, offer) is not offer
                        self._depart(
                            page,
                            departure,
                            clicks,
                            is_sure=is_sure,
                            is_lucky=turn.is_lucky,
                            is_namesake=is_namesake,
                        )
                    continue
                self._player.budget.spend(len(offers) // 2 + len(taken))
                left = offers if offer.choice.repeats else tuple(each for each in offers if each != offer)
                if len(turns) == 1 and _is_quiet(turn, page.store):
                    page.asides.append((clicks, is_sure, turn.spots))
                    self._found(turn.spots if is_sure and page.is_sure else {})
                    after = left_on_page(left, turn)
                    pending += [(each, taken, after) for each in turn.offers if each not in tried]
                    tried.update(turn.offers)
                else:
                    stay = self._stay(page.screen, turn, left)
                    self._link(page, Edge(stay, clicks, False, is_sure, turn.is_lucky, offer.origin.is_frame))

    def _stay(self, screen: str, turn: Turn, offers: tuple[Offer, ...]) -> Page:
        stores = (turn.store or {}, *(each.store for each in turn.departures))
        leaving = tuple((each.targets, each.is_sure) for each in turn.departures)
        left = frozenset(left_on_page(offers, turn)) if turn.store is not None else None
        key = (screen, left, leaving, *turn.spots.items(), *(frozenset(store.items()) for store in stores))
        self._player.budget.spend(len(offers) // 2)
        if key not in self._stays:
            self._stays[key] = self._page(screen, turn, offers)
        return self._stays[key]

    def _depart(
        self,
        page: Page,
        departure: Departure,
        clicks: tuple[str, ...],
        *,
        is_sure: bool,
        is_lucky: bool,
        is_namesake: bool = False,
    ) -> None:
        self.reached.add_departure(page.screen, departure, clicks[-1] if clicks else "")
        targets, is_frame = departure.targets or (), departure.origin.is_frame
        is_sure = is_sure and departure.is_sure and len(targets) == 1
        page.is_open |= departure.targets is None or (
            not is_frame and not all(map(self._passages.__contains__, targets))
        )
        for target in filter(self._passages.__contains__, targets):
            store = self._player.arrival(departure.store, page.screen, target)
            store = self._estimate.needed(target, store) if self._estimate else store
            key = (target, frozenset(store.items()))
            self._player.budget.spend(2 + len(store) // 4)
            if key not in self._arrivals:
                self._arrivals[key] = [
                    self._page(target, turn, ()) for turn in self._player.show(target, store)
                ]
            for later in self._arrivals[key]:
                self._link(
                    page,
                    Edge(
                        later,
                        clicks,
                        not departure.stays,
                        is_sure,
                        is_lucky or later.is_lucky,
                        is_frame,
                        is_namesake,
                    ),
                )

    def _link(self, page: Page, edge: Edge) -> None:
        page.edges.append(edge)
        if page.is_sure and edge.is_sure:
            self._make_sure(edge.page)


def _is_sure(offer: Offer) -> bool:
    return offer.is_sure and offer.choice.trigger is not Trigger.OUTSIDE


def _is_quiet(turn: Turn, before: Store) -> bool:
    """What a click reveals may depend on when it is made, unless it reads nothing."""
    changes = turn.departures or turn.replaced or turn.store != before or (turn.offers and turn.reads)
    return not changes


def _progress(page: Page) -> int:
    """Readers mostly get on by collecting things, so a state in which more is set is tried sooner."""
    return sum(truth(value) is True for name, value in _variables(page).items() if name != AT)


def _variables(page: Page) -> Store:
    """A page that only leads on to another block has none but those that it passes on."""
    return page.store or next((each.store for each in page.departures if AT in each.store), {})
