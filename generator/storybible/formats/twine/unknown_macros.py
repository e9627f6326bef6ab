"""Finds calls to macros that neither the story format nor the story defines."""

import re
from collections.abc import Sequence

from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.formats.twine.dialects.harlowe import macro_names as harlowe
from storybible.formats.twine.dialects.harlowe.operations import normalized
from storybible.formats.twine.dialects.sugarcube import dialect as sugarcube
from storybible.formats.twine.scan.result import ScannedPassage
from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.story.script.ir import MACRO
from storybible.wording import SLIP_SCORE, counted, nearest, some

MAX_NAMED = 5
MAX_PASSAGES_WITH_A_TYPO = 2


def unknown_macros(
    scans: Sequence[ScannedPassage], scripts: Sequence[ScannedPassage], format: str | None
) -> tuple[list[Finding], frozenset[str]]:
    """Return a finding for each misspelt macro and one for all the rest, and the misspelt names."""
    is_harlowe = format == "harlowe"
    defined = {
        name.removeprefix(MACRO) for scan in scans for name in scan.routine_words if name.startswith(MACRO)
    }
    defined |= harlowe.MACRO_NAMES if is_harlowe else sugarcube.MACRO_NAMES
    # A script can define a macro in more ways than we can follow, so any mention there counts.
    known = defined.union((scan.raw.name for scan in scans), *(_words(script.raw.text) for script in scripts))
    places = grouped(
        (name, (scan.raw.name, scan.raw.file, site.call.line))
        for scan in scans
        for site in scan.calls
        if site.call.name.startswith(MACRO) and not site.is_speculative
        if (name := site.call.name.removeprefix(MACRO))[0] not in "$_"
        if name not in known and not (is_harlowe and normalized(name) in known)
    )
    as_typed = ("({}:)" if is_harlowe else "<<{}>>").format
    findings, undefined = [], []
    for name, uses in places.items():
        is_rare = len({passage for passage, _, _ in uses}) <= MAX_PASSAGES_WITH_A_TYPO
        if meant := is_rare and nearest(name, defined, SLIP_SCORE):
            problem, remedy = f"There is no macro {as_typed(name)}.", f"Did you mean {as_typed(meant)}?"
            findings.append(
                kinds.UNKNOWN_MACRO.finding(
                    problem, *uses[0], subjects=[name], remedy=remedy, severity=Severity.MAJOR
                )
            )
        else:
            undefined.append(name)
    if undefined:
        problem = (
            f"The story uses {counted(len(undefined), 'macro')} that none of its files defines: "
            f"{some([as_typed(name) for name in undefined], MAX_NAMED)}."
        )
        findings.append(kinds.UNKNOWN_MACRO.finding(problem, *places[undefined[0]][0], subjects=undefined))
    return findings, frozenset(places).difference(undefined)


@memoize
def _words(script: str) -> frozenset[str]:
    return frozenset(re.findall(r"[\w-]+", script))
