"""Dead branches, and the sentences that explain why a condition never holds."""

from storybible.play.play import Reachability
from storybible.routes.queries import Routes
from storybible.story.model import Link, Story
from storybible.story.script import ir
from storybible.story.script.value_text import described_value
from storybible.story.script.values import EITHER, UNKNOWN, UNSET
from storybible.wording import listed

MAX_NAMED = 4
"""How many passages or conditions one message lists."""
MAX_VARIABLES_NAMED = 3


def values_of(routes: Routes, test: ir.Node) -> str:
    """Return a sentence on what the variables in a test can hold, with a leading space, or nothing."""
    paths = dict.fromkeys(variable.path for variable in ir.variables_in(test))
    values = ((path, routes.play.held.get(path, UNKNOWN)) for path in paths)
    held = [(path, value) for path, value in values if value not in (UNKNOWN, EITHER)]
    said = [
        f"{ir.shown_path(path)} is "
        + ("never set" if value is UNSET else f"only ever {described_value(value)}")
        for path, value in held[:MAX_VARIABLES_NAMED]
    ]
    return f" In play, {listed(said)}." if said else ""


def dead_branches(routes: Routes, passage: str) -> list[ir.Branch]:
    """Return a passage's unreachable branches, without those nested in another."""
    play = routes.play
    return [
        routes.source_node(branch)
        for spot, branch, outer in play.branches_in(passage)
        if play.answer(spot) is Reachability.NO and play.answer(outer) is not Reachability.NO
    ]


def targets_in(branch: ir.Branch) -> set[str | None]:
    """Return the passages that a branch links to. None stands for a computed target, except in a flow story."""
    ways = (
        node
        for node in ir.nodes_in(branch.body)
        if isinstance(node, ir.Choice | ir.Jump | ir.Include | ir.GoTo)
    )
    targets = {way.passage if isinstance(way, ir.GoTo) else ir.literal(way.target) for way in ways}
    return (
        targets - {None} if any(isinstance(node, ir.GoTo) for node in ir.nodes_in(branch.body)) else targets
    )


def link_reason(story: Story, routes: Routes, source: str, link: Link) -> str:
    """Say why no reader takes a link."""
    if not link.condition:
        if story.passages[source].links[1:]:
            return f"The link to it in “{source}” is never offered, or the story moves on before it can be taken."
        return f"The link to it in “{source}” is never offered."
    tests = [branch.test for branch in dead_branches(routes, source) if link.target in targets_in(branch)]
    values = values_of(routes, tests[0]) if tests else ""
    return f"The link to it in “{source}” needs {link.condition}, which never holds there.{values}"
