"""The author's notes on people, places and things: in a vault, beside the chapters, or in Scrivener's binder."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.findings import kinds
from storybible.formats import file_names
from storybible.formats.candidates import CandidateFiles
from storybible.formats.folders import files_in, is_scrivener
from storybible.formats.manuscript.comments import without_comments
from storybible.formats.manuscript.documents import DocumentCache
from storybible.formats.manuscript.front_matter import FrontMatter
from storybible.formats.manuscript.obsidian import typed_fields, without_templates, words_only
from storybible.formats.manuscript.prose import prose_of
from storybible.formats.raw import RawPassage, RawStory
from storybible.names.model import Kind
from storybible.settings import CONFIG_NAMES, is_paperwork
from storybible.story.notes import Note, Property

FOLDERS_SEARCHED = 4
"""How far above its chapters a project's own folder may be."""

_FIELD = re.compile(r"[-•\s]*+([^\W\d_][\w ]{1,20}+):+\s*+(\S.*)")
_NAME = re.compile(r"[^\W\d_]{2,}")
_ALIAS_KEYS = ("aliases", "alias")
_SETTINGS = {*_ALIAS_KEYS, "tags", "tag", "type", "title", "public", "publish", "cssclasses", "cssclass"}
_ON = ("true", "yes")
_PICTURE = re.compile(r"\.(?:png|jpe?g|webp|gif|svg)$", re.I)


def stated_kind(front_matter: FrontMatter) -> Kind | None:
    """Return what a note says that it is about. A chapter may be tagged “characters”, so only `type` counts."""
    return next(filter(None, map(file_names.kind_listed_in, front_matter.items("type"))), None)


class NoteFinder:
    """Adds to a story the notes that may be about someone in it. Others, such as research, are not even opened."""

    def __init__(self, story: RawStory, candidates: CandidateFiles, documents: DocumentCache) -> None:
        self._story, self._candidates, self._documents = story, candidates, documents
        self._words = frozenset(word for passage in story.passages for word in _NAME.findall(passage.text))

    def add_notes(self, chapters: Collection[Path]) -> None:
        for project in filter(is_scrivener, chapters):
            self._story.watched.append(self._documents.project(project).text_folder)
            self._story.notes += self._in_binder(project)
        texts = [file for file in chapters if not is_scrivener(file)]
        for file, top in self._files(texts).items() if texts else ():
            folders = file.relative_to(top).parts[:-1]
            if (
                file in chapters
                or not self._is_wanted(file.stem, folders)
                or self._candidates.ruled_out(file, top)
            ):
                continue
            self._story.watched.append(file.parent if folders else file)
            try:
                self._story.notes.append(self._in_file(file, folders))
            except StoryBibleError as error:
                self._add_fault(error)

    def _files(self, chapters: Sequence[Path]) -> dict[Path, Path]:
        """Return each Markdown file that could be a note, with the folder in which it was found."""
        roots = self._candidates.roots
        found = {file: roots[file].folder for file in self._candidates.omitted if file in roots}
        for top in {top for folder in {file.parent for file in chapters} if (top := _project_folder(folder))}:
            is_a_vault = (top / ".obsidian").is_dir()
            for file in files_in(top):
                if is_a_vault or file.parent == top or _kind_of(file.relative_to(top).parts[:-1]):
                    found[file] = top
        markdown = [
            file for file in found if file.suffix.lower() in (".md", ".txt") and not is_paperwork(file)
        ]
        return {file: found[file] for file in sorted(without_templates(markdown))}

    def _is_wanted(self, title: str, folders: Sequence[str]) -> bool:
        if any(map(file_names.says_discarded, folders)):
            return False
        named = [word[0].upper() + word[1:] for word in _NAME.findall(title)]
        return bool(_kind_of(folders)) or not self._words.isdisjoint(named)

    def _in_file(self, file: Path, folders: Sequence[str]) -> Note:
        document = self._documents.read(file)
        front_matter = document.front_matter
        self._story.findings += front_matter.faults(file)
        prose = prose_of(RawPassage(file.stem, "\n".join(document.lines), file, 1, 1))
        starts = [offset for offset, _ in prose.marks]
        lines = (
            (line, prose.text[start:end])
            for (start, line), end in zip(prose.marks, [*starts[1:], None], strict=False)
        )
        shown = {key: _shown(front_matter.items(key)) for key in front_matter.entries if key not in _SETTINGS}
        properties = [
            Property(key, text, front_matter.lines.get(key, 1)) for key, text in shown.items() if text
        ]
        fields = typed_fields(without_comments(self._documents.texts.read(file)).text)
        is_marked = document.spoiler_lines or "spoil" in " ".join(tag for _, tag in document.tags).lower()
        is_public = any(front_matter.text(key).lower() in _ON for key in ("public", "publish"))
        return Note(
            front_matter.text("title") or file.stem.replace("_", " "),
            file,
            prose.text,
            stated_kind(front_matter) or _kind_of(folders),
            tuple(filter(None, map(words_only, front_matter.items(*_ALIAS_KEYS)))),
            (*properties, *(Property(key.lower(), words_only(text), line + 1) for line, key, text in fields)),
            tuple(_fields(lines)),
            is_public
            and not is_marked
            and not {"spoiler", "spoilers", "draft", "private"} & {*front_matter.tags},
        )

    def _in_binder(self, file: Path) -> Iterator[Note]:
        project = self._documents.project(file)
        for entry in (each for each in project.others() if self._is_wanted(each.title, each.folders)):
            try:
                paragraphs = project.paragraphs_of(entry)
            except StoryBibleError as error:
                self._add_fault(error)
                continue
            fields = tuple(_fields(enumerate(paragraphs, 1)))
            aliases = (
                name.strip() for each in fields if each.key in _ALIAS_KEYS for name in each.value.split(",")
            )
            is_public = any(each.key == "public" and each.value.lower() in _ON for each in fields)
            if paragraphs:
                text = "\n\n".join(paragraphs)
                yield Note(
                    entry.title, file, text, _kind_of(entry.folders), tuple(aliases), (), fields, is_public
                )

    def _add_fault(self, error: StoryBibleError) -> None:
        names = [error.file.name] if error.file else []
        self._story.findings.append(
            kinds.UNREAD_FILE.finding(
                error.problem, None, error.file, error.line, subjects=names, remedy=error.remedy
            )
        )


def _project_folder(start: Path) -> Path | None:
    folders = (start, *start.parents[:FOLDERS_SEARCHED])
    return next(
        (f for f in folders if any((f / name).exists() for name in (".obsidian", *CONFIG_NAMES))), None
    )


def _kind_of(folders: Sequence[str]) -> Kind | None:
    return next(filter(None, map(file_names.kind_listed_in, reversed(folders))), None)


def _shown(items: Iterable[str]) -> str:
    return ", ".join(words_only(item) for item in items if item and not _PICTURE.search(item.rstrip("]")))


def _fields(lines: Iterable[tuple[int, str]]) -> Iterator[Property]:
    """Yield the lines such as “Eyes: grey”."""
    for number, line in lines:
        if found := _FIELD.match(line):
            yield Property(found[1].strip().lower(), found[2].strip(), number)
