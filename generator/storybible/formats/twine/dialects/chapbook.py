"""Chapbook: variables above a line of two dashes, `[modifiers]` on lines of their own, and `{inserts}`."""

import re

from storybible.formats.twine.code import NAME, STRING, Snippet, is_sentence
from storybible.formats.twine.dialects.scanner import HTML, MARKDOWN, Match, Scanner
from storybible.formats.twine.javascript.translator import expression, run_script
from storybible.story.script.language import (
    ALWAYS,
    PREVIOUS,
    Assign,
    Choice,
    Constant,
    Effect,
    Node,
    Operation,
    Signal,
    Variable,
    operation,
    unknown,
)
from storybible.story.script.values import FALSE

VARIABLES_END = re.compile(r"^--[ \t]*$", re.M)
MAX_INSERT_LENGTH = 5000

_MODIFIER = r"^\[(?!\[)(?:[^\n]*[^\]\n]|(?:if|unless) [^\n]*\])\][ \t]*$"
_NEXT_MODIFIER = re.compile(_MODIFIER, re.M)
_ASSIGNMENT = re.compile(rf"^[ \t]*+({NAME})((?:\.[\w$]++)*+)[ \t]*+(?:\((.{{0,300}}?)\))?[ \t]*+:(.*)", re.M)
_PATH = re.compile(rf"{NAME}(?:\.{NAME}|\[\d+\])*+")
_INSERT = re.compile(rf"(?:{STRING}|\{{[^{{}}]*+\}}|[^{{}}])*+\}}")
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
    VARIABLE = re.compile(rf"{NAME}(?!\s*\()")
    TOKENS = (
        (r"\[\[(?!\[)", "link"),
        *HTML,
        *MARKDOWN,
        (_MODIFIER, "modifier"),
        (r"\\$", "skip"),
        (r"\{(?= *+[^\s{}])", "insert"),
    )

    def scan(self) -> None:
        self._outside, position = self.draft.depth, 0
        divider = VARIABLES_END.search(self.text) if self.depth == 0 else None
        if divider and _ASSIGNMENT.search(self.text, 0, divider.start()):
            for match in _ASSIGNMENT.finditer(self.text, 0, divider.start()):
                with self.draft.nested():
                    self._assign(match)
            position = divider.end()
        self.draft.end_chain()
        with self.draft.nested():
            self.scan_part(position, len(self.text))

    def split_link(self, text: str) -> tuple[str, str]:
        return split_at_first_divider(text)

    def is_expression(self, target: str) -> bool:
        return target.startswith("{") and target.endswith("}")

    def computed_target(self, written: Snippet) -> Node:
        return self.expression(written.part(1, -1))

    def on_modifier(self, match: Match) -> int:
        inside = self.snippet(match.start() + 1, match.start() + match[0].rindex("]"))
        parts = [inside.part(*part.span()) for part in re.finditer(r"[^;]+", inside.masked())]
        if not any(_KNOWN.match(p.text) or _UNSEEN.match(p.text) for p in parts) and _is_prose(inside.text):
            self.write(match.start(), match.start() + 1)
            return match.start() + 1
        self.draft.close_to(self._outside)
        for part in sorted(parts, key=lambda part: part.text.lower().startswith("after")):
            self._modify(part)
        if not any(_UNSEEN.match(part.text) for part in parts):
            return match.end() + 1
        following = _NEXT_MODIFIER.search(self.text, match.end())
        end = following.start() if following else len(self.text)
        if "javascript" in inside.text.lower():
            run_script(self.snippet(match.end(), end), self)
        return end

    def on_insert(self, match: Match) -> int:
        whole = _INSERT.match(self.text, match.end(), match.end() + MAX_INSERT_LENGTH)
        if not whole:
            return self.never_closed(match, "}")
        inside = self.snippet(match.end(), whole.end() - 1)
        if _PATH.fullmatch(inside.text):
            self.draft.note(self.expression(inside))
            self.show_variable(inside.text.partition("[")[0], inside.at)
            return whole.end()
        properties = {}
        for argument in inside.arguments():
            key = argument.text.partition(":")[0]
            properties[" ".join(key.lower().split())] = argument.part(len(key) + 1)
        name = next(iter(properties), "")
        is_bare = name.endswith(("link", "input", "menu", "sound", "switcher"))
        if not name or not (is_bare or properties[name].text):
            return self.on_text(match)
        with self.draft.nested():
            self._insert(name, properties)
        return whole.end()

    def _insert(self, name: str, properties: dict[str, Snippet]) -> None:
        value, draft = properties[name], self.draft
        nodes = {key: self.expression(code, is_printed=True) for key, code in properties.items() if code.text}
        for node in nodes.values():
            draft.note(node)
        label = self.show_value(properties["label"]) if "label" in properties else ""
        if name == "link to":
            label = label or self.show_value(value)
            if "://" not in value.text:
                draft.add_choice(nodes.get(name, unknown()), value.at, label)
        elif name.startswith("embed passage"):
            draft.add_include(nodes.get(name, unknown()), value.at)
        elif name == "back link":
            draft.returns = True
            draft.emit(Choice(Variable(PREVIOUS), text=label or "Back", line=draft.line(value.at)))
        elif name == "restart link":
            draft.emit(Choice(body=[Signal(Effect.UNDO)], text=label or "Restart", line=draft.line(value.at)))
        elif name == "reveal link":
            draft.open_choice(Choice(text=self.show_value(value), line=draft.line(value.at)))
            if "text" in properties:
                draft.prose.separate()
                self.show_value(properties["text"])
            if "passage" in nodes:
                draft.add_include(nodes["passage"], value.at)
        elif name.endswith(" for") or "choices" in properties:
            if value.literal:
                self._input(
                    Snippet(value.literal, value.at), nodes.get("choices"), cycles=name.startswith("cycling")
                )
            self.show_each(list(properties["choices"].strings()) if "choices" in properties else [])
        elif not name.startswith("embed"):
            self.show_each([s for p in properties.values() for s in p.strings() if is_sentence(s.text)])

    def _input(self, name: Snippet, choices: Node | None, *, cycles: bool) -> None:
        variable = self.expression(name)
        if not isinstance(variable, Variable):
            return
        if not isinstance(choices, Operation) or choices.operator != "list" or not choices.operands:
            self.draft.emit(Assign(variable, unknown()))
            return
        # Releases differ over whether the first is stored before the reader has touched it.
        with self.draft.nested():
            self.draft.open_maybe()
            self.draft.emit(Assign(variable, choices.operands[0]))
        options = [(option, option.text.strip("'\"")) for option in choices.operands]
        if cycles:
            self.offer_cycle(variable, options, name.at)
            return
        for option, label in options:
            self.offer_value(variable, option, label, name.at)

    def _modify(self, modifier: Snippet) -> None:
        keyword, draft = re.split(r"\W", modifier.text)[0].lower(), self.draft
        if keyword == "else":
            draft.open_else(modifier.at)
        elif keyword == "after":
            self.open_timer()
        elif keyword in ("ifalways", "ifnever"):
            draft.open_if(ALWAYS if keyword == "ifalways" else Constant(FALSE), modifier.at)
            draft.open(is_shown=keyword == "ifalways")
        elif keyword in ("if", "unless"):
            test = self.expression(modifier.part(len(keyword)))
            draft.open_if(test if keyword == "if" else operation("not", test), modifier.at)

    def _assign(self, match: Match) -> None:
        name, value = self.snippet(match.start(1), match.end(2)), self.snippet(*match.span(4))
        if match[3]:
            self.draft.open_if(self.expression(self.snippet(*match.span(3))), name.at)
        if name.text.startswith(("config.header", "config.footer")) and value.literal is not None:
            self._frame(name, Snippet(value.literal, value.at))
        elif name.text in self.functions or name.text == "trail":
            run_script(Snippet(f"{name.text}={value.text}", value.at - len(name.text) - 1), self)
        elif isinstance(target := self.expression(name), Variable):
            self.draft.emit(Assign(target, expression(value, self, is_stored=True)))

    def _frame(self, name: Snippet, markup: Snippet) -> None:
        """Read what is put in the header or the footer, and so on every page until something replaces it."""
        draft, first = self.draft, len(self.draft.links)
        place, mark = Variable("~" + name.text), Constant(draft.new_name())
        draft.emit(Assign(place, mark))
        draft.open(draft.after, is_shown=False)
        draft.open_maybe(operation("is", place, mark))
        returns = draft.returns
        self.show(markup)
        draft.returns = returns
        draft.menu += [written.link.target for written in draft.links[first:]]
        del draft.links[first:]
