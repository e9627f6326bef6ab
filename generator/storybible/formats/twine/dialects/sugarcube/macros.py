"""SugarCube's `<<macro>>` calls, most of them closed by `<</macro>>`."""

import re
from collections import Counter
from collections.abc import Callable

from storybible.findings import kinds
from storybible.formats.twine.code import NAME, STRING, Snippet
from storybible.formats.twine.dialects.scanner import MAX_UNCLOSED, Match
from storybible.formats.twine.dialects.sugarcube.markup import CONTENTS, LINK
from storybible.formats.twine.dialects.sugarcube.own_macros import SPEECH, OwnMacros
from storybible.formats.twine.dialects.sugarcube.tags import Tag
from storybible.formats.twine.javascript.translator import run_script
from storybible.story.model import LinkKind
from storybible.story.script.language import (
    ALWAYS,
    ARGUMENTS,
    DONE,
    ELSEWHERE,
    MACRO,
    Assign,
    Choice,
    Constant,
    Each,
    Effect,
    Exit,
    Loop,
    Operation,
    Routine,
    Signal,
    Trigger,
    Variable,
    operation,
    unknown,
    visits_to,
)
from storybible.story.script.values import UNSET
from storybible.text.lexicon import word_set

_MACRO_BODY = re.compile(
    rf"(?:{STRING}|`[^`]*+`|{LINK}|/\*(?:(?!\*/)[\s\S]){{0,500}}+\*/|>(?!>)|<(?!<)|[^<>])*+>>"
)
_CLOSER = re.compile(r"<<(?:/|end)([\w-]++)\s*+>>")
_RANGE = re.compile(rf"(?:(?:({NAME})\s*+,\s*+)?({NAME})\s++)?range\s")
_SELECTOR = re.compile(r"[#.][\w-]+")

_NEEDS_CLOSING = word_set("""
    if switch for widget capture nobr silent silently link button linkappend linkprepend linkreplace timed repeat
    type done do replace append prepend cycle listbox""")
_CHANGES_NOTHING = word_set("""
    addclass audio cacheaudio copy createaudiogroup createplaylist forget masteraudio playlist removeaudiogroup
    removeclass removeplaylist setplaylist stop stopallaudio toggleclass track waitforaudio""")
_SAME_AS = {
    **dict.fromkeys(("=", "-"), "print"),
    **dict.fromkeys(("run", "remember"), "set"),
    **dict.fromkeys(("button", "click"), "link"),
    **dict.fromkeys(("linkappend", "linkprepend"), "linkreplace"),
    **dict.fromkeys(("textarea", "numberbox"), "textbox"),
    "display": "include",
    "silently": "silent",
    "type": "timed",
    "prepend": "append",
    "remove": "replace",
    "listbox": "cycle",
    "continue": "break",
    "return": "back",
    "choice": "actions",
    "radio": "textinput",
}
_TAKES_NOTHING = word_set("else default for break back nobr silent done do redo next script")


