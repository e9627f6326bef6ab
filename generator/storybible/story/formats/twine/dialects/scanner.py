"""What the story formats share: links in double brackets, HTML, and marks of emphasis.

A scanner makes one pass over a passage. Its `TOKENS` pair a pattern with the method that deals with it,
which returns the offset at which to go on. Whatever no token claims is prose.
"""

import html
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

from storybible.findings import Severity
from storybible.story.formats.twine.code import Snippet, reads_as_prose
from storybible.story.formats.twine.draft import Draft
from storybible.story.formats.twine.javascript import read_script
from storybible.story.model import LinkKind
from storybible.text.lexicon import word_set

MAX_NESTING = 4
MAX_UNCLOSED = 20
"""Each search for a missing closing mark reads the rest of the passage, so their number is bounded."""
MAX_LINK_LENGTH = 2000
UNKNOWN_TEXT = "[…]"

Token = tuple[str, str]
Match = re.Match[str]

HTML: tuple[Token, ...] = (
    (r"<!--", "comment"),
    (r"<(?i:script|style|svg)\b[^<>]*+>", "embedded"),
    (r"""</?[A-Za-z][\w:-]*+(?:\s(?:"[^"]*+"|'[^']*+'|[^<>"']++){0,200}+)?/?>""", "tag"),
    (r"&#?\w{1,10};", "entity"),
    (r"\b(?:https?|ftp)://[^\s<>\[\]]++", "text"),
)
MARKDOWN: tuple[Token, ...] = (
    (r"\\[\\`*_{}\[\]()#+.!<>|~\"'$-]", "escaped"),
    (r"!?\[[^\[\]\n]*+\]\([^()\s]*+(?: \"[^\"\n]*+\")?\)", "web_link"),
    (r"^[ \t]*+(?:[-*_][ \t]*+){3,}$", "rule"),
    (r"^[ \t]*+(?:#{1,6}[ \t]|(?:>[ \t]?)++)", "skip"),
    (r"^[ \t]*+[*+][ \t]", "bullet"),
    (r"\*{1,3}|~~|`{1,3}|(?<!\w)_{1,2}(?!_)|(?<!_)_{1,2}(?!\w)", "emphasis"),
)

