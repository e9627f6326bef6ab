"""The format-independent model of a story: passages, links and conditional text."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from storybible.findings.model import Finding
from storybible.memo import memoize
from storybible.story.notes import Note
from storybible.story.script.conditions import all_of, described
from storybible.story.script.ir import Branch, Node, Program, Spot
from storybible.text.sentences import sentences
from storybible.text.speech import without_speech
from storybible.text.words import Span, count_words, without_spans

UNTITLED = "Untitled Story"
_OFFSET = itemgetter(0)
_LINK_MARKS = " >•-–—*→»▸."


class LinkKind(StrEnum):
    CHOICE = "choice"
    JUMP = "jump"
    INCLUDE = "include"
    COMPUTED = "computed"


class Role(StrEnum):
    STORY = "story"
    INTERFACE = "interface"
    """Shown around the story: a header, a footer, a menu."""
    CODE = "code"
    """Set-up, widgets and notes that no reader sees as a passage."""


class Omission(StrEnum):
    """Why a file that was found is not read as part of the story. Each value completes a line for the author."""

    NOTES = "notes, by the look of it"
    AMONG_NOTES = "it reads like a story, but is kept among notes"
    DRAFT = "a draft or a spare copy"
    COPY = "a copy of other files"
    NOT_A_SCENE = "not among Longform's scenes"
    REPEATED = "another file has its number"
    OUTSIDE = "outside the folder of chapters"
    UNNUMBERED = "not in the run of numbered chapters"
    LOOSE = "unlike the chapters beside it"
    REPORT = "a report of ours"
    IGNORED = "git ignores it"
    LEFT_OUT = "under leave_out in the canon file"


class Remark(NamedTuple):
    """A guess that was made at a file's structure, and how the author can overrule it."""

    file: Path
    text: str


@dataclass(frozen=True)
class Link:
    """A link between passages. A computed target that could not be resolved stays as typed."""

    target: str
    kind: LinkKind
    label: str
    line: int
    condition: str | None = None
    file: Path | None = None
    """Set only if the passage spans several files."""


@dataclass(frozen=True)
class Conditional:
    """A span of prose that is shown only if a test passes.

    Attributes:
        is_choice: Whether it begins with the label of the choice that leads to it.
        is_sequel: Whether it is conditional only because it follows a point at which the flow may go elsewhere.
    """

    start: int
    end: int
    test: Node = field(compare=False)
    spot: Spot
    is_choice: bool = False
    is_sequel: bool = False

    @property
    def condition(self) -> str:
        return described(self.test)


class Cue(NamedTuple):
    """The format says that `prose[start:end]` is spoken by `speaker`."""

    start: int
    end: int
    speaker: str


@dataclass(frozen=True)
class VariableUse:
    name: str
    line: int
    is_set: bool
    file: Path | None = None


