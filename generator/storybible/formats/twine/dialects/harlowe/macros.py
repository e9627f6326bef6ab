"""What Harlowe's macros do: commands, and the changers that attach to a hook."""

import re
from functools import cached_property

from storybible.formats.twine.code import Snippet, is_sentence, reads_as_prose
from storybible.formats.twine.dialects.harlowe import values
from storybible.formats.twine.dialects.harlowe.expressions import Parser
from storybible.formats.twine.dialects.harlowe.touches import Touches
from storybible.formats.twine.dialects.harlowe.values import as_test
from storybible.formats.twine.dialects.scanner import Scanner
from storybible.story.script.language import (
    ALWAYS,
    EVERY_TEMPORARY,
    MACRO,
    STORYLETS,
    VISITS,
    VISITS_HERE,
    Assign,
    Call,
    Choice,
    Constant,
    Each,
    Effect,
    Exit,
    Node,
    Operation,
    Routine,
    Signal,
    Trigger,
    Variable,
    literal,
    nodes_in,
    operation,
    unknown,
)
from storybible.story.script.values import FALSE, TRUE
from storybible.text.lexicon import word_set

Changer = tuple[str, Snippet, list[Node]]
"""A macro's name, and its arguments as typed and as translated."""

_CONDITIONS = ("if", "unless", "elseif", "else")
_LINKS = ("link", "linkreplace", "linkreveal", "linkappend", "linkrepeat", "linkrerun", "linkrevealgoto")
_CHANGERS = (
    *_CONDITIONS,
    *_LINKS,
    *word_set("event after more live for loop hidden output out replace append prepend"),
)
_TOUCH = re.compile(r"(?:click|mouseover|mouseout)(\w*)")
_PRINTS = {"print", "verbatimprint", "uppercase", "lowercase", "upperfirst", "lowerfirst", "str", "text"}
_MENUS = {"cyclinglink", "seqlink", "sequencelink", "dropdown"}
_LABELLED = {"linkundo", "linkfullscreen", "checkbox"}
_DIALOGS = {"dialog", "alert", "confirm", "prompt"}
_SILENT = word_set("set put move unpack metadata css font macro savegame loadgame track")
_UNDOES = word_set("undo restart reload loadgame")
_COMMANDS = {
    *word_set(
        "set put move unpack display linkgoto goto redirect show hide rerun linkshow storylet linkstorylet"
    ),
    *word_set("either nth cond forgetvisits mockvisits outputdata outdata"),
    *(*_PRINTS, *_MENUS, *_LABELLED, *_UNDOES),
}
"""These do not attach to a hook or a link that happens to come next."""
_BACK = re.compile(r"\b(?:back|return|close)\b", re.I)


