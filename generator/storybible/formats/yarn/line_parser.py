"""Parsing one line of Yarn: text, commands and the expressions in them."""

import re
from collections.abc import Iterator

from storybible.formats.flows.source_parser import SourceError, SourceParser, infix_pattern, unclosed_brace
from storybible.formats.precedence import binding_powers
from storybible.formats.yarn.syntax import CASE, Gate, YarnCommand, YarnLine
from storybible.story.script.ir import Call, Constant, Node, Variable, operation
from storybible.story.script.values import FALSE, NULL, TRUE

_NAME = r"[^\s\d!-/:-@\[-^`{-~][^\s!-/:-@\[-^`{-~]*+"
_VARIABLE = re.compile(rf"\${_NAME}")
_WORD = re.compile(_NAME)
_CASE = re.compile(rf"(?:{_NAME})?\.{_NAME}")
_NUMBER = re.compile(r"\d{1,15}(\.\d{1,15})?")
_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_CONSTANTS = {"true": TRUE, "false": FALSE, "null": NULL}
_ARROW = re.compile(r"->|=>")
_TEXT = re.compile(r"(?:\\.|(?!<<|//)[^#{\\])++|\\")
_TAGS = re.compile(r"(?:\s*+#[^\s<]*+)*+\s*+(?://.*)?")
_TITLE = re.compile(r"(?:(?!>>)[^{])++")
_CHANGE = re.compile(r"\s*+(?:([-+*/%]?)=|to\b)")
_KEYWORD = re.compile(
    r"(if|elseif|else|endif|once|endonce|set|declare|call|jump|detour|return|stop|enum|case|endenum)(?=[\s>]|$)"
)
_HALF_A_COMMAND = re.compile(r"\s*+<\w[^<>]*+>>")
_OLD_LINK = re.compile(r"\s*+\[\[[^\[\]]*+\]\]\s*$")
_SYNONYMS = {"&&": "and", "||": "or", "^": "xor", "is": "==", "eq": "==", "neq": "!="}
_SYNONYMS |= {"lt": "<", "lte": "<=", "gt": ">", "gte": ">="}
_UNCLOSED = ("A command that begins with << is not closed where it should be.", "End it with >>.", "<<")


class LineParser(SourceParser):
    POWERS = binding_powers(
        ("and", "&&", "or", "||", "xor", "^"),
        ("==", "is", "eq", "!=", "neq"),
        ("<", "lt", "<=", "lte", ">", "gt", ">=", "gte"),
        ("+", "-"),
        ("*", "/", "%"),
    )
    SYNONYMS = _SYNONYMS
    INFIX = infix_pattern(POWERS, unless=">>|//")

    def statements(self) -> Iterator[YarnLine | YarnCommand | SourceError]:
        """A fault that leaves the line's meaning plain is yielded, and any other is raised."""
        if _OLD_LINK.match(self.text):
            raise SourceError(
                "A link in [[ ]] is from Yarn 1.",
                "Write it as an option, “-> …”, with <<jump …>> under it.",
                "[[",
            )
        if _HALF_A_COMMAND.match(self.text):
            yield SourceError(
                "This command has lost a “<”, so it is shown as dialogue.", "Begin it with <<.", ">>"
            )
        last: YarnLine | YarnCommand | None = None
        while (gap := self.match(_TAGS)) and self.at < len(self.text):
            is_a_command = self.take("<<")
            if not is_a_command and (isinstance(last, YarnLine) or "#" in gap[0]):
                raise SourceError(
                    "A “#” begins a tag, and no text can follow one.", "Write \\# for a plain one.", "#"
                )
            if last and (isinstance(last, YarnLine) or not is_a_command):
                yield SourceError("A command and text cannot share a line.", "Give each a line of its own.")
            yield (last := self._command() if is_a_command else self._line())

    def when(self) -> Gate:
        """Parse the value of a `when:` header."""
        gate = (
            Gate() if self.take("always") else self._once() if self.take("once") else Gate(self.expression())
        )
        if self.match(_TAGS) and self.at < len(self.text):
            raise SourceError(
                "This is not a condition that “when:” can take.",
                "Correct it, or write “when: always”.",
                "when",
            )
        return gate

    def operand(self) -> Node:
        if self.take("-"):
            match inner := self.term():
                case Constant(value=int() | float() as number):
                    return Constant(-number)
            return operation("-", Constant(0), inner)
        if self.take("!") or self.take("not"):
            return operation("not", self.term())
        if self.take("("):
            inner = self.expression()
            self.expect(")", "after this expression")
            return inner
        if found := self.match(_VARIABLE):
            return Variable(found[0])
        if found := self.match(_NUMBER):
            return Constant(float(found[0]) if found[1] else int(found[0]))
        if found := self.match(_STRING):
            return Constant(re.sub(r"\\(.)", r"\1", found[1]))
        if found := self.match(_CASE):
            return operation(CASE, Constant(found[0]))
        if not (found := self.match(_WORD)):
            raise SourceError(
                "A value is missing here.", "Give a $variable, a number, or text in quotation marks."
            )
        if self.take("("):
            return Call(found[0], self.arguments())
        if found[0] not in _CONSTANTS:
            raise SourceError(
                f"“{found[0]}” is no value.",
                f"Write ${found[0]} for a variable, or put text in quotation marks.",
                found[0],
            )
        return Constant(_CONSTANTS[found[0]])

    def _line(self) -> YarnLine:
        arrow, gate = self.match(_ARROW), Gate()
        parts: list[str | Node] = []
        while (text := self.match(_TEXT)) or self.sees("{"):
            parts.append(text[0] if text else self._in_braces())
        self.match(_TAGS)
        before = self.at
        if self.take("<<"):
            if self.take("if"):
                gate = Gate(self.expression())
            elif self.take("once"):
                gate = self._once()
            if gate == Gate():
                self.at = before
            elif not self.take(">>"):
                raise SourceError(*_UNCLOSED)
        return YarnLine(parts, gate, arrow[0] if arrow else "", self.line)

    def _in_braces(self) -> Node:
        self.take("{")
        value = self.expression()
        if not self.take("}"):
            raise unclosed_brace()
        return value

    def _once(self) -> Gate:
        return Gate(self.expression() if self.take("if") else None, is_once=True)

    def _command(self) -> YarnCommand:
        self.skip_spaces()
        command = YarnCommand(keyword[0] if (keyword := self.match(_KEYWORD)) else "", self.line)
        self.skip_spaces()
        if command.name in ("if", "elseif", "call") or (command.name == "once" and self.take("if")):
            command.values = (self.expression(),)
        elif command.name == "else" and self.take("if"):
            raise SourceError("Yarn writes “else if” as one word.", "Change it to <<elseif …>>.", "else if")
        elif command.name in ("set", "declare", "case"):
            self._change(command)
        elif command.name in ("", "jump", "detour", "enum", "stop"):
            words, values = [], []
            while (text := self.match(_TITLE)) or self.sees("{"):
                if text:
                    words.append(text[0])
                else:
                    values.append(self._in_braces())
            command.words, command.values = ("".join(words).strip(),), tuple(values)
            command.name = "" if command.name == "stop" and command.words[0] else command.name
        if not self.take(">>"):
            raise SourceError(*_UNCLOSED)
        return command

    def _change(self, command: YarnCommand) -> None:
        name = self.match(_WORD if command.name == "case" else _VARIABLE)
        change = self.match(_CHANGE)
        if not name or not (change or command.name == "case"):
            raise SourceError(
                "This cannot be read.", f"Write it as <<{command.name} $name = value>>.", command.name
            )
        command.words = (name[0], (change and change[1]) or "")
        command.values = (self.expression(),) if change else ()
        if self.take("as"):
            self.skip_spaces()
            self.match(_WORD)
