"""Where a passage sets and reads variables, and the strings that it puts in them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from storybible.story.model import VariableUse
from storybible.story.script.language import (
    Assign,
    Constant,
    Each,
    Node,
    Operation,
    Variable,
    expressions_in,
    is_story_variable,
    literal,
    shown_path,
)
from storybible.story.script.values import FALSE, TRUE, UNSET


@dataclass
class Uses:
    """What has been noted so far.

    Attributes:
        values: For each variable, the strings in what is assigned to it.
        fixed: For each assignment to a variable or a part such as `$hero.name`, its text if it is one plain
            string. An entry for `$hero.*` says that any part may have changed.
        switches: The variables that are set to true or false.
    """

    variables: dict[VariableUse, None] = field(default_factory=dict)
    values: dict[str, list[str]] = field(default_factory=dict)
    fixed: dict[str, list[str | None]] = field(default_factory=dict)
    switches: set[str] = field(default_factory=set)

    def note(self, root: Node) -> list[Node]:
        """Note the expressions of a node, but not its body, and return them."""
        nodes, seen = [root], {root}
        for node in nodes:
            if isinstance(node, Assign):
                seen.add(node.target)
                self._assign(node.target, node.value)
            elif isinstance(node, Each):
                for target in filter(None, (node.key, node.item)):
                    self._assign(target, Operation("part", (node.over,)))
            elif isinstance(node, Variable):
                self._use(node, is_set=False)
            for part in expressions_in(node):
                if part not in seen:
                    seen.add(part)
                    nodes.append(part)
        return nodes

    def fix(self, name: str, text: str | None) -> None:
        self.values.setdefault(name, [])
        self.fixed.setdefault(name, []).append(text)

    def _use(self, variable: Variable, *, is_set: bool) -> None:
        if is_story_variable(variable.name):
            self.variables[VariableUse(variable.name, variable.line, is_set)] = None

    def _assign(self, target: Variable, value: Node) -> None:
        if isinstance(value, Constant) and value.value is UNSET:
            return
        self._use(target, is_set=True)
        name = target.name.removeprefix("~")
        self.fix(name, None if target.keys else literal(value))
        if target.keys:
            self.fix(shown_path(target.path) + ("" if target.is_fixed else ".*"), literal(value))
            return
        self.values[name] += _strings(value)
        if isinstance(value, Operation) and value.operator == "record":
            for key, entry in zip(value.operands[::2], value.operands[1::2], strict=False):
                self.fix(f"{name}.{literal(key) or '*'}", literal(entry))
        else:
            self.fix(name + ".*", None)
        if isinstance(value, Constant) and value.value in (TRUE, FALSE):
            self.switches.add(name)


def _strings(value: Node) -> Iterator[str]:
    pending, seen = [value], set()
    while pending:
        if (node := pending.pop()) in seen:
            continue
        seen.add(node)
        if (text := literal(node)) is not None:
            yield text
        elif not isinstance(node, Variable):
            is_record = isinstance(node, Operation) and node.operator == "record"
            pending += list(expressions_in(node))[is_record :: 1 + is_record][::-1]
