"""Translating ink's expressions, and the text of labels and strings, into the script language."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from storybible.formats.flows.writer import count, step
from storybible.formats.ink.names import Names
from storybible.formats.ink.syntax import (
    FLOAT,
    LIST,
    TARGET,
    Alternatives,
    Condition,
    Flow,
    Item,
    Print,
    Template,
    Text,
)
from storybible.story.script.language import (
    ALWAYS,
    COUNT,
    OFFERED,
    Assign,
    Branch,
    Call,
    Constant,
    If,
    Node,
    Operation,
    Variable,
    literal,
    nodes_in,
    operation,
    unknown,
)
from storybible.story.script.values import UNSET, Members
from storybible.wording import SLIP_SCORE, did_you_mean

MAX_CASES = 40
"""Of the variables behind one `ref` parameter, or the places behind one variable, that are told apart."""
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
    "CHOICE_COUNT": (OFFERED, 0),
    **{
        f"LIST_{name.upper()}": (f"list {name}", 1)
        for name in ("count", "value", "min", "max", "all", "invert")
    },
    "LIST_RANGE": ("list range", 3),
    "SEED_RANDOM": ("unknown", 1),
}
_FLAGS = ("==", "!=", "<", "<=", ">", ">=", "and", "or", "not", "?", "!?")


def since(place: str) -> Variable:
    return Variable(f"#since:{place}")


class Values:
    """Translates what stands in `flow`. Whatever is wrong there is given to `report`, with its line."""

    def __init__(self, names: Names, report: Callable[[str, int], None]) -> None:
        self._names, self._report = names, report
        self.flow: Flow = names.flows[""]
        self.externals: dict[str, None] = {}
        self._bound: dict[str, str] = {}
        self._sequences: dict[int, Variable] = {}
        self._constants: list[str] = []

    def value(self, node: Node) -> Node:
        result = self._translated(node)
        result.text, result.line = node.text, node.line
        return result

    def test(self, node: Node) -> Node:
        """A count is compared with 0 outright, so that it is seen not to matter how high it goes."""
        result = self.value(node)
        if isinstance(result, Variable) and result.name.startswith(COUNT):
            return Operation(">", (result, Constant(0)), text=node.text, line=node.line)
        return result

    def assignment(self, name: str, operator: str, value: Node, line: int) -> Node:
        def assign(stored: str) -> Node:
            target, given = Variable(stored, line=line), self.value(value)
            if isinstance(given, Constant) and given.value == Members(frozenset()) and not operator:
                # An emptied list still knows which items it could hold.
                return Assign(target, operation("emptied", target), line=line)
            return Assign(target, operation(operator, target, given) if operator else given, line=line)

        stored = self._names.variable(name, self.flow)
        if stored is None:
            self._unknown_name(name, line)
        if stored is None or stored not in self._names.referents:
            return assign(stored or name)
        branches = []
        for referent in self._names.referents[stored]:
            self._bound[stored] = referent
            branches.append(Branch(operation("is", Variable(stored), Constant(referent)), [assign(referent)]))
        self._bound.pop(stored, None)
        return If(branches, line=line)

    def arguments(self, called: Flow | None, given: Sequence[Node]) -> list[Node]:
        """A `ref` parameter is given the name of its variable."""
        by_reference = {n for n, each in enumerate(called.parameters if called else ()) if each.is_reference}
        found = []
        for number, node in enumerate(given):
            name = (
                isinstance(node, Variable)
                and number in by_reference
                and self._names.variable(node.name, self.flow)
            )
            found.append(
                self.value(node)
                if not name
                else Variable(name)
                if name in self._names.referents
                else Constant(name)
            )
        return found

    def text(self, items: Iterable[Item]) -> Node:
        pieces = [piece for item in items if (piece := self._piece(item))]
        if all(literal(piece) is not None for piece in pieces):
            return Constant("".join(literal(piece) or "" for piece in pieces))
        return operation("+", Constant(""), *pieces)

    def turn_of(self, sequence: Alternatives) -> tuple[list[Node], list[Node]]:
        """Return what is run each time that alternatives are met, and then the test for each of them."""
        counter = self._sequences.setdefault(id(sequence), count(f"/alternatives {len(self._sequences)}"))
        kinds, size = sequence.kinds, len(sequence.items)
        turn: Node = operation("+", counter, Constant(1))
        if "cycle" in kinds:
            turn = operation("+", operation("%", counter, Constant(size)), Constant(1))
        if "shuffle" not in kinds:
            tests: list[Node] = [operation("==", counter, Constant(number)) for number in range(1, size + 1)]
            return [Assign(counter, turn)], tests if "once" in kinds else [*tests[:-1], ALWAYS]
        drawn, dealt = Variable("_drawn"), size - ("stopping" in kinds)
        draw: Node = operation("random", Constant(1), Constant(max(dealt, 1)))
        tests = [operation("==", drawn, Constant(number)) for number in range(1, size + 1)]
        if kinds.isdisjoint(("once", "stopping")):
            return [Assign(drawn, draw)], [*tests[:-1], ALWAYS]
        draw = operation("choose", operation(">", counter, Constant(dealt)), Constant(dealt + 1), draw)
        return [step(counter), Assign(drawn, draw)], tests

    def _piece(self, item: Item) -> Node | None:
        match item:
            case Text():
                return Constant(item.text)
            case Print(value=Call(name=name)) if (
                name in self._names.flows and self._names.flows[name].has_text
            ):
                return unknown(self.value(item.value))
            case Print():
                return operation("string", self.value(item.value))
            case Condition():
                return _first_of(
                    (ALWAYS if t is None else self.test(t), self.text(i)) for t, i in item.branches
                )
            case Alternatives() if item.items:
                steps, tests = self.turn_of(item)
                return operation(
                    "last", *steps, _first_of(zip(tests, map(self.text, item.items), strict=True))
                )
        return None

    def _translated(self, node: Node) -> Node:
        match node:
            case Variable():
                return self._name(node.name, node.line)
            case Call():
                return self._call(node)
            case Template():
                return self.text(node.items)
            case Operation():
                return self._operation(node)
        return Constant(node.value if isinstance(node, Constant) else UNSET)

    def _name(self, name: str, line: int) -> Node:
        names = self._names
        if stored := names.variable(name, self.flow):
            if stored in self._bound or stored not in names.referents:
                return Variable(self._bound.get(stored, stored))
            return self._by_value(
                Variable(stored), {each: Variable(each) for each in names.referents[stored]}
            )
        declared = names.declared.get(name)
        if (
            declared
            and declared.value
            and name not in self._constants[:MAX_CASES]
            and not self._constants[MAX_CASES:]
        ):
            self._constants.append(name)
            constant = self._translated(declared.value)
            self._constants.pop()
            return constant if isinstance(constant, Constant) else unknown()
        if name in names.items:
            return Constant(names.items[name])
        if place := names.place(name, self.flow):
            return count(place)
        self._unknown_name(name, line)
        return unknown()

    def _unknown_name(self, name: str, line: int) -> None:
        names = self._names
        hint = did_you_mean(
            name, [*names.declared, *self.flow.temporaries, *self.flow.labels, *names.places], SLIP_SCORE
        )
        self._report(
            f"Nothing here is called “{name}”.{hint or ' Declare it with VAR, or check its spelling.'}", line
        )

    def _operation(self, node: Operation) -> Node:
        name, operands = node.operator, node.operands
        if name == TARGET:
            path = literal(operands[0]) or ""
            if not (place := self._names.target_in(node, self.flow)) and path not in ("END", "DONE"):
                self._report(
                    f"There is no knot, stitch or label “{path}”. Write it, or change the name.", node.line
                )
            return Constant(f"-> {place or path}")
        if name == FLOAT:
            return self._translated(operands[0])
        if name == LIST:
            items = [self._name(each.name, node.line) for each in operands if isinstance(each, Variable)]
            lists = [
                each.value for each in items if isinstance(each, Constant) and isinstance(each.value, Members)
            ]
            if len(lists) < len(items):
                return items[0] if len(items) == 1 else unknown()
            every = (each.lists for each in lists)
            return Constant(
                Members(frozenset(i for each in lists for i in each.items), frozenset().union(*every))
            )
        if name in ("and", "or", "not"):
            tests = [self.test(each) for each in operands]
            if name != "not" and any(isinstance(each, Call) for each in nodes_in(tests[1:])):
                # ink works out both sides, whatever the first gives.
                either = operation(
                    "min" if name == "and" else "max", *(operation("not", operation("not", t)) for t in tests)
                )
                return operation(">", either, Constant(0))
            is_flag = name == "not" or all(
                isinstance(t, Operation) and t.operator in _FLAGS for t in operands
            )
            return (
                operation(name, *tests)
                if is_flag
                else operation("not", operation("not", operation(name, *tests)))
            )
        values = [self.value(each) for each in operands]
        if name == "-" and isinstance(values[1], Constant) and not operands[0].text:
            return Constant(-values[1].value) if isinstance(values[1].value, int | float) else unknown()
        if name in ("!=", "!?"):
            return operation("not", operation("==" if name == "!=" else "contains", *values))
        return (
            self._divided(node, values)
            if name == "/"
            else operation("contains" if name == "?" else name, *values)
        )

    def _divided(self, node: Operation, values: list[Node]) -> Node:
        """Whole numbers give a whole number. Where their kind cannot be told, it may be either."""
        exact = operation("/", *values)
        sources = set(self._names.sources_of(node, self.flow))
        if self._names.fractional.isdisjoint(sources):
            return operation("trunc", exact)
        declared = (each.value for name in sources if (each := self._names.declared.get(name)) and each.value)
        is_exact = any(map(_has_a_point, nodes_in([node, *declared])))
        return exact if is_exact else operation("choose", unknown(), exact, operation("trunc", exact))

    def _call(self, node: Call) -> Node:
        names, name = self._names, node.name
        called = names.flows.get(name)
        if name in names.declared and names.declared[name].kind == "EXTERNAL":
            self.externals[name] = None
            return unknown(*map(self.value, node.arguments))
        if called and called.is_function:
            return Call(name, tuple(self.arguments(called, node.arguments)))
        values = [self.value(each) for each in node.arguments]
        operator, size = _BUILT_IN.get(name, ("", -1))
        if size == len(values):
            return operation(operator, *values)
        if name == "TURNS":
            return Variable(TURN)
        if name in ("READ_COUNT", "TURNS_SINCE") and values:
            record = count if name == "READ_COUNT" else since
            if place := names.target_in(node.arguments[0], self.flow):
                return record(place)
            return self._by_value(values[0], {f"-> {place}": record(place) for place in names.named})
        if name == "LIST_RANDOM" and len(values) == 1:
            return operation("either", operation("each alone", *values))
        if name in names.lists:
            empty = Constant(Members(frozenset(), names.lists[name].lists))
            return operation("numbered", empty, values[0]) if values else empty
        if not names.variable(name, self.flow):
            hint = (
                did_you_mean(name, [*names.flows, *_BUILT_IN], SLIP_SCORE)
                or " Write it, or declare it with EXTERNAL."
            )
            self._report(f"There is no function “{name}” that takes these values.{hint}", node.line)
        return Call("", tuple(values), is_needed=True)

    @staticmethod
    def _by_value(key: Node, cases: dict[str, Variable]) -> Node:
        if not 0 < len(cases) <= MAX_CASES:
            return unknown()
        *others, (_, last) = cases.items()
        return _first_of(
            [*((operation("is", key, Constant(name)), each) for name, each in others), (ALWAYS, last)]
        )


def _has_a_point(node: Node) -> bool:
    return (isinstance(node, Operation) and node.operator == FLOAT) or (
        isinstance(node, Call) and node.name == "FLOAT"
    )


def _first_of(cases: Iterable[tuple[Node, Node]]) -> Node:
    """Return the value of the first case whose test passes, or an empty string."""
    if len(listed := list(cases)) > MAX_CASES:
        return unknown(*(part for case in listed for part in case))
    nothing: Node = Constant("")
    return reduce(
        lambda rest, case: case[1] if case[0] is ALWAYS else operation("choose", *case, rest),
        listed[::-1],
        nothing,
    )
