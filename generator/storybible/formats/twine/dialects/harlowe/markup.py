"""Harlowe's hooks, links and variables, and finding its macros in the text."""

import re
from functools import cached_property

from storybible.formats.twine.code import Snippet, closing
from storybible.formats.twine.dialects.harlowe.expressions import MACRO_OPENING, VARIABLE
from storybible.formats.twine.dialects.harlowe.macros import Macros
from storybible.formats.twine.dialects.harlowe.touches import mark
from storybible.formats.twine.dialects.harlowe.values import as_test, normal
from storybible.formats.twine.dialects.scanner import HTML, MAX_UNCLOSED, Match
from storybible.story.script.language import Choice, Node, Trigger, Variable

_ATTACHES = re.compile(rf"\s*+\+?\s*+(?=\[|\|\w+[>)]\[|{MACRO_OPENING}|{VARIABLE}\[)")
_ASIDE = re.compile(r"[^\"$_()]*")
_BRACKET = re.compile(r"\[|\]([<(]\w++\|)?")


class Harlowe(Macros):
    FORMAT = "harlowe"
    VARIABLE = re.compile(rf"(?<![\w$]){VARIABLE}")
    TOKEN_START = r"[^a-zA-Z ,.]|^|https?:|ftp:"
    TOKENS = (
        *HTML,
        (MACRO_OPENING, "macro"),
        (r"\[\[(?!\[)", "link"),
        (r"(?:\|\w++[>)])?\[=*+", "hook"),
        (r"\](?:[<(]\w++\|)?", "hook_end"),
        (r"(?<![\w$])(?:\$[^\W\d]\w*+|_[^\W\d_][^\W_]*+(?!\w))", "variable"),
        (r"`++", "verbatim"),
        (r"\\\n|\n\\|\\$|^[ \t]*+(?:#{1,6}|[=<>|]{3,}[ \t]*$|=*\|+=*[ \t]*$)", "skip"),
        (r"[{}]", "collapse"),
        (r"^[ \t]*+-{3,}[ \t]*$", "rule"),
        (r"^[ \t]*+\*++[ \t](?![* \t]*$)", "bullet"),
        (r"''|//|\*{1,3}|~~|\^\^", "emphasis"),
    )

    def scan(self) -> None:
        self._hooks: list[int] = []
        """For each open hook, how many blocks were open before it."""
        self._collapsed = 0
        self.changers = []
        super().scan()

    def split_link(self, text: str) -> tuple[str, str]:
        if divided := re.fullmatch(r"(.*)(?:->|\|)(.*)", text, re.S):
            return divided[1], divided[2]
        return super().split_link(text)

    def read_attributes(self, tag: Snippet, setter: list[Node] | None) -> None:
        for name in self.VARIABLE.findall(tag.text):
            self.draft.note(Variable(name, line=self.draft.line(tag.at)))

    def on_link(self, match: Match) -> int:
        end = self.find("]", match.end())
        if self.text.startswith("]]", end) and self.is_whole_link(match.end(), end):
            with self.draft.nested():
                self.apply_changers()
                return super().on_link(match)
        line = self.text[match.end() : match.end() + 200].partition("\n")[0]
        if "]" not in line.partition("[[")[0] or re.match(r"[^\[\]]*(?:->|<-|\|)", line):
            return self.unfinished_link(match)
        self._open_hook(self._tags_behind.get(match.start(), ""))
        return match.start() + 1

    def on_hook(self, match: Match) -> int:
        before, _, _ = match[0].partition("[")
        self._open_hook(before or self._tags_behind.get(match.start(), ""))
        return match.end()

    def on_hook_end(self, match: Match) -> int:
        if not self._hooks:
            return self.on_text(match)
        self.draft.close_to(self._hooks.pop())
        return match.end()

    def on_collapse(self, match: Match) -> int:
        self._collapsed = max(self._collapsed + (1 if match[0] == "{" else -1), 0)
        self.newline = " " if self._collapsed else "\n"
        return match.end()

    def on_variable(self, match: Match) -> int:
        at = self.base + match.start()
        variable = Variable(match[0], text=match[0], line=self.draft.line(at))
        self.draft.note(variable)
        if (attached := _ATTACHES.match(self.text, match.end())) and "+" in attached[0]:
            return attached.end()
        if not self.text.startswith("[", match.end()):
            self.show_variable(match[0], at)
            return match.end()
        # `$x[...]` styles the hook, or hides it. It is a condition only if $x is set to true or false.
        self.draft.printed.add(match[0])
        if match[0] in self.known.switches:
            self.changers.append(("if", Snippet(match[0], at), [as_test(variable)]))
        return match.end()

    def on_macro(self, match: Match) -> int:
        end = closing(self.text, match.start()) if self.unclosed < MAX_UNCLOSED else None
        if end is None:
            return self.never_closed(match, ")")
        code = self.snippet(match.end(), end)
        if _is_aside(normal(match[0]), code.text):
            return self.on_text(match)
        attached = _ATTACHES.match(self.text, end + 1)
        self.macro(match[0][1:-1], code, has_hook=attached is not None and self.text[attached.end()] in "[|")
        if attached and (self.changers or "+" in attached[0]):
            return attached.end()
        with self.draft.nested():
            self.apply_changers()
        return end + 1

    @cached_property
    def _tags_behind(self) -> dict[int, str]:
        """The name of each hook that has it after its closing bracket, by the offset of the opening one."""
        tags, opened = {}, []
        for bracket in _BRACKET.finditer(self.text):
            if bracket[0] == "[":
                opened.append(bracket.start())
            elif opened:
                tags[opened.pop()] = bracket[1] or ""
        return tags

    def _open_hook(self, tag: str) -> None:
        self._hooks.append(self.draft.depth)
        name = "?" + tag.strip("|<>()").lower()
        is_hidden = "(" in tag or ")" in tag or any(changer[0] == "hidden" for changer in self.changers)
        self.apply_changers()
        if is_hidden:
            self.draft.open_choice(Choice(trigger=Trigger.REVEAL, text=name))
        if tag and self.find("(rerun:", 0) >= 0:
            self.draft.open_again(Choice(trigger=Trigger.REVEAL, text=name + "!", repeats=True))
        self.draft.open(region=(name,) if tag else ())
        if tag:
            self.draft.emit(mark(name))


def _is_aside(name: str, text: str) -> bool:
    """Tell prose such as “(note: bring a lamp)” from a macro."""
    if name in ("if", "unless", "elseif", "event", "storylet") or not _ASIDE.fullmatch(text):
        return False
    return bool(re.search(r"[^\W\d],? [^\W\d]|[^\W\d][.!?]$", text[:200])) and not text.startswith(
        ("'", "?", "[")
    )
