"""Plain text, comments, emphasis and Markdown."""

from storybible.findings import kinds
from storybible.formats.twine.scan.lexer import Match
from storybible.formats.twine.scan.scanner import AnyScanner, TokenRule

MAX_UNCLOSED = 20
"""Each search for a missing closer reads the rest of the passage, so their number is bounded."""


def as_prose(scanner: AnyScanner, token: Match) -> int:
    scanner.write(*token.span())
    return token.end()


def skip(scanner: AnyScanner, token: Match) -> int:
    return token.end()


def unclosed(scanner: AnyScanner, token: Match, closer: str) -> int:
    scanner.unclosed += 1
    problem = f"“{token[0]}” is never closed, so what follows may be misread."
    scanner.out.report(kinds.UNCLOSED_MARKUP, problem, token[0], scanner.at(token), f"Add the “{closer}”.")
    return as_prose(scanner, token)


def skip_past(scanner: AnyScanner, token: Match, closer: str) -> int:
    end = scanner.find(closer, token.end())
    return end + len(closer) if end >= 0 else unclosed(scanner, token, closer)


def comment(scanner: AnyScanner, token: Match) -> int:
    return skip_past(scanner, token, {"<!--": "-->", "/*": "*/", "/%": "%/"}[token[0]])


def verbatim(scanner: AnyScanner, token: Match) -> int:
    closer = {"{{{": "}}}", "<nowiki>": "</nowiki>"}.get(token[0], token[0])
    if (end := scanner.find(closer, token.end())) < 0:
        return as_prose(scanner, token)
    scanner.write(token.end(), end)
    return end + len(closer)


def escaped(scanner: AnyScanner, token: Match) -> int:
    scanner.write(token.start() + 1, token.end())
    return token.end()


def horizontal_rule(scanner: AnyScanner, token: Match) -> int:
    scanner.out.prose.space("\n\n")
    return token.end()


def bullet(scanner: AnyScanner, token: Match) -> int:
    scanner.out.prose.new_line()
    scanner.out.write("• ", scanner.at(token))
    return token.end()


def emphasis(scanner: AnyScanner, token: Match) -> int:
    """Drop a mark that has a partner, and keep a lone one, as in `2 * 3`."""
    mark, end = token[0], token.end()
    if mark in scanner.emphases:
        scanner.emphases.remove(mark)
        return end
    closer = scanner.find(mark, end)
    if mark[0] in "*_" and (scanner.text[end : end + 1].isspace() or 0 <= scanner.find("\n\n", end) < closer):
        closer = -1
    if closer < 0:
        return as_prose(scanner, token)
    scanner.emphases.add(mark)
    return end


def _web_link(scanner: AnyScanner, token: Match) -> int:
    if not token[0].startswith("!"):
        scanner.scan_nested(scanner.snippet(token.start() + 1, token.start() + token[0].index("]")))
    return token.end()


MARKDOWN: tuple[TokenRule, ...] = (
    (r"\\[\\`*_{}\[\]()#+.!<>|~\"'$-]", escaped),
    (r"!?\[[^\[\]\n]*+\]\([^()\s]*+(?: \"[^\"\n]*+\")?\)", _web_link),
    (r"^[ \t]*+(?:[-*_][ \t]*+){3,}$", horizontal_rule),
    (r"^[ \t]*+(?:#{1,6}[ \t]|(?:>[ \t]?)++)", skip),
    (r"^[ \t]*+[*+][ \t]", bullet),
    (r"\*{1,3}|~~|`{1,3}|(?<!\w)_{1,2}(?!_)|(?<!_)_{1,2}(?!\w)", emphasis),
)
