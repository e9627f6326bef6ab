"""The static facts that every analysis of a story shares: its dependence graph, and the effects of ambient code."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from storybible.grouping import grouped
from storybible.play.dependence import DependenceGraph
from storybible.play.flow_player import FlowPlayer
from storybible.play.passwords import typed_answers
from storybible.play.player import Player
from storybible.play.precision import Precision, counter_limits
from storybible.play.stores import HAVOC, Store
from storybible.play.turns import SETUP_SCREEN, Budget, Departure, Offer, Origin, Turn
from storybible.story.script import ir
from storybible.story.script.values import UNKNOWN, Value
from storybible.story.skeleton import Skeleton
from storybible.story.traversal import walk

MAX_LINK_VARIABLES = 3
"""How many of them the fixpoint partitions its states by."""


class PreparedStory:
    """Raises `TooHardError` if even the set-up and the ambient code exceed the budget.

    Attributes:
        volatile: The paths that may change at any time, and so always read as unknown.
        ambient_spots: The spots that ambient code can show.
        ambient_departures: Where ambient code can send the reader, and the story's further starts.
    """

    def __init__(
        self, story: Skeleton, starts: Sequence[str], declared: Mapping[str, Sequence[str]], budget: Budget
    ) -> None:
        self.story, self.starts, self._declared = story, starts, declared
        self.dependence = DependenceGraph(story)
        self._limits = counter_limits(self.dependence.roots)
        self._answers = {} if story.program.is_flow else typed_answers(self.dependence.roots)
        self._inert = set() if story.program.is_flow else _inert_functions(story.program)
        self.link_variables = list(self.dependence.link_variables)[:MAX_LINK_VARIABLES]
        self.volatile: set[str] = self.dependence.aliased_paths()
        # A link variable that is never assigned suggests a script that is missing from the story's files.
        self.volatile.update(
            n for n in self.link_variables if n[0] != "#" and not self.dependence.is_ever_set(n)
        )
        self.ambient_spots: set[ir.Spot] = set()
        self.ambient_departures = [
            Departure((start,), {HAVOC: UNKNOWN}, False, Origin("", is_frame=True))
            for index, start in enumerate(starts)
            if index or start in story.entries
        ]
        self._run_ambient_code(budget)

    def player(self, paths: Iterable[str] | None, budget: Budget, *, is_exact: bool) -> Player:
        precision = Precision(paths, self.volatile, self._limits)
        kind = FlowPlayer if self.story.program.is_flow else Player
        player = kind(self.story, precision, self.dependence.impure, budget)
        player.declared, player.inert, player.enumerates_dice = self._declared, self._inert, is_exact
        player.answers = self._answers if is_exact else {}
        return player

    def initial_turns(self, player: Player) -> Iterator[Turn]:
        """Yield each outcome of the set-up, with the departures that begin the story."""
        for turn in player.set_up():
            if turn.store is not None:
                first = Departure(tuple(self.starts[:1]), turn.store, not turn.departures, Origin("", False))
                turn.departures.append(first)
            turn.store, turn.offers = None, []
            turn.departures += self.ambient_departures
            yield turn

    def _run_ambient_code(self, budget: Budget) -> None:
        """Run the ambient code and every choice that it offers, to learn what it writes, shows and jumps to."""
        written: set[str] = set()
        # "@" is a canary: it is gone from the store once the code has havocked it.
        probe: Store = {HAVOC: UNKNOWN, "@": 0, ir.PREVIOUS: "", ir.ELSEWHERE: ""}

        def observer(variable: ir.Variable, _value: Value, _whole: Value, is_set: bool) -> None:
            if is_set and variable.name[0] != "_":
                written.add(variable.path)

        player = self.player(None, budget, is_exact=False)
        [setup] = player.set_up()
        player.precision, player.observer = Precision(), observer
        offers: dict[Offer, None] = dict.fromkeys(
            o for o in setup.offers if o.choice.trigger is not ir.Trigger.CLICK
        )
        turns = [player.run_ambient([statement], probe) for statement in self.story.program.ambient]
        taken: set[object] = set()
        while turns or offers:
            for turn in turns:
                offers |= dict.fromkeys(turn.offers)
                self.ambient_spots.update(turn.spots)
                self.ambient_departures += [
                    each._replace(store={HAVOC: UNKNOWN}, is_sure=False) for each in turn.departures
                ]
                stores = (turn.store, *(each.store for each in turn.departures))
                if any(store and "@" not in store for store in stores):
                    written.update(self._every_variable())
            fresh = {(offer.choice, offer.targets): offer._replace(captured=()) for offer in offers}
            turns = [
                player.take(SETUP_SCREEN, probe, (), offer)[0]
                for key, offer in fresh.items()
                if key not in taken
            ]
            taken.update(fresh)
            offers = {}
        self.volatile |= written
        self.ambient_departures = list({each.targets: each for each in self.ambient_departures}.values())

    def _every_variable(self) -> Iterator[str]:
        passages = (*self.story.passages.values(), *self.story.scripts)
        return (name for passage in passages for name in passage.variables if ir.is_story_variable(name))


def _inert_functions(program: ir.Program) -> set[str]:
    """Find the functions that neither write a story variable nor navigate, even indirectly, such as animations."""

    def has_effect(node: ir.Node) -> bool:
        if isinstance(node, ir.Assign):
            return not node.target.name.startswith(("@", "_@")) and "/" not in node.target.name
        if isinstance(node, ir.Choice):
            return node.target is not None
        return isinstance(node, ir.Jump | ir.Include | ir.Signal) or (
            isinstance(node, ir.Call) and node.is_needed
        )

    code = {name: list(ir.nodes_in(routines)) for name, routines in program.routines.items()}
    callers = grouped(
        (node.name, name) for name, nodes in code.items() for node in nodes if isinstance(node, ir.Call)
    )
    effectful = (
        name for name, nodes in code.items() if name.startswith(ir.MACRO) or any(map(has_effect, nodes))
    )
    return code.keys() - walk(effectful, lambda name: callers.get(name, ())).keys()
