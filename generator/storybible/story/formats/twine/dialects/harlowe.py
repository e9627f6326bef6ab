"""Harlowe: `(macro: …)` calls, and the `[hooks]` that they attach to."""

import re
from dataclasses import dataclass

from storybible.story.formats.twine.code import Snippet, closing, is_sentence, reads_as_prose
from storybible.story.formats.twine.dialects.scanner import HTML, MAX_UNCLOSED, Match, Scanner
from storybible.story.formats.twine.draft import otherwise
from storybible.story.formats.twine.javascript import assign, link_to
from storybible.story.model import LinkKind
from storybible.text.lexicon import word_set

_NAME = r"[^\W\d]\w*+"
_MACRO = r"\([$_]?[^\W\d_][\w-]*+:(?!/)"
_VARIABLE = re.compile(rf"(?<![\w$])[$_]{_NAME}")
_ATTACHES = re.compile(rf"\s*+\+?\s*+(?=\[|\|\w+[>)]\[|{_MACRO}|\${_NAME}\[)")
_NESTED_NAVIGATION = re.compile(r"\((?:[\w-]{0,20}go-?to|redirect|display):", re.I)
_ASIDE = re.compile(r"[^\"$_()]*")
_TO, _INTO = re.compile(r"(?<![\w$])to\b|(?<![<>=!])=(?!=)"), re.compile(r"(?<![\w$])into\b")
_BACK = re.compile(r"\b(?:back|return|close)\b", re.I)
_BINDING = re.compile(r"\b2?bind\s+$")

_PRINTS = {"print", "verbatimprint", "uppercase", "lowercase", "upperfirst", "lowerfirst", "str", "text"}
_ALTERNATIVES = {"either", "nth", "cyclinglink", "seqlink", "dropdown"}
_CLICKABLE = {"link", "linkreplace", "linkreveal", "linkrepeat", "linkrerun", "linkappend", "linkshow"}
_LABELLED = {"linkundo", "linkfullscreen", "checkbox"}
_DIALOGS = {"dialog", "alert", "confirm", "prompt"}
_SILENT = word_set("set put move unpack metadata css font macro savegame loadgame track")
_NAMES_ITS_HOOK = ("click", "mouseover", "mouseout", "replace", "append", "prepend", "enchant", "change")


@dataclass
class _Changer:
    """What macros such as (if:) and (link:) attach to the hook, link or command after them."""

    condition: str | None = None
    label: str = ""
    is_apart: bool = False


