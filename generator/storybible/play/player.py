"""The interpreter for `ExecutionModel.PAGES`. A turn shows a page inside its frame, or takes one of its choices."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from random import Random

from storybible.play.interpreter import Interpreter
from storybible.play.stores import Store
from storybible.play.turns import SETUP_SCREEN, Departure, Offer, Origin, Targets, Turn
from storybible.story.model import LinkKind
from storybible.story.script import ir
from storybible.story.script.operations import apply
from storybible.story.script.values import Record, as_text, is_plain, options

MAX_DICE_OUTCOMES = 100
SAMPLED_THROWS = 24
MAX_INCLUDED = 200
STEPS_IN_A_TURN = 12


class Player(Interpreter):
    """If it `enumerates_dice`, a turn has one outcome for each distinct combination of rolls."""

    enumerates_dice = False
    declared: Mapping[str, Sequence[str]] = {}
    """The links that the canon file adds, by source passage."""
    answers: Mapping[ir.Choice, Sequence[ir.Choice]] = {}
    """For each text box, a choice for each word that is worth typing."""

    def set_up(self) -> list[Turn]:
        return self._play(
            SETUP_SCREEN, {}, (), lambda: self._run_frame(self.story.program.setup), is_ready=False
        )

    def run_ambient(self, script: Sequence[ir.Node], store: Store) -> Turn:
        """Run statements that each may or may not happen, outside any page."""

        def run() -> None:
            self.origin = Origin("", is_frame=True)
            for statement in script:
                self.maybe(partial(self.run, [statement]))

        return self._play(SETUP_SCREEN, store, (), run, is_ready=True)[0]

    def show(self, screen: str, store: Store) -> list[Turn]:
        def run() -> None:
            self._run_frame(self.story.program.before)
            self.origin = Origin(screen, is_frame=False)
            self._include(screen)
            self._run_frame(self.story.program.after)

        return self._play(screen, store, (), run, is_ready=False)

    def take(self, screen: str, store: Store, page: Sequence[Offer], offer: Offer) -> list[Turn]:
        return self._play(screen, store, page, lambda: self._fire(offer), is_ready=True)

    def arrival(self, store: Store, source: str, target: str) -> Store:
        """Return the store on entering a screen: temporaries dropped, and the engine's history updated."""
        after = {name: value for name, value in store.items() if name[0] != "_"}
        for name in (ir.PREVIOUS, ir.ELSEWHERE) if source != target else (ir.PREVIOUS,):
            if self.precision.access(name).must_write:
                after[name] = source
        for name in (ir.TURNS, ir.VISITS + target):
            if self.precision.access(name).must_write:
                after[name] = self.precision.saturate(name, apply("+", [self.lattice.get(store, name), 1]))
        return after

    def _play(
        self, screen: str, store: Store, page: Sequence[Offer], action: Callable[[], None], *, is_ready: bool
    ) -> list[Turn]:
        """Run an action once for each combination of dice, stepping through `rolls` like an odometer.

        `is_ready` says whether the page has finished rendering, so that a script's jump is reliable.
        """

        def play_once() -> Turn:
            self.begin(store)
            self.turn, self._is_ready = Turn(), is_ready
            self._jumps: list[Departure] = []
            action()
            self._apply_jumps()
            self.budget.spend(self.steps + STEPS_IN_A_TURN + len(store) // 4)
            return self.turn

        self.screen, self._page = screen, page
        self.rolls, self.chance = [] if self.enumerates_dice else None, None
        turns = [play_once()]
        while self.rolls:
            while self.rolls and self.rolls[-1][0] + 1 == self.rolls[-1][1]:
                self.rolls.pop()
            if self.rolls and len(turns) == MAX_DICE_OUTCOMES:
                return self._sample_dice(play_once)
            if self.rolls:
                self.rolls[-1][0] += 1
                turns.append(play_once())
        return _distinct(turns) if turns[1:] else turns

    def _sample_dice(self, play_once: Callable[[], Turn]) -> list[Turn]:
        """With too many outcomes to list, give their join, and then seeded throws that settle what it leaves open."""
        self.rolls = None
        turns = [play_once()]
        settled, undecided = (set(_outcomes(turns[0], is_sure=each)) for each in (True, False))
        self.chance = Random(0)
        for _ in range(SAMPLED_THROWS if undecided - settled else 0):
            self.rolls = []
            turn = play_once()
            if not settled.issuperset(outcomes := set(_outcomes(turn, is_sure=True))):
                settled |= outcomes
                turn.needs_luck = True
                turns.append(turn)
        return turns

    def _apply_jumps(self) -> None:
        """Turn the deferred jumps into departures, with the store as the turn leaves it."""
        turn, store = self.turn, self.store
        for jump in self._jumps:
            is_sure = jump.is_sure and len(self._jumps) == 1 and not turn.departures
            after = jump.store if store is None else store
            turn.departures.append(Departure(jump.targets, after, is_sure, jump.origin))
        turn.store = None if any(jump.is_sure for jump in self._jumps) else store

    def _run_frame(self, script: Sequence[ir.Node]) -> None:
        self.origin = Origin("", is_frame=True)
        self.run(script)

    def _targets(self, node: ir.Node) -> Targets:
        found: list[str] = []
        for option in options(self.value(node)):
            if isinstance(option, Record) and "link" in option.fields:
                option = option.fields["link"]
            if not is_plain(option):
                return self._matching_passages(node)
            found.append(as_text(option) or "")
        passages, trimmed = self.story.passages, self._by_trimmed_name
        return tuple(sorted(name if name in passages else trimmed.get(name.strip(), name) for name in found))

    def _matching_passages(self, target: ir.Node) -> Targets:
        """Resolve a concatenated target by its constant prefix and suffix. The empty name stands for no match."""
        if not isinstance(target, ir.Operation) or target.operator != "+":
            return None
        pieces = [ir.literal(piece) for piece in target.operands if ir.literal(piece) != ""] or [None]
        start, end = pieces[0] or "", pieces[-1] or ""
        self.steps += len(self.story.passages) // 8
        matching = (name for name in self.story.passages if name.startswith(start) and name.endswith(end))
        return (*matching, "") if start or end else None

    @cached_property
    def _by_trimmed_name(self) -> dict[str, str]:
        return {name.strip(): name for name in self.story.passages}

    def on_choice(self, node: ir.Choice) -> None:
        targets = self._targets(node.target) if node.target else ()
        label = as_text(self.value(node.label)) if node.label else None
        if (store := self.store) is None:
            return
        names = (
            [name for name in store if name[0] == "_"]
            if ir.EVERY_TEMPORARY in node.captures
            else node.captures
        )
        self.turn.reads.update(names)
        captured = tuple((name, store[name]) for name in names if name in store) if node.body else ()
        shown = label if label and not any(mark in label for mark in "<[$") else node.text
        self.turn.offers.append(Offer(node, targets, shown, captured, not self.uncertainty, self.origin))
        self.run(self.answers.get(node, ()))

    def _fire(self, offer: Offer) -> None:
        choice, outer = offer.choice, self.origin
        self.origin = offer.origin
        if choice.needs and (passes := self.passes(choice.needs)) is not True:
            if passes is False:
                self.store = None
                return
            self.uncertainty += 1
            self.turn.is_doubtful = True
        with self.shadowing(dict(offer.captured)):
            self.run(choice.body)
        if choice.target and self.store is not None:
            self._jumps.append(Departure(offer.targets, self.store, not self.uncertainty, offer.origin))
        self.origin = outer

    def on_jump(self, node: ir.Jump) -> None:
        targets = self._targets(node.target)
        if self.store is None:
            return
        is_sure = not self.uncertainty and (self._is_ready or not node.is_scripted)
        departure = Departure(targets, self.store, is_sure, self.origin)
        if node.halts:
            self.turn.departures.append(departure)
            self.uncertainty += 1
            self.store = None
        else:
            self._jumps.append(departure)

    def on_include(self, node: ir.Include) -> None:
        targets = self._targets(node.target)
        if targets is None or len(targets) > MAX_INCLUDED:
            # Any passage may be included, so any variable may change and any link appear.
            self.havoc()
            self._jumps.append(Departure(None, self.store or {}, False, self.origin))
        elif len(targets) == 1:
            self._include(targets[0])
        else:
            before, results = self.store or {}, []
            self.uncertainty += 1
            for name in targets:
                self.store = dict(before)
                self._include(name)
                results.append(self.store)
            self.uncertainty -= 1
            self.store = self.lattice.join(results)

    def _include(self, name: str) -> None:
        if name not in self.story.passages or self.store is None:
            return
        outer, self.origin = self.origin, Origin(name, self.origin.is_frame)
        self.mark((name, 0))
        with self.entering(name) as can_enter:
            self.run((self.story.passage_code[name] or ()) if can_enter else ())
        if self.store is not None:
            self.run(self._plain_links(name))
        self.origin = outer

    def _plain_links(self, name: str) -> list[ir.Node]:
        """Return statements for the links that no script makes: an unscripted passage's, and declared ones."""
        if name not in self._links:
            links = self.story.passages[name].links if self.story.passage_code[name] is None else ()
            unscripted = [
                ir.Include(ir.Constant(link.target))
                if link.kind is LinkKind.INCLUDE
                else ir.Choice(ir.Constant(link.target), text=link.label)
                for link in links
            ]
            declared = [ir.Choice(ir.Constant(target)) for target in self.declared.get(name, ())]
            self._links[name] = [*unscripted, *declared]
        return self._links[name]

    @cached_property
    def _links(self) -> dict[str, list[ir.Node]]:
        return {}

    def call_missing(self, node: ir.Call) -> None:
        super().call_missing(node)
        for name in filter(None, map(ir.literal, node.arguments)):
            if name in self.story.passages and self.store is not None:
                # An undefined routine that is passed a passage's name may go there.
                choice = self._guesses.setdefault(
                    (node, name), ir.Choice(ir.Constant(name), trigger=ir.Trigger.OUTSIDE)
                )
                self.turn.offers.append(Offer(choice, (name,), "", (), False, self.origin))

    @cached_property
    def _guesses(self) -> dict[tuple[ir.Call, str], ir.Choice]:
        return {}

    def on_signal(self, node: ir.Signal) -> None:
        if node.effect is ir.Effect.FORGET:
            self.havoc()
        elif node.effect is ir.Effect.SETTLE:
            self._is_ready = True
        elif node.effect is ir.Effect.UNDO:
            self.turn.has_hidden_exit |= not self.origin.is_frame
        elif node.effect is ir.Effect.REPLACE:
            self.turn.replaced.add("" if self.uncertainty else node.name)
        else:
            self._reveal(node.name)

    def _reveal(self, name: str) -> None:
        self.steps += len(self._page) + len(self.turn.offers)
        for offer in dict.fromkeys((*self._page, *self.turn.offers)):
            choice = offer.choice
            is_named = choice.trigger is ir.Trigger.REVEAL and name in ("", choice.text)
            if not is_named or self.turn.used.get(offer):
                continue
            is_sure = offer.is_sure and bool(name) and offer not in self.turn.used
            if not choice.repeats:
                self.turn.used[offer] = is_sure and not self.uncertainty
            with self.entering(choice) as can_enter:
                if can_enter and is_sure:
                    self._fire(offer)
                elif can_enter:
                    self.maybe(partial(self._fire, offer))


def _outcomes(turn: Turn, *, is_sure: bool) -> Iterator[object]:
    """Yield the spots, choices and jumps that a turn surely has, or those that it only may have."""
    yield from (spot for spot, is_shown in turn.spots.items() if is_shown == is_sure)
    yield from ((offer.choice, offer.targets) for offer in turn.offers if offer.is_sure == is_sure)
    yield from (
        each.targets for each in turn.departures if (each.is_sure and len(each.targets or ()) == 1) == is_sure
    )


def _distinct(turns: list[Turn]) -> list[Turn]:
    """Deduplicate outcomes. They need luck if they differ in more than the text shown."""

    def effect(turn: Turn) -> object:
        lasting = None if turn.store is None else frozenset(turn.store.items())
        departures = ((each.targets, frozenset(each.store.items())) for each in turn.departures)
        return lasting, turn.ends, *turn.offers, *departures

    effects = [effect(turn) for turn in turns]
    for turn in turns:
        turn.needs_luck = len(set(effects)) > 1
    return list(
        {(each, *turn.spots.items()): turn for each, turn in zip(effects, turns, strict=True)}.values()
    )


def remaining_offers(page: Iterable[Offer], turn: Turn) -> tuple[Offer, ...]:
    """Return the offers on a page after a turn."""
    kept = [offer for offer in page if turn.replaced.isdisjoint(offer.choice.regions)]
    if "" in turn.replaced:
        kept = [offer._replace(is_sure=False) for offer in kept]
    offers = (*kept, *turn.offers)
    left = (o._replace(is_sure=False) if o in turn.used else o for o in offers if not turn.used.get(o))
    return tuple(dict.fromkeys(left))
