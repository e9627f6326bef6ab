"""Parsing with tree-sitter. The parser is given a copy of the same length, so that offsets hold in both."""

import re
from functools import cache

from tree_sitter import Language, Parser
from tree_sitter import Node as Syntax

from storybible.story.formats.twine.code import STRING

_WORDS = {
    "to": "=",
    "is": "==",
    "eq": "==",
    "isnot": "!==",
    "neq": "!=",
    "and": "&&",
    "or": "||",
    "not": "!",
    "gt": ">",
    "gte": ">=",
    "lt": "<",
    "lte": "<=",
    "def": "~",
    "ndef": "~",
}
_TWINESCRIPT = re.compile(
    rf"{STRING}|`[^`$]*+`|(?<![\w$.])(?:(is\s+not)\b|({'|'.join(_WORDS)})(?![\w$]|\s*+:))"
)
_BEYOND_ASCII = re.compile(r"[^\x01-\x7f]")


def parse(code: str, *, is_twinescript: bool = False, is_typescript: bool = False) -> Syntax:
    """A word such as `gt` becomes an operator, whose own spelling can still be read in `code`."""
    if is_twinescript:
        code = _TWINESCRIPT.sub(_as_operator, code)
    # The parser counts in bytes.
    plain = _BEYOND_ASCII.sub(lambda match: " " if match[0].isspace() else "x", code)
    return _parser(is_typescript).parse(plain.encode()).root_node


def parts(syntax: Syntax | None) -> list[Syntax]:
    return [child for child in syntax.named_children if child.type != "comment"] if syntax else []


def _as_operator(match: re.Match[str]) -> str:
    return ("!==" if match[1] else _WORDS[match[2]] if match[2] else match[0]).ljust(len(match[0]))


@cache
def _parser(is_typescript: bool) -> Parser:
    if is_typescript:
        import tree_sitter_typescript

        return Parser(Language(tree_sitter_typescript.language_typescript()))
    import tree_sitter_javascript

    return Parser(Language(tree_sitter_javascript.language()))
