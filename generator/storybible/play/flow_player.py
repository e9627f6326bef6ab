"""The interpreter for `ExecutionModel.FLOW` (ink and Yarn), which runs from block to block until it has choices.

A turn ends when the story waits for the reader, enters another passage, or reaches a junction: a block with several
predecessors. The last two are departures, so that the search can merge equal states there.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from storybible.play.interpreter import MAX_ITERATIONS, MAX_RECURSION
from storybible.play.player import Player
from storybible.play.stores import HAVOC, PROGRAM_COUNTER, Store
from storybible.play.turns import Departure, Offer, Origin, Turn
from storybible.story.script import ir
from storybible.story.script.values import UNKNOWN, Value, as_text, between, is_plain, options

MAX_RETURN_DEPTH = 8
_ANY_RETURN = "?"
"""Stands for the bottom of a return stack that has grown too deep. It may return to any return site."""

Continuation = tuple[str, ...]
"""A block's label, followed by the return stack, innermost first."""


def source_order(blocks: Mapping[str, ir.Block], at: str) -> tuple[int, ...]:
    """Return a sort key for a program counter: source order, with a tunnel's blocks just before its return site."""
    here, *back = (blocks[label].number if label in blocks else -1 for label in at.split(ir.STEP))
    return (*(2 * number - 1 for number in reversed(back)), 2 * here)


@dataclass
class _Worklist:
    """The blocks still to run within one turn or thread.

    Attributes:
        gathers: Whether choices may have been offered already, so that the turn must run on to a stop.
        is_choosing: Whether this is the body of a choice, from which any transfer ends the turn.
        pending: The store and the uncertainty with which each block is to be entered.
        stopped: The store at each stop that was reached.
        covered: The widened store with which each uncertain block has already run.
    """

    gathers: bool = False
    is_thread: bool = False
    is_choosing: bool = False
    pending: dict[Continuation, tuple[Store, int]] = field(default_factory=dict)
    stopped: list[Store | None] = field(default_factory=list)
    visits: dict[Continuation, int] = field(default_factory=dict)
    covered: dict[Continuation, Store] = field(default_factory=dict)


