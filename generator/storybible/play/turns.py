"""What comes of one turn of play: showing a page, or taking a choice on it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from storybible.play.stores import Store
from storybible.story.script.language import Choice, Spot, Stop
from storybible.story.script.values import Value

SET_UP = ""
"""Stands for a screen while the story is being set up."""

Targets = tuple[str, ...] | None
"""The passages that a link may lead to; None if it may be any."""


class TooHardError(Exception):
    """Following the story's code would take more steps than there are to spend."""


class Origin(NamedTuple):
    """The passage in which some code stands, and whether a header, a footer or a side panel runs it."""

    passage: str
    is_frame: bool


class Offer(NamedTuple):
    """A choice as it stands on a page. Unless it `is_sure`, it may not be there.

    `back` has the ways back from the tunnels in which it was offered.
    """

    choice: Choice
    targets: Targets
    label: str
    captured: tuple[tuple[str, Value], ...]
    is_sure: bool
    origin: Origin
    back: tuple[str, ...] = ()


class Departure(NamedTuple):
    """One that `stays` leads to another block on the same screen."""

    targets: Targets
    store: Store
    is_sure: bool
    origin: Origin
    stays: bool = False


@dataclass
class Turn:
    """One way in which a turn can go.

    Attributes:
        store: The variables afterwards, if the reader may still be on the page.
        offers: The choices that have been added to the page.
        spots: What may have been shown, and whether it surely was.
        replaced: The regions of the page that are gone. The empty name may be any of them.
        used: The choices on the page that the turn has used up, and whether it surely has.
        reads: The variables whose earlier values were needed.
        writes: The variables whose earlier values are surely gone.
        is_open: Whether it gives a way on that is no link: an undo, or code that we cannot see.
        is_doubtful: Whether the choice may not have been there to take.
        calls_missing: Whether it needs a macro that is not among the story's files.
        ends: Whether the story may say that it is over.
        runs_out: Where it may stop without saying so, and with nothing to choose.
    """

    store: Store | None = None
    offers: list[Offer] = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)
    spots: dict[Spot, bool] = field(default_factory=dict)
    replaced: set[str] = field(default_factory=set)
    used: dict[Offer, bool] = field(default_factory=dict)
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    is_open: bool = False
    is_doubtful: bool = False
    calls_missing: bool = False
    is_lucky: bool = False
    ends: bool = False
    runs_out: Stop | None = None


@dataclass
class Budget:
    """Steps are counted, and not seconds, so that one story always gets the same answers."""

    steps: int

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooHardError
