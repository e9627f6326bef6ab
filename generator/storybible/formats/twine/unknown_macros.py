"""Calls to macros that neither the story format nor the story itself defines."""

import re
from collections.abc import Iterator, Sequence

from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.formats.twine.dialects.harlowe import names as harlowe
from storybible.formats.twine.dialects.harlowe.values import normal
from storybible.formats.twine.dialects.sugarcube import macros as sugarcube
from storybible.formats.twine.draft import Draft
from storybible.grouping import grouped
from storybible.story.script.language import MACRO
from storybible.wording import SLIP_SCORE, counted, nearest, some

MAX_NAMED = 5


def unknown_macros(
    drafts: Sequence[Draft], scripts: Sequence[Draft], format: str | None
) -> Iterator[Finding]:
    """Report each misspelt macro, and once for all the rest. A misspelt one is then known to do nothing."""
    is_harlowe = format == "harlowe"
    defined = {name.removeprefix(MACRO) for draft in drafts for name in draft.words if name.startswith(MACRO)}
    defined |= harlowe.MACROS if is_harlowe else {*sugarcube.MACROS, "script"}
    # A script can define a macro in more ways than we can follow, so any mention there counts.
    known = {word for script in scripts for word in re.findall(r"[\w-]+", script.raw.text)}
    known |= {draft.raw.name for draft in drafts} | defined
    calls = grouped(
        (name, (draft, written.call))
        for draft in drafts
        for written in draft.calls
        if written.call.name.startswith(MACRO) and not written.is_guess
        if (name := written.call.name.removeprefix(MACRO))[0] not in "$_"
        if name not in known and not (is_harlowe and normal(name) in known)
    )
    written_as = "({}:)" if is_harlowe else "<<{}>>"
    strangers = []
    for name, uses in calls.items():
        meant = (
            nearest(name, defined, SLIP_SCORE) if len({draft.raw.name for draft, _ in uses}) <= 2 else None
        )
        if not meant:
            strangers.append(name)
            continue
        for _, call in uses:
            call.is_needed = False
        draft, call = uses[0]
        yield kinds.UNKNOWN_MACRO.finding(
            f"There is no macro {written_as.format(name)}.",
            draft.raw.name,
            draft.raw.file,
            call.line,
            subjects=[name],
            remedy=f"Did you mean {written_as.format(meant)}?",
            severity=Severity.MAJOR,
        )
    if strangers:
        problem = (
            f"The story uses {counted(len(strangers), 'macro')} that none of its files defines: "
            f"{some([written_as.format(name) for name in strangers], MAX_NAMED)}."
        )
        draft, call = calls[strangers[0]][0]
        yield kinds.UNKNOWN_MACRO.finding(
            problem, draft.raw.name, draft.raw.file, call.line, subjects=strangers
        )
