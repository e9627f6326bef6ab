"""Findings with two sides, which an author can mark as intended."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from storybible.bible.canon import Canon
from storybible.continuity.english import normalised
from storybible.findings import Finding


@dataclass(frozen=True)
class TwoSidedFinding:
    """`sides` holds, for each side, every wording by which the canon file may point to it."""

    finding: Finding
    sides: tuple[tuple[str, ...], tuple[str, ...]]


def unintended(findings: Iterable[TwoSidedFinding], canon: Canon, *, is_complete: bool) -> Iterator[Finding]:
    """Leave out what the author means, and report each `intended` entry that excuses nothing.

    Args:
        is_complete: Every check could run, so an entry that matches nothing really is out of date.
    """
    entries = [(_plain(entry.first), _plain(entry.second)) for entry in canon.intended]
    unused = set(range(len(entries)))
    for item in findings:
        one, other = ("\n".join(map(_plain, side)) if entries else "" for side in item.sides)
        excuses = {
            n for n, (a, b) in enumerate(entries) if (a in one and b in other) or (b in one and a in other)
        }
        unused -= excuses
        if not excuses:
            yield item.finding
    for index in sorted(unused) if is_complete else ():
        entry = canon.intended[index]
        yield canon.unmatched(
            ("intended", index),
            f"The canon file says that “{entry.first}” and “{entry.second}” are meant to disagree, but no "
            "finding has those words.",
            "Copy a few words from each of its quotes, or remove the entry.",
        )


def _plain(text: str) -> str:
    return normalised(text).replace("“", '"').replace("”", '"').strip(' ."')
