"""Chapbook: variables above a line of two dashes, `[modifiers]` on lines of their own, and `{inserts}`."""

import re

from storybible.story.formats.twine.code import Snippet, closing, is_sentence
from storybible.story.formats.twine.dialects.scanner import HTML, MARKDOWN, MAX_UNCLOSED, Match, Scanner
from storybible.story.formats.twine.draft import otherwise
from storybible.story.formats.twine.javascript import NAME, assign, link_to, read_script
from storybible.story.model import LinkKind
from storybible.text.lexicon import word_set

VARIABLES_END = re.compile(r"^--[ \t]*$", re.M)

_MODIFIER = r"^\[(?!\[)(?:[^\n]*[^\]\n]|(?:if|unless) [^\n]*\])\][ \t]*$"
_NEXT_MODIFIER = re.compile(_MODIFIER, re.M)
_ASSIGNMENT = re.compile(rf"^[ \t]*+({NAME})((?:\.[\w$]++)*+)[ \t]*+(?:\((.{{0,300}}?)\))?[ \t]*+:(.*)", re.M)
_VARIABLE = re.compile(rf"(?<![\w.$]){NAME}(?!\s*\()")
_OBJECT_KEY = re.compile(rf"[{{,]\s*+{NAME}\s*:|(?<![\w$]){NAME}\)?\s*+=>.*")
_PATH = re.compile(rf"{NAME}(?:\.{NAME}|\[\d+\])*")
_STATE_CALL = re.compile(rf"""state\.([gs])et\(\s*["']({NAME})""")
_BUILT_IN = word_set("""
    true false null undefined typeof new in instanceof function return NaN config trail random browser now story
    passage engine sound window document Math Date JSON Array Object String Number Infinity""")
_UNSEEN = re.compile(r"(?:javascript|css|note(?: to myself)?|n\.?b\.?|todo|fixme)$", re.I)
_KNOWN = re.compile(r"(?:if|ifalways|ifnever|unless|else|after|align|append|cont(?:inued?|'d|’d)?)\b", re.I)


def split_at_first_divider(text: str) -> tuple[str, str]:
    for divider in ("|", "->", "<-"):
        before, found, after = text.partition(divider)
        if found:
            return (after, before) if divider == "<-" else (before, after)
    return text, text


def _is_prose(text: str) -> bool:
    """Tell a stage direction on a line of its own from a modifier that the story has added."""
    return is_sentence(text) or text.endswith((".", "!", "?"))


