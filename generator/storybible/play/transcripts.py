"""What an ink or Yarn story prints along a walkthrough, found by replaying it with every variable tracked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from storybible.play.flow_player import FlowPlayer
from storybible.play.precision import Precision
from storybible.play.preparation import PreparedStory
from storybible.play.stores import Store
from storybible.play.turns import Budget, Departure, TooHardError, Turn
from storybible.play.walkthroughs import Walkthrough
from storybible.story.model import Story
from storybible.story.script import ir
from storybible.story.script.values import UNSET, Value, as_text
from storybible.story.skeleton import skeleton_of

STEPS_TO_REPLAY = 3_000_000

_GLUED = re.compile(rf"(?:\n\s*+)?{ir.GLUE}(?:[{ir.GLUE}\s]*\n)?")


class _Transcriber(FlowPlayer):
    """Fills `Turn.printed`, which is None once anything is printed that is not known."""

    def run(self, statements: Sequence[ir.Node]) -> None:
        for statement in statements:
            if not isinstance(statement, ir.Say):
                super().run([statement])
            elif self.store is not None:
                self._print(self.value(statement.value))

    def _print(self, value: Value) -> None:
        text, before = "" if value is UNSET else as_text(value), self.turn.printed
        self.turn.printed = None if text is None or before is None or self.uncertainty else before + text

    def on_call(self, node: ir.Call) -> Value:
        """ink trims the end of what a function prints, so that it can stand within a line."""
        before, result = self.turn.printed or "", super().on_call(node)
        if self.turn.printed:
            self.turn.printed = before + self.turn.printed[len(before) :].rstrip()
        return result

    def on_operation(self, node: ir.Operation) -> Value:
        """What a function prints within a string or a label is that string's, and is not shown."""
        before, result = self.turn.printed, super().on_operation(node)
        if node.operator == "unknown":
            self.turn.printed = before
        return result


class _Position(NamedTuple):
    """A turn of the replay, with the number of choices made and all that was printed up to its end."""

    screen: str
    turn: Turn
    choices: int
    text: str
    has_arrived: bool


def transcript(story: Story, way: Walkthrough, declared: Mapping[str, Sequence[str]]) -> str | None:
    """Return the text up to the first choice or exit in the last passage; None if it is not known.

    Where chance decides the words, they are those of one play.
    """
    if story.program.is_flow and way.steps:
        with suppress(TooHardError):
            return _Replay(story, way, declared).text()
    return None


class _Replay:
    def __init__(self, story: Story, way: Walkthrough, declared: Mapping[str, Sequence[str]]) -> None:
        skeleton, budget = skeleton_of(story, with_text=True)[0], Budget(STEPS_TO_REPLAY)
        self._prepared = prepared = PreparedStory(skeleton, [way.steps[0].passage], declared, budget)
        self._player = _Transcriber(
            skeleton, Precision(None, prepared.volatile), prepared.dependence.impure, budget
        )
        self._player.enumerates_dice, self._player.declared = True, declared
        self._labels = [choice for _, choice in way.steps if choice is not None]
        self._goal = way.steps[-1].passage

    def text(self) -> str | None:
        """Search depth first, as dice may fall otherwise and two choices may share a label."""
        pending = [_Position("", turn, 0, "", False) for turn in self._prepared.initial_turns(self._player)]
        seen: set[object] = set()
        while pending:
            at = pending.pop()
            onward = [(each, choices) for each, choices in self._departures(at) if each.is_sure]
            if at.has_arrived and not any(each.stays for each, _ in onward):
                return _GLUED.sub("", at.text).strip()
            for departure, choices in reversed(onward):
                if (key := (choices, departure.targets, frozenset(departure.store.items()))) not in seen:
                    seen.add(key)
                    pending += self._after(at, departure.targets or (), departure.store, choices)
        return None

    def _departures(self, at: _Position) -> Iterator[tuple[Departure, int]]:
        yield from ((each, at.choices) for each in at.turn.departures)
        wanted = self._labels[at.choices : at.choices + 1]
        for offer in at.turn.offers:
            is_click = offer.choice.trigger is ir.Trigger.CLICK
            if at.turn.store is not None and offer.is_sure and (not is_click or offer.label in wanted):
                for turn in self._player.take(at.screen, at.turn.store, (), offer):
                    yield from ((each, at.choices + is_click) for each in turn.departures)

    def _after(
        self, at: _Position, targets: Sequence[str], store: Store, choices: int
    ) -> Iterator[_Position]:
        for screen in targets:
            for turn in reversed(self._player.show(screen, self._player.arrival(store, at.screen, screen))):
                is_there = choices == len(self._labels) and screen == self._goal
                if turn.printed is not None:
                    yield _Position(screen, turn, choices, at.text + turn.printed, is_there)
