"""One file of a manuscript as lines, headings and front matter, whatever its format."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from storybible.errors import StoryBibleError, has_paragraphs
from storybible.formats.folders import is_scrivener
from storybible.formats.manuscript.comments import spoiler_lines, without_comments
from storybible.formats.manuscript.divisions import plain
from storybible.formats.manuscript.front_matter import FrontMatter, split_front_matter
from storybible.formats.manuscript.headings import DEEPEST_LEVEL, Heading, markdown_headings
from storybible.formats.manuscript.layout import Sample
from storybible.formats.manuscript.obsidian import typed_tags, words_only
from storybible.formats.manuscript.paragraphs import ParagraphDocument
from storybible.formats.manuscript.references import Footnote, without_references
from storybible.formats.manuscript.scrivener import ScrivenerProject
from storybible.formats.manuscript.structure import all_headings
from storybible.formats.manuscript.word.reader import read_word
from storybible.formats.source_files import SourceFiles
from storybible.memo import memoize


class ManuscriptDocument(NamedTuple):
    """`headings` are those that its format marks, and `tags` the #tags in its text. Lines count from 0."""

    lines: list[str]
    headings: list[Heading]
    front_matter: FrontMatter
    footnotes: Sequence[Footnote] = ()
    tags: Sequence[tuple[int, str]] = ()
    spoiler_lines: Sequence[int] = ()
    unclosed_comment: tuple[int, str] | None = None


class DocumentCache:
    """Parses each file once."""

    def __init__(self, texts: SourceFiles) -> None:
        self.texts = texts
        self._parsed: dict[Path, ManuscriptDocument] = {}
        self._samples: dict[Path, Sample] = {}
        self._projects: dict[Path, ScrivenerProject] = {}

    def read(self, file: Path) -> ManuscriptDocument:
        if file not in self._parsed:
            if has_paragraphs(file):
                read = self.project(file).draft() if is_scrivener(file) else read_word(file)
                self._parsed[file] = _of_paragraphs(read)
            else:
                self._parsed[file] = _of_markdown(self.texts.read(file), file)
        return self._parsed[file]

    def readable(self, file: Path) -> ManuscriptDocument | None:
        try:
            return self.read(file)
        except StoryBibleError:
            return None

    def front_matters(self, files: Iterable[Path]) -> dict[Path, FrontMatter]:
        """This parses no more of a file than that, as a vault may have thousands of notes."""
        return {
            file: _front_matter(self.texts.read(file), file) for file in files if not has_paragraphs(file)
        }

    def project(self, file: Path) -> ScrivenerProject:
        if file not in self._projects:
            self._projects[file] = ScrivenerProject(file)
        return self._projects[file]

    def samples(self, files: Iterable[Path]) -> dict[Path, Sample]:
        """Files that cannot be read have none."""
        return {file: sample for file in files if (sample := self.sample(file))}

    def sample(self, file: Path) -> Sample | None:
        if file not in self._samples and (document := self.readable(file)):
            headings = document.headings or all_headings(
                document.lines, (), are_paragraphs=has_paragraphs(file)
            )
            titles = [heading.title for heading in headings] or filter(
                None, [document.front_matter.text("title")]
            )
            self._samples[file] = Sample("\n".join(document.lines), list(titles))
        return self._samples.get(file)


@memoize
def _front_matter(text: str, file: Path) -> FrontMatter:
    return split_front_matter(text, file)[0]


@memoize
def _of_markdown(text: str, file: Path) -> ManuscriptDocument:
    front_matter, body = split_front_matter(text, file)
    body, unclosed = without_comments(body)
    told, footnotes = without_references(words_only(body))
    # In front matter, YAML takes “tags: #spoiler” for a comment, so the whole text is searched.
    return ManuscriptDocument(
        told.split("\n"),
        markdown_headings(told),
        front_matter,
        footnotes,
        typed_tags(text),
        list(spoiler_lines(body)),
        unclosed,
    )


def _of_paragraphs(document: ParagraphDocument) -> ManuscriptDocument:
    numbered = list(enumerate(document.paragraphs))
    return ManuscriptDocument(
        [paragraph.text for _, paragraph in numbered],
        [
            Heading(paragraph.level, title, at, at + 1)
            for at, paragraph in numbered
            if 0 < paragraph.level <= DEEPEST_LEVEL
            if any(map(str.isalnum, title := plain(paragraph.label or paragraph.text)))
        ],
        FrontMatter({"title": document.title}),
        [Footnote(text, at, at) for at, paragraph in numbered for text in paragraph.footnotes],
    )
