"""The state of a translation: dispatch, scopes, and what names refer to."""

import re
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from storybible.formats.twine.javascript import engine_api
from storybible.formats.twine.javascript.engine_api import External
from storybible.formats.twine.javascript.tree_sitter_parser import Syntax, child, parts
from storybible.formats.twine.scan.scanner import AnyScanner
from storybible.formats.twine.scan.snippet import MAX_TEXT_LENGTH, NAME, PLACEHOLDER, Snippet, excerpt
from storybible.story.script import ir
from storybible.story.script.values import FALSE, NOT_A_NUMBER, NULL, TRUE, UNSET, Record, Value, as_text

MAX_DEPTH = 60
LIBRARY_LENGTH = 5000
"""A longer statement is taken for a bundled library, and skipped, unless it names the story engine."""
CONSTANTS: dict[str, Value] = {
    "true": TRUE,
    "false": FALSE,
    "null": NULL,
    "undefined": UNSET,
    "NaN": NOT_A_NUMBER,
}

_DOTTED_NAME = re.compile(rf"(?:{NAME}\.){{0,3}}{NAME}")
_MACRO_BODY = re.compile(r"this\.payload\[0\]\.contents(?:\.trim\(\))?")
_NAMES_THE_ENGINE = re.compile(
    r"\b(?:State|Engine|Macro|Template|[sS]tory|setup|variables|Config|engine|s)\b[.(]"
)

ExpressionHandler = Callable[["JsTranslator", Syntax], ir.Node]
StatementHandler = Callable[["JsTranslator", Syntax], object]


