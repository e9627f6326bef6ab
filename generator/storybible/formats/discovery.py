"""Finding the stories among an author's files, by offering each file to every format."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from storybible.errors import StoryBibleError, shown_path
from storybible.files.reports import is_report
from storybible.formats.candidates import CandidateFiles, FileRules
from storybible.formats.format import Collector
from storybible.formats.raw import RawStory
from storybible.formats.registry import FORMATS, document_suffixes, noteworthy_suffixes, source_suffixes
from storybible.formats.unsupported import (
    UNSUPPORTED,
    OtherToolError,
    refuse_choicescript,
    refuse_unsupported,
)
from storybible.grouping import grouped
from storybible.settings import is_paperwork
from storybible.story.model import Omission
from storybible.wording import counted, listed

LEAST_SHARE_OF_AN_EXPORT = 0.5


class StoryFinder:
    """One search of some files, folders and patterns."""

    def __init__(self, paths: Sequence[Path], rules: FileRules) -> None:
        self.candidates = CandidateFiles(paths, rules)
        self._collectors = [each.collector(each, self.candidates, self._offer) for each in FORMATS.values()]
        self._sniffed = {suffix for format in FORMATS.values() for suffix in format.sniffed_suffixes}
        self._seen: set[str] = set()
        self._other_tools: list[OtherToolError] = []
        for file, is_named in self.candidates:
            try:
                self._offer(file, is_named=is_named)
            except OtherToolError as error:
                self._other_tools.append(error)
            except StoryBibleError as error:
                # A bad document may be only notes, and any other file that is no source may be unrelated.
                suffix = file.suffix.lower()
                is_needed = suffix not in document_suffixes() and (is_named or suffix in source_suffixes())
                if is_needed or file not in self.candidates.roots:
                    raise
                self.candidates.errors.append(error)

    @property
    def omitted(self) -> dict[Path, Omission]:
        suffixes = noteworthy_suffixes()
        return {file: why for file, why in self.candidates.omitted.items() if file.suffix.lower() in suffixes}

    def stories(self) -> list[RawStory]:
        """Return at least one story, with the one to read first."""
        stories = self._primary_stories() or self._fallback_stories()
        if not stories:
            raise next(iter(self.candidates.errors), self._no_story())
        return stories

    def games(self) -> list[RawStory]:
        """Return only the stories that have links. This parses no chapters."""
        return self._primary_stories() or _stories_of(each for each in self._collectors if _has_game(each))

    def _offer(self, file: Path, *, is_named: bool = True) -> None:
        if (real := os.path.realpath(file)) in self._seen or self.candidates.is_omitted(file):
            return
        self._seen.add(real)
        if any(each.claim(file, is_named=is_named) for each in self._collectors):
            return
        refuse_unsupported(file)
        if not (is_named or file.suffix.lower() in self._sniffed):
            return
        text = self.candidates.texts.read(file)
        if not is_named and is_paperwork(file):
            return
        refuse_choicescript(file, text)
        if is_report(text):
            self.candidates.omitted[file] = Omission.REPORT
        elif not any(each.claim_text(file, text, is_named=is_named) for each in self._collectors):
            raise _no_format(file)

    def _primary_stories(self) -> list[RawStory]:
        primary = [each for each in self._collectors if not each.format.is_fallback]
        by_name = {each.format.name: each for each in primary}
        return sorted(_stories_of(primary), key=lambda story: -by_name[story.reader].priority(story))

    def _fallback_stories(self) -> list[RawStory]:
        for collector in self._collectors:
            collector.prune()
        books = [each for each in self._collectors if each.format.is_linear and each.files]
        for error in self.candidates.errors:
            # Beside chapters that can be read, a file that we have no reader for is only a finding.
            if error.file and not (books and error.file.suffix.lower() in UNSUPPORTED):
                raise error
        # Even a game's source that is still empty shows that the documents beside it are not the story.
        games = list(filter(_has_game, self._collectors))
        if self._other_tools and not games:
            self._weigh_other_tools([file for each in books for file in each.files])
        return _stories_of(games or books)

    def _weigh_other_tools(self, chapters: list[Path]) -> None:
        """Beside another tool's project, chapters are the story only if they could be an export of it, or more."""
        theirs = [error.file for error in self._other_tools if error.file]
        is_named = any(file not in self.candidates.roots for file in chapters)
        if not chapters or not (is_named or _size(chapters) >= LEAST_SHARE_OF_AN_EXPORT * _size(theirs)):
            raise self._other_tools[0]
        self.candidates.errors.append(self._other_tools[0])

    def _no_story(self) -> StoryBibleError:
        path = next(iter(self.candidates.paths), None)
        if self.omitted and self.candidates.rules.is_guessed:
            return _no_story_found(self.omitted, self.candidates.paths[0])
        for file, why in self.omitted.items():
            return StoryBibleError(
                f"There is no story here. {shown_path(file)} was left out: {why}.",
                remedy="If it is the story, name it under `story:` in mkdocs.yml.",
                file=path,
            )
        return _no_format(path)


def _size(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files)


def _has_game(collector: Collector) -> bool:
    return bool(collector.files) and not collector.format.is_linear


def _stories_of(collectors: Iterable[Collector]) -> list[RawStory]:
    return [replace(story, reader=each.format.name) for each in collectors for story in each.stories()]


def _no_story_found(omitted: Mapping[Path, Omission], top: Path) -> StoryBibleError:
    """Point to the folder that has the most files which read like a story, or to the only one in it."""
    told = grouped((file.parent, file) for file, why in omitted.items() if why is Omission.AMONG_NOTES)
    files = max(told.values(), key=len) if told else [next(iter(omitted))]
    example = (files[0].parent if files[1:] else files[0]).relative_to(top).as_posix()
    others = (
        f", along with {counted(len(omitted) - 1, 'other file')}" if len(omitted) > 1 and not told else ""
    )
    return StoryBibleError(
        f"There is no story here. {example} was left out{others}: {omitted[files[0]]}.",
        remedy='To say where the story is, run `storybible init --story "its folder or file"`. A site quotes whatever '
        "is taken for the story.",
        file=top,
    )


def _no_format(path: Path | None) -> StoryBibleError:
    sources = listed((format.label for format in FORMATS.values() if format.label), "or")
    *kinds, last = f"{sources} files", *filter(None, (format.other_sources for format in FORMATS.values()))
    return StoryBibleError(
        "There is no story here.", remedy=f"Name {', '.join(kinds)}, or {last}.", file=path
    )