@dataclass(frozen=True)
class Passage:
    """One passage.

    Attributes:
        source: The text as typed, trimmed at both ends.
        prose: What a reader reads: no code, and each link as its label. All offsets and spans index this.
        line: The line of the passage's header in `file`.
        line_marks: A source map of ascending (offset in prose, line in file) pairs; each holds until the next.
        returns: Whether it sends the reader back to wherever they came from, as an inventory does.
        script: Its code. None if it only offers its links.
        file_marks: As `line_marks`, for a passage that spans several files.
        label_spans: Where its choices' labels are in the prose. If None, they are found by the links' labels.
        ends: Whether its code can declare the end of the story.
        cues: The lines whose speakers its format gives.
        borrowed: Text that it prints from a variable, paired with each passage that may have assigned it.
        parts: The passages nested in it, as stitches are in an ink knot. A reader in one of those is in this too.
        spoiler_spans: The spans that are marked as inline spoilers.
        quoted_spans: If the prose has been redacted to quotes, their spans. The rest is then spaces.
        stated_words: The original word count, if some words have been blanked.
        scene_breaks: The offsets at which its second and later scenes begin.
        book: The book that it is a chapter of, in a series. `part` is the part or volume within that.
    """

    name: str
    source: str
    prose: str
    file: Path
    line: int
    tags: tuple[str, ...] = ()
    role: Role = Role.STORY
    links: tuple[Link, ...] = ()
    conditionals: tuple[Conditional, ...] = ()
    variables: tuple[VariableUse, ...] = ()
    line_marks: tuple[tuple[int, int], ...] = ()
    returns: bool = False
    script: Sequence[Node] | None = field(default=None, compare=False)
    file_marks: tuple[tuple[int, Path], ...] = ()
    label_spans: tuple[Span, ...] | None = None
    ends: bool = False
    parts: tuple[str, ...] = ()
    cues: tuple[Cue, ...] = ()
    borrowed: tuple[tuple[str, str], ...] = ()
    spoiler_spans: tuple[Span, ...] = ()
    quoted_spans: tuple[Span, ...] | None = None
    stated_words: int | None = None
    scene_breaks: tuple[int, ...] = ()
    book: str = ""
    part: str = ""

    @cached_property
    def words(self) -> int:
        return count_words(self.prose) if self.stated_words is None else self.stated_words

    @cached_property
    def content_hash(self) -> str:
        """A hash of the prose alone, so that renaming a passage or a link's target needs no new extraction."""
        return digest(self.prose)

    @cached_property
    def sentence_spans(self) -> tuple[Span, ...]:
        """The story's sentences, without link labels that make up a whole line or sentence."""
        labels = frozenset(link.label.strip(_LINK_MARKS) for link in self.links if self.label_spans is None)
        return _sentence_spans(self.prose, labels, self.label_spans or ())

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(self.prose[start:end] for start, end in self.sentence_spans)

    @cached_property
    def narration(self) -> str:
        """The prose, with dialogue replaced by spaces."""
        return without_speech(self.prose)

    def is_in_a_sentence(self, offset: int) -> bool:
        index = bisect_right(self.sentence_spans, offset, key=_OFFSET)
        return index > 0 and offset < self.sentence_spans[index - 1][1]

    @cached_property
    def unspliced(self) -> str:
        """The prose, with a bar in place of the space between two conditionals, which no reader may see together."""
        starts = {each.start for each in self.conditionals}
        seams = sorted(
            {each.end for each in self.conditionals if each.end + 1 in starts and self.prose[each.end] == " "}
        )
        return "|".join(
            self.prose[after + 1 : before] for after, before in pairwise([-1, *seams, len(self.prose)])
        )

    @property
    def place(self) -> tuple[str, Path, int]:
        """The passage, file and line for a finding about the passage as a whole."""
        return self.name, self.file, self.line

    def has_tag(self, *tags: str) -> bool:
        return has_tag(self.tags, *tags)

    def line_at(self, offset: int) -> int:
        index = bisect_right(self.line_marks, offset, key=_OFFSET)
        return self.line_marks[index - 1][1] if index else self.line

    def file_at(self, offset: int) -> Path:
        index = bisect_right(self.file_marks, offset, key=_OFFSET)
        return self.file_marks[index - 1][1] if index else self.file

    def conditionals_at(self, offset: int) -> list[Conditional]:
        """Return the conditionals that enclose an offset, outermost first."""
        return [each for each in self.conditionals if each.start <= offset < each.end]

    def condition_at(self, offset: int) -> str | None:
        around = self.conditionals_at(offset)
        return described(all_of(each.test for each in around)) or None if around else None

    @cached_property
    def _stretches(self) -> Mapping[Spot, Conditional]:
        return {each.spot: each for each in self.conditionals}

    def stretch_of(self, branch: Branch) -> Conditional | None:
        return self._stretches.get(branch.spot) if branch.spot else None

    def whole_test(self, branch: Branch) -> Node:
        """Return a branch's test, conjoined with the negation of the earlier branches' tests."""
        return (self.stretch_of(branch) or branch).test

    def test_for(self, spot: Spot) -> Node:
        """Return the conjunction of the tests that enclose a spot, its own included."""
        own = self._stretches.get(spot)
        around = self.conditionals_at(own.start) if own else []
        return all_of(each.test for each in around[: around.index(own) + 1 if own in around else 0])

    def spot_at(self, offset: int) -> Spot:
        around = self.conditionals_at(offset)
        return around[-1].spot if around else (self.name, 0)


def has_tag(tags: Iterable[str], *wanted: str) -> bool:
    """Authors often type tags with commas between them, or a # in front."""
    return any(part.strip("# ").casefold() in wanted for tag in tags for part in tag.split(","))


@memoize
def digest(prose: str) -> str:
    return hashlib.sha256(" ".join(prose.split()).encode()).hexdigest()[:16]


@memoize
def _sentence_spans(prose: str, labels: frozenset[str], label_spans: tuple[Span, ...]) -> tuple[Span, ...]:
    lines = (" " * len(line) if line.strip(_LINK_MARKS) in labels else line for line in prose.split("\n"))
    told = ((span, prose[slice(*span)]) for span in sentences(without_spans("\n".join(lines), label_spans)))
    return tuple(span for span, text in told if text not in labels and any(map(str.isalpha, text)))


@dataclass(frozen=True)
class Story:
    """The passages by name, in source order, and the findings made while parsing them.

    Attributes:
        scripts: The story's JavaScript, which has links and variables but is not among its passages.
        menu: Passages that a setting makes reachable from every page.
        entries: Passages that a host game starts, at moments of its own choosing.
        is_in_a_game: Whether there are signs of a host game, which may also read and set variables.
        included: Files that its source includes, whether or not they hold a passage.
        left_out: The files in its folders that could have been part of it and were not read.
        unused_exclusions: The canon file's `leave_out` entries that match none of its files.
        watched: Files and folders that it is made from, and that the `story` setting may not cover.
    """

    title: str
    start: str | None
    format: str | None
    passages: Mapping[str, Passage]
    findings: tuple[Finding, ...] = ()
    scripts: tuple[Passage, ...] = ()
    menu: tuple[str, ...] = ()
    program: Program = field(default_factory=Program, compare=False)
    entries: tuple[str, ...] = ()
    is_in_a_game: bool = False
    included: tuple[Path, ...] = ()
    left_out: Mapping[Path, Omission] = field(default_factory=dict)
    unused_exclusions: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    remarks: tuple[Remark, ...] = ()
    watched: tuple[Path, ...] = ()


def reordered(story: Story, names: Sequence[str]) -> Story:
    """Link the chapters in `names` in that order, and drop the others."""
    passages = {}
    for name, onward in pairwise([*names, ""]):
        chapter = story.passages[name]
        links = (Link(onward, LinkKind.JUMP, "", chapter.line),) if onward else ()
        passages[name] = replace(chapter, links=links)
    return replace(story, start=next(iter(names), None), passages=passages)
