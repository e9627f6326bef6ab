"""Calls to a story's own widgets and macros, and the dialogue that they are given."""

import re

from storybible.formats.twine.code import Snippet, reads_as_prose
from storybible.formats.twine.dialects.sugarcube.inputs import Inputs
from storybible.formats.twine.dialects.sugarcube.markup import CONTENTS
from storybible.formats.twine.dialects.sugarcube.tags import Tag
from storybible.story.model import LinkKind
from storybible.story.script.language import (
    MACRO,
    Assign,
    Call,
    Choice,
    Trigger,
    Variable,
    unknown,
)

_SPEAKER = re.compile(r"[^\W\d_a-z][\w'’.-]*(?: [\w'’.-]+){0,2}")
SPEECH = {"say", "speech", "speak", "speaker", "dialogue", "chat", "message", "msg"}


class OwnMacros(Inputs):
    def _call(self, name: str, tag: Tag, *, has_body: bool) -> None:
        """Read a call to one of the story's own widgets or macros."""
        draft, at = self.draft, tag.code.at
        call = Call(
            MACRO + name, tuple(map(self.argument, tag.arguments)), is_needed=True, line=draft.line(at)
        )
        contents = Choice(trigger=Trigger.REVEAL, text=CONTENTS)
        if has_body and name in self.known.wrappers:
            draft.emit(contents)
        if has_body and tag.name in self.known.boxes:
            draft.prose.new_line()
        draft.emit(call)
        for argument in tag.arguments:
            with draft.nested():
                if argument.text.startswith("[[") and not argument.text.startswith(("[['", '[["')):
                    draft.open_maybe()
                    self.follow(argument, LinkKind.CHOICE)
                elif self.VARIABLE.fullmatch(argument.literal or ""):
                    # A macro that is given "$name" in quotes may set that variable, or read it.
                    variable = self._receiver(Tag(name, argument, 0))
                    draft.emit(Assign(variable, unknown(Variable(variable.name, line=variable.line))))
        if tag.name == "popup" and tag.arguments:
            with draft.nested():
                draft.open_maybe()
                self.follow(tag.arguments[0], LinkKind.INCLUDE)
        else:
            self._speak(name, tag.arguments, at)
        if has_body and name in self.known.wrappers:
            draft.open(contents.body)
        elif has_body:
            draft.open_again(Choice(trigger=Trigger.OUTSIDE, repeats=True), unknown())

    def _speak(self, name: str, arguments: list[Snippet], at: int) -> None:
        """Keep any dialogue in the arguments of a call."""
        draft, prose = self.draft, self.draft.prose
        texts = [Snippet(a.literal, a.at + 1) for a in arguments if a.literal is not None]
        if not arguments:
            draft.printed.add(MACRO + name)
            if speaker := self.known.texts.get(MACRO + name):
                prose.new_line()
                draft.write(speaker + ": ", at)
        elif name == "character" and (speaker := arguments[0].literal):
            # <<character "ada" "Ada Finch" "ada.png">> is how Chapel's speech boxes define the macro <<ada>>.
            draft.uses.fix(MACRO + speaker, arguments[1].literal if arguments[2:] else speaker.title())
            draft.declare(MACRO + speaker)
            return
        spoken = [
            t for t in texts if reads_as_prose(t.text) and (t.text not in self.known.names or t is texts[0])
        ]
        speech = [text for text in spoken if text is not texts[0]]
        if (
            texts
            and _SPEAKER.fullmatch(texts[0].text)
            and (speech or (name.lower() in SPEECH and not spoken))
        ):
            prose.new_line()
            draft.write(texts[0].text + ": ", texts[0].at)
            self.show_each(speech)
            prose.space("\n" if speech else " ")
            return
        for text in spoken:
            prose.separate()
            self.show_each([text])
            prose.space()
