"""Which variables bear on which, and on what a reader is offered. A path is a variable or a part of one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from storybible.story.model import Story
from storybible.story.script.language import (
    ARGUMENTS,
    PASSAGE,
    STEP,
    VISITS,
    VISITS_HERE,
    Assign,
    Branch,
    Call,
    Choice,
    Each,
    Exit,
    GoTo,
    If,
    Include,
    Jump,
    Loop,
    Node,
    Operation,
    Resume,
    Signal,
    Spot,
    Stop,
    Thread,
    Variable,
    expressions_in,
    literal,
    nodes_in,
)
from storybible.story.traversal import walk

_RESULT = "="
_LAZY = ("and", "or", "choose")
_HANDS_ON = ("list", "lists", "record", "part", "either", "choose", "or", "and", "nth", "last")
"""The operations whose result can be, or hold, the very object that one of their operands is."""


@dataclass(eq=False)
class Guard:
    """The paths that a test reads, and the test round it."""

    paths: list[str]
    outer: "Guard | None"
    spot: Spot | None = None


@dataclass(eq=False)
class _Flow:
    target: str
    sources: list[str]
    guard: Guard | None
    shared: list[str] = field(default_factory=list)
    """The sources whose very object the target may now hold."""


def root(path: str) -> str:
    return path.partition(STEP)[0]


def within(path: str, outer: str) -> bool:
    return path == outer or path.startswith(outer + STEP)


class Dependence:
    """A survey of all of a story's code.

    Attributes:
        branches: Every branch that has a spot, with the spot round it, if any.
        addresses: The variables that say where a link leads.
        acting: The expressions that do more than give a value.
    """

    def __init__(self, story: Story) -> None:
        self._program = program = story.program
        self._signatures = {
            name: dict.fromkeys(routine.parameters for routine in routines)
            for name, routines in program.routines.items()
        }
        self.branches: dict[Spot, tuple[Branch, Spot | None]] = {}
        self.addresses: dict[str, None] = {}
        self.acting: set[Node] = set()
        self.roots = [*program.setup, *program.before, *program.after, *program.ambient]
        self._flows: defaultdict[str, list[_Flow]] = defaultdict(list)
        self._tests: list[Guard] = []
        self._steering: list[Guard] = []
        self._guards: defaultdict[Spot, list[Guard]] = defaultdict(list)
        self._changed_in_place: set[str] = set()
        self._counts_visits: list[str] = []
        self._includers: defaultdict[str | None, list[str]] = defaultdict(list)
        self._survey(self.roots, None)
        for name, passage in story.passages.items():
            self.roots += passage.script or ()
            self._survey(passage.script or (), None, name)
        for routine in (routine for routines in program.routines.values() for routine in routines):
            self.roots += routine.body
            self._survey(routine.body, routine.name)
        for block in program.blocks.values():
            self.roots += (code := [*block.body, *block.if_dropped])
            self._survey(code, None, around=Guard([], None, block.within))
        screens = walk(self._counts_visits, lambda name: self._includers.get(name, ()))
        self._flows[VISITS_HERE].append(_Flow(VISITS_HERE, [VISITS + name for name in screens], None))

    def is_ever_set(self, name: str) -> bool:
        return bool(self._flows.get(name))

    def read_anywhere(self) -> set[str]:
        """Return every variable that the code uses, with the visits that it counts."""
        used = {node.name for node in nodes_in(self.roots) if isinstance(node, Variable)}
        used.update(name for name in self._flows if name[0] != "#")
        return used | self._closure([Guard([VISITS_HERE] * (VISITS_HERE in used), None)])

    def for_text(self) -> set[str]:
        """Return the paths that decide anything at all."""
        return self._closure([*self._tests, *self._steering])

    def for_routes(self) -> set[str]:
        """Return the paths that decide where a reader can go."""
        return self._closure(self._steering)

    def for_spot(self, spot: Spot, depth: int) -> set[str]:
        """Return the paths in the tests next to a spot, and in those up to `depth` assignments away."""
        return self._closure(self._guards.get(spot, ()), depth)

    def shared(self) -> set[str]:
        """Return the paths that can be changed through another name for the same object."""
        if not self._program.shares_objects:
            return set()
        found: set[str] = set()
        changed = [*{root(path) for path in self._changed_in_place}]
        seen = set(changed)
        for name in changed:
            for source in (source for flow in self._flows.get(name, ()) for source in flow.shared):
                found.add(source)
                if root(source) not in seen:
                    seen.add(root(source))
                    changed.append(root(source))
        for flow in (flow for name, flows in self._flows.items() if name[0] not in "_=" for flow in flows):
            if not self._changed_in_place.isdisjoint(flow.shared):
                found.add(flow.target)
        return {path for path in found if path[0] not in "#="}

    def _closure(self, guards: Iterable[Guard], depth: int | None = None) -> set[str]:
        paths: set[str] = set()
        done: set[Guard | _Flow] = set()
        waiting: list[Guard | None] = list(guards)
        while waiting:
            fresh = []
            for guard in waiting:
                while guard and guard not in done:
                    done.add(guard)
                    fresh += guard.paths
                    guard = guard.outer
            waiting = []
            for path in fresh:
                if path in paths:
                    continue
                paths.add(path)
                for flow in self._flows.get(root(path), ()):
                    if flow not in done and (within(path, flow.target) or within(flow.target, path)):
                        done.add(flow)
                        fresh += flow.sources
                        waiting.append(flow.guard)
            if depth is not None and (depth := depth - 1) < 0:
                break
        return paths

    def _survey(
        self,
        script: Sequence[Node],
        routine: str | None,
        passage: str | None = None,
        around: Guard | None = None,
    ) -> None:
        pending: list[tuple[Node, Guard | None]] = [(node, around) for node in reversed(script)]
        seen: set[Node] = set()
        met: list[Node] = []
        while pending:
            node, guard = pending.pop()
            if node not in seen:
                seen.add(node)
                met.append(node)
                self._note(node, guard, routine)
                pending += reversed(list(self._inside(node, guard)))
        for node in reversed(met):
            acts = isinstance(node, Assign | Call | Jump | Include | Signal | Exit)
            if passage and isinstance(node, Include):
                self._includers[literal(node.target)].append(passage)
            if acts or not self.acting.isdisjoint(expressions_in(node)):
                self.acting.add(node)
        if passage and any(isinstance(node, Variable) and node.name == VISITS_HERE for node in met):
            self._counts_visits.append(passage)

    def _inside(self, node: Node, guard: Guard | None) -> Iterator[tuple[Node, Guard | None]]:
        if isinstance(node, If):
            around = guard.spot if guard else None
            for branch in node.branches:
                yield branch.test, guard
                guard = self._guard(branch.test, guard, branch.spot or around)
                if branch.spot:
                    self.branches[branch.spot] = (branch, around)
                    self._guards[branch.spot].append(guard)
                yield from ((each, guard) for each in branch.body)
            return
        parts, body = list(expressions_in(node)), []
        test: Node | None = None
        if isinstance(node, Operation) and node.operator in _LAZY and parts[1:]:
            if any(isinstance(each, Assign | Call | Exit | Include) for each in parts[1:]):
                parts, body, test = parts[:1], parts[1:], node
        elif isinstance(node, Loop | Each | Choice):
            body = [*node.body, *(node.step if isinstance(node, Loop) else ())]
            test = node.needs if isinstance(node, Choice) else parts[0]
        yield from ((each, guard) for each in parts)
        inner = self._guard(test, guard, guard.spot if guard else None) if test else guard
        yield from ((each, inner) for each in body)

    def _guard(self, test: Node, outer: Guard | None, spot: Spot | None) -> Guard:
        self._tests.append(guard := Guard(_paths_in([test]), outer, spot))
        return guard

    def _note(self, node: Node, guard: Guard | None, routine: str | None) -> None:
        if isinstance(node, Assign):
            self._flow(node.target.path, [node.value, *node.target.keys], guard)
            if node.in_place or node.target.keys:
                steps = node.target.path.split(STEP)
                ends = range(1, len(steps) + (node.in_place or len(steps) <= len(node.target.keys)))
                self._changed_in_place.update(STEP.join(steps[:end]) for end in ends)
        elif isinstance(node, Each):
            for target in filter(None, (node.item, node.key)):
                self._flow(target.path, [node.over], guard)
        elif isinstance(node, Call):
            for parameters in self._signatures.get(node.name, ()):
                for name, argument in zip(parameters, node.arguments, strict=False):
                    self._flow(name, [argument], guard)
                self._flow(ARGUMENTS, node.arguments if node.is_needed else (), guard)
                self._steering.append(Guard([], guard))
        elif isinstance(node, Exit | Signal):
            self._steering.append(Guard([], guard))
            if isinstance(node, Exit) and node.value:
                self._flow(f"{_RESULT}{routine}", [node.value], guard)
        elif isinstance(node, GoTo | Resume | Thread | Stop):
            self._steering.append(way := Guard(_paths_in(expressions_in(node)), guard))
            if isinstance(node, GoTo) and node.passage:
                self._guards[node.passage, 0].append(way)
        elif isinstance(node, Choice | Jump | Include):
            deciding = [node.target, node.needs] if isinstance(node, Choice) else [node.target]
            self._steering.append(way := Guard(_paths_in(filter(None, deciding)), guard))
            if isinstance(node, Choice) and node.label:
                # In a flowing story one choice has many wordings, and a walkthrough must give the right one.
                deciders = self._steering if self._program.is_flow else self._tests
                deciders.append(Guard(_paths_in([node.label]), guard))
            if (passage := literal(node.target)) is not None:
                self._guards[passage, 0].append(way)
            elif isinstance(address := node.target, Variable) and not address.keys:
                self.addresses |= (
                    {address.name: None} if address.name[0] != "_" and address.name != PASSAGE else {}
                )

    def _flow(self, target: str, values: Sequence[Node], guard: Guard | None) -> None:
        shared, pending = [], list(values)
        while pending:
            node = pending.pop()
            if isinstance(node, Variable | Call):
                shared += [path for path in _paths_in([node])[:1] if path != target]
            elif isinstance(node, Operation) and node.operator in _HANDS_ON:
                pending += node.operands
        self._flows[root(target)].append(_Flow(target, _paths_in(values), guard, shared))


def _paths_in(expressions: Iterable[Node]) -> list[str]:
    return [
        node.path if isinstance(node, Variable) else _RESULT + node.name
        for node in nodes_in(expressions)
        if isinstance(node, Variable | Call)
    ]
