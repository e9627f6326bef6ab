"""A story as a collector finds it: its files, and any passages that can be split off without parsing their markup."""

from dataclasses import dataclass, field
from pathlib import Path

from storybible.findings.model import Finding
from storybible.story.model import Remark
from storybible.story.notes import Note


@dataclass(frozen=True)
class RawPassage:
    """A passage named on `line`. Its text begins on `text_line`, or is all on `line` if that is None.

    `onward` holds the passages that come next by the file's own order, as a manuscript's chapters do. Each of its
    `footnotes` is a line and its text.
    """

    name: str
    text: str
    file: Path
    line: int
    text_line: int | None = None
    tags: tuple[str, ...] = ()
    onward: tuple[str, ...] = ()
    spoiler_lines: frozenset[int] = frozenset()
    footnotes: tuple[tuple[int, str], ...] = ()
    book: str = ""
    part: str = ""


@dataclass
class RawStory:
    """A story that has been found, and not yet read.

    Attributes:
        format: The dialect that its files name.
        ifid: The Interactive Fiction ID, which all builds of a story share.
        passages: Empty where it takes the format's parser to find them.
        parts: Its source files, if it may have several.
        reader: The name of the `Format` that found it.
    """

    file: Path
    title: str | None = None
    start: str | None = None
    format: str | None = None
    ifid: str | None = None
    passages: list[RawPassage] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    parts: list[Path] = field(default_factory=list)
    reader: str = ""
    notes: list[Note] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    watched: list[Path] = field(default_factory=list)

    def absorb(self, other: "RawStory") -> None:
        self.title = other.title or self.title
        self.start = other.start or self.start
        self.format = other.format or self.format
        self.ifid = other.ifid or self.ifid
        self.passages += other.passages
        self.findings += other.findings

    def is_copy_of(self, other: "RawStory") -> bool:
        if self.ifid and other.ifid and self.ifid.casefold() == other.ifid.casefold():
            return True
        if self.title and self.title == other.title:
            return True
        ours, theirs = ({passage.name for passage in story.passages} for story in (self, other))
        return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def trimmed(text: str, line: int) -> tuple[str, int]:
    """Strip text that begins on `line`, and return it with the line on which it then begins."""
    rest = text.lstrip()
    return rest.rstrip(), line + text.count("\n", 0, len(text) - len(rest))
