"""Parsing a file of ink. After a syntax error the parser reports it, and resumes at the next line."""

import re
from pathlib import Path

from storybible.formats.flows.source_parser import SourceError, UnparsedLine
from storybible.formats.ink import syntax
from storybible.formats.ink.inline_parser import NAME, InlineParser
from storybible.formats.ink.syntax import InkChoice, InkFlow, Item, ParsedInk
from storybible.story.script.ir import Constant, Node, Operation

_S = r"[^\S\n]*+"
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_BLANK = re.compile(r"\s*")
_REST = re.compile(r"[^\n]*")
_HEADER = re.compile(rf"(=++){_S}(function\b{_S})?({NAME})")
_PARAMETER = re.compile(rf"{_S}(ref\b{_S})?(?:->{_S})?({NAME}){_S},?")
_RULE = re.compile(r"=*")
_BULLETS = re.compile(rf"(?:\*{_S})++|(?:\+{_S})++")
_DASHES = re.compile(rf"(?:-(?!>){_S})++")
_DASH = re.compile(r"-(?!>)")
_LABEL = re.compile(rf"\({_S}({NAME}){_S}\)")
_TODO = re.compile(r"TODO\b[^\n]+")
_INCLUDE = re.compile(r"INCLUDE\b([^\n]+)")
_DECLARATION = re.compile(rf"(VAR|CONST|LIST|EXTERNAL)[^\S\n]++({NAME})")
_ENTRY = re.compile(rf"\s*+(\()?{_S}({NAME}){_S}\)?{_S}(?:={_S}(-?\d{{1,15}}))?{_S}\)?")
_COMMA = re.compile(r"\s*+,")
_ASSIGNMENT = re.compile(rf"{_S}(temp\b{_S})?({NAME}){_S}(?:([+-]?)=(?!=)|(\+\+|--))")
_NEXT_CONDITION = re.compile(r"\s*+\{")
_DIVERT = re.compile(rf"->{_S}({NAME}(?:\.{NAME})*+)")


def parse(text: str, file: Path) -> ParsedInk:
    """The first flow holds what comes before the first knot."""
    return InkParser(text, file).parse()


