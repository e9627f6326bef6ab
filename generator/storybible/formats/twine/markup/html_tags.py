"""HTML: the spacing that tags give, and the links and scripts that they carry."""

import html
import re

from storybible.formats.twine.javascript.entry import run_script
from storybible.formats.twine.markup import links, text
from storybible.formats.twine.scan.builder import PassageBuilder
from storybible.formats.twine.scan.lexer import Match
from storybible.formats.twine.scan.printing import UNKNOWN_TEXT, write_variable
from storybible.formats.twine.scan.scanner import AnyScanner, TokenRule
from storybible.formats.twine.scan.snippet import PLACEHOLDERS, Snippet
from storybible.story.script.ir import Choice, Trigger
from storybible.text.lexicon import word_set

MAX_OPEN_ELEMENTS = 20
MAX_LABEL_LENGTH = 200

_PARAGRAPH_TAGS = word_set("p div blockquote ul ol table hr section center header footer")
_LINE_TAGS = {"li", "tr", "dt", "dd", "summary", "figcaption"}
_DATA_PASSAGE = re.compile(
    r"""(@|sc-eval:)?(?:data-(?:init-)?passage|passage-name|(?<=<passage-link )to)"""
    r"""\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
)
_SELECTORS = re.compile(r"""\s(id|class)\s*=\s*["']?([\w -]+)""")
_ANCHOR = re.compile(r"<a\s[^<>]*+>")
_EVENT_HANDLER = re.compile(r"""\b(on\w{1,20}|href(?==.javascript:))\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def _placeholder(scanner: AnyScanner, token: Match) -> int:
    if not (value := scanner.out.placeholders.get(token[0])):
        return text.as_prose(scanner, token)
    if scanner.dialect.variable.fullmatch(value.text):
        write_variable(scanner, value.text, scanner.at(token))
    else:
        scanner.out.write(UNKNOWN_TEXT, scanner.at(token))
    return token.end()


def _entity(scanner: AnyScanner, token: Match) -> int:
    scanner.out.write(html.unescape(token[0]), scanner.at(token))
    return token.end()


def _element_without_prose(scanner: AnyScanner, token: Match) -> int:
    name = re.split(r"\W", token[0][1:])[0].lower()
    end = scanner.find(f"</{name}>", token.end())
    if name == "script" and end >= 0:
        run_script(scanner, scanner.snippet(token.end(), end))
    for anchor in _ANCHOR.finditer(scanner.text, token.end(), end) if name == "svg" and end >= 0 else ():
        _tag(scanner, anchor)
    return text.skip_past(scanner, token, f"</{name}>")


def _tag(scanner: AnyScanner, token: Match) -> int:
    out, tag = scanner.out, token[0]
    name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
    if name == "br":
        out.prose.space("\n")
    elif name in _PARAGRAPH_TAGS or re.fullmatch(r"h\d", name):
        out.prose.space("\n\n")
    elif name in _LINE_TAGS:
        out.prose.new_line()
    elif name in ("td", "th", "option", "button"):
        out.prose.space()
    _track_element(out, name, tag)
    if "=" in tag:
        content = scanner.text[token.end() : token.end() + MAX_LABEL_LENGTH].partition(f"</{name}")[0]
        with out.nested():
            out.open(label=" ".join(html.unescape(re.sub(r"<[^<>]*>?", "", content)).split()))
            _read_attributes(scanner, name, Snippet(tag, scanner.at(token)))
    return token.end()


def _track_element(out: PassageBuilder, name: str, tag: str) -> None:
    if tag.startswith("</"):
        if out.elements and out.elements[-1][0] == name:
            out.elements.pop()
    elif name not in ("br", "hr", "img", "input") and not tag.endswith("/>"):
        selectors = (
            ".#"[key == "id"] + word for key, words in _SELECTORS.findall(tag) for word in words.split()
        )
        out.elements.append((name, tuple(selectors)))
        del out.elements[:-MAX_OPEN_ELEMENTS]


def _read_attributes(scanner: AnyScanner, name: str, tag: Snippet) -> None:
    out, on_click = scanner.out, None
    if (passage := _DATA_PASSAGE.search(tag.text)) and name not in ("img", "audio", "video", "source"):
        value = Snippet(html.unescape(passage[2] or passage[3] or passage[4] or ""), tag.at)
        target = scanner.expression(value) if passage[1] else links.target_of(scanner, value)
        if out.raw.name == "StoryInterface" and name not in ("a", "area", "button"):
            out.add_include(target, tag.at)
        else:
            on_click = out.add_choice(target, tag.at).body
    for event, double, single in _EVENT_HANDLER.findall(tag.text):
        trigger = Trigger.CLICK if event.lower() in ("onclick", "href") else Trigger.OUTSIDE
        with out.nested():
            if on_click is None or trigger is not Trigger.CLICK:
                out.open_choice(Choice(trigger=trigger, repeats=True, text=out.label, line=out.line(tag.at)))
            else:
                out.open(on_click)
            run_script(scanner, Snippet(html.unescape(double or single).removeprefix("javascript:"), tag.at))
    if scanner.dialect.read_attributes:
        scanner.dialect.read_attributes(scanner, tag, on_click)


HTML: tuple[TokenRule, ...] = (
    (r"<!--", text.comment),
    (f"[{PLACEHOLDERS}]", _placeholder),
    (r"<(?i:script|style|svg)\b[^<>]*+>", _element_without_prose),
    (r"""</?[A-Za-z][\w:-]*+(?:\s(?:"[^"]*+"|'[^']*+'|[^<>"']++){0,200}+)?/?>""", _tag),
    (r"&#?\w{1,10};", _entity),
    (r"\b(?:https?|ftp)://[^\s<>\[\]]++", text.as_prose),  # Or its slashes would open italics.
)
