"""Working out expressions, and reading and writing variables, with values that may not be known."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from storybible.play.following import Following
from storybible.play.stores import Store, Stores
from storybible.play.turns import SET_UP, Budget, TooHardError, Turn
from storybible.story.model import Story
from storybible.story.script.conditions import narrowed, terms_of, tested_variable
from storybible.story.script.language import (
    PASSAGE,
    TAGS,
    VISITS,
    VISITS_HERE,
    Assign,
    Constant,
    Node,
    Operation,
    Variable,
)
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

MAX_DEPTH = 120
MAX_COPIES = 3
"""Of one string in a list that is added to. Past this its order and length are let go, or states would never end."""
MAX_FACES = 20
"""A die with more is thrown as that many ranges."""


class Evaluator:
    """`store` is None where the code that is being passed over cannot run.

    Attributes:
        throws: How the dice are to fall in this run, each with its number of faces. None leaves them unthrown.
        watch: Is told of each variable that is used: its value, that of the whole that it is part of, and
            whether it is being set.
    """

    def __init__(self, story: Story, following: Following, acting: set[Node], budget: Budget) -> None:
        self.story, self.following, self.budget = story, following, budget
        self.stores = Stores(story.program.unset)
        self.store: Store | None = {}
        self.screen, self.turn = SET_UP, Turn()
        self.throws: list[list[int]] | None = None
        self.watch: Callable[[Variable, Value, Value, bool], None] | None = None
        self.thrown = self.depth = self.steps = 0
        self.doubts = 0
        """How many reasons there are why the code that is being run may not be."""
        self._acting = acting
        self._changing: str | None = None
        self._statement: Node | None = None
        self._methods: dict[type, Callable[[Any], Value | None]] = {}

    def value(self, node: Node) -> Value:
        kind = type(node)
        if isinstance(node, Constant):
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

    def passes(self, test: Node) -> bool | None:
        """Tell whether a test passes. `a and b` fails if `b` does, though its value may be that of `a`."""
        if not isinstance(test, Operation) or test.operator not in ("and", "or") or test in self._acting:
            return truth(self.value(test))
        decides, is_known = test.operator == "or", True
        for operand in test.operands:
            if (result := self.passes(operand)) is decides:
                return decides
            is_known &= result is not None
        return not decides if is_known else None

    def run(self, statements: Sequence[Node]) -> None:
        for statement in statements:
            if self.store is None:
                return
            if not isinstance(statement, Operation | Variable) or statement in self._acting:
                self._statement = statement
                self.value(statement)

    def maybe(self, action: Callable[[], object], test: Node | None = None) -> None:
        """Do something that may not happen. If that hangs on a test, each way learns from its result."""
        if (before := self.store) is None:
            return
        self.store = self.assuming(dict(before), test, passes=True)
        self.doubts += 1
        action()
        self.doubts -= 1
        self.steps += len(before) // 8
        self.store = self.stores.join((self.store, self.assuming(before, test, passes=False)))

    def assuming(self, store: Store, test: Node | None, *, passes: bool) -> Store | None:
        for term, result in terms_of(test, passes) if test and test not in self._acting else ():
            variable = tested_variable(term)
            if (
                variable
                and not variable.keys
                and variable.name in store
                and self.following.can(variable.path)[0]
            ):
                held = store[variable.name]
                # Harlowe may show a hook whose test is neither true nor false.
                if term is variable and self.story.program.unset == 0 and {*options(held)} - {TRUE, FALSE}:
                    continue
                if (left := narrowed(held, term, result)) is None:
                    return None
                store[variable.name] = left
        return store

    def on_variable(self, node: Variable) -> Value:
        name = node.name
        if name == PASSAGE:
            value: Value = self.screen or UNKNOWN
        elif name == TAGS:
            value = self.story.passages[self.screen].tags if self.screen else UNKNOWN
        else:
            path = VISITS + self.screen if name == VISITS_HERE else node.path
            name = path if name == VISITS_HERE else name
            if name not in self.turn.writes and name != self._changing:
                self.turn.reads.add(name)
            is_known = self.store is not None and self.following.can(path)[0]
            value = self.stores.get(self.store or {}, name) if is_known else UNKNOWN
        whole = value
        for key in node.keys:
            value = apply("part", [value, self.value(key)])
        if self.watch:
            self.watch(node, value, whole, False)
        return value

    def on_assign(self, node: Assign) -> Value:
        target = node.target
        if not self.following.can(target.path)[1]:
            self.run((*target.keys, node.value))
            return UNKNOWN
        # A variable that is only needed for its own next value is not needed.
        is_alone = node is self._statement and node.value not in self._acting
        outer, self._changing = self._changing, target.name if is_alone else None
        value, self._changing = self.value(node.value), outer
        self.write(target, value, is_fresh=isinstance(node.value, Constant))
        return value

    def write(self, target: Variable, value: Value, *, is_fresh: bool = False) -> None:
        keys = [self.value(key) for key in target.keys]
        if (store := self.store) is None or not self.following.can(target.path)[1]:
            return
        given = value
        value, wholes = self.following.capped(target.path, value), [self.stores.get(store, target.name)]
        for key in keys[:-1]:
            wholes.append(apply("part", [wholes[-1], key]))
        if isinstance(value, tuple) and value and value.count(value[-1]) > MAX_COPIES:
            old = apply("part", [wholes[-1], keys[-1]]) if keys else wholes[0]
            if isinstance(value[-1], str) and isinstance(old, tuple) and old and old == value[:-1]:
                value = as_bag(value)
        for whole, key in reversed(list(zip(wholes, keys, strict=False))):
            value = apply("with part", [whole, key, value])
        store[target.name] = value
        if self.watch:
            self.watch(target, given, value, True)
        if is_fresh and not keys and not self.doubts:
            self.turn.writes.add(target.name)

    def on_operation(self, node: Operation) -> Value:
        name, operands = node.operator, node.operands
        if name in ("and", "or"):
            return self._in_turn(operands, goes_on=name == "and")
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
            return faces[self._throw(len(faces))] if self.throws is not None and faces[1:] else joined(*faces)
        return apply(name, values)

    def _in_turn(self, operands: Sequence[Node], *, goes_on: bool) -> Value:
        results: list[Value] = []
        for index, operand in enumerate(operands, 1):
            value = self._doubtful_value(operand) if results else self.value(operand)
            passes = truth(value)
            if passes == (not goes_on) or index == len(operands):
                return joined(*results, value) if results else value
            if passes is None:
                results += [each for each in options(value) if truth(each) != goes_on]
        return UNKNOWN

    def _choose(self, test: Node, first: Node, second: Node) -> Value:
        passes = self.passes(test)
        if passes is None:
            return joined(self._doubtful_value(first), self._doubtful_value(second))
        return self.value(first if passes else second)

    def _doubtful_value(self, node: Node) -> Value:
        if node not in self._acting:
            return self.value(node)
        results: list[Value] = []
        self.maybe(lambda: results.append(self.value(node)))
        return joined(*results)

    def _throw(self, faces: int) -> int:
        throws = self.throws or []
        if self.thrown == len(throws):
            self.throws = throws = [*throws, [0, faces]]
        self.thrown += 1
        return throws[self.thrown - 1][0]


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
