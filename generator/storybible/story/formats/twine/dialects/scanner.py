"""What the story formats share: links in double brackets, HTML, and marks of emphasis.

A scanner makes one pass over a passage. Its `TOKENS` pair a pattern with the method that deals with it,
which returns the offset at which to go on. Whatever no token claims is prose.
"""

import html
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

from storybible.findings import Severity
from storybible.story.formats.twine.code import Snippet, reads_as_prose
from storybible.story.formats.twine.draft import FIRST_HOLE, HOLE, MAX_HOLES, Draft
from storybible.story.formats.twine.javascript.translator import expression, run_script
from storybible.story.model import LinkKind
from storybible.story.script.language import (
    Assign,
    Choice,
    Constant,
    Node,
    Trigger,
    Variable,
    literal,
    unknown,
)
from storybible.text.lexicon import word_set

MAX_NESTING = 4
MAX_UNCLOSED = 20
"""Each search for a missing closing mark reads the rest of the passage, so their number is bounded."""
MAX_LINK_LENGTH = 2000
MAX_OPEN_ELEMENTS = 20
UNKNOWN_TEXT = "[…]"

Token = tuple[str, str]
Match = re.Match[str]

HTML: tuple[Token, ...] = (
    (r"<!--", "comment"),
    (HOLE.pattern[1:-1], "hole"),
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
    r"""(@|sc-eval:)?(?:data-(?:init-)?passage|passage-name|(?<=<passage-link )to)"""
    r"""\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
)
_SELECTORS = re.compile(r"""\s(id|class)\s*=\s*["']?([\w -]+)""")
_ANCHOR = re.compile(r"<a\s[^<>]*+>")
_HANDLER = re.compile(r"""\b(on\w{1,20}|href(?==.javascript:))\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_EXTERNAL = re.compile(r"\s*(?:[a-z][a-z\d+.-]{0,20}://|mailto:)", re.I)
_EXPRESSION = re.compile(r"\s*(?:\$[^\W\d]|(?:previous|either|passage)\s*\()")
_OPENS_MARKUP = re.compile(r"\[\[|<[<\w]|\([\w-]{1,30}:")
_ACTS = re.compile(r"\[\[|<<[a-zA-Z]|\([a-z-]{2,30}:|\{(?:link|embed|reveal) |data-passage|\sonclick=")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|[_.]")


@dataclass(frozen=True)
class Known:
    """What the rest of the story tells a scanner.

    Attributes:
        texts: What a variable or template puts on the page, where that does not depend on play.
        switches: The variables that hold true or false.
        functions: The functions that the story's JavaScript defines.
        wrappers: The widgets that show what is put between their tags.
    """

    names: Collection[str]
    texts: Mapping[str, str] = field(default_factory=dict)
    switches: Collection[str] = ()
    has_templates: bool = False
    functions: Collection[str] = ()
    wrappers: Collection[str] = ()


class Scanner:
    """The base of every format's scanner, and the one used for a story that shows no sign of a format."""

    FORMAT: ClassVar[str | None] = None
    VARIABLE: ClassVar[re.Pattern[str]] = re.compile(r"\$\w+")
    TOKENS: ClassVar[tuple[Token, ...]] = ((r"\[\[(?!\[)", "link"), *HTML, *MARKDOWN, (r"''|//", "emphasis"))

    def __init__(self, source: Snippet, draft: Draft, known: Known, depth: int = 0) -> None:
        self.text, self.base = source.text, source.at
        self.draft, self.known, self.depth = draft, known, depth
        self.newline = "\n"
        self.unclosed = 0
        self._found: dict[str, tuple[int, int]] = {}
        self._emphases: set[str] = set()

    @property
    def format(self) -> str | None:
        return self.FORMAT

    @property
    def functions(self) -> Collection[str]:
        return self.known.functions

    def scan(self) -> None:
        with self.draft.nested():
            self.scan_part(0, len(self.text))

    def scan_part(self, position: int, end: int) -> int:
        """Return where the scan stopped, which is past `end` if the last token runs on."""
        pattern = _pattern(self.TOKENS)
        while match := pattern.search(self.text, position, end):
            self.write(position, match.start())
            _, method = self.TOKENS[int((match.lastgroup or "")[1:])]
            position = getattr(self, "on_" + method)(match)
        self.write(position, end)
        return max(position, end)

    def expression(self, code: Snippet, *, is_printed: bool = False) -> Node:
        """Translate an expression in the format's own language."""
        return expression(
            code, self, is_twinescript=self.FORMAT in (None, "sugarcube"), is_printed=is_printed
        )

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
        first = len(self.draft.prose.pieces)
        if self.depth < MAX_NESTING:
            type(self)(markup, self.draft, self.known, self.depth + 1).scan()
        else:
            self.draft.write(markup.text, markup.at)
        return self.draft.prose.since(first)

    def show_each(self, texts: list[Snippet]) -> None:
        """Write alternatives, such as those of (either:), with a slash between them."""
        for index, text in enumerate(text for text in texts if text.text.strip()):
            self.draft.write(" / " if index else "", text.at)
            with self.draft.nested():
                if _ACTS.search(text.text):
                    self.draft.open_maybe()
                self.show(text)

    def show_label(self, expression: Snippet) -> str:
        self.draft.prose.begin_label()
        label = self.show_value(expression)
        self.draft.prose.end_label()
        return label

    def print_value(self, code: Snippet) -> None:
        self.draft.emit(self.expression(code, is_printed=True))
        self.show_value(code)

    def show_value(self, expression: Snippet) -> str:
        """Write what an expression prints, as far as that can be known without playing."""
        first = len(self.draft.prose.pieces)
        masked = expression.masked()
        named = self.VARIABLE.match(masked)
        if expression.literal is not None:
            self.show(Snippet(expression.literal, expression.at + 1))
        elif "?" not in masked and (terms := _terms(expression))[1:] and any(t.literal for t in terms):
            self._show_joined(terms)
        elif re.match(r"\(?(?:either|nth|cond)\b", masked) or "?" in masked:
            strings = list(expression.strings())
            self.show_each(
                [s for s in strings if not re.search(r"(?:is|=)\s*$", self._before(expression, s))]
            )
        elif prose := [s for s in expression.strings() if reads_as_prose(s.text) or _ACTS.search(s.text)]:
            self.show_each(prose)
        elif named:
            self.show_variable(named[0], expression.at)
        if len(self.draft.prose.pieces) == first and expression.literal is None:
            self.draft.write(UNKNOWN_TEXT, expression.at)
        return self.draft.prose.since(first)

    def _show_joined(self, terms: list[Snippet]) -> None:
        if not any(_OPENS_MARKUP.search(term.literal or "") for term in terms):
            for term in terms:
                self.show_value(term)
            return
        # A link or a tag that is built from pieces can only be read whole.
        nodes = [
            self.expression(t, is_printed=True) if t.literal is None else Constant(t.literal) for t in terms
        ]
        self._show_assembled(nodes, terms[0].at)

    def _show_assembled(self, terms: Sequence[Node], at: int) -> None:
        draft, outer, pieces = self.draft, dict(self.draft.holes), []
        with draft.nested():
            draft.open()
            for term in terms:
                if (piece := literal(term)) is None:
                    piece = chr(FIRST_HOLE + min(len(draft.holes), MAX_HOLES - 1))
                    held = Variable("_" + draft.new_name(), text=term.text)
                    # Anything but a variable has been worked out once already, and may not give the same again.
                    is_sure = isinstance(term, Variable) and len(draft.holes) < MAX_HOLES - 1
                    draft.emit(Assign(held, term if is_sure else unknown()))
                    draft.capture(held.name)
                    draft.holes[piece] = held if is_sure else unknown(text=term.text)
                pieces.append(piece)
            self.show(Snippet("".join(pieces), at))
        draft.holes = outer

    def run_markup(self, markup: Snippet) -> None:
        with self.draft.nested():
            self.draft.open(is_shown=False, has_links=False)
            self.show(markup)

    def keep_markup(self, terms: list[Node], at: int, *, is_stored: bool) -> None:
        """Allow for markup in a string, which the story may print at any time, or never."""
        draft = self.draft
        if not any(_ACTS.search(literal(term) or "") for term in terms):
            return
        was_guessing, draft.is_guessing = draft.is_guessing, True
        with draft.nested():
            draft.open(draft.ambient if is_stored else None, is_shown=False)
            draft.open_choice(Choice(trigger=Trigger.OUTSIDE, repeats=True))
            self._show_assembled(terms, at)
        draft.is_guessing = was_guessing

    def show_variable(self, name: str, at: int) -> None:
        """Write a variable's text if it is known, and otherwise its name in brackets: [player name]."""
        self.draft.printed.add(name)
        own = self.draft.uses.fixed.get(name, ()) if name.startswith("_") else ()
        text = own[0] if len(own) == 1 else self.known.texts.get(name)
        if text is not None and self.depth <= 1:
            with self.draft.nested():
                if _ACTS.search(text):
                    self.draft.open_maybe()
                type(self)(Snippet(text, at), self.draft, self.known, MAX_NESTING).scan()
        elif name.startswith("_"):
            self.draft.write(UNKNOWN_TEXT, at)
        else:
            self.draft.write(f"[{_WORD_START.sub(' ', name.removeprefix('s.').lstrip('$?')).lower()}]", at)

    def offer_value(self, variable: Variable, value: Node, label: str, at: int) -> None:
        """Let the reader put a value in a variable, as a menu or a tick box does."""
        with self.draft.nested():
            self.draft.open_choice(Choice(text=label or value.text, repeats=True, line=self.draft.line(at)))
            self.draft.emit(Assign(variable, value))

    def offer_typing(self, variable: Variable) -> None:
        with self.draft.nested():
            self.draft.open_choice(Choice(trigger=Trigger.OUTSIDE, repeats=True))
            self.draft.emit(Assign(variable, unknown()))

    def open_timer(self, *, repeats: bool = False) -> None:
        self.draft.open_choice(timer := Choice(trigger=Trigger.TIME))
        if repeats:
            self.draft.emit(Choice(body=timer.body, trigger=Trigger.OUTSIDE))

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

    def on_hole(self, match: Match) -> int:
        if not (held := self.draft.holes.get(match[0])):
            return self.on_text(match)
        at = self.base + match.start()
        if self.VARIABLE.fullmatch(held.text):
            self.show_variable(held.text, at)
        else:
            self.draft.write(UNKNOWN_TEXT, at)
        return match.end()

    def on_skip(self, match: Match) -> int:
        return match.end()

    def on_escaped(self, match: Match) -> int:
        self.write(match.start() + 1, match.end())
        return match.end()

    def on_entity(self, match: Match) -> int:
        self.draft.write(html.unescape(match[0]), self.base + match.start())
        return match.end()

    def on_rule(self, match: Match) -> int:
        self.draft.prose.space("\n\n")
        return match.end()

    def on_bullet(self, match: Match) -> int:
        self.draft.prose.new_line()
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
            run_script(self.snippet(match.end(), end), self)
        for anchor in _ANCHOR.finditer(self.text, match.end(), end) if name == "svg" and end >= 0 else ():
            self.on_tag(anchor)
        return self.skip_to(match, f"</{name}>")

    def on_tag(self, match: Match) -> int:
        tag, at = match[0], self.base + match.start()
        name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
        if name == "br":
            self.draft.prose.space("\n")
        elif name in _PARAGRAPH_TAGS or re.fullmatch(r"h\d", name):
            self.draft.prose.space("\n\n")
        elif name in _LINE_TAGS:
            self.draft.prose.new_line()
        elif name in ("td", "th", "option", "button"):
            self.draft.prose.space()
        self._follow_element(name, tag)
        if "=" in tag:
            with self.draft.nested():
                self.draft.open(label=self._label_of(name, match.end()))
                self._read_tag(name, Snippet(tag, at))
        return match.end()

    def _follow_element(self, name: str, tag: str) -> None:
        elements = self.draft.elements
        if tag.startswith("</"):
            if elements and elements[-1][0] == name:
                elements.pop()
        elif name not in ("br", "hr", "img", "input") and not tag.endswith("/>"):
            named = _SELECTORS.findall(tag)
            elements.append(
                (name, tuple(".#"[kind == "id"] + w for kind, words in named for w in words.split()))
            )
            del elements[:-MAX_OPEN_ELEMENTS]

    def _read_tag(self, name: str, tag: Snippet) -> None:
        draft, setter = self.draft, None
        if (passage := _DATA_PASSAGE.search(tag.text)) and name not in ("img", "audio", "video", "source"):
            text = html.unescape(passage[2] or passage[3] or passage[4] or "")
            target = (
                self.expression(Snippet(text, tag.at)) if passage[1] else self.target(Snippet(text, tag.at))
            )
            if draft.raw.name == "StoryInterface" and name not in ("a", "area", "button"):
                draft.add_include(target, tag.at)
            else:
                setter = draft.add_choice(target, tag.at).body
        for event, double, single in _HANDLER.findall(tag.text):
            trigger = Trigger.CLICK if event.lower() in ("onclick", "href") else Trigger.OUTSIDE
            with draft.nested():
                if setter is None or trigger is not Trigger.CLICK:
                    draft.open_choice(
                        Choice(trigger=trigger, repeats=True, text=draft.label, line=draft.line(tag.at))
                    )
                else:
                    draft.open(setter)
                run_script(Snippet(html.unescape(double or single).removeprefix("javascript:"), tag.at), self)
        self.read_attributes(tag, setter)

    def read_attributes(self, tag: Snippet, setter: list[Node] | None) -> None:
        """Note what a format's own code in an HTML tag does. If the tag is a link, `setter` runs on a click."""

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

    def add_link(self, markup: Snippet, kind: LinkKind = LinkKind.CHOICE) -> Choice | None:
        """Record the link that was between double brackets, and write its label."""
        text, written = self.split_link(markup.text)
        label = ""
        if kind is LinkKind.CHOICE:
            self.draft.prose.begin_label()
            label = self.show(Snippet(text, markup.at))
        if not written.strip():
            message = f"The link “[[{markup.text}]]” names no passage. Say where it goes, or remove it."
            self.draft.fault("unfinished-link", message, markup.at)
        elif written in self.known.names or not self.is_external(written):
            return self.go(self.target(Snippet(written, markup.at)), kind, markup.at, label)
        return None

    def go(self, target: Node, kind: LinkKind, at: int, label: str = "") -> Choice | None:
        if kind is LinkKind.CHOICE:
            return self.draft.add_choice(target, at, label)
        if kind is LinkKind.JUMP:
            self.draft.add_jump(target, at, halts=self.FORMAT == "harlowe")
        else:
            self.draft.add_include(target, at)
        return None

    def target(self, written: Snippet) -> Node:
        """Translate a link's target, which is a passage's name unless it looks like code."""
        if written.text in self.known.names or not self.is_expression(written.text):
            return self.draft.filled(written.text)
        return self.computed_target(written.part(0))

    def computed_target(self, written: Snippet) -> Node:
        return self.expression(written)

    def is_external(self, target: str) -> bool:
        return bool(_EXTERNAL.match(target))

    def is_expression(self, target: str) -> bool:
        return bool(_EXPRESSION.match(target))

    def _label_of(self, element: str, start: int) -> str:
        inside = self.text[start : start + MAX_LINK_LENGTH // 10].partition(f"</{element}")[0]
        return " ".join(html.unescape(re.sub(r"<[^<>]*>?", "", inside)).split())

    @staticmethod
    def _before(expression: Snippet, string: Snippet) -> str:
        start = string.at - expression.at - 1
        return expression.text[max(start - 6, 0) : start]


def _terms(expression: Snippet) -> list[Snippet]:
    """Split what is joined with plus signs, or set in a template string."""
    text = expression.text
    if not re.fullmatch(r"`[^`]*+`", text):
        return expression.arguments("+")
    pieces = enumerate(re.split(r"\$\{([^{}]*+)\}", text[1:-1]))
    quoted = (piece if index % 2 else '"' + piece.replace('"', '\\"') + '"' for index, piece in pieces)
    return [Snippet(piece, expression.at) for piece in (*quoted, '""')]


@cache
def _pattern(tokens: tuple[Token, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<t{index}>{token[0]})" for index, token in enumerate(tokens)), re.M)
