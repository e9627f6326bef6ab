"""Parses with tree-sitter, within limits. It is given ASCII of the source's length, so byte offsets hold in both."""

import re
import time
from contextlib import suppress
from functools import cache

from tree_sitter import Language, Node, Parser

from storybible.formats.twine.scan.snippet import STRING

Syntax = Node
FUNCTIONS = ("function_expression", "function", "arrow_function", "generator_function", "method_definition")
CHUNK = 4096
MAX_ERRORS = 200
"""Code with more syntax errors is treated as a single error node."""
SLOWEST_PACE, MAX_LAG = 14, 300
"""Valid code advances more bytes than the pace per progress callback. A parse that falls `MAX_LAG` callbacks behind is
stuck in error recovery, which can exhaust memory."""
GRACE_SECONDS, SECONDS_FOR_A_BYTE = 0.1, 2e-5

_WORD_OPERATORS = {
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
    rf"{STRING}|`[^`$]*+`|(?<![\w$.])(?:(is\s+not)\b|({'|'.join(_WORD_OPERATORS)})(?![\w$]|\s*+:))"
)
_BEYOND_ASCII = re.compile(r"[^\x01-\x7f]")


def parse(code: str, *, is_twinescript: bool = False, is_typescript: bool = False) -> Syntax:
    """In TwineScript a word such as `gt` is parsed as its operator, padded so that `code` still gives its spelling."""
    if is_twinescript:
        code = _TWINESCRIPT.sub(_as_operator, code)
    plain = _BEYOND_ASCII.sub(lambda match: " " if match[0].isspace() else "x", code)
    source, parser = plain.encode(), _parser(is_typescript)
    # Recovering from errors is quadratic. Only code with too many errors is this slow, so the clock changes no result.
    deadline = time.thread_time() + GRACE_SECONDS + len(source) * SECONDS_FOR_A_BYTE
    unclosed = sum(map(source.count, b"([{")) - sum(map(source.count, b")]}"))
    unclosed = max(unclosed, source.count(b"/*", source.rfind(b"*/") + 1))
    lag, reached = 0.0, 0

    def gives_up(at: int, _: bool) -> bool:
        nonlocal lag, reached
        lag, reached = max(lag + 1 - max(at - reached, 0) / SLOWEST_PACE, 0), max(at, reached)
        # No progress is normal near the end, while the parser balances the tree.
        return (lag > MAX_LAG and len(source) - reached > CHUNK) or time.thread_time() > deadline

    with suppress(ValueError):
        tree = unclosed <= MAX_ERRORS and parser.parse(
            lambda at, _: source[at : at + CHUNK], progress_callback=gives_up
        )
        if tree and not _has_too_many_errors(tree.root_node):
            return tree.root_node
    parser.reset()
    return parser.parse(b"\\" * len(source)).root_node


def _has_too_many_errors(root: Syntax) -> bool:
    pending, errors = [root], 0
    while pending and errors <= MAX_ERRORS:
        node = pending.pop()
        errors += node.is_error or node.is_missing
        pending += (child for child in node.children if child.has_error) if node.has_error else ()
    return errors > MAX_ERRORS


def child(syntax: Syntax, field: str) -> Syntax | None:
    return syntax.child_by_field_name(field)


def parts(syntax: Syntax | None) -> list[Syntax]:
    return [child for child in syntax.named_children if child.type != "comment"] if syntax else []


def _as_operator(match: re.Match[str]) -> str:
    return ("!==" if match[1] else _WORD_OPERATORS[match[2]] if match[2] else match[0]).ljust(len(match[0]))


@cache
def _parser(is_typescript: bool) -> Parser:
    if is_typescript:
        import tree_sitter_typescript

        return Parser(Language(tree_sitter_typescript.language_typescript()))
    import tree_sitter_javascript

    return Parser(Language(tree_sitter_javascript.language()))
