"""Compiling diverts, tunnels and threads, with their arguments and visit counts."""

from storybible.formats.flows.builder import FlowBuilder, increment, visit_count
from storybible.formats.ink.expressions import InkTranslator, turns_since
from storybible.formats.ink.symbols import InkSymbols
from storybible.formats.ink.syntax import Divert
from storybible.story.script.ir import AMONG, Assign, Constant, Halt, Node, Operation, Variable


class DivertCompiler:
    """Each knot and stitch has two entry blocks.

    The one named after it counts a visit, for a game that starts it. Diverts count at the call site, as only visits
    from outside the knot count, and jump to the second.
    """

    def __init__(self, builder: FlowBuilder, symbols: InkSymbols, translator: InkTranslator) -> None:
        self._builder, self._symbols, self._translator = builder, symbols, translator
        references = (each for flow in symbols.flows.values() for each in flow.references)
        self._has_threads = any(isinstance(each, Divert) and each.kind == "thread" for each in references)
        self._flows_with_choices = symbols.flows_with_choices()

    def write(self, divert: Divert) -> None:
        builder, flow = self._builder, self._translator.flow
        if divert.path in ("END", "DONE") and divert.kind != "thread":
            builder.stop(Halt[divert.path], divert.line)
            return
        variable = self._symbols.variable(divert.path, flow)
        place = None if variable else self._symbols.place(divert.path, flow)
        arguments = self._translator.arguments(self._symbols.flows.get(place or "?"), divert.arguments)
        for number, argument in enumerate(arguments):
            builder.add(Assign(_argument(number), argument, line=divert.line))
        target: Node = Constant(divert.path)
        if place:
            target = Constant(self._enter(place, flow.name))
        elif variable or divert.path in self._symbols.declared:
            target = self._translator.value(Variable(divert.path, text=divert.path, line=divert.line))
            builder.fail_unless(Operation("is divert target", (target,)), divert.line)
            if held := self._symbols.targets_held_by(variable or divert.path):
                target = Operation(AMONG, (target, *map(Constant, held)), text=divert.path)
        if divert.kind == "go":
            builder.go(target, divert.line)
        elif divert.kind == "tunnel":
            builder.call(target, divert.line)
        elif divert.kind == "return":
            builder.resume(Halt.OUT, divert.line, target if divert.path else None)
        else:
            offers = not place or self._symbols.places[place].name in self._flows_with_choices
            builder.thread(target, self._symbols.locals_of(flow), divert.line, offers=offers)

    def begin_flow(self, passage: str) -> None:
        builder, flow = self._builder, self._translator.flow
        builder.begin(passage, is_sequel=False)
        if flow.name:
            builder.go(self._enter(flow.name, None))
            builder.begin(_inner(flow.name), is_sequel=False)
        for number, parameter in enumerate(flow.parameters):
            builder.add(Assign(Variable(self._symbols.local(flow, parameter.name)), _argument(number)))
            builder.add(Assign(_argument(number), Constant(0)))

    def write_indirect_targets(self) -> None:
        """Emit an entry block for each address-taken place in the current flow."""
        builder, flow = self._builder, self._translator.flow
        builder.close()
        for place in (flow.name, *(f"{flow.name}.{label}".lstrip(".") for label in flow.labels)):
            if place in self._symbols.address_taken and f"-> {place}" not in builder.graph.blocks:
                builder.graph.labels.append(f"-> {place}")
                builder.begin(f"-> {place}", is_sequel=False)
                builder.go(self._enter(place, None), flow.line)

    def captures(self) -> tuple[str, ...]:
        """Return the locals that a choice must capture, as a thread's may change before it is taken."""
        return tuple(self._symbols.locals_of(self._translator.flow)) if self._has_threads else ()

    def visit(self, place: str, *, counts: bool = True) -> None:
        if counts and place in self._symbols.counted:
            self._builder.add(increment(visit_count(place)))
        if place in self._symbols.timed:
            self._builder.add(Assign(turns_since(place), Constant(0)))

    def _enter(self, place: str, source: str | None) -> str:
        """Count a visit to each knot and stitch that contains `place` but not `source`, and return its block."""
        home = self._symbols.places[place].name
        for around in dict.fromkeys((home.partition(".")[0], home)):
            if around and (source is None or around not in (source, source.partition(".")[0])):
                self.visit(around)
        return _inner(place) if place in self._symbols.flows else place


def _inner(flow: str) -> str:
    return f"{flow}/"


def _argument(number: int) -> Variable:
    return Variable(f"~{number}")
