"""How closely each variable is followed in one playing of a story."""

import math
from collections.abc import Iterable, Mapping

from storybible.grouping import grouped
from storybible.play.dependence import root, within
from storybible.story.script.conditions import comparison
from storybible.story.script.language import (
    VISITS,
    VISITS_HERE,
    Assign,
    Branch,
    Constant,
    Node,
    Operation,
    Variable,
    expressions_in,
    nodes_in,
)
from storybible.story.script.values import Range, Value, between, bounds

LEEWAY = 12
"""How many steps past its last threshold a counter is followed exactly, if it can also go the other way."""

Limits = tuple[float, float]


class Following:
    """What is not followed is unknown when it is read.

    Args:
        paths: What is followed; None for everything.
        volatile: What may change at any moment.
        limits: For counters, the lowest and highest values that need to be told from those beyond.
    """

    def __init__(
        self,
        paths: Iterable[str] | None = None,
        volatile: Iterable[str] = (),
        limits: Mapping[str, Limits] = {},
    ) -> None:
        self._paths = None if paths is None else grouped((root(path), path) for path in paths)
        self._volatile = grouped((root(path), path) for path in volatile)
        self._limits = limits
        self._answers: dict[str, tuple[bool, bool]] = {}

    def can(self, path: str) -> tuple[bool, bool]:
        """Tell whether a path can be read, and whether it needs to be written."""
        if (answer := self._answers.get(path)) is None:
            name = root(path)
            followed = [path] if self._paths is None else self._paths.get(name, ())
            volatile = self._volatile.get(name, ())
            is_followed = any(within(path, each) for each in followed)
            is_lost = any(within(path, each) for each in volatile)
            answer = self._answers[path] = (
                is_followed and not is_lost and not any(within(each, path) for each in volatile),
                not is_lost and (is_followed or any(within(each, path) for each in followed)),
            )
        return answer

    def capped(self, path: str, value: Value) -> Value:
        """Make one value of all those of a counter that no test tells apart."""
        limits = self._limits.get(path) or (
            self._limits.get(VISITS_HERE) if path.startswith(VISITS) else None
        )
        if limits is None or (span := bounds(value)) is None:
            return value
        (low, high), (least, most) = span, limits
        above, below = math.floor(most) + 1, math.ceil(least) - 1
        if low >= above or high <= below:
            return Range(above, math.inf) if low >= above else Range(-math.inf, below)
        return between(-math.inf if low <= below else low, math.inf if high >= above else high)


def counter_limits(script: Iterable[Node]) -> dict[str, Limits]:
    """Find the counters: variables that are only stepped by constants, and only compared with constants."""
    thresholds: dict[str, list[float]] = {}
    steps: dict[str, set[float]] = {}
    given: dict[str, list[float]] = {}
    harmless: set[Node] = set()
    others: set[str] = set()
    for node in nodes_in(script):
        if isinstance(node, Assign) and (step := _step(node)) is not None:
            harmless.add(node.value)
            steps.setdefault(node.target.path, set()).add(step)
        elif isinstance(node, Assign) and isinstance(node.value, Constant):
            given.setdefault(node.target.path, []).extend(bounds(node.value.value) or ())
            others.update(key.path for key in node.target.keys if isinstance(key, Variable))
        elif (compared := _threshold(node)) is not None:
            thresholds.setdefault(compared[0].path, []).extend(compared[1])
            harmless.update(expressions_in(node))
        elif _is_flag_or_comparison(node):
            harmless.update(nodes_in(list(expressions_in(node))[2:]))
        elif node not in harmless:
            is_test = isinstance(node, Branch) or (isinstance(node, Operation) and node.operator == "not")
            for path in (part.path for part in expressions_in(node) if isinstance(part, Variable)):
                if is_test:
                    thresholds.setdefault(path, []).append(0)
                else:
                    others.add(path)
    here = thresholds.pop(VISITS_HERE, [])
    limits = {}
    for path in thresholds.keys() - others:
        own = steps.get(path, {0})
        leeway = LEEWAY * max(map(abs, own)) if min(own) < 0 < max(own) else 0
        marks = thresholds[path] + given.get(path, []) + (here if path.startswith(VISITS) else [])
        limits[path] = (min(*marks, 0) - leeway, max(*marks, 0) + leeway)
    if VISITS_HERE in others:
        return {path: each for path, each in limits.items() if not path.startswith(VISITS)}
    return limits | ({VISITS_HERE: (0, max(*here, 0))} if here else {})


def _is_flag_or_comparison(node: Node) -> bool:
    """Harlowe reads `$gold is 1 and $rope` as comparing the two only if `$rope` is no flag, which is rare."""
    if not isinstance(node, Operation) or node.operator != "choose":
        return False
    return isinstance(test := node.operands[0], Operation) and test.operator == "is boolean"


def _step(change: Assign) -> float | None:
    value = change.value
    if isinstance(value, Operation) and value.operator in ("+", "-") and len(value.operands) == 2:
        counter, amount = value.operands
        is_own = isinstance(counter, Variable) and counter.path == change.target.path
        if is_own and isinstance(amount, Constant) and isinstance(amount.value, int | float):
            return amount.value if value.operator == "+" else -amount.value
    return None


def _threshold(test: Node) -> tuple[Variable, list[float]] | None:
    compared = comparison(test)
    if compared and isinstance(compared[2], int | float):
        return compared[0], [compared[2]]
    if isinstance(test, Operation) and test.operator in ("<", "<=", ">", ">=", "is"):
        # Harlowe's history is a count of visits, less the one that is going on.
        first, limit = test.operands
        count = first.operands[0] if isinstance(first, Operation) and first.operator == "-" else None
        if isinstance(count, Variable) and count.name.startswith(VISITS) and isinstance(limit, Constant):
            return (count, [limit.value + 1]) if isinstance(limit.value, int | float) else None
    return None