@dataclass
class JsTranslator:
    """Expressions are returned as nodes, and statements are emitted to the scanner's builder.

    Attributes:
        scan_up_to: For a template, scans the markup between its statements as far as an offset.
        is_printed: Whether scanning the markup in strings is left to the caller.
        is_stored: Whether the value goes into a lasting variable, so that any later page may print it.
        is_operand: Whether the current string is an operand of `+`, and so is scanned with the others.
        macros: The names of the macro whose handler is being translated.
    """

    scanner: AnyScanner
    code: Snippet
    expressions: Mapping[str, ExpressionHandler]
    statements: Mapping[str, StatementHandler]
    is_twinescript: bool
    scan_up_to: Callable[[int], None] | None = None
    is_printed: bool = False
    is_stored: bool = False
    is_operand: bool = False
    macros: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.out, self.format = self.scanner.out, self.scanner.dialect.name
        self.functions = self.scanner.story.functions
        self.scope: ChainMap[str, str | External] = ChainMap()
        """For each declared name, its variable's name in the script, or the variable store that it aliases."""
        self._routine: ir.Routine | None = None
        self._depth = 0

    def text(self, syntax: Syntax | None) -> str:
        return self.code.text[syntax.start_byte : syntax.end_byte] if syntax else ""

    def at(self, syntax: Syntax) -> int:
        return self.code.at + syntax.start_byte

    def line(self, syntax: Syntax) -> int:
        return self.out.line(self.at(syntax))

    def snippet(self, syntax: Syntax) -> Snippet:
        return Snippet(self.text(syntax), self.at(syntax))

    def value(self, syntax: Syntax | None) -> ir.Node:
        if syntax is None:
            return ir.Constant(UNSET)
        source = self.code.text[syntax.start_byte : min(syntax.end_byte, syntax.start_byte + MAX_TEXT_LENGTH)]
        node = self.reference(syntax)
        if self.is_engine(node) and _is_only_tested(syntax):
            node = ir.Constant(Record({}))
        return with_source(self.resolve(node), source)

    def assigned_value(self, target: ir.Node, syntax: Syntax | None) -> ir.Node:
        was_stored, self.is_stored = self.is_stored, isinstance(target, ir.Variable) and target.name[0] != "_"
        value, self.is_stored = self.value(syntax), was_stored
        return value

    def reference(self, syntax: Syntax) -> ir.Node:
        """Like `value`, but a name of the engine's or the browser's stays an `External`."""
        if self._depth > MAX_DEPTH:
            return self.opaque(syntax)
        self._depth += 1
        if handler := self.expressions.get(syntax.type):
            node = handler(self, syntax)
        else:
            node = self.opaque(syntax) if syntax.is_error else ir.unknown(*map(self.value, parts(syntax)))
        node.line = node.line or self.line(syntax)
        self._depth -= 1
        return node

    def resolve(self, node: ir.Node) -> ir.Node:
        if not isinstance(node, External):
            return node
        if self.format == "sugarcube" and node.path in engine_api.NAVIGATORS:
            self.out.result.ambient.append(
                ir.Jump(ir.unknown(text=node.path), is_scripted=True, line=node.line)
            )
        # Code that is handed the whole variable store may change any variable.
        return (
            ir.unknown(ir.Signal(ir.Effect.FORGET))
            if self.store_sigil(node)
            else engine_api.value_of(node, self.format)
        )

    def is_engine(self, node: ir.Node | None) -> bool:
        is_named = isinstance(node, External) and node.path in ("SugarCube", *engine_api.SUGARCUBE_OBJECTS)
        return is_named and self.format == "sugarcube"

    def store_sigil(self, node: ir.Node) -> str | None:
        """If this is an object that holds the story's variables, return the prefix of their names."""
        return engine_api.STORES.get(self.format, {}).get(node.path) if isinstance(node, External) else None

    def shown_contents(self, markup: Syntax) -> ir.Node | None:
        """If this markup is the body of the macro that is being defined, return the signals that run it."""
        if not (self.macros and _MACRO_BODY.fullmatch(self.text(markup))):
            return None
        return ir.unknown(*(ir.Signal(ir.Effect.REVEAL, name) for name in self.macros))

    def opaque(self, syntax: Syntax) -> ir.Node:
        """Stand in for code that cannot be translated."""
        return ir.unknown(*self.clobbers(syntax))

    def clobbers(self, syntax: Syntax) -> list[ir.Assign]:
        """Return assignments that read each variable that the code mentions, and make it unknown."""
        changes = []
        for mention in dict.fromkeys(_DOTTED_NAME.findall(self.snippet(syntax).masked())):
            name, *keys = mention.split(".")
            node = self.lookup(name)
            for key in keys:
                node = self.member(node, ir.Constant(key)) if isinstance(node, External) else node
            if isinstance(node, ir.Variable):
                node.line = self.line(syntax)
                changes.append(ir.Assign(node, ir.unknown(ir.Variable(node.name, line=node.line))))
        return changes

    def lookup(self, name: str) -> ir.Node:
        if local := self.scope.get(name):
            return External(local.path) if isinstance(local, External) else ir.Variable(local)
        if self.out.placeholders and PLACEHOLDER.search(name):
            return ir.Operation("any variable") if name[0] == "$" else ir.unknown()
        if name in CONSTANTS:
            return ir.Constant(CONSTANTS[name])
        if self.is_twinescript and name[0] in "$_" and name[1:]:
            return ir.Variable(ir.ARGUMENTS if name == "$args" else name)
        if (
            self.format == "harlowe"
            and re.fullmatch(r"\$[^\W\d_]\w*", name)
            and "script" not in self.out.raw.tags
        ):
            return ir.Variable(name)
        if self.format == "chapbook" and name not in engine_api.CHAPBOOK_GLOBALS:
            # An underscore is only a convention in Chapbook: such a variable lasts like any other.
            return ir.Variable("~" + name if name[0] in "_#@~" else name)
        return External(name)

    def member(self, owner: ir.Node, key: ir.Node) -> ir.Node:
        is_a_story_variable = isinstance(owner, ir.Variable) and ir.is_story_variable(owner.name)
        if self.is_engine(named := External(ir.literal(key) or "")) and not (
            is_a_story_variable or self.store_sigil(owner)
        ):
            return named
        if not isinstance(owner, External):
            return ir.part_of(owner, key)
        sigil = self.store_sigil(owner)
        if (name := as_text(key.value) if isinstance(key, ir.Constant) else None) is None:
            return ir.Operation("any variable", (key,)) if sigil else ir.part_of(self.resolve(owner), key)
        if sigil:
            return ir.Variable(ir.ARGUMENTS if sigil + name == "$args" else sigil + name)
        if owner.path in ("window", "globalThis", "SugarCube") and name:
            return self.lookup(name) if self.format == "chapbook" else External(name)
        return External(f"{owner.path}.{name}")

    def declare(self, name: str) -> ir.Variable:
        if self._routine:
            self._routine.own.append(mangled := f"_@{name}/{self._routine.name}")
        elif (
            self.is_twinescript
            and name[0] in "$_"
            and isinstance(own := self.resolve(self.lookup(name)), ir.Variable)
        ):
            return own
        else:
            mangled = "@" + name
        self.scope[name] = mangled
        return ir.Variable(mangled)

    def declare_pattern(self, pattern: Syntax) -> list[ir.Variable]:
        return [
            self.declare(name) for name in dict.fromkeys(re.findall(NAME, self.snippet(pattern).masked()))
        ]

    def define(self, function: Syntax, name: str | None = None) -> str:
        """Translate a function into a routine, and return the routine's name."""
        routine = ir.Routine(name or self.out.unique_name(), line=self.line(function))
        single, body = child(function, "parameter"), child(function, "body")
        outer = self._routine, self.scope
        self._routine, self.scope = routine, self.scope.new_child()
        routine.parameters = tuple(
            map(self._parameter, [single] if single else parts(child(function, "parameters")))
        )
        with self.out.nested():
            self.out.open_routine(routine, is_anonymous=name is None)
            if body and body.type != "statement_block":
                self.out.emit(ir.Exit("return", self.value(body)))
            else:
                self.block(body)
        self._routine, self.scope = outer
        return routine.name

    def define_methods(self, class_syntax: Syntax) -> ir.Node:
        for method in parts(child(class_syntax, "body")):
            if method.type == "method_definition":
                self.define(method, self.text(child(method, "name")))
        return ir.unknown()

    def _parameter(self, syntax: Syntax) -> str:
        syntax = child(syntax, "pattern") or syntax
        variables = self.declare_pattern(child(syntax, "left") or syntax)
        return variables[0].name if syntax.type == "identifier" else "_@"

    def block(self, syntax: Syntax | None) -> None:
        if syntax and syntax.type in ("program", "statement_block"):
            for statement in parts(syntax):
                self.statement(statement)
            if self.scan_up_to:
                self.scan_up_to(len(self.code.text) if syntax.type == "program" else syntax.end_byte - 1)
        elif syntax:
            self.statement(syntax)

    def statement(self, syntax: Syntax) -> None:
        is_long = syntax.end_byte - syntax.start_byte > LIBRARY_LENGTH
        if self.scan_up_to:
            self.scan_up_to(syntax.start_byte)
        elif is_long and not self.is_twinescript and not _NAMES_THE_ENGINE.search(self.text(syntax)):
            return
        if self._depth > MAX_DEPTH or syntax.is_error:
            self.out.emit(self.opaque(syntax))
        elif handler := self.statements.get(syntax.type):
            self._depth += 1
            with self.out.nested():
                handler(self, syntax)
            self._depth -= 1


def _is_only_tested(syntax: Syntax) -> bool:
    """Whether an expression's value goes no further than `if`, `!`, `typeof`, a comparison or the left of `&&`."""
    if not (parent := syntax.parent):
        return False
    if parent.type == "binary_expression" and (sign := parent.children[1].type) in ("&&", "||", "??"):
        return (sign == "&&" and syntax == parent.children[0]) or _is_only_tested(parent)
    is_a_condition = syntax == child(parent, "condition")
    is_compared = parent.type in ("unary_expression", "binary_expression")
    return (
        is_a_condition
        or is_compared
        or (parent.type == "parenthesized_expression" and _is_only_tested(parent))
    )


def with_source(node: ir.Node, code: str) -> ir.Node:
    """Give a node its source text. If that has placeholders, any text that names their values is better."""
    if not (node.text and PLACEHOLDER.search(code)):
        node.text = excerpt(code)
    return node


def assignment(target: ir.Node, value: ir.Node) -> ir.Node:
    if isinstance(target, ir.Variable):
        return ir.Assign(target, value)
    if isinstance(target, ir.Operation) and target.operator == "any variable":
        return ir.unknown(target, value, ir.Signal(ir.Effect.FORGET))
    return ir.unknown(target, value)
