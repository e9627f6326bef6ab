"""Parsing within a line of ink: text, expressions, diverts and logic in braces."""

import re
from abc import abstractmethod
from collections.abc import Callable

from storybible.formats.flows.source_parser import SourceError, SourceParser, infix_pattern, unclosed_brace
from storybible.formats.ink import syntax
from storybible.formats.ink.syntax import FLOAT, LIST, TARGET, InkFlow, Item
from storybible.formats.precedence import binding_powers
from storybible.story.script.ir import Call, Constant, Node, Variable, operation, unknown
from storybible.story.script.values import FALSE, TRUE

MAX_BRACES, MAX_STRINGS = 30, 2
"""Nesting limits. Backtracking parses a string twice, so nested strings take exponential time."""

NAME = r"(?!\d+\b)\w++"
_S = r"[^\S\n]*+"
_PATH = re.compile(rf"{_S}({NAME}(?:{_S}\.{_S}{NAME})*+)")
_NUMBER = re.compile(r"\d{1,15}(\.\d{0,15})?(?!\w)")
_ITEMS = re.compile(
    rf"\({_S}((?!true\b|false\b)(?:{NAME}(?:\.{NAME})?{_S},{_S})*+{NAME}(?:\.{NAME})?)?{_S}\)"
)
_KINDS = re.compile(rf"[!&~$]++|(?:(?:once|cycle|shuffle|stopping){_S})++:")
_BLOCK_CONDITION = re.compile(rf"([^{{}}:\n]++):(?={_S}\n)")
_KIND_MARKS = {"!": "once", "&": "cycle", "~": "shuffle", "$": "stopping"}
_TEXT = {ends: re.compile(rf"(?:\\.|(?!->|<-|<>)[^{{}}|\n\\#{ends}])++|\\") for ends in ("", '"', r"\[\]")}
_ESCAPED = re.compile(r"\\(.?)")
_SYNONYMS = {"&&": "and", "||": "or", "has": "?", "hasnt": "!?", "mod": "%"}