class Chapbook(Scanner):
    FORMAT = "chapbook"
    TOKENS = (
        (r"\[\[(?!\[)", "link"),
        *HTML,
        *MARKDOWN,
        (_MODIFIER, "modifier"),
        (r"\\$", "skip"),
        (r"\{(?=[^\s{}])", "insert"),
    )

    def scan(self, position: int = 0) -> None:
        self._tested: list[str] = []
        divider = VARIABLES_END.search(self.text) if self.depth == 0 else None
        if divider and _ASSIGNMENT.search(self.text, 0, divider.start()):
            for match in _ASSIGNMENT.finditer(self.text, 0, divider.start()):
                self._assign(match)
            position = divider.end()
        self.draft.open()
        super().scan(position)
        self.draft.close()

    def split_link(self, text: str) -> tuple[str, str]:
        return split_at_first_divider(text)

    def is_expression(self, target: str) -> bool:
        return target.startswith("{") and target.endswith("}")

    def read_expression(self, expression: Snippet) -> None:
        masked = _OBJECT_KEY.sub(lambda match: " " * len(match[0]), expression.masked())
        for match in _VARIABLE.finditer(masked):
            if match[0] not in _BUILT_IN:
                self.draft.use(match[0], expression.at + match.start())

    def on_modifier(self, match: Match) -> int:
        inside = self.snippet(match.start() + 1, match.start() + match[0].rindex("]"))
        parts = [inside.part(*part.span()) for part in re.finditer(r"[^;]+", inside.masked())]
        if not any(_KNOWN.match(p.text) or _UNSEEN.match(p.text) for p in parts) and _is_prose(inside.text):
            self.write(match.start(), match.start() + 1)
            return match.start() + 1
        self.draft.close()
        self.draft.open(next(filter(None, map(self._condition, parts)), None))
        if not any(_UNSEEN.match(part.text) for part in parts):
            return match.end() + 1
        following = _NEXT_MODIFIER.search(self.text, match.end())
        end = following.start() if following else len(self.text)
        if "javascript" in inside.text.lower():
            self._read_script(self.snippet(match.end(), end))
        return end

    def on_insert(self, match: Match) -> int:
        end = closing(self.text, match.start(), "{}") if self.unclosed < MAX_UNCLOSED else None
        if end is None:
            return self.never_closed(match, "}")
        inside = self.snippet(match.end(), end)
        if _PATH.fullmatch(inside.text):
            self.read_expression(inside)
            self.show_variable(inside.text.partition("[")[0], inside.at)
            return end + 1
        properties = {}
        for argument in inside.arguments():
            key = argument.text.partition(":")[0]
            properties[" ".join(key.lower().split())] = argument.part(len(key) + 1)
        name = next(iter(properties), "")
        if (
            not name.endswith(("link", "input", "menu", "sound", "switcher"))
            and not properties.get(name, inside).text
        ):
            return self.on_text(match)
        self._insert(name, properties)
        return end + 1

    def _insert(self, name: str, properties: dict[str, Snippet]) -> None:
        if not properties:
            return
        value, draft = properties[name], self.draft
        for expression in properties.values():
            self.read_expression(expression)
        label = self.show_value(properties["label"], _VARIABLE) if "label" in properties else ""
        if name == "link to":
            label = label or self.show_value(value, _VARIABLE)
            if "://" not in value.text:
                link_to(value, LinkKind.CHOICE, draft, label)
        elif name.startswith("embed passage"):
            link_to(value, LinkKind.INCLUDE, draft)
        elif name == "back link":
            draft.returns = True
        elif name == "reveal link":
            draft.open(label=self.show_value(value, _VARIABLE))
            if "text" in properties:
                draft.separate()
                self.show_value(properties["text"], _VARIABLE)
            if "passage" in properties:
                link_to(properties["passage"], LinkKind.INCLUDE, draft)
            draft.close()
        elif name.endswith(" for") or "choices" in properties:
            choices = list(properties["choices"].strings()) if "choices" in properties else []
            if value.literal:
                draft.assign(value.literal.partition(".")[0], value.at, [choice.text for choice in choices])
                draft.assign_part(value.literal)
            self.show_each(choices)
        elif not name.startswith("embed"):
            self.show_each([s for p in properties.values() for s in p.strings() if is_sentence(s.text)])

    def _condition(self, modifier: Snippet) -> str | None:
        keyword = re.split(r"\W", modifier.text)[0].lower()
        test = modifier.part(len(keyword))
        if keyword == "else":
            return otherwise(self._tested)
        if keyword not in ("if", "unless"):
            return None
        self.read_expression(test)
        self._tested = [test.text if keyword == "if" else f"not ({test.text})"]
        return self._tested[0]

    def _assign(self, match: Match) -> None:
        value = self.snippet(*match.span(4))
        self.read_expression(value)
        if match[3]:
            self.read_expression(self.snippet(*match.span(3)))
        if match[1] == "config":
            for name in re.findall(rf"\{{({NAME})[.}}]", value.text):
                self.draft.use(name, value.at)
            for markup in re.findall(r"\[\[([^\[\]]+)\]\]", value.text):
                self.draft.menu.append(self.split_link(markup)[1])
        elif match[2] and match[1] not in _BUILT_IN:
            self.draft.assign(match[1], value.at)
            self.draft.assign_part(match[1] + match[2], value.literal)
        elif match[1] not in _BUILT_IN:
            assign(match[1], value.at, value, self.draft)

    def _read_script(self, code: Snippet) -> None:
        read_script(code, self.draft, self.FORMAT)
        for match in _STATE_CALL.finditer(code.text):
            self.draft.use(match[2], code.at + match.start(), is_set=match[1] == "s")
        for match in re.finditer(r"\bwrite\(((?:(?!write\().)*)\)", code.text):
            self.show_value(code.part(*match.span(1)), _VARIABLE)
