"""Translating ink's expressions, and the text of labels and strings, into the script language."""

from collections.abc import Callable, Iterable, Sequence

from storybible.formats.flows.builder import increment, visit_count
from storybible.formats.flows.source_parser import SourceError
from storybible.formats.ink import syntax
from storybible.formats.ink.symbols import InkSymbols
from storybible.formats.ink.syntax import FLOAT, LIST, TARGET, InkFlow, Item
from storybible.story.script import ir
from storybible.story.script.values import UNSET, InkList
from storybible.wording import SLIP_SCORE, did_you_mean

MAX_CASES = 40
"""A value that needs a longer switch, or a longer chain of constants, is unknown."""
TURN = "#turn"

_BUILT_IN = {
    "MIN": ("min", 2),
    "MAX": ("max", 2),
    "POW": ("power", 2),
    "RANDOM": ("random", 2),
    "FLOAT": ("number", 1),
    "FLOOR": ("floor", 1),
    "CEILING": ("ceil", 1),
    "INT": ("trunc", 1),
    "CHOICE_COUNT": (ir.OFFERED, 0),
    **{
        f"LIST_{name.upper()}": (f"list {name}", 1)
        for name in ("count", "value", "min", "max", "all", "invert")
    },
    "LIST_RANGE": ("list range", 3),
    "SEED_RANDOM": ("unknown", 1),
}
_BOOLEAN_OPERATORS = ("==", "!=", "<", "<=", ">", ">=", "and", "or", "not", "?", "!?")


def turns_since(place: str) -> ir.Variable:
    return ir.Variable(f"#since:{place}")