class Macros(Scanner):
    changers: list[Changer]
    """What is waiting to attach to the next hook, link or command."""

    @cached_property
    def touches(self) -> Touches:
        return Touches(self.text)

    def write(self, start: int, end: int) -> None:
        super().write(start, end)
        for mark in self.touches.marks_for(self.text[start:end]):
            self.draft.emit(mark)

    def expression(self, code: Snippet, *, is_printed: bool = False) -> Node:
        found = Parser(code, self, is_printed=is_printed).arguments()
        return found[0] if len(found) == 1 else unknown(*found, text=code.text[:100])

    def define_macro(self, name: str, parameters: list[Node], body: Snippet) -> None:
        names = tuple(each.name if isinstance(each, Variable) else "_@" for each in parameters)
        with self.draft.nested():
            self.draft.open_routine(Routine(MACRO + name, names, own=list(names)))
            self.show(body)

    def macro(self, typed: str, code: Snippet, *, has_hook: bool) -> None:
        name, draft = values.normal(typed), self.draft
        touch = _TOUCH.fullmatch(name)
        is_printed = name not in _SILENT and name not in _CONDITIONS and name not in ("for", "loop")
        visits = VISITS + draft.raw.name if name == "storylet" else VISITS_HERE
        arguments = Parser(code, self, is_printed=is_printed, visits=visits).arguments()
        if name in _CHANGERS or (touch and touch[1] not in ("goto", "undo")):
            self.changers.append((name, code, arguments))
            return
        binds = any(isinstance(each, Operation) and each.operator == "bind" for each in arguments)
        if has_hook and not (name in _COMMANDS or touch or binds):
            if typed[0] in "$_":
                draft.emit(values.macro_value(typed, arguments, draft, code.at))
            # A style, after which an (else:) is not shown.
            self.changers.append(("style", code, arguments))
            return
        with draft.nested():
            self.apply_changers()
            if name == "linkstorylet" or "open-storylets" in code.text.lower():
                draft.offers_storylets = True
                draft.emit(Call(STORYLETS))
            self._command(typed, code, arguments)

    def apply_changers(self) -> None:
        changers, self.changers = self.changers, []
        if changers and not any(name in _CONDITIONS for name, _, _ in changers):
            self.draft.end_chain()
        for name, code, arguments in sorted(changers, key=lambda changer: changer[0] not in _CONDITIONS):
            if name in _CONDITIONS:
                self._condition(name, code, arguments[0] if arguments else unknown())
                continue
            for argument in arguments if name not in ("for", "loop") else ():
                self.draft.note(argument)
            if name in _LINKS and arguments and code.arguments():
                self._link(name, code.arguments()[0], arguments)
            elif _TOUCH.fullmatch(name) and code.arguments():
                self._touch(name, code.arguments()[0], None)
            else:
                self._change(name, code, arguments)

    def _condition(self, name: str, code: Snippet, given: Node) -> None:
        test = as_test(given)
        if name in ("if", "unless"):
            self.draft.open_if(test if name == "if" else operation("not", test), code.at)
        else:
            self.draft.prose.separate()
            self.draft.open_else(code.at, ALWAYS if name == "else" else test)

    def _link(self, name: str, written: Snippet, arguments: list[Node]) -> None:
        draft, label = self.draft, self.show_label(written)
        if name == "linkrevealgoto":
            is_named = arguments[1:] and not isinstance(arguments[1], Call | Operation)
            choice = draft.add_choice(arguments[1 if is_named else 0], written.at, label)
        else:
            repeats = name in ("linkrepeat", "linkrerun")
            draft.emit(choice := Choice(text=label, repeats=repeats, line=draft.line(written.at)))
        choice.label = arguments[0] if literal(arguments[0]) is None else None
        draft.open(choice.body, label=label)
        draft.prose.separate()

    def _touch(self, name: str, written: Snippet, target: Node | None) -> None:
        """Make a choice of words or a hook elsewhere on the page, which need not be there."""
        draft, label = self.draft, written.literal or self.touches.label(written.text)
        if target:
            choice = draft.add_choice(target, written.at, written.literal or "")
        else:
            draft.emit(choice := Choice(repeats=name.endswith("rerun"), line=draft.line(written.at)))
        choice.text, choice.needs = label, self.touches.needs(written.literal, written.text)
        if target:
            return
        draft.open(choice.body, label=label)
        draft.prose.separate()

    def _change(self, name: str, code: Snippet, arguments: list[Node]) -> None:
        draft = self.draft
        if name == "event" and arguments:
            draft.open_choice(Choice(trigger=Trigger.TIME, needs=as_test(arguments[0])))
            draft.open_if(as_test(arguments[0]), code.at)
        elif name in ("after", "live", "more"):
            if name == "more":
                draft.open_maybe()
            self.open_timer(repeats=name == "live")
        elif name in ("for", "loop") and arguments:
            self._loop(arguments[0], values.listed(arguments[1:]), code.at)
        elif name in ("replace", "append", "prepend"):
            regions = tuple(argument.text.lower() for argument in code.arguments())
            for region in regions if name == "replace" else ():
                draft.emit(Signal(Effect.REPLACE, region if region.startswith("?") else ""))
            draft.open(region=regions)
            draft.prose.separate()

    def _loop(self, head: Node, items: Node, at: int) -> None:
        item, test = (
            head.operands if isinstance(head, Operation) and head.operator == "where" else (head, None)
        )
        each = Each(items, item if isinstance(item, Variable) else Variable("_@"))
        self.draft.emit(each)
        self.draft.open(each.body, captures=(EVERY_TEMPORARY,))
        if test:
            self.draft.open_if(as_test(test), at)

    def _command(self, typed: str, code: Snippet, arguments: list[Node]) -> None:
        name, draft, written = values.normal(typed), self.draft, code.arguments()
        if name in ("set", "put", "move", "unpack"):
            self._assign(name, arguments)
        elif name == "storylet":
            draft.storylet = as_test(arguments[0]) if arguments else None
            draft.note(operation("list", *arguments))
        elif name.endswith("undo") or name in _UNDOES:
            self._undo(name, code)
        elif name in ("outputdata", "outdata"):
            draft.emit(Exit("return", arguments[0] if arguments else None))
        elif name in ("forgetvisits", "mockvisits"):
            draft.emit(Signal(Effect.FORGET))
        elif (
            written
            and arguments
            and (self._navigate(name, written, arguments) or self._show_hooks(name, written))
        ):
            return
        else:
            self._bind(name, arguments, code.at)
            arguments = [
                each for each in arguments if name == "meter" or not each.text.startswith(("bind", "2bind"))
            ]
            inclusion = values.included(arguments[0], draft, code.at) if arguments else None
            draft.emit(inclusion or values.macro_value(typed, arguments, draft, code.at))
            if written and not inclusion:
                self._print(name, code, written)

    def _assign(self, name: str, arguments: list[Node]) -> None:
        for change in arguments:
            self.draft.emit(change)
            if name == "move" and isinstance(change, Assign):
                moved = next((node for node in nodes_in([change.value]) if isinstance(node, Variable)), None)
                if moved:
                    self.draft.emit(Assign(Variable(moved.name, line=moved.line), unknown()))

    def _undo(self, name: str, code: Snippet) -> None:
        draft = self.draft
        # Undoing is as often a second chance after a bad ending as a way back from a side page.
        draft.returns |= name.endswith("undo") and bool(_BACK.search(code.text or draft.label))
        if name not in _UNDOES:
            first = list(code.strings())[:1]
            label = self.show(first[0]) if first and name == "linkundo" else "Undo"
            draft.open_choice(Choice(text=label, line=draft.line(code.at)))
        draft.emit(Signal(Effect.UNDO))

    def _navigate(self, name: str, written: list[Snippet], arguments: list[Node]) -> bool:
        draft, at = self.draft, written[0].at
        if name in ("goto", "redirect"):
            draft.add_jump(arguments[0], at, halts=True)
        elif name == "display":
            draft.add_include(arguments[0], at)
        elif name == "linkgoto":
            choice = draft.add_choice(arguments[:2][-1], at, self.show_label(written[0]))
            choice.label = arguments[0] if literal(arguments[0]) is None else None
            draft.note(arguments[0])
        elif _TOUCH.fullmatch(name):
            self._touch(name, written[0], arguments[-1])
        else:
            return False
        return True

    def _show_hooks(self, name: str, written: list[Snippet]) -> bool:
        if name not in ("show", "linkshow", "rerun", "hide"):
            return False
        draft = self.draft
        if name == "linkshow":
            draft.open_choice(Choice(text=self.show_label(written[0]), line=draft.line(written[0].at)))
        for hook in (each.text.lower() for each in written[name == "linkshow" :]):
            if name in ("rerun", "hide"):
                draft.emit(Signal(Effect.REPLACE, hook if name == "rerun" else ""))
            if name != "hide":
                draft.emit(Signal(Effect.REVEAL, hook + "!" * (name == "rerun") if hook[0] == "?" else ""))
        return True

    def _bind(self, name: str, arguments: list[Node], at: int) -> None:
        """Let the reader set a variable through a menu, a tick box or a text field."""
        bound = next(
            (a.operands[0] for a in arguments if isinstance(a, Operation) and a.operator == "bind"), None
        )
        if not isinstance(bound, Variable) or name == "meter":
            return
        options = (
            [Constant(FALSE, text="false"), Constant(TRUE, text="true")]
            if name == "checkbox"
            else arguments[1:]
        )
        is_listed = name in (*_MENUS, "checkbox") and all(isinstance(option, Constant) for option in options)
        if not is_listed or not options:
            self.draft.emit(Assign(bound, unknown()))
            return
        with self.draft.nested():
            self.draft.open_maybe(
                unknown() if arguments[0].text.startswith("2") or name == "checkbox" else ALWAYS
            )
            self.draft.emit(Assign(bound, options[0]))
        labelled = [(option, literal(option) or f"{bound.text}: {option.text}") for option in options]
        if name == "cyclinglink" and not arguments[0].text.startswith("2"):
            self.offer_cycle(bound, labelled, at)
            return
        for option, label in labelled:
            self.offer_value(bound, option, label, at)

    def _print(self, name: str, code: Snippet, written: list[Snippet]) -> None:
        if name in _PRINTS:
            self.show_value(written[0])
        elif name in ("either", "nth", *_MENUS):
            self.show_each(list(code.strings()))
        elif name == "cond":
            self.show_each([Snippet(a.literal, a.at) for a in written if a.literal])
        elif name in _LABELLED:
            self.show_each(list(code.strings())[:1])
        elif name.endswith("with"):
            self.draft.prose.separate()
            self.show_value(written[-1])
        elif name not in _SILENT and not name.startswith(("enchant", "change")):
            wanted = reads_as_prose if name in _DIALOGS or name.startswith("$") else is_sentence
            for argument in written:
                if argument.text.startswith("[") or wanted(argument.literal or ""):
                    self.draft.prose.separate()
                    self.show_each([Snippet(argument.literal or argument.text, argument.at)])
