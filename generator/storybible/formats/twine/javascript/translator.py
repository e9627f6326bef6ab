"""JavaScript's statements, which go into the passage's draft as they are read."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from tree_sitter import Node as Syntax

from storybible.formats.twine.code import NAME, STRING, Snippet
from storybible.formats.twine.javascript import engine
from storybible.formats.twine.javascript.calls import FUNCTIONS, Calls
from storybible.formats.twine.javascript.engine import Outside
from storybible.formats.twine.javascript.expressions import MAX_DEPTH, Host
from storybible.formats.twine.javascript.syntax import parse, parts
from storybible.story.script.language import (
    ALWAYS,
    Assign,
    Constant,
    Each,
    Exit,
    Loop,
    Node,
    Operation,
    Routine,
    Variable,
    operation,
    unknown,
)
from storybible.story.script.values import FALSE

LONGEST_READ_UNASKED = 5000
"""A longer statement is taken for a library, and passed over, unless it names the story engine."""

_NAMES_THE_ENGINE = re.compile(
    r"\b(?:State|Engine|Macro|Template|[sS]tory|setup|variables|Config|engine|s)\b[.(]"
)
_DEFINITION = re.compile(
    rf"\bfunction\s+({NAME})|(?<![\w$])({NAME})\s*+(?:[:=]\s*+(?:async\s++)?"
    rf"(?:function\b|(?:\([^()]{{0,200}}+\)|{NAME})\s*+=>)|(?<!\bif)\([^()]{{0,200}}+\)\s*+\{{)"
)
_TEMPLATE = re.compile(
    rf"""(?:Template\.add\(|\bcase)\s*+["']([\w-]++)["']\s*+[,:]\s*+"""
    rf"(?:({STRING})\s*\)|[^;]{{0,300}}?variables\.({NAME}))"
)
_NOT_FUNCTIONS = {"if", "for", "while", "switch", "catch", "function", "with"}


def function_names(code: str) -> set[str]:
    """Find the functions that some code defines. Calls are read before what they call may have been."""
    return {name for match in _DEFINITION.finditer(code) if (name := match[1] or match[2])} - _NOT_FUNCTIONS


def template_texts(script: str, texts: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Find the SugarCube templates that give a plain string, or a variable whose text is known."""
    for name, string, variable in _TEMPLATE.findall(script):
        if text := Snippet(string, 0).literal or texts.get("$" + variable):
            yield "?" + name, text


def expression(
    code: Snippet,
    host: Host,
    *,
    is_twinescript: bool = False,
    is_printed: bool = False,
    is_stored: bool = False,
) -> Node:
    # Without the brackets, an object would be taken for a block.
    translator = Translator(Snippet(f"({code.text}\n)", code.at - 1), host, is_twinescript=is_twinescript)
    translator.is_printed, translator.is_stored = is_printed, is_stored
    root = parse(translator.code.text, is_twinescript=is_twinescript)
    inner = [part for statement in parts(root) for part in parts(statement)]
    node = translator.mentions(root) if root.has_error or len(inner) != 1 else translator.value(inner[0])
    return translator.worded(node, code.text)


def run_script(
    code: Snippet, host: Host, *, is_twinescript: bool = False, between: Callable[[int], None] | None = None
) -> None:
    """Add statements to the draft. A template gives `between`, which scans its text as far as an offset."""
    is_typescript = host.draft.raw.file.suffix.lower() == ".ts"
    translator = Translator(code, host, is_twinescript=is_twinescript)
    translator.between = between
    translator.block(parse(code.text, is_twinescript=is_twinescript, is_typescript=is_typescript))


class Translator(Calls):
    between: Callable[[int], None] | None = None
    _routine_now: Routine | None = None

    def block(self, syntax: Syntax | None) -> None:
        if syntax is None:
            return
        if syntax.type not in ("program", "statement_block"):
            self._statement(syntax)
            return
        for statement in parts(syntax):
            self._statement(statement)
        self._text_up_to(len(self.code.text) if syntax.type == "program" else syntax.end_byte - 1)

    def mentions(self, syntax: Syntax) -> Node:
        """Return an unknown value that reads the variables in a test which cannot be parsed."""
        changes = self.unreadable(syntax)
        reads = (
            (c.value for c in changes.operands if isinstance(c, Assign))
            if isinstance(changes, Operation)
            else ()
        )
        return unknown(*reads)

    def define(self, function: Syntax, name: str | None = None) -> str:
        routine = Routine(name or self.draft.new_name(), line=self.draft.line(self.at(function)))
        given = parts(function.child_by_field_name("parameters"))
        outer, self._routine_now = self._routine_now, routine
        with self._scoped(), self.draft.nested():
            single = function.child_by_field_name("parameter")
            routine.parameters = tuple(self._parameter(each) for each in ([single] if single else given))
            self.draft.open_routine(routine, is_called_by_name=name is not None)
            body = function.child_by_field_name("body")
            if body and body.type != "statement_block":
                self.draft.emit(Exit("return", self.value(body)))
            else:
                self.block(body)
        self._routine_now = outer
        return routine.name

    def _parameter(self, syntax: Syntax) -> str:
        syntax = syntax.child_by_field_name("pattern") or syntax
        names = self._declare_all(syntax.child_by_field_name("left") or syntax)
        return names[0].name if syntax.type == "identifier" else "_@"

    @contextmanager
    def _scoped(self) -> Iterator[None]:
        self.scope = self.scope.new_child()
        yield
        self.scope = self.scope.parents

    def _declare(self, name: str) -> Variable:
        if self._routine_now is None:
            variable = self.settled(self.named(name))
            if isinstance(variable, Variable) and (self.is_twinescript and name[0] in "$_"):
                return variable
            own = "@" + name
        else:
            own = f"_@{name}/{self._routine_now.name}"
            self._routine_now.own.append(own)
        self.scope[name] = Node(text=own)
        return Variable(own)

    def _declare_all(self, pattern: Syntax) -> list[Variable]:
        return [
            self._declare(name) for name in dict.fromkeys(re.findall(NAME, self.snippet(pattern).masked()))
        ]

    def _text_up_to(self, offset: int) -> None:
        if self.between:
            self.between(offset)

    def _statement(self, syntax: Syntax) -> None:
        self._text_up_to(syntax.start_byte)
        is_long = syntax.end_byte - syntax.start_byte > LONGEST_READ_UNASKED and not self.between
        if is_long and not self.is_twinescript and not _NAMES_THE_ENGINE.search(self.text(syntax)):
            return
        if self.depth > MAX_DEPTH:
            self.draft.emit(self.unreadable(syntax))
            return
        self.depth += 1
        with self.draft.nested():
            getattr(self, "_do_" + syntax.type, self._do_other)(syntax)
        self.depth -= 1

    def _do_other(self, syntax: Syntax) -> None:
        if syntax.is_error:
            self.draft.emit(self.unreadable(syntax))
        elif syntax.type == "statement_block":
            self.block(syntax)
        elif syntax.type in ("catch_clause", "labeled_statement"):
            self.draft.open_maybe()
            self.block(syntax.child_by_field_name("body"))
        elif syntax.type in ("try_statement", "finally_clause", "export_statement", "internal_module"):
            for part in parts(syntax):
                self._statement(part)

    def _do_expression_statement(self, syntax: Syntax) -> None:
        for part in parts(syntax):
            self.draft.emit(self.value(part))

    def _do_lexical_declaration(self, syntax: Syntax) -> None:
        for declarator in parts(syntax):
            left, right = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
            if left and right and right.type in FUNCTIONS:
                self.define(right, self.text(left))
            elif left:
                self._bind(left, self.reference(right) if right else unknown())

    _do_variable_declaration = _do_lexical_declaration

    def _bind(self, left: Syntax, value: Node) -> None:
        is_store = isinstance(value, Outside) and engine.store_sigil(value.path, self.host.format)
        if left.type == "identifier" and is_store:
            self.scope[self.text(left)] = value
            return
        if left.type == "identifier":
            self.draft.emit(Assign(self._declare(self.text(left)), self.settled(value)))
            return
        keys = [Constant(name) for name in re.findall(NAME, self.text(left))]
        sources = (
            [self.settled(self.member(value, key)) for key in keys] if is_store else [self.settled(value)]
        )
        for variable in self._declare_all(left):
            self.draft.emit(
                Assign(variable, operation("part", operation("list", *sources, unknown()), unknown()))
            )

    def _do_function_declaration(self, syntax: Syntax) -> None:
        self.define(syntax, self.text(syntax.child_by_field_name("name")))

    def _do_class_declaration(self, syntax: Syntax) -> None:
        self._on_class(syntax)

    def _do_return_statement(self, syntax: Syntax) -> None:
        self.draft.emit(Exit("return", self.value(parts(syntax)[0]) if parts(syntax) else None))

    def _do_break_statement(self, syntax: Syntax) -> None:
        self.draft.emit(Exit(syntax.type.removesuffix("_statement")))

    _do_continue_statement = _do_break_statement

    def _test(self, syntax: Syntax | None) -> Node:
        is_wrapped = syntax and syntax.type in ("parenthesized_expression", "expression_statement")
        inner = (
            parts(syntax) if is_wrapped else [syntax] if syntax and syntax.type != "empty_statement" else []
        )
        return self.value(inner[0]) if inner else ALWAYS

    def _do_if_statement(self, syntax: Syntax) -> None:
        self.draft.open_if(self._test(syntax.child_by_field_name("condition")), self.at(syntax))
        while True:
            self.block(syntax.child_by_field_name("consequence"))
            self.draft.close()
            if not (rest := parts(syntax.child_by_field_name("alternative"))):
                return
            syntax = rest[0]
            self.draft.prose.separate()
            if syntax.type != "if_statement":
                self.draft.open_else(self.at(syntax))
                self.block(syntax)
                return
            self.draft.open_else(self.at(syntax), self._test(syntax.child_by_field_name("condition")))

    def _do_switch_statement(self, syntax: Syntax) -> None:
        """A switch is a loop that goes round once, in which each case runs if it or one before it has matched."""
        subject, matched = Variable("_" + self.draft.new_name()), Variable("_" + self.draft.new_name())
        value = self._test(syntax.child_by_field_name("value"))
        self.draft.emit(Assign(subject, value))
        self.draft.emit(Assign(matched, Constant(FALSE)))
        self.draft.emit(once := Loop(ALWAYS, step=[Exit("break")]))
        self.draft.open(once.body)
        cases = parts(syntax.child_by_field_name("body"))
        wanted = {case: self.value(v) for case in cases if (v := case.child_by_field_name("value"))}
        tests = {case: operation("is", subject, node) for case, node in wanted.items()}
        for case in cases:
            own = tests.get(case) or operation("not", operation("or", Constant(FALSE), *tests.values()))
            text = (
                f"{value.text} is {wanted[case].text}" if case in wanted else f"{value.text} is anything else"
            )
            self.draft.open_if(Operation("or", (matched, own), text=text), self.at(case))
            self.draft.emit(Assign(matched, ALWAYS))
            for statement in case.children_by_field_name("body"):
                self._statement(statement)
            self.draft.close()

    def _do_for_statement(self, syntax: Syntax) -> None:
        if start := syntax.child_by_field_name("initializer"):
            if start.type.endswith(("declaration", "statement")):
                self._statement(start)
            else:
                self.draft.emit(self.value(start))
        loop = Loop(self._test(syntax.child_by_field_name("condition")))
        self.draft.emit(loop)
        if step := syntax.child_by_field_name("increment"):
            loop.step.append(self.value(step))
            self.draft.note(loop.step[0])
        self.draft.open(loop.body)
        self.block(syntax.child_by_field_name("body"))

    _do_while_statement = _do_for_statement

    def _do_do_statement(self, syntax: Syntax) -> None:
        self.draft.emit(loop := Loop(ALWAYS))
        with self.draft.nested():
            self.draft.open(loop.body)
            self.block(syntax.child_by_field_name("body"))
        loop.step.append(operation("or", self._test(syntax.child_by_field_name("condition")), Exit("break")))
        self.draft.note(loop.step[0])

    def _do_for_in_statement(self, syntax: Syntax) -> None:
        over, left = self.value(syntax.child_by_field_name("right")), syntax.child_by_field_name("left")
        names, spare = self._declare_all(left) if left else [], Variable("_@")
        if len(names) != 1:
            each = Each(over, spare, body=[Assign(name, unknown()) for name in names])
        elif self.text(syntax.child_by_field_name("operator")) == "in":
            each = Each(over, spare, names[0])
        else:
            each = Each(over, names[0])
        self.draft.emit(each)
        self.draft.open(each.body)
        self.block(syntax.child_by_field_name("body"))
