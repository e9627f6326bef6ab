"""The interpreter's second layer: branches, loops and calls. An undecided test runs both arms and joins them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from storybible.play.evaluator import Evaluator
from storybible.play.stores import Store, havocked
from storybible.play.turns import Origin
from storybible.story.script import ir
from storybible.story.script.values import UNKNOWN, UNSET, Bag, Record, Value, as_bag, joined, options

MAX_ITERATIONS = 1000
"""SugarCube's own limit on a loop."""
MAX_RECURSION = 12
MAX_STEPS_IN_INERT_CODE = 3000

Exits = list[tuple[Store, Value]]
"""The store and the value at each `return`, `break` or `continue` that was reached."""


class Interpreter(Evaluator):
    origin = Origin("", is_frame=False)
    inert: Collection[str] = ()
    """Functions with no effect on the story, which may be skipped once they get expensive."""

    def begin(self, store: Store) -> None:
        self.store = dict(store)
        self.rolls_used = self.depth = self.steps = self.uncertainty = 0
        self._exits: dict[str, Exits] = {}
        self._call_stack: list[object] = []

    def mark(self, spot: ir.Spot) -> None:
        self.turn.spots[spot] = not self.uncertainty or self.turn.spots.get(spot, False)

    def havoc(self) -> None:
        if self.store is not None:
            self.store = havocked(self.store)

    def on_if(self, node: ir.If) -> None:
        results: list[Store | None] = []
        for branch in node.branches:
            passes = self.passes(branch.test)
            if (before := self.store) is None:
                break
            if passes:
                self._take(branch)
                break
            if passes is None:
                self.uncertainty += not results
                self.steps += len(before) // 8
                self.store = self.assuming(dict(before), branch.test, passes=True)
                self._take(branch)
                results.append(self.store)
                self.store = self.assuming(before, branch.test, passes=False)
        if results:
            self.uncertainty -= 1
            self.store = self.lattice.join((*results, self.store))

    def _take(self, branch: ir.Branch) -> None:
        if self.store is not None and branch.spot:
            self.mark(branch.spot)
        self.run(branch.body)

    def on_exit(self, node: ir.Exit) -> None:
        value = self.value(node.value) if node.value else UNSET
        if self.store is not None and node.kind in self._exits:
            self._exits[node.kind].append((self.store, value))
            # The code that follows runs only on paths that skipped this exit.
            self.uncertainty += 1
            self.store = None

    @contextmanager
    def _catching(self, kind: str) -> Iterator[Exits]:
        """Collect the exits of one kind from a body, and join their stores into the one after it."""
        outer, caught = self._exits, Exits()
        self._exits = {kind: caught} if kind == "return" else {**outer, kind: caught}
        yield caught
        self._exits = outer
        self.uncertainty -= len(caught)
        self.store = self.lattice.join((self.store, *(store for store, _ in caught)))

    def _iterate(self, body: Sequence[ir.Node], step: Sequence[ir.Node] = ()) -> None:
        with self._catching("continue"):
            self.run(body)
        self.run(step)

    def _repeat_to_fixpoint(self, action: Callable[[], None], test: ir.Node | None = None) -> None:
        iterations = 0
        while (before := self.store) is not None:
            self.store = dict(before)
            self.maybe(action, test)
            iterations += 1
            grown = (
                None if self.store is None else self.lattice.grow(before, self.store, widens=iterations > 1)
            )
            self.store = grown or before
            if not grown:
                return

    def on_loop(self, node: ir.Loop) -> None:
        with self._catching("break") as breaks:
            for _ in range(MAX_ITERATIONS):
                passes = self.passes(node.test)
                if passes is False or self.store is None:
                    return
                if passes is None or len(breaks) > MAX_RECURSION:
                    break
                self._iterate(node.body, node.step)
            self._repeat_to_fixpoint(lambda: self._iterate_and_test(node), node.test)

    def _iterate_and_test(self, loop: ir.Loop) -> None:
        self._iterate(loop.body, loop.step)
        self.passes(loop.test)

    def on_foreach(self, node: ir.ForEach) -> None:
        whole = self.value(node.over)

        def visit(key: Value, item: Value) -> None:
            self.write(node.item, item)
            if node.key:
                self.write(node.key, key)
            self._iterate(node.body)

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
                self._repeat_to_fixpoint(lambda: visit(UNKNOWN, items))

    def on_call(self, node: ir.Call) -> Value:
        routines = self.story.program.routines.get(node.name)
        if not routines:
            self.run(node.arguments)
            self.call_missing(node)
            return UNKNOWN
        arguments = tuple(map(self.value, node.arguments))
        self.steps += len(routines)
        if node.name in self.inert and (
            self.steps > MAX_STEPS_IN_INERT_CODE or self._is_running_any(routines)
        ):
            self.store = self.store and {name: value for name, value in self.store.items() if name[0] != "@"}
            return UNKNOWN
        if not routines[1:]:
            return self._call(routines[0], node, arguments)
        # Functions are resolved by unqualified name, so any of these may be the callee.
        for routine in routines:
            self.maybe(partial(self._call, routine, node, arguments))
        return UNKNOWN

    def _is_running_any(self, routines: Sequence[ir.Routine]) -> bool:
        return any(routine in self._call_stack for routine in routines)

    def call_missing(self, node: ir.Call) -> None:
        if node.is_needed:
            self.havoc()
            self.turn.has_hidden_exit |= not self.origin.is_frame
            self.turn.calls_missing |= not self.origin.is_frame

    def _call(self, routine: ir.Routine, call: ir.Call, arguments: tuple[Value, ...]) -> Value:
        given = dict(zip(routine.parameters, (*arguments, *[UNSET] * len(routine.parameters)), strict=False))
        if call.is_needed and call.name.startswith(ir.MACRO):
            given[ir.ARGUMENTS] = arguments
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
        """Yield whether to run a routine or a passage. Recursion past the limit havocs the store instead."""
        can_enter = self._call_stack.count(code) < (2 if self.uncertainty else MAX_RECURSION)
        if not can_enter:
            self.havoc()
        self._call_stack.append(code)
        yield can_enter
        self._call_stack.pop()

    @contextmanager
    def shadowing(self, values: dict[str, Value], others: Sequence[str] = ()) -> Iterator[None]:
        """Bind variables for the duration of a scope. `others` are restored afterwards too."""
        earlier = {name: (self.store or {}).get(name) for name in (*values, *others)}
        for name, value in values.items():
            self.write(ir.Variable(name), value)
        yield
        if self.store is None:
            return
        for name, old in earlier.items():
            if old is None:
                self.store.pop(name, None)
            else:
                self.store[name] = old
