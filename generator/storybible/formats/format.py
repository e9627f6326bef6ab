"""The interface that a story format implements."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from storybible.formats.candidates import CandidateFiles
from storybible.formats.raw import RawStory
from storybible.formats.source_files import SourceFiles
from storybible.story.model import Story
from storybible.story.script.ir import Node


@dataclass
class Collector:
    """Claims one format's files during a search, and groups them into stories.

    By default a file is claimed by its suffix, and all the files are one story.

    Attributes:
        include: Offers every collector a further file, which a source file names.
        files: The source files that it has claimed.
    """

    format: "Format"
    candidates: CandidateFiles
    include: Callable[[Path], None]
    files: list[Path] = field(default_factory=list)

    def claim(self, file: Path, *, is_named: bool) -> bool:
        """Take a file by its name. It `is_named` if the author gave its path, or a pattern for it."""
        suffix = file.suffix.lower()
        if is_ours := suffix in self.format.suffixes and suffix not in self.format.sniffed_suffixes:
            self.files.append(file)
        return is_ours

    def claim_text(self, file: Path, text: str, *, is_named: bool) -> bool:
        """Take a file by its content. This is asked only if no format has claimed it by name."""
        return False

    def prune(self) -> None:
        """Drop claimed files that are no part of the story. This is called before fallback formats are tried."""

    def stories(self) -> list[RawStory]:
        return [RawStory(self.files[0], self.files[0].stem, parts=self.files)] if self.files else []

    def priority(self, story: RawStory) -> float:
        """Of several stories in one place, the one with the highest priority is read."""
        return sum(len(self.candidates.texts.read(file)) for file in story.parts)


@dataclass(frozen=True)
class Format:
    """All that the rest of the package knows of a story format.

    Every build imports every `Format`, so its functions should import their parser only when they are called.

    Attributes:
        name: The `Story.format` of its stories, unless that is one of its `dialects`.
        suffixes: Of source files, of which a story may have many and gain more.
        read: Is given what the collector found, the files' texts, and the dialect that the settings force, if any.
        read_condition: Parses a condition in the story's own language; None if it cannot be evaluated.
        sniffed_suffixes: Of files that are opened even if not named, and claimed by their content.
        is_fallback: Whether it counts only where no other format has a story.
        is_linear: Whether its stories are chapters in a row, with no links.
        label: What an author calls its source files. This and `other_sources` are listed when no story is found.
        merge_hint: How to make a second story in the same place a part of the first.
    """

    name: str
    suffixes: tuple[str, ...]
    read: Callable[[RawStory, SourceFiles, str | None], Story]
    read_condition: Callable[[Story, str], Node | None] = lambda story, text: None
    collector: type[Collector] = Collector
    sniffed_suffixes: tuple[str, ...] = ()
    dialects: tuple[str | None, ...] = ()
    is_fallback: bool = False
    is_linear: bool = False
    label: str = ""
    other_sources: str = ""
    merge_hint: str = ""