class SugarCube(OwnMacros):
    def scan(self) -> None:
        self._open = []
        self._open_names: Counter[str] = Counter()
        self._last_closers = {match[1].lower(): match.start() for match in _CLOSER.finditer(self.text)}
        self._set_newline()
        super().scan()
        for tag in self._open:
            self._report_unclosed(tag)

    def on_macro(self, match: Match) -> int:
        body = _MACRO_BODY.match(self.text, match.end()) if self.unclosed < MAX_UNCLOSED else None
        if not body:
            return self.never_closed(match, ">>")
        typed, code = match[0][2:] or "print", self.snippet(match.end(), body.end() - 2)
        tag = Tag(typed.lower(), code, self.draft.depth)
        closed = tag.name[1:] if tag.name.startswith("/") else tag.name.removeprefix("end")
        if tag.name.startswith("/") or (
            closed != tag.name and (closed in _NEEDS_CLOSING or self._open_names[closed])
        ):
            self._close(closed)
            return body.end()
        if tag.name == "script":
            if (end := self.find("<</script>>", body.end())) < 0:
                return self.never_closed(match, "<</script>>")
            run_script(self.snippet(body.end(), end), self, is_twinescript=code.text.lower() == "twinescript")
            return end
        kind = _SAME_AS.get(tag.name, tag.name)
        has_body = self._last_closers.get(tag.name, -1) > match.start()
        if tag.name in _CHANGES_NOTHING:
            self._note(tag)
        elif method := getattr(self, "_do_" + kind, None):
            do: Callable[[Tag], None] = method
            if code.text or kind in _TAKES_NOTHING or tag.name in ("if", "switch"):
                do(tag)
        else:
            self._call(typed, tag, has_body=has_body)
        if has_body or tag.name in ("if", "switch", "for", "widget"):
            self._open.append(tag)
            self._open_names[tag.name] += 1
            self._set_newline()
        elif kind not in ("else", "elseif", "case", "default", "next"):
            self.draft.close_to(tag.depth)
            # Twine 1 has a <<button>> that takes no closing tag.
            if tag.name != "button":
                self._report_unclosed(tag)
        return body.end()

    def _close(self, name: str) -> None:
        """Close a macro, and any that were left open inside it."""
        while self._open_names[name]:
            tag = self._open.pop()
            self._open_names[tag.name] -= 1
            self.draft.close_to(tag.depth)
            self._offer_options(tag)
            if tag.name == name:
                break
            self._report_unclosed(tag)
        if name in ("widget", "button", *SPEECH) or name in self.known.boxes:
            self.draft.prose.new_line()
        self._set_newline()

    def _report_unclosed(self, tag: Tag) -> None:
        if tag.name in _NEEDS_CLOSING:
            problem = f"<<{tag.name}>> is never closed, so readers get an error there."
            line = self.draft.line(tag.code.at)
            self.draft.report(kinds.UNCLOSED_MACRO, problem, tag.name, line, f"End it with <</{tag.name}>>.")

    def _set_newline(self) -> None:
        self.newline = " " if self._open_names["nobr"] or "nobr" in self.draft.raw.tags else "\n"

    def _note(self, tag: Tag) -> None:
        for argument in tag.arguments:
            self.draft.note(self.argument(argument))

    def _do_print(self, tag: Tag) -> None:
        if tag.code.text == "_contents":
            self.draft.emit(Signal(Effect.REVEAL, CONTENTS))
        else:
            self.print_value(tag.code)

    def _do_set(self, tag: Tag) -> None:
        self.run(tag.code)

    def _do_unset(self, tag: Tag) -> None:
        for name in self.VARIABLE.findall(tag.code.text):
            if isinstance(variable := self.expression(Snippet(name, tag.code.at)), Variable):
                self.draft.emit(Assign(variable, Constant(UNSET)))

    def _do_if(self, tag: Tag) -> None:
        self.draft.open_if(self.expression(tag.code), tag.code.at)

    def _do_else(self, tag: Tag) -> None:
        if chain := self._within("if", "switch"):
            code = tag.code.part(3) if tag.code.text.startswith("if ") else tag.code
            self._next_branch(chain)
            self.draft.open_else(code.at, self.expression(code) if code.text else ALWAYS)

    _do_elseif = _do_default = _do_else

    def _next_branch(self, chain: Tag) -> None:
        self.draft.close_to(chain.depth)
        self.draft.prose.separate()

    def _do_switch(self, tag: Tag) -> None:
        tag.subject = value = self.expression(tag.code)
        if not isinstance(value, Variable):
            tag.subject = Variable("_" + self.draft.new_name(), text=value.text)
            self.draft.emit(Assign(tag.subject, value))

    def _do_case(self, tag: Tag) -> None:
        if not (switch := self._within("switch")) or not switch.subject:
            return
        self._next_branch(switch)
        line, values = self.draft.line(tag.code.at), [self.argument(argument) for argument in tag.arguments]
        tests = [Operation("is", (switch.subject, value), line=line) for value in values]
        test = Operation("or", tuple(tests)) if tests[1:] else tests[0]
        test.text = f"{switch.subject.text[:100]} is {' or '.join(value.text for value in values)}"
        if switch.branches:
            self.draft.open_else(tag.code.at, test)
        else:
            self.draft.open_if(test, tag.code.at)
        switch.branches += 1

    def _do_for(self, tag: Tag) -> None:
        code, line = tag.code, self.draft.line(tag.code.at)
        loop: Loop | Each
        if ranged := _RANGE.match(code.text):
            key = Variable(ranged[1], line=line) if ranged[1] else None
            loop = Each(self.expression(code.part(ranged.end())), Variable(ranged[2] or "_@", line=line), key)
        else:
            parts = [code.part(*match.span()) for match in re.finditer(r"(?<![^;])[^;]*", code.masked())]
            start, test, step = parts if len(parts) == 3 else (None, code, None)
            if start and start.text:
                self.run(start)
            loop = Loop(self.expression(test) if test and test.text else ALWAYS)
            if step and step.text:
                with self.draft.nested():
                    self.draft.open(loop.step)
                    self.run(step)
        self.draft.emit(loop)
        self.draft.open(loop.body)

    def _do_break(self, tag: Tag) -> None:
        self.draft.emit(Exit(tag.name))

    def _do_capture(self, tag: Tag) -> None:
        self.draft.open(captures=tuple(re.findall(rf"[$_]{NAME}", tag.code.text)))

    def _do_nobr(self, tag: Tag) -> None:
        self.draft.open()

    def _do_silent(self, tag: Tag) -> None:
        self.draft.open(is_shown=False, has_links=False)

    def _do_widget(self, tag: Tag) -> None:
        name = tag.arguments[0]
        self.draft.open_routine(Routine(MACRO + (name.literal or name.text), own=[ARGUMENTS]))

    def _do_goto(self, tag: Tag) -> None:
        first, kind = tag.arguments[0], LinkKind.JUMP if tag.name == "goto" else LinkKind.INCLUDE
        if first.text[0] in "[`" or "+" not in tag.code.masked():
            self.follow(first, kind)
        else:
            self.go(self.expression(tag.code), kind, first.at)

    _do_include = _do_goto

    def _do_link(self, tag: Tag) -> None:
        first, *rest = tag.arguments
        if tag.name == "button":
            self.draft.prose.separate()
        label, worked_out = ("", None) if first.text.startswith("[") else self.label(first)
        target = first if first.text.startswith("[") else next(iter(rest), None)
        choice = (
            self.follow(target, LinkKind.CHOICE, label)
            if target and target.text not in ("class", "id")
            else None
        )
        if not choice:
            self.draft.emit(choice := Choice(text=label, repeats=True, line=self.draft.line(first.at)))
        choice.label = worked_out or choice.label
        self.draft.open(choice.body, label=choice.text)

    def _do_linkreplace(self, tag: Tag) -> None:
        label, worked_out = self.label(tag.arguments[0])
        self.draft.open_choice(Choice(text=label, label=worked_out, line=self.draft.line(tag.code.at)))
        self.draft.prose.separate()

    def _do_back(self, tag: Tag) -> None:
        arguments = tag.arguments
        if arguments and arguments[0].text.startswith("["):
            self.follow(arguments[0], LinkKind.CHOICE)
            return
        label = self.label(arguments[0])[0] if arguments else tag.name.title()
        if len(arguments) == 2:
            self.follow(arguments[1], LinkKind.CHOICE, label)
            return
        self.draft.returns = True
        back = Choice(body=[Signal(Effect.UNDO)]) if tag.name == "back" else Choice(Variable(ELSEWHERE))
        back.text, back.line = label, self.draft.line(tag.code.at)
        self.draft.emit(back)

    def _do_actions(self, tag: Tag) -> None:
        """These links can be used once. One to a passage that has been seen may have been."""
        for argument in tag.arguments if tag.name == "actions" else tag.arguments[:1]:
            self.draft.prose.new_line()
            is_markup = argument.text[0] == "["
            name = self.split_link(argument.text[2:-2])[1] if is_markup else argument.literal or ""
            is_new = operation("not", visits_to(Constant(name))) if name in self.known.names else unknown()
            with self.draft.nested():
                self.draft.open_maybe(operation("or", is_new, unknown()))
                text = tag.arguments[-1] if tag.name == "choice" else argument
                self.follow(argument, LinkKind.CHOICE, "" if is_markup else self.label(text)[0])

    def _do_timed(self, tag: Tag) -> None:
        self._note(tag)
        self.open_timer(repeats=tag.name == "repeat")

    _do_repeat = _do_timed

    def _do_next(self, tag: Tag) -> None:
        self.draft.prose.separate()
        if self._within("timed"):
            self.open_timer()

    def _do_done(self, tag: Tag) -> None:
        self.draft.open_choice(Choice(trigger=Trigger.REVEAL, text=DONE))

    def _do_do(self, tag: Tag) -> None:
        self.draft.open_again(Choice(trigger=Trigger.REVEAL, text="#do", repeats=True))
        self.draft.open(region=("#do",))

    def _do_redo(self, tag: Tag) -> None:
        self.draft.emit(Signal(Effect.REPLACE, "" if tag.code.text else "#do"))
        self.draft.emit(Signal(Effect.REVEAL, "#do"))

    def _do_replace(self, tag: Tag) -> None:
        selector = tag.arguments[0].literal or tag.arguments[0].text
        self.draft.emit(Signal(Effect.REPLACE, selector if _SELECTOR.fullmatch(selector) else ""))
        self._do_append(tag)

    def _do_append(self, tag: Tag) -> None:
        self._note(tag)
        self.draft.open(region=(tag.arguments[0].literal or tag.arguments[0].text,))
        self.draft.prose.separate()


MACROS = frozenset(
    (*(name[4:] for name in dir(SugarCube) if name.startswith("_do_")), *_SAME_AS, *_CHANGES_NOTHING)
)
