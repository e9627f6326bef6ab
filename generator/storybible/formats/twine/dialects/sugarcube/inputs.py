"""SugarCube's text boxes, tick boxes and menus, through which the reader sets a variable."""

from storybible.formats.twine.code import Snippet
from storybible.formats.twine.dialects.sugarcube.markup import Markup
from storybible.formats.twine.dialects.sugarcube.tags import Tag
from storybible.story.model import LinkKind
from storybible.story.script.language import (
    ALWAYS,
    Assign,
    Effect,
    Node,
    Signal,
    Variable,
    operation,
    unknown,
)


class Inputs(Markup):
    _open: list[Tag]

    def _within(self, *names: str) -> Tag | None:
        return self._open[-1] if self._open and self._open[-1].name in names else None

    def _receiver(self, tag: Tag) -> Variable:
        """Return the variable that an input sets, which is named in quotes."""
        first = tag.arguments[0]
        variable = self.expression(Snippet(first.literal or first.text, first.at))
        if isinstance(variable, Variable):
            return variable
        self.draft.emit(Signal(Effect.FORGET))
        return Variable("_@")

    def _do_textbox(self, tag: Tag) -> None:
        variable, rest = self._receiver(tag), tag.arguments[1:]
        if rest and tag.name not in ("textinput", "radio"):
            self.draft.emit(Assign(variable, operation("copy", self.argument(rest.pop(0)))))
        self.offer_typing(variable)
        leads_on = rest and tag.name not in ("textarea", "radio") and rest[0].text != "autofocus"
        if leads_on and (choice := self.follow(rest[0], LinkKind.CHOICE)):
            choice.text = "Enter"

    _do_textinput = _do_textbox

    def _do_checkbox(self, tag: Tag) -> None:
        variable, words = self._receiver(tag), [argument.text for argument in tag.arguments]
        values = [self.argument(each) for each in tag.arguments[1 : 3 if tag.name == "checkbox" else 2]]
        if values and ("checked" in words or (tag.name == "checkbox" and "autocheck" not in words)):
            self.draft.emit(Assign(variable, values[-1 if "checked" in words else 0]))
        elif values and tag.name == "checkbox":
            self.draft.open_maybe()
            self.draft.emit(Assign(variable, values[0]))
            self.draft.close()
        for value in values or [unknown()]:
            self.offer_value(variable, value, f"{variable.text}: {value.text}", tag.code.at)

    _do_radiobutton = _do_checkbox

    def _do_cycle(self, tag: Tag) -> None:
        tag.subject = self._receiver(tag)

    def _do_option(self, tag: Tag) -> None:
        self.draft.prose.new_line()
        with self.draft.nested():
            # A link in an option's label is only there while that option is showing.
            self.draft.open_maybe()
            label, _ = self.label(tag.arguments[0])
        given = [argument for argument in tag.arguments if argument.text != "selected"] or tag.arguments
        self._add_option(self.argument(given[:2][-1]), label, is_chosen=given != tag.arguments)

    def _do_optionsfrom(self, tag: Tag) -> None:
        self._add_option(unknown(self.expression(tag.code)), "", is_chosen=True)

    def _add_option(self, value: Node, label: str, *, is_chosen: bool) -> None:
        menu = self._within("cycle", "listbox")
        if not menu or not isinstance(menu.subject, Variable):
            return
        if is_chosen or not menu.options:
            with self.draft.nested():
                self.draft.open_maybe(unknown() if "autoselect" in menu.code.text else ALWAYS)
                self.draft.emit(Assign(menu.subject, operation("copy", value)))
        menu.options.append((value, label))
        menu.branches += is_chosen

    def _offer_options(self, menu: Tag) -> None:
        if not isinstance(menu.subject, Variable) or not menu.options:
            return
        starts_at_first = len(menu.arguments) == 1 and not menu.branches
        if menu.name == "cycle" and starts_at_first and all(label for _, label in menu.options):
            self.offer_cycle(menu.subject, menu.options, menu.code.at)
            return
        for value, label in menu.options:
            if label:
                self.offer_value(menu.subject, value, label, menu.code.at)
