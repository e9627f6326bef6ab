"""Links in double brackets."""

import re

from storybible.findings import kinds
from storybible.formats.twine.scan.lexer import Match
from storybible.formats.twine.scan.scanner import AnyScanner
from storybible.formats.twine.scan.snippet import Snippet
from storybible.story.model import LinkKind
from storybible.story.script.ir import Choice, Node

MAX_LINK_LENGTH = 2000
OPENER = r"\[\[(?!\[)"
URL = re.compile(r"\s*(?:[a-z][a-z\d+.-]{0,20}://|mailto:)", re.I)


def link(scanner: AnyScanner, token: Match) -> int:
    end = scanner.find("]]", token.end())
    if not is_whole(scanner, token.end(), end):
        return unfinished(scanner, token)
    add_link(scanner, Snippet(scanner.text[token.end() : end], scanner.base + token.end()))
    return end + 2


def is_whole(scanner: AnyScanner, start: int, end: int) -> bool:
    """Whether the closer at `end` belongs to this link, and not to a later one."""
    breaks = (scanner.find("[[", start), scanner.find("\n\n", start))
    return 0 <= end - start <= MAX_LINK_LENGTH and not any(0 <= found < end for found in breaks)


def unfinished(scanner: AnyScanner, token: Match) -> int:
    words = scanner.text[token.start() : token.start() + 40].partition("\n")[0]
    scanner.out.report(
        kinds.UNFINISHED_LINK, f"The link “{words}” is never closed.", words, scanner.at(token)
    )
    return token.end()


def split_as_editor(scanner: AnyScanner, text: str) -> tuple[str, str]:
    """Return the label and the target, as the Twine editor divides them."""
    text = text.partition("][")[0]
    if "->" in text:
        label, _, target = text.rpartition("->")
    elif "<-" in text:
        target, _, label = text.partition("<-")
    elif "|" in text:
        label, _, target = text.rpartition("|")
    else:
        label = target = text
    return label, target


def split_at_first_divider(scanner: AnyScanner, text: str) -> tuple[str, str]:
    for divider in ("|", "->", "<-"):
        before, found, after = text.partition(divider)
        if found:
            return (after, before) if divider == "<-" else (before, after)
    return text, text


def add_link(scanner: AnyScanner, inside: Snippet, kind: LinkKind = LinkKind.CHOICE) -> Choice | None:
    """Add the link that stood between double brackets, and write its label."""
    text, target = scanner.dialect.split_link(scanner, inside.text)
    label = ""
    if kind is LinkKind.CHOICE:
        scanner.out.prose.begin_label()
        # A label such as “>>>” leaves no prose, but it is what the reader clicks.
        label = scanner.scan_nested(Snippet(text, inside.at)) or (
            "" if re.search(r"\w", text) else text.strip()
        )
    if not target.strip():
        typed, remedy = f"[[{inside.text}]]", "Say where it goes, or remove it."
        scanner.out.report(
            kinds.UNFINISHED_LINK, f"The link “{typed}” names no passage.", typed, inside.at, remedy
        )
    elif not scanner.dialect.is_external(target) or scanner.is_passage(target):
        return navigate(scanner, target_of(scanner, Snippet(target, inside.at)), kind, inside.at, label)
    return None


def navigate(scanner: AnyScanner, target: Node, kind: LinkKind, at: int, label: str = "") -> Choice | None:
    if kind is LinkKind.CHOICE:
        return scanner.out.add_choice(target, at, label)
    if kind is LinkKind.JUMP:
        scanner.out.add_jump(target, at)
    else:
        scanner.out.add_include(target, at)
    return None


def target_of(scanner: AnyScanner, target: Snippet) -> Node:
    """Translate a link's target. A passage's name wins over code that is spelt the same."""
    if scanner.dialect.is_computed_target(target.text) and not scanner.is_passage(target.text):
        return scanner.dialect.computed_target(scanner, target.part(0))
    return scanner.out.string(target.text)
