"""What a scan finds in one passage."""

from dataclasses import dataclass, field
from typing import NamedTuple

from storybible.findings.model import Finding
from storybible.formats.raw import RawPassage
from storybible.formats.twine.scan.variable_uses import VariableUses
from storybible.story.model import Conditional, Cue, Link
from storybible.story.script.ir import Call, Node, Routine

MAX_FINDINGS = 5


class LinkSite(NamedTuple):
    """A link that the linker has yet to resolve.

    Attributes:
        is_computed: Whether `link.target` is the source of an expression.
        routine: The enclosing widget or function, whose callers inherit the link.
        is_speculative: Whether it was found in a string that may not be markup at all.
    """

    link: Link
    is_computed: bool
    routine: str | None
    is_speculative: bool


class CallSite(NamedTuple):
    """A call, with the label and the condition that links inherited from the callee take."""

    call: Call
    label: str
    condition: str | None
    routine: str | None
    is_speculative: bool


@dataclass(eq=False)
class ScannedPassage:
    """Only its builder may change it: afterwards it is cached and shared.

    Attributes:
        routine_words: The number of words of prose in each widget and function that is defined here.
        printed: The variables and templates that the prose prints.
        borrowed: The prose that came from those, paired with each passage that sets them.
        looked_up: The strings for which the scan asked whether they name a passage.
        menu: Passages to which it links from the header or footer of every page.
        before: Code that it adds to `Program.before`; likewise `after` and `ambient`.
        storylet: The condition on which Harlowe offers this passage.
        start: The start passage, if its code sets one.
    """

    raw: RawPassage
    prose: str = ""
    line_marks: tuple[tuple[int, int], ...] = ()
    script: list[Node] = field(default_factory=list)
    links: list[LinkSite] = field(default_factory=list)
    calls: list[CallSite] = field(default_factory=list)
    conditionals: list[Conditional] = field(default_factory=list)
    cues: list[Cue] = field(default_factory=list)
    uses: VariableUses = field(default_factory=VariableUses)
    routines: list[Routine] = field(default_factory=list)
    routine_words: dict[str, int] = field(default_factory=dict)
    printed: set[str] = field(default_factory=set)
    borrowed: list[tuple[str, str]] = field(default_factory=list)
    looked_up: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    menu: list[str] = field(default_factory=list)
    before: list[Node] = field(default_factory=list)
    after: list[Node] = field(default_factory=list)
    ambient: list[Node] = field(default_factory=list)
    returns: bool = False
    storylet: Node | None = None
    offers_storylets: bool = False
    start: str | None = None
