"""Translating Yarn's expressions into the script language."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from storybible.formats.flows.builder import visit_count
from storybible.formats.yarn.syntax import CASE, Gate, YarnCommand, YarnNode
from storybible.grouping import grouped
from storybible.story.script import ir
from storybible.story.script.conditions import all_of
from storybible.story.script.values import TRUE, UNKNOWN, Value, as_text

_BUILT_IN: Mapping[tuple[str, int], Callable[..., ir.Node]] = {
    ("random", 0): lambda: ir.operation("fraction"),
    ("random_range", 2): lambda low, high: ir.operation("random", low, high),
    ("dice", 1): lambda sides: ir.operation("random", ir.Constant(1), sides),
    ("round", 1): lambda number: ir.operation("round half even", number),
    ("floor", 1): lambda number: ir.operation("floor", number),
    ("ceil", 1): lambda number: ir.operation("ceil", number),
    ("int", 1): lambda number: ir.operation("trunc", number),
    ("inc", 1): lambda number: ir.operation("+", ir.operation("floor", number), ir.Constant(1)),
    ("dec", 1): lambda number: ir.operation("-", ir.operation("ceil", number), ir.Constant(1)),
    ("decimal", 1): lambda number: ir.operation("-", number, ir.operation("trunc", number)),
    ("min", 2): lambda one, other: ir.operation("min", one, other),
    ("max", 2): lambda one, other: ir.operation("max", one, other),
    ("number", 1): lambda value: ir.operation("number", value),
    ("string", 1): lambda value: ir.operation("string", value),
    **dict.fromkeys((("round_places", 2), ("bool", 1), ("format_invariant", 1), ("format", 2)), ir.unknown),
}


def availability_routine(title: str) -> str:
    """Name the routine that tells whether any member of a node group can run."""
    return f"#available:{title}"


class YarnTranslator:
    """Translates the expressions of a whole story.

    Attributes:
        declared: The node and the command that declare each variable.
        smart: Yarn's smart variables, which are declared as an expression that is evaluated on each read.
        visit_tests: The title and line of each test on a node's visits.
        has_game_functions: Whether a function has been called that is not built in.
    """

    def __init__(self, nodes: Sequence[YarnNode]) -> None:
        commands = [(node, command) for node in nodes for command in node.commands]
        self.declared = {c.words[0]: (node, c) for node, c in commands if c.name == "declare"}
        self.assigned = {command.words[0] for _, command in commands if command.name == "set"}
        self.smart = {
            name for name, (_, command) in self.declared.items() if not _is_plain(command.values[0])
        }
        self.visit_tests: list[tuple[str, int]] = []
        self.has_game_functions = False
        self._titles = {node.title.partition(".")[0] for node in nodes}
        self._groups = {node.title for node in nodes if node.when}
        tests = (test for node in nodes for test in node.tests)
        tested = {each.name for each in ir.nodes_in(tests) if isinstance(each, ir.Variable)}
        self._unchanging = self.declared.keys() - self.assigned - tested
        self._cases = grouped(_cases(command for _, command in commands))

    def value(self, node: ir.Node) -> ir.Node:
        result = self._translated(node)
        result.text, result.line = node.text, node.line
        return result

    def test(self, gate: Gate, counter: ir.Variable) -> ir.Node:
        """`counter` holds how often the gated content has run."""
        unused = ir.Operation("<", (counter, ir.Constant(1)), text="this is the first time")
        return all_of([*([self.value(gate.test)] if gate.test else []), *[unused] * gate.is_once])

    def printed(self, node: ir.Node) -> str:
        """Return the prose for a printed value: its text if there is no sign that it changes, else an ellipsis."""
        if isinstance(node, ir.Variable) and node.name in self._unchanging:
            node = self.declared[node.name][1].values[0]
        return (as_text(node.value) if isinstance(node, ir.Constant) else None) or "…"

    def _translated(self, node: ir.Node) -> ir.Node:
        match node:
            case ir.Variable():
                return ir.Call(node.name) if node.name in self.smart else ir.Variable(node.name)
            case ir.Call():
                return self._call(node)
            case ir.Operation(operator="case"):
                found = set(self._cases.get(ir.literal(node.operands[0]) or "", ()))
                return ir.Constant(found.pop() if len(found) == 1 else UNKNOWN)
            case ir.Operation(operator="!=" | "xor"):
                return ir.operation("not", ir.operation("==", *map(self.value, node.operands)))
            case ir.Operation():
                return ir.operation(node.operator, *map(self.value, node.operands))
        return ir.Constant(node.value if isinstance(node, ir.Constant) else UNKNOWN)

    def _call(self, node: ir.Call) -> ir.Node:
        values = [self.value(each) for each in node.arguments]
        title = ir.literal(next(iter(values), None))
        if node.name in ("visited", "visited_count", "has_any_content"):
            if title is None:
                return ir.unknown(*values)
            self.visit_tests.append((title, node.line))
            if node.name == "has_any_content":
                return ir.Call(availability_routine(title)) if title in self._groups else ir.Constant(TRUE)
            if title.partition(".")[0] not in self._titles:
                return ir.unknown()
            return (
                visit_count(title)
                if node.name == "visited_count"
                else ir.operation(">", visit_count(title), ir.Constant(0))
            )
        if build := _BUILT_IN.get((node.name, len(values))):
            return build(*values)
        self.has_game_functions = True
        return ir.unknown(*values)


def _is_plain(value: ir.Node) -> bool:
    return isinstance(value, ir.Constant) or (isinstance(value, ir.Operation) and value.operator == CASE)


def _cases(commands: Iterable[YarnCommand]) -> Iterable[tuple[str, Value]]:
    enum = ""
    for command in commands:
        if command.name == "enum":
            enum = command.words[0]
        elif command.name == "case":
            name, given = command.words[0], next(iter(command.values), None)
            value = given.value if isinstance(given, ir.Constant) else name
            yield from ((f"{enum}.{name}", value), (f".{name}", value))
