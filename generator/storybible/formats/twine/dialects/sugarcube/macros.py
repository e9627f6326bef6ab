"""What SugarCube's built-in macros do, but for the input controls.

To add one, register a handler with `MACROS.on`. Any block that the handler opens lasts until the closing tag, or
closes at once if there is none. The options are:

- `container`: it is an error to leave out the closing tag.
- `bare`: the handler runs even if the tag has no arguments.
- `clause`: the tag divides its parent, as <<else>> does, so its block lasts until the parent ends it.
"""

import re

from storybible.formats.twine.dialects.sugarcube.arguments import (
    label_of,
    link_to,
    run_into,
    split_link,
    value_of,
)
from storybible.formats.twine.dialects.sugarcube.tags import MacroTable, MacroTag, SugarCubeScanner
from storybible.formats.twine.javascript.entry import run_script
from storybible.formats.twine.markup.links import navigate
from storybible.formats.twine.scan.printing import print_expression
from storybible.formats.twine.scan.snippet import NAME, Snippet
from storybible.story.model import LinkKind
from storybible.story.script import ir
from storybible.story.script.values import UNSET
from storybible.text.lexicon import word_set

MACROS = MacroTable()
CONTENTS = "#contents"
"""The signal by which a container widget shows what is between its tags."""

_RANGE = re.compile(rf"(?:(?:({NAME})\s*+,\s*+)?({NAME})\s++)?range\s")
_SELECTOR = re.compile(r"[#.][\w-]+")
_NO_EFFECT_ON_THE_STORY = word_set("""
    addclass audio cacheaudio copy createaudiogroup createplaylist forget masteraudio playlist removeaudiogroup
    removeclass removeplaylist setplaylist stop stopallaudio toggleclass track waitforaudio""")