class InkParser(InlineParser):
    def __init__(self, text: str, file: Path) -> None:
        super().__init__(_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text))
        self._lines, self._file = text.split("\n"), file
        self.flow = InkFlow("", file, 1)
        self._parsed = ParsedInk([self.flow])
        self._knot: InkFlow | None = None
        for comment in _COMMENT.finditer(text):
            if comment[0].startswith("/*") and not comment[0].endswith("*/"):
                problem = "A comment that begins with /* is never closed, so it hides the rest of the file."
                self.report(SourceError(problem, "Add */.", "/*"), text.count("\n", 0, comment.start()) + 1)

    def parse(self) -> ParsedInk:
        while True:
            flow = self.flow
            flow.items = self._statements(in_block=False)
            last = len(self._lines) if self.at >= len(self.text) else self.line - 1
            flow.source = "\n".join(self._lines[flow.line - (not flow.name) : last]).strip()
            if not (header := self.match(_HEADER)):
                return self._parsed
            self._begin_flow(header)

    def block(self, test: Node | None, kinds: frozenset[str] | None, line: int) -> Item:
        opening = self._statements(in_block=True)
        branches: list[tuple[Node | None, list[Item]]] = []
        while self.match(_DASH):
            is_else = not kinds and self.take("else") and self.take(":")
            own = None if kinds or is_else else self.try_parse(self.expression, ":")
            if own is None and test and not (is_else or branches or opening):
                own = test
            elif own and test:
                own = Operation("==", (test, own), text=f"{test.text} == {own.text}", line=own.line)
            branches.append((own, self._statements(in_block=True)))
        if not self.take("}"):
            self.report(SourceError("A “{” is never closed.", "Add a “}” where its lines end.", "{"), line)
            if self.at < len(self.text):
                self.at = self.text.rfind("\n", 0, self.at)
        if kinds:
            return syntax.Alternatives(
                kinds, [items for items in (opening,) if items] + [i for _, i in branches], line
            )
        if opening or (test and all(own is None for own, _ in branches)):
            branches.insert(0, (test, opening))
        return syntax.Condition(branches, line)

    def report(self, error: SourceError, line: int) -> None:
        self._parsed.findings.append(error.finding(self.flow.name, self._file, line, self._lines[line - 1]))

    def _begin_flow(self, header: re.Match[str]) -> None:
        line, parameters = self.line, []
        if self.take("("):
            while parameter := self.match(_PARAMETER):
                parameters.append(syntax.Parameter(parameter[2], bool(parameter[1])))
            self.take(")")
        is_stitch = header[1] == "=" and self._knot
        name = f"{self._knot.name}.{header[3]}" if self._knot and is_stitch else header[3]
        self.flow = InkFlow(name, self._file, line, tuple(parameters), bool(header[2]))
        self._knot = self._knot if header[1] == "=" else self.flow
        self._parsed.flows.append(self.flow)
        self.skip_spaces()
        self.match(_RULE)
        if not self.at_line_end():
            problem = "A knot's or a stitch's name is one word, alone on its line."
            self.report(SourceError(problem, "Join its words with “_”.", header[3]), line)
            self.match(_REST)

    def _statements(self, *, in_block: bool) -> list[Item]:
        items: list[Item] = []
        while self.match(_BLANK) and self.at < len(self.text) and not _HEADER.match(self.text, self.at):
            if in_block and (self.sees("}") or _DASH.match(self.text, self.at)):
                break
            start, line = self.at, self.line
            try:
                items += self._statement(in_block=in_block)
            except SourceError as error:
                self.report(error, self.line)
                self.match(_REST)
                items.append(UnparsedLine(text := self.text[start : self.at], line))
                self.flow.references += [
                    syntax.Divert("go", path, (), line) for path in _DIVERT.findall(text)
                ]
        return items

    def _statement(self, *, in_block: bool) -> list[Item]:
        line = self.line
        if dashes := self.match(_DASHES):
            return [syntax.Gather(dashes[0].count("-"), self._label(), line)]
        if self.match(_TODO):
            return []
        if include := self.match(_INCLUDE):
            return [syntax.IncludeLine(include[1].strip(), line)]
        items: list[Item]
        if bullets := self.match(_BULLETS):
            items = [self._choice(bullets[0], line)]
        elif declaration := self.match(_DECLARATION):
            self._declare(declaration[1], declaration[2], line)
            items = []
        elif self.take("~"):
            items = [self._logic_line(line)]
        else:
            items = self.mixed_content()
            self.flow.has_text |= any(map(_prints, items))
            items += [] if all(isinstance(item, syntax.InkTag) for item in items) else [syntax.LineEnd()]
        if not (self.at_line_end() or (in_block and self.sees("}"))):
            stray = self.text[self.at]
            raise SourceError(
                f"ink does not expect “{stray}” here.",
                f"Remove it, or write \\{stray} for a plain one.",
                stray,
            )
        return items

    def _label(self) -> str | None:
        if not (label := self.match(_LABEL)):
            return None
        if label[1] in self.flow.labels:
            first = self.flow.labels[label[1]]
            problem = f"The label “{label[1]}” is also used on line {first}."
            self.report(SourceError(problem, "Rename one of them.", label[1]), self.line)
            return None
        self.flow.labels[label[1]] = self.line
        return label[1]

    def _choice(self, bullets: str, line: int) -> InkChoice:
        name, tests = self._label(), list[Node]()
        self.flow.offers_choices = True
        self.skip_spaces()
        if name and self.sees("\n"):
            # A condition must then begin the next line. Indented, its braces are text.
            self.at += 1
        while self.sees("{") or (tests and _NEXT_CONDITION.match(self.text, self.at)):
            before = self.at
            self.match(_NEXT_CONDITION)
            if not (test := self.try_parse(self.expression, "}")):
                self.at = before
                break
            tests.append(test)
        if tests and self.at_line_end() and self.sees("\n"):
            self.at += 1
        self.skip_spaces()
        start, offered, after = self.mixed_content(r"\[\]", has_diverts=False), None, []
        if self.take("["):
            offered = self.mixed_content(r"\[\]", has_diverts=False)
            self.expect("]", "after this choice's label")
            after = self.mixed_content(r"\[\]", has_diverts=False)
        depth = bullets.count(bullets[0])
        return InkChoice(
            depth,
            name,
            line,
            bullets[0] == "*",
            tests,
            start,
            offered,
            [*after, *self.diverts(), syntax.LineEnd()],
        )

    def _logic_line(self, line: int) -> Item:
        if self.take("return"):
            self.flow.gives_a_value |= (has_value := not self.at_line_end())
            return syntax.Return(self.expression() if has_value else None, line)
        if not (change := self.match(_ASSIGNMENT)):
            return syntax.Evaluate(self.expression())
        if change[1]:
            self.flow.temporaries[change[2]] = None
        operator, value = (change[4][0], Constant(1)) if change[4] else (change[3], self.expression())
        self.flow.references.append(assignment := syntax.SetVariable(change[2], operator, value, line))
        return assignment

    def _declare(self, kind: str, name: str, line: int) -> None:
        declaration = syntax.Declaration(kind, name, self._file, line, self.flow)
        if kind == "EXTERNAL":
            self.match(_REST)
        elif not self.take("="):
            raise SourceError(f"{name} needs a first value.", f"Write it as “{kind} {name} = …”.", name)
        elif kind == "LIST":
            entries: list[tuple[str, int, bool]] = []
            while (not entries or self.match(_COMMA)) and (entry := self.match(_ENTRY)):
                number = int(entry[3]) if entry[3] else entries[-1][1] + 1 if entries else 1
                entries.append((entry[2], number, bool(entry[1])))
            declaration = declaration._replace(entries=tuple(entries))
        else:
            declaration = declaration._replace(value=self.expression())
        self._parsed.declarations.append(declaration)


def _prints(item: Item) -> bool:
    if isinstance(item, syntax.Condition):
        return any(_prints(each) for _, items in item.branches for each in items)
    return isinstance(item, syntax.Print | syntax.Alternatives) or (
        isinstance(item, syntax.Text) and bool(item.text.strip())
    )
