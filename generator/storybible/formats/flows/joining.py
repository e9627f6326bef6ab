"""What can be told of a story's blocks from how they are joined, without playing them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from storybible.formats.flows.drafts import Drafts, Way
from storybible.grouping import grouped
from storybible.story.script.language import AMONG, GoTo, Operation, Resume, Thread, expressions_in, literal
from storybible.story.traversal import reading_order, stages_of, walk

_ANY_LABEL, ANY_OTHER_RETURN = "*", "**"
"""These stand between many ways and many blocks, which need then not be joined pair by pair."""


def target_of(way: Way) -> str | None:
    """Return the label that a way is known to lead to."""
    return literal(next(iter(expressions_in(way.node)), None))


def targets_of(way: Way) -> list[str]:
    """Return the labels that a way may lead to; none if it may be any that a variable can name."""
    target = next(iter(expressions_in(way.node)), None)
    labels = target.operands[1:] if isinstance(target, Operation) and target.operator == AMONG else (target,)
    return list(filter(None, map(literal, labels)))


class Joins:
    """Fills in each block's and each `GoTo`'s account of itself.

    Attributes:
        onward: For each block, those that can come next in the same tunnel, or in none.
        ways_in: How many ways lead to each block.
        returns: For each `Resume` that takes the reader to another screen, the passage that it goes back to.
    """

    def __init__(self, drafts: Drafts) -> None:
        self._drafts, self._blocks = drafts, drafts.blocks
        self._ways = grouped((way.block, way) for way in drafts.ways)
        self._calls = [(way, way.node) for way in drafts.ways if isinstance(way.node, GoTo) and way.node.back]
        self.onward: defaultdict[str, list[str]] = defaultdict(list, {_ANY_LABEL: list(drafts.labels)})
        self.ways_in = Counter([*drafts.parts, *drafts.labels, *drafts.labels])
        self.returns: dict[Resume, str] = {}
        for option in drafts.options:
            self._join(option.offered_in, literal(option.goto.target))
        for way in drafts.ways:
            self._add(way)
        self._sources = grouped((later, label) for label, laters in self.onward.items() for later in laters)
        leaving = (
            w.block
            for w in drafts.ways
            if isinstance(w.node, Resume) or (isinstance(w.node, GoTo) and w.node.unwinds)
        )
        self._returning = walk(leaving, lambda label: self._sources.get(label, ())).keys()
        named = {*drafts.parts, *drafts.labels}
        for label, block in self._blocks.items():
            block.is_junction = self.ways_in[label] > 1 or block.is_way_back
            block.can_return = label in self._returning
            block.is_way_in |= label in named
        self._place_tunnels()

    def repeatable(self) -> dict[str, int]:
        """Number the blocks that a reader may be in twice. Those of one loop share a number."""
        after = defaultdict(list, {label: list(laters) for label, laters in self.onward.items()})
        for way, _ in self._calls:
            after[way.block] += targets_of(way) or [_ANY_LABEL]
        order = reading_order(list(self._blocks), after)
        sources = grouped((later, label) for label in order for later in after[label])
        stages = stages_of(order, {label: sources.get(label, []) for label in order})
        loops = {label: n for n, stage in enumerate(stages) for label in stage if stage[1:]}
        return loops | dict.fromkeys(self._tunnel(target_of(way) for way, _ in self._calls), -1)

    def _join(self, block: str, label: str | None) -> None:
        self.onward[block].append(label or _ANY_LABEL)
        self.ways_in[label or _ANY_LABEL] += 1

    def _add(self, way: Way) -> None:
        node, label, labels = way.node, target_of(way), targets_of(way) or [_ANY_LABEL]
        if isinstance(node, GoTo) and node.back:
            self._join(way.block, node.back)
            self.onward[way.block].append(ANY_OTHER_RETURN)
            self.ways_in[label or _ANY_LABEL] += 1
        elif isinstance(node, Resume) and node.instead:
            for each in labels:
                self._join(ANY_OTHER_RETURN, each)
        elif isinstance(node, GoTo) and node.unwinds:
            self.ways_in[label or _ANY_LABEL] += 1
        elif isinstance(node, GoTo | Thread):
            for each in labels:
                self._join(way.block, each)
        if (block := self._blocks.get(label or "")) and block.passage != self._blocks[way.block].passage:
            block.is_way_in = True
            if isinstance(node, GoTo):
                node.passage = block.passage

    def _tunnel(self, firsts: Iterable[str | None], *, deep: bool = False) -> list[str]:
        """Return the blocks from which a reader who is called to one of these may still come back."""

        def after(label: str) -> Iterator[str]:
            called = (target_of(w) or _ANY_LABEL for w in self._ways.get(label, ()) if deep and _is_call(w))
            return filter(self._returning.__contains__, (*self.onward.get(label, ()), *called))

        roots = filter(self._returning.__contains__, (first or _ANY_LABEL for first in firsts))
        return [label for label in walk(roots, after) if label in self._blocks]

    def _place_tunnels(self) -> None:
        """A tunnel is shown in place, unless only one line calls it and it has passages of its own to go through."""
        callers = Counter(target_of(way) for way, _ in self._calls)
        moving: dict[GoTo, Sequence[str]] = {}
        claimed: set[str] = set()
        for way, call in self._calls:
            if (label := target_of(way)) and callers[label] == 1 and label not in claimed and not call.stays:
                claimed.update(tunnel := self._tunnel([label]))
                if not tunnel or len({self._blocks[each].passage for each in tunnel}) > 1:
                    moving[call] = tunnel
        included = set(
            self._tunnel((target_of(way) for way, call in self._calls if call not in moving), deep=True)
        )
        for way, call in self._calls:
            assert call.back
            if call in moving and way.block not in included and target_of(way) not in included:
                ends = (each.node for label in moving[call] for each in self._ways.get(label, ()))
                self.returns |= {
                    end: self._blocks[call.back].passage for end in ends if isinstance(end, Resume)
                }
            else:
                self._blocks[call.back].stays = True
                call.stays |= (target_of(way) or _ANY_LABEL) in self._returning
        for way in self._drafts.ways:
            if isinstance(node := way.node, GoTo) and not (node.back or node.unwinds):
                node.stays = way.block in included and target_of(way) in included


def _is_call(way: Way) -> bool:
    return isinstance(way.node, GoTo) and bool(way.node.back)


def on_every_way(firsts: Sequence[str], onward: Mapping[str, Sequence[str]], last: str) -> set[str]:
    """Return the blocks that every way from one of `firsts` to `last` goes through."""
    after = {**onward, "": firsts}
    came_from: dict[str, str] = {}
    for label in walk([""], lambda label: after.get(label, ())):
        came_from |= {later: label for later in after.get(label, ()) if later not in came_from}
    way = [last]
    while way[-1] in came_from:
        way.append(came_from[way[-1]])
    place = {label: index for index, label in enumerate(reversed(way))}
    found, seen, furthest = set(), set(place), 0
    for label, index in place.items():
        if index >= furthest:
            found.add(label)
        pending = [label]
        while pending:
            for later in after.get(pending.pop(), ()):
                furthest = max(furthest, place.get(later, 0))
                if later not in seen:
                    seen.add(later)
                    pending.append(later)
    return found
