"""JavaScript's functions and calls: the story's own, the engine's, and those that we cannot see into."""

import re
from abc import ABC, abstractmethod
from itertools import islice

from tree_sitter import Node as Syntax

from storybible.formats.twine.code import NAME, Snippet
from storybible.formats.twine.javascript import engine
from storybible.formats.twine.javascript.engine import Outside
from storybible.formats.twine.javascript.expressions import Expressions
from storybible.formats.twine.javascript.syntax import parts
from storybible.story.model import LinkKind
from storybible.story.script.language import (
    MACRO,
    PASSAGE,
    TAGS,
    Assign,
    Branch,
    Call,
    Choice,
    Constant,
    Each,
    Effect,
    If,
    Include,
    Jump,
    Node,
    Operation,
    Signal,
    Trigger,
    Variable,
    literal,
    operation,
    unknown,
)

FUNCTIONS = ("function_expression", "function", "arrow_function", "generator_function", "method_definition")
MAX_CAPTURED = 30

_STORY_VARIABLE = re.compile(rf"[$_]?{NAME}(?:\.{NAME})*")
_IN_THE_STORY = re.compile(r"[$_]|s\.|.{0,80}variables")
_WHOLE_PAGE = re.compile(r"(?:(?:\$|jQuery)\(\s*['\"]?)?(?:document|window|body)\b|setInterval")


