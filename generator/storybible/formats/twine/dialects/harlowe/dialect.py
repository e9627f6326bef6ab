"""Finds Harlowe's macros, hooks, links and variables in the text."""

import re
from dataclasses import replace

from storybible.formats.twine.dialects.harlowe.click_targets import mark_shown
from storybible.formats.twine.dialects.harlowe.macros import (
    HarloweMacro,
    HarloweScanner,
    HarloweState,
    apply_changers,
    run_macro,
)
from storybible.formats.twine.dialects.harlowe.operations import as_test, normalized
from storybible.formats.twine.dialects.harlowe.parser import MACRO_OPENER, VARIABLE, parse_expression
from storybible.formats.twine.dialects.plain import PLAIN
from storybible.formats.twine.markup import links, text
from storybible.formats.twine.markup.html_tags import HTML
from storybible.formats.twine.scan.lexer import MarkupLexer, Match
from storybible.formats.twine.scan.printing import write_variable
from storybible.formats.twine.scan.snippet import Snippet, closing_bracket
from storybible.story.script.ir import Choice, Node, Trigger, Variable

_ATTACHMENT = re.compile(rf"\s*+\+?\s*+(?=\[|\|\w+[>)]\[|{MACRO_OPENER}|{VARIABLE}\[)")
"""The gap between a changer and a hook, or another changer."""
_NO_CODE = re.compile(r"[^\"$_()]*")
_BRACKET = re.compile(r"\[|\]([<(]\w++\|)?")


def _macro(scanner: HarloweScanner, token: Match) -> int:
    end = closing_bracket(scanner.text, token.start()) if scanner.unclosed < text.MAX_UNCLOSED else None
    if end is None:
        return text.unclosed(scanner, token, ")")
    code = scanner.snippet(token.end(), end)
    if _is_aside(normalized(token[0]), code.text):
        return text.as_prose(scanner, token)
    attached = _ATTACHMENT.match(scanner.text, end + 1)
    run_macro(
        scanner, token[0][1:-1], code, has_hook=attached is not None and scanner.text[attached.end()] in "[|"
    )
    if attached and (scanner.state.changers or "+" in attached[0]):
        return attached.end()
    with scanner.out.nested():
        apply_changers(scanner)
    return end + 1


def _is_aside(name: str, code: str) -> bool:
    """Tell prose such as “(note: bring a lamp)” from a macro."""
    if name in ("if", "unless", "elseif", "event", "storylet") or code.startswith(("'", "?", "[")):
        return False
    return bool(_NO_CODE.fullmatch(code) and re.search(r"[^\W\d],? [^\W\d]|[^\W\d][.!?]$", code[:200]))


def _link(scanner: HarloweScanner, token: Match) -> int:
    """`[[` opens a link, or else two hooks."""
    end = scanner.find("]", token.end())
    if scanner.text.startswith("]]", end) and links.is_whole(scanner, token.end(), end):
        with scanner.out.nested():
            apply_changers(scanner)
            return links.link(scanner, token)
    line = scanner.text[token.end() : token.end() + 200].partition("\n")[0]
    if "]" not in line.partition("[[")[0] or re.match(r"[^\[\]]*(?:->|<-|\|)", line):
        return links.unfinished(scanner, token)
    _hook(scanner, token)
    return token.start() + 1


def _split_link(scanner: HarloweScanner, inside: str) -> tuple[str, str]:
    divided = re.fullmatch(r"(.*)(?:->|\|)(.*)", inside, re.S)
    return (divided[1], divided[2]) if divided else links.split_as_editor(scanner, inside)


def _hook(scanner: HarloweScanner, token: Match) -> int:
    out, state = scanner.out, scanner.state
    if state.trailing_tags is None:
        state.trailing_tags = _trailing_tags(scanner.text)
    tag = token[0].partition("[")[0] or state.trailing_tags.get(token.start(), "")
    name = "?" + tag.strip("|<>()").lower()
    is_hidden = "(" in tag or ")" in tag or any(changer.name == "hidden" for changer in state.changers)
    is_verbatim = any(changer.name in ("verbatim", "v6m") for changer in state.changers)
    state.hook_depths.append(out.depth)
    apply_changers(scanner)
    if is_hidden:
        out.open_choice(Choice(trigger=Trigger.REVEAL, text=name))
    if tag and scanner.find("(rerun:", 0) >= 0:
        out.open_rerunnable(Choice(trigger=Trigger.REVEAL, text=name + "!", repeats=True))
    out.open(region=(name,) if tag else ())
    if tag:
        out.emit(mark_shown(name))
    if is_verbatim and (end := closing_bracket(scanner.text, token.start() + token[0].index("["), "[]")):
        scanner.write(token.end(), end)
        return end
    return token.end()


