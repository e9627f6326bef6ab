"""Finds SugarCube's macros, links, images and variables in the text, and pairs opening tags with closing ones."""

import re
from dataclasses import replace

from storybible.findings import kinds
from storybible.formats.twine.dialects.plain import PLAIN
from storybible.formats.twine.dialects.sugarcube import arguments
from storybible.formats.twine.dialects.sugarcube.input_macros import INPUT_MACROS, close_menu
from storybible.formats.twine.dialects.sugarcube.macros import MACROS, print_code
from storybible.formats.twine.dialects.sugarcube.tags import MacroTag, SugarCubeScanner, TagStack
from storybible.formats.twine.dialects.sugarcube.widget_calls import SPEECH_MACROS, call_widget
from storybible.formats.twine.javascript.entry import run_script
from storybible.formats.twine.markup import links, text
from storybible.formats.twine.markup.html_tags import HTML
from storybible.formats.twine.scan.lexer import MarkupLexer, Match
from storybible.formats.twine.scan.printing import write_variable
from storybible.formats.twine.scan.scanner import PassageScanner
from storybible.formats.twine.scan.snippet import NAME, STRING, Snippet
from storybible.story.script.ir import Node

_BUILT_INS = MACROS | INPUT_MACROS
_CONTAINERS = {name for name, spec in _BUILT_INS.items() if spec.container}
_OPEN_EVEN_IF_UNCLOSED = ("if", "switch", "for", "widget")
MACRO_NAMES = frozenset((*_BUILT_INS, "script"))

