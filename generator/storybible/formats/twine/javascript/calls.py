"""Handlers for the expressions that can define or call a function, or can call the engine."""

import re
from itertools import islice

from storybible.formats.twine.javascript import engine_api
from storybible.formats.twine.javascript.engine_api import External
from storybible.formats.twine.javascript.translator import ExpressionHandler, JsTranslator, assignment
from storybible.formats.twine.javascript.tree_sitter_parser import FUNCTIONS, Syntax, child, parts
from storybible.formats.twine.scan.lexer import HandlerTable
from storybible.formats.twine.scan.printing import run_silently, write_value
from storybible.formats.twine.scan.snippet import NAME, Snippet
from storybible.story.model import LinkKind
from storybible.story.script import ir

CALLS = HandlerTable[ExpressionHandler]({"class": JsTranslator.define_methods})
MAX_CAPTURED = 30

_VARIABLE_PATH = re.compile(rf"[$_]?{NAME}(?:\.{NAME})*")
_STORY_VARIABLE = re.compile(r"[$_]|s\.|.{0,80}variables")
_OUTLIVES_THE_PAGE = re.compile(r"(?:(?:\$|jQuery)\(\s*['\"]?)?(?:document|window|body)\b|setInterval")


@CALLS.on("assignment_expression")
def _assignment(js: JsTranslator, syntax: Syntax) -> ir.Node:
    left, right = child(syntax, "left"), child(syntax, "right")
    if not left or not right or left.type.endswith("pattern"):
        return js.opaque(syntax)
    place = js.reference(left)
    path = place.path if isinstance(place, External) else ""
    if right.type in FUNCTIONS:
        _assign_function(js, right, path, re.split(r"[^\w$]+", js.text(left).strip("'\"]"))[-1])
        return assignment(js.resolve(place), ir.unknown())
    value = js.assigned_value(target := js.resolve(place), right)
    if path == "Config.passages.start":
        js.out.result.start = ir.literal(value)
    if path == "trail" and isinstance(value, ir.Operation) and value.operands:
        # Chapbook shows the last passage of its trail.
        last = value.operands[-1]
        return _jump(
            js, last.operands[-1] if isinstance(last, ir.Operation) and last.operands else last, syntax
        )
    return assignment(target, value)


def _assign_function(js: JsTranslator, function: Syntax, path: str, name: str) -> None:
    if path == "Config.navigation.override":
        result, call = js.out.temporary(), ir.Call(js.define(function), (ir.Variable(ir.PASSAGE),))
        js.out.result.before += [
            ir.Assign(result, call),
            ir.If([ir.Branch(result, [ir.Jump(result, halts=True)])]),
        ]
        for string in js.snippet(function).strings():
            js.out.record_link(ir.Constant(string.text), LinkKind.JUMP, string.at)
    elif path.startswith((*engine_api.BEFORE_PASSAGE, *engine_api.AFTER_PASSAGE)):
        _add_passage_hook(js, path, js.define(function))
    else:
        js.define(function, name)


def _add_passage_hook(js: JsTranslator, hook: str, routine: str) -> None:
    entries = (("title", ir.PASSAGE), ("name", ir.PASSAGE), ("tags", ir.TAGS))
    passage = ir.operation(
        "record", *(n for key, name in entries for n in (ir.Constant(key), ir.Variable(name)))
    )
    event = ir.operation("record", ir.Constant("passage"), passage, ir.Constant("detail"), ir.unknown())
    script = js.out.result.before if hook.startswith(engine_api.BEFORE_PASSAGE) else js.out.result.after
    script.append(ir.Call(routine, (event if hook[0] == ":" else ir.unknown(),)))


