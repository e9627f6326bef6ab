"""Writing down a knot, a stitch or a function: its text, its logic, and its weave of choices and gathers."""

import html
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from storybible.formats.flows.writer import Case, Cursor, Writer
from storybible.formats.ink import syntax
from storybible.formats.ink.diverts import Diverts
from storybible.formats.ink.names import Names
from storybible.formats.ink.syntax import (
    Alternatives,
    Condition,
    Flow,
    Gather,
    Item,
    Option,
    Print,
    Text,
)
from storybible.formats.ink.values import Values
from storybible.story.model import VariableUse
from storybible.story.script.conditions import all_of
from storybible.story.script.language import (
    ALWAYS,
    Assign,
    Call,
    Choice,
    Constant,
    Effect,
    Exit,
    Halt,
    If,
    Node,
    Signal,
    Trigger,
    Variable,
    is_story_variable,
    literal,
    nodes_in,
    unknown,
)
from storybible.story.script.values import as_text
from storybible.wording import ordinal

TICK = "#tick"
"""The routine that counts a turn."""

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>")
_ARROW = re.compile(r"->\s*([\w.]+)")
_SYNTAX = re.compile(r"^[\s*+~-]+|->\s*[\w.]*|[{}]")


class Weave:
    def __init__(
        self, writer: Writer, names: Names, values: Values, report: Callable[[str, int], None]
    ) -> None:
        self._writer, self._names, self._values, self._report = writer, names, values, report
        self.diverts = Diverts(writer, names, values)
        self.counts_turns = bool(names.timed) or "TURNS" in names.called

    @property
    def _flow(self) -> Flow:
        return self._values.flow

    def write(self, items: Sequence[Item]) -> None:
        """Choices that no gather follows run out. The cursor is left where the flow itself goes on."""
        loose, _ = self._weave(items)
        cursor = self._writer.cursor
        self._writer.stop_all(loose, Halt.OUT)
        self._writer.cursor = cursor

    def _weave(self, items: Sequence[Item]) -> tuple[list[Cursor], bool]:
        """Return the loose ends, and whether the flow itself has come to choices."""
        writer, at = self._writer, 0
        depth = next((item.depth for item in items if isinstance(item, Option | Gather)), 0)
        loose: list[Cursor] = []
        first: Cursor | None = None
        has_choices = has_deeper_choices = False
        while at < len(items):
            item, end = items[at], at + 1
            if not isinstance(item, Option | Gather):
                self._item(item)
            elif self._flow.is_function and isinstance(item, Option):
                self._report(
                    "A function cannot offer choices. Make it a knot, and use it as a tunnel.", item.line
                )
                self._items([*item.start, *(item.offered or ()), *item.after])
            elif self._flow.is_function:
                pass
            elif item.depth > depth:
                end = _end_of(items, at, depth)
                with writer.nested():
                    inner, has_deeper_choices = self._weave(items[at:end])
                loose += inner
            elif isinstance(item, Option):
                end = _end_of(items, at, depth)
                loose += self._option(item, items[at + 1 : end])
                has_choices = True
            else:
                if not has_choices:
                    loose.append(writer.cursor)
                elif first:
                    writer.stop_all([writer.cursor], Halt.OUT)
                else:
                    first = writer.cursor
                self._gather(item, loose)
                loose, has_choices, has_deeper_choices = [], False, False
            at = end
        if first is None:
            return loose, has_choices or has_deeper_choices
        if has_choices or has_deeper_choices:
            writer.stop_all([writer.cursor], Halt.OUT)
        else:
            loose.append(writer.cursor)
        writer.cursor = first
        return loose, True

    def _gather(self, gather: Gather, loose: list[Cursor]) -> None:
        writer, label = self._writer, self._label(gather.name)
        writer.go_on(loose, label)
        writer.line = gather.line
        writer.begin(label)
        self.diverts.visit(label)

    def _label(self, name: str | None) -> str:
        path = f"{self._flow.name}.{name}".lstrip(".")
        return (
            path
            if name and self._names.places.get(path) is self._flow and path not in self._names.flows
            else self._writer.new_label()
        )

    def _option(self, option: Option, content: Sequence[Item]) -> list[Cursor]:
        writer, values, label = self._writer, self._values, self._label(option.name)
        shown = [*option.start, *(option.offered or ())]
        words = " ".join(self._plain(shown).split())
        is_fallback = not shown and not any(isinstance(item, Text | Print) for item in option.after)
        wording = values.text(shown)
        if any(isinstance(each, Assign | Call) for each in nodes_in([wording])):
            # ink works out a label even where the choice is then not offered.
            writer.add(Assign(Variable("_label"), wording))
            wording = Variable("_label")
        choice = Choice(
            text=words,
            label=wording,
            trigger=Trigger.FALLBACK if is_fallback else Trigger.CLICK,
            captures=self.diverts.captures(),
            line=option.line,
        )
        if self.counts_turns and not is_fallback:
            choice.body.append(Call(TICK))
        test, words = all_of(map(values.test, option.tests)), _cleaned(words).strip()
        is_counted = label in self._names.counted
        with writer.option(choice, words, test, label, is_once=option.is_once, is_counted=is_counted):
            self.diverts.visit(label, counts=False)
            if not any(isinstance(item, Text) and item.text.strip() for item in option.start):
                writer.write_label(words, option.line)
            loose, has_choices = self._weave([*option.start, *option.after, *content])
            if has_choices:
                writer.stop_all([writer.cursor], Halt.OUT)
            loose.append(writer.cursor)
        return loose

    def _items(self, items: Iterable[Item]) -> None:
        for item in items:
            self._item(item)

    def _item(self, item: Item) -> None:
        writer, values = self._writer, self._values
        match item:
            case Text():
                writer.write(_cleaned(item.text), item.line)
            case syntax.LineEnd():
                writer.end_line("\n\n")
            case syntax.Glue():
                writer.glue()
            case syntax.Tag() if not writer.part.prose.length or ":" not in item.text:
                writer.part.tags.append(re.sub(r"\s*:\s*", ":", item.text))
            case Print():
                self._run(values.value(item.value))
                writer.write(_cleaned(self._printed(item.value)), item.value.line)
            case Condition():
                tests = [ALWAYS if test is None else values.test(test) for test, _ in item.branches]
                cases = (
                    Case(test, partial(self.write, b[1]))
                    for test, b in zip(tests, item.branches, strict=True)
                )
                writer.branch_on(cases, item.line)
            case Alternatives():
                self._alternatives(item)
            case syntax.Divert() if self._flow.is_function:
                self._report("A function cannot divert. Make it a knot, and use it as a tunnel.", item.line)
            case syntax.Divert():
                self.diverts.write(item)
            case syntax.Set():
                self._run(values.assignment(item.name, item.operator, item.value, item.line))
            case syntax.Do():
                self._run(values.value(item.value))
            case syntax.Return():
                self._run(Exit("return", item.value and values.value(item.value), line=item.line))
            case syntax.Unread():
                self._unread(item)
            case syntax.InFile():
                writer.file = item.file

    def _run(self, node: Node) -> None:
        self._writer.add(node)
        for branch in node.branches if isinstance(node, If) else ():
            self._writer.note(branch.body[0])
        for call in (
            each for each in nodes_in([node]) if isinstance(each, Call) and each.name in self._names.flows
        ):
            given = zip(self._names.flows[call.name].parameters, map(literal, call.arguments), strict=False)
            changed = (name for parameter, name in given if parameter.is_reference and name)
            self._writer.part.uses += [
                VariableUse(name, call.line, True) for name in filter(is_story_variable, changed)
            ]

    def _alternatives(self, sequence: Alternatives) -> None:
        if not sequence.items:
            return
        steps, tests = self._values.turn_of(sequence)
        for each in steps:
            self._writer.add(each)
        wordings = [f"this is the {ordinal(number)} time here" for number in range(1, len(tests) + 1)]
        if "shuffle" in sequence.kinds:
            wordings = ["chance picks this"] * len(tests)
        elif "cycle" in sequence.kinds:
            wordings = ["it is the turn of this"] * len(tests)
        elif "once" not in sequence.kinds:
            wordings[-1] += ", or a later one"
        writing = (partial(self.write, items) for items in sequence.items)
        self._writer.branch_on(map(Case, tests, writing, wordings), sequence.line)

    def _unread(self, line: syntax.Unread) -> None:
        """Keep its words, and allow for whatever it was meant to do."""
        writer = self._writer
        writer.write(_cleaned(_SYNTAX.sub(" ", line.text)), line.line)
        writer.end_line("\n\n")
        writer.add(Signal(Effect.FORGET))
        writer.add(Signal(Effect.UNDO))
        paths = [path for path in _ARROW.findall(line.text) if self._names.place(path, self._flow)]
        diverts = (syntax.Divert("go", path, (), line.line) for path in paths if not self._flow.is_function)
        cases = [
            Case(unknown(), partial(self.diverts.write, divert), "this line allows") for divert in diverts
        ]
        if cases:
            writer.branch_on(cases, line.line)

    def _printed(self, node: Node) -> str:
        """Return what a value reads as in the prose: itself if it never changes."""
        if isinstance(node, Call):
            called = self._names.flows.get(node.name)
            return "…" * (not called or called.has_text or called.gives_a_value)
        if isinstance(node, Variable) and self._names.variable(node.name, self._flow) in (node.name, None):
            declared = self._names.declared.get(node.name)
            node = declared.value or node if declared and node.name not in self._names.assigned else node
        return (as_text(node.value) if isinstance(node, Constant) else None) or "…"

    def _plain(self, items: Iterable[Item]) -> str:
        """Word a label without playing: what varies is given as its first wording."""

        def words(item: Item) -> str:
            if isinstance(item, Condition | Alternatives):
                forms = (
                    item.items if isinstance(item, Alternatives) else [items for _, items in item.branches]
                )
                return next(filter(None, map(self._plain, forms)), "")
            return (
                item.text
                if isinstance(item, Text)
                else self._printed(item.value)
                if isinstance(item, Print)
                else ""
            )

        return "".join(map(words, items))


def _end_of(items: Sequence[Item], at: int, depth: int) -> int:
    later = range(at + 1, len(items))
    return next(
        (n for n in later if isinstance(i := items[n], Option | Gather) and i.depth <= depth), len(items)
    )


def _cleaned(text: str) -> str:
    """Games show ink's text as HTML, or as something like it."""
    return html.unescape(_MARKUP.sub(lambda tag: " " * tag[0].lower().startswith("<br"), text))
