"""The words worth typing into a text box: those that the story compares its variable with."""

from collections.abc import Iterator, Sequence

from storybible.grouping import grouped
from storybible.story.script import ir

MAX_ANSWERS = 6
"""Each multiplies the states, and a story may react to dozens of names."""

_COMPARISONS = ("is", "==", "contains")
_NORMALISERS = ("lower", "upper", "trim", "string")


def typed_answers(script: Sequence[ir.Node]) -> dict[ir.Choice, list[ir.Choice]]:
    """Return, for each text box, the choices that type such a word."""
    nodes = list(ir.nodes_in(script))
    boxes = {node: node.fills for node in nodes if isinstance(node, ir.Choice) and node.fills}
    words = grouped(pair for node in nodes if boxes for pair in _compared_words(node))
    return {
        box: [
            ir.Choice(
                body=[ir.Assign(variable, ir.Constant(word))],
                text=ir.TYPING + word,
                repeats=True,
                regions=box.regions,
            )
            for word in [*dict.fromkeys(words.get(variable.path, ()))][:MAX_ANSWERS]
        ]
        for box, variable in boxes.items()
        if variable.is_fixed
    }


def _compared_words(node: ir.Node) -> Iterator[tuple[str, str]]:
    if isinstance(node, ir.Operation) and node.operator in _COMPARISONS:
        for typed, other in (node.operands, node.operands[::-1]):
            while isinstance(typed, ir.Operation) and typed.operator in _NORMALISERS and typed.operands:
                typed = typed.operands[0]
            items = (
                other.operands if isinstance(other, ir.Operation) and other.operator == "list" else (other,)
            )
            if isinstance(typed, ir.Variable):
                yield from ((typed.path, word) for word in map(ir.literal, items) if word)
