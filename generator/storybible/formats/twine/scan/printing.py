"""Works out statically what code prints, for the prose, and scans the markup that its strings hold."""

import re
from collections.abc import Iterable, Sequence

from storybible.formats.twine.scan.scanner import MAX_NESTING, AnyScanner, PassageScanner
from storybible.formats.twine.scan.snippet import PLACEHOLDERS, Snippet, reads_as_prose
from storybible.story.script import ir

UNKNOWN_TEXT = "[…]"

_OPENS_MARKUP = re.compile(r"\[\[|<[<\w]|\([\w-]{1,30}:")
_LINK_OR_MACRO = re.compile(
    r"\[\[|<<[a-zA-Z]|\([a-z-]{2,30}:|\{(?:link|embed|reveal) |data-passage|\sonclick="
)
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|[_.]")


def print_expression(scanner: AnyScanner, code: Snippet) -> None:
    """Emit an expression, and write what it prints."""
    scanner.out.emit(scanner.expression(code, is_printed=True))
    write_value(scanner, code)


def write_label(scanner: AnyScanner, code: Snippet) -> str:
    scanner.out.prose.begin_label()
    label = write_value(scanner, code)
    scanner.out.prose.end_label()
    return label


def write_value(scanner: AnyScanner, code: Snippet) -> str:
    """Write what an expression prints, as far as that can be known without playing, and return it."""
    prose, masked = scanner.out.prose, code.masked()
    first = len(prose.pieces)
    if code.literal is not None:
        scanner.scan_nested(Snippet(code.literal, code.at + 1))
    elif "?" not in masked and (terms := _terms(code))[1:] and any(term.literal for term in terms):
        _write_concatenation(scanner, terms)
    elif re.match(r"\(?(?:either|nth|cond)\b", masked) or "?" in masked:
        write_alternatives(scanner, (string for string in code.strings() if not _is_compared(string, code)))
    elif texts := [s for s in code.strings() if reads_as_prose(s.text) or _LINK_OR_MACRO.search(s.text)]:
        write_alternatives(scanner, texts)
    elif variable := scanner.dialect.variable.match(masked):
        write_variable(scanner, variable[0], code.at)
    if len(prose.pieces) == first and code.literal is None:
        scanner.out.write(UNKNOWN_TEXT, code.at)
    return prose.since(first)


def write_alternatives(scanner: AnyScanner, texts: Iterable[Snippet]) -> None:
    """Write texts of which a reader sees one, such as those of (either:), with slashes between them."""
    for index, text in enumerate(text for text in texts if text.text.strip()):
        scanner.out.write(" / " if index else "", text.at)
        with scanner.out.nested():
            if _LINK_OR_MACRO.search(text.text):
                scanner.out.open_maybe()
            scanner.scan_nested(text)


def write_variable(scanner: AnyScanner, name: str, at: int) -> None:
    """Write a variable's text if it is fixed, and otherwise its name in brackets: [player name]."""
    out, fixed = scanner.out, scanner.story.texts.get(name)
    out.result.printed.add(name)
    local = out.result.uses.literals.get(name, ()) if name.startswith("_") else ()
    text = local[0] if len(local) == 1 else fixed.text if fixed else None
    if text is not None and scanner.depth <= 1:
        first = len(out.prose.pieces)
        with out.nested():
            if _LINK_OR_MACRO.search(text):
                out.open_maybe()
            PassageScanner(Snippet(text, at), scanner.dialect, out, scanner.story, MAX_NESTING).scan()
        out.result.borrowed += [(out.prose.since(first), setter) for setter in fixed.setters] if fixed else []
    elif name.startswith("_"):
        out.write(UNKNOWN_TEXT, at)
    else:
        out.write(f"[{_WORD_BOUNDARY.sub(' ', name.removeprefix('s.').lstrip('$?')).lower()}]", at)


def run_silently(scanner: AnyScanner, markup: Snippet) -> None:
    with scanner.out.nested():
        scanner.out.open(is_shown=False, has_links=False)
        scanner.scan_nested(markup)


def scan_speculatively(scanner: AnyScanner, terms: list[ir.Node], at: int, *, is_stored: bool) -> None:
    """Allow for markup in a string that may be printed at any time or never; on any page, if it `is_stored`."""
    out = scanner.out
    if not any(_LINK_OR_MACRO.search(ir.literal(term) or "") for term in terms):
        return
    was_speculative, out.is_speculative = out.is_speculative, True
    with out.nested():
        out.open(out.result.ambient if is_stored else None, is_shown=False)
        out.open_choice(ir.Choice(trigger=ir.Trigger.OUTSIDE, repeats=True))
        _scan_with_placeholders(scanner, terms, at)
    out.is_speculative = was_speculative


def _write_concatenation(scanner: AnyScanner, terms: list[Snippet]) -> None:
    if any(_OPENS_MARKUP.search(term.literal or "") for term in terms):
        nodes = [
            scanner.expression(t, is_printed=True) if t.literal is None else ir.Constant(t.literal)
            for t in terms
        ]
        _scan_with_placeholders(scanner, nodes, terms[0].at)
    else:
        for term in terms:
            write_value(scanner, term)


def _scan_with_placeholders(scanner: AnyScanner, terms: Sequence[ir.Node], at: int) -> None:
    """Scan `"[[Go->" + $place + "]]"` as one text, with a placeholder character for each term that is no string."""
    out, outer, pieces = scanner.out, dict(scanner.out.placeholders), []
    with out.nested():
        out.open()
        for term in terms:
            if (piece := ir.literal(term)) is None:
                # The last placeholder stands for all further terms.
                piece = PLACEHOLDERS[min(len(out.placeholders), len(PLACEHOLDERS) - 1)]
                # Anything but a variable has been evaluated once already, and may not give the same value again.
                is_exact = isinstance(term, ir.Variable) and piece != PLACEHOLDERS[-1]
                saved = out.temporary(term.text)
                out.emit(ir.Assign(saved, term if is_exact else ir.unknown()))
                out.capture(saved.name)
                out.placeholders[piece] = saved if is_exact else ir.unknown(text=term.text)
            pieces.append(piece)
        scanner.scan_nested(Snippet("".join(pieces), at))
    out.placeholders = outer


def _is_compared(string: Snippet, code: Snippet) -> bool:
    start = string.at - code.at - 1
    return bool(re.search(r"(?:is|=)\s*$", code.text[max(start - 6, 0) : start]))


def _terms(code: Snippet) -> list[Snippet]:
    """Split a concatenation or a template string into its operands."""
    if not re.fullmatch(r"`[^`]*+`", code.text):
        return code.split("+")
    pieces = enumerate(re.split(r"\$\{([^{}]*+)\}", code.text[1:-1]))
    quoted = (piece if index % 2 else '"' + piece.replace('"', '\\"') + '"' for index, piece in pieces)
    return [Snippet(piece, code.at) for piece in (*quoted, '""')]