@CALLS.on("object")
def _object(js: JsTranslator, syntax: Syntax) -> ir.Node:
    entries: list[ir.Node] = []
    for entry in parts(syntax):
        key = child(entry, "key") or child(entry, "name") or entry
        value, name = child(entry, "value") or entry, js.text(key).strip("'\"")
        if value.type in FUNCTIONS:
            js.define(value, name)
        is_named = key.type not in ("computed_property_name", "spread_element")
        entries.append(ir.Constant(name) if is_named else ir.unknown(*map(js.value, parts(key))))
        entries.append(ir.unknown() if value.type in (*FUNCTIONS, "spread_element") else js.value(value))
    return ir.operation("record", *entries)


@CALLS.on("function_expression", "arrow_function", "generator_function")
def _escaping_function(js: JsTranslator, syntax: Syntax) -> ir.Node:
    _call_later(js, js.define(syntax), ir.Trigger.OUTSIDE)
    return ir.unknown()


@CALLS.on("call_expression")
def _call(js: JsTranslator, syntax: Syntax) -> ir.Node:
    callee, given = child(syntax, "function"), parts(child(syntax, "arguments"))
    while callee and callee.type == "parenthesized_expression" and parts(callee):
        callee = parts(callee)[0]
    if not callee:
        return ir.unknown()
    if callee.type in FUNCTIONS:
        return ir.Call(js.define(callee), tuple(map(js.value, given)))
    name, owner = js.text(callee), None
    if callee.type == "member_expression" and (receiver := child(callee, "object")):
        name, owner = js.text(child(callee, "property")), js.reference(receiver)
    elif callee.type != "identifier":
        return ir.unknown(js.value(callee), *_arguments(js, given, ""))
    member = js.member(owner, ir.Constant(name)) if isinstance(owner, External) else None
    path = member.path if isinstance(member, External) else name if owner is None else f"?.{name}"
    if result := _engine_call(js, path, given, syntax) or _higher_order_call(js, path, owner, given):
        return result
    arguments = _arguments(js, given, js.text(callee)[:30])
    if owner and (not isinstance(owner, External) or path.startswith(("passage.tags.", "this.args."))):
        return _method_call(js, name, js.resolve(owner), arguments)
    if isinstance(member, ir.Variable):
        js.out.record(member)
    if name in js.functions:
        if owner is None and js.format == "chapbook":
            js.out.record(ir.Variable(name, line=js.line(syntax)))
        return ir.Call(name, arguments)
    if value := engine_api.function_value(path, arguments):
        return value
    if js.is_engine(owner) and path.startswith(("Dialog.", "Story.")):
        return ir.unknown(*arguments)  # These go nowhere, though they may be given a passage's name.
    is_statement = syntax.parent and syntax.parent.type == "expression_statement" and not js.is_printed
    call = ir.Call(name, arguments, is_needed=bool(is_statement) and path.startswith("setup."))
    data = engine_api.value_of(owner, js.format) if isinstance(owner, External) else None
    if isinstance(data, ir.Variable) and data.name != "@setup":
        return engine_api.method_value(name, data, arguments) or ir.operation(
            "last", ir.Assign(data, ir.unknown()), call
        )
    return call


def _method_call(js: JsTranslator, name: str, owner: ir.Node, arguments: tuple[ir.Node, ...]) -> ir.Node:
    if value := engine_api.method_value(name, owner, arguments):
        return value
    if not isinstance(owner, ir.Variable):
        return ir.operation("last", owner, ir.Call(name, arguments))
    change = ir.Assign(owner, engine_api.mutated(name, owner, arguments), in_place=True)
    return ir.unknown(change, ir.Call(name, arguments)) if name in js.functions else ir.unknown(change)


