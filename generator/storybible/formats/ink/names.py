"""What each name in an ink story stands for, and what the story as a whole does with it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from storybible.errors import shown_path
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.ink.syntax import FLOAT, TARGET, Declaration, Divert, Flow, Parsed, Set
from storybible.grouping import grouped
from storybible.story.script.language import Call, Node, Operation, Variable, literal, nodes_in
from storybible.story.script.values import Item, Members
from storybible.story.traversal import walk

_ANYTHING = ""
"""Stands for every source of a number with a point, or of a value that cannot be traced."""


class Names:
    """A place is a knot, a stitch or a label, by its whole path.

    Attributes:
        places: The flow that each place is in.
        counted: The places whose visits are asked about; `timed` has those whose latest visit is.
        named: The places that a variable can name.
        referents: For each `ref` parameter, the variables that it can stand for.
        fractional: The variables and functions that may hold a number with a point.
    """

    def __init__(self, parsed: Parsed) -> None:
        self.findings: list[Finding] = []
        self.flows: dict[str, Flow] = {}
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
        self.items: dict[str, Members] = {}
        self.lists = {d.name: self._add_list(d) for d in parsed.declarations if d.kind == "LIST"}
        self.counted: set[str] = set()
        self.timed: dict[str, None] = {}
        self.named: dict[str, None] = {}
        self.called: set[str] = set()
        self.assigned: set[str] = set()
        self._passed: defaultdict[str, list[str]] = defaultdict(list)
        self._feeds: defaultdict[str, list[str]] = defaultdict(list)
        self._has_loose_arguments = False
        self._survey()
        for flow in (
            self.flows[place] for place in self.named if place in self.flows and self._has_loose_arguments
        ):
            self._feeds[_ANYTHING] += self.locals_of(flow)[: len(flow.parameters)]
        references = {
            self.local(f, p.name) for f in self.flows.values() for p in f.parameters if p.is_reference
        }
        self.referents = {
            name: [each for each in walk([name], self._passed.__getitem__) if each not in references]
            for name in references
        }
        self.assigned.update(each for names in self.referents.values() for each in names)
        self._fed_by = grouped((name, source) for source, names in self._feeds.items() for name in names)
        self.fractional = walk([_ANYTHING], self._feeds.__getitem__).keys()

    def place(self, path: str, flow: Flow) -> str | None:
        """Look for a path in a flow, then in its knot, then in the whole story."""
        knot, _, stitch = flow.name.partition(".")
        own = [_joined(flow.name, path), _joined(knot, path)] if stitch else [_joined(knot, path)]
        for whole in (*own, path):
            if whole in self.places or whole in self._short:
                return whole if whole in self.places else self._short[whole]
        return None

    def local(self, flow: Flow, name: str) -> str:
        return f"~{flow.name}.{name}"

    def variable(self, name: str, flow: Flow) -> str | None:
        """Return the name under which a variable's value is kept."""
        for home in (flow, self.flows.get(flow.name.partition(".")[0], flow)):
            if name in home.temporaries or any(name == each.name for each in home.parameters):
                return self.local(home, name)
        return name if name in self.declared and self.declared[name].kind in ("VAR", "LIST") else None

    def locals_of(self, flow: Flow) -> list[str]:
        return [
            self.local(flow, name) for name in (*(each.name for each in flow.parameters), *flow.temporaries)
        ]

    def targets_held_by(self, variable: str) -> list[str]:
        """Return the values of all the places that a variable can name, or none if that cannot be told."""
        sources = walk([variable], lambda name: self._fed_by.get(name, ()))
        return [] if _ANYTHING in sources else [name for name in sources if name.startswith(TARGET)]

    def offering(self) -> set[str]:
        """Return the flows from which a thread may come to a choice."""
        leads_in = grouped(
            (self.places[place].name if (place := self.place(each.path, flow)) else None, flow.name)
            for flow in self.flows.values()
            for each in flow.mentions
            if isinstance(each, Divert) and each.path not in ("", "DONE", "END")
        )
        roots = [None, *(name for name, flow in self.flows.items() if flow.offers_choices)]
        found = walk(
            roots, lambda name: (*leads_in.get(name, ()), *([name.partition(".")[0]] if name else ()))
        )
        return set(filter(None, found))

    def _add_flow(self, flow: Flow) -> None:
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

    def _add_list(self, declaration: Declaration) -> Members:
        entries = {Item(number, declaration.name, name): is_in for name, number, is_in in declaration.entries}
        lists = frozenset([frozenset(entries)])
        for item in entries:
            self.items[f"{item.home}.{item.name}"] = alone = Members(frozenset([item]), lists)
            self.items.setdefault(item.name, alone)
        return Members(frozenset(item for item, is_in in entries.items() if is_in), lists)

    def _survey(self) -> None:
        asked = set()
        for name, declaration in self.declared.items():
            self._feed(name, declaration.value, declaration.home)
        for flow, each in ((home, each) for home in self.flows.values() for each in home.mentions):
            if isinstance(each, Set):
                self.assigned.add(name := self.variable(each.name, flow) or each.name)
                self._feed(name, each.value, flow)
            elif isinstance(each, Variable) and not self.variable(each.name, flow):
                self.counted.update(filter(None, [self.place(each.name, flow)]))
            elif isinstance(each, Call) and each.name in ("READ_COUNT", "TURNS_SINCE"):
                place = self.target_in(next(iter(each.arguments), None), flow)
                asked.add((each.name, place))
            elif isinstance(each, Call | Divert):
                self._pass_arguments(each, flow)
            elif isinstance(each, Operation) and (place := self.target_in(each, flow)):
                self.named[place] = None
        for question, place in sorted(asked, key=str):
            places = [place] if place else list(self.named)
            self.counted.update(places if question == "READ_COUNT" else ())
            self.timed |= dict.fromkeys(places if question == "TURNS_SINCE" else ())

    def target_in(self, node: Node | None, flow: Flow) -> str | None:
        """Return the place that an expression such as `-> knot` names."""
        is_target = isinstance(node, Operation) and node.operator == TARGET
        return (
            self.place(literal(node.operands[0]) or "", flow)
            if isinstance(node, Operation) and is_target
            else None
        )

    def _pass_arguments(self, call: Call | Divert, flow: Flow) -> None:
        name = call.name if isinstance(call, Call) else self.place(call.path, flow) or ""
        self.called.add(name)
        # What is handed to a knot that a variable names may end up in any such knot's parameters.
        self._has_loose_arguments |= not name and isinstance(call, Divert) and bool(call.arguments)
        if not (name and (called := self.flows.get(name))):
            return
        for parameter, argument in zip(called.parameters, call.arguments, strict=False):
            own = self.local(called, parameter.name)
            self._feed(own, argument, flow)
            given = isinstance(argument, Variable) and self.variable(argument.name, flow)
            if parameter.is_reference and given:
                self._passed[own].append(given)
                self._feeds[own].append(given)

    def _feed(self, name: str, value: Node | None, flow: Flow) -> None:
        for source in self.sources_of(value, flow) if value else ():
            self._feeds[source].append(name)

    def sources_of(self, value: Node, flow: Flow) -> Iterator[str]:
        """Yield the variables and places that a value may come from. A function of the story's may give anything."""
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
