"""JavaScript and SugarCube's variety of it: the variables that it uses and the passages that it names."""

import re
from collections.abc import Iterator, Mapping

from storybible.story.formats.twine.code import STRING, Snippet, closing
from storybible.story.formats.twine.draft import Draft
from storybible.story.model import LinkKind

MAX_EXPRESSION_LENGTH = 2000

NAME = r"(?:[^\W\d]|\$)[\w$]*+"
_STORE = r"(?:State|state)\.(?:active\.)?variables|variables\(\)"
_ALIAS = re.compile(rf"\b(\w{{1,30}}) ?= ?(?:{_STORE})\s*+(?![.\[])")
_ASSIGNMENT = re.compile(
    r"(?P<path>(?:\.[\w$]++|\[[^\[\]\n]{0,80}\]){0,20}+)\s*+(?:(?P<plain>to\b|=(?![=>]))|(?:[-+*/%]|\|\||\?\?)=|\+\+|--)"
)
_ADDS_TO = re.compile(r"(?:\.[\w$]++){0,20}\.(?:push|pushUnique|unshift|add|set|delete\w*)\(")
_ASKS = re.compile(r"\(?prompt\b")
_QUOTES = "\"' "
_BY_NAME = re.compile(rf"""State\.(?:([gs])etVar\(\s*["']\$|variables\[["'])({NAME})""")
_BY_KEY = re.compile(rf"""(?<![\w.$])s\[["']({NAME})["']\]""")
_STATEMENT_PART = re.compile(r"[(\[{]|[)\]}]|[,;\n]")
_CALL = re.compile(rf"(?<![\w$])(?:({NAME})\.)?({NAME})\(")
_JUMPS = (
    *("engine.play", "engine.show", "engine.gotopassage"),
    *("state.display", "story.show", "story.goto", ".go"),
)
_INCLUDES = ("story.get", "story.render", "story.include", "story.passage", ".setpageelement")
_GO_BACK = ("engine.backward", "history.back")
_MACRO_IN_STRING = re.compile(r"""<<(goto|include) \\?["']([^"'\\\n]+)\\?["']>>""")
_START = re.compile(rf"Config\.passages\.start\s*=\s*({STRING})")
_RETURNED = re.compile(rf"\breturn\s+({STRING})")
_TEMPLATE = re.compile(
    rf"""(?:Template\.add\(|\bcase)\s*+["']([\w-]++)["']\s*+[,:]\s*+"""
    rf"(?:({STRING})\s*\)|[^;]{{0,300}}?variables\.({NAME}))"
)
_DEFINITION = re.compile(
    rf"^(?:(?:async )?function ({NAME})|Macro\.add\(\s*['\"]([\w-]+)"
    rf"|(?:(?:var|let|const) |(?:\w+\.)+)?({NAME}) ?= ?(?:async )?(?:function\b|\([^()\n]*\) ?=>)|(?=[\w$(]))",
    re.M,
)


def read_script_passage(code: Snippet, draft: Draft, format: str | None) -> None:
    """Read the story's JavaScript a function at a time, so that a jump belongs to those who call it."""
    if start := _START.search(code.text):
        draft.start = Snippet(start[1], 0).literal
    aliases = tuple(sorted(set(_ALIAS.findall(code.text)))[:10])
    marks = list(_DEFINITION.finditer(code.text))
    read_script(code.part(0, marks[0].start() if marks else None), draft, format, aliases)
    for index, mark in enumerate(marks, 1):
        draft.define(mark[1] or mark[2] or mark[3])
        part = code.part(mark.start(), marks[index].start() if index < len(marks) else None)
        read_script(part, draft, format, aliases)
    draft.define(None)


def read_script(code: Snippet, draft: Draft, format: str | None, aliases: tuple[str, ...] = ()) -> None:
    masked = code.masked()
    if format == "snowman":
        _read_variables(
            code, masked, rf"(?<![\w.$])(?:s|(?:window\.)?[sS]tory\.state)\.({NAME})", "s.", draft
        )
        for match in _BY_KEY.finditer(code.text):
            is_set = bool(_ASSIGNMENT.match(code.text, match.end()))
            draft.use("s." + match[1], code.at + match.start(), is_set=is_set)
    elif format in ("sugarcube", "harlowe"):
        stores = "|".join((_STORE, *aliases, *sorted(set(_ALIAS.findall(masked)))[:10]))
        _read_variables(code, masked, rf"(?<![\w$])(?:{stores})\.({NAME})", "$", draft)
        for match in _BY_NAME.finditer(code.text):
            if match[1] == "s" or (not match[1] and _ASSIGNMENT.match(code.text, match.end() + 2)):
                draft.assign("$" + match[2], code.at + match.start())
            else:
                draft.use("$" + match[2], code.at + match.start())
    _read_calls(code, masked, draft)
    for match in _MACRO_IN_STRING.finditer(code.text):
        draft.add_link(
            match[2], LinkKind.JUMP if match[1] == "goto" else LinkKind.INCLUDE, code.at + match.start()
        )
    if "navigation.override" in masked:
        for match in _RETURNED.finditer(code.text):
            draft.add_link(Snippet(match[1], 0).literal or "", LinkKind.JUMP, code.at + match.start())