class Calls(Expressions, ABC):
    @abstractmethod
    def define(self, function: Syntax, name: str | None = None) -> str:
        """Make a routine of a function, and return its name."""

    def _on_assignment_expression(self, syntax: Syntax) -> Node:
        left, right = syntax.child_by_field_name("left"), syntax.child_by_field_name("right")
        if not left or not right or left.type.endswith("pattern"):
            return self.unreadable(syntax)
        place = self.reference(left)
        path = place.path if isinstance(place, Outside) else ""
        if right.type in FUNCTIONS:
            self._assign_function(right, path, re.split(r"[^\w$]+", self.text(left).strip("'\"]"))[-1])
            return self.assignment(self.settled(place), unknown())
        value = self.stored(target := self.settled(place), right)
        if path == "Config.passages.start":
            self.draft.start = literal(value)
        if path == "trail" and isinstance(value, Operation) and value.operands:
            last = value.operands[-1]
            return self._jump(
                last.operands[-1] if isinstance(last, Operation) and last.operands else last, syntax
            )
        return self.assignment(target, value)

    def _assign_function(self, function: Syntax, path: str, name: str) -> None:
        if path == "Config.navigation.override":
            result = Variable("_" + self.draft.new_name())
            call = Call(self.define(function), (Variable(PASSAGE),))
            self.draft.before += [Assign(result, call), If([Branch(result, [Jump(result, halts=True)])])]
            for string in self.snippet(function).strings():
                self.draft.link(Constant(string.text), LinkKind.JUMP, string.at)
        elif path.startswith((*engine.AHEAD_OF_PASSAGES, *engine.BEHIND_PASSAGES)):
            self._for_every_passage(path, self.define(function))
        else:
            self.define(function, name)

    def _for_every_passage(self, moment: str, routine: str) -> None:
        entries = (("title", PASSAGE), ("name", PASSAGE), ("tags", TAGS))
        passage = operation("record", *(n for key, name in entries for n in (Constant(key), Variable(name))))
        event = operation("record", Constant("passage"), passage, Constant("detail"), unknown())
        script = self.draft.before if moment.startswith(engine.AHEAD_OF_PASSAGES) else self.draft.after
        script.append(Call(routine, (event if moment[0] == ":" else unknown(),)))

    def _on_object(self, syntax: Syntax) -> Node:
        entries: list[Node] = []
        for entry in parts(syntax):
            key = entry.child_by_field_name("key") or entry.child_by_field_name("name") or entry
            value, name = entry.child_by_field_name("value") or entry, self.text(key).strip("'\"")
            if value.type in FUNCTIONS:
                self.define(value, name)
            is_named = key.type not in ("computed_property_name", "spread_element")
            entries.append(Constant(name) if is_named else unknown(*map(self.value, parts(key))))
            entries.append(unknown() if value.type in (*FUNCTIONS, "spread_element") else self.value(value))
        return operation("record", *entries)

    def _on_function_expression(self, syntax: Syntax) -> Node:
        self._later(self.define(syntax), Trigger.OUTSIDE)
        return unknown()

    _on_arrow_function = _on_generator_function = _on_function_expression

    def _on_class(self, syntax: Syntax) -> Node:
        for method in parts(syntax.child_by_field_name("body")):
            if method.type == "method_definition":
                self.define(method, self.text(method.child_by_field_name("name")))
        return unknown()

    def _on_call_expression(self, syntax: Syntax) -> Node:
        function, given = (
            syntax.child_by_field_name("function"),
            parts(syntax.child_by_field_name("arguments")),
        )
        while function and function.type == "parenthesized_expression" and parts(function):
            function = parts(function)[0]
        if not function:
            return unknown()
        if function.type in FUNCTIONS:
            return Call(self.define(function), tuple(map(self.value, given)))
        name, owner = self.text(function), None
        if function.type == "member_expression" and (whose := function.child_by_field_name("object")):
            name, owner = self.text(function.child_by_field_name("property")), self.reference(whose)
        elif function.type != "identifier":
            return unknown(self.value(function), *self._handed_over(given, ""))
        named = self.member(owner, Constant(name)) if isinstance(owner, Outside) else None
        path = named.path if isinstance(named, Outside) else name if owner is None else f"?.{name}"
        result = self._engine_call(path, given, syntax) or self._call_with_function(
            path, owner, given, function
        )
        if result:
            return result
        arguments = self._handed_over(given, self.text(function)[:30])
        if owner and (not isinstance(owner, Outside) or path.startswith(("passage.tags.", "this.args."))):
            return self._method(name, self.settled(owner), arguments)
        if isinstance(named, Variable):
            self.draft.note(named)
        if name in self.host.functions:
            if owner is None and self.host.format == "chapbook":
                self.draft.note(Variable(name, line=self.draft.line(self.at(syntax))))
            return Call(name, arguments)
        if known := engine.built_in(path, arguments):
            return known
        is_statement = (
            bool(syntax.parent and syntax.parent.type == "expression_statement") and not self.is_printed
        )
        call = Call(name, arguments, is_needed=is_statement and path.startswith("setup."))
        data = engine.outside_value(owner, self.host.format) if isinstance(owner, Outside) else None
        if isinstance(data, Variable) and data.name != "@setup":
            return engine.method_value(name, data, arguments) or operation(
                "last", Assign(data, unknown()), call
            )
        return call

    def _method(self, name: str, owner: Node, arguments: tuple[Node, ...]) -> Node:
        if value := engine.method_value(name, owner, arguments):
            return value
        if not isinstance(owner, Variable):
            return operation("last", owner, Call(name, arguments))
        change = Assign(owner, engine.method_result(name, owner, arguments), in_place=True)
        return unknown(change, Call(name, arguments)) if name in self.host.functions else unknown(change)

    def _engine_call(self, path: str, given: list[Syntax], syntax: Syntax) -> Node | None:
        lowered, first = path.lower(), given[0] if given else None
        if path in ("variables", "temporary") and not given:
            return Outside(path + "()")
        if lowered in engine.UNDOES:
            self.draft.returns |= "back" in lowered
            return Signal(Effect.UNDO)
        if not first:
            return None
        if lowered in engine.JUMPS and ("." in path or self.host.format == "chapbook"):
            return self._jump(self.value(first), syntax)
        if lowered in engine.INCLUDES or lowered.endswith(".wikipassage"):
            return self._include(first)
        if lowered in engine.INCLUDES_SECOND:
            return self._include(given[:2][-1])
        if lowered in ("story.get", "story.passage", "tale.get"):
            asked = self.text(syntax.parent.child_by_field_name("property")) if syntax.parent else ""
            if asked in ("", "text", "source", "processText", "render"):
                inclusion = self._include(first)
                return inclusion if self._is_for_a_dialog(syntax) else operation("and", unknown(), inclusion)
        if path in ("State.getVar", "State.setVar", "engine.state.get", "engine.state.set"):
            variable = self._variable_called(self.value(first))
            return variable if "get" in path else self.assignment(variable, self.value(given[-1]))
        if path in ("Object.assign", "_.extend", "_.assign", "_.defaults", "$.extend", "jQuery.extend"):
            return self._extend(self.reference(first), [self.value(each) for each in given[1:]], path)
        if path in ("Macro.add", "Template.add") and given[1:]:
            return self._add_macro(first, given[1], path)
        if (path, self.host.format) in (("print", "snowman"), ("write", "chapbook")):
            was_printed, self.is_printed = self.is_printed, True
            value, self.is_printed = self.value(first), was_printed
            self.host.show_value(self.snippet(first))
            return value
        if path in ("$.wiki", "jQuery.wiki") and (markup := self.snippet(first).literal):
            self.host.run_markup(Snippet(markup, self.at(first)))
            return unknown()
        return None

    def _is_for_a_dialog(self, syntax: Syntax) -> bool:
        """Text that is put anywhere else may go to an element that is not on the page."""
        while syntax.parent and syntax.parent.type in ("member_expression", "call_expression"):
            syntax = syntax.parent
        call = syntax.parent.parent if syntax.parent and syntax.parent.type == "arguments" else None
        return bool(call and self.text(call.child_by_field_name("function")).startswith("Dialog."))

    def _call_with_function(
        self, path: str, owner: Node | None, given: list[Syntax], callee: Syntax
    ) -> Node | None:
        """Translate a call whose whole point is to run the function that it is given."""
        name = path.rpartition(".")[2]
        function = next((each for each in given if self._is_function(each)), None)
        if function is None:
            return None
        if path in ("$", "jQuery") or name == "ready":
            return unknown(Signal(Effect.SETTLE), Call(self._routine(function)))
        if path in ("_.each", "_.forEach", "_.map"):
            owner, name = self.value(given[0]), "forEach"
        if name in engine.GOES_THROUGH and owner:
            item = Variable("_@" + self.draft.new_name())
            call: Node = Call(
                self._routine(function), (unknown(),) * 2 if name == "reduce" else (item, unknown())
            )
            body = [call if name in ("forEach", "map", "filter") else operation("and", unknown(), call)]
            self.draft.note(call)
            self.draft.emit(Each(self.settled(owner), item, body=body))
        elif name == "setTimeout":
            self._later(self._routine(function), Trigger.TIME)
        elif name == "on" and (event := self.snippet(given[0]).literal or "").startswith(":passage"):
            self._for_every_passage(event, self._routine(function))
        else:
            return None
        return unknown()

    def _handed_over(self, given: list[Syntax], callee: str) -> tuple[Node, ...]:
        """Translate arguments. A function among them may be called at any time, or never."""
        arguments = []
        for argument in given:
            if self._is_function(argument):
                with self.draft.nested():
                    self.draft.open(self.draft.ambient if _WHOLE_PAGE.match(callee) else None)
                    self._later(self._routine(argument), Trigger.OUTSIDE)
            arguments.append(unknown() if self._is_function(argument) else self.value(argument))
        return tuple(arguments)

    def _is_function(self, syntax: Syntax) -> bool:
        name = syntax.child_by_field_name("property") or syntax
        if not name.type.endswith("identifier") or self.text(name) not in self.host.functions:
            return syntax.type in FUNCTIONS
        return self.text(syntax) not in self.scope and not _IN_THE_STORY.match(self.text(syntax))

    def _routine(self, function: Syntax) -> str:
        if function.type in FUNCTIONS:
            return self.define(function)
        return self.text(function.child_by_field_name("property") or function)

    def _later(self, routine: str, trigger: Trigger) -> None:
        inner_first = (
            node for scope in self.scope.maps for node in list(scope.values())[: -MAX_CAPTURED - 1 : -1]
        )
        captures = tuple(node.text for node in islice(inner_first, MAX_CAPTURED) if node.text[:1] == "_")
        with self.draft.nested():
            self.draft.open_choice(
                Choice(trigger=trigger, repeats=trigger is Trigger.OUTSIDE, captures=captures)
            )
            self.draft.emit(Call(routine))

    def _jump(self, target: Node, syntax: Syntax) -> Node:
        self.draft.link(target, LinkKind.JUMP, self.at(syntax))
        return Jump(target, is_scripted=True)

    def _include(self, argument: Syntax) -> Node:
        target = self.value(argument)
        self.draft.link(target, LinkKind.INCLUDE, self.at(argument))
        return Include(target)

    def _variable_called(self, name: Node) -> Node:
        if not _STORY_VARIABLE.fullmatch(path := literal(name) or ""):
            return Operation("any variable", (name,))
        first, *keys = path.split(".")
        is_own = self.host.format == "chapbook" and first[0] == "_"
        return Variable("~" * is_own + first, tuple(map(Constant, keys)), line=name.line)

    def _extend(self, whole: Node, sources: list[Node], path: str) -> Node:
        changes: list[Node] = []
        for source in sources:
            is_written_out = isinstance(source, Operation) and source.operator == "record"
            entries = (
                source.operands if isinstance(source, Operation) and is_written_out else (source, unknown())
            )
            for key, value in zip(entries[::2], entries[1::2], strict=True):
                target = self.settled(self.member(whole, key))
                target.line = source.line
                kept = operation("choose", operation("defined", target), target, value)
                changes.append(self.assignment(target, kept if path == "_.defaults" else value))
        return unknown(*changes)

    def _add_macro(self, names: Syntax, definition: Syntax, path: str) -> Node:
        handlers = [definition] if definition.type in FUNCTIONS else []
        for entry in parts(definition) if definition.type == "object" else ():
            value = entry.child_by_field_name("value") or entry
            handlers += [value] if value.type in FUNCTIONS else []
            if self.text(entry.child_by_field_name("key")).strip("'\"") == "tags":
                for tag in self.snippet(value).strings():
                    self.draft.declare(MACRO + tag.text)
        routines = [self.define(handler, self.draft.new_name()) for handler in handlers]
        alias = self.snippet(definition).literal
        for name in self.snippet(names).strings():
            calls = [MACRO + alias] if alias and path == "Macro.add" else routines
            self.draft.declare((MACRO if path == "Macro.add" else "?") + name.text, calls)
        return unknown()
