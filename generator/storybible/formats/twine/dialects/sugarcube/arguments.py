"""SugarCube's macro arguments and `[[links]]`. A macro can take a link as an argument."""

import re

from storybible.formats.twine.javascript.entry import run_script
from storybible.formats.twine.markup import links
from storybible.formats.twine.scan.printing import write_label
from storybible.formats.twine.scan.scanner import AnyScanner
from storybible.formats.twine.scan.snippet import NAME, STRING, Snippet
from storybible.story.model import LinkKind
from storybible.story.script import ir

LINK = r"\[(?:[<>]?img)?\[(?:(?!\]\]|\[\[|img\[).)*+\]\]"
EXPRESSION = re.compile(rf"""[$_]{NAME}|(?:setup|State)\.|[\w.]+\(.*\)$|["'].*["']$|["'][^"']*["'] ?\+""")

_ARGUMENT = re.compile(rf"{STRING}|`[^`]*+`|{LINK}|\S+")
_DIVIDER = re.compile(r'"[^"]*"|(\||->|<-)')
_PLAIN_VALUE = re.compile(r"-?\d+(?:\.\d+)?|true|false|null|undefined|settings\..*")
_COMPUTED_LABEL = re.compile(r"[$_]\w[\w.()]*")


def split_arguments(code: Snippet) -> list[Snippet]:
    return [code.part(*match.span()) for match in _ARGUMENT.finditer(code.text)]


def is_link(argument: Snippet) -> bool:
    """Tell a link from a nested array of strings."""
    return argument.text.startswith("[[") and not argument.text.startswith(("[['", '[["'))


def value_of(scanner: AnyScanner, argument: Snippet, *, is_printed: bool = False) -> ir.Node:
    """Translate an argument. A bare word is a string."""
    text = argument.text
    if text.startswith("`"):
        return scanner.expression(argument.part(1, -1), is_printed=is_printed)
    if is_link(argument):
        label, target = split_link(scanner, text[2:-2])
        return ir.operation("record", *map(scanner.out.string, ("text", label, "link", target)))
    if EXPRESSION.match(text) or argument.literal is not None or _PLAIN_VALUE.fullmatch(text):
        return scanner.expression(argument, is_printed=is_printed)
    word = scanner.out.string(text)
    word.text = word.text or text
    return word


def receiver(scanner: AnyScanner, argument: Snippet) -> ir.Variable:
    """Return the variable that an argument names in quotes. If that is computed, any variable may change."""
    variable = scanner.expression(Snippet(argument.literal or argument.text, argument.at))
    if isinstance(variable, ir.Variable):
        return variable
    scanner.out.emit(ir.Signal(ir.Effect.FORGET))
    return ir.Variable("_@")


def label_of(scanner: AnyScanner, argument: Snippet) -> tuple[str, ir.Node | None]:
    """Write an argument as a label. Return its text and, unless it is constant, its expression."""
    node = value_of(scanner, argument, is_printed=True)
    scanner.out.record(node)
    if re.fullmatch(r"[^\W_]+", argument.text):
        return scanner.scan_nested(argument), None
    text = write_label(scanner, argument.part(1, -1) if argument.text.startswith("`") else argument)
    return text, node if ir.literal(node) is None else None


def link_to(
    scanner: AnyScanner, argument: Snippet, kind: LinkKind = LinkKind.CHOICE, label: str = ""
) -> ir.Choice | None:
    text = argument.text
    if text.startswith("[["):
        return add_link(scanner, argument.part(2, -2), kind)
    if text.startswith("["):
        return add_image_link(scanner, argument.part(text.find("[", 1) + 1, -2))
    target = scanner.out.string(text) if scanner.is_passage(text) else value_of(scanner, argument)
    return links.navigate(scanner, target, kind, argument.at, label)


def split_link(scanner: AnyScanner, inside: str) -> tuple[str, str]:
    text = inside.partition("][")[0]
    divider = next((match for match in _DIVIDER.finditer(text) if match[1]), None)
    label, target = (text[: divider.start()], text[divider.end() :]) if divider else (text, text)
    if divider and divider[1] == "<-":
        label, target = target, label
    label, target = label.strip(), target.strip()
    # A leading tilde forces a link to be internal.
    return label, target[1:] if target.startswith("~") and not scanner.is_passage(target) else target


def add_link(scanner: AnyScanner, inside: Snippet, kind: LinkKind = LinkKind.CHOICE) -> ir.Choice | None:
    """Add a link that may have a computed label and a setter: `[[$label|Target][$gold to 1]]`."""
    choice = links.add_link(scanner, inside, kind)
    label = Snippet(split_link(scanner, inside.text)[0], inside.at)
    if choice and label.literal is not None:
        choice.label = ir.Constant(label.literal)
    elif choice and _COMPUTED_LABEL.fullmatch(label.text):
        choice.label = scanner.expression(label)
    if (setter := inside.text.find("][")) >= 0:
        run_into(scanner, choice.body if choice else [], inside.part(setter + 2))
    return choice


def add_image_link(scanner: AnyScanner, inside: Snippet) -> ir.Choice | None:
    image, has_link, link = inside.text.partition("][")
    if image.startswith("$"):
        scanner.out.record(scanner.expression(Snippet(image, inside.at)))
    if not has_link:
        return None
    with scanner.out.nested():
        scanner.out.open(label=image.partition("|")[0] if "|" in image else "")
        return add_link(scanner, Snippet("|" + link, inside.at))


def run_into(scanner: AnyScanner, body: list[ir.Node], code: Snippet) -> None:
    """Translate TwineScript statements into a body other than the current one."""
    with scanner.out.nested():
        scanner.out.open(body)
        run_script(scanner, code, is_twinescript=True)
