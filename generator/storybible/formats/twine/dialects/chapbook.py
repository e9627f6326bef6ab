"""Chapbook: a vars section above a line of two dashes, `[modifiers]` on lines of their own, and `{inserts}`."""

import re
from dataclasses import dataclass, replace

from storybible.formats.twine.dialects.plain import PLAIN
from storybible.formats.twine.javascript.entry import run_script, translate_expression
from storybible.formats.twine.markup import links, text
from storybible.formats.twine.markup.html_tags import HTML
from storybible.formats.twine.markup.inputs import offer_cycle, offer_menu
from storybible.formats.twine.scan.lexer import MarkupLexer, Match
from storybible.formats.twine.scan.printing import write_alternatives, write_value, write_variable
from storybible.formats.twine.scan.scanner import AnyScanner, PassageScanner
from storybible.formats.twine.scan.snippet import NAME, STRING, Snippet, is_sentence
from storybible.story.script import ir
from storybible.story.script.values import FALSE

MAX_INSERT_LENGTH = 5000

_VARS_END = re.compile(r"^--[ \t]*$", re.M)
_MODIFIER = re.compile(r"^\[(?!\[)(?:[^\n]*[^\]\n]|(?:if|unless) [^\n]*\])\][ \t]*$", re.M)
_ASSIGNMENT = re.compile(rf"^[ \t]*+({NAME})((?:\.[\w$]++)*+)[ \t]*+(?:\((.{{0,300}}?)\))?[ \t]*+:(.*)", re.M)
_VARIABLE_PATH = re.compile(rf"{NAME}(?:\.{NAME}|\[\d+\])*+")
_INSERT = re.compile(rf"(?:{STRING}|\{{[^{{}}]*+\}}|[^{{}}])*+\}}")
_HIDES_TEXT = re.compile(r"(?:javascript|css|note(?: to myself)?|n\.?b\.?|todo|fixme)$", re.I)
_BUILT_IN = re.compile(
    r"(?:if|ifalways|ifnever|unless|else|after|align|append|cont(?:inued?|'d|’d)?)\b", re.I
)


@dataclass
class _ChapbookState:
    base_depth: int = 0
    """The builder's depth outside any modifier. Each line of modifiers ends the one before."""


def _scan(scanner: PassageScanner[_ChapbookState]) -> None:
    scanner.state.base_depth, position = scanner.out.depth, 0
    divider = _VARS_END.search(scanner.text) if scanner.depth == 0 else None
    if divider:
        for assignment in _ASSIGNMENT.finditer(scanner.text, 0, divider.start()):
            with scanner.out.nested():
                _assign(scanner, assignment)
            position = divider.end()
    scanner.out.end_chain()
    scanner.scan_tokens(position)


def _assign(scanner: AnyScanner, match: Match) -> None:
    name, value = scanner.snippet(match.start(1), match.end(2)), scanner.snippet(*match.span(4))
    if match[3]:
        scanner.out.open_if(scanner.expression(scanner.snippet(*match.span(3))), name.at)
    if name.text.startswith(("config.header", "config.footer")) and value.literal is not None:
        _header_or_footer(scanner, name.text, Snippet(value.literal, value.at))
    elif name.text in scanner.story.functions or name.text == "trail":
        run_script(scanner, Snippet(f"{name.text}={value.text}", value.at - len(name.text) - 1))
    elif isinstance(target := scanner.expression(name), ir.Variable):
        scanner.out.emit(ir.Assign(target, translate_expression(scanner, value, is_stored=True)))


def _header_or_footer(scanner: AnyScanner, setting: str, markup: Snippet) -> None:
    """The markup runs after every passage until the setting is assigned again. Its links form the story's menu."""
    out, result = scanner.out, scanner.out.result
    first, returns = len(result.links), result.returns
    slot, version = ir.Variable("~" + setting), ir.Constant(out.unique_name())
    out.emit(ir.Assign(slot, version))
    out.open(result.after, is_shown=False)
    out.open_maybe(ir.operation("is", slot, version))
    scanner.scan_nested(markup)
    result.returns = returns
    result.menu += [site.link.target for site in result.links[first:]]
    del result.links[first:]


def _modifiers(scanner: PassageScanner[_ChapbookState], token: Match) -> int:
    inside = scanner.snippet(token.start() + 1, token.start() + token[0].rindex("]"))
    modifiers = [inside.part(*part.span()) for part in re.finditer(r"[^;]+", inside.masked())]
    hides_text = any(_HIDES_TEXT.match(modifier.text) for modifier in modifiers)
    is_built_in = hides_text or any(_BUILT_IN.match(modifier.text) for modifier in modifiers)
    if not is_built_in and (is_sentence(inside.text) or inside.text.endswith((".", "!", "?"))):
        # A stage direction, and not a custom modifier.
        scanner.write(token.start(), token.start() + 1)
        return token.start() + 1
    scanner.out.close_to(scanner.state.base_depth)
    for modifier in sorted(modifiers, key=lambda modifier: modifier.text.lower().startswith("after")):
        _apply_modifier(scanner, modifier)
    if not hides_text:
        return token.end() + 1
    following = _MODIFIER.search(scanner.text, token.end())
    end = following.start() if following else len(scanner.text)
    if "javascript" in inside.text.lower():
        run_script(scanner, scanner.snippet(token.end(), end))
    return end