def read_twinescript(code: Snippet, draft: Draft) -> None:
    """Read a SugarCube expression, in which `$name` is a story variable and `_name` a temporary one."""
    _read_variables(code, code.masked(), rf"(?<![\w.$])([$_]{NAME})", "", draft)
    read_script(code, draft, "sugarcube")


def template_texts(script: str, texts: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Find the SugarCube templates that give a plain string, or a variable whose text is known."""
    for name, string, variable in _TEMPLATE.findall(script):
        if text := Snippet(string, 0).literal or texts.get("$" + variable):
            yield "?" + name, text


def link_to(expression: Snippet, kind: LinkKind, draft: Draft, label: str = "") -> None:
    """Record a link whose target is given as code: a string, or something to be worked out."""
    literal = expression.literal
    target = expression.text[:MAX_EXPRESSION_LENGTH] if literal is None else literal
    draft.add_link(target, kind, expression.at, label, computed=literal is None)


def assign(name: str, at: int, value: Snippet, draft: Draft) -> None:
    strings = [] if _ASKS.match(value.text) else [string.text for string in value.strings()]
    draft.assign(name, at, strings, value.literal)
    if not value.text.startswith("{"):
        draft.assign_part(name + ".*")
    for entry in value.part(1, -1).arguments() if value.text.startswith("{") else ():
        key = entry.text.partition(":")[0]
        draft.assign_part(f"{name}.{key.strip(_QUOTES)}", entry.part(len(key) + 1).literal)
    if value.text in ("true", "false"):
        draft.switches.add(name)


def _read_variables(code: Snippet, masked: str, pattern: str, sigil: str, draft: Draft) -> None:
    read_to = 0
    for match in re.finditer(pattern, masked):
        name, at = sigil + match[1], code.at + match.start()
        assignment = _ASSIGNMENT.match(masked, match.end())
        if not assignment:
            draft.use(name, at, is_set=bool(_ADDS_TO.match(masked, match.end())))
            continue
        path, value = assignment["path"], Snippet("", at)
        if assignment["plain"] and match.start() >= read_to:
            read_to = _statement_end(masked, assignment.end())
            value = code.part(assignment.end(), read_to)
        if path:
            draft.assign(name, at)
            draft.assign_part(name + (".*" if "[" in path else path), value.literal)
        else:
            assign(name, at, value, draft)


def _statement_end(masked: str, start: int) -> int:
    depth = 0
    for match in _STATEMENT_PART.finditer(masked, start, start + MAX_EXPRESSION_LENGTH):
        depth += (match[0] in "([{") - (match[0] in ")]}")
        if depth < 0 or (depth == 0 and match[0] in ",;\n"):
            return match.start()
    return start + MAX_EXPRESSION_LENGTH


def _read_calls(code: Snippet, masked: str, draft: Draft) -> None:
    for match in _CALL.finditer(masked):
        called = f"{match[1] or ''}.{match[2]}".lower()
        if masked[match.start() - 1 : match.start()] == "." and not match[1]:
            called = "?" + called
        is_include = called in _INCLUDES or called.endswith(("toselector", ".wikipassage"))
        if called in _GO_BACK:
            draft.returns = True
        elif called in _JUMPS or is_include:
            end = closing(masked, match.end() - 1, limit=MAX_EXPRESSION_LENGTH // 10)
            arguments = code.part(match.end(), end).arguments() if end else []
            # These two name the place on the page first, and the passage second.
            second = called.endswith(("rendertoselector", "setpageelement"))
            for argument in arguments[second : second + 1]:
                link_to(argument, LinkKind.INCLUDE if is_include else LinkKind.JUMP, draft)
        else:
            draft.call(match[2], code.at + match.start(), is_macro=False)
