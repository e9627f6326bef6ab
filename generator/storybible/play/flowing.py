"""Playing a story that flows from block to block until it has choices to offer, as ink and Yarn do.

A turn runs until the story waits for the reader, moves to another passage, or comes to a block that several ways
lead to. The last two are departures, so that readers who get there in the same state are followed only once.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from storybible.play.player import Player
from storybible.play.running import MAX_RECURSION, MAX_ROUNDS
from storybible.play.stores import AT, FORGOTTEN, Store
from storybible.play.turns import Departure, Offer, Origin, Turn
from storybible.story.script.language import (
    OFFERED,
    STEP,
    Block,
    Choice,
    GoTo,
    Halt,
    Node,
    Operation,
    Resume,
    Stop,
    Thread,
    Trigger,
)
from storybible.story.script.values import UNKNOWN, Value, as_text, between, is_plain, options

MAX_WAYS_BACK = 8
_ANY_WAY_BACK = "?"
"""Stands for the oldest ways back, once there are too many to keep."""

Place = tuple[str, ...]
"""A block's label, and then the labels to come back to, the latest first."""


def rank(blocks: Mapping[str, Block], at: str) -> tuple[int, ...]:
    """Order places as in the source, with all of a tunnel just before the block that it returns to."""
    here, *back = (blocks[label].number if label in blocks else -1 for label in at.split(STEP))
    return (*(2 * number - 1 for number in reversed(back)), 2 * here)


@dataclass
class _Run:
    """The blocks that are run in one go, each with its variables and doubts.

    Attributes:
        gathers: Whether choices may be waiting for more to join them, so that the turn must run on to a stop.
        stopped: The variables wherever the flow has stopped.
    """

    gathers: bool = False
    is_thread: bool = False
    is_choosing: bool = False
    waiting: dict[Place, tuple[Store, int]] = field(default_factory=dict)
    stopped: list[Store | None] = field(default_factory=list)
    rounds: Counter[Place] = field(default_factory=Counter)
    covered: dict[Place, Store] = field(default_factory=dict)


