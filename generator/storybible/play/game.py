"""A story made ready to play: where readers begin, and what its code may do behind their backs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from storybible.grouping import grouped
from storybible.play.dependence import Dependence
from storybible.play.flowing import FlowPlayer
from storybible.play.following import Following, counter_limits
from storybible.play.player import Player
from storybible.play.stores import FORGOTTEN, Store
from storybible.play.turns import SET_UP, Budget, Departure, Offer, Origin, Turn
from storybible.story.model import Story
from storybible.story.script.language import (
    ELSEWHERE,
    MACRO,
    PREVIOUS,
    Assign,
    Call,
    Choice,
    Include,
    Jump,
    Node,
    Program,
    Signal,
    Spot,
    Trigger,
    Variable,
    is_story_variable,
    nodes_in,
)
from storybible.story.script.values import UNKNOWN, Value
from storybible.story.traversal import walk

MAX_ADDRESSES = 3


class Game:
    """Raises `TooHardError` if even the set-up cannot be followed.

    Attributes:
        volatile: The paths that may change at any moment, and so are never known.
        loose_spots: What code that may run at any moment can show.
        loose_departures: Where such code can lead, as can the further starts that the author has named.
    """

    def __init__(
        self, story: Story, starts: Sequence[str], declared: Mapping[str, Sequence[str]], budget: Budget
    ) -> None:
        self.story, self.starts, self._declared = story, starts, declared
        self.dependence = Dependence(story)
        self._limits = counter_limits(self.dependence.roots)
        self._idle = set() if story.program.is_flow else _idle_functions(story.program)
        self.addresses = list(self.dependence.addresses)[:MAX_ADDRESSES]
        self.volatile: set[str] = self.dependence.shared()
        # A link to a variable that nothing sets is a sign of a script that we have not been given.
        self.volatile.update(n for n in self.addresses if n[0] != "#" and not self.dependence.is_ever_set(n))
        self.loose_spots: set[Spot] = set()
        self.loose_departures = [
            Departure((start,), {FORGOTTEN: UNKNOWN}, False, Origin("", is_frame=True))
            for index, start in enumerate(starts)
            if index or start in story.entries
        ]
        self._run_loose_code(budget)

    def player(self, paths: Iterable[str] | None, budget: Budget, *, is_exact: bool) -> Player:
        following = Following(paths, self.volatile, self._limits)
        kind = FlowPlayer if self.story.program.is_flow else Player
        player = kind(self.story, following, self.dependence.acting, budget)
        player.declared, player.idle, player.throws_dice = self._declared, self._idle, is_exact
        return player

    def beginnings(self, player: Player) -> Iterator[Turn]:
        """Yield the ways in which the set-up can go, each with the departures that begin the story."""
        for turn in player.set_up():
            if turn.store is not None:
                first = Departure(tuple(self.starts[:1]), turn.store, not turn.departures, Origin("", False))
                turn.departures.append(first)
            turn.store, turn.offers = None, []
            turn.departures += self.loose_departures
            yield turn

    def _run_loose_code(self, budget: Budget) -> None:
        written: set[str] = set()
        mark: Store = {FORGOTTEN: UNKNOWN, "@": 0, PREVIOUS: "", ELSEWHERE: ""}

        def watch(variable: Variable, _value: Value, _whole: Value, is_set: bool) -> None:
            if is_set and variable.name[0] != "_":
                written.add(variable.path)

        player = self.player(None, budget, is_exact=False)
        [setting_up] = player.set_up()
        player.following, player.watch = Following(), watch
        offers: dict[Offer, None] = dict.fromkeys(
            o for o in setting_up.offers if o.choice.trigger is not Trigger.CLICK
        )
        turns = [player.run_loose([statement], mark) for statement in self.story.program.ambient]
        taken: set[object] = set()
        while turns or offers:
            for turn in turns:
                offers |= dict.fromkeys(turn.offers)
                self.loose_spots.update(turn.spots)
                self.loose_departures += [
                    each._replace(store={FORGOTTEN: UNKNOWN}, is_sure=False) for each in turn.departures
                ]
                if any(
                    "@" not in store
                    for store in (turn.store, *(each.store for each in turn.departures))
                    if store
                ):
                    written.update(self._every_variable())
            fresh = {(offer.choice, offer.targets): offer._replace(captured=()) for offer in offers}
            turns = [
                player.take(SET_UP, mark, (), offer)[0] for key, offer in fresh.items() if key not in taken
            ]
            taken.update(fresh)
            offers = {}
        self.volatile |= written
        self.loose_departures = list({each.targets: each for each in self.loose_departures}.values())

    def _every_variable(self) -> Iterator[str]:
        passages = (*self.story.passages.values(), *self.story.scripts)
        return (use.name for passage in passages for use in passage.variables if is_story_variable(use.name))


def _idle_functions(program: Program) -> set[str]:
    """Find the functions that neither change a variable of the story's nor lead anywhere, such as animations."""

    def acts(node: Node) -> bool:
        if isinstance(node, Assign):
            return not node.target.name.startswith(("@", "_@")) and "/" not in node.target.name
        if isinstance(node, Choice):
            return node.target is not None
        return isinstance(node, Jump | Include | Signal) or (isinstance(node, Call) and node.is_needed)

    code = {name: list(nodes_in(routines)) for name, routines in program.routines.items()}
    callers = grouped(
        (node.name, name) for name, nodes in code.items() for node in nodes if isinstance(node, Call)
    )
    busy = (name for name, nodes in code.items() if name.startswith(MACRO) or any(map(acts, nodes)))
    return code.keys() - walk(busy, lambda name: callers.get(name, ())).keys()
