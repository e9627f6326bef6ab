"""Filters out the two-sided findings that the canon file lists under `intended`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from storybible.bible.canon import Canon
from storybible.findings.model import Finding
from storybible.text.words import words

MOST_WORDS_COPIED = 14


@dataclass(frozen=True)
class TwoSidedFinding:
    """`sides` holds, for each side, every wording by which the canon file may point to it."""

    finding: Finding
    sides: tuple[tuple[str, ...], tuple[str, ...]]


def unintended(findings: Iterable[TwoSidedFinding], canon: Canon, *, is_complete: bool) -> Iterator[Finding]:
    """Drop each finding that an `intended` entry covers, and report each entry that covers none.

    Args:
        is_complete: Every check could run, so an entry that matches nothing really is out of date.
    """
    unused = set(range(len(canon.intended)))
    for item in findings:
        excuses = {index for index, entry in enumerate(canon.intended) if entry.covers(*item.sides)}
        unused -= excuses
        if not excuses:
            first, second = (_shortest(side) for side in item.sides)
            yield replace(item.finding, sides=(first, second))
    for index in sorted(unused) if is_complete else ():
        entry = canon.intended[index]
        yield canon.unmatched(
            ("intended", index),
            entry.first,
            f"The canon file says that “{entry.first}” and “{entry.second}” are meant to disagree, but no "
            "finding has those words.",
            "Copy a few words from each of its quotes, or remove the entry.",
        )


def _shortest(wordings: Iterable[str]) -> str:
    """Choose a short wording of one side, for the author to copy into the canon file."""
    return " ".join(min(filter(words, wordings), key=len, default="").split()[:MOST_WORDS_COPIED])
