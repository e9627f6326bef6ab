"""Data and control dependence between variables, and backward slices of it.

The analysis is flow-insensitive. Its unit is the path: a variable, or a field of one such as `$hero.hp`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from storybible.story.script import ir
from storybible.story.skeleton import Skeleton
from storybible.story.traversal import walk

_RESULT = "="
"""Prefixes a routine's name to make the pseudo-variable that holds its return value."""
_SHORT_CIRCUITING = ("and", "or", "choose")
_ALIASING = ("list", "lists", "record", "part", "either", "choose", "or", "and", "nth", "last")
"""The operators whose result can be, or contain, the same object as an operand."""


@dataclass(eq=False)
class Guard:
    """A control dependence: the paths that a test reads, chained to the enclosing test."""

    paths: list[str]
    outer: "Guard | None"
    spot: ir.Spot | None = None


@dataclass(eq=False)
class _Assignment:
    target: str
    sources: list[str]
    guard: Guard | None
    aliases: list[str] = field(default_factory=list)
    """The sources that the target may now alias."""


def root(path: str) -> str:
    return path.partition(ir.STEP)[0]


def within(path: str, outer: str) -> bool:
    return path == outer or path.startswith(outer + ir.STEP)


class DependenceGraph:
    """An index of all of a story's code.

    Attributes:
        roots: Every top-level statement.
        branches: Each branch that has a spot, with the enclosing spot if there is one.
        link_variables: The variables used as link targets, as an ordered set.
        impure: The expressions that have side effects.
    """

    def __init__(self, story: Skeleton) -> None:
        self._program = program = story.program
        self._signatures = {
            name: dict.fromkeys(routine.parameters for routine in routines)
            for name, routines in program.routines.items()
        }
        self.branches: dict[ir.Spot, tuple[ir.Branch, ir.Spot | None]] = {}
        self.link_variables: dict[str, None] = {}
        self.impure: set[ir.Node] = set()
        self.roots = [*program.setup, *program.before, *program.after, *program.ambient]
        self._assignments: defaultdict[str, list[_Assignment]] = defaultdict(list)
        self._tests: list[Guard] = []
        self._control: list[Guard] = []
        self._guards: defaultdict[ir.Spot, list[Guard]] = defaultdict(list)
        self._changed_in_place: set[str] = set()
        self._counts_visits: list[str] = []
        self._includers: defaultdict[str | None, list[str]] = defaultdict(list)
        self._index(self.roots, None)
        for name, script in story.passage_code.items():
            self.roots += script or ()
            self._index(script or (), None, name)
        for routine in (routine for routines in program.routines.values() for routine in routines):
            self.roots += routine.body
            self._index(routine.body, routine.name)
        for block in program.blocks.values():
            self.roots += (code := [*block.body, *block.if_dropped])
            self._index(code, None, around=Guard([], None, block.within))
        screens = walk(self._counts_visits, lambda name: self._includers.get(name, ()))
        self._assignments[ir.VISITS_HERE].append(
            _Assignment(ir.VISITS_HERE, [ir.VISITS + name for name in screens], None)
        )

    def is_ever_set(self, name: str) -> bool:
        return bool(self._assignments.get(name))

    def used_variables(self) -> set[str]:
        """Return every variable that is read or written, with the visit counters behind `VISITS_HERE`."""
        used = {node.name for node in ir.nodes_in(self.roots) if isinstance(node, ir.Variable)}
        used.update(name for name in self._assignments if name[0] != "#")
        return used | self._slice([Guard([ir.VISITS_HERE] * (ir.VISITS_HERE in used), None)])

    def text_slice(self) -> set[str]:
        """Return the paths that affect any test, and so what is shown."""
        return self._slice([*self._tests, *self._control])

    def route_slice(self) -> set[str]:
        """Return the paths that affect where a reader can go."""
        return self._slice(self._control)

    def spot_slice(self, spot: ir.Spot, depth: int) -> set[str]:
        """Return the paths that a spot's guards depend on, following control dependence `depth` levels up."""
        return self._slice(self._guards.get(spot, ()), depth)

    def aliased_paths(self) -> set[str]:
        """Return the paths that can be mutated through an alias."""
        if not self._program.shares_objects:
            return set()
        found: set[str] = set()
        mutated = {root(path) for path in self._changed_in_place}

        def aliases_of(name: str) -> list[str]:
            return [alias for each in self._assignments.get(name, ()) for alias in each.aliases]

        for name in walk(mutated, lambda name: map(root, aliases_of(name))):
            found.update(aliases_of(name))
        for name, assignments in self._assignments.items():
            if name[0] not in "_=":
                found.update(
                    a.target for a in assignments if not self._changed_in_place.isdisjoint(a.aliases)
                )
        return {path for path in found if path[0] not in "#="}

    def _slice(self, guards: Iterable[Guard], depth: int | None = None) -> set[str]:
        paths: set[str] = set()
        done: set[Guard | _Assignment] = set()
        frontier: list[Guard | None] = list(guards)
        while frontier:
            fresh = []
            for guard in frontier:
                while guard and guard not in done:
                    done.add(guard)
                    fresh += guard.paths
                    guard = guard.outer
            frontier = []
            for path in fresh:
                if path in paths:
                    continue
                paths.add(path)
                for assignment in self._assignments.get(root(path), ()):
                    if assignment not in done and (
                        within(path, assignment.target) or within(assignment.target, path)
                    ):
                        done.add(assignment)
                        fresh += assignment.sources
                        frontier.append(assignment.guard)
            if depth is not None and (depth := depth - 1) < 0:
                break
        return paths

    def _index(
        self,
        script: Sequence[ir.Node],
        routine: str | None,
        passage: str | None = None,
        around: Guard | None = None,
    ) -> None:
        pending: list[tuple[ir.Node, Guard | None]] = [(node, around) for node in reversed(script)]
        seen: set[ir.Node] = set()
        visited: list[ir.Node] = []
        while pending:
            node, guard = pending.pop()
            if node not in seen:
                seen.add(node)
                visited.append(node)
                self._record(node, guard, routine)
                pending += reversed(list(self._children(node, guard)))
        for node in reversed(visited):
            has_effect = isinstance(node, ir.Assign | ir.Call | ir.Jump | ir.Include | ir.Signal | ir.Exit)
            if passage and isinstance(node, ir.Include):
                self._includers[ir.literal(node.target)].append(passage)
            if has_effect or not self.impure.isdisjoint(ir.expressions_in(node)):
                self.impure.add(node)
        if passage and any(isinstance(node, ir.Variable) and node.name == ir.VISITS_HERE for node in visited):
            self._counts_visits.append(passage)

    def _children(self, node: ir.Node, guard: Guard | None) -> Iterator[tuple[ir.Node, Guard | None]]:
        if isinstance(node, ir.If):
            around = guard.spot if guard else None
            for branch in node.branches:
                yield branch.test, guard
                guard = self._guard(branch.test, guard, branch.spot or around)
                if branch.spot:
                    self.branches[branch.spot] = (branch, around)
                    self._guards[branch.spot].append(guard)
                yield from ((each, guard) for each in branch.body)
            return
        parts, body = list(ir.expressions_in(node)), []
        test: ir.Node | None = None
        if isinstance(node, ir.Operation) and node.operator in _SHORT_CIRCUITING and parts[1:]:
            if any(isinstance(each, ir.Assign | ir.Call | ir.Exit | ir.Include) for each in parts[1:]):
                parts, body, test = parts[:1], parts[1:], node
        elif isinstance(node, ir.Loop | ir.ForEach | ir.Choice):
            body = [*node.body, *(node.step if isinstance(node, ir.Loop) else ())]
            test = node.needs if isinstance(node, ir.Choice) else parts[0]
        yield from ((each, guard) for each in parts)
        inner = self._guard(test, guard, guard.spot if guard else None) if test else guard
        yield from ((each, inner) for each in body)

    def _guard(self, test: ir.Node, outer: Guard | None, spot: ir.Spot | None) -> Guard:
        self._tests.append(guard := Guard(_paths_in([test]), outer, spot))
        return guard

    def _record(self, node: ir.Node, guard: Guard | None, routine: str | None) -> None:
        if isinstance(node, ir.Assign):
            self._add_assignment(node.target.path, [node.value, *node.target.keys], guard)
            if node.in_place or node.target.keys:
                steps = node.target.path.split(ir.STEP)
                ends = range(1, len(steps) + (node.in_place or len(steps) <= len(node.target.keys)))
                self._changed_in_place.update(ir.STEP.join(steps[:end]) for end in ends)
        elif isinstance(node, ir.ForEach):
            for target in filter(None, (node.item, node.key)):
                self._add_assignment(target.path, [node.over], guard)
        elif isinstance(node, ir.Call):
            for parameters in self._signatures.get(node.name, ()):
                for name, argument in zip(parameters, node.arguments, strict=False):
                    self._add_assignment(name, [argument], guard)
                self._add_assignment(ir.ARGUMENTS, node.arguments if node.is_needed else (), guard)
                self._control.append(Guard([], guard))
        elif isinstance(node, ir.Exit | ir.Signal):
            self._control.append(Guard([], guard))
            if isinstance(node, ir.Exit) and node.value:
                self._add_assignment(f"{_RESULT}{routine}", [node.value], guard)
        elif isinstance(node, ir.GoTo | ir.Resume | ir.Thread | ir.Stop):
            self._control.append(control := Guard(_paths_in(ir.expressions_in(node)), guard))
            if isinstance(node, ir.GoTo) and node.passage:
                self._guards[node.passage, 0].append(control)
        elif isinstance(node, ir.Choice | ir.Jump | ir.Include):
            deciding = [node.target, node.needs] if isinstance(node, ir.Choice) else [node.target]
            self._control.append(control := Guard(_paths_in(filter(None, deciding)), guard))
            if isinstance(node, ir.Choice) and node.label:
                # In a flow story a label often depends on state, and a walkthrough must quote the right one.
                deciders = self._control if self._program.is_flow else self._tests
                deciders.append(Guard(_paths_in([node.label]), guard))
            if (passage := ir.literal(node.target)) is not None:
                self._guards[passage, 0].append(control)
            elif isinstance(address := node.target, ir.Variable) and not address.keys:
                self._add_link_variable(address.name)

    def _add_link_variable(self, name: str) -> None:
        if name[0] != "_" and name != ir.PASSAGE:
            self.link_variables[name] = None

    def _add_assignment(self, target: str, values: Sequence[ir.Node], guard: Guard | None) -> None:
        aliases, pending = [], list(values)
        while pending:
            node = pending.pop()
            if isinstance(node, ir.Variable | ir.Call):
                aliases += [path for path in _paths_in([node])[:1] if path != target]
            elif isinstance(node, ir.Operation) and node.operator in _ALIASING:
                pending += node.operands
        self._assignments[root(target)].append(_Assignment(target, _paths_in(values), guard, aliases))


def _paths_in(expressions: Iterable[ir.Node]) -> list[str]:
    return [
        node.path if isinstance(node, ir.Variable) else _RESULT + node.name
        for node in ir.nodes_in(expressions)
        if isinstance(node, ir.Variable | ir.Call)
    ]
