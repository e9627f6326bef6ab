"""Parsing a file of Yarn into nodes. After a syntax error the parser reports it, and resumes at the next line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from storybible.findings import kinds
from storybible.findings.model import Severity
from storybible.formats.flows.builder import MAX_NESTING, nesting_error
from storybible.formats.flows.source_parser import SourceError, UnparsedLine
from storybible.formats.yarn import syntax
from storybible.formats.yarn.line_parser import LineParser
from storybible.formats.yarn.syntax import Gate, ParsedYarn, Statement, YarnCommand, YarnLine, YarnNode
from storybible.story.script.ir import unknown

TAB = 8

_SWITCHES = ("spoiler", "spoilers", "draft", "private")
"""Headers that stand for a tag."""
_HEADER = re.compile(r"\s*+(\w++)\s*+:\s*+((?:(?!//).)*+)")
_TITLE = re.compile(r"\s*+title\s*+:", re.I)
_NOTHING = re.compile(r"\s*+(?:#.*|//.*)?")
_CLOSERS = {"if": ("elseif", "else", "endif"), "once": ("else", "endonce")}
_OPENER = re.compile(r"\s*+<<\s*+(?:(if|once)\b|(else\s*+if)\b)")


class _IndentedStatement(NamedTuple):
    """`gap_indent` is the least indentation of the empty lines and comments before it, or else its own."""

    indent: int
    statement: YarnLine | YarnCommand | UnparsedLine
    follows_blank_line: bool
    gap_indent: int


def parse(text: str, file: Path) -> ParsedYarn:
    parsed, lines, at = ParsedYarn(), text.split("\n"), 0
    while at < len(lines):
        if _NOTHING.fullmatch(lines[at]):
            at += 1
        else:
            at = _NodeParser(lines, at, file, parsed).parse()
    return parsed


class _NodeParser:
    def __init__(self, lines: list[str], first: int, file: Path, parsed: ParsedYarn) -> None:
        self._lines, self._first, self._parsed = lines, first, parsed
        self._node = YarnNode("", file, first + 1)
        self._entries: list[_IndentedStatement] = []
        self._at = 0

    def parse(self) -> int:
        """Parse one node, and return the index of the line after it."""
        lines, node = self._lines, self._node
        start = end = self._headers()
        while end < len(lines) and not lines[end].lstrip().startswith("===") and not self._begins_a_node(end):
            end += 1
        is_closed = end < len(lines) and lines[end].lstrip().startswith("===")
        if not node.title:
            self._parsed.findings.append(
                kinds.STRAY_TEXT.finding(
                    "This is in no node, so the game never shows it.",
                    file=node.file,
                    line=node.line,
                    subjects=[node.file.name],
                    remedy="Put “title: …” and “---” above it.",
                    severity=Severity.MAJOR,
                )
            )
            return max(end + is_closed, self._first + 1)
        if not is_closed:
            self._report(
                SourceError("This node is never closed.", "Add a line of “===” at its end.", "==="), node.line
            )
        node.source = "\n".join(lines[start:end]).strip()
        self._entries = list(self._read(start, end))
        node.body = self._statements(-1, (), 0)
        self._parsed.nodes.append(node)
        if is_closed and not _NOTHING.fullmatch(rest := lines[end].lstrip().lstrip("=")):
            lines[end] = rest
            return end
        return end + is_closed

    def _report(self, error: SourceError, line: int) -> None:
        self._parsed.findings.append(
            error.finding(self._node.title, self._node.file, line, self._lines[line - 1])
        )

    def _begins_a_node(self, at: int) -> bool:
        """A character may be called Title, so a “---” must follow the headers as well."""
        if not _TITLE.match(self._lines[at]):
            return False
        later = (line for line in self._lines[at + 1 : at + 20] if not _HEADER.match(line))
        return next(later, "").strip() == "---"

    def _headers(self) -> int:
        node = self._node
        for at in range(self._first, len(self._lines)):
            if self._lines[at].strip().startswith("---"):
                return at + 1
            header = _HEADER.match(self._lines[at])
            if not (header or _NOTHING.fullmatch(self._lines[at])):
                if node.title:
                    problem = "The headers of a node end with a line of “---”."
                    self._report(SourceError(problem, "Add one above its text.", "---"), at + 1)
                return at
            key, value = (header[1].lower(), header[2].strip()) if header else ("", "")
            if key == "title" and not node.title:
                node.title, node.line = value, at + 1
                if value.split()[1:]:
                    self._report(
                        SourceError("A node's title is one word.", "Join its words with “_”.", value), at + 1
                    )
            elif key == "subtitle":
                node.subtitle = value
            elif key == "tags":
                node.tags += [tag.lstrip("#") for tag in value.replace(",", " ").split()]
            elif key in _SWITCHES and value.lower() not in ("false", "no"):
                node.tags.append(key)
            elif key == "when":
                node.when.append(self._when(self._lines[at].partition(":")[2], at + 1))
        return len(self._lines)

    def _when(self, text: str, line: int) -> Gate:
        try:
            gate = LineParser(text, line).when()
        except SourceError as error:
            self._report(error, line)
            gate = Gate(unknown(text=text.strip()))
        self._node.tests += filter(None, [gate.test])
        return gate

    def _read(self, start: int, end: int) -> Iterator[_IndentedStatement]:
        follows_blank_line, gap = False, list[int]()
        for at in range(start, end):
            follows_blank_line |= not (text := self._lines[at]).strip()
            gap.append(indent := len(text[: len(text) - len(text.lstrip())].replace("\t", " " * TAB)))
            found: list[YarnLine | YarnCommand | UnparsedLine | SourceError]
            try:
                found = list(LineParser(text, at + 1).statements())
            except SourceError as error:
                found = [error, _placeholder(text, at + 1)]
            for each in found:
                if isinstance(each, SourceError):
                    self._report(each, at + 1)
                    continue
                if isinstance(each, YarnCommand):
                    self._node.commands.append(each)
                    self._node.tests += each.values if each.name in ("if", "elseif", "once") else ()
                elif isinstance(each, YarnLine) and each.gate.test:
                    self._node.tests.append(each.gate.test)
                yield _IndentedStatement(indent, each, follows_blank_line, min(gap, default=indent))
                follows_blank_line, gap = False, []
                # A command that is typed on an option's line was meant for its body.
                indent += isinstance(each, YarnLine) and bool(each.arrow)

    def _body_of(self, option: YarnLine, indent: int, depth: int) -> list[Statement]:
        """As in Yarn's lexer, the first line sets the indentation, and any with less ends it, even an empty one."""
        following = self._entries[self._at : self._at + 1]
        is_indented = following and following[0].gap_indent > indent
        body = self._statements(following[0].gap_indent - 1, (), depth + 1) if is_indented else []
        for after in (each for each in self._entries[self._at : self._at + 1] if each.indent > indent):
            problem = (
                f"This line is not part of the option on line {option.line}, and ends its group of options."
            )
            remedy = "Indent the lines under an option alike, with no empty line among them."
            self._report(SourceError(problem, remedy), after.statement.line)
        return body

    def _statements(self, outer_indent: int, closers: tuple[str, ...], depth: int) -> list[Statement]:
        """Parse until a line is indented no further than `outer_indent`, or is one of `closers`."""
        found: list[Statement] = []
        while self._at < len(self._entries):
            indent, each, follows_blank_line, gap_indent = self._entries[self._at]
            name = each.name if isinstance(each, YarnCommand) else ""
            if gap_indent <= outer_indent or name in closers:
                break
            if depth > MAX_NESTING:
                raise nesting_error(self._node.file, each.line)
            self._at += 1
            if isinstance(each, YarnLine) and each.arrow:
                each.body = self._body_of(each, indent, depth)
                last = found[-1] if found else None
                if (
                    isinstance(last, syntax.LineGroup)
                    and last.lines[0].arrow == each.arrow
                    and not follows_blank_line
                ):
                    last.lines.append(each)
                else:
                    found.append(syntax.LineGroup([each]))
            elif isinstance(each, YarnCommand) and name in _CLOSERS:
                found.append(self._branches(each, outer_indent, depth + 1))
            elif name in (*_CLOSERS["if"], *_CLOSERS["once"]):
                problem = f"This <<{name}>> belongs to nothing above it."
                self._report(SourceError(problem, "Remove it, or check its indentation.", name), each.line)
            else:
                found.append(each)
        return found

    def _branches(self, opener: YarnCommand, outer_indent: int, depth: int) -> syntax.Branches:
        closers, node = _CLOSERS[opener.name], syntax.Branches([], opener.line)
        command: object = opener
        while isinstance(command, YarnCommand) and command.name != closers[-1]:
            gate = Gate(next(iter(command.values), None), command.name == "once")
            node.branches.append((gate, self._statements(outer_indent, closers, depth)))
            command = self._entries[self._at].statement if self._at < len(self._entries) else None
            if not (isinstance(command, YarnCommand) and command.name in closers):
                problem = f"This <<{opener.name}>> is never closed."
                self._report(SourceError(problem, f"Add <<{closers[-1]}>>.", opener.name), opener.line)
                break
            self._at += 1
        return node


def _placeholder(text: str, line: int) -> YarnLine | YarnCommand | UnparsedLine:
    """A bad line that opens a block or an option still opens it, so that its body is parsed correctly."""
    words = re.sub(r"<<.*|[{}]", "", text).strip()
    test = unknown(text="this line allows")
    if opener := _OPENER.match(text):
        return YarnCommand(opener[1] or "elseif", line, values=(test,))
    return (
        YarnLine([words[2:]], Gate(test), words[:2], line)
        if words.startswith(("->", "=>"))
        else UnparsedLine(text, line)
    )
