"""The result of one turn of the interpreter: showing a page, or taking a choice on it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from storybible.play.stores import Store
from storybible.story.script.ir import Choice, Spot, Stop
from storybible.story.script.values import Value

SETUP_SCREEN = ""
"""The pseudo-screen on which set-up code runs."""

Targets = tuple[str, ...] | None
"""A link's possible target passages; None if it could be any."""


class TooHardError(Exception):
    """The step budget, or the interpreter's depth limit, has been exceeded."""


class Origin(NamedTuple):
    """The passage whose code is running, and whether the frame ran it."""

    passage: str
    is_frame: bool


class Offer(NamedTuple):
    """A `Choice` as instantiated on a page, like a closure. Unless it `is_sure`, it may be absent.

    `back` is the stack of return labels at the point where it was offered.
    """

    choice: Choice
    targets: Targets
    label: str
    captured: tuple[tuple[str, Value], ...]
    is_sure: bool
    origin: Origin
    back: tuple[str, ...] = ()


class Departure(NamedTuple):
    """A transfer of control that ends a turn. One that `stays` goes to another block of the same screen."""

    targets: Targets
    store: Store
    is_sure: bool
    origin: Origin
    stays: bool = False


@dataclass
class Turn:
    """One outcome of a turn.

    Attributes:
        store: The variables afterwards; None if the reader has surely left the page.
        offers: The choices added to the page.
        spots: The spots that may have been shown, each with whether it surely was.
        replaced: The page regions that were replaced. The empty name means any of them.
        used: The one-shot offers consumed, each with whether it surely was.
        reads: The variables whose incoming values were read: the gen set for liveness.
        kills: The variables that were surely overwritten.
        has_hidden_exit: Whether the page can be left other than by a known link: by an undo, or by unknown code.
        is_doubtful: Whether the choice's precondition could not be decided.
        calls_missing: Whether it called a macro that the story's files do not define.
        needs_luck: Whether other dice rolls give a different outcome.
        ends: Whether the story may declare its end.
        runs_out: The stop at which the flow may run out of content, with no choice and no declared end.
        printed: Its text, if a transcript is being made.
    """

    store: Store | None = None
    offers: list[Offer] = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)
    spots: dict[Spot, bool] = field(default_factory=dict)
    replaced: set[str] = field(default_factory=set)
    used: dict[Offer, bool] = field(default_factory=dict)
    reads: set[str] = field(default_factory=set)
    kills: set[str] = field(default_factory=set)
    has_hidden_exit: bool = False
    is_doubtful: bool = False
    calls_missing: bool = False
    needs_luck: bool = False
    ends: bool = False
    runs_out: Stop | None = None
    printed: str | None = ""


@dataclass
class Budget:
    """Counts steps rather than seconds, so that results are deterministic."""

    steps: int

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooHardError
