"""SugarCube's text boxes, tick boxes and menus. They are registered as `macros` describes."""

from storybible.formats.twine.dialects.sugarcube.arguments import label_of, link_to, receiver, value_of
from storybible.formats.twine.dialects.sugarcube.tags import MacroTable, MacroTag, SugarCubeScanner
from storybible.formats.twine.markup.inputs import offer_cycle, offer_menu
from storybible.story.script import ir

INPUT_MACROS = MacroTable()


@INPUT_MACROS.on("textbox", "textarea", "numberbox", "textinput", "radio")
def _textbox(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    out, variable, rest = scanner.out, receiver(scanner, tag.arguments[0]), tag.arguments[1:]
    if rest and tag.name not in ("textinput", "radio"):  # Those two are Twine 1's, and take no default.
        out.emit(ir.Assign(variable, ir.operation("copy", value_of(scanner, rest.pop(0)))))
    with out.nested():
        fills = variable if tag.name in ("textbox", "textarea") else None
        out.open_choice(ir.Choice(trigger=ir.Trigger.OUTSIDE, repeats=True, fills=fills))
        out.emit(ir.Assign(variable, ir.unknown()))
    has_target = rest and tag.name not in ("textarea", "radio") and rest[0].text != "autofocus"
    if has_target and (choice := link_to(scanner, rest[0])):
        choice.text = "Enter"


@INPUT_MACROS.on("checkbox", "radiobutton")
def _checkbox(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    variable, words = receiver(scanner, tag.arguments[0]), [argument.text for argument in tag.arguments]
    values = [value_of(scanner, each) for each in tag.arguments[1 : 3 if tag.name == "checkbox" else 2]]
    if values and ("checked" in words or (tag.name == "checkbox" and "autocheck" not in words)):
        scanner.out.emit(ir.Assign(variable, values[-1 if "checked" in words else 0]))
    elif values and tag.name == "checkbox":
        scanner.out.emit_maybe(ir.Assign(variable, values[0]))
    options = [(value, f"{variable.text}: {value.text}") for value in values or [ir.unknown()]]
    offer_menu(scanner.out, variable, options, tag.code.at)


@INPUT_MACROS.on("cycle", "listbox", container=True)
def _menu(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    tag.subject = receiver(scanner, tag.arguments[0])


@INPUT_MACROS.on("option")
def _option(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    scanner.out.prose.new_line()
    with scanner.out.nested():
        # A link in an option's label is only there while that option is showing.
        scanner.out.open_maybe()
        label, _ = label_of(scanner, tag.arguments[0])
    given = [argument for argument in tag.arguments if argument.text != "selected"] or tag.arguments
    _add_option(scanner, value_of(scanner, given[:2][-1]), label, is_selected=given != tag.arguments)


@INPUT_MACROS.on("optionsfrom")
def _options_from(scanner: SugarCubeScanner, tag: MacroTag) -> None:
    _add_option(scanner, ir.unknown(scanner.expression(tag.code)), "", is_selected=True)


def _add_option(scanner: SugarCubeScanner, value: ir.Node, label: str, *, is_selected: bool) -> None:
    menu = scanner.state.parent("cycle", "listbox")
    if not menu or not isinstance(menu.subject, ir.Variable):
        return
    if is_selected or not menu.options:
        is_stored = ir.unknown() if "autoselect" in menu.code.text else ir.ALWAYS
        scanner.out.emit_maybe(ir.Assign(menu.subject, ir.operation("copy", value)), is_stored)
    menu.options.append((value, label))
    menu.has_selection |= is_selected


def close_menu(scanner: SugarCubeScanner, menu: MacroTag) -> None:
    """Offer the options that a tag has gathered, if any."""
    if isinstance(menu.subject, ir.Variable) and (
        labelled := [option for option in menu.options if option[1]]
    ):
        starts_at_first = len(menu.arguments) == 1 and not menu.has_selection
        cycles = menu.name == "cycle" and starts_at_first and len(labelled) == len(menu.options)
        (offer_cycle if cycles else offer_menu)(scanner.out, menu.subject, labelled, menu.code.at)