class InkTranslator:
    """Names are resolved in the scope of `flow`. Errors go to `report`, with their line."""

    def __init__(self, symbols: InkSymbols, report: Callable[[SourceError, int], None]) -> None:
        self._symbols, self._report = symbols, report
        self.flow: InkFlow = symbols.flows[""]
        self.externals: dict[str, None] = {}
        self._bound: dict[str, str] = {}
        self._sequences: dict[int, ir.Variable] = {}
        self._constants: list[str] = []

    def value(self, node: ir.Node) -> ir.Node:
        result = self._translated(node)
        result.text, result.line = node.text, node.line
        return result

    def test(self, node: ir.Node) -> ir.Node:
        """A bare visit count becomes `count > 0`, so that the state analysis need not tell higher counts apart."""
        result = self.value(node)
        if isinstance(result, ir.Variable) and result.name.startswith(ir.COUNT):
            return ir.Operation(">", (result, ir.Constant(0)), text=node.text, line=node.line)
        return result

    def assignment(self, name: str, operator: str, value: ir.Node, line: int) -> ir.Node:
        def assign(stored: str) -> ir.Node:
            target, given = ir.Variable(stored, line=line), self.value(value)
            if isinstance(given, ir.Constant) and given.value == InkList(frozenset()) and not operator:
                # An emptied list keeps its origins, which LIST_ALL and LIST_INVERT read.
                return ir.Assign(target, ir.operation("emptied", target), line=line)
            return ir.Assign(target, ir.operation(operator, target, given) if operator else given, line=line)

        stored = self._symbols.variable(name, self.flow)
        if stored is None:
            self._unknown_name(name, line)
        if stored is None or stored not in self._symbols.referents:
            return assign(stored or name)
        branches = []
        for referent in self._symbols.referents[stored]:
            self._bound[stored] = referent
            branches.append(
                ir.Branch(ir.operation("is", ir.Variable(stored), ir.Constant(referent)), [assign(referent)])
            )
        self._bound.pop(stored, None)
        return ir.If(branches, line=line)

    def arguments(self, called: InkFlow | None, given: Sequence[ir.Node]) -> list[ir.Node]:
        """A `ref` parameter is passed its variable's name."""
        by_reference = {n for n, each in enumerate(called.parameters if called else ()) if each.is_reference}

        def argument(number: int, node: ir.Node) -> ir.Node:
            name = isinstance(node, ir.Variable) and self._symbols.variable(node.name, self.flow)
            if name and number in by_reference:
                return ir.Variable(name) if name in self._symbols.referents else ir.Constant(name)
            return self.value(node)

        return [argument(number, node) for number, node in enumerate(given)]

    def text(self, items: Iterable[Item]) -> ir.Node:
        pieces = [piece for item in items if (piece := self._piece(item))]
        if all(ir.literal(piece) is not None for piece in pieces):
            return ir.Constant("".join(ir.literal(piece) or "" for piece in pieces))
        return ir.operation("+", ir.Constant(""), *pieces)

    def sequence_code(self, sequence: syntax.Alternatives) -> tuple[list[ir.Node], list[ir.Node]]:
        """Return the statements that advance a sequence, cycle or shuffle, and the test for each of its items."""
        counter = self._sequences.setdefault(
            id(sequence), visit_count(f"/alternatives {len(self._sequences)}")
        )
        kinds, size = sequence.kinds, len(sequence.items)
        turn: ir.Node = ir.operation("+", counter, ir.Constant(1))
        if "cycle" in kinds:
            turn = ir.operation("+", ir.operation("%", counter, ir.Constant(size)), ir.Constant(1))
        if "shuffle" not in kinds:
            tests: list[ir.Node] = [
                ir.operation("==", counter, ir.Constant(number)) for number in range(1, size + 1)
            ]
            return [ir.Assign(counter, turn)], tests if "once" in kinds else [*tests[:-1], ir.ALWAYS]
        drawn, dealt = ir.Variable("_drawn"), size - ("stopping" in kinds)
        draw: ir.Node = ir.operation("random", ir.Constant(1), ir.Constant(max(dealt, 1)))
        tests = [ir.operation("==", drawn, ir.Constant(number)) for number in range(1, size + 1)]
        if kinds.isdisjoint(("once", "stopping")):
            return [ir.Assign(drawn, draw)], [*tests[:-1], ir.ALWAYS]
        draw = ir.operation(
            "choose", ir.operation(">", counter, ir.Constant(dealt)), ir.Constant(dealt + 1), draw
        )
        return [increment(counter), ir.Assign(drawn, draw)], tests

    def _piece(self, item: Item) -> ir.Node | None:
        match item:
            case syntax.Text():
                return ir.Constant(item.text)
            case syntax.Print(value=ir.Call(name=name)) if (
                name in self._symbols.flows and self._symbols.flows[name].has_text
            ):
                return ir.unknown(self.value(item.value))
            case syntax.Print():
                return ir.operation("string", self.value(item.value))
            case syntax.Condition():
                return _first_of(
                    (ir.ALWAYS if t is None else self.test(t), self.text(i)) for t, i in item.branches
                )
            case syntax.Alternatives() if item.items:
                steps, tests = self.sequence_code(item)
                return ir.operation(
                    "last", *steps, _first_of(zip(tests, map(self.text, item.items), strict=True))
                )
        return None

    def _translated(self, node: ir.Node) -> ir.Node:
        match node:
            case ir.Variable():
                return self._name(node.name, node.line)
            case ir.Call():
                return self._call(node)
            case syntax.Template():
                return self.text(node.items)
            case ir.Operation():
                return self._operation(node)
        return ir.Constant(node.value if isinstance(node, ir.Constant) else UNSET)

    def _name(self, name: str, line: int) -> ir.Node:
        symbols = self._symbols
        if stored := symbols.variable(name, self.flow):
            if stored in self._bound or stored not in symbols.referents:
                return ir.Variable(self._bound.get(stored, stored))
            return self._switch(
                ir.Variable(stored), {each: ir.Variable(each) for each in symbols.referents[stored]}
            )
        declared = symbols.declared.get(name)
        if declared and declared.value and name not in self._constants and len(self._constants) <= MAX_CASES:
            self._constants.append(name)
            constant = self._translated(declared.value)
            self._constants.pop()
            return constant if isinstance(constant, ir.Constant) else ir.unknown()
        if name in symbols.items:
            return ir.Constant(symbols.items[name])
        if place := symbols.place(name, self.flow):
            return visit_count(place)
        self._unknown_name(name, line)
        return ir.unknown()

    def _unknown_name(self, name: str, line: int) -> None:
        symbols = self._symbols
        hint = did_you_mean(
            name, [*symbols.declared, *self.flow.temporaries, *self.flow.labels, *symbols.places], SLIP_SCORE
        )
        remedy = hint or "Declare it with VAR, or check its spelling."
        self._report(SourceError(f"Nothing here is called “{name}”.", remedy, name), line)

    def _operation(self, node: ir.Operation) -> ir.Node:
        name, operands = node.operator, node.operands
        if name == TARGET:
            path = ir.literal(operands[0]) or ""
            if not (place := self._symbols.target_in(node, self.flow)) and path not in ("END", "DONE"):
                problem = f"There is no knot, stitch or label “{path}”."
                self._report(SourceError(problem, "Write it, or change the name.", path), node.line)
            return ir.Constant(f"-> {place or path}")
        if name == FLOAT:
            return self._translated(operands[0])
        if name == LIST:
            items = [self._name(each.name, node.line) for each in operands if isinstance(each, ir.Variable)]
            lists = [
                each.value
                for each in items
                if isinstance(each, ir.Constant) and isinstance(each.value, InkList)
            ]
            if len(lists) < len(items):
                return items[0] if len(items) == 1 else ir.unknown()
            every = (each.lists for each in lists)
            return ir.Constant(
                InkList(frozenset(i for each in lists for i in each.items), frozenset().union(*every))
            )
        if name in ("and", "or", "not"):
            tests = [self.test(each) for each in operands]
            if name != "not" and any(isinstance(each, ir.Call) for each in ir.nodes_in(tests[1:])):
                # ink does not short-circuit, and a call may have side effects.
                either = ir.operation("min" if name == "and" else "max", *map(_as_boolean, tests))
                return ir.operation(">", either, ir.Constant(0))
            is_flag = name == "not" or all(
                isinstance(t, ir.Operation) and t.operator in _BOOLEAN_OPERATORS for t in operands
            )
            return ir.operation(name, *tests) if is_flag else _as_boolean(ir.operation(name, *tests))
        values = [self.value(each) for each in operands]
        if name == "-" and isinstance(values[1], ir.Constant) and not operands[0].text:
            return ir.Constant(-values[1].value) if isinstance(values[1].value, int | float) else ir.unknown()
        if name in ("!=", "!?"):
            return ir.operation("not", ir.operation("==" if name == "!=" else "contains", *values))
        if name == "/":
            return self._divided(node, values)
        return ir.operation("contains" if name == "?" else name, *values)

    def _divided(self, node: ir.Operation, values: list[ir.Node]) -> ir.Node:
        """ink truncates the quotient of integers. If the operands' types are not known, the result may be either."""
        exact = ir.operation("/", *values)
        sources = set(self._symbols.sources_of(node, self.flow))
        if self._symbols.maybe_float.isdisjoint(sources):
            return ir.operation("trunc", exact)
        declared = (
            each.value
            for name in sources
            if (each := self._symbols.declared.get(ir.shown_path(name))) and each.value
        )
        is_exact = any(map(_is_float, ir.nodes_in([node, *declared])))
        return (
            exact if is_exact else ir.operation("choose", ir.unknown(), exact, ir.operation("trunc", exact))
        )

    def _call(self, node: ir.Call) -> ir.Node:
        symbols, name = self._symbols, node.name
        called = symbols.flows.get(name)
        if name in symbols.declared and symbols.declared[name].kind == "EXTERNAL":
            self.externals[name] = None
            return ir.unknown(*map(self.value, node.arguments))
        if called and called.is_function:
            return ir.Call(name, tuple(self.arguments(called, node.arguments)))
        values = [self.value(each) for each in node.arguments]
        operator, size = _BUILT_IN.get(name, ("", -1))
        if size == len(values):
            return ir.operation(operator, *values)
        if name == "TURNS":
            return ir.Variable(TURN)
        if name in ("READ_COUNT", "TURNS_SINCE") and values:
            record = visit_count if name == "READ_COUNT" else turns_since
            if place := symbols.target_in(node.arguments[0], self.flow):
                return record(place)
            return self._switch(values[0], {f"-> {place}": record(place) for place in symbols.address_taken})
        if name == "LIST_RANDOM" and len(values) == 1:
            return ir.operation("either", ir.operation("each alone", *values))
        if name in symbols.lists:
            empty = ir.Constant(InkList(frozenset(), symbols.lists[name].lists))
            return ir.operation("numbered", empty, values[0]) if values else empty
        if not symbols.variable(name, self.flow):
            problem = f"There is no function “{name}” that takes these values."
            hint = did_you_mean(name, [*symbols.flows, *_BUILT_IN], SLIP_SCORE)
            self._report(
                SourceError(problem, hint or "Write it, or declare it with EXTERNAL.", name), node.line
            )
        return ir.Call("", tuple(values), is_needed=True)

    @staticmethod
    def _switch(key: ir.Node, cases: dict[str, ir.Variable]) -> ir.Node:
        if not 0 < len(cases) <= MAX_CASES:
            return ir.unknown()
        *others, (_, last) = cases.items()
        return _first_of(
            [
                *((ir.operation("is", key, ir.Constant(name)), each) for name, each in others),
                (ir.ALWAYS, last),
            ]
        )


def _as_boolean(node: ir.Node) -> ir.Node:
    return ir.operation("not", ir.operation("not", node))


def _is_float(node: ir.Node) -> bool:
    return (isinstance(node, ir.Operation) and node.operator == FLOAT) or (
        isinstance(node, ir.Call) and node.name == "FLOAT"
    )


def _first_of(cases: Iterable[tuple[ir.Node, ir.Node]]) -> ir.Node:
    """Return the value of the first case whose test passes, or an empty string."""
    if len(listed := list(cases)) > MAX_CASES:
        return ir.unknown(*(part for case in listed for part in case))
    result: ir.Node = ir.Constant("")
    for test, value in reversed(listed):
        result = value if test is ir.ALWAYS else ir.operation("choose", test, value, result)
    return result