def _engine_call(js: JsTranslator, path: str, given: list[Syntax], syntax: Syntax) -> ir.Node | None:
    """Translate a call to an engine function that has side effects, or return None if it is not one."""
    lowered, first = path.lower(), given[0] if given else None
    if path in ("variables", "temporary") and not given:
        return External(path + "()")
    if lowered in engine_api.UNDOES:
        js.out.result.returns |= "back" in lowered
        return ir.Signal(ir.Effect.UNDO)
    if not first:
        return None
    if lowered in engine_api.JUMPS and ("." in path or js.format == "chapbook"):
        return _jump(js, js.value(first), syntax)
    if lowered in engine_api.INCLUDES or lowered.endswith(".wikipassage"):
        return _include(js, first)
    if lowered in engine_api.INCLUDES_SECOND_ARGUMENT:
        return _include(js, given[:2][-1])
    if lowered in ("story.get", "story.passage", "tale.get"):
        wanted = js.text(child(syntax.parent, "property")) if syntax.parent else ""
        if wanted in ("", "text", "source", "processText", "render"):
            # Outside a dialog, the text may go to an element that is not on the page.
            include = _include(js, first)
            return include if _is_dialog_argument(js, syntax) else ir.operation("and", ir.unknown(), include)
    if path in ("State.getVar", "State.setVar", "engine.state.get", "engine.state.set"):
        variable = _variable_named(js, js.value(first))
        return variable if "get" in path else assignment(variable, js.value(given[-1]))
    if path in ("Object.assign", "_.extend", "_.assign", "_.defaults", "$.extend", "jQuery.extend"):
        return _extend(js, js.reference(first), [js.value(each) for each in given[1:]], path)
    if path in ("Macro.add", "Template.add") and given[1:]:
        return _add_macro(js, first, given[1], ir.MACRO if path == "Macro.add" else "?")
    if (path, js.format) in (("print", "snowman"), ("write", "chapbook")):
        was_printed, js.is_printed = js.is_printed, True
        value, js.is_printed = js.value(first), was_printed
        write_value(js.scanner, js.snippet(first))
        return value
    if path in ("$.wiki", "jQuery.wiki"):
        if markup := js.snippet(first).literal:
            run_silently(js.scanner, Snippet(markup, js.at(first)))
            return ir.unknown()
    elif path.endswith(".wiki"):
        return js.shown_contents(first)
    return None


def _is_dialog_argument(js: JsTranslator, syntax: Syntax) -> bool:
    while syntax.parent and syntax.parent.type in ("member_expression", "call_expression"):
        syntax = syntax.parent
    call = syntax.parent.parent if syntax.parent and syntax.parent.type == "arguments" else None
    return bool(call and js.text(child(call, "function")).startswith("Dialog."))


def _higher_order_call(
    js: JsTranslator, path: str, owner: ir.Node | None, given: list[Syntax]
) -> ir.Node | None:
    """Translate a call that runs its callback at a known time, or return None if it is not one."""
    name = path.rpartition(".")[2]
    if not (callback := next((each for each in given if _is_function(js, each)), None)):
        return None
    if path in ("$", "jQuery") or name == "ready":
        return ir.unknown(ir.Signal(ir.Effect.SETTLE), ir.Call(_routine(js, callback)))
    if path in ("_.each", "_.forEach", "_.map"):
        owner, name = js.value(given[0]), "forEach"
    if name in engine_api.ITERATORS and owner:
        item = ir.Variable("_@" + js.out.unique_name())
        call = ir.Call(
            _routine(js, callback), (ir.unknown(),) * 2 if name == "reduce" else (item, ir.unknown())
        )
        visits_all = name in ("forEach", "map", "filter")
        js.out.record(call)
        js.out.emit(
            ir.ForEach(
                js.resolve(owner),
                item,
                body=[call if visits_all else ir.operation("and", ir.unknown(), call)],
            )
        )
    elif name == "setTimeout":
        _call_later(js, _routine(js, callback), ir.Trigger.TIME)
    elif name == "on" and (event := js.snippet(given[0]).literal or "").startswith(":passage"):
        _add_passage_hook(js, event, _routine(js, callback))
    else:
        return None
    return ir.unknown()


