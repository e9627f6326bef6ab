"""Writing down a Yarn node: its lines, options, groups and commands."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from storybible.formats.flows.writer import Case, Writer, count, step
from storybible.formats.yarn.markup import without_markup
from storybible.formats.yarn.syntax import (
    Branches,
    Command,
    Gate,
    Group,
    Line,
    Statement,
    Unread,
    YarnNode,
)
from storybible.formats.yarn.values import Values
from storybible.story.script.conditions import all_of, described
from storybible.story.script.language import (
    ALWAYS,
    Assign,
    Choice,
    Constant,
    Effect,
    Halt,
    Node,
    Operation,
    Signal,
    Trigger,
    Variable,
    operation,
    unknown,
)
from storybible.text.speech import scripted_speaker

MAX_RIVALS = 40
"""In a larger group, no member is taken to be the only one that can run."""

_TARGET = re.compile(r"(?:<<\s*+(?:jump|detour)\s++|\[\[(?:[^\[\]|]*+\|)?)([\w.]++)")
_CODE = re.compile(r"<<.*|\|[^|]*\]\]|\[\[|[{}]|\s#.*")


class Member(NamedTuple):
    """One of a group, of which the game picks one that can run."""

    test: Node
    write: Callable[[], None]


class Dialogue:
    def __init__(self, writer: Writer, values: Values, titles: set[str]) -> None:
        self._writer, self._values, self._titles = writer, values, titles
        self.has_game_commands = False
        self.node_tests: dict[YarnNode, Node] = {}

    def write_passage(self, nodes: Sequence[YarnNode]) -> None:
        writer = self._writer
        if nodes[0].when:
            self._one_of(
                [Member(self._when(node), partial(self._member, node)) for node in nodes], nodes[0].line
            )
        else:
            self._statements(nodes[0].body, is_last=True)
        if not writer.cursor.is_closed:
            self._finish(writer.line)

    def _when(self, node: YarnNode) -> Node:
        gates = (self._values.test(gate, _counter_of(node)) for gate in node.when)
        self.node_tests[node] = all_of(gates)
        return self.node_tests[node]

    def _member(self, node: YarnNode) -> None:
        writer = self._writer
        writer.file, writer.line = node.file, node.line
        writer.new_paragraph()
        if node.subtitle or any(gate.is_once for gate in node.when):
            writer.add(step(_counter_of(node)))
        self._statements(node.body, is_last=True)

    def _statements(self, statements: Sequence[Statement], *, is_last: bool) -> None:
        """`is_last` says that nothing is written after them in the node."""
        for each in statements:
            is_end = is_last and each is statements[-1]
            match each:
                case Line() if each.gate == Gate():
                    self._say(each)
                case Line():
                    self._gated([(each.gate, partial(self._say, each))], each.line)
                case Branches():
                    bodies = (
                        (g, partial(self._statements, body, is_last=is_end)) for g, body in each.branches
                    )
                    self._gated(list(bodies), each.line)
                case Group() if each.lines[0].arrow == "->":
                    self._options(each.lines, is_last=is_end)
                case Group():
                    members = (
                        self._behind(k.gate, partial(self._say_all, k, is_last=is_end)) for k in each.lines
                    )
                    self._one_of(list(members), each.lines[0].line)
                case Command():
                    self._command(each)
                case Unread():
                    self._unread(each)

    def _say(self, line: Line) -> None:
        for part in line.parts:
            if isinstance(part, Node):
                self._writer.add(self._values.value(part))
        self._writer.write(words := self._words(line), line.line)
        speaker = scripted_speaker(words) or ""
        is_escaped = any(f"{speaker}\\:" in part for part in line.parts if isinstance(part, str))
        if speaker[:1].isalpha() and "…" not in speaker and not is_escaped:
            self._writer.part.speakers[speaker] = None
        self._writer.end_line()

    def _say_all(self, line: Line, *, is_last: bool) -> None:
        self._say(line)
        self._statements(line.body, is_last=is_last)

    def _words(self, line: Line) -> str:
        text = "".join(part if isinstance(part, str) else self._values.printed(part) for part in line.parts)
        return " ".join(without_markup(text).split())

    def _behind(self, gate: Gate, write: Callable[[], None]) -> Member:
        counter = count(self._writer.new_label())

        def use() -> None:
            if gate.is_once:
                self._writer.add(step(counter))
            write()

        return Member(self._values.test(gate, counter), use)

    def _gated(self, branches: Sequence[tuple[Gate, Callable[[], None]]], line: int) -> None:
        self._writer.branch_on([Case(*self._behind(gate, write)) for gate, write in branches], line)

    def _one_of(self, members: Sequence[Member], line: int) -> None:
        """The game picks by a rule of its own, so a member surely runs only if no other can."""
        tests, cases = [member.test for member in members], []
        if is_lottery := all(test is ALWAYS for test in tests):
            self._writer.add(
                Assign(Variable("_drawn"), operation("random", Constant(1), Constant(len(tests))))
            )
        for number, (test, write) in enumerate(members, 1):
            rivals = tests[number:] if len(tests) <= MAX_RIVALS else [unknown()]
            is_picked: Node = operation("or", operation("not", operation("or", *rivals)), unknown())
            if is_lottery:
                is_picked = operation("==", Variable("_drawn"), Constant(number))
            run = test if number == len(tests) else Operation("and", (test, is_picked), text=described(test))
            cases.append(
                Case(run, write, "chance picks this" if is_lottery and tests[1:] else described(test))
            )
        self._writer.branch_on(cases, line)

    def _options(self, lines: Sequence[Line], *, is_last: bool) -> None:
        writer, loose = self._writer, []
        for line in lines:
            words = self._words(line)
            choice = Choice(text=words, label=self._label(line), line=line.line)
            test = self._values.value(line.gate.test) if line.gate.test else ALWAYS
            with writer.option(choice, words, test, writer.new_label(), is_once=line.gate.is_once):
                (writer.write if scripted_speaker(words) else writer.write_label)(words, line.line)
                writer.new_paragraph()
                self._statements(line.body, is_last=is_last)
                loose.append(writer.cursor)
        after = writer.new_label()
        goes_on = not is_last and all(line.gate != Gate() for line in lines)
        if goes_on:
            # With no option left, Yarn goes on to the next line.
            choice = Choice(trigger=Trigger.FALLBACK, line=lines[-1].line)
            with writer.option(choice, "", ALWAYS, writer.new_label(), is_once=False):
                loose.append(writer.cursor)
        writer.stop(Halt.OUT, lines[0].line)
        if not all(cursor.is_closed for cursor in loose):
            writer.go_on(loose, after)
            writer.begin(after)

    def _label(self, line: Line) -> Node | None:
        if all(isinstance(part, str) for part in line.parts) or any(
            "[" in p for p in line.parts if isinstance(p, str)
        ):
            for part in line.parts:
                if isinstance(part, Node):
                    self._writer.note(self._values.value(part))
            return None
        pieces = (
            Constant(without_markup(p)) if isinstance(p, str) else self._values.value(p) for p in line.parts
        )
        return operation("+", Constant(""), *pieces)

    def _command(self, command: Command) -> None:
        writer, name, line = self._writer, command.name, command.line
        if name in ("declare", "enum", "case", "endenum"):
            return
        values = [self._values.value(each) for each in command.values]
        if name == "set":
            target, operator = Variable(command.words[0], line=line), command.words[1]
            writer.add(
                Assign(target, operation(operator, target, *values) if operator else values[0], line=line)
            )
        elif name == "detour":
            back = writer.call(values[0] if values else command.words[0], line, stays=True)
            back.if_dropped = [step(count(writer.part.name))]
        elif name == "jump":
            self._count_the_visit()
            writer.go(values[0] if values else command.words[0], line, unwinds=True)
        elif name == "return":
            self._finish(line)
        elif name == "stop":
            self._count_the_visit()
            writer.stop(Halt.END, line)
        else:
            self.has_game_commands |= not name and command.words[0].partition(" ")[0] != "wait"
            for value in values:
                writer.note(value)

    def _count_the_visit(self) -> None:
        """Yarn counts a visit when the node is left."""
        self._writer.add(step(count(self._writer.part.name)))

    def _finish(self, line: int) -> None:
        self._count_the_visit()
        self._writer.resume(Halt.DONE, line)

    def _unread(self, line: Unread) -> None:
        """Keep its words, and allow for whatever it was meant to do."""
        writer = self._writer
        writer.write(without_markup(_CODE.sub("", line.text)), line.line)
        writer.end_line()
        writer.add(Signal(Effect.FORGET))
        writer.add(Signal(Effect.UNDO))
        titles = filter(self._titles.__contains__, _TARGET.findall(line.text))
        jumps = (partial(self._command, Command("jump", line.line, (title,))) for title in titles)
        if cases := [Case(unknown(), jump, "this line allows") for jump in jumps]:
            writer.branch_on(cases, line.line)


def _counter_of(node: YarnNode) -> Variable:
    return count(
        f"{node.title}.{node.subtitle}" if node.subtitle else f"{node.title}/{node.file}:{node.line}"
    )
