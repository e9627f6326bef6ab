"""What Harlowe's macros do.

A command acts where it stands. A changer waits in `HarloweState.changers` for the hook, link or command that it
attaches to, and then opens a block round that. To add a macro, register a handler in `COMMANDS` or `CHANGERS`,
under its name in lower case without hyphens. Any other macro is taken for a style if a hook follows it, and is
otherwise evaluated as an expression.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from storybible.formats.twine.dialects.harlowe.click_targets import ClickTargets
from storybible.formats.twine.dialects.harlowe.operations import (
    as_test,
    is_operation,
    list_of,
    macro_value,
    normalized,
)
from storybible.formats.twine.dialects.harlowe.parser import HarloweParser
from storybible.formats.twine.markup.inputs import offer_cycle, offer_menu
from storybible.formats.twine.scan.lexer import HandlerTable
from storybible.formats.twine.scan.printing import write_alternatives, write_label, write_value
from storybible.formats.twine.scan.scanner import PassageScanner
from storybible.formats.twine.scan.snippet import Snippet, is_sentence, reads_as_prose
from storybible.story.script import ir
from storybible.story.script.values import FALSE, TRUE
from storybible.text.lexicon import word_set

_CONDITIONS = ("if", "unless", "elseif", "else")
_LOOPS = ("for", "loop")
_MENUS = ("cyclinglink", "seqlink", "sequencelink", "dropdown")
_UNDOES = ("undo", "restart", "reload", "loadgame")
_DIALOGS = ("dialog", "alert", "confirm", "prompt")
_PRINTS_NOTHING = word_set("set put move unpack metadata css font macro savegame loadgame track")
_CLICKS = ("click", "mouseover", "mouseout")
_BACK = re.compile(r"\b(?:back|return|close)\b", re.I)


@dataclass
class HarloweMacro:
    """One call. `code` is all that follows the colon, and `arguments` is that, translated."""

    typed_name: str
    name: str
    code: Snippet
    arguments: list[ir.Node]

    @cached_property
    def sources(self) -> list[Snippet]:
        """The source of each argument. If there is any, there are `arguments` too."""
        return self.code.split(",")


class HarloweState:
    """`hook_depths` has the builder's depth outside each open hook; `collapsing` counts the open braces."""

    def __init__(self, text: str) -> None:
        self.changers: list[HarloweMacro] = []
        self.hook_depths: list[int] = []
        self.collapsing = 0
        self.click_targets = ClickTargets(text)
        self.trailing_tags: dict[int, str] | None = None


HarloweScanner = PassageScanner[HarloweState]
_Handler = Callable[[HarloweScanner, HarloweMacro], object]
COMMANDS = HandlerTable[_Handler]()
CHANGERS = HandlerTable[_Handler]()
# These open no block. The hook itself looks for (hidden:).
CHANGERS.on("hidden", "output", "out")(lambda scanner, macro: None)


def run_macro(scanner: HarloweScanner, typed_name: str, code: Snippet, *, has_hook: bool) -> None:
    name, out = normalized(typed_name), scanner.out
    is_printed = name not in _PRINTS_NOTHING and name not in (*_CONDITIONS, *_LOOPS)
    # A storylet's condition is tested on other pages, where `visits` still counts the storylet's own.
    visits = ir.VISITS + out.raw.name if name == "storylet" else ir.VISITS_HERE
    arguments = HarloweParser(scanner, code, is_printed=is_printed, visits=visits).arguments()
    macro = HarloweMacro(typed_name, name, code, arguments)
    if name in CHANGERS or (name not in COMMANDS and name.startswith(_CLICKS)):
        scanner.state.changers.append(macro)
    elif has_hook and not (name in COMMANDS or _bound(macro)):
        if typed_name[0] in "$_":
            out.emit(macro_value(out, typed_name, arguments, code.at))
        scanner.state.changers.append(macro)
    else:
        with out.nested():
            apply_changers(scanner)
            if name == "linkstorylet" or "open-storylets" in code.text.lower():
                out.result.offers_storylets = True
                out.emit(ir.Call(ir.STORYLETS))
            COMMANDS.get(name, _undo if name.endswith("undo") else _other)(scanner, macro)


def apply_changers(scanner: HarloweScanner) -> None:
    """Open the blocks of the changers that are waiting, conditions outermost."""
    changers, scanner.state.changers = scanner.state.changers, []
    if changers and not any(changer.name in _CONDITIONS for changer in changers):
        scanner.out.end_chain()  # An (else:) is not shown after a hook that was.
    for changer in sorted(changers, key=lambda changer: changer.name not in _CONDITIONS):
        for argument in () if changer.name in (*_CONDITIONS, *_LOOPS) else changer.arguments:
            scanner.out.record(argument)
        if handler := _click if changer.name.startswith(_CLICKS) else CHANGERS.get(changer.name):
            handler(scanner, changer)