class FlowPlayer(Player):
    def begin(self, store: Store) -> None:
        super().begin(store)
        self._back: Place = ()
        self._run = _Run(is_choosing=True)
        self._stops: list[Stop] = []

    def show(self, screen: str, store: Store) -> list[Turn]:
        def run() -> None:
            self._follow(tuple(str(store.get(AT, screen)).split(STEP)), _Run())
            self._wait_for_the_reader()

        variables = {name: value for name, value in store.items() if name != AT}
        return self._play(screen, variables, (), run, is_ready=True)

    def on_choice(self, node: Choice) -> None:
        label = as_text(self.value(node.label)) if node.label else None
        if (store := self.store) is not None:
            self.turn.reads.update(node.captures)
            captured = tuple((name, self.stores.get(store, name)) for name in node.captures)
            shown = node.text if label is None else " ".join(label.split())
            self.turn.offers.append(
                Offer(node, (), shown, captured, not self.doubts, self.origin, self._back)
            )

    def _fire(self, offer: Offer) -> None:
        self._back = offer.back
        super()._fire(offer)

    def on_operation(self, node: Operation) -> Value:
        if node.operator != OFFERED:
            return super().on_operation(node)
        return between(sum(offer.is_sure for offer in self.turn.offers), len(self.turn.offers))

    def on_goto(self, node: GoTo) -> None:
        labels, back = self._labels(node.target), self._back
        if node.unwinds:
            for label in filter(self._blocks.__contains__, back):
                self.run(self._blocks[label].if_dropped)
            back = ()
        if node.back:
            back = (node.back, *back) if self._blocks[node.back].can_return else (node.back,)
            if len(back) > MAX_WAYS_BACK or back.count(node.back) > 2:
                back = (node.back, _ANY_WAY_BACK)
        self._go([(label, *back) for label in labels], node, stays=node.stays)

    def on_resume(self, node: Resume) -> None:
        if not self._back:
            return
        instead = self._labels(node.instead) if node.instead else None
        if self._back[0] != _ANY_WAY_BACK:
            self._go([(label, *self._back[1:]) for label in instead or self._back[:1]], node)
            return
        labels = instead or [label for label, block in self._blocks.items() if block.is_way_back]
        self.maybe(lambda: self._go([(label, _ANY_WAY_BACK) for label in labels], node))

    def on_thread(self, node: Thread) -> None:
        labels = self._labels(node.target)
        with self.shadowing({}, node.own):
            for label in labels:
                if labels[1:]:
                    self.maybe(partial(self._thread, label))
                else:
                    self._thread(label)

    def on_stop(self, node: Stop) -> None:
        if node.kind is not Halt.END:
            self._run.stopped.append(self.store)
        if node.kind is Halt.END or not self._run.is_thread:
            self._stops.append(node)
            if node.kind is Halt.END or not self.turn.offers:
                self._take_declared_links(node)
        self._end_here()

    @property
    def _blocks(self) -> Mapping[str, Block]:
        return self.story.program.blocks

    def _labels(self, target: Node) -> list[str]:
        given = list(options(self.value(target)))
        if all(map(is_plain, given)):
            return sorted(as_text(each) or "" for each in given)
        self.steps += len(self.story.program.labels)
        return [*self.story.program.labels, ""]

    def _end_here(self) -> None:
        # If any code runs on from here, it does so only because this was passed over.
        self.doubts += 1
        self.store = None

    def _go(self, places: list[Place], node: GoTo | Resume, *, stays: bool = False) -> None:
        if (store := self.store) is None:
            return
        doubts = self.doubts = self.doubts + bool(places[1:])
        for label, *back in places:
            if (block := self._blocks.get(label)) is None:
                self.turn.is_open = True
                continue
            place = (label, *back) if block.can_return else (label,)
            is_here = stays or block.stays or block.passage in (self.origin.passage, self.screen)
            if self._run.gathers:
                self._add(place, store, doubts)
            elif node.gathers:
                self.store, self.doubts = dict(store), doubts
                self._follow(place, _Run(gathers=True))
                self._run.stopped.append(self.store)
            elif is_here and not (block.is_junction or self._run.is_choosing):
                self._add(place, store, doubts)
            else:
                targets, after = (self.screen if is_here else block.passage,), {**store, AT: STEP.join(place)}
                self.turn.departures.append(Departure(targets, after, not doubts, self.origin, is_here))
        self._end_here()

    def _add(self, place: Place, store: Store, doubts: int) -> None:
        if other := self._run.waiting.get(place):
            store, doubts = self.stores.join((other[0], store)) or {}, max(doubts, other[1])
        self._run.waiting[place] = dict(store), doubts

    def _follow(self, first: Place, run: _Run) -> None:
        """Run from a place until the flow stops, and keep the variables as they are there."""
        outer = self._run, self._back, self.origin, self.doubts
        self._run = run
        if self.store is not None:
            self._add(first, self.store, self.doubts)
        while run.waiting:
            place = min(run.waiting, key=lambda place: rank(self._blocks, STEP.join(place)))
            self.steps += len(run.waiting)
            store, doubts = run.waiting.pop(place)
            run.rounds[place] += 1
            self.doubts = doubts + (run.rounds[place] > MAX_ROUNDS)
            self.store = self._beyond_earlier_rounds(place, store) if self.doubts else store
            self._run_block(place)
        self._run, self._back, self.origin, self.doubts = outer
        self.store = self.stores.join(run.stopped)

    def _beyond_earlier_rounds(self, place: Place, store: Store) -> Store | None:
        """Bring a loop that cannot be counted to rest: it goes round again only with values that are new."""
        before = self._run.covered.get(place)
        grown = store if before is None else self.stores.grow(before, store, widens=True)
        if grown is not None:
            self._run.covered[place] = dict(grown)
        return grown

    def _run_block(self, place: Place) -> None:
        if self.store is None:
            return
        # A passage that is added to ask a question has no block.
        block = self._blocks.get(place[0]) or Block(place[0], 0)
        self.steps += 1 + len(self.store) // 8
        self._back, self.origin = place[1:], Origin(block.passage, is_frame=False)
        self.mark((block.passage, 0))
        if block.is_way_in:
            self.run(self.story.passages[block.passage].script or ())
        self.run(block.body)

    def _thread(self, label: str) -> None:
        if label not in self._blocks:
            self.turn.is_open = True
            return
        is_too_deep = self._active.count(label) >= (2 if self.doubts else MAX_RECURSION)
        if is_too_deep:
            # One more run, in which anything may hold, covers all the deeper ones.
            self.store = {FORGOTTEN: UNKNOWN}
            self.doubts += 1
            if (label, "again") in self._active:
                return
        ended = len(self._stops) + len(self.turn.departures)
        self._active.append((label, "again") if is_too_deep else label)
        self._follow((label, *self._back), _Run(gathers=True, is_thread=True))
        self._active.pop()
        self.doubts += len(self._stops) + len(self.turn.departures) > ended

    def _take_declared_links(self, node: Stop) -> None:
        for target in self.declared.get(self.origin.passage, ()):
            store = dict(self.store or {})
            self.turn.departures.append(Departure((target,), store, not self.doubts, self.origin))

    def _wait_for_the_reader(self) -> None:
        """Take the first fallback if there is nothing else to choose, and note if there is nothing at all."""
        turn = self.turn
        offers = [offer for offer in turn.offers if offer.choice.trigger is not Trigger.FALLBACK]
        has_way_on = any(offer.is_sure for offer in offers)
        for offer in turn.offers:
            if offer.choice.trigger is Trigger.FALLBACK and not has_way_on:
                offers.append(offer._replace(is_sure=offer.is_sure and not offers))
                has_way_on = offer.is_sure
        turn.offers = offers
        for stop in self._stops:
            turn.ends |= stop.kind is Halt.END or (stop.kind is Halt.DONE and not has_way_on)
            if stop.kind is Halt.OUT and not offers:
                turn.runs_out = stop
