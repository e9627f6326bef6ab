"""Where a passage sets and reads variables, and the strings that it puts in them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from storybible.story.model import VariableUse
from storybible.story.script import ir
from storybible.story.script.values import FALSE, TRUE, UNSET


@dataclass
class VariableUses:
    """Keyed by variable name, or by a path such as `$hero.name`.

    Attributes:
        strings: Every string in the values that are assigned.
        literals: One entry for each assignment: its value if that is a string literal, and else None. The key
            `$hero.*` says that any property may have changed.
        booleans: The variables that are set to true or false.
    """

    variables: dict[VariableUse, None] = field(default_factory=dict)
    strings: dict[str, list[str]] = field(default_factory=dict)
    literals: dict[str, list[str | None]] = field(default_factory=dict)
    booleans: set[str] = field(default_factory=set)

    def record(self, root: ir.Node) -> list[ir.Node]:
        """Record the uses in a node's expressions, but not in its body. Return the nodes that were visited."""
        nodes, seen = [root], {root}
        for node in nodes:
            if isinstance(node, ir.Assign):
                seen.add(node.target)
                self._assign(node.target, node.value)
                # In `$a = $b += 1`, the value of `$b` is used.
                if isinstance(inner := node.value, ir.Assign) and inner.target in ir.expressions_in(
                    inner.value
                ):
                    self._use(inner.target, is_set=False)
            elif isinstance(node, ir.ForEach):
                for target in filter(None, (node.key, node.item)):
                    self._assign(target, ir.Operation("part", (node.over,)))
            elif isinstance(node, ir.Variable):
                self._use(node, is_set=False)
            for part in ir.expressions_in(node):
                if part not in seen:
                    seen.add(part)
                    nodes.append(part)
        return nodes

    def add_literal(self, name: str, text: str | None) -> None:
        self.strings.setdefault(name, [])
        self.literals.setdefault(name, []).append(text)

    def _use(self, variable: ir.Variable, *, is_set: bool) -> None:
        if ir.is_story_variable(variable.name):
            self.variables[VariableUse(variable.name, variable.line, is_set)] = None

    def _assign(self, target: ir.Variable, value: ir.Node) -> None:
        if isinstance(value, ir.Constant) and value.value is UNSET:
            return
        self._use(target, is_set=True)
        name = target.name.removeprefix("~")
        self.add_literal(name, None if target.keys else ir.literal(value))
        if target.keys:
            self.add_literal(
                ir.shown_path(target.path) + ("" if target.is_fixed else ".*"), ir.literal(value)
            )
            return
        self.strings[name] += _strings(value)
        if isinstance(value, ir.Operation) and value.operator == "record":
            for key, entry in zip(value.operands[::2], value.operands[1::2], strict=False):
                self.add_literal(f"{name}.{ir.literal(key) or '*'}", ir.literal(entry))
        else:
            self.add_literal(name + ".*", None)
        if isinstance(value, ir.Constant) and value.value in (TRUE, FALSE):
            self.booleans.add(name)


def _strings(value: ir.Node) -> Iterator[str]:
    pending, seen = [value], set()
    while pending:
        if (node := pending.pop()) in seen:
            continue
        seen.add(node)
        if (text := ir.literal(node)) is not None:
            yield text
        elif not isinstance(node, ir.Variable):
            is_record = isinstance(node, ir.Operation) and node.operator == "record"
            pending += list(ir.expressions_in(node))[is_record :: 1 + is_record][::-1]