class Harlowe(Scanner):
    FORMAT = "harlowe"
    TOKENS = (
        *HTML,
        (_MACRO, "macro"),
        (r"\[\[(?!\[)", "link"),
        (r"(?:\|\w++[>)])?\[=*+", "hook"),
        (r"\](?:[<(]\w++\|)?", "hook_end"),
        (rf"(?<![\w$])(?:\${_NAME}|_[^\W\d_][^\W_]*+(?!\w))", "variable"),
        (r"`++", "verbatim"),
        (r"\\\n|\n\\|\\$|^[ \t]*+(?:#{1,6}|[=<>|]{3,}[ \t]*$|=*\|+=*[ \t]*$)", "skip"),
        (r"[{}]", "collapse"),
        (r"^[ \t]*+-{3,}[ \t]*$", "rule"),
        (r"^[ \t]*+\*++[ \t](?![* \t]*$)", "bullet"),
        (r"''|//|\*{1,3}|~~|\^\^", "emphasis"),
    )

    def scan(self, position: int = 0) -> None:
        # For each open hook, the conditions of its latest (if:) chain, which an (else:) denies.
        self._hooks: list[list[str]] = [[]]
        self._changer = _Changer()
        self._collapsed = 0
        super().scan(position)
        for _ in self._hooks[1:]:
            self.draft.close()

    def split_link(self, text: str) -> tuple[str, str]:
        if divided := re.fullmatch(r"(.*)(?:->|\|)(.*)", text, re.S):
            return divided[1], divided[2]
        return super().split_link(text)

    def read_expression(self, expression: Snippet) -> None:
        masked = expression.masked()
        for match in _VARIABLE.finditer(masked):
            if _BINDING.search(masked[max(match.start() - 10, 0) : match.start()]):
                self.draft.assign(match[0], expression.at + match.start())
            else:
                self.draft.use(match[0], expression.at + match.start())

    def read_attributes(self, tag: Snippet) -> None:
        for match in _VARIABLE.finditer(tag.text):
            self.draft.use(match[0], tag.at)

    def on_link(self, match: Match) -> int:
        end = self.find("]", match.end())
        if self.text.startswith("]]", end) and self.is_whole_link(match.end(), end):
            self._open()
            position = super().on_link(match)
            self._close()
            return position
        line = self.text[match.end() : match.end() + 200].partition("\n")[0]
        if "]" not in line.partition("[[")[0] or re.match(r"[^\[\]]*(?:->|<-|\|)", line):
            return self.unfinished_link(match)
        self._open()
        return match.start() + 1

    def on_hook(self, match: Match) -> int:
        self._open()
        return match.end()

    def on_hook_end(self, match: Match) -> int:
        if len(self._hooks) == 1:
            return self.on_text(match)
        self._close()
        return match.end()

    def on_collapse(self, match: Match) -> int:
        self._collapsed = max(self._collapsed + (1 if match[0] == "{" else -1), 0)
        self.newline = " " if self._collapsed else "\n"
        return match.end()

    def on_variable(self, match: Match) -> int:
        at = self.base + match.start()
        self.draft.use(match[0], at)
        if (attached := _ATTACHES.match(self.text, match.end())) and "+" in attached[0]:
            return attached.end()
        if self.text.startswith("[", match.end()):
            # `$x[...]` styles the hook, or hides it. It is a condition only if $x is set to true or false.
            self.draft.printed.add(match[0])
            if match[0] in self.known.switches:
                self._changer.condition = match[0]
                self._hooks[-1] = [match[0]]
        else:
            self.show_variable(match[0], at)
        return match.end()

    def on_macro(self, match: Match) -> int:
        end = closing(self.text, match.start()) if self.unclosed < MAX_UNCLOSED else None
        if end is None:
            return self.never_closed(match, ")")
        name, code = _normal(match[0]), self.snippet(match.end(), end)
        if _is_aside(name, code.text):
            return self.on_text(match)
        if match[0][1] == "$":
            self.draft.use(match[0][1:-1], code.at)
        if name in ("set", "put", "move", "unpack"):
            self._assign(code, _TO if name == "set" else _INTO)
        else:
            self.read_expression(code)
        if not self._change(name, code):
            self._command(name, code)
        attached = _ATTACHES.match(self.text, end + 1)
        if attached and (self._changer != _Changer() or "+" in attached[0]):
            return attached.end()
        self._changer = _Changer()
        return end + 1

    def _open(self) -> None:
        changer, self._changer = self._changer, _Changer()
        if changer.is_apart:
            self.draft.separate()
        self.draft.open(changer.condition, changer.label)
        self._hooks.append([])

    def _close(self) -> None:
        self._hooks.pop()
        self.draft.close()

    def _change(self, name: str, code: Snippet) -> bool:
        """Apply a macro that decides when the next hook is shown. Return False for any other macro."""
        changer, tested, arguments = self._changer, self._hooks[-1], code.arguments()
        if name in ("if", "unless", "elseif", "else", "event"):
            condition = {"unless": f"not ({code.text})", "else": otherwise(tested)}.get(name, code.text)
            if not name.startswith("else"):
                tested.clear()
            tested.append(condition)
            changer.condition = condition.removeprefix("when ")
            changer.is_apart = name.startswith("else")
        elif name in _CLICKABLE and arguments:
            self.draft.open(changer.condition)
            changer.label, changer.is_apart = self.show_label(arguments[0], _VARIABLE), True
            self.draft.close()
        elif name.startswith(_NAMES_ITS_HOOK) and not name.endswith("goto") and arguments:
            changer.is_apart = True
            if name.startswith("click"):
                changer.label = arguments[0].literal or arguments[0].text.lstrip("?")
            if name.endswith("with"):
                self.show_value(arguments[-1], _VARIABLE)
        else:
            return False
        return True

    def _command(self, name: str, code: Snippet) -> None:
        arguments = code.arguments()
        self.draft.open(self._changer.condition, self._changer.label)
        self.draft.offers_storylets |= name == "linkstorylet" or "open-storylets" in code.text.lower()
        # Undoing is as often a second chance after a bad ending as a way back from a side page.
        self.draft.returns |= name.endswith("undo") and bool(_BACK.search(code.text or self.draft.label))
        if name == "storylet":
            self.draft.storylet = code.text.removeprefix("when ")
        elif arguments and not self._navigate(name, arguments):
            self._print(name, code, arguments)
            self._navigate_within(code)
        self.draft.close()

    def _navigate(self, name: str, arguments: list[Snippet]) -> bool:
        if name in ("goto", "redirect", "display"):
            link_to(arguments[0], LinkKind.INCLUDE if name == "display" else LinkKind.JUMP, self.draft)
        elif name in ("linkgoto", "linkrevealgoto"):
            link_to(arguments[:2][-1], LinkKind.CHOICE, self.draft, self.show_label(arguments[0], _VARIABLE))
        elif name in ("clickgoto", "mouseovergoto", "mouseoutgoto"):
            link_to(arguments[-1], LinkKind.CHOICE, self.draft, arguments[0].literal or "")
        else:
            return False
        return True

    def _navigate_within(self, code: Snippet) -> None:
        """Find links that are stored in a variable, or handed to another macro."""
        masked, position = code.masked(), 0
        while match := _NESTED_NAVIGATION.search(masked, position):
            position = closing(code.text, match.start()) or len(masked)
            if arguments := code.part(match.end(), position).arguments():
                self._navigate(_normal(match[0]), arguments)

    def _print(self, name: str, code: Snippet, arguments: list[Snippet]) -> None:
        if name in _PRINTS:
            self.show_value(arguments[0], _VARIABLE)
        elif name in _ALTERNATIVES:
            self.show_each(list(code.strings()))
        elif name == "cond":
            self.show_each([Snippet(a.literal, a.at) for a in arguments if a.literal])
        elif name in _LABELLED:
            self.show_each(list(code.strings())[:1])
        elif name not in _SILENT:
            wanted = reads_as_prose if name in _DIALOGS or name.startswith("$") else is_sentence
            for argument in arguments:
                if argument.text.startswith("[") or wanted(argument.literal or ""):
                    self.draft.separate()
                    self.show(Snippet(argument.literal or argument.text, argument.at))

    def _assign(self, code: Snippet, divider: re.Pattern[str]) -> None:
        for argument in code.arguments():
            masked = argument.masked()
            split = divider.search(masked)
            if not split:
                self.read_expression(argument)
                continue
            target, value = argument.part(0, split.start()), argument.part(split.end())
            if divider is _INTO:
                target, value = value, target
            self.read_expression(value)
            names = _VARIABLE.findall(target.masked())
            owners = (
                names if target.text.startswith("(") else names[-1:] if " of " in target.text else names[:1]
            )
            for name in names:
                if name not in owners:
                    self.draft.use(name, target.at)
                elif target.text == name:
                    assign(name, target.at, value, self.draft)
                else:
                    self.draft.assign(name, target.at)


def _normal(opening: str) -> str:
    return re.sub(r"[-_(:]", "", opening).lower()


def _is_aside(name: str, text: str) -> bool:
    """Tell prose such as “(note: bring a lamp)” from a macro."""
    if name in ("if", "unless", "elseif", "event", "storylet") or not _ASIDE.fullmatch(text):
        return False
    return bool(re.search(r"[^\W\d],? [^\W\d]|[^\W\d][.!?]$", text[:200])) and not text.startswith(
        ("'", "?", "[")
    )