def _arguments(js: JsTranslator, given: list[Syntax], callee: str) -> tuple[ir.Node, ...]:
    """Translate arguments. A function among them may be called at any time, or never."""
    arguments = []
    for argument in given:
        if is_function := _is_function(js, argument):
            with js.out.nested():
                js.out.open(js.out.result.ambient if _OUTLIVES_THE_PAGE.match(callee) else None)
                _call_later(js, _routine(js, argument), ir.Trigger.OUTSIDE)
        arguments.append(ir.unknown() if is_function else js.value(argument))
    return tuple(arguments)


def _is_function(js: JsTranslator, syntax: Syntax) -> bool:
    name = child(syntax, "property") or syntax
    if not name.type.endswith("identifier") or js.text(name) not in js.functions:
        return syntax.type in FUNCTIONS
    return js.text(syntax) not in js.scope and not _STORY_VARIABLE.match(js.text(syntax))


def _routine(js: JsTranslator, function: Syntax) -> str:
    return (
        js.define(function)
        if function.type in FUNCTIONS
        else js.text(child(function, "property") or function)
    )


def _call_later(js: JsTranslator, routine: str, trigger: ir.Trigger) -> None:
    """Offer a call as a choice, which closes over the innermost local variables."""
    declared = islice((name for scope in js.scope.maps for name in reversed([*scope.values()])), MAX_CAPTURED)
    captures = tuple(name for name in declared if isinstance(name, str) and name[0] == "_")
    with js.out.nested():
        js.out.open_choice(
            ir.Choice(trigger=trigger, repeats=trigger is ir.Trigger.OUTSIDE, captures=captures)
        )
        js.out.emit(ir.Call(routine))


def _jump(js: JsTranslator, target: ir.Node, syntax: Syntax) -> ir.Node:
    js.out.record_link(target, LinkKind.JUMP, js.at(syntax))
    return ir.Jump(target, is_scripted=True)


def _include(js: JsTranslator, argument: Syntax) -> ir.Node:
    js.out.record_link(target := js.value(argument), LinkKind.INCLUDE, js.at(argument))
    return ir.Include(target)


def _variable_named(js: JsTranslator, name: ir.Node) -> ir.Node:
    if not _VARIABLE_PATH.fullmatch(path := ir.literal(name) or ""):
        return ir.Operation("any variable", (name,))
    first, *keys = path.split(".")
    prefix = "~" if js.format == "chapbook" and first[0] == "_" else ""
    return ir.Variable(prefix + first, tuple(map(ir.Constant, keys)), line=name.line)


def _extend(js: JsTranslator, owner: ir.Node, sources: list[ir.Node], path: str) -> ir.Node:
    changes: list[ir.Node] = []
    for source in sources:
        is_literal = isinstance(source, ir.Operation) and source.operator == "record"
        entries = (
            source.operands if isinstance(source, ir.Operation) and is_literal else (source, ir.unknown())
        )
        for key, value in zip(entries[::2], entries[1::2], strict=True):
            target = js.resolve(js.member(owner, key))
            target.line = source.line
            if_unset = ir.operation("choose", ir.operation("defined", target), target, value)
            changes.append(assignment(target, if_unset if path == "_.defaults" else value))
    return ir.unknown(*changes)


def _add_macro(js: JsTranslator, names: Syntax, definition: Syntax, prefix: str) -> ir.Node:
    handlers = [definition] if definition.type in FUNCTIONS else []
    for entry in parts(definition) if definition.type == "object" else ():
        value = child(entry, "value") or entry
        handlers += [value] if value.type in FUNCTIONS else []
        if js.text(child(entry, "key")).strip("'\"") == "tags":
            for tag in js.snippet(value).strings():
                js.out.define_alias(ir.MACRO + tag.text)
    outer, js.macros = js.macros, tuple(prefix + name.text for name in js.snippet(names).strings())
    routines = [js.define(handler, js.out.unique_name()) for handler in handlers]
    js.macros = outer
    alias = js.snippet(definition).literal
    for name in js.snippet(names).strings():
        js.out.define_alias(
            prefix + name.text, [ir.MACRO + alias] if alias and prefix == ir.MACRO else routines
        )
    return ir.unknown()
