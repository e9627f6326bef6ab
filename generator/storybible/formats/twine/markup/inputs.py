"""Input controls, modelled as choices that set a variable."""

from collections.abc import Sequence

from storybible.formats.twine.scan.builder import PassageBuilder
from storybible.story.script.ir import Assign, Choice, Node, Variable

LabelledValues = Sequence[tuple[Node, str]]


def offer_menu(out: PassageBuilder, variable: Variable, options: LabelledValues, at: int) -> None:
    """A menu or a tick box: any option can be picked at any time."""
    for value, label in options:
        with out.nested():
            out.open_choice(Choice(text=label or value.text, repeats=True, line=out.line(at)))
            out.emit(Assign(variable, value))


def offer_cycle(out: PassageBuilder, variable: Variable, options: LabelledValues, at: int) -> None:
    """A cycling link: each click stores the next option, and offers the link that shows it."""
    links = [Choice(text=label, line=out.line(at)) for _, label in options]
    out.emit(links[0])
    for index, link in enumerate(links):
        following = (index + 1) % len(links)
        out.record(change := Assign(variable, options[following][0]))
        link.body = [change, links[following]]
        link.regions, link.captures = links[0].regions, links[0].captures
