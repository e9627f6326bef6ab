"""Wording what each stretch of prose depends on, now that every way into it is known."""

from collections import defaultdict
from collections.abc import Mapping

from storybible.formats.flows.drafts import Drafts, Stretch, Way, outward
from storybible.formats.flows.joining import ANY_OTHER_RETURN, Joins, on_every_way, target_of
from storybible.grouping import grouped
from storybible.story.script.conditions import described
from storybible.story.script.language import (
    ALWAYS,
    Constant,
    GoTo,
    Halt,
    Operation,
    Stop,
    Variable,
    literal,
)
from storybible.story.script.values import TRUE

_OUTSIDE = "outside"

Region = Stretch | str
"""The text of a choice, or a whole passage by its name."""


def word_stretches(drafts: Drafts, joins: Joins, repeatable: Mapping[str, int]) -> None:
    for number, option in enumerate(drafts.options):
        if option.stretch and option.offered_in not in repeatable:
            # Written as a test of one value, so that two choices are seen to rule each other out.
            chosen = (Variable(f"#chosen:{option.offered_in}"), Constant(number))
            option.stretch.test = Operation("is", chosen, text=option.stretch.test.text)
    entered: dict[Stretch, None] = {}
    firsts: defaultdict[Region, list[str]] = defaultdict(list)
    for way in drafts.ways:
        if way.node.line and (label := target_of(way)) in drafts.blocks:
            here = set(_regions(drafts, way.block, way.stretch))
            for region in _regions(drafts, label, drafts.stretches[label]):
                if region not in here:
                    firsts[region].append(label)
                    entered |= {region: None} if isinstance(region, Stretch) and not region.is_sequel else {}
    for stretch in entered:
        stretch.test = Constant(TRUE, text=f"{described(stretch.test)}, or the story leads here")
    _free_sequels(drafts, joins, firsts)


def _regions(drafts: Drafts, block: str, stretch: Stretch | None) -> list[Region]:
    return [*outward(stretch), drafts.blocks[block].passage]


def _free_sequels(drafts: Drafts, joins: Joins, firsts: Mapping[Region, list[str]]) -> None:
    """Text that no reader of a passage, or of a choice, can miss needs no condition of its own."""
    exits = {way.block for way in drafts.ways if _may_leave(way, drafts)}
    members = grouped(
        (region, label)
        for label, stretch in drafts.stretches.items()
        for region in _regions(drafts, label, stretch)
        if isinstance(region, str) or (region.first_block and not region.is_sequel)
    )
    for region, labels in members.items():
        inside, around = set(labels), region if isinstance(region, Stretch) else None
        onward = {}
        for label in labels:
            laters = [later for later in joins.onward[label] if later != ANY_OTHER_RETURN]
            onward[label] = [later if later in inside else _OUTSIDE for later in laters]
            onward[label] += [_OUTSIDE] if label in exits or not laters else []
        first = region if isinstance(region, str) else region.first_block or ""
        for label in on_every_way([first, *firsts.get(region, ())], onward, _OUTSIDE) & inside:
            stretch = drafts.stretches[label]
            if stretch and stretch.is_sequel and stretch.outer is around:
                stretch.test = ALWAYS


def _may_leave(way: Way, drafts: Drafts) -> bool:
    node = way.node
    if isinstance(node, Stop):
        return node.kind is Halt.END or (node.kind is Halt.DONE and not way.is_waiting)
    if isinstance(node, GoTo):
        called = drafts.blocks.get(literal(node.target) or "")
        return node.unwinds or bool(node.back and not (called and called.can_return))
    return True
