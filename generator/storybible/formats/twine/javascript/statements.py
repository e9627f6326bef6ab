"""Handlers for JavaScript's statements. One that has none is skipped."""

import re

from storybible.formats.twine.javascript.engine_api import External
from storybible.formats.twine.javascript.translator import JsTranslator, StatementHandler
from storybible.formats.twine.javascript.tree_sitter_parser import FUNCTIONS, Syntax, child, parts
from storybible.formats.twine.scan.lexer import HandlerTable
from storybible.formats.twine.scan.snippet import NAME
from storybible.story.script import ir
from storybible.story.script.values import FALSE

STATEMENTS = HandlerTable[StatementHandler](
    statement_block=JsTranslator.block, class_declaration=JsTranslator.define_methods
)


@STATEMENTS.on("try_statement", "finally_clause", "export_statement", "internal_module")
def _compound(js: JsTranslator, syntax: Syntax) -> None:
    for part in parts(syntax):
        js.statement(part)


@STATEMENTS.on("catch_clause", "labeled_statement")
def _maybe(js: JsTranslator, syntax: Syntax) -> None:
    js.out.open_maybe()
    js.block(child(syntax, "body"))


@STATEMENTS.on("expression_statement")
def _expression(js: JsTranslator, syntax: Syntax) -> None:
    for part in parts(syntax):
        js.out.emit(js.value(part))


@STATEMENTS.on("lexical_declaration", "variable_declaration")
def _declaration(js: JsTranslator, syntax: Syntax) -> None:
    for declarator in parts(syntax):
        left, right = child(declarator, "name"), child(declarator, "value")
        if left and right and right.type in FUNCTIONS:
            js.define(right, js.text(left))
        elif left:
            _bind(js, left, js.reference(right) if right else ir.unknown())


def _bind(js: JsTranslator, left: Syntax, value: ir.Node) -> None:
    if left.type != "identifier":
        # Destructuring: each name gets some part of the value.
        keys = map(ir.Constant, re.findall(NAME, js.text(left)))
        sources = (
            [js.resolve(js.member(value, key)) for key in keys]
            if js.store_sigil(value)
            else [js.resolve(value)]
        )
        for variable in js.declare_pattern(left):
            js.out.emit(
                ir.Assign(
                    variable, ir.operation("part", ir.operation("list", *sources, ir.unknown()), ir.unknown())
                )
            )
    elif isinstance(value, External) and (js.store_sigil(value) or js.is_engine(value)):
        js.scope[js.text(left)] = value
    else:
        js.out.emit(ir.Assign(js.declare(js.text(left)), js.resolve(value)))


@STATEMENTS.on("function_declaration")
def _function(js: JsTranslator, syntax: Syntax) -> None:
    js.define(syntax, js.text(child(syntax, "name")))


@STATEMENTS.on("return_statement", "break_statement", "continue_statement")
def _exit(js: JsTranslator, syntax: Syntax) -> None:
    kind = syntax.type.removesuffix("_statement")
    js.out.emit(ir.Exit(kind, js.value(parts(syntax)[0]) if kind == "return" and parts(syntax) else None))


def _test(js: JsTranslator, statement: Syntax, field: str = "condition") -> ir.Node:
    syntax = child(statement, field)
    if syntax and syntax.type in ("parenthesized_expression", "expression_statement"):
        return js.value(parts(syntax)[0]) if parts(syntax) else ir.ALWAYS
    return js.value(syntax) if syntax and syntax.type != "empty_statement" else ir.ALWAYS


@STATEMENTS.on("if_statement")
def _if(js: JsTranslator, syntax: Syntax) -> None:
    js.out.open_if(_test(js, syntax), js.at(syntax))
    while True:
        js.block(child(syntax, "consequence"))
        js.out.close()
        if not (rest := parts(child(syntax, "alternative"))):
            return
        syntax = rest[0]
        js.out.prose.separate()
        if syntax.type != "if_statement":
            js.out.open_else(js.at(syntax))
            js.block(syntax)
            return
        js.out.open_else(js.at(syntax), _test(js, syntax))


@STATEMENTS.on("switch_statement")
def _switch(js: JsTranslator, syntax: Syntax) -> None:
    """Lower it to a loop that runs once, so that `break` works. A case runs if it or an earlier one has matched."""
    subject, matched, value = js.out.temporary(), js.out.temporary(), _test(js, syntax, "value")
    js.out.emit(ir.Assign(subject, value))
    js.out.emit(ir.Assign(matched, ir.Constant(FALSE)))
    js.out.emit(once := ir.Loop(ir.ALWAYS, step=[ir.Exit("break")]))
    js.out.open(once.body)
    cases = parts(child(syntax, "body"))
    wanted = {case: js.value(label) for case in cases if (label := child(case, "value"))}
    tests = {case: ir.operation("is", subject, node) for case, node in wanted.items()}
    for case in cases:
        test = tests.get(case) or ir.operation("not", ir.operation("or", ir.Constant(FALSE), *tests.values()))
        text = f"{value.text} is {wanted[case].text if case in wanted else 'anything else'}"
        js.out.open_if(ir.Operation("or", (matched, test), text=text), js.at(case))
        js.out.emit(ir.Assign(matched, ir.ALWAYS))
        for statement in case.children_by_field_name("body"):
            js.statement(statement)
        js.out.close()


@STATEMENTS.on("for_statement", "while_statement")
def _loop(js: JsTranslator, syntax: Syntax) -> None:
    start = child(syntax, "initializer")
    if start and start.type.endswith(("declaration", "statement")):
        js.statement(start)
    elif start:
        js.out.emit(js.value(start))
    js.out.emit(loop := ir.Loop(_test(js, syntax)))
    if step := child(syntax, "increment"):
        loop.step.append(js.value(step))
        js.out.record(loop.step[0])
    js.out.open(loop.body)
    js.block(child(syntax, "body"))


@STATEMENTS.on("do_statement")
def _do_while(js: JsTranslator, syntax: Syntax) -> None:
    js.out.emit(loop := ir.Loop(ir.ALWAYS))
    with js.out.nested():
        js.out.open(loop.body)
        js.block(child(syntax, "body"))
    loop.step.append(ir.operation("or", _test(js, syntax), ir.Exit("break")))
    js.out.record(loop.step[0])


@STATEMENTS.on("for_in_statement")
def _for_each(js: JsTranslator, syntax: Syntax) -> None:
    over, left = js.value(child(syntax, "right")), child(syntax, "left")
    variables, unused = js.declare_pattern(left) if left else [], ir.Variable("_@")
    if len(variables) != 1:
        each = ir.ForEach(over, unused, body=[ir.Assign(variable, ir.unknown()) for variable in variables])
    elif js.text(child(syntax, "operator")) == "in":
        each = ir.ForEach(over, unused, key=variables[0])
    else:
        each = ir.ForEach(over, variables[0])
    js.out.emit(each)
    js.out.open(each.body)
    js.block(child(syntax, "body"))