@CHANGERS.on(*_CONDITIONS)
def _condition(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    test = as_test(macro.arguments[0] if macro.arguments else ir.unknown())
    if macro.name in ("if", "unless"):
        scanner.out.open_if(test if macro.name == "if" else ir.operation("not", test), macro.code.at)
    else:
        scanner.out.prose.separate()
        scanner.out.open_else(macro.code.at, ir.ALWAYS if macro.name == "else" else test)


@CHANGERS.on("link", "linkreplace", "linkreveal", "linkappend", "linkrepeat", "linkrerun", "linkrevealgoto")
def _link(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    if not macro.sources:
        return
    out, arguments, at = scanner.out, macro.arguments, macro.sources[0].at
    label = write_label(scanner, macro.sources[0])
    if macro.name == "linkrevealgoto":
        has_target = arguments[1:] and not isinstance(arguments[1], ir.Call | ir.Operation)
        choice = out.add_choice(arguments[1 if has_target else 0], at, label)
    else:
        out.emit(
            choice := ir.Choice(
                text=label, repeats=macro.name in ("linkrepeat", "linkrerun"), line=out.line(at)
            )
        )
    choice.label = arguments[0] if ir.literal(arguments[0]) is None else None
    out.open(choice.body, label=label)
    out.prose.separate()


def _click(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    """Every changer whose name begins with one of `_CLICKS`."""
    if macro.sources:
        choice = ir.Choice(repeats=macro.name.endswith("rerun"), line=scanner.out.line(macro.sources[0].at))
        scanner.out.emit(choice)
        scanner.state.click_targets.attach(choice, macro.sources[0])
        scanner.out.open(choice.body, label=choice.text)
        scanner.out.prose.separate()


@CHANGERS.on("event")
def _event(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    if macro.arguments:
        scanner.out.open_choice(ir.Choice(trigger=ir.Trigger.TIME, needs=as_test(macro.arguments[0])))
        scanner.out.open_if(as_test(macro.arguments[0]), macro.code.at)


@CHANGERS.on("after", "live", "more")
def _timer(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    if macro.name == "more":
        scanner.out.open_maybe()
    scanner.out.open_timer(repeats=macro.name == "live")


@CHANGERS.on(*_LOOPS)
def _loop(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    if not macro.arguments:
        return
    head, *items = macro.arguments
    item, test = head.operands if is_operation(head, "where") else (head, None)
    each = ir.ForEach(list_of(items), item if isinstance(item, ir.Variable) else ir.Variable("_@"))
    scanner.out.emit(each)
    scanner.out.open(each.body, captures=(ir.EVERY_TEMPORARY,))
    if test:
        scanner.out.open_if(as_test(test), macro.code.at)


@CHANGERS.on("replace", "append", "prepend")
def _revise(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    regions = tuple(source.text.lower() for source in macro.sources)
    for region in regions if macro.name == "replace" else ():
        scanner.out.emit(ir.Signal(ir.Effect.REPLACE, region if region.startswith("?") else ""))
    scanner.out.open(region=regions)
    scanner.out.prose.separate()


@COMMANDS.on("set", "put", "move", "unpack")
def _assign(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    for change in macro.arguments:
        scanner.out.emit(change)
        if (
            macro.name == "move"
            and isinstance(change, ir.Assign)
            and (moved := next(ir.variables_in(change.value), None))
        ):
            scanner.out.emit(ir.Assign(ir.Variable(moved.name, line=moved.line), ir.unknown()))


@COMMANDS.on("storylet")
def _storylet(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    scanner.out.result.storylet = as_test(macro.arguments[0]) if macro.arguments else None
    scanner.out.record(ir.operation("list", *macro.arguments))


@COMMANDS.on(*_UNDOES, "linkundo", "clickundo", "mouseoverundo", "mouseoutundo")
def _undo(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    out = scanner.out
    # An undo is as often a second chance after a bad ending as a way back from a side page. The label tells which.
    out.result.returns |= macro.name.endswith("undo") and bool(_BACK.search(macro.code.text or out.label))
    if macro.name not in _UNDOES:
        string = next(macro.code.strings(), None)
        label = scanner.scan_nested(string) if string and macro.name == "linkundo" else "Undo"
        out.open_choice(ir.Choice(text=label, line=out.line(macro.code.at)))
    out.emit(ir.Signal(ir.Effect.UNDO))


@COMMANDS.on("outputdata", "outdata")
def _return(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    scanner.out.emit(ir.Exit("return", macro.arguments[0] if macro.arguments else None))


@COMMANDS.on("forgetvisits", "mockvisits")
def _forget(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    scanner.out.emit(ir.Signal(ir.Effect.FORGET))


@COMMANDS.on("goto", "redirect", "display", "linkgoto", "clickgoto", "mouseovergoto", "mouseoutgoto")
def _navigate(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    out, arguments, sources = scanner.out, macro.arguments, macro.sources
    if not sources:
        _evaluate(scanner, macro)
    elif macro.name == "display":
        out.add_include(arguments[0], sources[0].at)
    elif macro.name == "linkgoto":
        choice = out.add_choice(arguments[:2][-1], sources[0].at, write_label(scanner, sources[0]))
        choice.label = arguments[0] if ir.literal(arguments[0]) is None else None
        out.record(arguments[0])
    elif macro.name in ("goto", "redirect"):
        out.add_jump(arguments[0], sources[0].at, halts=True)
    else:
        choice = out.add_choice(arguments[-1], sources[0].at, sources[0].literal or "")
        scanner.state.click_targets.attach(choice, sources[0])


@COMMANDS.on("show", "linkshow", "rerun", "hide")
def _show_hooks(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    out, name, sources = scanner.out, macro.name, macro.sources
    if not sources:
        _evaluate(scanner, macro)
    elif name == "linkshow":
        out.open_choice(ir.Choice(text=write_label(scanner, sources[0]), line=out.line(sources[0].at)))
    for hook in (source.text.lower() for source in sources[name == "linkshow" :]):
        if name in ("rerun", "hide"):
            out.emit(ir.Signal(ir.Effect.REPLACE, hook if name == "rerun" else ""))
        if name != "hide":
            out.emit(ir.Signal(ir.Effect.REVEAL, hook + "!" * (name == "rerun") if hook[0] == "?" else ""))


@COMMANDS.on("print", "verbatimprint", "uppercase", "lowercase", "upperfirst", "lowerfirst", "str", "text")
def _print(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    if _evaluate(scanner, macro):
        write_value(scanner, macro.sources[0])


@COMMANDS.on("either", "nth", *_MENUS, "checkbox", "linkfullscreen")
def _print_strings(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    if _evaluate(scanner, macro):
        strings = list(macro.code.strings())
        write_alternatives(scanner, strings[:1] if macro.name in ("checkbox", "linkfullscreen") else strings)


@COMMANDS.on("cond")
def _print_results(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    if _evaluate(scanner, macro):
        write_alternatives(
            scanner, (Snippet(each.literal, each.at) for each in macro.sources if each.literal)
        )


@COMMANDS.on("linkstorylet")
def _other(scanner: HarloweScanner, macro: HarloweMacro) -> None:
    """Evaluate a macro that has no handler of its own, and keep those of its arguments that look like prose."""
    name = macro.name
    if not _evaluate(scanner, macro):
        return
    if name.endswith("with"):
        scanner.out.prose.separate()
        write_value(scanner, macro.sources[-1])
    elif name not in _PRINTS_NOTHING and not name.startswith(("enchant", "change")):
        is_prose = reads_as_prose if name in _DIALOGS or name.startswith("$") else is_sentence
        for source in macro.sources:
            if source.text.startswith("[") or is_prose(source.literal or ""):
                scanner.out.prose.separate()
                write_alternatives(scanner, [Snippet(source.literal or source.text, source.at)])


def _evaluate(scanner: HarloweScanner, macro: HarloweMacro) -> bool:
    """Emit a macro as an expression, and return whether it leaves any argument to print."""
    arguments = macro.arguments
    if macro.name != "meter":  # It only displays the variable that it binds.
        if isinstance(variable := _bound(macro), ir.Variable):
            _offer_input(scanner, macro, variable)
        arguments = [each for each in arguments if not each.text.startswith(("bind", "2bind"))]
    if arguments and is_operation(first := arguments[0], "source") and first.operands:
        scanner.out.add_include(first.operands[0], macro.code.at)  # (print: (passage: "Cellar")'s source)
        return False
    scanner.out.emit(macro_value(scanner.out, macro.typed_name, arguments, macro.code.at))
    return bool(macro.sources)


def _bound(macro: HarloweMacro) -> ir.Node | None:
    return next((each.operands[0] for each in macro.arguments if is_operation(each, "bind")), None)


def _offer_input(scanner: HarloweScanner, macro: HarloweMacro, variable: ir.Variable) -> None:
    out, is_checkbox, options = scanner.out, macro.name == "checkbox", macro.arguments[1:]
    if is_checkbox:
        options = [ir.Constant(FALSE, text="false"), ir.Constant(TRUE, text="true")]
    elif (
        macro.name not in _MENUS or not options or not all(isinstance(each, ir.Constant) for each in options)
    ):
        out.emit(ir.Assign(variable, ir.unknown()))
        return
    is_two_way = macro.arguments[0].text.startswith("2")  # `2bind` may start at the variable's present value.
    out.emit_maybe(ir.Assign(variable, options[0]), ir.unknown() if is_two_way or is_checkbox else ir.ALWAYS)
    labelled = [(option, ir.literal(option) or f"{variable.text}: {option.text}") for option in options]
    offer = offer_cycle if macro.name == "cyclinglink" and not is_two_way else offer_menu
    offer(out, variable, labelled, macro.code.at)
