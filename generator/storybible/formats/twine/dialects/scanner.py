"""What the story formats share: links in double brackets, HTML, and marks of emphasis."""

import html
import re
from typing import ClassVar

from storybible.findings import kinds
from storybible.formats.twine.code import Snippet
from storybible.formats.twine.dialects.showing import UNKNOWN_TEXT, Showing, Token
from storybible.formats.twine.draft import HOLE
from storybible.formats.twine.javascript.translator import run_script
from storybible.story.model import LinkKind
from storybible.story.script.language import (
    Choice,
    Node,
    Trigger,
)
from storybible.text.lexicon import word_set

MAX_UNCLOSED = 20
"""Each search for a missing closing mark reads the rest of the passage, so their number is bounded."""
MAX_LINK_LENGTH = 2000
MAX_OPEN_ELEMENTS = 20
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


class Scanner(Showing):
    """The base of every format's scanner, and the one used for a story that shows no sign of a format."""

    TOKENS: ClassVar[tuple[Token, ...]] = ((r"\[\[(?!\[)", "link"), *HTML, *MARKDOWN, (r"''|//", "emphasis"))

    def never_closed(self, match: Match, closer: str) -> int:
        self.unclosed += 1
        problem = f"“{match[0]}” is never closed, so what follows may be misread."
        line = self.draft.line(self.base + match.start())
        self.draft.report(kinds.UNCLOSED_MARKUP, problem, match[0], line, f"Add the “{closer}”.")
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
        line = self.draft.line(self.base + match.start())
        self.draft.report(kinds.UNFINISHED_LINK, f"The link “{words}” is never closed.", words, line)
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
            # A label such as “>>>” is no prose, but it is what the reader clicks.
            label = self.show(Snippet(text, markup.at)) or ("" if re.search(r"\w", text) else text.strip())
        if not written.strip():
            link, remedy = f"[[{markup.text}]]", "Say where it goes, or remove it."
            line = self.draft.line(markup.at)
            self.draft.report(
                kinds.UNFINISHED_LINK, f"The link “{link}” names no passage.", link, line, remedy
            )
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
