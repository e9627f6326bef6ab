"""Compiling the body of a knot, a stitch or a function: its text, its logic, and its weave of choices and gathers."""

import html
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from storybible.formats.flows.builder import Arm, Cursor, FlowBuilder
from storybible.formats.flows.source_parser import SourceError, UnparsedLine
from storybible.formats.ink import syntax
from storybible.formats.ink.diverts import DivertCompiler
from storybible.formats.ink.expressions import InkTranslator
from storybible.formats.ink.symbols import InkSymbols
from storybible.formats.ink.syntax import InkChoice, InkFlow, Item
from storybible.story.model import VariableUse
from storybible.story.script import ir
from storybible.story.script.conditions import all_of
from storybible.story.script.values import as_text
from storybible.wording import ordinal

TICK = "#tick"
"""The routine that counts a turn."""

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>")
_ARROW = re.compile(r"->\s*([\w.]+)")
_SYNTAX = re.compile(r"^[\s*+~-]+|->\s*[\w.]*|[{}]")


class WeaveCompiler:
    def __init__(
        self,
        builder: FlowBuilder,
        symbols: InkSymbols,
        translator: InkTranslator,
        report: Callable[[SourceError, int], None],
    ) -> None:
        self._builder, self._symbols, self._translator, self._report = builder, symbols, translator, report
        self.diverts = DivertCompiler(builder, symbols, translator)
        self.counts_turns = bool(symbols.timed) or "TURNS" in symbols.called

    @property
    def _flow(self) -> InkFlow:
        return self._translator.flow

    def write(self, items: Sequence[Item]) -> None:
        """Loose ends that no gather collects run out of content. The cursor is left where the main flow goes on."""
        loose, _ = self._weave(items)
        cursor = self._builder.cursor
        self._builder.stop_all(loose, ir.Halt.OUT)
        self._builder.cursor = cursor

    def _weave(self, items: Sequence[Item]) -> tuple[list[Cursor], bool]:
        """Compile one level of weave. Return its loose ends, and whether the main flow has offered choices."""
        builder, at = self._builder, 0
        depth = next((item.depth for item in items if isinstance(item, InkChoice | syntax.Gather)), 0)
        loose: list[Cursor] = []
        first: Cursor | None = None
        has_choices = has_deeper_choices = False
        while at < len(items):
            item, end = items[at], at + 1
            if not isinstance(item, InkChoice | syntax.Gather):
                self._item(item)
            elif self._flow.is_function and isinstance(item, InkChoice):
                self._refuse_in_function("offer choices", item.line)
                self._items([*item.start, *(item.offered or ()), *item.after])
            elif self._flow.is_function:
                pass
            elif item.depth > depth:
                end = _end_of(items, at, depth)
                with builder.nested():
                    inner, has_deeper_choices = self._weave(items[at:end])
                loose += inner
            elif isinstance(item, InkChoice):
                end = _end_of(items, at, depth)
                loose += self._choice(item, items[at + 1 : end])
                has_choices = True
            else:
                if not has_choices:
                    loose.append(builder.cursor)
                elif first:
                    builder.stop_all([builder.cursor], ir.Halt.OUT)
                else:
                    first = builder.cursor
                self._gather(item, loose)
                loose, has_choices, has_deeper_choices = [], False, False
            at = end
        if first is None:
            return loose, has_choices or has_deeper_choices
        if has_choices or has_deeper_choices:
            builder.stop_all([builder.cursor], ir.Halt.OUT)
        else:
            loose.append(builder.cursor)
        builder.cursor = first
        return loose, True

    def _refuse_in_function(self, action: str, line: int) -> None:
        remedy = "Make it a knot, and use it as a tunnel."
        self._report(SourceError(f"A function cannot {action}.", remedy, self._flow.name), line)

    def _gather(self, gather: syntax.Gather, loose: list[Cursor]) -> None:
        builder, label = self._builder, self._label(gather.name)
        builder.join(loose, label)
        builder.line = gather.line
        builder.begin(label)
        self.diverts.visit(label)

    def _label(self, name: str | None) -> str:
        path = f"{self._flow.name}.{name}".lstrip(".")
        return (
            path
            if name and self._symbols.places.get(path) is self._flow and path not in self._symbols.flows
            else self._builder.new_label()
        )

    def _choice(self, option: InkChoice, content: Sequence[Item]) -> list[Cursor]:
        builder, translator, label = self._builder, self._translator, self._label(option.name)
        shown = [*option.start, *(option.offered or ())]
        words = " ".join(self._static_text(shown).split())
        is_fallback = not shown and not any(
            isinstance(item, syntax.Text | syntax.Print) for item in option.after
        )
        wording = translator.text(shown)
        if _has_effects(wording):
            # ink evaluates a label, with its side effects, even if the choice is then not offered.
            builder.add(ir.Assign(ir.Variable("_label"), wording))
            wording = ir.Variable("_label")
        choice = ir.Choice(
            text=words,
            label=wording,
            trigger=ir.Trigger.FALLBACK if is_fallback else ir.Trigger.CLICK,
            captures=self.diverts.captures(),
            line=option.line,
        )
        if self.counts_turns and not is_fallback:
            choice.body.append(ir.Call(TICK))
        test, words = all_of(map(translator.test, option.tests)), _without_html(words).strip()
        is_counted = label in self._symbols.counted
        with builder.option(choice, words, test, label, is_once=option.is_once, is_counted=is_counted):
            self.diverts.visit(label, counts=False)
            if not any(isinstance(item, syntax.Text) and item.text.strip() for item in option.start):
                builder.write_label(words, option.line)
            loose, has_choices = self._weave([*option.start, *option.after, *content])
            if has_choices:
                builder.stop_all([builder.cursor], ir.Halt.OUT)
            loose.append(builder.cursor)
        return loose

    def _items(self, items: Iterable[Item]) -> None:
        for item in items:
            self._item(item)

    def _item(self, item: Item) -> None:
        builder, translator = self._builder, self._translator
        match item:
            case syntax.Text():
                builder.write(text := _without_html(item.text), item.line)
                builder.say(text)
            case syntax.LineEnd():
                builder.say("\n")
                builder.end_line("\n\n")
            case syntax.Glue():
                builder.say(ir.GLUE)
                builder.glue()
            case syntax.InkTag():
                part = builder.part
                part.line_tags.append((part.prose.length - part.prose.is_in_a_line, item.text))
                if not part.prose.length or ":" not in item.text:
                    part.tags.append(re.sub(r"\s*:\s*", ":", item.text))
            case syntax.Print():
                self._print(translator.value(item.value))
                builder.write(_without_html(self._printed(item.value)), item.value.line)
            case syntax.Condition():
                tests = [ir.ALWAYS if test is None else translator.test(test) for test, _ in item.branches]
                arms = (
                    Arm(test, partial(self.write, b[1])) for test, b in zip(tests, item.branches, strict=True)
                )
                builder.conditional(arms, item.line)
            case syntax.Alternatives():
                self._alternatives(item)
            case syntax.Divert() if self._flow.is_function:
                self._refuse_in_function("divert", item.line)
            case syntax.Divert():
                self.diverts.write(item)
            case syntax.SetVariable():
                self._run_line(translator.assignment(item.name, item.operator, item.value, item.line))
            case syntax.Evaluate():
                self._run_line(translator.value(item.value))
            case syntax.Return():
                self._run(ir.Exit("return", item.value and translator.value(item.value), line=item.line))
            case UnparsedLine():
                self._unparsed(item)
            case syntax.InFile():
                builder.file = item.file

    def _print(self, value: ir.Node) -> None:
        if _has_effects(value):
            self._run(ir.Assign(result := ir.Variable("_printed"), value, line=value.line))
            self._builder.say(result)
        else:
            self._run(value)
            self._builder.say(value)

    def _run_line(self, node: ir.Node) -> None:
        """ink ends the line of whatever a function that is called there prints."""
        self._run(node)
        if any(isinstance(each, ir.Call) for each in ir.nodes_in([node])):
            self._builder.say("\n")

    def _run(self, node: ir.Node) -> None:
        self._builder.add(node)
        for branch in node.branches if isinstance(node, ir.If) else ():
            self._builder.record_uses(branch.body[0])
        for call in (
            each
            for each in ir.nodes_in([node])
            if isinstance(each, ir.Call) and each.name in self._symbols.flows
        ):
            given = zip(
                self._symbols.flows[call.name].parameters, map(ir.literal, call.arguments), strict=False
            )
            changed = (name for parameter, name in given if parameter.is_reference and name)
            self._builder.part.uses += [
                VariableUse(ir.shown_path(name), call.line, True)
                for name in filter(ir.is_story_variable, changed)
            ]

    def _alternatives(self, sequence: syntax.Alternatives) -> None:
        if not sequence.items:
            return
        steps, tests = self._translator.sequence_code(sequence)
        for each in steps:
            self._builder.add(each)
        wordings = [f"this is the {ordinal(number)} time here" for number in range(1, len(tests) + 1)]
        if "shuffle" in sequence.kinds:
            wordings = ["chance picks this"] * len(tests)
        elif "cycle" in sequence.kinds:
            wordings = ["it is the turn of this"] * len(tests)
        elif "once" not in sequence.kinds:
            wordings[-1] += ", or a later one"
        writing = (partial(self.write, items) for items in sequence.items)
        self._builder.conditional(map(Arm, tests, writing, wordings), sequence.line)

    def _unparsed(self, line: UnparsedLine) -> None:
        builder = self._builder
        builder.write(_without_html(_SYNTAX.sub(" ", line.text)), line.line)
        builder.end_line("\n\n")
        paths = [path for path in _ARROW.findall(line.text) if self._symbols.place(path, self._flow)]
        diverts = (syntax.Divert("go", path, (), line.line) for path in paths if not self._flow.is_function)
        builder.unparsed([partial(self.diverts.write, divert) for divert in diverts], line.line)

    def _printed(self, node: ir.Node) -> str:
        """Return the prose for a printed value: its text if it is constant, else an ellipsis."""
        if isinstance(node, ir.Call):
            called = self._symbols.flows.get(node.name)
            return "…" * (not called or called.has_text or called.gives_a_value)
        if isinstance(node, ir.Variable) and self._symbols.variable(node.name, self._flow) in (
            ir.lasting(node.name),
            None,
        ):
            declared = self._symbols.declared.get(node.name)
            node = (
                declared.value or node
                if declared and ir.lasting(node.name) not in self._symbols.assigned
                else node
            )
        return (as_text(node.value) if isinstance(node, ir.Constant) else None) or "…"

    def _static_text(self, items: Iterable[Item]) -> str:
        """Return a label's text without running it. Of text that varies, the first form is taken."""

        def words(item: Item) -> str:
            if isinstance(item, syntax.Condition | syntax.Alternatives):
                forms = (
                    item.items
                    if isinstance(item, syntax.Alternatives)
                    else [items for _, items in item.branches]
                )
                return next(filter(None, map(self._static_text, forms)), "")
            if isinstance(item, syntax.Print):
                return self._printed(item.value)
            return item.text if isinstance(item, syntax.Text) else ""

        return "".join(map(words, items))


def _has_effects(expression: ir.Node) -> bool:
    return any(isinstance(each, ir.Assign | ir.Call) for each in ir.nodes_in([expression]))


def _end_of(items: Sequence[Item], at: int, depth: int) -> int:
    later = range(at + 1, len(items))
    return next(
        (n for n in later if isinstance(i := items[n], InkChoice | syntax.Gather) and i.depth <= depth),
        len(items),
    )


def _without_html(text: str) -> str:
    """Games show ink's text as HTML, or as something like it."""
    return html.unescape(_MARKUP.sub(lambda tag: " " * tag[0].lower().startswith("<br"), text))
