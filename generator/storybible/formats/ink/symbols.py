"""ink's symbol table: name resolution, and a flow-insensitive analysis of where values go."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from storybible.errors import shown_path
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.ink.syntax import FLOAT, TARGET, Declaration, Divert, InkFlow, ParsedInk, SetVariable
from storybible.grouping import grouped
from storybible.story.script.ir import Call, Node, Operation, Variable, lasting, literal, nodes_in
from storybible.story.script.values import InkList, InkListItem
from storybible.story.traversal import walk

_ANYTHING = ""
"""The data-flow source of floats, and of values that cannot be traced."""


class InkSymbols:
    """A place is a knot, a stitch or a label, by its full path.

    Attributes:
        places: The flow that contains each place.
        counted: The places whose visit count is read. `timed` has those that TURNS_SINCE asks about.
        address_taken: The places that are used as values, and so may be the targets of indirect diverts.
        referents: For each `ref` parameter, the variables that it may alias.
        maybe_float: The variables that may hold a float.
    """

    def __init__(self, parsed: ParsedInk) -> None:
        self.findings: list[Finding] = []
        self.flows: dict[str, InkFlow] = {}
        self._copies: Counter[str] = Counter()
        for flow in parsed.flows:
            self._add_flow(flow)
        self.declared = {each.name: each for each in parsed.declarations}
        self.places = {name: flow for name, flow in self.flows.items() if name}
        self._short: dict[str, str] = {}
        for flow in self.flows.values():
            for label in flow.labels:
                self.places.setdefault(path := _joined(flow.name, label), flow)
                self._short.setdefault(_joined(flow.name.partition(".")[0], label), path)
        self.items: dict[str, InkList] = {}
        self.lists = {d.name: self._add_list(d) for d in parsed.declarations if d.kind == "LIST"}
        self.counted: set[str] = set()
        self.timed: dict[str, None] = {}
        self.address_taken: dict[str, None] = {}
        self.called: set[str] = set()
        self.assigned: set[str] = set()
        self._passed: defaultdict[str, list[str]] = defaultdict(list)
        self._flows_to: defaultdict[str, list[str]] = defaultdict(list)
        self._has_indirect_arguments = False
        self._scan_references()
        for flow in (
            self.flows[place]
            for place in self.address_taken
            if place in self.flows and self._has_indirect_arguments
        ):
            self._flows_to[_ANYTHING] += self.locals_of(flow)[: len(flow.parameters)]
        references = {
            self.local(f, p.name) for f in self.flows.values() for p in f.parameters if p.is_reference
        }
        self.referents = {
            name: [each for each in walk([name], self._passed.__getitem__) if each not in references]
            for name in references
        }
        self.assigned.update(each for names in self.referents.values() for each in names)
        self._flows_from = grouped(
            (name, source) for source, names in self._flows_to.items() for name in names
        )
        self.maybe_float = walk([_ANYTHING], self._flows_to.__getitem__).keys()

    def place(self, path: str, flow: InkFlow) -> str | None:
        """Resolve a path in a flow's scope, then in its knot's, then globally."""
        knot, _, stitch = flow.name.partition(".")
        own = [_joined(flow.name, path), _joined(knot, path)] if stitch else [_joined(knot, path)]
        for whole in (*own, path):
            if whole in self.places or whole in self._short:
                return whole if whole in self.places else self._short[whole]
        return None

    def local(self, flow: InkFlow, name: str) -> str:
        return f"~{flow.name}.{name}"

    def variable(self, name: str, flow: InkFlow) -> str | None:
        """Resolve a variable to its name in the script. A local is its flow's alone: a stitch cannot see its knot's."""
        if name in flow.temporaries or any(name == each.name for each in flow.parameters):
            return self.local(flow, name)
        return (
            lasting(name) if name in self.declared and self.declared[name].kind in ("VAR", "LIST") else None
        )

    def locals_of(self, flow: InkFlow) -> list[str]:
        return [
            self.local(flow, name) for name in (*(each.name for each in flow.parameters), *flow.temporaries)
        ]

    def targets_held_by(self, variable: str) -> list[str]:
        """Return the divert targets that a variable may hold. The list is empty if they cannot be traced."""
        sources = walk([variable], lambda name: self._flows_from.get(name, ()))
        return [] if _ANYTHING in sources else [name for name in sources if name.startswith(TARGET)]

    def flows_with_choices(self) -> set[str]:
        """Return the flows from which a choice may be reached, so that a thread into them may offer one."""
        leads_in = grouped(
            (self.places[place].name if (place := self.place(each.path, flow)) else None, flow.name)
            for flow in self.flows.values()
            for each in flow.references
            if isinstance(each, Divert) and each.path not in ("", "DONE", "END")
        )
        roots = [None, *(name for name, flow in self.flows.items() if flow.offers_choices)]
        found = walk(
            roots, lambda name: (*leads_in.get(name, ()), *([name.partition(".")[0]] if name else ()))
        )
        return set(filter(None, found))

    def _add_flow(self, flow: InkFlow) -> None:
        self._copies[name := flow.name] += 1
        flow.name += f" ({self._copies[name]})" * (self._copies[name] > 1)
        if flow.name != name:
            first = self.flows[name]
            problem = (
                f"“{name}” is also the name of the one at {shown_path(first.file)}, line {first.line}, and diverts "
                "lead there."
            )
            self.findings.append(kinds.DUPLICATE_PASSAGE.finding(problem, flow.name, flow.file, flow.line))
        self.flows[flow.name] = flow

    def _add_list(self, declaration: Declaration) -> InkList:
        entries = {
            InkListItem(number, declaration.name, name): is_in for name, number, is_in in declaration.entries
        }
        lists = frozenset([frozenset(entries)])
        for item in entries:
            self.items[f"{item.home}.{item.name}"] = alone = InkList(frozenset([item]), lists)
            self.items.setdefault(item.name, alone)
        return InkList(frozenset(item for item, is_in in entries.items() if is_in), lists)

    def _scan_references(self) -> None:
        asked = set()
        for name, declaration in self.declared.items():
            self._add_data_flow(lasting(name), declaration.value, declaration.home)
        for flow, each in ((home, each) for home in self.flows.values() for each in home.references):
            if isinstance(each, SetVariable):
                self.assigned.add(name := self.variable(each.name, flow) or each.name)
                self._add_data_flow(name, each.value, flow)
            elif isinstance(each, Variable) and not self.variable(each.name, flow):
                self.counted.update(filter(None, [self.place(each.name, flow)]))
            elif isinstance(each, Call) and each.name in ("READ_COUNT", "TURNS_SINCE"):
                place = self.target_in(next(iter(each.arguments), None), flow)
                asked.add((each.name, place))
            elif isinstance(each, Call | Divert):
                self._pass_arguments(each, flow)
            elif isinstance(each, Operation) and (place := self.target_in(each, flow)):
                self.address_taken[place] = None
        for question, place in sorted(asked, key=str):
            places = [place] if place else list(self.address_taken)
            self.counted.update(places if question == "READ_COUNT" else ())
            self.timed |= dict.fromkeys(places if question == "TURNS_SINCE" else ())

    def target_in(self, node: Node | None, flow: InkFlow) -> str | None:
        """Return the place that an expression such as `-> knot` names."""
        if isinstance(node, Operation) and node.operator == TARGET:
            return self.place(literal(node.operands[0]) or "", flow)
        return None

    def _pass_arguments(self, call: Call | Divert, flow: InkFlow) -> None:
        name = call.name if isinstance(call, Call) else self.place(call.path, flow) or ""
        self.called.add(name)
        # The arguments of an indirect divert may reach the parameters of any address-taken knot.
        self._has_indirect_arguments |= not name and isinstance(call, Divert) and bool(call.arguments)
        if not (name and (called := self.flows.get(name))):
            return
        for parameter, argument in zip(called.parameters, call.arguments, strict=False):
            own = self.local(called, parameter.name)
            self._add_data_flow(own, argument, flow)
            given = isinstance(argument, Variable) and self.variable(argument.name, flow)
            if parameter.is_reference and given:
                self._passed[own].append(given)
                self._flows_to[own].append(given)

    def _add_data_flow(self, name: str, value: Node | None, flow: InkFlow) -> None:
        for source in self.sources_of(value, flow) if value else ():
            self._flows_to[source].append(name)

    def sources_of(self, value: Node, flow: InkFlow) -> Iterator[str]:
        """Yield the variables and divert targets that an expression reads. A story's function may return anything."""
        for node in nodes_in([value]):
            if isinstance(node, Variable):
                yield self.variable(node.name, flow) or node.name
            elif isinstance(node, Operation) and node.operator == TARGET:
                yield f"-> {self.target_in(node, flow) or literal(node.operands[0])}"
            elif (isinstance(node, Call) and (node.name in ("FLOAT", "POW") or not node.name.isupper())) or (
                isinstance(node, Operation) and node.operator == FLOAT
            ):
                yield _ANYTHING


def _joined(flow: str, name: str) -> str:
    return f"{flow}.{name}" if flow else name
