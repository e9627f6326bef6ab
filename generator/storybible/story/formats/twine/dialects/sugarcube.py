"""SugarCube, and the Twine 1 formats that it grew from: `<<macro>>` calls, most closed by `<</macro>>`."""

import re
from collections import Counter
from dataclasses import dataclass, field

from storybible.story.formats.twine.code import STRING, Snippet, reads_as_prose
from storybible.story.formats.twine.dialects.scanner import HTML, MAX_UNCLOSED, Match, Scanner
from storybible.story.formats.twine.draft import otherwise
from storybible.story.formats.twine.javascript import NAME, link_to, read_script, read_twinescript
from storybible.story.model import LinkKind
from storybible.text.lexicon import word_set

_VARIABLE = re.compile(rf"[$_]{NAME}(?:\.{NAME}(?!\())*+")
_LINK = r"\[(?:[<>]?img)?\[(?:(?!\]\]|\[\[|img\[).)*+\]\]"
_MACRO_BODY = re.compile(
    rf"(?:{STRING}|`[^`]*+`|{_LINK}|/\*(?:(?!\*/)[\s\S]){{0,500}}+\*/|>(?!>)|<(?!<)|[^<>])*+>>"
)
_ARGUMENT = re.compile(rf"{STRING}|`[^`]*+`|{_LINK}|\S+")
_DIVIDER = re.compile(r'"[^"]*"|(\||->|<-)')
_EXPRESSION = re.compile(rf"""[$_]{NAME}|(?:setup|State)\.|[\w.]+\(.*\)$|["'].*["']$|["'][^"']*["'] ?\+""")
_CODE_ATTRIBUTE = re.compile(r"""(?:@[\w-]+|data-setter)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_SPEAKER = re.compile(r"[^\W\d_a-z][\w'’.-]*(?: [\w'’.-]+){0,2}")

_CLICKABLE = {"link", "button", "click", "linkreplace", "linkappend", "linkprepend"}
_INPUTS = word_set("textbox textarea numberbox checkbox radiobutton cycle listbox textinput radio")
_SPEECH = {"say", "speech", "speak", "speaker", "dialogue", "chat", "message", "msg"}
_UNSPOKEN = word_set("""
    set run remember forget for capture break continue stop repeat timed next type done do redo replace append
    prepend remove copy optionsfrom addclass removeclass toggleclass audio cacheaudio playlist masteraudio track""")
_SILENT = {"silently", "silent"}
_SPEAKER_MACRO = "<<"


@dataclass
class _Container:
    name: str
    tested: list[str] = field(default_factory=list)
    subject: str = ""


class SugarCube(Scanner):
    FORMAT = "sugarcube"
    TOKENS = (
        (r"<<(?:[=-]|/?[A-Za-z][\w-]*+|(?=[$_]\w))", "macro"),
        (r"/[*%]", "comment"),
        (r'"""|\{\{\{|<nowiki>', "verbatim"),
        *HTML,
        (r"\[[<>]?img\[", "image"),
        (r"\[\[(?!\[)", "link"),
        (r"\$\$", "escaped"),
        (
            rf"(?<![\w$])(?:\${NAME}|_[^\W\d_][^\W_]*+(?!\w))(?:\.{NAME}(?:\(\))?|\[[^\[\]\n]{{1,60}}\])*+",
            "variable",
        ),
        (r"(?<![\w?!.])\?[A-Za-z][\w-]*+", "template"),
        (r"@@(?:[ \t]*+(?:[.#][\w.#-]++|[\w-]++[ \t]*+:[^;|\n@]++);)*+", "skip"),
        (r"\\[ \t]*+(?:\n|\Z)|\n[ \t]*+\\|^!{1,6}|^>++|^\|!?|\|[hfc]?$", "skip"),
        (r"^-{4,}[ \t]*$", "rule"),
        (r"^[*#]++[ \t](?![* \t]*$)", "bullet"),
        (r"''|//|__(?!_)|==(?!=)|\^\^|~~", "emphasis"),
    )

    def scan(self, position: int = 0) -> None:
        self._containers: list[_Container] = []
        self._open_names: Counter[str] = Counter()
        self._was_silent = self.draft.is_silent
        self._set_mode()
        super().scan(position)
        for _ in self._containers:
            self.draft.close()
        self.draft.is_silent = self._was_silent

    def split_link(self, text: str) -> tuple[str, str]:
        text = text.partition("][")[0]
        divider = next((match for match in _DIVIDER.finditer(text) if match[1]), None)
        label, target = (text[: divider.start()], text[divider.end() :]) if divider else (text, text)
        if divider and divider[1] == "<-":
            label, target = target, label
        label, target = label.strip(), target.strip()
        if target not in self.known.names:
            target = target.removeprefix("~")
        return label, target

    def is_expression(self, target: str) -> bool:
        return bool(_EXPRESSION.match(target))

    def read_expression(self, expression: Snippet) -> None:
        read_twinescript(expression, self.draft)

    def read_attributes(self, tag: Snippet) -> None:
        for match in _CODE_ATTRIBUTE.finditer(tag.text):
            self.read_expression(Snippet(match[1] or match[2] or "", tag.at))

    def add_link(self, markup: Snippet, kind: LinkKind = LinkKind.CHOICE) -> str:
        if (setter := markup.text.find("][")) >= 0:
            self.read_expression(markup.part(setter + 2))
        return super().add_link(markup, kind)

    def on_link(self, match: Match) -> int:
        end = self.find("]]", match.end())
        if not self.is_whole_link(match.end(), end):
            return self.unfinished_link(match)
        inside = self.text[match.end() : end]
        if self.text.startswith("]]]", end) and inside.count("[") > inside.count("]"):
            end += 1
        self.add_link(Snippet(self.text[match.end() : end], self.base + match.end()))
        return end + 2

    def on_image(self, match: Match) -> int:
        end = self.find("]]", match.end())
        if end < 0:
            return self.never_closed(match, "]]")
        self._image_link(self.snippet(match.end(), end))
        return end + 2

    def on_variable(self, match: Match) -> int:
        expression = self.snippet(*match.span())
        self.read_expression(expression)
        self.show_value(expression, _VARIABLE)
        return match.end()

    def on_template(self, match: Match) -> int:
        if not self.known.has_templates:
            return self.on_text(match)
        self.show_variable(match[0], self.base + match.start())
        return match.end()

    def on_macro(self, match: Match) -> int:
        body = _MACRO_BODY.match(self.text, match.end()) if self.unclosed < MAX_UNCLOSED else None
        if not body:
            return self.never_closed(match, ">>")
        typed, code = match[0][2:] or "print", self.snippet(match.end(), body.end() - 2)
        name = typed.lower()
        closed = name[1:] if name.startswith("/") else name.removeprefix("end")
        if name.startswith("/") or (closed != name and self._open_names[closed]):
            self._close(closed)
        elif name == "script":
            end = self.find("<</script>>", body.end())
            if end < 0:
                return self.never_closed(match, "<</script>>")
            read_script(self.snippet(body.end(), end), self.draft, self.FORMAT)
            return end
        elif not self._branch(name, code):
            self._macro(typed, code, name in _CLICKABLE and self.find(f"<</{name}>>", body.end()) >= 0)
        return body.end()

    def _open(self, container: _Container, condition: str | None = None, label: str = "") -> None:
        self._containers.append(container)
        self._open_names[container.name] += 1
        self.draft.open(condition, label)
        self._set_mode()

    def _close(self, name: str) -> None:
        """Close a container, and any that were left open inside it."""
        wanted = self._open_names[name] - 1
        while self._open_names[name] > max(wanted, 0):
            self._open_names[self._containers.pop().name] -= 1
            self.draft.close()
        if name == "widget":
            self.draft.define(None)
        if name in ("widget", "button", *_SPEECH):
            self.draft.new_line()
        self._set_mode()

    def _set_mode(self) -> None:
        self.draft.is_silent = self._was_silent or any(self._open_names[name] for name in _SILENT)
        self.newline = " " if self._open_names["nobr"] or "nobr" in self.draft.raw.tags else "\n"

    def _branch(self, name: str, code: Snippet) -> bool:
        """Apply <<if>>, <<switch>> or one of their branches. Return False for any other macro."""
        if name not in ("if", "elseif", "else", "switch", "case", "default"):
            return False
        self.read_expression(code)
        if name == "if":
            self._open(_Container(name, [code.text]), code.text)
        elif name == "switch":
            self._open(_Container(name, subject=code.text[:100]))
        elif self._containers and self._containers[-1].name in ("if", "switch"):
            container = self._containers[-1]
            condition = code.text.removeprefix("if ")
            if name == "case":
                condition = f"{container.subject} is {' or '.join(_ARGUMENT.findall(code.text))}"
            self.draft.close()
            self.draft.separate()
            self.draft.open(condition or otherwise(container.tested))
            container.tested.append(condition)
        return True

    def _macro(self, typed: str, code: Snippet, has_body: bool) -> None:
        name, draft = typed.lower(), self.draft
        arguments = [code.part(*match.span()) for match in _ARGUMENT.finditer(code.text)]
        if name in ("print", "=", "-"):
            self.read_expression(code)
            self.show_value(code, _VARIABLE)
        elif name in _UNSPOKEN:
            self.read_expression(code)
            if name in ("replace", "append", "prepend", "next"):
                draft.separate()
        elif name == "nobr" or name in _SILENT:
            self._open(_Container(name))
        elif name == "unset":
            return
        elif name in ("back", "return"):
            self._go_back(arguments)
        elif not arguments:
            draft.call(typed, code.at)
            draft.printed.add(_SPEAKER_MACRO + typed)
            if speaker := self.known.texts.get(_SPEAKER_MACRO + typed):
                draft.new_line()
                draft.write(speaker + ": ", code.at)
        elif name == "character" and (speaker := arguments[0].literal):
            # <<character "ada" "Ada Finch" "ada.png">> is how Chapel's speech boxes define the macro <<ada>>.
            draft.assign_part(
                _SPEAKER_MACRO + speaker, arguments[1].literal if arguments[2:] else speaker.title()
            )
        elif name == "widget":
            draft.define(arguments[0].literal or arguments[0].text)
        elif name in _INPUTS:
            self._input(name, arguments)
        elif name == "option":
            draft.new_line()
            self._label(arguments[0])
        elif name in ("goto", "include", "display", "popup"):
            target = arguments[0] if arguments[0].text[0] in "[`" or "+" not in code.masked() else code
            self._go(target, LinkKind.JUMP if name == "goto" else LinkKind.INCLUDE)
        elif name in _CLICKABLE:
            label = self._clickable(name, arguments)
            if has_body:
                self._open(_Container(name), label=label)
            if name.startswith("link") and name != "link":
                draft.separate()
        elif name in ("actions", "choice"):
            for argument in arguments if name == "actions" else arguments[:1]:
                draft.new_line()
                text = arguments[-1] if name == "choice" else argument
                self._go(argument, LinkKind.CHOICE, "" if argument.text[0] == "[" else self._label(text))
        else:
            self._custom(typed, code, arguments)

    def _input(self, name: str, arguments: list[Snippet]) -> None:
        path = arguments[0].literal or arguments[0].text
        self.draft.assign(path.partition(".")[0].partition("[")[0], arguments[0].at)
        self.draft.assign_part(path)
        onward = {"textbox": arguments[2:3], "numberbox": arguments[2:3], "textinput": arguments[1:2]}
        for argument in onward.get(name, ()):
            if argument.text != "autofocus":
                self._go(argument, LinkKind.CHOICE)

    def _clickable(self, name: str, arguments: list[Snippet]) -> str:
        if name == "button":
            self.draft.separate()
        if arguments[0].text.startswith("["):
            return self._go(arguments[0], LinkKind.CHOICE)
        label = self._label(arguments[0])
        if arguments[1:] and name in ("link", "button", "click") and arguments[1].text not in ("class", "id"):
            self._go(arguments[1], LinkKind.CHOICE, label)
        return label

    def _go_back(self, arguments: list[Snippet]) -> None:
        if arguments and arguments[0].text.startswith("["):
            self._go(arguments[0], LinkKind.CHOICE)
            return
        label = self._label(arguments[0]) if arguments else ""
        if len(arguments) == 2:
            self._go(arguments[1], LinkKind.CHOICE, label)
        else:
            self.draft.returns = True

    def _label(self, argument: Snippet) -> str:
        expression = argument.part(1, -1) if argument.text.startswith("`") else argument
        self.read_expression(expression)
        if re.fullmatch(r"[^\W_]+", argument.text):
            return self.show(argument)
        return self.show_label(expression, _VARIABLE)

    def _go(self, argument: Snippet, kind: LinkKind, label: str = "") -> str:
        text = argument.text
        if text.startswith("[["):
            return self.add_link(argument.part(2, -2), kind)
        if text.startswith("["):
            self._image_link(argument.part(text.find("[", 1) + 1, -2))
        elif text.startswith("`") or argument.literal is not None or self.is_expression(text):
            expression = argument.part(1, -1) if text.startswith("`") else argument
            self.read_expression(expression)
            link_to(expression, kind, self.draft, label)
        else:
            self.draft.add_link(text, kind, argument.at, label)
        return label

    def _image_link(self, markup: Snippet) -> None:
        picture, *rest = markup.text.split("][")
        if picture.startswith("$"):
            self.read_expression(Snippet(picture, markup.at))
        if rest:
            self.draft.open(label=picture.partition("|")[0] if "|" in picture else "")
            self.add_link(Snippet("|" + "][".join(rest), markup.at))
            self.draft.close()

    def _custom(self, name: str, code: Snippet, arguments: list[Snippet]) -> None:
        """Read a call to one of the story's own widgets or macros, keeping any dialogue in its arguments."""
        draft = self.draft
        texts = [Snippet(a.literal, a.at + 1) for a in arguments if a.literal is not None]
        draft.call(name, code.at, tuple(text.text for text in texts))
        for argument in arguments:
            if argument.text.startswith("[[") and not argument.text.startswith(("[['", '[["')):
                self._go(argument, LinkKind.CHOICE)
            elif _VARIABLE.fullmatch(argument.literal or ""):
                # A macro that is given "$name" in quotes may set that variable, or read it.
                draft.assign((argument.literal or "").partition(".")[0], argument.at)
                draft.use((argument.literal or "").partition(".")[0], argument.at)
        self.read_expression(code)
        spoken = [
            t for t in texts if reads_as_prose(t.text) and (t.text not in self.known.names or t is texts[0])
        ]
        speech = [text for text in spoken if text is not texts[0]]
        if (
            texts
            and _SPEAKER.fullmatch(texts[0].text)
            and (speech or (name.lower() in _SPEECH and not spoken))
        ):
            draft.new_line()
            draft.write(texts[0].text + ": ", texts[0].at)
            self.show_each(speech)
            draft.space("\n" if speech else " ")
            return
        for text in spoken:
            draft.separate()
            self.show(text)
            draft.space()
