"""The interpreter's first layer: evaluates expressions, and reads and writes variables, over abstract values."""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from storybible.play.precision import Precision
from storybible.play.stores import Store, StoreLattice
from storybible.play.turns import SETUP_SCREEN, Budget, TooHardError, Turn
from storybible.story.script import ir
from storybible.story.script.conditions import narrowed, terms_of, tested_variable
from storybible.story.script.operations import apply
from storybible.story.script.values import (
    FALSE,
    TRUE,
    UNKNOWN,
    UNSET,
    Bag,
    OneOf,
    Range,
    Value,
    as_bag,
    between,
    bounds,
    flag,
    joined,
    options,
    truth,
)
from storybible.story.skeleton import Skeleton

MAX_DEPTH = 120
MAX_COPIES = 3
"""Appending one string to a list more often than this makes it a `Bag`, which keeps the state space finite."""
MAX_FACES = 20
"""A die with more faces is split into this many ranges."""


class Evaluator:
    """Dispatches each node to the method `on_<class name>`. Subclasses add the statements.

    Attributes:
        store: The current variables; None in unreachable code.
        uncertainty: Zero while the current code surely runs. It counts the undecided branches around that code,
            and the conditional exits before it.
        rolls: The dice for this run, each as [face, number of faces]. If None, a die gives the join of its faces.
        chance: Throws each die that is not yet in `rolls`. If None, it shows its first face.
        observer: Called on each access with the variable, its value, its root variable's value, and whether it is
            a write.
    """

    def __init__(self, story: Skeleton, precision: Precision, impure: set[ir.Node], budget: Budget) -> None:
        self.story, self.precision, self.budget = story, precision, budget
        self.lattice = StoreLattice(story.program.unset)
        self.store: Store | None = {}
        self.screen, self.turn = SETUP_SCREEN, Turn()
        self.rolls: list[list[int]] | None = None
        self.chance: Random | None = None
        self.observer: Callable[[ir.Variable, Value, Value, bool], None] | None = None
        self.rolls_used = self.depth = self.steps = 0
        self.uncertainty = 0
        self._impure = impure
        self._assignee: str | None = None
        self._statement: ir.Node | None = None
        self._methods: dict[type, Callable[[Any], Value | None]] = {}

    def value(self, node: ir.Node) -> Value:
        kind = type(node)
        if isinstance(node, ir.Constant):
            return node.value
        if self.store is None:
            return UNKNOWN
        self.steps += 1
        self.depth += 1
        if self.depth > MAX_DEPTH or self.steps > self.budget.steps:
            raise TooHardError
        method = self._methods.get(kind) or self._methods.setdefault(
            kind, getattr(self, "on_" + kind.__name__.lower())
        )
        result = method(node)
        self.depth -= 1
        return UNKNOWN if result is None else result

    def passes(self, test: ir.Node) -> bool | None:
        """Return a test's truth, or None if undecided. Unlike `value`, this knows that `unknown and false` fails."""
        if not isinstance(test, ir.Operation) or test.operator not in ("and", "or") or test in self._impure:
            return truth(self.value(test))
        decides, is_known = test.operator == "or", True
        for operand in test.operands:
            if (result := self.passes(operand)) is decides:
                return decides
            is_known &= result is not None
        return not decides if is_known else None

    def run(self, statements: Sequence[ir.Node]) -> None:
        for statement in statements:
            if self.store is None:
                return
            if not isinstance(statement, ir.Operation | ir.Variable) or statement in self._impure:
                self._statement = statement
                self.value(statement)

    def maybe(self, action: Callable[[], object], test: ir.Node | None = None) -> None:
        """Run an action that may not happen, and join both outcomes. Each is refined by `test`, if that decides it."""
        if (before := self.store) is None:
            return
        self.store = self.assuming(dict(before), test, passes=True)
        self.uncertainty += 1
        action()
        self.uncertainty -= 1
        self.steps += len(before) // 8
        self.store = self.lattice.join((self.store, self.assuming(before, test, passes=False)))

    def assuming(self, store: Store, test: ir.Node | None, *, passes: bool) -> Store | None:
        """Refine a store, in place, with a test's outcome. Return None if that outcome is impossible."""
        for term, result in terms_of(test, passes) if test and test not in self._impure else ():
            variable = tested_variable(term)
            if (
                variable
                and not variable.keys
                and variable.name in store
                and self.precision.access(variable.path).can_read
            ):
                held = store[variable.name]
                # Harlowe (where unset is 0) may show a hook whose test is no boolean, so nothing is learned.
                if term is variable and self.story.program.unset == 0 and {*options(held)} - {TRUE, FALSE}:
                    continue
                if (left := narrowed(held, term, result)) is None:
                    return None
                store[variable.name] = left
        return store

    def on_variable(self, node: ir.Variable) -> Value:
        name = node.name
        if name == ir.PASSAGE:
            value: Value = self.screen or UNKNOWN
        elif name == ir.TAGS:
            value = self.story.passages[self.screen].tags if self.screen else UNKNOWN
        else:
            path = ir.VISITS + self.screen if name == ir.VISITS_HERE else node.path
            name = path if name == ir.VISITS_HERE else name
            if name not in self.turn.kills and name != self._assignee:
                self.turn.reads.add(name)
            is_known = self.store is not None and self.precision.access(path).can_read
            value = self.lattice.get(self.store or {}, name) if is_known else UNKNOWN
        whole = value
        for key in node.keys:
            value = apply("part", [value, self.value(key)])
        if self.observer:
            self.observer(node, value, whole, False)
        return value

    def on_assign(self, node: ir.Assign) -> Value:
        target = node.target
        if not self.precision.access(target.path).must_write:
            self.run((*target.keys, node.value))
            return UNKNOWN
        # The read in a statement such as `$n += 1` does not make `$n` live.
        is_statement = node is self._statement and node.value not in self._impure
        outer, self._assignee = self._assignee, target.name if is_statement else None
        value, self._assignee = self.value(node.value), outer
        self.write(target, value, is_constant=isinstance(node.value, ir.Constant))
        return value

    def write(self, target: ir.Variable, value: Value, *, is_constant: bool = False) -> None:
        keys = [self.value(key) for key in target.keys]
        if (store := self.store) is None or not self.precision.access(target.path).must_write:
            return
        given = value
        value, wholes = self.precision.saturate(target.path, value), [self.lattice.get(store, target.name)]
        for key in keys[:-1]:
            wholes.append(apply("part", [wholes[-1], key]))
        if isinstance(value, tuple) and value and value.count(value[-1]) > MAX_COPIES:
            old = apply("part", [wholes[-1], keys[-1]]) if keys else wholes[0]
            if isinstance(value[-1], str) and isinstance(old, tuple) and old and old == value[:-1]:
                value = as_bag(value)
        for whole, key in reversed(list(zip(wholes, keys, strict=False))):
            value = apply("with part", [whole, key, value])
        store[target.name] = value
        if self.observer:
            self.observer(target, given, value, True)
        if is_constant and not keys and not self.uncertainty:
            self.turn.kills.add(target.name)

    def on_operation(self, node: ir.Operation) -> Value:
        name, operands = node.operator, node.operands
        if name in ("and", "or"):
            return self._short_circuit(operands, is_and=name == "and")
        if name == "not":
            return flag(None if (passes := self.passes(operands[0])) is None else not passes)
        if name == "choose":
            return self._choose(*operands)
        if name == "unknown":
            self.run(operands)
            return UNKNOWN
        values = [self.value(operand) for operand in operands]
        if name in ("random", "either", "fraction"):
            faces = _faces(name, values)
            return faces[self._roll(len(faces))] if self.rolls is not None and faces[1:] else joined(*faces)
        return apply(name, values)

    def _short_circuit(self, operands: Sequence[ir.Node], *, is_and: bool) -> Value:
        results: list[Value] = []
        for index, operand in enumerate(operands, 1):
            value = self._maybe_value(operand) if results else self.value(operand)
            passes = truth(value)
            if passes == (not is_and) or index == len(operands):
                return joined(*results, value) if results else value
            if passes is None:
                results += [each for each in options(value) if truth(each) != is_and]
        return UNKNOWN

    def _choose(self, test: ir.Node, first: ir.Node, second: ir.Node) -> Value:
        passes = self.passes(test)
        if passes is None:
            return joined(self._maybe_value(first), self._maybe_value(second))
        return self.value(first if passes else second)

    def _maybe_value(self, node: ir.Node) -> Value:
        if node not in self._impure:
            return self.value(node)
        results: list[Value] = []
        self.maybe(lambda: results.append(self.value(node)))
        return joined(*results)

    def _roll(self, faces: int) -> int:
        rolls = self.rolls or []
        if self.rolls_used == len(rolls):
            self.rolls = rolls = [*rolls, [self.chance.randrange(faces) if self.chance else 0, faces]]
        self.rolls_used += 1
        return rolls[self.rolls_used - 1][0]


def _faces(die: str, given: list[Value]) -> list[Value]:
    if die == "fraction":
        return [
            Range(face / MAX_FACES, math.nextafter((face + 1) / MAX_FACES, 0)) for face in range(MAX_FACES)
        ]
    if die == "either":
        [whole] = given
        if isinstance(whole, tuple) and whole and not any(isinstance(item, Bag | OneOf) for item in whole):
            items = [item for each in whole for item in (each if isinstance(each, tuple) else (each,))]
            return list(dict.fromkeys(items)) or [UNSET]
        return [joined(UNSET, *whole.possible)] if isinstance(whole, Bag) else [UNKNOWN]
    low, high = given
    if not isinstance(low, int) or not isinstance(high, int):
        spans = [span for each in given if (span := bounds(each))]
        return [between(min(spans)[0], max(top for _, top in spans)) if spans[1:] else UNKNOWN]
    low, high = min(low, high), max(low, high)
    width = -((low - high - 1) // MAX_FACES)
    return [between(start, min(start + width - 1, high)) for start in range(low, high + 1, width)]
