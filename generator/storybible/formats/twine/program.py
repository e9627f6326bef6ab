"""Putting together what a Twine story does besides its passages: set-up, headers, footers and routines."""

from collections.abc import Iterable, Mapping, Sequence

from storybible.formats.twine.draft import Draft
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


def program_of(drafts: Mapping[str, Draft], scripts: Sequence[Draft], format: str | None) -> Program:
    def named(*names: str) -> list[Node]:
        return _included(name for name in names if name in drafts and format in ("sugarcube", None))

    def tagged(tag: str, *formats: str) -> list[Node]:
        found = [name for name, draft in drafts.items() if tag in map(str.casefold, draft.raw.tags)]
        return _included(
            sorted(found) if format == "harlowe" else found if format in (*formats, None) else ()
        )

    every = (*scripts, *drafts.values())
    routines = _routines(drafts, every)
    called = {written.call.name for draft in every for written in draft.calls}
    setup = [node for script in scripts for node in script.script]
    setup += [*tagged("startup"), *tagged("init", "sugarcube"), *named("StoryInit")]
    before = [node for draft in every for node in draft.before]
    before += [*named("PassageReady", "PassageHeader"), *tagged("header", "snowman")]
    after = [
        *tagged("footer", "snowman"),
        *named("PassageFooter", "PassageDone"),
        Signal(Effect.REVEAL, DONE),
    ]
    after += [node for draft in every for node in draft.after]
    ambient = [node for draft in every for node in draft.ambient]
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


def _routines(drafts: Mapping[str, Draft], every: Sequence[Draft]) -> dict[str, list[Routine]]:
    for name, draft in drafts.items():
        for routine in draft.routines:
            routine.home = name
    routines = grouped((routine.name, routine) for draft in every for routine in draft.routines)
    for name in {written.call.name for draft in every for written in draft.calls if written.call.is_needed}:
        if name not in routines and name.removeprefix(MACRO) in drafts:
            # Twine 1 lets <<Name>> stand for <<display "Name">>.
            routines[name] = [Routine(name, body=_included([name.removeprefix(MACRO)]))]
    offers: list[Node] = [
        If([Branch(operation("and", draft.storylet, unknown()), [Choice(Constant(name), text=name)])])
        for name, draft in drafts.items()
        if draft.storylet
    ]
    return {**routines, STORYLETS: [Routine(STORYLETS, body=offers)]}
