"""Calls to a story's own widgets and macros, and the dialogue in their arguments."""

import re

from storybible.formats.twine.dialects.sugarcube.arguments import is_link, link_to, receiver, value_of
from storybible.formats.twine.dialects.sugarcube.macros import CONTENTS
from storybible.formats.twine.dialects.sugarcube.tags import MacroTag, SugarCubeScanner
from storybible.formats.twine.scan.printing import write_alternatives
from storybible.formats.twine.scan.snippet import Snippet, reads_as_prose
from storybible.story.model import LinkKind
from storybible.story.script.ir import MACRO, Assign, Call, Choice, Trigger, Variable, unknown

SPEECH_MACROS = {"say", "speech", "speak", "speaker", "dialogue", "chat", "message", "msg"}

_SPEAKER = re.compile(r"[^\W\d_a-z][\w'’.-]*(?: [\w'’.-]+){0,2}")


def call_widget(scanner: SugarCubeScanner, name: str, tag: MacroTag, *, has_body: bool) -> None:
    out, story = scanner.out, scanner.story
    arguments = tuple(value_of(scanner, argument) for argument in tag.arguments)
    contents = Choice(trigger=Trigger.REVEAL, text=CONTENTS if name in story.containers else MACRO + name)
    if has_body:
        out.emit(contents)
    if has_body and tag.name in story.block_containers:
        out.prose.new_line()
    is_needed = out.is_speculative or name not in story.misspelt_macros
    out.emit(Call(MACRO + name, arguments, is_needed, line=out.line(tag.code.at)))
    for argument in tag.arguments:
        with out.nested():
            if is_link(argument):
                out.open_maybe()
                link_to(scanner, argument)
            elif scanner.dialect.variable.fullmatch(argument.literal or ""):
                # A macro that is given "$name" in quotes may set that variable, or read it.
                variable = receiver(scanner, argument)
                out.emit(Assign(variable, unknown(Variable(variable.name, line=variable.line))))
    if tag.name == "popup" and tag.arguments:
        with out.nested():
            out.open_maybe()
            link_to(scanner, tag.arguments[0], LinkKind.INCLUDE)
    else:
        _write_dialogue(scanner, name, tag.arguments, tag.code.at)
    if has_body and name in story.containers:
        out.open(contents.body)
    elif has_body:
        # Besides any time that it is seen to, a macro in JavaScript may run its body now, later, often or never.
        out.open_rerunnable(Choice(body=contents.body, trigger=Trigger.OUTSIDE, repeats=True), unknown())


def _write_dialogue(scanner: SugarCubeScanner, name: str, arguments: list[Snippet], at: int) -> None:
    out, prose = scanner.out, scanner.out.prose
    if not arguments:
        out.result.printed.add(MACRO + name)
        if speaker := scanner.story.texts.get(MACRO + name):
            prose.new_line()
            out.write(speaker.text + ": ", at)
    elif name == "character" and (key := arguments[0].literal):
        # <<character "ada" "Ada Finch" "ada.png">> is how Chapel's speech boxes define the macro <<ada>>.
        out.result.uses.add_literal(MACRO + key, arguments[1].literal if arguments[2:] else key.title())
        out.define_alias(MACRO + key)
        return
    texts = [Snippet(each.literal, each.at + 1) for each in arguments if each.literal is not None]
    spoken = [
        t for t in texts if reads_as_prose(t.text) and (t is texts[0] or not scanner.is_passage(t.text))
    ]
    speech = [text for text in spoken if text is not texts[0]]
    if (
        texts
        and _SPEAKER.fullmatch(texts[0].text)
        and (speech or (name.lower() in SPEECH_MACROS and not spoken))
    ):
        prose.new_line()
        out.write(texts[0].text + ": ", texts[0].at)
        write_alternatives(scanner, speech)
        prose.space("\n" if speech else " ")
        return
    for text in spoken:
        prose.separate()
        write_alternatives(scanner, [text])
        prose.space()
