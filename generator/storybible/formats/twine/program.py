"""Assembles the `Program`: the code that a Twine story runs besides its passages, such as set-up and footers."""

from collections.abc import Iterable, Mapping, Sequence

from storybible.formats.twine.scan.result import ScannedPassage
from storybible.grouping import grouped
from storybible.story.script.language import (
    DONE,
    MACRO,
    STORYLETS,
    Branch,
    Call,
    Choice,
    Constant,
    Effect,
    ExecutionModel,
    If,
    Include,
    Node,
    Program,
    Routine,
    Signal,
    operation,
    unknown,
)
from storybible.story.script.values import UNSET

_SIDE_PANELS = (
    *("StoryInterface", "StoryDisplayTitle", "StoryBanner", "StorySubtitle", "StoryAuthor", "StoryCaption"),
    *("StoryMenu", "MenuStory"),
)
_DIALOGS = ("StoryShare", "MenuShare", "MenuOptions")


def program_of(
    passages: Mapping[str, ScannedPassage], scripts: Sequence[ScannedPassage], format: str | None
) -> Program:
    def named(*names: str) -> list[Node]:
        return _included(name for name in names if name in passages and format in ("sugarcube", None))

    def tagged(tag: str, *formats: str) -> list[Node]:
        found = [name for name, scan in passages.items() if tag in map(str.casefold, scan.raw.tags)]
        if format == "harlowe":  # It runs them in order of name.
            return _included(sorted(found))
        return _included(found if format in (*formats, None) else ())

    every = (*scripts, *passages.values())
    routines = _routines(passages, every)
    called = {site.call.name for scan in every for site in scan.calls}
    setup = [node for script in scripts for node in script.script]
    setup += [*tagged("startup"), *tagged("init", "sugarcube"), *named("StoryInit")]
    before = [node for scan in every for node in scan.before]
    before += [*named("PassageReady", "PassageHeader"), *tagged("header", "snowman")]
    after = [*tagged("footer", "snowman"), *named("PassageFooter", "PassageDone")]
    after += [Signal(Effect.REVEAL, DONE), *(node for scan in every for node in scan.after)]
    ambient = [node for scan in every for node in scan.ambient]
    # A function that nothing is seen to call may be called by a library, or by the browser.
    ambient += [
        Call(name, (unknown(),) * 8) for name in routines if name not in called and name[0] not in "<#"
    ]
    return Program(
        ExecutionModel.PAGES,
        setup,
        before,
        [*after, *named(*_SIDE_PANELS)],
        [*ambient, *named(*_DIALOGS)],
        routines,
        unset=0 if format == "harlowe" else UNSET,
        shares_objects=format != "harlowe",
    )


def _included(names: Iterable[str]) -> list[Node]:
    return [Include(Constant(name)) for name in names]


def _routines(
    passages: Mapping[str, ScannedPassage], every: Sequence[ScannedPassage]
) -> dict[str, list[Routine]]:
    routines = grouped((routine.name, routine) for scan in every for routine in scan.routines)
    for name in {site.call.name for scan in every for site in scan.calls if site.call.is_needed}:
        if name not in routines and name.removeprefix(MACRO) in passages:
            # Twine 1 lets <<Name>> stand for <<display "Name">>.
            routines[name] = [Routine(name, body=_included([name.removeprefix(MACRO)]))]
    offers: list[Node] = [
        If([Branch(operation("and", scan.storylet, unknown()), [Choice(Constant(name), text=name)])])
        for name, scan in passages.items()
        if scan.storylet
    ]
    return {**routines, STORYLETS: [Routine(STORYLETS, body=offers)]}
