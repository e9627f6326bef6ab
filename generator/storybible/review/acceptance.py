"""Filtering out accepted findings, and writing the canon-file snippets that would settle the others."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from storybible.bible.canon import Accepted, Canon
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.grouping import grouped
from storybible.text.words import folded


@dataclass(frozen=True)
class CanonSnippet:
    """YAML for the end of the canon file, and the `case` in which it is the right one. The file may repeat a `key`."""

    case: str
    key: str
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join((f"{self.key}:", *(f"  {line}" for line in self.lines)))


def settlements(finding: Finding) -> list[CanonSnippet]:
    """A finding about upkeep has none: it is settled by a command, or in the canon file itself."""
    ways: list[tuple[str, str, tuple[str, ...]]] = []
    if finding.kind is kinds.SAME_PERSON:
        alias, name = map(_quoted, finding.subjects)
        ways.append(("If they are one person", "names", (f"{name}:", f"  aliases: [{alias}]")))
    if (listing := finding.kind.settled_by) and finding.passage:
        ways.append((listing.case, listing.key, (f"- {_quoted(finding.passage)}",)))
    if finding.sides:
        first, second = map(_quoted, finding.sides)
        ways.append(("If you mean both", "intended", (f"- first: {first}", f"  second: {second}")))
    elif not finding.kind.area.is_upkeep:
        subject = next((each for each in finding.subjects[:1] if each != finding.passage), None)
        details = {"passage": finding.passage, "subject": subject}
        lines = (f"  {key}: {_quoted(value)}" for key, value in details.items() if value)
        ways.append(("If it is as you want it", "accepted", (f"- finding: {finding.kind.code}", *lines)))
    return [CanonSnippet(*way) for way in ways]


def unaccepted(findings: Sequence[Finding], canon: Canon, *, is_complete: bool) -> Iterator[Finding]:
    """Leave out what the author accepts. If every check could run, report each entry that matches nothing."""
    by_code = grouped((finding.kind.code, finding) for finding in findings)
    matches = [_matching(entry, by_code.get(entry.finding, [])) for entry in canon.accepted]
    accepted = {finding for found in matches for finding in found}
    yield from (finding for finding in findings if finding not in accepted)
    for index, (entry, found) in enumerate(zip(canon.accepted, matches, strict=True)):
        if is_complete and not found:
            problem = f"No “{entry.finding}” finding is like the one that you accept."
            yield canon.unmatched(("accepted", index), entry.finding, problem)


def _matching(entry: Accepted, findings: list[Finding]) -> list[Finding]:
    if entry.passage:
        findings = [f for f in findings if folded(f.passage or "") == folded(entry.passage)]
    if entry.subject:
        findings = _with_subject(entry.subject, findings)
    if entry.about:
        # Words that name a subject mean that subject alone: “Cellar” is not also “Cellar Door”.
        findings = _with_subject(entry.about, findings) or [f for f in findings if _mentions(f, entry.about)]
    return findings


def _with_subject(name: str, findings: list[Finding]) -> list[Finding]:
    wanted = name.casefold().split()
    return [f for f in findings if any(subject.casefold().split() == wanted for subject in f.subjects)]


def _mentions(finding: Finding, words: str) -> bool:
    """Match whole words. An identifier such as `key_found` is one word."""
    return folded(words.replace("_", "")) in folded(finding.message.replace("_", ""))


def _quoted(text: str) -> str:
    return json.dumps(" ".join(text.split()), ensure_ascii=False)
