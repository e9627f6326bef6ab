"""A safe over-estimate of what readers can reach, from one store for each screen that covers them all."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from storybible.grouping import grouped
from storybible.play.flowing import rank
from storybible.play.game import Game
from storybible.play.reached import Reached
from storybible.play.stores import AT, FORGOTTEN, Store
from storybible.play.turns import SET_UP, Budget, Departure, Offer, Turn
from storybible.story.model import Role
from storybible.story.script.language import ELSEWHERE, PREVIOUS, Trigger, Variable, is_story_variable
from storybible.story.script.values import UNKNOWN, Value, is_plain, joined

MAX_KEYS = 400
"""For one screen."""
MAX_ALIKE, MAX_ALIKE_THAT_STAY = 40, 6
"""Offers of one choice on a page, as a loop can make."""
ROUNDS_BEFORE_WIDENING = 3

Key = tuple[str, str, tuple[Value, ...]]
"""A screen, any block on it, and what the variables that name passages hold. These are kept apart, so that a reader
who opens an inventory comes back to where they were."""


@dataclass(eq=False)
class _Point:
    key: Key
    store: Store
    rounds: int = 0
    is_waiting: bool = False
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    following: dict["_Point", None] = field(default_factory=dict)


class Estimate:
    """Raises `TooHardError` if the budget runs out.

    Attributes:
        held: For each of the story's variables, and each part of one, all that it holds when it is read or set.
    """

    def __init__(self, game: Game, order: Sequence[str], paths: set[str], budget: Budget) -> None:
        """The screens are played in `order`, in which each should come before most that it leads to."""
        self._game, self._player = game, game.player(paths, budget, is_exact=False)
        self._place = {
            name: index for index, name in enumerate(dict.fromkeys((*order, *game.story.passages, SET_UP)))
        }
        self._points: dict[Key, _Point] = {}
        self._keys: Counter[tuple[str, str]] = Counter()
        self._queue: list[tuple[int, tuple[int, ...], int, _Point]] = []
        self._now: tuple[int, tuple[int, ...]] = (0, ())
        self._seen: defaultdict[str, set[Value]] = defaultdict(set)
        self._player.watch = self._watch
        self.reached = Reached()
        source = _Point((SET_UP, "", ()), {})
        for turn in game.beginnings(self._player):
            self._record(source, turn, "")
        self.reached.shown[SET_UP] |= game.loose_spots
        while self._queue:
            sweep, place, _, point = heapq.heappop(self._queue)
            self._now, point.is_waiting = (sweep, place), False
            (self._play_hub if point.key[0] == SET_UP else self._play)(point)
        self.held = {path: joined(*values) for path, values in self._seen.items()}
        self._live = self._liveness()
        self._points_at = grouped((key[:2], point) for key, point in self._points.items())
        self._live_by_key: dict[Key, frozenset[str]] = {}

    def needed(self, screen: str, store: Store) -> Store:
        """Leave out the variables that nothing can read from here on."""
        key = self._key(screen, store)
        if (live := self._live_by_key.get(key)) is None:
            points = [point for point in self._points_at.get(key[:2], ()) if _may_be(point.key[2], key[2])]
            live = self._live_by_key[key] = frozenset(
                (AT, FORGOTTEN, *(n for p in points for n in self._live[p]))
            )
        kept = {name: value for name, value in store.items() if name in live}
        return kept | {name: UNKNOWN for name in self._game.addresses if name not in live}

    def _watch(self, variable: Variable, value: Value, whole: Value, _: bool) -> None:
        if is_story_variable(variable.name):
            if variable.is_fixed:
                self._seen[variable.path].add(value)
            if variable.keys:
                self._seen[variable.name].add(whole)

    def _key(self, screen: str, store: Store) -> Key:
        held = (self._player.stores.get(store, name) for name in self._game.addresses)
        return screen, str(store.get(AT, "")), tuple(value if is_plain(value) else UNKNOWN for value in held)

    def _play(self, point: _Point) -> None:
        screen, stores = point.key[0], self._player.stores
        [turn] = self._player.show(screen, point.store)
        point.writes = turn.writes
        self._record(point, turn, "")
        store, offers, rounds = turn.store, _Offers(turn.offers), 0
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
                    self.reached.obscure.add(screen)
                if click.store is not None:
                    offers.add(click.offers)
                    store = stores.grow(store, click.store, widens=rounds > 0) or store
            rounds += 1
            if store is before and len(offers.all) == known:
                return

    def _record(self, point: _Point, turn: Turn, label: str) -> None:
        screen, passages = point.key[0], self._game.story.passages
        point.reads |= turn.reads
        self.reached.ends.update([screen] if turn.ends else ())
        self.reached.shown[screen].update(turn.spots)
        for departure in turn.departures:
            self.reached.add_departure(screen, departure, label)
            if departure.targets is None:
                self._go_anywhere(point, departure)
            for target in filter(passages.__contains__, departure.targets or ()):
                point.following[
                    self._arrive(target, self._player.arrival(departure.store, screen, target))
                ] = None

    def _go_anywhere(self, point: _Point, departure: Departure) -> None:
        """All such links lead to one hub, which is played last in each sweep."""
        store = self._player.arrival(departure.store, point.key[0], SET_UP)
        point.following[self._arrive(SET_UP, store | dict.fromkeys(self._game.addresses, UNKNOWN))] = None

    def _play_hub(self, hub: _Point) -> None:
        unknown = dict.fromkeys((*self._game.addresses, PREVIOUS, ELSEWHERE), UNKNOWN)
        for name, passage in self._game.story.passages.items():
            if passage.role is Role.STORY:
                hub.following[self._arrive(name, self._player.arrival(hub.store, SET_UP, name) | unknown)] = (
                    None
                )

    def _arrive(self, screen: str, store: Store) -> _Point:
        key = self._key(screen, store)
        if key not in self._points and self._keys[key[:2]] >= MAX_KEYS:
            key = (*key[:2], (UNKNOWN,) * len(key[2]))
        self._player.budget.spend(1 + len(store) // 4)
        place = self._rank(key)
        goes_back = place <= self._now[1]
        if (point := self._points.get(key)) is None:
            point = self._points[key] = _Point(key, store)
            self._keys[key[:2]] += 1
        else:
            widens = goes_back and point.rounds >= ROUNDS_BEFORE_WIDENING
            if (grown := self._player.stores.grow(point.store, store, widens=widens)) is None:
                return point
            point.store, point.rounds = grown, point.rounds + goes_back
        if not point.is_waiting:
            point.is_waiting = True
            tie = -self._player.budget.steps
            heapq.heappush(self._queue, (self._now[0] + goes_back, place, tie, point))
        return point

    def _rank(self, key: Key) -> tuple[int, ...]:
        return self._place[key[0]], *rank(self._game.story.program.blocks, key[1])

    def _liveness(self) -> dict[_Point, set[str]]:
        points = list(self._points.values())
        sources = grouped((later, point) for point in points for later in point.following)
        live = {point: set(point.reads) for point in points}
        waiting = dict.fromkeys(sorted(points, key=lambda point: self._rank(point.key)))
        while waiting:
            point, _ = waiting.popitem()
            for source in sources.get(point, ()):
                if fresh := live[point] - source.writes - live[source]:
                    live[source] |= fresh
                    waiting[source] = None
        return live


class _Offers:
    """The choices that may be on a page. Past a limit, those of one choice are joined."""

    def __init__(self, offers: Sequence[Offer]) -> None:
        self.all: dict[Offer, None] = {}
        self.hidden: list[Offer] = []
        self._counts: Counter[object] = Counter()
        self.add(offers)

    def add(self, offers: Sequence[Offer]) -> None:
        for offer in offers:
            if self._counts[offer.choice] >= (MAX_ALIKE if offer.targets else MAX_ALIKE_THAT_STAY):
                captured = tuple((name, UNKNOWN) for name, _ in offer.captured)
                offer = offer._replace(label=offer.choice.text, captured=captured)
            if (offer := offer._replace(is_sure=False)) not in self.all:
                self.all[offer] = None
                self._counts[offer.choice] += 1
                self.hidden += [offer] if offer.choice.trigger is Trigger.REVEAL else []


def _may_be(one: tuple[Value, ...], other: tuple[Value, ...]) -> bool:
    return all(a == b or a is UNKNOWN or b is UNKNOWN for a, b in zip(one, other, strict=True))