class FlowPlayer(Player):
    def begin(self, store: Store) -> None:
        super().begin(store)
        self._returns: Continuation = ()
        self._worklist = _Worklist(is_choosing=True)
        self._stops: list[ir.Stop] = []

    def show(self, screen: str, store: Store) -> list[Turn]:
        def run() -> None:
            self._run_from(tuple(str(store.get(PROGRAM_COUNTER, screen)).split(ir.STEP)), _Worklist())
            self._finish_turn()

        variables = {name: value for name, value in store.items() if name != PROGRAM_COUNTER}
        return self._play(screen, variables, (), run, is_ready=True)

    def on_choice(self, node: ir.Choice) -> None:
        label = as_text(self.value(node.label)) if node.label else None
        if (store := self.store) is not None:
            self.turn.reads.update(node.captures)
            captured = tuple((name, self.lattice.get(store, name)) for name in node.captures)
            shown = node.text if label is None else " ".join(label.split())
            self.turn.offers.append(
                Offer(node, (), shown, captured, not self.uncertainty, self.origin, self._returns)
            )

    def _fire(self, offer: Offer) -> None:
        self._returns = offer.back
        super()._fire(offer)

    def on_operation(self, node: ir.Operation) -> Value:
        if node.operator != ir.OFFERED:
            return super().on_operation(node)
        return between(sum(offer.is_sure for offer in self.turn.offers), len(self.turn.offers))

    def on_goto(self, node: ir.GoTo) -> None:
        labels, back = self._labels(node.target), self._returns
        if node.unwinds:
            for label in filter(self._blocks.__contains__, back):
                self.run(self._blocks[label].if_dropped)
            back = ()
        if node.back:
            back = (node.back, *back) if self._blocks[node.back].can_return else (node.back,)
            if len(back) > MAX_RETURN_DEPTH or back.count(node.back) > 2:
                back = (node.back, _ANY_RETURN)
        self._transfer([(label, *back) for label in labels], node, stays=node.stays)

    def on_resume(self, node: ir.Resume) -> None:
        if not self._returns:
            return
        instead = self._labels(node.instead) if node.instead else None
        if self._returns[0] != _ANY_RETURN:
            self._transfer([(label, *self._returns[1:]) for label in instead or self._returns[:1]], node)
            return
        labels = instead or [label for label, block in self._blocks.items() if block.is_way_back]
        self.maybe(lambda: self._transfer([(label, _ANY_RETURN) for label in labels], node))

    def on_thread(self, node: ir.Thread) -> None:
        labels = self._labels(node.target)
        with self.shadowing({}, node.own):
            for label in labels:
                if labels[1:]:
                    self.maybe(partial(self._thread, label))
                else:
                    self._thread(label)

    def on_stop(self, node: ir.Stop) -> None:
        if node.kind is not ir.Halt.END:
            self._worklist.stopped.append(self.store)
        if node.kind is ir.Halt.END or not self._worklist.is_thread:
            self._stops.append(node)
            if node.kind is ir.Halt.END or not self.turn.offers:
                self._take_declared_links()
        self._end_path()

    @property
    def _blocks(self) -> Mapping[str, ir.Block]:
        return self.story.program.blocks

    def _labels(self, target: ir.Node) -> list[str]:
        given = list(options(self.value(target)))
        if all(map(is_plain, given)):
            return sorted(as_text(each) or "" for each in given)
        self.steps += len(self.story.program.labels)
        return [*self.story.program.labels, ""]

    def _end_path(self) -> None:
        # The code that follows runs only on paths that skipped this statement.
        self.uncertainty += 1
        self.store = None

    def _transfer(
        self, places: list[Continuation], node: ir.GoTo | ir.Resume, *, stays: bool = False
    ) -> None:
        if (store := self.store) is None:
            return
        uncertainty = self.uncertainty = self.uncertainty + bool(places[1:])
        for label, *back in places:
            if (block := self._blocks.get(label)) is None:
                self.turn.has_hidden_exit = True
                continue
            place = (label, *back) if block.can_return else (label,)
            is_here = stays or block.stays or block.passage in (self.origin.passage, self.screen)
            if self._worklist.gathers:
                self._enqueue(place, store, uncertainty)
            elif node.gathers:
                self.store, self.uncertainty = dict(store), uncertainty
                self._run_from(place, _Worklist(gathers=True))
                self._worklist.stopped.append(self.store)
            elif is_here and not (block.is_junction or self._worklist.is_choosing):
                self._enqueue(place, store, uncertainty)
            else:
                targets = (self.screen if is_here else block.passage,)
                after = {**store, PROGRAM_COUNTER: ir.STEP.join(place)}
                self.turn.departures.append(Departure(targets, after, not uncertainty, self.origin, is_here))
        self._end_path()

    def _enqueue(self, place: Continuation, store: Store, uncertainty: int) -> None:
        if other := self._worklist.pending.get(place):
            store, uncertainty = self.lattice.join((other[0], store)) or {}, max(uncertainty, other[1])
        self._worklist.pending[place] = dict(store), uncertainty

    def _run_from(self, first: Continuation, worklist: _Worklist) -> None:
        """Run blocks until every path has stopped, and leave the join of their stores in `store`."""
        outer = self._worklist, self._returns, self.origin, self.uncertainty
        self._worklist = worklist
        if self.store is not None:
            self._enqueue(first, self.store, self.uncertainty)
        while worklist.pending:
            place = min(worklist.pending, key=lambda place: source_order(self._blocks, ir.STEP.join(place)))
            self.steps += len(worklist.pending)
            store, uncertainty = worklist.pending.pop(place)
            visits = worklist.visits[place] = worklist.visits.get(place, 0) + 1
            self.uncertainty = uncertainty + (visits > MAX_ITERATIONS)
            self.store = self._widen(place, store) if self.uncertainty else store
            self._run_block(place)
        self._worklist, self._returns, self.origin, self.uncertainty = outer
        self.store = self.lattice.join(worklist.stopped)

    def _widen(self, place: Continuation, store: Store) -> Store | None:
        """Widen at a block, so that an undecided loop terminates. Return None if there is nothing new to run."""
        before = self._worklist.covered.get(place)
        grown = store if before is None else self.lattice.grow(before, store, widens=True)
        if grown is not None:
            self._worklist.covered[place] = dict(grown)
        return grown

    def _run_block(self, place: Continuation) -> None:
        if self.store is None:
            return
        # The synthetic goal passage of a `reach` query has no block.
        block = self._blocks.get(place[0]) or ir.Block(place[0], 0)
        self.steps += 1 + len(self.store) // 8
        self._returns, self.origin = place[1:], Origin(block.passage, is_frame=False)
        self.mark((block.passage, 0))
        if block.is_way_in:
            self.run(self.story.passage_code[block.passage] or ())
        self.run(block.body)

    def _thread(self, label: str) -> None:
        if label not in self._blocks:
            self.turn.has_hidden_exit = True
            return
        is_too_deep = self._call_stack.count(label) >= (2 if self.uncertainty else MAX_RECURSION)
        if is_too_deep:
            # One more call with a havocked store over-approximates all deeper recursion.
            self.store = {HAVOC: UNKNOWN}
            self.uncertainty += 1
            if (label, "again") in self._call_stack:
                return
        ended = len(self._stops) + len(self.turn.departures)
        self._call_stack.append((label, "again") if is_too_deep else label)
        self._run_from((label, *self._returns), _Worklist(gathers=True, is_thread=True))
        self._call_stack.pop()
        self.uncertainty += len(self._stops) + len(self.turn.departures) > ended

    def _take_declared_links(self) -> None:
        for target in self.declared.get(self.origin.passage, ()):
            store = dict(self.store or {})
            self.turn.departures.append(Departure((target,), store, not self.uncertainty, self.origin))

    def _finish_turn(self) -> None:
        """Keep the fallback choices that can apply, and record whether the story ends or runs out."""
        turn = self.turn
        offers = [offer for offer in turn.offers if offer.choice.trigger is not ir.Trigger.FALLBACK]
        has_sure_offer = any(offer.is_sure for offer in offers)
        for offer in turn.offers:
            if offer.choice.trigger is ir.Trigger.FALLBACK and not has_sure_offer:
                offers.append(offer._replace(is_sure=offer.is_sure and not offers))
                has_sure_offer = offer.is_sure
        turn.offers = offers
        for stop in self._stops:
            turn.ends |= stop.kind is ir.Halt.END or (stop.kind is ir.Halt.DONE and not has_sure_offer)
            if stop.kind is ir.Halt.OUT and not offers:
                turn.runs_out = stop
