"""Writing down diverts, tunnels and threads, with the arguments that they pass and the visits that they count."""

from storybible.formats.flows.writer import Writer, count, step
from storybible.formats.ink.names import Names
from storybible.formats.ink.syntax import Divert
from storybible.formats.ink.values import Values, since
from storybible.story.script.language import AMONG, Assign, Constant, Halt, Node, Operation, Variable


class Diverts:
    """A knot or a stitch has two blocks at its top. The one of its own name counts a visit from outside."""

    def __init__(self, writer: Writer, names: Names, values: Values) -> None:
        self._writer, self._names, self._values = writer, names, values
        mentions = (each for flow in names.flows.values() for each in flow.mentions)
        self._has_threads = any(isinstance(each, Divert) and each.kind == "thread" for each in mentions)
        self._offering = names.offering()

    def write(self, divert: Divert) -> None:
        writer, flow = self._writer, self._values.flow
        if divert.path in ("END", "DONE") and divert.kind != "thread":
            writer.stop(Halt[divert.path], divert.line)
            return
        variable = self._names.variable(divert.path, flow)
        place = None if variable else self._names.place(divert.path, flow)
        arguments = self._values.arguments(self._names.flows.get(place or "?"), divert.arguments)
        for number, argument in enumerate(arguments):
            writer.add(Assign(_argument(number), argument, line=divert.line))
        target: Node = Constant(divert.path)
        if place:
            target = Constant(self._enter(place, flow.name))
        elif variable or divert.path in self._names.declared:
            target = self._values.value(Variable(divert.path, text=divert.path, line=divert.line))
            if held := self._names.targets_held_by(variable or divert.path):
                target = Operation(AMONG, (target, *map(Constant, held)), text=divert.path)
        if divert.kind == "go":
            writer.go(target, divert.line)
        elif divert.kind == "tunnel":
            writer.call(target, divert.line)
        elif divert.kind == "return":
            writer.resume(Halt.OUT, divert.line, target if divert.path else None)
        else:
            offers = not place or self._names.places[place].name in self._offering
            writer.thread(target, self._names.locals_of(flow), divert.line, offers=offers)

    def begin_flow(self, passage: str) -> None:
        writer, flow = self._writer, self._values.flow
        writer.begin(passage, is_sequel=False)
        if flow.name:
            writer.go(self._enter(flow.name, None))
            writer.begin(_inner(flow.name), is_sequel=False)
        for number, parameter in enumerate(flow.parameters):
            writer.add(Assign(Variable(self._names.local(flow, parameter.name)), _argument(number)))
            writer.add(Assign(_argument(number), Constant(0)))

    def write_named_places(self) -> None:
        """Give the flow that is open a block for each of its places that a variable can name."""
        writer, flow = self._writer, self._values.flow
        writer.close()
        for place in (flow.name, *(f"{flow.name}.{label}".lstrip(".") for label in flow.labels)):
            if place in self._names.named and f"-> {place}" not in writer.drafts.blocks:
                writer.drafts.labels.append(f"-> {place}")
                writer.begin(f"-> {place}", is_sequel=False)
                writer.go(self._enter(place, None), flow.line)

    def captures(self) -> tuple[str, ...]:
        """A thread's choice keeps the values that its parameters had."""
        return tuple(self._names.locals_of(self._values.flow)) if self._has_threads else ()

    def visit(self, place: str, *, counts: bool = True) -> None:
        if counts and place in self._names.counted:
            self._writer.add(step(count(place)))
        if place in self._names.timed:
            self._writer.add(Assign(since(place), Constant(0)))

    def _enter(self, place: str, source: str | None) -> str:
        """Count a visit to each knot and stitch round a place that the flow is not in already. Return its block."""
        home = self._names.places[place].name
        for around in dict.fromkeys((home.partition(".")[0], home)):
            if around and (source is None or around not in (source, source.partition(".")[0])):
                self.visit(around)
        return _inner(place) if place in self._names.flows else place


def _inner(flow: str) -> str:
    return f"{flow}/"


def _argument(number: int) -> Variable:
    return Variable(f"~{number}")
