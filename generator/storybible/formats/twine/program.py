"""Assembles the `Program`: the code that a Twine story runs besides its passages, such as set-up and footers."""

from collections.abc import Iterable, Mapping, Sequence

from storybible.formats.twine.scan.result import ScannedPassage
from storybible.grouping import grouped
from storybible.story.script import ir
from storybible.story.script.values import UNSET

_SIDE_PANELS = (
    *("StoryInterface", "StoryDisplayTitle", "StoryBanner", "StorySubtitle", "StoryAuthor", "StoryCaption"),
    *("StoryMenu", "MenuStory"),
)
_DIALOGS = ("StoryShare", "MenuShare", "MenuOptions")


def program_of(
    passages: Mapping[str, ScannedPassage], scripts: Sequence[ScannedPassage], format: str | None
) -> ir.Program:
    def named(*names: str) -> list[ir.Node]:
        return _included(name for name in names if name in passages and format in ("sugarcube", None))

    def tagged(tag: str, *formats: str) -> list[ir.Node]:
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
    after += [ir.Signal(ir.Effect.REVEAL, ir.DONE), *(node for scan in every for node in scan.after)]
    ambient = [node for scan in every for node in scan.ambient]
    # A function that nothing is seen to call may be called by a library, or by the browser.
    ambient += [
        ir.Call(name, (ir.unknown(),) * 8) for name in routines if name not in called and name[0] not in "<#"
    ]
    return ir.Program(
        ir.ExecutionModel.PAGES,
        setup,
        before,
        [*after, *named(*_SIDE_PANELS)],
        [*ambient, *named(*_DIALOGS)],
        routines,
        unset=0 if format == "harlowe" else UNSET,
        shares_objects=format != "harlowe",
    )


def _included(names: Iterable[str]) -> list[ir.Node]:
    return [ir.Include(ir.Constant(name)) for name in names]


def _routines(
    passages: Mapping[str, ScannedPassage], every: Sequence[ScannedPassage]
) -> dict[str, list[ir.Routine]]:
    routines = grouped((routine.name, routine) for scan in every for routine in scan.routines)
    for name in {site.call.name for scan in every for site in scan.calls if site.call.is_needed}:
        if name not in routines and name.removeprefix(ir.MACRO) in passages:
            # Twine 1 lets <<Name>> stand for <<display "Name">>.
            routines[name] = [ir.Routine(name, body=_included([name.removeprefix(ir.MACRO)]))]
    offers: list[ir.Node] = [
        ir.If(
            [
                ir.Branch(
                    ir.operation("and", scan.storylet, ir.unknown()),
                    [ir.Choice(ir.Constant(name), text=name)],
                )
            ]
        )
        for name, scan in passages.items()
        if scan.storylet
    ]
    return {**routines, ir.STORYLETS: [ir.Routine(ir.STORYLETS, body=offers)]}