class InlineParser(SourceParser):
    # ink gives each arithmetic operator a level of its own.
    POWERS = binding_powers(
        ("and", "&&", "or", "||"),
        ("==", "!=", ">=", "<=", "<", ">"),
        ("?", "has", "!?", "hasnt", "^"),
        ("+",),
        ("-",),
        ("*",),
        ("/",),
        ("%", "mod"),
    )
    SYNONYMS = _SYNONYMS
    INFIX = infix_pattern(POWERS, unless="->|<>")

    flow: InkFlow
    _braces = _strings = 0

    @abstractmethod
    def block(self, test: Node | None, kinds: frozenset[str] | None, line: int) -> Item:
        """Parse a multi-line block in braces, from the end of its first line."""

    @abstractmethod
    def report(self, error: SourceError, line: int) -> None:
        """Record a fault from which the parser has recovered."""

    def at_line_end(self) -> bool:
        self.skip_spaces()
        return self.sees("\n") or self.at >= len(self.text)

    def operand(self) -> Node:
        if self.take("->"):
            return self._referenced(operation(TARGET, Constant(self._path())))
        if self.take("-"):
            return operation("-", Constant(0), self.term())
        if self.take("!") or self.take("not"):
            return operation("not", self.term())
        if items := self.match(_ITEMS):
            names = [Variable(name.strip(), line=self.line) for name in (items[1] or "").split(",") if name]
            return operation(LIST, *map(self._referenced, names))
        if self.take("("):
            inner = self.expression()
            self.expect(")", "after this expression")
            return inner
        if self.take('"'):
            return self._string()
        if number := self.match(_NUMBER):
            return operation(FLOAT, Constant(float(number[0]))) if number[1] else Constant(int(number[0]))
        if not _PATH.match(self.text, self.at):
            raise SourceError(
                "A value is missing here.", "Give a name, a number, or text in quotation marks."
            )
        if (name := self._path()) in ("true", "false"):
            return Constant(TRUE if name == "true" else FALSE)
        return self._referenced(Call(name, self.arguments()) if self.take("(") else Variable(name))

    def mixed_content(self, ends: str = "", *, has_diverts: bool = True) -> list[Item]:
        """Parse text and logic, up to the end of the line or a delimiter of the enclosing construct."""
        items: list[Item] = []
        while True:
            line = self.line
            if text := self.match(_TEXT[ends]):
                items.append(syntax.Text(_ESCAPED.sub(r"\1", text[0]), line))
            elif self.sees("{"):
                self.at += 1
                items.append(self._in_braces(ends))
            elif self.sees("<>"):
                self.at += 2
                items.append(syntax.Glue())
            elif self.sees("#"):
                items.append(self._tag(ends))
            else:
                return [*items, *(self.diverts() if has_diverts else ())]

    def diverts(self) -> list[Item]:
        """Tags may follow the diverts, but belong to the text before, so they are returned first."""
        found, tags = self._arrows(), []
        while found and not self.at_line_end() and self.sees("#"):
            tags.append(self._tag(""))
        return [*tags, *found]

    def _arrows(self) -> list[syntax.Divert]:
        line = self.line
        if self.take("<-"):
            return [self._divert("thread", line)]
        found: list[syntax.Divert] = []
        while self.take("->"):
            if found:
                found[-1].kind = "tunnel"
            is_return = self.sees("->") and self.take("->")
            if _PATH.match(self.text, self.at):
                found.append(self._divert("return" if is_return else "go", line))
            elif is_return:
                found.append(syntax.Divert("return", "", (), line))
            if is_return or not found or found[-1].kind == "tunnel":
                break
        return found

    def try_parse(self, read: Callable[[], Node], ending: str) -> Node | None:
        """Parse an expression followed by `ending`, or else backtrack and return None."""
        at, references = self.at, len(self.flow.references)
        try:
            node = read()
            if self.take(ending):
                return node
        except SourceError:
            pass
        self.at = at
        del self.flow.references[references:]
        return None

    def _referenced(self, node: Node) -> Node:
        self.flow.references.append(node)
        return node

    def _path(self) -> str:
        if not (path := self.match(_PATH)):
            raise SourceError("An arrow leads nowhere.", "Put the name of a knot after it.", "->")
        return "".join(path[1].split())

    def _divert(self, kind: str, line: int) -> syntax.Divert:
        path = self._path()
        self.flow.references.append(
            divert := syntax.Divert(kind, path, self.arguments() if self.take("(") else (), line)
        )
        return divert

    def _string(self) -> Node:
        if self._strings >= MAX_STRINGS:
            raise SourceError("Strings are nested too deeply here.", "Put the inner one in a variable.")
        self._strings += 1
        try:
            items = self.mixed_content('"', has_diverts=False)
        finally:
            self._strings -= 1
        self.expect('"', "at the end of this text")
        texts = [item.text for item in items if isinstance(item, syntax.Text)]
        return Constant("".join(texts)) if len(texts) == len(items) else syntax.Template(items)

    def _tag(self, ends: str) -> Item:
        self.at += 1
        if ends == '"':
            return syntax.Text("#", self.line)
        words = []
        while (text := self.match(_TEXT[ends])) or self.sees("{"):
            if not text:
                self.at += 1
                self._in_braces(ends)
            words.append(_ESCAPED.sub(r"\1", text[0]) if text else "…")
        return syntax.InkTag("".join(words).strip())

    def _in_braces(self, ends: str) -> Item:
        if self._braces >= MAX_BRACES:
            raise SourceError(
                f"Braces are nested more than {MAX_BRACES} deep.", "Move the inner ones into a function."
            )
        self._braces += 1
        try:
            return self._logic(ends)
        finally:
            self._braces -= 1

    def _logic(self, ends: str) -> Item:
        self.skip_spaces()
        line, start = self.line, self.at
        marks = self.match(_KINDS)
        words = re.findall(r"\w+|[!&~$]", marks[0]) if marks else []
        kinds = frozenset(_KIND_MARKS.get(word, word) for word in words) or None
        test = None if kinds else self.try_parse(self.expression, ":")
        if not (kinds or test or self._strings) and (typed := self.match(_BLOCK_CONDITION)):
            remedy = "To compare two values, write ==." if "=" in typed[1] else "Correct it."
            self.report(SourceError("This condition cannot be read.", remedy, typed[1].strip()), line)
            test = unknown(text=typed[1].strip())
        before = self.at
        if self.at_line_end():
            if self._strings:
                raise unclosed_brace()
            return self.block(test, kinds, line)
        self.at = before
        if not (kinds or test) and (value := self.try_parse(self.expression, "}")):
            # ink takes `{a || b}` for three alternatives.
            if "|" not in self.text[start : self.at]:
                return syntax.Print(value)
            self.at = start
        parts = [self.mixed_content(ends)]
        while self.take("|"):
            parts.append(self.mixed_content(ends))
        if not self.take("}"):
            raise unclosed_brace()
        if test and parts[2:]:
            raise SourceError(
                "A condition has at most two texts, with one “|” between.", "Remove the others.", "|"
            )
        if test:
            return syntax.Condition(list(zip((test, None), parts, strict=False)), line)
        if not (kinds or parts[1:]):
            raise SourceError(
                "What is between these braces is not a value, a condition or alternatives.", "Correct it."
            )
        return syntax.Alternatives(kinds or frozenset(["stopping"]), parts, line)