def _trailing_tags(source: str) -> dict[int, str]:
    """Find the name tag of each `[hook]<name|`, by the offset of its opening bracket."""
    tags, opened = {}, []
    for bracket in _BRACKET.finditer(source):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            tags[opened.pop()] = bracket[1] or ""
    return tags


def _hook_end(scanner: HarloweScanner, token: Match) -> int:
    if not scanner.state.hook_depths:
        return text.as_prose(scanner, token)
    scanner.out.close_to(scanner.state.hook_depths.pop())
    return token.end()


def _collapse(scanner: HarloweScanner, token: Match) -> int:
    scanner.state.collapsing = max(scanner.state.collapsing + (1 if token[0] == "{" else -1), 0)
    scanner.newline = " " if scanner.state.collapsing else "\n"
    return token.end()


def _variable(scanner: HarloweScanner, token: Match) -> int:
    name, at = token[0], scanner.at(token)
    variable = Variable(name, text=name, line=scanner.out.line(at))
    scanner.out.record(variable)
    if (attached := _ATTACHMENT.match(scanner.text, token.end())) and "+" in attached[0]:
        return attached.end()
    if not scanner.text.startswith("[", token.end()):
        write_variable(scanner, name, at)
        return token.end()
    # `$x[…]` styles the hook or hides it. It is a condition only if $x is set to true or false.
    scanner.out.result.printed.add(name)
    if name in scanner.story.booleans:
        scanner.state.changers.append(HarloweMacro("if", "if", Snippet(name, at), [as_test(variable)]))
    return token.end()


def _read_attributes(scanner: HarloweScanner, tag: Snippet, on_click: list[Node] | None) -> None:
    for name in scanner.dialect.variable.findall(tag.text):
        scanner.out.record(Variable(name, line=scanner.out.line(tag.at)))


def _mark_click_targets(scanner: HarloweScanner, prose: str) -> None:
    for phrase in scanner.state.click_targets.phrases:
        if phrase in prose:
            scanner.out.emit(mark_shown(phrase))


HARLOWE = replace(
    PLAIN,
    name="harlowe",
    signature=re.compile(
        r"\((?:set|put|if|unless|else|print|display|go-?to|either|(?:link|click|text)[\w-]*+):"
        r"|\([\w-]++:[^()\n]{0,80}\)\[",
        re.I,
    ),
    lexer=MarkupLexer(
        *HTML,
        (MACRO_OPENER, _macro),
        (links.OPENER, _link),
        (r"(?:\|\w++[>)])?\[=*+", _hook),
        (r"\](?:[<(]\w++\|)?", _hook_end),
        (r"(?<![\w$])(?:\$[^\W\d]\w*+|_[^\W\d_][^\W_]*+(?!\w))", _variable),
        (r"`++", text.verbatim),
        (r"\\\n|\n\\|\\$|^[ \t]*+(?:#{1,6}|[=<>|]{3,}[ \t]*$|=*\|+=*[ \t]*$)", text.skip),
        (r"[{}]", _collapse),
        (r"^[ \t]*+-{3,}[ \t]*$", text.horizontal_rule),
        (r"^[ \t]*+\*++[ \t](?![* \t]*$)", text.bullet),
        (r"''|//|\*{1,3}|~~|\^\^", text.emphasis),
        lookahead=r"[^a-zA-Z ,.]|^|https?:|ftp:",
    ),
    variable=re.compile(rf"(?<![\w$]){VARIABLE}"),
    expression=parse_expression,
    has_twinescript=False,
    split_link=_split_link,
    read_attributes=_read_attributes,
    new_state=HarloweState,
    after_prose=_mark_click_targets,
)
