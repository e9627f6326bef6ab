"""An ink or Yarn story, played choice by choice: by us, and by inkjs."""

import json
import subprocess
from pathlib import Path

from storybible.play.preparation import PreparedStory
from storybible.play.turns import Budget
from storybible.story.script.ir import Trigger
from storybible.story.script.values import as_text
from storybible.story.skeleton import skeleton_of

STEPS = 3_000_000


def in_inkjs(engines, main, **job):
    """Return `routes` and `plays`, or the compiler's `errors`."""
    result = subprocess.run(
        ["node", Path(__file__).with_name("ink_player.mjs"), engines],
        input=json.dumps({"main": str(main), **job}).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(result.stdout)


class Reader:
    """Plays a story, keeping a page for each outcome of chance. A choice that is not certainly offered is None."""

    def __init__(self, story):
        game = PreparedStory(skeleton_of(story)[0], [story.start], {}, Budget(STEPS))
        self._player = game.player(None, Budget(STEPS), is_exact=True)
        self.variables, self.spots = {}, {}
        self._player.observer = self._watch
        self._settle([each for turn in game.initial_turns(self._player) for each in turn.departures[:1]])

    @property
    def offered(self):
        """The labels on each page."""
        return [
            [offer.label if offer.is_sure else None for offer in _clicks(turn)] for _, turn in self._pages
        ]

    def keep(self, labels):
        """Keep only the pages that offer exactly these labels, and tell whether there is one."""
        self._pages = [page for page, own in zip(self._pages, self.offered, strict=True) if own == labels]
        return bool(self._pages)

    def choose(self, index):
        self._settle(
            [each for screen, turn in self._pages for each in self._take(screen, turn, _clicks(turn)[index])]
        )
        return self

    def _watch(self, variable, value, _, is_set):
        if is_set:
            self.variables[variable.name] = as_text(value)

    def _take(self, screen, turn, offer):
        return [
            each for after in self._player.take(screen, turn.store, (), offer) for each in after.departures
        ]

    def _settle(self, departures):
        self._pages, seen = [], set()
        for departure in departures:
            [screen], store = departure.targets, self._player.arrival(departure.store, "", "")
            if (key := frozenset(store.items())) in seen:
                continue
            seen.add(key)
            for turn in self._player.show(screen, store):
                self.spots |= turn.spots
                fallbacks = [offer for offer in turn.offers if offer.choice.trigger is Trigger.FALLBACK]
                departures += [
                    *turn.departures,
                    *(d for offer in fallbacks for d in self._take(screen, turn, offer)),
                ]
                if _clicks(turn) or not (turn.departures or fallbacks):
                    self._pages.append((screen, turn))


def _clicks(turn):
    return (
        [offer for offer in turn.offers if offer.choice.trigger is Trigger.CLICK]
        if turn.store is not None
        else []
    )


def first_difference(story, play):
    """Make the choices of one of inkjs's plays, and say where ours first differ; None if they never do."""
    reader = Reader(story)
    for turn, labels in enumerate(play["offered"]):
        ours = reader.offered
        if not reader.keep(labels):
            return f"after {turn} choices inkjs offers {labels}, and we offer {ours[:3]}"
        if turn < len(play["taken"]):
            reader.choose(play["taken"][turn])
    return None
