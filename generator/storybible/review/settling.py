"""The lines of the canon file that settle a finding, and leaving out those that the author has accepted."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from storybible.bible.canon import Canon
from storybible.findings import Finding
from storybible.review.headings import UPKEEP_CODES
from storybible.text.words import folded

_SUBJECT = re.compile(r"^[$_]?\w[\w.]*(?= is (?:read|set) )|(?<=“)[^”]*\w[^”]*(?=”)")
_LISTS = {
    "missing-start": ("If the story starts here", "starts"),
    "unreachable": ("If a reader can begin here, or a script brings them", "starts"),
    "no-way-out": ("If the story ends here", "endings"),
    "stuck": ("If the story ends here for those readers", "endings"),
    "time-runs-backwards": ("If it looks back", "flashbacks"),
}


@dataclass(frozen=True)
class Settlement:
    """`lines` go under `key`, which the canon file may have already."""

    case: str
    key: str
    lines: tuple[str, ...]
    has_key: bool

    @property
    def text(self) -> str:
        return "\n".join((*([] if self.has_key else [f"{self.key}:"]), *(f"  {line}" for line in self.lines)))


def settlements(finding: Finding, canon: Canon) -> list[Settlement]:
    """A finding about upkeep has none: it is settled by a command, or in the canon file itself."""
    ways: list[tuple[str, str, tuple[str, ...]]] = []
    if finding.code in _LISTS and finding.passage:
        ways.append((*_LISTS[finding.code], (f"- {_quoted(finding.passage)}",)))
    if finding.sides:
        first, second = map(_quoted, finding.sides)
        ways.append(("If you mean both", "intended", (f"- first: {first}", f"  second: {second}")))
    elif finding.code not in UPKEEP_CODES:
        about = next((name for name in _SUBJECT.findall(finding.message) if name != finding.passage), None)
        details = {"passage": finding.passage, "about": about}
        lines = (f"  {key}: {_quoted(value)}" for key, value in details.items() if value)
        ways.append(("If it is as you want it", "accepted", (f"- finding: {finding.code}", *lines)))
    return [Settlement(case, key, lines, key in canon.model_fields_set) for case, key, lines in ways]


def unaccepted(findings: Iterable[Finding], canon: Canon, *, is_complete: bool) -> Iterator[Finding]:
    """Leave out what the author accepts. If every check could run, report each entry that excuses nothing."""
    unused = set(range(len(canon.accepted)))
    for finding in findings:
        excuses = {
            index
            for index, entry in enumerate(canon.accepted)
            if entry.finding == finding.code
            and (not entry.passage or folded(entry.passage) == folded(finding.passage or ""))
            and (not entry.about or folded(entry.about) in folded(finding.message))
        }
        unused -= excuses
        if not excuses:
            yield finding
    for index in sorted(unused) if is_complete else ():
        problem = f"No “{canon.accepted[index].finding}” finding is like the one that you accept."
        yield canon.unmatched(("accepted", index), problem)


def _quoted(text: str) -> str:
    return json.dumps(" ".join(text.split()), ensure_ascii=False)