@MACROS.on(*_NO_EFFECT_ON_THE_STORY)
def _record_arguments(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    for argument in tag.arguments:
        scanner.out.record(value_of(scanner, argument))


@MACROS.on("print", "=", "-")
def _print(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    print_code(scanner, tag.code)


def print_code(scanner: SugarCubeScanner, code: Snippet) -> None:
    if code.text == "_contents":
        scanner.out.emit(ir.Signal(ir.Effect.REVEAL, CONTENTS))
    else:
        print_expression(scanner, code)


@MACROS.on("set", "run", "remember")
def _set(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    run_script(scanner, tag.code, is_twinescript=True)


@MACROS.on("unset")
def _unset(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    for name in scanner.dialect.variable.findall(tag.code.text):
        if isinstance(variable := scanner.expression(Snippet(name, tag.code.at)), ir.Variable):
            scanner.out.emit(ir.Assign(variable, ir.Constant(UNSET)))


@MACROS.on("if", container=True, bare=True)
def _if(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.open_if(scanner.expression(tag.code), tag.code.at)


@MACROS.on("elseif", clause=True)
@MACROS.on("else", "default", clause=True, bare=True)
def _else(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    if parent := scanner.state.parent("if", "switch"):
        code = tag.code.part(3) if tag.code.text.startswith("if ") else tag.code
        scanner.out.close_to(parent.depth)
        scanner.out.prose.separate()
        scanner.out.open_else(code.at, scanner.expression(code) if code.text else ir.ALWAYS)


@MACROS.on("switch", container=True, bare=True)
def _switch(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    tag.subject = value = scanner.expression(tag.code)
    if not isinstance(value, ir.Variable):
        tag.subject = scanner.out.temporary(value.text)
        scanner.out.emit(ir.Assign(tag.subject, value))


@MACROS.on("case", clause=True)
def _case(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    out, switch = scanner.out, scanner.state.parent("switch")
    if not switch or not switch.subject:
        return
    out.close_to(switch.depth)
    out.prose.separate()
    values = [value_of(scanner, argument) for argument in tag.arguments]
    tests = [ir.Operation("is", (switch.subject, value), line=out.line(tag.code.at)) for value in values]
    test = ir.operation("or", *tests) if tests[1:] else tests[0]
    test.text = f"{switch.subject.text[:100]} is {' or '.join(value.text for value in values)}"
    if switch.has_case:
        out.open_else(tag.code.at, test)
    else:
        out.open_if(test, tag.code.at)
    switch.has_case = True


@MACROS.on("for", container=True, bare=True)
def _for(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    code, line = tag.code, scanner.out.line(tag.code.at)
    loop: ir.Loop | ir.ForEach
    if ranged := _RANGE.match(code.text):
        key = ir.Variable(ranged[1], line=line) if ranged[1] else None
        loop = ir.ForEach(
            scanner.expression(code.part(ranged.end())), ir.Variable(ranged[2] or "_@", line=line), key
        )
    else:
        parts = [code.part(*match.span()) for match in re.finditer(r"(?<![^;])[^;]*", code.masked())]
        start, test, step = parts if len(parts) == 3 else (None, code, None)
        if start and start.text:
            run_script(scanner, start, is_twinescript=True)
        loop = ir.Loop(scanner.expression(test) if test.text else ir.ALWAYS)
        if step and step.text:
            run_into(scanner, loop.step, step)
    scanner.out.emit(loop)
    scanner.out.open(loop.body)


@MACROS.on("break", "continue", bare=True)
def _break(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.emit(ir.Exit(tag.name))


@MACROS.on("capture", container=True)
def _capture(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.open(captures=tuple(re.findall(rf"[$_]{NAME}", tag.code.text)))


@MACROS.on("nobr", "silent", "silently", container=True, bare=True)
def _output_mode(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.open(is_shown=tag.name == "nobr", has_links=tag.name == "nobr")


@MACROS.on("widget", container=True)
def _widget(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    name = tag.arguments[0]
    scanner.out.open_routine(ir.Routine(ir.MACRO + (name.literal or name.text), own=[ir.ARGUMENTS]))


@MACROS.on("goto", "include", "display")
def _goto(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    first, kind = tag.arguments[0], LinkKind.JUMP if tag.name == "goto" else LinkKind.INCLUDE
    if first.text[0] in "[`" or "+" not in tag.code.masked():
        link_to(scanner, first, kind)
    else:
        navigate(scanner, scanner.expression(tag.code), kind, first.at)


@MACROS.on("click")
@MACROS.on("link", "button", container=True)
def _link(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    out, (first, *rest) = scanner.out, tag.arguments
    if tag.name == "button":
        out.prose.separate()
    label, computed_label = ("", None) if first.text.startswith("[") else label_of(scanner, first)
    target = first if first.text.startswith("[") else next(iter(rest), None)
    choice = link_to(scanner, target, label=label) if target and target.text not in ("class", "id") else None
    if not choice:
        out.emit(choice := ir.Choice(text=label, repeats=True, line=out.line(first.at)))
    choice.label = computed_label or choice.label
    out.open(choice.body, label=choice.text)


@MACROS.on("linkreplace", "linkappend", "linkprepend", container=True)
def _single_use_link(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    label, computed_label = label_of(scanner, tag.arguments[0])
    scanner.out.open_choice(ir.Choice(text=label, label=computed_label, line=scanner.out.line(tag.code.at)))
    scanner.out.prose.separate()


@MACROS.on("back", "return", bare=True)
def _back(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    arguments = tag.arguments
    if arguments and arguments[0].text.startswith("["):
        link_to(scanner, arguments[0])
        return
    label = label_of(scanner, arguments[0])[0] if arguments else tag.name.title()
    if len(arguments) == 2:
        link_to(scanner, arguments[1], label=label)
        return
    scanner.out.result.returns = True
    back = (
        ir.Choice(body=[ir.Signal(ir.Effect.UNDO)])
        if tag.name == "back"
        else ir.Choice(ir.Variable(ir.ELSEWHERE))
    )
    back.text, back.line = label, scanner.out.line(tag.code.at)
    scanner.out.emit(back)


@MACROS.on("actions", "choice")
def _actions(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    """These links can be used once, so one to a passage that has been visited may be gone."""
    for argument in tag.arguments if tag.name == "actions" else tag.arguments[:1]:
        scanner.out.prose.new_line()
        is_markup = argument.text[0] == "["
        name = split_link(scanner, argument.text[2:-2])[1] if is_markup else argument.literal or ""
        is_new = (
            ir.operation("not", ir.visits_to(ir.Constant(name))) if scanner.is_passage(name) else ir.unknown()
        )
        with scanner.out.nested():
            scanner.out.open_maybe(ir.operation("or", is_new, ir.unknown()))
            label = tag.arguments[-1] if tag.name == "choice" else argument
            link_to(scanner, argument, label="" if is_markup else label_of(scanner, label)[0])


@MACROS.on("timed", "type", "repeat", container=True)
def _timed(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    _record_arguments(scanner, tag)
    scanner.out.open_timer(repeats=tag.name == "repeat")


@MACROS.on("next", clause=True, bare=True)
def _next(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.prose.separate()
    if scanner.state.parent("timed"):
        scanner.out.open_timer()


@MACROS.on("done", container=True, bare=True)
def _done(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.open_choice(ir.Choice(trigger=ir.Trigger.REVEAL, text=ir.DONE))


@MACROS.on("do", container=True, bare=True)
def _do(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.open_rerunnable(ir.Choice(trigger=ir.Trigger.REVEAL, text="#do", repeats=True))
    scanner.out.open(region=("#do",))


@MACROS.on("redo", bare=True)
def _redo(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.emit(ir.Signal(ir.Effect.REPLACE, "" if tag.code.text else "#do"))
    scanner.out.emit(ir.Signal(ir.Effect.REVEAL, "#do"))


@MACROS.on("remove")
@MACROS.on("replace", "append", "prepend", container=True)
def _revise(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    selector = tag.arguments[0].literal or tag.arguments[0].text
    if tag.name in ("replace", "remove"):
        scanner.out.emit(ir.Signal(ir.Effect.REPLACE, selector if _SELECTOR.fullmatch(selector) else ""))
    _record_arguments(scanner, tag)
    scanner.out.open(region=(selector,))
    scanner.out.prose.separate()
