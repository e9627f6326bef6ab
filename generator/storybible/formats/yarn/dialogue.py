"""Compiling the body of a Yarn node: its lines, options, groups and commands."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from storybible.formats.flows.builder import Arm, FlowBuilder, increment, visit_count
from storybible.formats.flows.source_parser import UnparsedLine
from storybible.formats.yarn import syntax
from storybible.formats.yarn.expressions import YarnTranslator
from storybible.formats.yarn.markup import without_markup
from storybible.formats.yarn.syntax import Gate, Statement, YarnCommand, YarnLine, YarnNode
from storybible.story.model import Cue
from storybible.story.script import ir
from storybible.story.script.conditions import all_of, described
from storybible.text.speech import scripted_speaker

MAX_RIVALS = 40
"""In a larger group, no member is taken to be the only one that can run."""

_TARGET = re.compile(r"(?:<<\s*+(?:jump|detour)\s++|\[\[(?:[^\[\]|]*+\|)?)([\w.]++)")
_CODE = re.compile(r"<<.*|\|[^|]*\]\]|\[\[|[{}]|\s#.*")


class GroupMember(NamedTuple):
    """A line or a node of a group. The game picks one member whose test passes."""

    test: ir.Node
    write: Callable[[], None]


class DialogueCompiler:
    def __init__(self, builder: FlowBuilder, translator: YarnTranslator, titles: set[str]) -> None:
        self._builder, self._translator, self._titles = builder, translator, titles
        self.has_game_commands = False
        self.node_tests: dict[YarnNode, ir.Node] = {}

    def write_passage(self, nodes: Sequence[YarnNode]) -> None:
        builder = self._builder
        if nodes[0].when:
            self._one_of(
                [GroupMember(self._when(node), partial(self._member, node)) for node in nodes], nodes[0].line
            )
        else:
            self._statements(nodes[0].body, is_last=True)
        if not builder.cursor.is_terminated:
            self._finish(builder.line)

    def _when(self, node: YarnNode) -> ir.Node:
        gates = (self._translator.test(gate, _counter_of(node)) for gate in node.when)
        self.node_tests[node] = all_of(gates)
        return self.node_tests[node]

    def _member(self, node: YarnNode) -> None:
        builder = self._builder
        builder.file, builder.line = node.file, node.line
        builder.new_paragraph()
        if node.subtitle or any(gate.is_once for gate in node.when):
            builder.add(increment(_counter_of(node)))
        self._statements(node.body, is_last=True)

    def _statements(self, statements: Sequence[Statement], *, is_last: bool) -> None:
        """`is_last` says that nothing follows them in the node."""
        for each in statements:
            is_end = is_last and each is statements[-1]
            match each:
                case YarnLine() if each.gate == Gate():
                    self._say(each)
                case YarnLine():
                    self._gated([(each.gate, partial(self._say, each))], each.line)
                case syntax.Branches():
                    bodies = (
                        (g, partial(self._statements, body, is_last=is_end)) for g, body in each.branches
                    )
                    self._gated(list(bodies), each.line)
                case syntax.LineGroup() if each.lines[0].arrow == "->":
                    self._options(each.lines, is_last=is_end)
                case syntax.LineGroup():
                    members = (
                        self._guarded(k.gate, partial(self._say_all, k, is_last=is_end)) for k in each.lines
                    )
                    self._one_of(list(members), each.lines[0].line)
                case YarnCommand():
                    self._command(each)
                case UnparsedLine():
                    self._unparsed(each)

    def _say(self, line: YarnLine) -> None:
        for part in line.parts:
            if isinstance(part, ir.Node):
                self._builder.add(self._translator.value(part))
        self._builder.write(words := self._words(line), line.line)
        is_fixed = all(isinstance(part, str) for part in line.parts)
        self._builder.say(words if is_fixed else self._label(line) or ir.unknown())
        self._builder.say("\n")
        speaker = scripted_speaker(words) or ""
        is_escaped = any(f"{speaker}\\:" in part for part in line.parts if isinstance(part, str))
        if speaker[:1].isalpha() and "…" not in speaker and not is_escaped:
            end = self._builder.part.prose.length
            self._builder.part.cues.append(Cue(end - len(words) + len(f"{speaker}: "), end, speaker))
        self._builder.end_line()

    def _say_all(self, line: YarnLine, *, is_last: bool) -> None:
        self._say(line)
        self._statements(line.body, is_last=is_last)

    def _words(self, line: YarnLine) -> str:
        text = "".join(
            part if isinstance(part, str) else self._translator.printed(part) for part in line.parts
        )
        return " ".join(without_markup(text).split())

    def _guarded(self, gate: Gate, write: Callable[[], None]) -> GroupMember:
        counter = visit_count(self._builder.new_label())

        def use() -> None:
            if gate.is_once:
                self._builder.add(increment(counter))
            write()

        return GroupMember(self._translator.test(gate, counter), use)

    def _gated(self, branches: Sequence[tuple[Gate, Callable[[], None]]], line: int) -> None:
        self._builder.conditional([Arm(*self._guarded(gate, write)) for gate, write in branches], line)

    def _one_of(self, members: Sequence[GroupMember], line: int) -> None:
        """The game's saliency strategy is not known, so a member certainly runs only if no other can."""
        tests, arms = [member.test for member in members], []
        if is_random := all(test is ir.ALWAYS for test in tests):
            self._builder.add(
                ir.Assign(
                    ir.Variable("_drawn"), ir.operation("random", ir.Constant(1), ir.Constant(len(tests)))
                )
            )
        for number, (test, write) in enumerate(members, 1):
            rivals = tests[number:] if len(tests) <= MAX_RIVALS else [ir.unknown()]
            is_picked: ir.Node = ir.operation(
                "or", ir.operation("not", ir.operation("or", *rivals)), ir.unknown()
            )
            if is_random:
                is_picked = ir.operation("==", ir.Variable("_drawn"), ir.Constant(number))
            run = (
                test if number == len(tests) else ir.Operation("and", (test, is_picked), text=described(test))
            )
            arms.append(Arm(run, write, "chance picks this" if is_random and tests[1:] else described(test)))
        self._builder.conditional(arms, line)

    def _options(self, lines: Sequence[YarnLine], *, is_last: bool) -> None:
        builder, loose = self._builder, []
        for line in lines:
            words = self._words(line)
            choice = ir.Choice(text=words, label=self._label(line), line=line.line)
            test = self._translator.value(line.gate.test) if line.gate.test else ir.ALWAYS
            with builder.option(choice, words, test, builder.new_label(), is_once=line.gate.is_once):
                (builder.write if scripted_speaker(words) else builder.write_label)(words, line.line)
                builder.new_paragraph()
                self._statements(line.body, is_last=is_last)
                loose.append(builder.cursor)
        after = builder.new_label()
        goes_on = not is_last and all(line.gate != Gate() for line in lines)
        if goes_on:
            # With no option left, Yarn goes on to the next line.
            choice = ir.Choice(trigger=ir.Trigger.FALLBACK, line=lines[-1].line)
            with builder.option(choice, "", ir.ALWAYS, builder.new_label(), is_once=False):
                loose.append(builder.cursor)
        builder.stop(ir.Halt.OUT, lines[0].line)
        if not all(cursor.is_terminated for cursor in loose):
            builder.join(loose, after)
            builder.begin(after)

    def _label(self, line: YarnLine) -> ir.Node | None:
        if all(isinstance(part, str) for part in line.parts) or any(
            "[" in p for p in line.parts if isinstance(p, str)
        ):
            for part in line.parts:
                if isinstance(part, ir.Node):
                    self._builder.record_uses(self._translator.value(part))
            return None
        pieces = (
            ir.Constant(without_markup(p)) if isinstance(p, str) else self._translator.value(p)
            for p in line.parts
        )
        return ir.operation("+", ir.Constant(""), *pieces)

    def _command(self, command: YarnCommand) -> None:
        builder, name, line = self._builder, command.name, command.line
        if name in syntax.DECLARATIONS:
            return
        values = [self._translator.value(each) for each in command.values]
        if name == "set":
            target, operator = ir.Variable(command.words[0], line=line), command.words[1]
            builder.add(
                ir.Assign(
                    target, ir.operation(operator, target, *values) if operator else values[0], line=line
                )
            )
        elif name == "detour":
            back = builder.call(values[0] if values else command.words[0], line, stays=True)
            back.if_dropped = [increment(visit_count(builder.part.name))]
        elif name == "jump":
            self._count_the_visit()
            builder.go(values[0] if values else command.words[0], line, unwinds=True)
        elif name == "return":
            self._finish(line)
        elif name == "stop":
            self._count_the_visit()
            builder.stop(ir.Halt.END, line)
        else:
            self.has_game_commands |= not name and command.words[0].partition(" ")[0] != "wait"
            for value in values:
                builder.record_uses(value)

    def _count_the_visit(self) -> None:
        """Yarn counts a visit when the node is left."""
        self._builder.add(increment(visit_count(self._builder.part.name)))

    def _finish(self, line: int) -> None:
        self._count_the_visit()
        self._builder.resume(ir.Halt.DONE, line)

    def _unparsed(self, line: UnparsedLine) -> None:
        builder = self._builder
        builder.write(without_markup(_CODE.sub("", line.text)), line.line)
        builder.end_line()
        titles = filter(self._titles.__contains__, _TARGET.findall(line.text))
        jumps = (partial(self._command, YarnCommand("jump", line.line, (title,))) for title in titles)
        builder.unparsed(jumps, line.line)


def _counter_of(node: YarnNode) -> ir.Variable:
    return visit_count(
        f"{node.title}.{node.subtitle}" if node.subtitle else f"{node.title}/{node.file}:{node.line}"
    )
