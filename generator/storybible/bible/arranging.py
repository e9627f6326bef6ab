"""Reading the story as the canon file arranges it: without its notes, and with its chapters in order."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from storybible.bible.canon import Canon
from storybible.findings import Finding
from storybible.grouping import grouped
from storybible.story.formats.candidates import Choices
from storybible.story.formats.manuscript.chapters import MANUSCRIPT
from storybible.story.formats.manuscript.prose import reordered
from storybible.story.formats.registry import read_story
from storybible.story.model import Story
from storybible.wording import did_you_mean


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
    findings = [
        canon.unmatched(("leave_out", index), f"No folder or file of the story is called “{entry}”.")
        for index, entry in enumerate(canon.leave_out)
        if entry not in used
    ]
    if canon.order and story.format != MANUSCRIPT:
        findings.append(
            canon.unmatched(("order",), "Only chapters can be put in order, and this story has links.")
        )
    elif canon.order:
        story = reordered(story, _in_order(list(story.passages), list(_listed(story, canon, findings))))
    return replace(story, findings=(*story.findings, *findings))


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
            findings.append(canon.unmatched(("order", index), problem))
        yield from by_name.get(entry.casefold(), ())


def _in_order(names: Sequence[str], listed: Sequence[str]) -> list[str]:
    runs: dict[str | None, list[str]] = {first: [] for first in (None, *listed)}
    first = None
    for name in names:
        first = name if name in runs else first
        runs[first].append(name)
    return [name for run in runs.values() for name in run]