def _apply_modifier(scanner: AnyScanner, modifier: Snippet) -> None:
    keyword, out = re.split(r"\W", modifier.text)[0].lower(), scanner.out
    if keyword == "else":
        out.open_else(modifier.at)
    elif keyword == "after":
        out.open_timer()
    elif keyword in ("ifalways", "ifnever"):
        out.open_if(ir.ALWAYS if keyword == "ifalways" else ir.Constant(FALSE), modifier.at)
        out.open(is_shown=keyword == "ifalways")
    elif keyword in ("if", "unless"):
        test = scanner.expression(modifier.part(len(keyword)))
        out.open_if(test if keyword == "if" else ir.operation("not", test), modifier.at)


def _insert(scanner: AnyScanner, token: Match) -> int:
    whole = _INSERT.match(scanner.text, token.end(), token.end() + MAX_INSERT_LENGTH)
    if not whole:
        return text.unclosed(scanner, token, "}")
    inside = scanner.snippet(token.end(), whole.end() - 1)
    if _VARIABLE_PATH.fullmatch(inside.text):
        scanner.out.record(scanner.expression(inside))
        write_variable(scanner, inside.text.partition("[")[0], inside.at)
        return whole.end()
    properties = {}
    for argument in inside.split(","):
        key = argument.text.partition(":")[0]
        properties[" ".join(key.lower().split())] = argument.part(len(key) + 1)
    name = next(iter(properties), "")
    needs_no_value = name.endswith(("link", "input", "menu", "sound", "switcher"))
    if not name or not (needs_no_value or properties[name].text):
        return text.as_prose(scanner, token)
    with scanner.out.nested():
        _apply_insert(scanner, name, properties)
    return whole.end()


def _apply_insert(scanner: AnyScanner, name: str, properties: dict[str, Snippet]) -> None:
    value, out = properties[name], scanner.out
    nodes = {key: scanner.expression(code, is_printed=True) for key, code in properties.items() if code.text}
    for node in nodes.values():
        out.record(node)
    label = write_value(scanner, properties["label"]) if "label" in properties else ""
    if name == "link to":
        label = label or write_value(scanner, value)
        if "://" not in value.text:
            out.add_choice(nodes.get(name, ir.unknown()), value.at, label)
    elif name.startswith("embed passage"):
        out.add_include(nodes.get(name, ir.unknown()), value.at)
    elif name == "back link":
        out.result.returns = True
        out.emit(ir.Choice(ir.Variable(ir.PREVIOUS), text=label or "Back", line=out.line(value.at)))
    elif name == "restart link":
        out.emit(
            ir.Choice(body=[ir.Signal(ir.Effect.UNDO)], text=label or "Restart", line=out.line(value.at))
        )
    elif name == "reveal link":
        out.open_choice(ir.Choice(text=write_value(scanner, value), line=out.line(value.at)))
        if "text" in properties:
            out.prose.separate()
            write_value(scanner, properties["text"])
        if "passage" in nodes:
            out.add_include(nodes["passage"], value.at)
    elif name.endswith(" for") or "choices" in properties:
        if value.literal:
            _input(scanner, name, Snippet(value.literal, value.at), nodes.get("choices"))
        write_alternatives(scanner, properties["choices"].strings() if "choices" in properties else [])
    elif not name.startswith("embed"):
        write_alternatives(
            scanner, (s for p in properties.values() for s in p.strings() if is_sentence(s.text))
        )


def _input(scanner: AnyScanner, insert: str, name: Snippet, choices: ir.Node | None) -> None:
    if not isinstance(variable := scanner.expression(name), ir.Variable):
        return
    if not isinstance(choices, ir.Operation) or choices.operator != "list" or not choices.operands:
        scanner.out.emit(ir.Assign(variable, ir.unknown()))
        return
    # Releases differ over whether the first option is stored before the reader has touched the control.
    scanner.out.emit_maybe(ir.Assign(variable, choices.operands[0]))
    offer = offer_cycle if insert.startswith("cycling") else offer_menu
    offer(scanner.out, variable, [(option, option.text.strip("'\"")) for option in choices.operands], name.at)


CHAPBOOK = replace(
    PLAIN,
    name="chapbook",
    signature=re.compile(
        r"^[\w.]++: .*\n--$|^\[(?:if |unless |else\]|after \d|align |continue\]|cont'd\]|note\])"
        r"|\{(?:embed passage|link to|back link|restart link|reveal link|cycling link|text input)",
        re.M,
    ),
    lexer=MarkupLexer(
        (links.OPENER, links.link),
        *HTML,
        *text.MARKDOWN,
        (_MODIFIER.pattern, _modifiers),
        (r"\\$", text.skip),
        (r"\{(?= *+[^\s{}])", _insert),
    ),
    variable=re.compile(rf"{NAME}(?!\s*\()"),
    has_twinescript=False,
    split_link=links.split_at_first_divider,
    is_computed_target=lambda target: target.startswith("{") and target.endswith("}"),
    computed_target=lambda scanner, target: scanner.expression(target.part(1, -1)),
    scan=_scan,
    new_state=lambda _: _ChapbookState(),
)
