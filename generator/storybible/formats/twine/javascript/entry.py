"""The entry points: translating code, and searching it without a parse."""

import re
from collections.abc import Callable, Iterator, Mapping

from storybible.formats.twine.javascript.calls import CALLS
from storybible.formats.twine.javascript.expressions import EXPRESSIONS
from storybible.formats.twine.javascript.statements import STATEMENTS
from storybible.formats.twine.javascript.translator import JsTranslator, with_source
from storybible.formats.twine.javascript.tree_sitter_parser import parse, parts
from storybible.formats.twine.scan.scanner import AnyScanner
from storybible.formats.twine.scan.snippet import NAME, STRING, Snippet
from storybible.story.script.ir import Node, unknown

_EXPRESSIONS = EXPRESSIONS | CALLS
_DEFINITION = re.compile(
    rf"\bfunction\s+({NAME})|(?<![\w$])({NAME})\s*+(?:[:=]\s*+(?:async\s++)?"
    rf"(?:function\b|(?:\([^()]{{0,200}}+\)|{NAME})\s*+=>)|(?<!\bif)\([^()]{{0,200}}+\)\s*+\{{)"
)
_TEMPLATE = re.compile(
    rf"""(?:Template\.add\(|\bcase)\s*+["']([\w-]++)["']\s*+[,:]\s*+"""
    rf"(?:({STRING})\s*\)|[^;]{{0,300}}?variables\.({NAME}))"
)
_KEYWORDS = {"if", "for", "while", "switch", "catch", "function", "with"}


def translate_expression(
    scanner: AnyScanner, code: Snippet, is_printed: bool = False, *, is_stored: bool = False
) -> Node:
    """An expression that does not parse gives an unknown value, which reads every variable that it mentions."""
    wrapped = Snippet(f"({code.text}\n)", code.at - 1)  # Or an object would be taken for a block.
    js = JsTranslator(scanner, wrapped, _EXPRESSIONS, STATEMENTS, scanner.dialect.has_twinescript)
    js.is_printed, js.is_stored = is_printed, is_stored
    root = parse(wrapped.text, is_twinescript=js.is_twinescript)
    inner = [part for statement in parts(root) for part in parts(statement)]
    if root.has_error or len(inner) != 1:
        return with_source(unknown(*(change.value for change in js.clobbers(root))), code.text)
    return with_source(js.value(inner[0]), code.text)


def run_script(
    scanner: AnyScanner,
    code: Snippet,
    *,
    is_twinescript: bool = False,
    scan_up_to: Callable[[int], None] | None = None,
) -> None:
    """Translate statements, and emit them."""
    js = JsTranslator(scanner, code, _EXPRESSIONS, STATEMENTS, is_twinescript, scan_up_to)
    is_typescript = scanner.out.raw.file.suffix.lower() == ".ts"
    js.block(parse(code.text, is_twinescript=is_twinescript, is_typescript=is_typescript))


def function_names(code: str) -> frozenset[str]:
    """Find the functions that some code defines, as a call may be translated before its callee."""
    return frozenset(match[1] or match[2] for match in _DEFINITION.finditer(code)) - _KEYWORDS


def template_texts(script: str, texts: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Find the SugarCube templates that give a plain string, or a variable whose text is known."""
    for name, string, variable in _TEMPLATE.findall(script):
        if text := Snippet(string, 0).literal or texts.get("$" + variable):
            yield "?" + name, text
