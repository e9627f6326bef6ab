"""Abstract interpretation: a sound over-approximation of what is reachable, with one joined store per program point."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from storybible.grouping import grouped
from storybible.play.coverage import Coverage
from storybible.play.flow_player import source_order
from storybible.play.preparation import PreparedStory
from storybible.play.stores import HAVOC, PROGRAM_COUNTER, Store
from storybible.play.turns import SETUP_SCREEN, Budget, Departure, Offer, Turn
from storybible.story.model import Role
from storybible.story.script.ir import ELSEWHERE, PREVIOUS, Trigger, Variable, is_story_variable
from storybible.story.script.values import UNKNOWN, Value, is_plain, joined

MAX_PARTITIONS = 400
"""Of one screen or block. Further states share the partition whose link variables are all unknown."""
MAX_OFFERS, MAX_OFFERS_WITHOUT_TARGET = 40, 6
"""How many instances of one choice, as a loop can make, are kept apart on a page."""
ROUNDS_BEFORE_WIDENING = 3

Key = tuple[str, str, tuple[Value, ...]]
"""A program point: the screen, the program counter, and the values of the link variables.

Partitioning by link variables makes a shared page, such as an inventory, return only to the screen that opened it.
"""


@dataclass(eq=False)
class _ProgramPoint:
    key: Key
    store: Store
    rounds: int = 0
    is_queued: bool = False
    reads: set[str] = field(default_factory=set)
    kills: set[str] = field(default_factory=set)
    successors: dict["_ProgramPoint", None] = field(default_factory=dict)


class Fixpoint:
    """Runs a worklist to a fixpoint, widening on back edges. Raises `TooHardError` if the budget runs out.

    Attributes:
        held: For each story variable and each field of one, the join of all values read from it or written to it.
    """

    def __init__(
        self, prepared: PreparedStory, order: Sequence[str], paths: set[str], budget: Budget
    ) -> None:
        """`order` ranks the screens in the worklist. Reverse postorder converges fastest."""
        self._prepared, self._player = prepared, prepared.player(paths, budget, is_exact=False)
        screens = dict.fromkeys((*order, *prepared.story.passages, SETUP_SCREEN))
        self._position = {name: index for index, name in enumerate(screens)}
        self._points: dict[Key, _ProgramPoint] = {}
        self._partitions: Counter[tuple[str, str]] = Counter()
        self._queue: list[tuple[int, tuple[int, ...], int, _ProgramPoint]] = []
        self._now: tuple[int, tuple[int, ...]] = (0, ())
        """The current sweep and rank. A back edge queues its target for the next sweep."""
        self._seen: defaultdict[str, set[Value]] = defaultdict(set)
        self._player.observer = self._observe
        self.reached = Coverage()
        source = _ProgramPoint((SETUP_SCREEN, "", ()), {})
        for turn in prepared.initial_turns(self._player):
            self._record(source, turn, "")
        self.reached.shown[SETUP_SCREEN] |= prepared.ambient_spots
        while self._queue:
            sweep, place, _, point = heapq.heappop(self._queue)
            self._now, point.is_queued = (sweep, place), False
            (self._play_hub if point.key[0] == SETUP_SCREEN else self._play)(point)
        self.held = {path: joined(*values) for path, values in self._seen.items()}
        self._live = self._liveness()
        self._points_at = grouped((key[:2], point) for key, point in self._points.items())
        self._live_by_key: dict[Key, frozenset[str]] = {}

    def live_part(self, screen: str, store: Store) -> Store:
        """Drop the dead variables from a store, so that states which differ only in those are merged."""
        key = self._key(screen, store)
        if (live := self._live_by_key.get(key)) is None:
            points = [point for point in self._points_at.get(key[:2], ()) if _may_match(point.key[2], key[2])]
            live = self._live_by_key[key] = frozenset(
                (PROGRAM_COUNTER, HAVOC, *(n for p in points for n in self._live[p]))
            )
        kept = {name: value for name, value in store.items() if name in live}
        return kept | {name: UNKNOWN for name in self._prepared.link_variables if name not in live}

    def _observe(self, variable: Variable, value: Value, whole: Value, _: bool) -> None:
        if is_story_variable(variable.name):
            if variable.is_fixed:
                self._seen[variable.path].add(value)
            if variable.keys:
                self._seen[variable.name].add(whole)

    def _key(self, screen: str, store: Store) -> Key:
        held = (self._player.lattice.get(store, name) for name in self._prepared.link_variables)
        partition = tuple(value if is_plain(value) else UNKNOWN for value in held)
        return screen, str(store.get(PROGRAM_COUNTER, "")), partition

    def _play(self, point: _ProgramPoint) -> None:
        """Show a screen, and then take its offers in any order until the page's store is stable."""
        screen, lattice = point.key[0], self._player.lattice
        [turn] = self._player.show(screen, point.store)
        point.kills = turn.kills
        self._record(point, turn, "")
        store, offers, rounds = turn.store, _OfferSet(turn.offers), 0
        tried: dict[Offer, tuple[Store, int]] = {}
        while store is not None:
            before, known = store, len(offers.all)
            for offer in list(offers.all):
                last, hidden = tried.get(offer, (None, 0))
                if offer.choice.trigger is Trigger.REVEAL or (last is store and hidden == len(offers.hidden)):
                    continue
                tried[offer] = (store, len(offers.hidden))
                [click] = self._player.take(screen, store, offers.hidden, offer)
                self._record(point, click, offer.label)
                if click.calls_missing and not click.departures:
                    self.reached.opaque.add(screen)
                if click.store is not None:
                    offers.add(click.offers)
                    store = lattice.grow(store, click.store, widens=rounds > 0) or store
            rounds += 1
            if store is before and len(offers.all) == known:
                return

    def _record(self, point: _ProgramPoint, turn: Turn, label: str) -> None:
        screen, passages = point.key[0], self._prepared.story.passages
        point.reads |= turn.reads
        self.reached.ends.update([screen] if turn.ends else ())
        self.reached.shown[screen].update(turn.spots)
        for departure in turn.departures:
            self.reached.add_departure(screen, departure, label)
            if departure.targets is None:
                self._go_to_hub(point, departure)
            for target in filter(passages.__contains__, departure.targets or ()):
                store = self._player.arrival(departure.store, screen, target)
                point.successors[self._merge_into(target, store)] = None

    def _go_to_hub(self, point: _ProgramPoint, departure: Departure) -> None:
        """Route all unresolved links through one hub, ranked last, to avoid a quadratic number of edges."""
        store = self._player.arrival(departure.store, point.key[0], SETUP_SCREEN)
        store |= dict.fromkeys(self._prepared.link_variables, UNKNOWN)
        point.successors[self._merge_into(SETUP_SCREEN, store)] = None

    def _play_hub(self, hub: _ProgramPoint) -> None:
        unknown = dict.fromkeys((*self._prepared.link_variables, PREVIOUS, ELSEWHERE), UNKNOWN)
        for name, passage in self._prepared.story.passages.items():
            if passage.role is Role.STORY:
                store = self._player.arrival(hub.store, SETUP_SCREEN, name) | unknown
                hub.successors[self._merge_into(name, store)] = None

    def _merge_into(self, screen: str, store: Store) -> _ProgramPoint:
        key = self._key(screen, store)
        if key not in self._points and self._partitions[key[:2]] >= MAX_PARTITIONS:
            key = (*key[:2], (UNKNOWN,) * len(key[2]))
        self._player.budget.spend(1 + len(store) // 4)
        place = self._rank(key)
        is_back_edge = place <= self._now[1]
        if (point := self._points.get(key)) is None:
            point = self._points[key] = _ProgramPoint(key, store)
            self._partitions[key[:2]] += 1
        else:
            widens = is_back_edge and point.rounds >= ROUNDS_BEFORE_WIDENING
            if (grown := self._player.lattice.grow(point.store, store, widens=widens)) is None:
                return point
            point.store, point.rounds = grown, point.rounds + is_back_edge
        if not point.is_queued:
            point.is_queued = True
            tie = -self._player.budget.steps
            heapq.heappush(self._queue, (self._now[0] + is_back_edge, place, tie, point))
        return point

    def _rank(self, key: Key) -> tuple[int, ...]:
        return self._position[key[0]], *source_order(self._prepared.story.program.blocks, key[1])

    def _liveness(self) -> dict[_ProgramPoint, set[str]]:
        """Compute the live variables at each point, by backward dataflow."""
        points = list(self._points.values())
        predecessors = grouped((later, point) for point in points for later in point.successors)
        live = {point: set(point.reads) for point in points}
        worklist = dict.fromkeys(sorted(points, key=lambda point: self._rank(point.key)))
        while worklist:
            point, _ = worklist.popitem()
            for source in predecessors.get(point, ()):
                if fresh := live[point] - source.kills - live[source]:
                    live[source] |= fresh
                    worklist[source] = None
        return live


class _OfferSet:
    """The offers that may be on a page. Past a limit, the instances of one choice are merged."""

    def __init__(self, offers: Sequence[Offer]) -> None:
        self.all: dict[Offer, None] = {}
        self.hidden: list[Offer] = []
        self._counts: Counter[object] = Counter()
        self.add(offers)

    def add(self, offers: Sequence[Offer]) -> None:
        for offer in offers:
            if self._counts[offer.choice] >= (MAX_OFFERS if offer.targets else MAX_OFFERS_WITHOUT_TARGET):
                captured = tuple((name, UNKNOWN) for name, _ in offer.captured)
                offer = offer._replace(label=offer.choice.text, captured=captured)
            if (offer := offer._replace(is_sure=False)) not in self.all:
                self.all[offer] = None
                self._counts[offer.choice] += 1
                self.hidden += [offer] if offer.choice.trigger is Trigger.REVEAL else []


def _may_match(one: tuple[Value, ...], other: tuple[Value, ...]) -> bool:
    return all(a == b or a is UNKNOWN or b is UNKNOWN for a, b in zip(one, other, strict=True))
