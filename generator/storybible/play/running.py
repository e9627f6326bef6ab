"""Running statements. Where a test cannot be decided both ways are run, and what they leave is joined."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from storybible.play.evaluating import Evaluator
from storybible.play.stores import Store, forgotten
from storybible.play.turns import Origin
from storybible.story.script.language import (
    ARGUMENTS,
    MACRO,
    Branch,
    Call,
    Each,
    Exit,
    If,
    Loop,
    Node,
    Routine,
    Variable,
)
from storybible.story.script.values import UNKNOWN, UNSET, Bag, Record, Value, as_bag, joined, options

MAX_ROUNDS = 1000
"""SugarCube stops a loop there, too."""
MAX_RECURSION = 12
MAX_STEPS_ON_IDLE_CODE = 3000

Escapes = list[tuple[Store, Value]]


class Runner(Evaluator):
    origin = Origin("", is_frame=False)
    idle: Collection[str] = ()
    """The functions that do nothing to the story, which need not be followed far."""

    def begin(self, store: Store) -> None:
        self.store = dict(store)
        self.thrown = self.depth = self.steps = self.doubts = 0
        self._escapes: dict[str, Escapes] = {}
        self._active: list[object] = []

    def mark(self, spot: tuple[str, int]) -> None:
        self.turn.spots[spot] = not self.doubts or self.turn.spots.get(spot, False)

    def forget(self) -> None:
        if self.store is not None:
            self.store = forgotten(self.store)

    def on_if(self, node: If) -> None:
        results: list[Store | None] = []
        for branch in node.branches:
            passes = self.passes(branch.test)
            if (before := self.store) is None:
                break
            if passes:
                self._take(branch)
                break
            if passes is None:
                self.doubts += not results
                self.steps += len(before) // 8
                self.store = self.assuming(dict(before), branch.test, passes=True)
                self._take(branch)
                results.append(self.store)
                self.store = self.assuming(before, branch.test, passes=False)
        if results:
            self.doubts -= 1
            self.store = self.stores.join((*results, self.store))

    def _take(self, branch: Branch) -> None:
        if self.store is not None and branch.spot:
            self.mark(branch.spot)
        self.run(branch.body)

    def on_exit(self, node: Exit) -> None:
        value = self.value(node.value) if node.value else UNSET
        if self.store is not None and node.kind in self._escapes:
            self._escapes[node.kind].append((self.store, value))
            # If any code runs on from here, it does so only because this was passed over.
            self.doubts += 1
            self.store = None

    @contextmanager
    def _catching(self, kind: str) -> Iterator[Escapes]:
        outer, caught = self._escapes, Escapes()
        self._escapes = {kind: caught} if kind == "return" else {**outer, kind: caught}
        yield caught
        self._escapes = outer
        self.doubts -= len(caught)
        self.store = self.stores.join((self.store, *(store for store, _ in caught)))

    def _round(self, body: Sequence[Node], step: Sequence[Node] = ()) -> None:
        with self._catching("continue"):
            self.run(body)
        self.run(step)

    def _any_number_of_times(self, action: Callable[[], None], test: Node | None = None) -> None:
        rounds = 0
        while (before := self.store) is not None:
            self.store = dict(before)
            self.maybe(action, test)
            rounds += 1
            grown = None if self.store is None else self.stores.grow(before, self.store, widens=rounds > 1)
            self.store = grown or before
            if not grown:
                return

    def on_loop(self, node: Loop) -> None:
        with self._catching("break") as breaks:
            for _ in range(MAX_ROUNDS):
                passes = self.passes(node.test)
                if passes is False or self.store is None:
                    return
                if passes is None or len(breaks) > MAX_RECURSION:
                    break
                self._round(node.body, node.step)
            self._any_number_of_times(lambda: self._go_round(node), node.test)

    def _go_round(self, loop: Loop) -> None:
        self._round(loop.body, loop.step)
        self.passes(loop.test)

    def on_each(self, node: Each) -> None:
        whole = self.value(node.over)

        def visit(key: Value, item: Value) -> None:
            self.write(node.item, item)
            if node.key:
                self.write(node.key, key)
            self._round(node.body)

        with self._catching("break"):
            if isinstance(whole, tuple):
                for position, item in enumerate(whole):
                    visit(position, item)
            elif isinstance(whole, Record) and not any(UNSET in options(v) for v in whole.fields.values()):
                for name, item in whole.fields.items():
                    visit(name, item)
            else:
                lists = [
                    as_bag(each).possible if isinstance(each, tuple | Bag) else (UNKNOWN,)
                    for each in options(whole)
                ]
                items = joined(*(item for each in lists for item in each))
                self._any_number_of_times(lambda: visit(UNKNOWN, items))

    def on_call(self, node: Call) -> Value:
        routines = self.story.program.routines.get(node.name)
        if not routines:
            self.run(node.arguments)
            self.call_missing(node)
            return UNKNOWN
        arguments = tuple(map(self.value, node.arguments))
        self.steps += len(routines)
        if node.name in self.idle and (self.steps > MAX_STEPS_ON_IDLE_CODE or self._is_in_any(routines)):
            self.store = self.store and {name: value for name, value in self.store.items() if name[0] != "@"}
            return UNKNOWN
        if not routines[1:]:
            return self._call(routines[0], node, arguments)
        # Functions are known by their last names, so any of these may be the one that is meant.
        for routine in routines:
            self.maybe(partial(self._call, routine, node, arguments))
        return UNKNOWN

    def _is_in_any(self, routines: Sequence[Routine]) -> bool:
        return any(routine in self._active for routine in routines)

    def call_missing(self, node: Call) -> None:
        if node.is_needed:
            self.forget()
            self.turn.is_open |= not self.origin.is_frame
            self.turn.calls_missing |= not self.origin.is_frame

    def _call(self, routine: Routine, call: Call, arguments: tuple[Value, ...]) -> Value:
        given = dict(zip(routine.parameters, (*arguments, *[UNSET] * len(routine.parameters)), strict=False))
        if call.is_needed and call.name.startswith(MACRO):
            given[ARGUMENTS] = arguments
        with self.entering(routine) as can_enter, self.shadowing(given, routine.own):
            with self._catching("return") as returns:
                if can_enter:
                    if routine.home:
                        self.mark((routine.home, 0))
                    self.run(routine.body)
                results = [value for _, value in returns] + [UNSET] * (self.store is not None)
            return joined(*results) if can_enter else UNKNOWN

    @contextmanager
    def entering(self, code: object) -> Iterator[bool]:
        """Tell whether to run a routine or a passage. One that calls itself past our following may do anything."""
        can_enter = self._active.count(code) < (2 if self.doubts else MAX_RECURSION)
        if not can_enter:
            self.forget()
        self._active.append(code)
        yield can_enter
        self._active.pop()

    @contextmanager
    def shadowing(self, values: dict[str, Value], others: Sequence[str] = ()) -> Iterator[None]:
        """Give variables values for a while. `others` also get their earlier ones back."""
        earlier = {name: (self.store or {}).get(name) for name in (*values, *others)}
        for name, value in values.items():
            self.write(Variable(name), value)
        yield
        if self.store is None:
            return
        for name, old in earlier.items():
            if old is None:
                self.store.pop(name, None)
            else:
                self.store[name] = old