_TAG_REST = re.compile(
    rf"(?:{STRING}|`[^`]*+`|{arguments.LINK}|/\*(?:(?!\*/)[\s\S]){{0,500}}+\*/|>(?!>)|<(?!<)|[^<>])*+>>"
)
_CLOSING_TAG = re.compile(r"<<(?:/|end)([\w-]++)\s*+>>")
_FILE_ADDRESS = re.compile(r"[^\s/]*/\S*|\S+\.\w+[?#]\S+")
_CODE_ATTRIBUTE = re.compile(r"""(@[\w-]+|data-setter)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def _scan(scanner: SugarCubeScanner) -> None:
    _set_newline(scanner)
    scanner.scan_tokens()
    for tag in scanner.state.tags:
        _report_unclosed(scanner, tag)


def _macro(scanner: SugarCubeScanner, token: Match) -> int:
    rest = _TAG_REST.match(scanner.text, token.end()) if scanner.unclosed < text.MAX_UNCLOSED else None
    if not rest:
        return text.unclosed(scanner, token, ">>")
    typed_name = token[0][2:] or "print"  # Twine 1 has <<$name>>.
    tag = MacroTag(typed_name.lower(), scanner.snippet(token.end(), rest.end() - 2), scanner.out.depth)
    if tag.name.startswith("/"):
        _close(scanner, tag.name[1:])
    elif tag.name.startswith("end") and (tag.name[3:] in _CONTAINERS or scanner.state.counts[tag.name[3:]]):
        _close(scanner, tag.name[3:])
    elif tag.name == "script":
        if (end := scanner.find("<</script>>", rest.end())) < 0:
            return text.unclosed(scanner, token, "<</script>>")
        run_script(
            scanner, scanner.snippet(rest.end(), end), is_twinescript=tag.code.text.lower() == "twinescript"
        )
        return end
    else:
        _open(scanner, typed_name, tag, has_body=scanner.state.last_closers.get(tag.name, -1) > token.start())
    return rest.end()


def _open(scanner: SugarCubeScanner, typed_name: str, tag: MacroTag, *, has_body: bool) -> None:
    spec = _BUILT_INS.get(tag.name)
    tag.first_piece = len(scanner.out.prose.pieces)
    if not spec:
        call_widget(scanner, typed_name, tag, has_body=has_body)
        if not has_body:
            _cue(scanner, tag)
    elif tag.code.text or spec.bare:
        spec.handler(scanner, tag)
    if has_body or tag.name in _OPEN_EVEN_IF_UNCLOSED:
        scanner.state.tags.append(tag)
        scanner.state.counts[tag.name] += 1
        _set_newline(scanner)
    elif not (spec and spec.clause):
        scanner.out.close_to(tag.depth)
        if tag.name != "button":  # Twine 1's takes no closing tag.
            _report_unclosed(scanner, tag)


def _close(scanner: SugarCubeScanner, name: str) -> None:
    """Close a macro, and any that were left open inside it."""
    while scanner.state.counts[name]:
        tag = scanner.state.tags.pop()
        scanner.state.counts[tag.name] -= 1
        scanner.out.close_to(tag.depth)
        close_menu(scanner, tag)
        _cue(scanner, tag)
        if tag.name == name:
            break
        _report_unclosed(scanner, tag)
    if name in ("widget", "button", *SPEECH_MACROS) or name in scanner.story.block_containers:
        scanner.out.prose.new_line()
    _set_newline(scanner)


def _cue(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    if speaker := scanner.story.speakers.get(tag.name):
        scanner.out.cue(speaker, tag.first_piece)


def _report_unclosed(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    if tag.name in _CONTAINERS:
        problem = f"<<{tag.name}>> is never closed, so readers get an error there."
        scanner.out.report(
            kinds.UNCLOSED_MACRO, problem, tag.name, tag.code.at, f"End it with <</{tag.name}>>."
        )


def _set_newline(scanner: SugarCubeScanner) -> None:
    scanner.newline = " " if scanner.state.counts["nobr"] or "nobr" in scanner.out.raw.tags else "\n"


def _link(scanner: SugarCubeScanner, token: Match) -> int:
    start, end = token.end(), scanner.find("]]", token.end())
    if not links.is_whole(scanner, start, end):
        return links.unfinished(scanner, token)
    inside = scanner.text[start:end]
    if scanner.text.startswith("]]]", end) and inside.count("[") > inside.count("]"):
        end += 1  # As in [[$doors[0]]].
    arguments.add_link(scanner, Snippet(scanner.text[start:end], scanner.base + start))
    return end + 2


def _is_external(target: str) -> object:
    return links.URL.match(target) or (
        _FILE_ADDRESS.fullmatch(target) and not arguments.EXPRESSION.match(target)
    )


def _image(scanner: SugarCubeScanner, token: Match) -> int:
    if (end := scanner.find("]]", token.end())) < 0:
        return text.unclosed(scanner, token, "]]")
    arguments.add_image_link(scanner, scanner.snippet(token.end(), end))
    return end + 2


def _verbatim_html(scanner: SugarCubeScanner, token: Match) -> int:
    if (end := scanner.find("</html>", token.end())) < 0:
        return token.end()
    inside = Snippet(scanner.text[token.end() : end], scanner.base + token.end())
    PassageScanner(inside, _HTML_ONLY, scanner.out, scanner.story).scan()
    return end + len("</html>")


def _variable(scanner: SugarCubeScanner, token: Match) -> int:
    print_code(scanner, scanner.snippet(*token.span()))
    return token.end()


def _template(scanner: SugarCubeScanner, token: Match) -> int:
    if not scanner.story.has_templates:
        return text.as_prose(scanner, token)
    write_variable(scanner, token[0], scanner.at(token))
    return token.end()


def _read_attributes(scanner: SugarCubeScanner, tag: Snippet, on_click: list[Node] | None) -> None:
    for name, double, single in _CODE_ATTRIBUTE.findall(tag.text):
        code = Snippet(double or single, tag.at)
        if name == "data-setter" and on_click is not None:
            arguments.run_into(scanner, on_click, code)
        else:
            scanner.out.record(scanner.expression(code))


SUGARCUBE = replace(
    PLAIN,
    name="sugarcube",
    signature=re.compile(
        r"<<(?:/\w|=|(?:set|if|print|include|display|goto|link|button|run|widget|return|back|choice|actions)\b)"
        r"|\]\[\$\w|\[img\[|[|>]\$\w+\]\]|^/[*%]",
        re.M,
    ),
    lexer=MarkupLexer(
        (r"<<(?:[=-]|/?[A-Za-z][\w-]*+|(?=[$_]\w))", _macro),
        (r"/[*%]", text.comment),
        (r'"""|\{\{\{|<nowiki>', text.verbatim),
        (r"<(?i:html)>", _verbatim_html),
        *HTML,
        (r"\[[<>]?img\[", _image),
        (links.OPENER, _link),
        (r"\$\$", text.escaped),
        (
            rf"(?<![\w$])(?:\${NAME}|_[^\W\d_](?:_?[^\W_])*+(?!\w))"
            rf"(?:\.{NAME}(?:\(\))?|\[[^\[\]\n]{{1,60}}\])*+",
            _variable,
        ),
        (r"(?<![\w?!.])\?[A-Za-z][\w-]*+", _template),
        (r"@@(?:[ \t]*+(?:[.#][\w.#-]++|[\w-]++[ \t]*+:[^;|\n@]++);)*+", text.skip),
        (r"\\[ \t]*+(?:\n|\Z)|\n[ \t]*+\\|^!{1,6}|^>++|^\|!?|\|[hfc]?$", text.skip),
        (r"^-{4,}[ \t]*$", text.horizontal_rule),
        (r"^[*#]++[ \t](?![* \t]*$)", text.bullet),
        (r"''|//|__(?!_)|==(?!=)|\^\^|~~", text.emphasis),
    ),
    variable=re.compile(rf"[$_]{NAME}(?:\.{NAME}(?!\())*+"),
    split_link=arguments.split_link,
    is_computed_target=arguments.EXPRESSION.match,
    is_external=_is_external,
    read_attributes=_read_attributes,
    scan=_scan,
    new_state=lambda source: TagStack({tag[1].lower(): tag.start() for tag in _CLOSING_TAG.finditer(source)}),
)
_HTML_ONLY = replace(SUGARCUBE, lexer=MarkupLexer(*HTML), scan=PassageScanner.scan_tokens)