_PARAGRAPH_TAGS = word_set("p div blockquote ul ol table hr section center header footer")
_LINE_TAGS = {"li", "tr", "dt", "dd", "summary", "figcaption"}
_DATA_PASSAGE = re.compile(
    r"""(@|sc-eval:)?(?:data-passage|passage-name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
)
_HANDLER = re.compile(r"""\b(?:on\w{1,20}|href(?==.javascript:))\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_EXTERNAL = re.compile(r"\s*(?:[a-z][a-z\d+.-]{0,20}://|mailto:)", re.I)
_EXPRESSION = re.compile(r"\s*(?:\$[^\W\d]|(?:previous|either|passage)\s*\()")
_OPENS_MARKUP = re.compile(r"\[\[|<[<\w]|\([\w-]{1,30}:")
_STANDS_IN = re.compile(r"[$_][\w.]++$|previous\(|\(history:")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|[_.]")


@dataclass(frozen=True)
class Known:
    """What the rest of the story tells a scanner.

    Attributes:
        texts: What a variable or template puts on the page, where that does not depend on play.
        switches: The variables that hold true or false.
    """

    names: Collection[str]
    texts: Mapping[str, str] = field(default_factory=dict)
    switches: Collection[str] = ()
    has_templates: bool = False


class Scanner:
    """The base of every format's scanner, and the one used for a story that shows no sign of a format."""

    FORMAT: ClassVar[str | None] = None
    TOKENS: ClassVar[tuple[Token, ...]] = ((r"\[\[(?!\[)", "link"), *HTML, *MARKDOWN, (r"''|//", "emphasis"))

    def __init__(self, source: Snippet, draft: Draft, known: Known, depth: int = 0) -> None:
        self.text, self.base = source.text, source.at
        self.draft, self.known, self.depth = draft, known, depth
        self.newline = "\n"
        self.unclosed = 0
        self._found: dict[str, tuple[int, int]] = {}
        self._emphases: set[str] = set()

    def scan(self, position: int = 0) -> None:
        pattern = _pattern(self.TOKENS)
        while match := pattern.search(self.text, position):
            self.write(position, match.start())
            _, method = self.TOKENS[int((match.lastgroup or "")[1:])]
            position = getattr(self, "on_" + method)(match)
        self.write(position, len(self.text))

    def write(self, start: int, end: int) -> None:
        self.draft.write(self.text[start:end], self.base + start, newline=self.newline)

    def snippet(self, start: int, end: int) -> Snippet:
        return Snippet(self.text, self.base).part(start, end)

    def find(self, mark: str, start: int) -> int:
        """Like `str.find`, in either case, but never reading the same stretch twice for one mark."""
        searched_from, found = self._found.get(mark, (len(self.text) + 1, -1))
        if start < searched_from or 0 <= found < start:
            match = re.compile(re.escape(mark), re.I).search(self.text, start)
            _, found = self._found[mark] = (start, match.start() if match else -1)
        return found

    def show(self, markup: Snippet) -> str:
        """Write text that can itself hold markup, such as a label, and return the prose that came of it."""
        first = len(self.draft.pieces)
        if self.depth < MAX_NESTING:
            type(self)(markup, self.draft, self.known, self.depth + 1).scan()
        else:
            self.draft.write(markup.text, markup.at)
        return " ".join("".join(self.draft.pieces[first:]).split())

    def show_each(self, texts: list[Snippet]) -> None:
        """Write alternatives, such as those of (either:), with a slash between them."""
        for index, text in enumerate(text for text in texts if text.text.strip()):
            self.draft.write(" / " if index else "", text.at)
            self.show(text)

    def show_label(self, expression: Snippet, variable: re.Pattern[str]) -> str:
        self.draft.begin_label()
        label = self.show_value(expression, variable)
        self.draft.end_label()
        return label

    def show_value(self, expression: Snippet, variable: re.Pattern[str]) -> str:
        """Write what an expression prints, as far as that can be known without playing."""
        first = len(self.draft.pieces)
        masked = expression.masked()
        named = variable.match(masked)
        if expression.literal is not None:
            self.show(Snippet(expression.literal, expression.at + 1))
        elif "?" not in masked and (terms := expression.arguments("+"))[1:] and any(t.literal for t in terms):
            self._show_joined(terms, variable)
        elif re.match(r"\(?(?:either|nth|cond)\b", masked) or "?" in masked:
            strings = list(expression.strings())
            self.show_each(
                [s for s in strings if not re.search(r"(?:is|=)\s*$", self._before(expression, s))]
            )
        elif prose := [s for s in expression.strings() if reads_as_prose(s.text)]:
            self.show_each(prose)
        elif named:
            self.show_variable(named[0], expression.at)
        if len(self.draft.pieces) == first and expression.literal is None:
            self.draft.write(UNKNOWN_TEXT, expression.at)
        return " ".join("".join(self.draft.pieces[first:]).split())

    def _show_joined(self, terms: list[Snippet], variable: re.Pattern[str]) -> None:
        if not any(_OPENS_MARKUP.search(term.literal or "") for term in terms):
            for term in terms:
                self.show_value(term, variable)
            return
        # A link or a tag that is built from pieces can only be read whole.
        pieces = (
            term.literal if term.literal is not None else term.text if _STANDS_IN.match(term.text) else "…"
            for term in terms
        )
        was_assembling, self.draft.is_assembling = self.draft.is_assembling, True
        self.show(Snippet("".join(pieces), terms[0].at))
        self.draft.is_assembling = was_assembling

    def show_variable(self, name: str, at: int) -> None:
        """Write a variable's text if it is known, and otherwise its name in brackets: [player name]."""
        self.draft.printed.add(name)
        own = self.draft.fixed.get(name, ()) if name.startswith("_") else ()
        text = own[0] if len(own) == 1 else self.known.texts.get(name)
        if text is not None and self.depth <= 1:
            type(self)(Snippet(text, at), self.draft, self.known, MAX_NESTING).scan()
        elif name.startswith("_"):
            self.draft.write(UNKNOWN_TEXT, at)
        else:
            self.draft.write(f"[{_WORD_START.sub(' ', name.removeprefix('s.').lstrip('$?')).lower()}]", at)

    def never_closed(self, match: Match, closer: str) -> int:
        self.unclosed += 1
        message = f"“{match[0]}” is never closed, so what follows may be misread. Add the “{closer}”."
        self.draft.fault("unclosed-markup", message, self.base + match.start(), Severity.MINOR)
        return self.on_text(match)

    def skip_to(self, match: Match, closer: str) -> int:
        end = self.find(closer, match.end())
        return end + len(closer) if end >= 0 else self.never_closed(match, closer)

    def on_text(self, match: Match) -> int:
        self.write(*match.span())
        return match.end()

    def on_verbatim(self, match: Match) -> int:
        closer = {"{{{": "}}}", "<nowiki>": "</nowiki>"}.get(match[0], match[0])
        if (end := self.find(closer, match.end())) < 0:
            return self.on_text(match)
        self.write(match.end(), end)
        return end + len(closer)

    def on_skip(self, match: Match) -> int:
        return match.end()

    def on_escaped(self, match: Match) -> int:
        self.write(match.start() + 1, match.end())
        return match.end()

    def on_entity(self, match: Match) -> int:
        self.draft.write(html.unescape(match[0]), self.base + match.start())
        return match.end()

    def on_rule(self, match: Match) -> int:
        self.draft.space("\n\n")
        return match.end()

    def on_bullet(self, match: Match) -> int:
        self.draft.new_line()
        self.draft.write("• ", self.base + match.start())
        return match.end()

    def on_comment(self, match: Match) -> int:
        return self.skip_to(match, {"<!--": "-->", "/*": "*/", "/%": "%/"}[match[0]])

    def on_emphasis(self, match: Match) -> int:
        mark, end = match[0], match.end()
        if mark in self._emphases:
            self._emphases.remove(mark)
            return end
        closer = self.find(mark, end)
        if mark[0] in "*_" and (self.text[end : end + 1].isspace() or 0 <= self.find("\n\n", end) < closer):
            closer = -1
        if closer < 0:
            return self.on_text(match)
        self._emphases.add(mark)
        return end

    def on_web_link(self, match: Match) -> int:
        if not match[0].startswith("!"):
            self.show(self.snippet(match.start() + 1, match.start() + match[0].index("]")))
        return match.end()

    def on_embedded(self, match: Match) -> int:
        name = re.split(r"\W", match[0][1:])[0].lower()
        end = self.find(f"</{name}>", match.end())
        if name == "script" and end >= 0:
            read_script(self.snippet(match.end(), end), self.draft, self.FORMAT)
        return self.skip_to(match, f"</{name}>")

    def on_tag(self, match: Match) -> int:
        tag, at = match[0], self.base + match.start()
        name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
        if name == "br":
            self.draft.space("\n")
        elif name in _PARAGRAPH_TAGS or re.fullmatch(r"h\d", name):
            self.draft.space("\n\n")
        elif name in _LINE_TAGS:
            self.draft.new_line()
        elif name in ("td", "th", "option", "button"):
            self.draft.space()
        if "=" not in tag:
            return match.end()
        self.draft.open(label=self._label_of(name, match.end()))
        if passage := _DATA_PASSAGE.search(tag):
            target = html.unescape(passage[2] or passage[3] or passage[4] or "")
            computed = bool(passage[1]) or "<%" in target or bool(_EXPRESSION.match(target))
            if name != "img" or target in self.known.names:
                self.draft.add_link(target, LinkKind.CHOICE, at, computed=computed)
        for handler in _HANDLER.finditer(tag):
            read_script(Snippet(html.unescape(handler[1] or handler[2] or ""), at), self.draft, self.FORMAT)
        self.draft.close()
        self.read_attributes(Snippet(tag, at))
        return match.end()

    def read_attributes(self, tag: Snippet) -> None:
        """Note what a format's own code in an HTML tag does."""

    def on_link(self, match: Match) -> int:
        end = self.find("]]", match.end())
        if not self.is_whole_link(match.end(), end):
            return self.unfinished_link(match)
        self.add_link(Snippet(self.text[match.end() : end], self.base + match.end()))
        return end + 2

    def is_whole_link(self, start: int, end: int) -> bool:
        breaks = (self.find("[[", start), self.find("\n\n", start))
        return 0 <= end - start <= MAX_LINK_LENGTH and not any(0 <= found < end for found in breaks)

    def unfinished_link(self, match: Match) -> int:
        words = self.text[match.start() : match.start() + 40].partition("\n")[0]
        message = f"The link “{words}” is never closed. End it with ]]."
        self.draft.fault("unfinished-link", message, self.base + match.start())
        return match.end()

    def split_link(self, text: str) -> tuple[str, str]:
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

    def add_link(self, markup: Snippet, kind: LinkKind = LinkKind.CHOICE) -> str:
        """Record the link that was between double brackets, write its label, and return that."""
        text, target = self.split_link(markup.text)
        label = ""
        if kind is LinkKind.CHOICE:
            self.draft.begin_label()
            label = self.show(Snippet(text, markup.at))
        if target in self.known.names:
            self.draft.add_link(target, kind, markup.at, label)
        elif not target.strip():
            message = f"The link “[[{markup.text}]]” names no passage. Say where it goes, or remove it."
            self.draft.fault("unfinished-link", message, markup.at)
        elif not _EXTERNAL.match(target):
            computed = self.is_expression(target)
            if computed:
                self.read_expression(Snippet(target, markup.at))
            self.draft.add_link(
                target.strip() if computed else target, kind, markup.at, label, computed=computed
            )
        return label

    def is_expression(self, target: str) -> bool:
        return bool(_EXPRESSION.match(target))

    def read_expression(self, expression: Snippet) -> None:
        """Note the variables that an expression uses."""

    def _label_of(self, element: str, start: int) -> str:
        inside = self.text[start : start + MAX_LINK_LENGTH // 10].partition(f"</{element}")[0]
        return " ".join(html.unescape(re.sub(r"<[^<>]*>?", "", inside)).split())

    @staticmethod
    def _before(expression: Snippet, string: Snippet) -> str:
        start = string.at - expression.at - 1
        return expression.text[max(start - 6, 0) : start]


@cache
def _pattern(tokens: tuple[Token, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<t{index}>{token[0]})" for index, token in enumerate(tokens)), re.M)
