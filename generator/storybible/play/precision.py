"""The precision of one analysis: which variables it tracks, and where counters saturate."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from storybible.grouping import grouped
from storybible.play.dependence import root, within
from storybible.story.script import ir
from storybible.story.script.conditions import comparison
from storybible.story.script.values import Range, Value, between, bounds

LEEWAY = 12
"""How many steps beyond its outermost threshold a counter stays exact, if it can move in both directions."""

Limits = tuple[float, float]


class Access(NamedTuple):
    """A path must be written if any part of it is tracked, but can be read only if all of it is."""

    can_read: bool
    must_write: bool


class Precision:
    """An untracked path reads as unknown.

    Args:
        paths: The paths to track; None for all.
        volatile: Paths that may change at any time, and so are never tracked.
        limits: For each counter, the interval within which it is kept exact.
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
        self._answers: dict[str, Access] = {}

    def access(self, path: str) -> Access:
        if (answer := self._answers.get(path)) is None:
            name = root(path)
            tracked = [path] if self._paths is None else self._paths.get(name, ())
            volatile = self._volatile.get(name, ())
            is_tracked = any(within(path, each) for each in tracked)
            is_volatile = any(within(path, each) for each in volatile)
            answer = self._answers[path] = Access(
                is_tracked and not is_volatile and not any(within(each, path) for each in volatile),
                not is_volatile and (is_tracked or any(within(each, path) for each in tracked)),
            )
        return answer

    def saturate(self, path: str, value: Value) -> Value:
        """Collapse a counter's values beyond its limits into one range, which keeps the state space finite."""
        limits = self._limits.get(path) or (
            self._limits.get(ir.VISITS_HERE) if path.startswith(ir.VISITS) else None
        )
        if limits is None or (span := bounds(value)) is None:
            return value
        (low, high), (least, most) = span, limits
        above, below = math.floor(most) + 1, math.ceil(least) - 1
        if low >= above or high <= below:
            return Range(above, math.inf) if low >= above else Range(-math.inf, below)
        return between(-math.inf if low <= below else low, math.inf if high >= above else high)


def counter_limits(script: Iterable[ir.Node]) -> dict[str, Limits]:
    """Find the counters, which are only stepped by constants and compared with constants, and give their limits."""
    thresholds: dict[str, list[float]] = {}
    steps: dict[str, set[float]] = {}
    assigned: dict[str, list[float]] = {}
    accounted_for: set[ir.Node] = set()
    disqualified: set[str] = set()
    for node in ir.nodes_in(script):
        if isinstance(node, ir.Assign) and (step := _step(node)) is not None:
            accounted_for.add(node.value)
            steps.setdefault(node.target.path, set()).add(step)
        elif isinstance(node, ir.Assign) and isinstance(node.value, ir.Constant):
            assigned.setdefault(node.target.path, []).extend(bounds(node.value.value) or ())
            disqualified.update(key.path for key in node.target.keys if isinstance(key, ir.Variable))
        elif (compared := _threshold(node)) is not None:
            thresholds.setdefault(compared[0].path, []).extend(compared[1])
            accounted_for.update(ir.expressions_in(node))
        elif _is_flag_or_comparison(node):
            accounted_for.update(ir.nodes_in(list(ir.expressions_in(node))[2:]))
        elif node not in accounted_for:
            is_test = isinstance(node, ir.Branch) or (
                isinstance(node, ir.Operation) and node.operator == "not"
            )
            for path in (part.path for part in ir.expressions_in(node) if isinstance(part, ir.Variable)):
                if is_test:
                    thresholds.setdefault(path, []).append(0)
                else:
                    disqualified.add(path)
    here = thresholds.pop(ir.VISITS_HERE, [])
    limits = {}
    for path in thresholds.keys() - disqualified:
        own = steps.get(path, {0})
        leeway = LEEWAY * max(map(abs, own)) if min(own) < 0 < max(own) else 0
        constants = thresholds[path] + assigned.get(path, []) + (here if path.startswith(ir.VISITS) else [])
        limits[path] = (min(*constants, 0) - leeway, max(*constants, 0) + leeway)
    if ir.VISITS_HERE in disqualified:
        return {path: each for path, each in limits.items() if not path.startswith(ir.VISITS)}
    return limits | ({ir.VISITS_HERE: (0, max(*here, 0))} if here else {})


def _is_flag_or_comparison(node: ir.Node) -> bool:
    """Match Harlowe's `$gold is 1 and $rope`, which compares `$gold` with `$rope` only if that is no boolean.

    That case is rare, so it does not disqualify `$gold` as a counter.
    """
    if not isinstance(node, ir.Operation) or node.operator != "choose":
        return False
    return isinstance(test := node.operands[0], ir.Operation) and test.operator == "is boolean"


def _step(change: ir.Assign) -> float | None:
    value = change.value
    if isinstance(value, ir.Operation) and value.operator in ("+", "-") and len(value.operands) == 2:
        counter, amount = value.operands
        is_own = isinstance(counter, ir.Variable) and counter.path == change.target.path
        if is_own and isinstance(amount, ir.Constant) and isinstance(amount.value, int | float):
            return amount.value if value.operator == "+" else -amount.value
    return None


def _threshold(test: ir.Node) -> tuple[ir.Variable, list[float]] | None:
    compared = comparison(test)
    if compared and isinstance(compared[2], int | float):
        return compared[0], [compared[2]]
    if isinstance(test, ir.Operation) and test.operator in ("<", "<=", ">", ">=", "is"):
        # Harlowe's history is compiled to the visit count less the current visit.
        first, limit = test.operands
        count = first.operands[0] if isinstance(first, ir.Operation) and first.operator == "-" else None
        if (
            isinstance(count, ir.Variable)
            and count.name.startswith(ir.VISITS)
            and isinstance(limit, ir.Constant)
        ):
            return (count, [limit.value + 1]) if isinstance(limit.value, int | float) else None
    return None
