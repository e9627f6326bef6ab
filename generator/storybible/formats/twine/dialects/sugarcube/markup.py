"""SugarCube's links, pictures, printed variables and macro arguments."""

import re

from storybible.formats.twine.code import NAME, STRING, Snippet
from storybible.formats.twine.dialects.scanner import HTML, Match, Scanner
from storybible.formats.twine.javascript.translator import run_script
from storybible.story.model import LinkKind
from storybible.story.script.language import Choice, Constant, Effect, Node, Signal, literal, operation

CONTENTS = "#contents"
LINK = r"\[(?:[<>]?img)?\[(?:(?!\]\]|\[\[|img\[).)*+\]\]"

_ARGUMENT = re.compile(rf"{STRING}|`[^`]*+`|{LINK}|\S+")
_DIVIDER = re.compile(r'"[^"]*"|(\||->|<-)')
_EXPRESSION = re.compile(rf"""[$_]{NAME}|(?:setup|State)\.|[\w.]+\(.*\)$|["'].*["']$|["'][^"']*["'] ?\+""")
_PLAIN_VALUE = re.compile(r"-?\d+(?:\.\d+)?|true|false|null|undefined|settings\..*")
_FILE_ADDRESS = re.compile(r"[^\s/]*/\S*|\S+\.\w+[?#]\S+")
_CODE_ATTRIBUTE = re.compile(r"""(@[\w-]+|data-setter)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def arguments_in(code: Snippet) -> list[Snippet]:
    return [code.part(*match.span()) for match in _ARGUMENT.finditer(code.text)]


_COMPUTED_LABEL = re.compile(r"[$_]\w[\w.()]*")


class Markup(Scanner):
    FORMAT = "sugarcube"
    VARIABLE = re.compile(rf"[$_]{NAME}(?:\.{NAME}(?!\())*+")
    TOKENS = (
        (r"<<(?:[=-]|/?[A-Za-z][\w-]*+|(?=[$_]\w))", "macro"),
        (r"/[*%]", "comment"),
        (r'"""|\{\{\{|<nowiki>', "verbatim"),
        (r"<(?i:html)>", "html"),
        *HTML,
        (r"\[[<>]?img\[", "image"),
        (r"\[\[(?!\[)", "link"),
        (r"\$\$", "escaped"),
        (
            rf"(?<![\w$])(?:\${NAME}|_[^\W\d_](?:_?[^\W_])*+(?!\w))"
            rf"(?:\.{NAME}(?:\(\))?|\[[^\[\]\n]{{1,60}}\])*+",
            "variable",
        ),
        (r"(?<![\w?!.])\?[A-Za-z][\w-]*+", "template"),
        (r"@@(?:[ \t]*+(?:[.#][\w.#-]++|[\w-]++[ \t]*+:[^;|\n@]++);)*+", "skip"),
        (r"\\[ \t]*+(?:\n|\Z)|\n[ \t]*+\\|^!{1,6}|^>++|^\|!?|\|[hfc]?$", "skip"),
        (r"^-{4,}[ \t]*$", "rule"),
        (r"^[*#]++[ \t](?![* \t]*$)", "bullet"),
        (r"''|//|__(?!_)|==(?!=)|\^\^|~~", "emphasis"),
    )

    def run(self, code: Snippet) -> None:
        run_script(code, self, is_twinescript=True)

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

    def is_external(self, target: str) -> bool:
        return super().is_external(target) or (
            bool(_FILE_ADDRESS.fullmatch(target)) and not self.is_expression(target)
        )

    def read_attributes(self, tag: Snippet, setter: list[Node] | None) -> None:
        for name, double, single in _CODE_ATTRIBUTE.findall(tag.text):
            code = Snippet(double or single, tag.at)
            if name == "data-setter" and setter is not None:
                self._set_on_click(setter, code)
            else:
                self.draft.note(self.expression(code))

    def add_link(self, markup: Snippet, kind: LinkKind = LinkKind.CHOICE) -> Choice | None:
        choice = super().add_link(markup, kind)
        label = Snippet(self.split_link(markup.text)[0], markup.at)
        if choice and label.literal is not None:
            choice.label = Constant(label.literal)
        elif choice and _COMPUTED_LABEL.fullmatch(label.text):
            choice.label = self.expression(label)
        if (setter := markup.text.find("][")) >= 0:
            self._set_on_click(choice.body if choice else [], markup.part(setter + 2))
        return choice

    def on_link(self, match: Match) -> int:
        end = self.find("]]", match.end())
        if not self.is_whole_link(match.end(), end):
            return self.unfinished_link(match)
        inside = self.text[match.end() : end]
        if self.text.startswith("]]]", end) and inside.count("[") > inside.count("]"):
            end += 1
        self.add_link(Snippet(self.text[match.end() : end], self.base + match.end()))
        return end + 2

    def on_html(self, match: Match) -> int:
        if (end := self.find("</html>", match.end())) < 0:
            return match.end()
        _PlainHtml(
            Snippet(self.text[match.end() : end], self.base + match.end()), self.draft, self.known
        ).scan()
        return end + len("</html>")

    def on_image(self, match: Match) -> int:
        end = self.find("]]", match.end())
        if end < 0:
            return self.never_closed(match, "]]")
        self._image_link(self.snippet(match.end(), end))
        return end + 2

    def on_variable(self, match: Match) -> int:
        if match[0] == "_contents":
            self.draft.emit(Signal(Effect.REVEAL, CONTENTS))
        else:
            self.print_value(self.snippet(*match.span()))
        return match.end()

    def on_template(self, match: Match) -> int:
        if not self.known.has_templates:
            return self.on_text(match)
        self.show_variable(match[0], self.base + match.start())
        return match.end()

    def argument(self, argument: Snippet, *, is_printed: bool = False) -> Node:
        """Translate a macro's argument, in which a bare word is a string."""
        text = argument.text
        if text.startswith("`"):
            return self.expression(argument.part(1, -1), is_printed=is_printed)
        if text.startswith("[[") and not text.startswith(("[['", '[["')):
            label, target = self.split_link(text[2:-2])
            entries = ("text", label, "link", target)
            return operation("record", *map(self.draft.filled, entries))
        if self.is_expression(text) or argument.literal is not None or _PLAIN_VALUE.fullmatch(text):
            return self.expression(argument, is_printed=is_printed)
        word = self.draft.filled(text)
        word.text = word.text or text
        return word

    def label(self, argument: Snippet) -> tuple[str, Node | None]:
        """Write a label. Return its text, and how to work that out in play if it is not always the same."""
        node = self.argument(argument, is_printed=True)
        self.draft.note(node)
        if re.fullmatch(r"[^\W_]+", argument.text):
            return self.show(argument), None
        text = self.show_label(argument.part(1, -1) if argument.text.startswith("`") else argument)
        return text, node if literal(node) is None else None

    def follow(self, argument: Snippet, kind: LinkKind, label: str = "") -> Choice | None:
        """Record a link whose target is a macro's argument."""
        text = argument.text
        if text.startswith("[["):
            return self.add_link(argument.part(2, -2), kind)
        if text.startswith("["):
            return self._image_link(argument.part(text.find("[", 1) + 1, -2))
        target = self.draft.filled(text) if text in self.known.names else self.argument(argument)
        return self.go(target, kind, argument.at, label)

    def _set_on_click(self, body: list[Node], code: Snippet) -> None:
        with self.draft.nested():
            self.draft.open(body)
            self.run(code)

    def _image_link(self, markup: Snippet) -> Choice | None:
        picture, *rest = markup.text.split("][")
        if picture.startswith("$"):
            self.draft.note(self.expression(Snippet(picture, markup.at)))
        if not rest:
            return None
        with self.draft.nested():
            self.draft.open(label=picture.partition("|")[0] if "|" in picture else "")
            return self.add_link(Snippet("|" + "][".join(rest), markup.at))


class _PlainHtml(Markup):
    TOKENS = HTML
