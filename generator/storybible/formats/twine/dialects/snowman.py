"""Snowman: Markdown, with JavaScript between `<%` and `%>`."""

import re
from collections import deque
from dataclasses import replace

from storybible.formats.twine.dialects.plain import PLAIN
from storybible.formats.twine.javascript.entry import run_script
from storybible.formats.twine.markup import links, text
from storybible.formats.twine.markup.html_tags import HTML
from storybible.formats.twine.scan.lexer import MarkupLexer, Match
from storybible.formats.twine.scan.printing import write_value
from storybible.formats.twine.scan.scanner import AnyScanner
from storybible.formats.twine.scan.snippet import NAME, Snippet, excerpt
from storybible.story.script.ir import Constant, Node, Operation

_STATEMENTS = re.compile(r"<%(?![=-])")
_INTERPOLATION = re.compile(r"<%[=-]?((?:[^%<]|%(?!>)|<(?!%))*+)%>")


def _scan(scanner: AnyScanner) -> None:
    """Parse all `<% … %>` as one program, since a block may open in one and close in another.

    The markup between them is blanked out of the program, and scanned as the translator passes it.
    """
    markup: deque[tuple[int, int]] = deque()
    program, start, position = [], 0, 0
    while (opener := _STATEMENTS.search(scanner.text, start)) and (
        end := scanner.find("%>", opener.end())
    ) >= 0:
        markup.append((start, opener.start()))
        program += [" " * (opener.end() - start), scanner.text[opener.end() : end], "\n;"]
        start = end + 2
    markup.append((start, len(scanner.text)))

    def scan_up_to(offset: int) -> None:
        nonlocal position
        while markup and markup[0][1] <= offset:
            first, last = markup.popleft()
            position = scanner.scan_tokens(max(first, position), last)

    if program:
        run_script(scanner, Snippet("".join(program), scanner.base), scan_up_to=scan_up_to)
    scan_up_to(len(scanner.text))


def _interpolation(scanner: AnyScanner, token: Match) -> int:
    if (end := scanner.find("%>", token.end())) < 0:
        return text.unclosed(scanner, token, "%>")
    code, links_before = scanner.snippet(token.end(), end), len(scanner.out.result.links)
    scanner.out.emit(scanner.expression(code, is_printed=True))
    # Code such as `story.render("Cellar")` prints a passage, and not its string.
    if len(scanner.out.result.links) == links_before:
        write_value(scanner, code)
    return end + 2


def _computed_target(scanner: AnyScanner, target: Snippet) -> Node:
    pieces = enumerate(_INTERPOLATION.split(target.text))
    terms = (scanner.expression(Snippet(p.strip(), target.at)) if i % 2 else Constant(p) for i, p in pieces)
    return Operation("+", tuple(terms), text=excerpt(target.text))


def _read_attributes(scanner: AnyScanner, tag: Snippet, on_click: list[Node] | None) -> None:
    for match in _INTERPOLATION.finditer(tag.text):
        scanner.out.record(scanner.expression(tag.part(*match.span(1))))


SNOWMAN = replace(
    PLAIN,
    name="snowman",
    signature=re.compile(r"<%[\s=-]|\b[sS]tory\.(?:show|render)\("),
    lexer=MarkupLexer(
        (r"<%[=-]?", _interpolation),
        (r"/\*", text.comment),
        (r"^[ \t]*+//.*\n?|(?<=\])\{[-#.][\w#. -]*+\}", text.skip),
        (links.OPENER, links.link),
        *HTML,
        *text.MARKDOWN,
    ),
    variable=re.compile(rf"s\.{NAME}(?:\.{NAME})*+(?!\()"),
    has_twinescript=False,
    split_link=links.split_at_first_divider,
    is_computed_target=lambda target: "<%" in target,
    computed_target=_computed_target,
    read_attributes=_read_attributes,
    scan=_scan,
)
