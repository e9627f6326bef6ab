"""Loads the story with the canon file's `leave_out` and `order` applied."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from storybible.bible.canon import Canon
from storybible.files.documents import DATA_SUFFIXES
from storybible.files.ignores import Ignores
from storybible.findings.model import Finding
from storybible.formats.candidates import FileRules
from storybible.formats.folders import files_in
from storybible.formats.loader import read_story
from storybible.formats.registry import is_linear
from storybible.grouping import grouped
from storybible.story.model import Story, reordered
from storybible.wording import SLIP_SCORE, did_you_mean


def choices_of(canon: Canon, tops: Collection[Path] = (), used: set[str] | None = None) -> FileRules:
    """Make the formats' file filter. `leave_out` is matched relative to the outermost of `tops` that holds a file.

    The filter adds each entry that matches to `used`.
    """
    tops = tops or ([canon.file.parent] if canon.file else ())

    def is_left_out(file: Path) -> bool:
        if not canon.leave_out:
            return False
        top = next((folder for folder in reversed(file.parents) if folder in tops), file.parent)
        matching = [entry for entry in canon.leave_out if _matches(file.relative_to(top), entry)]
        if used is not None:
            used.update(matching)
        return bool(matching)

    return FileRules(is_left_out, frozenset(entry.casefold() for entry in canon.order))


def arranged_story(paths: Iterable[Path], format: str | None, canon: Canon) -> Story:
    paths, used = list(paths), set[str]()
    story = read_story(paths, format, choices_of(canon, {path.parent for path in paths}, used))
    if canon.file and not used.issuperset(canon.leave_out):
        # An entry may be meant for a simulation.
        root = canon.file.parent
        data = [file.relative_to(root) for file in files_in(root) if file.suffix.lower() in DATA_SUFFIXES]
        used.update(entry for entry in canon.leave_out for file in data if _matches(file, entry))
    findings = [
        canon.unmatched(("leave_out", index), entry, f"No folder or file of the story is called “{entry}”.")
        for index, entry in enumerate(canon.leave_out)
        if entry not in used
    ]
    if canon.order and not is_linear(story):
        problem = "Only chapters can be put in order, and this story has links."
        findings.append(canon.unmatched(("order",), "order", problem))
    elif canon.order:
        story = reordered(
            story, _reorder(list(story.passages), list(_listed_chapters(story, canon, findings)))
        )
    unused = tuple(entry for entry in canon.leave_out if entry not in used)
    return replace(story, findings=(*story.findings, *findings), unused_exclusions=unused)


def suspect_exclusions(story: Story, canon: Canon, root: Path) -> Iterator[tuple[int, str, str]]:
    """Yield each `leave_out` entry that is probably misspelt, with its index and a hint.

    An unused entry is fine if it matches a file elsewhere in the project, or one that git ignores and a clone would
    lack. An unused glob is suspect only if it nearly matches a name.
    """
    if not story.unused_exclusions:
        return
    files = {*story.left_out, *(passage.file for passage in story.passages.values())}
    paths = [file.relative_to(root) if file.is_relative_to(root) else Path(file.name) for file in files]
    parts = {piece for path in paths for part in path.parts for piece in (part, *part.split("."))}
    others = [file.relative_to(root) for file in files_in(root)]
    ignores, folders = Ignores(root), {root, *(file.parent for file in files)}
    for entry in story.unused_exclusions:
        name = entry.replace("\\", "/").strip("/")
        places = (folder / f"{name}{ending}" for folder in folders for ending in ("", ".md", "/_"))
        if any(_matches(file, entry) for file in others) or any(map(ignores.has_rule_for, places)):
            continue
        if "*" not in name:
            yield canon.leave_out.index(entry), entry, did_you_mean(name, parts)
            continue
        pieces = (piece for piece in re.split(r"[*./]", name) if piece[3:] and piece not in parts)
        for hint in islice(filter(None, (did_you_mean(piece, parts, SLIP_SCORE) for piece in pieces)), 1):
            yield canon.leave_out.index(entry), entry, hint


def _matches(file: Path, entry: str) -> bool:
    """An entry names a file, with or without its extension, or any folder on the way to it."""
    pattern = entry.replace("\\", "/").removeprefix("./").strip("/").casefold().replace("[", "[[]")
    paths = (file.as_posix().casefold(), file.with_suffix("").as_posix().casefold())
    return any(fnmatchcase(f"/{path}/", f"*/{pattern}/*") for path in paths)


def _listed_chapters(story: Story, canon: Canon, findings: list[Finding]) -> Iterator[str]:
    passages = story.passages.values()
    by_file = grouped((name.casefold(), p.name) for p in passages for name in {p.file.name, p.file.stem})
    by_name = by_file | {passage.name.casefold(): [passage.name] for passage in passages}
    for index, entry in enumerate(canon.order):
        if entry.casefold() not in by_name:
            problem = f"There is no chapter “{entry}”.{did_you_mean(entry, story.passages)}"
            findings.append(canon.unmatched(("order", index), entry, problem))
        yield from by_name.get(entry.casefold(), ())


def _reorder(names: Sequence[str], listed: Sequence[str]) -> list[str]:
    """Put the listed names in order. Each unlisted name stays after the one before it."""
    runs: dict[str | None, list[str]] = {first: [] for first in (None, *listed)}
    first = None
    for name in names:
        first = name if name in runs else first
        runs[first].append(name)
    return [name for run in runs.values() for name in run]
