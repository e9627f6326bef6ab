"""Parsing an ink story's main file together with all that it includes."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from storybible.errors import StoryBibleError, shown_path
from storybible.findings import kinds
from storybible.findings.model import Severity
from storybible.formats.ink.parser import parse
from storybible.formats.ink.syntax import IncludeLine, InFile, InkFlow, Item, ParsedInk
from storybible.formats.source_files import SourceFiles
from storybible.settings import locate


@dataclass
class MergedInk(ParsedInk):
    """All of a story's files as one. The first flow holds the top-level content of them all."""

    files: dict[Path, None] = field(default_factory=dict)


def parse_with_includes(main: Path, texts: SourceFiles) -> MergedInk:
    """Raises `StoryBibleError` only if the main file cannot be opened."""
    sources = MergedInk()
    top = InkFlow("", main, 1)
    sources.flows.append(top)
    pending: list[tuple[Path, Item]] = []

    def add(file: Path) -> None:
        parsed = parse(texts.read(file), file)
        sources.files[file] = None
        opening, *flows = parsed.flows
        top.source = f"{top.source}\n{opening.source}".strip()
        top.labels |= opening.labels
        top.temporaries |= opening.temporaries
        top.references += opening.references
        sources.flows += flows
        sources.declarations += parsed.declarations
        sources.findings += parsed.findings
        for flow in flows:
            pending.extend((file, item) for item in reversed(flow.items) if isinstance(item, IncludeLine))
        pending.extend((file, item) for item in reversed([InFile(file), *opening.items]))

    add(main)
    while pending:
        file, item = pending.pop()
        if not isinstance(item, IncludeLine):
            top.items.append(item)
            continue
        pending.append((file, InFile(file)))
        try:
            if (other := _included(item.name, file, main)) not in sources.files:
                add(other)
        except StoryBibleError as error:
            problem, place = f"“{item.name}” was not read. {error.problem}", (None, file, item.line)
            sources.findings.append(
                kinds.UNREAD_FILE.finding(
                    problem, *place, subjects=[item.name], remedy=error.remedy, severity=Severity.MAJOR
                )
            )
    return sources


def _included(name: str, file: Path, main: Path) -> Path:
    """Inky looks beside the main file, and Unity beside the file that names it."""
    found = next(filter(os.path.isfile, (locate(each.parent, name) for each in (main, file))), None)
    if found is None:
        raise StoryBibleError(
            f"It is not in {shown_path(main.parent)}.", remedy="Correct its name, or add it."
        )
    if found.suffix.lower() != ".ink" and not found.resolve().is_relative_to(main.parent.resolve()):
        raise StoryBibleError(
            "It is not an .ink file.", remedy="Rename it, or move it into the story's folder."
        )
    return found
