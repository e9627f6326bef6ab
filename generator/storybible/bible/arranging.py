"""Reading the story as the canon file arranges it: without its notes, and with its chapters in order."""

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
from storybible.formats.candidates import Choices
from storybible.formats.folders import files_in
from storybible.formats.manuscript.chapters import MANUSCRIPT
from storybible.formats.manuscript.prose import reordered
from storybible.formats.registry import read_story
from storybible.grouping import grouped
from storybible.story.model import Story
from storybible.wording import SLIP_SCORE, did_you_mean


def choices_of(canon: Canon, tops: Collection[Path] = (), used: set[str] | None = None) -> Choices:
    """An entry under `leave_out` is matched below the outermost of `tops`. Those that match are added to `used`."""
    tops = tops or ([canon.file.parent] if canon.file else ())

    def is_left_out(file: Path) -> bool:
        if not canon.leave_out:
            return False
        top = next((folder for folder in reversed(file.parents) if folder in tops), file.parent)
        matching = [entry for entry in canon.leave_out if _matches(file.relative_to(top), entry)]
        if used is not None:
            used.update(matching)
        return bool(matching)

    return Choices(is_left_out, frozenset(entry.casefold() for entry in canon.order))


def arranged_story(paths: Iterable[Path], format: str | None, canon: Canon) -> Story:
    paths, used = list(paths), set[str]()
    story = read_story(paths, format, choices_of(canon, {path.parent for path in paths}, used))
    if canon.file and not used.issuperset(canon.leave_out):
        # An entry may be meant for a simulation.
        data = [file for file in files_in(canon.file.parent) if file.suffix.lower() in DATA_SUFFIXES]
        used.update(
            e for e in canon.leave_out for file in data if _matches(file.relative_to(canon.file.parent), e)
        )
    findings = [
        canon.unmatched(("leave_out", index), entry, f"No folder or file of the story is called “{entry}”.")
        for index, entry in enumerate(canon.leave_out)
        if entry not in used
    ]
    if canon.order and story.format != MANUSCRIPT:
        findings.append(
            canon.unmatched(
                ("order",), "order", "Only chapters can be put in order, and this story has links."
            )
        )
    elif canon.order:
        story = reordered(story, _in_order(list(story.passages), list(_listed(story, canon, findings))))
    unused = tuple(entry for entry in canon.leave_out if entry not in used)
    return replace(story, findings=(*story.findings, *findings), unused_exclusions=unused)


def suspect_exclusions(story: Story, canon: Canon, root: Path) -> Iterator[tuple[int, str, str]]:
    """Yield each `leave_out` entry that may have missed what it was meant for, with its index and a hint.

    An entry is sound if it names something elsewhere in the project, or something that git keeps out of a clone.
    A pattern may be waiting for its first file.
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


def _listed(story: Story, canon: Canon, findings: list[Finding]) -> Iterator[str]:
    passages = story.passages.values()
    by_file = grouped((name.casefold(), p.name) for p in passages for name in {p.file.name, p.file.stem})
    by_name = by_file | {passage.name.casefold(): [passage.name] for passage in passages}
    for index, entry in enumerate(canon.order):
        if entry.casefold() not in by_name:
            problem = f"There is no chapter “{entry}”.{did_you_mean(entry, story.passages)}"
            findings.append(canon.unmatched(("order", index), entry, problem))
        yield from by_name.get(entry.casefold(), ())


def _in_order(names: Sequence[str], listed: Sequence[str]) -> list[str]:
    runs: dict[str | None, list[str]] = {first: [] for first in (None, *listed)}
    first = None
    for name in names:
        first = name if name in runs else first
        runs[first].append(name)
    return [name for run in runs.values() for name in run]
