"""Checks for variables that are only set, or only read."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.routes.queries import Routes
from storybible.story.model import Story
from storybible.story.variables import StoryVariable, story_variables
from storybible.wording import SLIP_SCORE, did_you_mean

SHORTEST_MISTYPED = 5

_SETS_BY_NAME = re.compile(r"""setVar\(\s*[^\s"']|variables\[[^"']|assign\(\s*State\.variables""")
"""Matches code that computes a variable's name, and so may set any."""
_DIGITS = re.compile(r"\d")


def set_or_read_only(story: Story) -> list[StoryVariable]:
    # JavaScript can use a variable in ways that are not analysed, so any mention there counts as a use.
    in_scripts = {word for script in story.scripts for word in re.findall(r"\w+", script.source)}
    return [
        variable
        for variable in story_variables(story)
        if not (variable.set_at and variable.read_at)
        and variable.name.removeprefix("s.").lstrip("$") not in in_scripts
    ]


def variable_findings(story: Story, _: Routes) -> Iterator[Finding]:
    variables = story_variables(story)
    if not variables:
        return
    ever_set = [variable.name for variable in variables if variable.set_at]
    never_set = [variable.name for variable in variables if not variable.set_at]
    in_use = [variable.name for variable in variables if variable.set_at and variable.read_at]
    set_often = [variable.name for variable in variables if variable.set_at[1:]]
    sources = (passage.source for passage in (*story.passages.values(), *story.scripts))
    may_set_any = any(map(_SETS_BY_NAME.search, sources))
    for variable in set_or_read_only(story):
        name = variable.name
        problem = f"{name} is read but never set." if variable.read_at else f"{name} is set but never read."
        is_lone = len(variable.set_at) == 1
        if meant := _intended_name(name, in_use) or (is_lone and _intended_name(name, set_often)):
            kind, hint = kinds.VARIABLE_TYPO, f"Did you mean {meant}?"
        elif story.is_in_a_game:
            continue
        elif variable.read_at:
            kind, hint = kinds.VARIABLE_NEVER_SET, did_you_mean(name, ever_set, SLIP_SCORE)
        else:
            kind, hint = kinds.VARIABLE_NEVER_READ, did_you_mean(name, never_set, SLIP_SCORE)
        severity = Severity.MINOR if may_set_any and kind is kinds.VARIABLE_NEVER_SET else None
        passage, line = (variable.read_at or variable.set_at)[0]
        place = passage.name if passage.name in story.passages else None
        yield kind.finding(
            problem, place, passage.file, line, subjects=[name], remedy=hint, severity=severity
        )


def _intended_name(name: str, in_use: Sequence[str]) -> str | None:
    """Return a variable within one edit of a name. `$door1` and `$doorA` are not typos for `$door2`."""
    max_edits = int(len(name) >= SHORTEST_MISTYPED)
    near = process.extract(name, in_use, scorer=OSA.distance, processor=str.casefold, score_cutoff=max_edits)
    for other, distance, _ in near:
        is_numbered = _DIGITS.sub("", name) == _DIGITS.sub("", other)
        is_lettered = name[:-1] == other[:-1] and not name[-1].islower()
        if not distance or not (is_numbered or is_lettered):
            return other
    return None
